//! What earlier releases have promised to programs. Each folder is written by `generate`, and its
//! Rust stops compiling if a public item is removed or changed.

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::restriction, reason = "it only has to compile")]
mod v0_1;

use crate::Home;

#[test]
fn every_released_command_keeps_its_flags_and_requires_nothing_more() {
    let home = Home::new();
    for line in include_str!("v0_1/flags.tsv").lines() {
        let [command, required, flags @ ..] = &Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let help = home.text(&format!("{command} --help"), "");
        let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
        assert!(usage.matches('<').count() <= required.parse::<usize>().unwrap(), "{usage}");
        for flag in flags {
            assert!(lists(&help, flag), "`{command}` has lost {flag}");
        }
    }
}

/// A flag that ends in `<` takes a value, and any other must not have come to need one.
fn lists(help: &str, flag: &str) -> bool {
    let is_whole = |rest: &str| rest.starts_with([' ', '\n', ']']) && !rest.starts_with(" <");
    let mut rests = help.match_indices(flag).map(|(start, _)| &help[start + flag.len()..]);
    rests.any(|rest| flag.ends_with('<') || is_whole(rest))
}
