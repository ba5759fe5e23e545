//! Finding the ID in what people paste: labels, spaces, quotes, or a diagram with its analysis.

use std::borrow::Cow;

use crate::patterns::patterns;

patterns! {
    /// A board, with or without its label, and then its fields.
    XGID = r"(?:(?i:XGID)\s*[=:]?\s*([^\s:]*)|([-a-pA-P]{26}))((?:[ \t]*:[ \t]*[-\w]+)*)";
    POSITION_ID = r"(?i)position[\s-]*id\s*[:=]?\s*([\w+/:]*)";
    MATCH_ID = r"(?i)match[\s-]*id\s*[:=]?\s*([\w+/]*)";
    GNUBG_ID = r"(?i)gnu\s*bg[\s-]*id\s*[:=]?(.*)";
}

/// The ID alone, as programs write it. Text that holds none comes back much as it was.
pub(super) fn bare_id(text: &str) -> Cow<'_, str> {
    let is_padding =
        |letter: char| letter.is_whitespace() || "\"'`“”‘’<>().,\u{feff}".contains(letter);
    let text = text.trim_matches(is_padding);
    if !text.contains(char::is_whitespace) {
        return text.into();
    }
    let text = text.replace('\u{a0}', " ");
    let after = |label: &regex_lite::Regex| Some(label.captures(&text)?.get(1)?.as_str());
    if let Some(found) = XGID.captures(&text) {
        let parts =
            found.iter().skip(1).flatten().flat_map(|part| part.as_str().split_whitespace());
        return format!("XGID={}", parts.collect::<String>()).into();
    }
    let parts: Vec<&str> = match after(&POSITION_ID) {
        Some(position) => [position].into_iter().chain(after(&MATCH_ID)).collect(),
        None => {
            let is_gap = |letter: char| letter == ':' || is_padding(letter);
            after(&GNUBG_ID)
                .unwrap_or(&text)
                .split(is_gap)
                .filter(|part| !part.is_empty())
                .collect()
        }
    };
    parts.join(":").into()
}
