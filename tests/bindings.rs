//! The Python module and the JavaScript package, installed as their users install them.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::browser::Browser;
use crate::{Home, Owned, assert_has, first_line, in_target, installed, root, wait_for};

/// Runs a command in `home`, where it can find the program and the checkout.
fn output(home: &Home, command: &mut Command) -> String {
    command.current_dir(home.file("")).env("CHECKOUT", root());
    let output = command.env("SHESHBESH", env!("CARGO_BIN_EXE_sheshbesh")).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{out}\n{err}");
    out
}

/// Writes a page's example to `file`, and returns what its comments say that it prints.
fn example(home: &Home, page: &str, language: &str, comment: &str, file: &str) -> String {
    let text = std::fs::read_to_string(root().join("docs").join(page)).unwrap();
    let code = text.split("```").find_map(|block| block.strip_prefix(language)).unwrap();
    home.write(file, code);
    let printed =
        code.lines().filter_map(|line| Some(format!("{}\n", line.split_once(comment)?.1)));
    let printed: String = printed.collect();
    assert!(printed.lines().count() > 3);
    printed
}

#[test]
fn the_python_module_passes_its_tests_and_runs_its_example() {
    let Some(python) = in_target("venv/bin/python") else { return };
    let home = Home::new();
    let python = |arguments: &str| {
        let mut command = Command::new(&python);
        command.args(arguments.split(' '));
        command
    };
    let tests = root().join("host/python/tests");
    output(&home, python("-m pytest -p no:cacheprovider").arg(tests));
    let printed = example(&home, "python.md", "python", " # ", "example.py");
    assert_eq!(output(&home, &mut python("example.py")), printed);
    output(&home, &mut python("-m mypy --strict example.py"));
    output(&home, &mut python("-m mypy.stubtest sheshbesh._native"));
}

#[test]
fn the_packed_javascript_module_passes_its_tests_and_runs_its_example() {
    let Some(module) = in_target("npm/engine_bg.wasm") else { return };
    let Some((npm, node)) = installed("npm").zip(installed("node")) else { return };
    let home = Home::new();
    home.write("package.json", r#"{ "type": "module" }"#);
    let archive =
        output(&home, Command::new(&npm).args(["pack", "--silent"]).arg(module.parent().unwrap()));
    output(&home, Command::new(&npm).args(["install", "--offline", "--no-audit", archive.trim()]));
    let printed = example(&home, "javascript.md", "js", " // ", "example.js");
    assert_eq!(output(&home, Command::new(&node).arg("example.js")), printed);
    std::fs::copy(root().join("host/wasm/test.js"), home.file("test.js")).unwrap();
    output(&home, Command::new(&node).arg("test.js"));
    // That has written real answers as constants of the types that they are said to have.
    let Some(tsc) = in_target("tools/node_modules/.bin/tsc") else { return };
    let options =
        "--noEmit --strict --checkJs --target es2022 --module nodenext example.js answers.ts";
    output(&home, Command::new(tsc).args(options.split(' ')));
}

#[test]
fn the_example_page_analyses_an_id_and_a_dropped_match_and_sends_nothing() {
    let Some(module) = in_target("npm/engine_bg.wasm") else { return };
    let Some(python) = installed("python3") else { return };
    let home = Home::new();
    let mut server = Command::new(python);
    server.args("-u -m http.server --bind 127.0.0.1 0 --directory".split(' '));
    server.arg(module.parent().unwrap()).stdout(Stdio::piped());
    let mut server =
        Owned(server.stderr(std::fs::File::create(home.file("log")).unwrap()).spawn().unwrap());
    let said = first_line(server.0.stdout.as_mut(), "Serving");
    let url = format!("{}example/", said.split(['(', ')']).nth(1).unwrap());
    let Some(browser) = Browser::open(&home, &url) else { return };
    let shows = |selector: &str, words: &str| {
        let text = format!("$('{selector}').innerText");
        wait_for(|| browser.value(&text).as_str()?.contains(words).then_some(()));
    };
    shows("#rows", "8/5 6/5");
    let requests = home.read("log");

    let paste = |text: &str| {
        let event = "new ClipboardEvent('paste', { clipboardData: data })";
        let text = json!(text);
        browser.value(&format!("((data) => (data.setData('text', {text}), $('#position').dispatchEvent({event})))(new DataTransfer())"));
    };
    paste("Position ID: 4HPwATDgc/ABMA\nMatch ID: cAgAAAAAAAAA");
    shows("#verdict", "No double, take");
    paste("<b>4HPw");
    shows("#status", "Bad Position ID");

    let drop = |text: &str| {
        let event = "new DragEvent('drop', { dataTransfer: data })";
        let file = format!("new File([{}], '<i>.mat')", json!(text));
        browser.value(&format!("((data) => (data.items.add({file}), document.dispatchEvent({event})))(new DataTransfer())"));
    };
    drop("a shopping list");
    shows("#status", "<i>.mat: ");
    drop(include_str!("fuzz/seeds/matches/match.mat"));
    wait_for(|| (browser.value("$('#report').hidden") == false).then_some(()));
    browser.session.post("/frame", json!({ "id": 0 }));
    wait_for(|| browser.value("$('h1')?.innerText").as_str().map(String::from));
    assert_has(browser.value("document.body.innerText").as_str().unwrap(), "Rating (PR)");
    assert_eq!(home.read("log"), requests);
}
