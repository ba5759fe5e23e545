//! Results on standard output, and progress on standard error.

use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use sheshbesh_play::internal::printable;

/// A line of a game's conversation, on standard output. It returns from the caller if that fails.
macro_rules! say {
    ($($format:tt)+) => { $crate::output::print(format!($($format)+) + "\n")? };
}

/// A line on standard error. Work goes on if nobody is listening there.
macro_rules! note {
    ($($format:tt)+) => {{
        _ = std::io::Write::write_all(&mut std::io::stderr(), sheshbesh_play::internal::printable(&(format!($($format)+) + "\n")).as_bytes());
    }};
}

pub const CANNOT_PRINT: &str = "cannot write to standard output";

pub fn print(text: impl AsRef<str>) -> Result<()> {
    let mut output = io::stdout().lock();
    output
        .write_all(printable(text.as_ref()).as_bytes())
        .and_then(|()| output.flush())
        .context(CANNOT_PRINT)
}

/// Prints a result in the form that was asked for.
pub fn report(json: bool, data: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
    let result = if json { serde_json::to_string(data)? } else { text() };
    print(format!("{}\n", result.trim_end()))
}

/// A bar that counts `things`. It shows only on a terminal.
pub fn progress_bar(length: u64, things: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
