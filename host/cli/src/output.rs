//! Results on standard output, and progress on standard error.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Prints a result in the form that was asked for.
pub fn report(
    json: bool,
    data: &impl Serialize,
    text: impl FnOnce() -> String,
) -> anyhow::Result<()> {
    let result = if json { serde_json::to_string(data)? } else { text() };
    Ok(writeln!(io::stdout(), "{}", result.trim_end())?)
}

/// A bar that counts `things`. It shows only on a terminal.
pub fn progress_bar(length: u64, things: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
