//! Keeping text from a file, or from its name, from steering a terminal or spoiling a chart.

use std::borrow::Cow;

/// The text with each control character but a line's end or a tab written out, as JSON would.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |letter: char| match is_unsafe(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.to_string(),
    };
    text.chars().map(shown).collect()
}
