//! The C library, static and shared, from programs in C.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::process::Command;

use crate::{Home, assert_has, built, installed, root};

const STATIC: &str = "release/libsheshbesh.a";

/// Builds a program with the header that lies beside it, and today's library.
fn compiled(source: &str, library: &str) -> Option<Home> {
    compiled_by("cc", &[], source, library)
}

fn compiled_by(compiler: &str, options: &[&str], source: &str, library: &str) -> Option<Home> {
    let (compiler, library) = installed(compiler).zip(built(library))?;
    let home = Home::new();
    let mut compile = Command::new(compiler);
    compile.args(options).args([
        "-std=c99",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-Wl,--gc-sections",
        "-o",
    ]);
    compile.arg(home.file("example")).arg(root().join(source)).arg(library);
    assert!(compile.status().unwrap().success());
    Some(home)
}

/// What it prints, errors last.
fn run(home: &Home, weights: &str) -> String {
    let output = Command::new(home.file("example")).arg(root().join(weights)).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn the_example_plays_the_same_whole_match_with_either_library() {
    let shared = format!("release/{DLL_PREFIX}sheshbesh{DLL_SUFFIX}");
    let [Some(fixed), Some(shared)] =
        [STATIC, &shared].map(|library| compiled("firmware-sim/c/example.c", library))
    else {
        return;
    };
    for weights in ["weights/device.sbw", "weights/desktop.sbw"] {
        let printed = run(&fixed, weights);
        assert_eq!(printed, run(&shared, weights));
        assert_has(&printed, "The tutor:");
        let score = printed.trim_end().rsplit_once("The match ends ").unwrap().1;
        assert!(score.split('-').any(|points| points.parse::<u32>().unwrap() >= 5), "{score}");
    }
    assert_has(&run(&fixed, "LICENSE-MIT"), "error 4: it is not a .sbw");
}

#[test]
fn it_plays_the_same_match_with_the_neon_kernel() {
    let source = "firmware-sim/c/example.c";
    let library = format!("aarch64-unknown-none/{STATIC}");
    let arm = compiled_by("aarch64-linux-gnu-gcc", &["-static"], source, &library);
    let (Some(arm), Some(here)) = (arm, compiled(source, STATIC)) else { return };
    let Some(emulator) = installed("qemu-aarch64") else { return };
    for weights in ["weights/device.sbw", "weights/desktop.sbw"] {
        let mut emulated = Command::new(&emulator);
        let output = emulated.arg(arm.file("example")).arg(root().join(weights)).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), run(&here, weights));
    }
}

#[test]
fn a_program_with_the_released_header_gives_the_answers_of_the_pc() {
    let Some(home) = compiled("tests/interface/v0_1/example.c", STATIC) else { return };
    let [play, cube] = ["start 31 --top 1", "start"]
        .map(|asked| home.json(&format!("hint {asked} --weights device --no-bearoff")));
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let expected = format!(
        "8/5 6/5 {:+.6}\nno double {:+.6}\nwins {:.6}\nrefused: the player on roll has 16",
        number(&play["plays"][0]["equity"]),
        number(&cube["cube"]["no_double"]),
        number(&cube["cube"]["chances"]["win"]),
    );
    assert_has(&run(&home, "weights/device.sbw"), &expected);
    assert_has(&run(&home, "LICENSE-MIT"), "not a .sbw");
}
