//! The whole program, run as a user runs it.

#![cfg_attr(not(all(feature = "table", feature = "web")), allow(dead_code))]

mod bindings;
mod browser;
mod c_library;
mod classic;
mod commands;
mod device;
#[cfg(unix)]
mod engines;
mod formats;
mod games;
mod gnubg;
mod history;
#[cfg(all(feature = "table", feature = "web"))]
mod interface;
#[cfg(target_os = "linux")]
mod mishaps;
mod originals;
mod playing;
mod readers;
mod shards;
#[cfg(all(feature = "table", target_os = "linux"))]
mod table;
mod training;
#[cfg(feature = "web")]
mod web;
mod workshop;

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// A folder to run in, which is also the user's home.
struct Home(tempfile::TempDir);

struct Ran {
    succeeded: bool,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.file(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.file(name), contents).unwrap();
    }

    /// The program, without a display, and with arguments that are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sheshbesh"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("XDG_DATA_HOME", self.file("data"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env_remove("DISPLAY").env("LANGUAGE", "en");
        command
    }

    fn start(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    fn run(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.start(arguments);
        let mut stdin = child.stdin.take().unwrap();
        let input = input.to_owned();
        // The program may stop reading before the end, and that is its right.
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Ran { succeeded: output.status.success(), out, err }
    }

    fn text(&self, arguments: &str, input: &str) -> String {
        let ran = self.run(arguments, input);
        assert!(ran.succeeded, "{arguments}: {}", ran.err);
        ran.out
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"), "")).unwrap()
    }

    /// The message of a command that has to fail.
    fn refusal(&self, arguments: &str) -> String {
        let ran = self.run(arguments, "");
        assert!(!ran.succeeded && ran.out.is_empty(), "{arguments}: {}", ran.out);
        ran.err
    }
}

/// A process that ends with the test.
struct Owned(Child);

impl Owned {
    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn first_line(stream: Option<impl std::io::Read>, start: &str) -> String {
    let mut seen = String::new();
    for line in BufReader::new(stream.unwrap()).lines().map(Result::unwrap) {
        if line.starts_with(start) {
            return line;
        }
        seen += &line;
    }
    panic!("no line starts with {start:?}: {seen}")
}

/// Asks again and again until there is an answer.
#[track_caller]
fn wait_for<T>(mut answer: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(started.elapsed().as_secs() < 90, "it has not happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn installed(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain(["/usr/games".into()]);
    needed(folders.map(|folder| folder.join(program)).find(|file| file.is_file()), program)
}

/// If something is missing the test says that it is skipped, or fails in CI.
fn needed(found: Option<PathBuf>, name: &str) -> Option<PathBuf> {
    if found.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{name} is missing, and CI needs it");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        // Written directly, because the harness hides what a passing test prints.
        _ = writeln!(std::io::stderr(), "SKIPPED {test}: {name} is missing");
    }
    found
}

fn root() -> PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Something that `firmware-sim/build` makes.
fn built(name: &str) -> Option<PathBuf> {
    in_target(&format!("firmware/{name}"))
}

/// Something that any script leaves in `target`.
fn in_target(name: &str) -> Option<PathBuf> {
    let file = root().join("target").join(name);
    needed(file.is_file().then_some(file), &format!("target/{name}"))
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}
