//! What a game in the terminal needs, whichever it is.

use std::io::{self, ErrorKind, StdinLock};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use sheshbesh_play::files::{Claim, FileError};
use sheshbesh_play::internal::{Job, Lines, Task};

use crate::output::{print, progress_bar};

/// The person who is typing.
pub struct Keyboard(Lines<StdinLock<'static>>);

impl Keyboard {
    pub fn new() -> Self {
        Self(Lines(io::stdin().lock()))
    }

    /// Asks for a line and has it obeyed, or says why it was not. It is false once the person has left.
    pub fn ask(&mut self, prompt: &str, obey: impl FnOnce(&str) -> Result<()>) -> Result<bool> {
        print(format!("{prompt}> "))?;
        let is_farewell = |line: &str| ["q", "quit", "exit"].contains(&&*line.to_lowercase());
        let obeyed = match self.0.next() {
            None => return Ok(false),
            Some(Ok(line)) if is_farewell(&line) => return Ok(false),
            Some(Ok(line)) => obey(&line),
            Some(Err(fault)) if fault.kind() == ErrorKind::InvalidData => Err(fault.into()),
            Some(Err(fault)) => return Err(fault.into()),
        };
        if let Err(fault) = obeyed {
            say!("Sorry, {fault:#}.");
        }
        Ok(true)
    }
}

/// A game goes on though it cannot be saved, so that the person can still save it elsewhere.
pub fn warn_unsaved(fault: &FileError) {
    note!("warning: {fault}. To keep the game, type: save FILE");
}

/// Does a controller's slow work here and now, with a bar if it is long.
pub fn run_job(job: Job) {
    let bar = match job.task() {
        Task::Rollout => progress_bar(0, "games"),
        Task::Analysis => progress_bar(0, "actions"),
        _ => ProgressBar::hidden(),
    };
    job.run(&|steps| {
        bar.set_length(steps);
        bar.inc(1);
    });
}

/// A file's name as it is typed at a prompt, where no shell has seen to quotes or a `~`.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let path = Path::new(text.trim().trim_matches('"'));
    let within_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    let path = within_home.map_or(path.into(), |(rest, home)| home.join(rest));
    Some(path).filter(|path| !path.as_os_str().is_empty())
}

pub fn write_new(file: &Path, text: &str) -> Result<()> {
    let claim = Claim::new(file)?;
    ensure!(!file.exists(), "{} exists already: choose another name", file.display());
    claim.save(text)?;
    say!("Wrote {}", file.display());
    Ok(())
}

/// Goes after an opponent's name.
pub fn with(weights: Option<&str>) -> String {
    weights.map_or(String::new(), |name| format!(" with the network {name}"))
}

/// `flags` say what a saved game does not: a network, a device or another program.
pub fn say_how_to_go_on(command: &str, file: &Path, flags: &str) -> Result<()> {
    say!("\nTo go on later: {command} play --text --resume \"{}\"{flags}", file.display());
    Ok(())
}
