//! The words of PDN. No text is looked at more than a few times, however it is damaged.

use sheshbesh_engine::strategy::Outcome;

use super::result_named;
use crate::patterns::patterns;
use crate::strategy::excerpt;

patterns! {
    /// The start of a tag. A title in brackets has a small letter there, or no name.
    TAG_START = r#"^\[\s*(?:\w+\s*["“”„]|[A-Z]\w*[ \t])"#;
    TAG = r#"^\[\s*(\w+)\s*(?:"((?:[^\\\n]|\\.)*?)"|["“”„]([^\n]*?)["“”])\s*\]"#;
    SET_UP = r"^/([^/\n]*)/";
    WORD = concat!(
        r"^(?:((?:1/2|½|0[.,]5) *[-–—] *(?:1/2|½|0[.,]5)|[012] *[-–—] *[012]\b|\*)",
        r"|%[^\n]*|\$\d+|\d+ *\.+|\.+|…|[!?=+±∓]+-?",
        r"|((?:[a-jA-J]\d\d?|\d\d?)(?:\s*[-–xX×:]\s*(?:[a-jA-J]\d\d?|\d\d?)|[a-j]\d\d?)+)\b",
        r"|([()]|[^\s(){]+))",
    );
}

#[derive(Debug)]
pub(super) enum Token<'t> {
    Tag(&'t str, String),
    /// A position that is given among the moves.
    SetUp(&'t str),
    Move(&'t str),
    Result(Option<Outcome>),
    Open,
    Close,
    Stray(&'t str),
    /// A tag that cannot be read, and why.
    BadTag(String),
    UnclosedComment,
}

/// The tokens that matter, each with its line.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut rest = text;
    let mut line = 1;
    let next = move || {
        let start = rest.trim_start();
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let (length, token) = first_token(start)?;
        let first_line = line;
        line += start[..length].matches('\n').count();
        rest = &start[length..];
        Some(token.map(|token| (first_line, token)))
    };
    std::iter::from_fn(next).flatten()
}

/// How long the first word is, and its token unless it is passed over.
fn first_token(text: &str) -> Option<(usize, Option<Token<'_>>)> {
    if text.starts_with('{') {
        return Some(
            comment_length(text).map_or((1, Some(Token::UnclosedComment)), |length| (length, None)),
        );
    } else if text.starts_with('[') && TAG_START.is_match(text) {
        let (length, token) = tag(text);
        return Some((length, Some(token)));
    } else if text.starts_with('/')
        && let Some(found) = SET_UP.captures(text).filter(|found| found[1].contains(':'))
    {
        return Some((found[0].len(), Some(Token::SetUp(found.get(1)?.as_str()))));
    }
    let found = WORD.captures(text)?;
    let token = match [1, 2, 3].map(|group| found.get(group).map(|part| part.as_str())) {
        [Some(text), ..] => Some(result_named(text).map_or(Token::Stray(text), Token::Result)),
        [_, Some(text), _] => Some(Token::Move(text)),
        [.., Some("(")] => Some(Token::Open),
        [.., Some(")")] => Some(Token::Close),
        [.., stray] => stray.map(Token::Stray),
    };
    Some((found[0].len(), token))
}

/// A comment that runs into another, or into the tags of the next game, was never closed.
fn comment_length(text: &str) -> Option<usize> {
    let (end, mark) = text.match_indices(['{', '}']).nth(1)?;
    let mut later_lines = text[..end].lines().skip(1).map(str::trim_start);
    let has_tag = later_lines.any(|line| line.starts_with('[') && TAG.is_match(line));
    (mark == "}" && !has_tag).then_some(end + 1)
}

/// A tag that cannot be read takes the rest of its line with it.
fn tag(text: &str) -> (usize, Token<'_>) {
    let read = |found: regex_lite::Captures<'_>| {
        let value = found.get(2).or(found.get(3))?.as_str();
        Some((found[0].len(), Token::Tag(&text[found.get(1)?.range()], unescape(value))))
    };
    TAG.captures(text).and_then(read).unwrap_or_else(|| {
        let line = text.lines().next().unwrap_or(text);
        (line.len(), Token::BadTag(format!("{} is not a tag like [White \"Ann\"]", excerpt(line))))
    })
}

fn unescape(text: &str) -> String {
    text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
