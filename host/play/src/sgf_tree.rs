//! The syntax of SGF, whatever the game.

use std::borrow::Cow;

pub(crate) const CUT_OFF: &str = "the file is cut off inside a game";
/// A name is looked at again for each of its values, so only this much of it counts.
const LONGEST_NAME: usize = 32;
/// How far into a file its encoding is looked for.
const LONGEST_HEAD: usize = 16 << 10;

/// Where the first game begins, if this is SGF. A title may stand above it.
pub(crate) fn start(text: &str) -> Option<usize> {
    let opens_a_tree = |&(at, _): &(usize, &str)| {
        text[at + 1..].trim_start().starts_with(';')
            && (at == 0 || text[..at].ends_with(char::is_whitespace))
    };
    text.match_indices('(').find(opens_a_tree).map(|(at, _)| at)
}

pub(crate) struct Property<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) value: &'a str,
    pub(crate) line: usize,
}

/// A value without its backslashes.
pub(crate) fn unescape(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\")
}

/// The properties of each game's main line. Nesting is only counted, so any depth is safe.
/// If the text is cut off, its last game is left out, and its last line is given.
pub(crate) fn main_lines(text: &str, start: usize) -> (Vec<Vec<Property<'_>>>, Option<usize>) {
    let mut games: Vec<Vec<Property>> = Vec::new();
    let mut line = 1 + text[..start].matches('\n').count();
    let mut depth = 0usize;
    let mut on_main_line = false;
    let mut name = start..start;
    let mut characters = text.char_indices().skip_while(|&(at, _)| at < start);
    while let Some((at, character)) = characters.next() {
        match character {
            '\n' => line += 1,
            '(' if depth == 0 => {
                games.push(Vec::new());
                depth = 1;
                on_main_line = true;
            }
            '(' => depth += 1,
            // The first variation to close was the main line.
            ')' => {
                depth = depth.saturating_sub(1);
                on_main_line = false;
            }
            'A'..='Z' | 'a'..='z' => {
                let first = if name.end == at { name.start } else { at };
                name = first..at + 1;
            }
            '[' if depth > 0 => {
                let mut escaped = false;
                let closes = |&(_, c): &(usize, char)| {
                    let closes = c == ']' && !escaped;
                    escaped = c == '\\' && !escaped;
                    closes
                };
                let Some((end, _)) = characters.by_ref().find(closes) else { break };
                let value = &text[at + 1..end];
                if let Some(game) = games.last_mut().filter(|_| on_main_line) {
                    game.push(Property { name: short_name(&text[name.clone()]), value, line });
                }
                line += value.matches('\n').count();
            }
            _ => {}
        }
    }
    let cut_off = games.pop_if(|_| depth > 0).map(|_| line);
    (games, cut_off)
}

/// Old files spell a name out, as in `AddBlack`, and some have no capitals at all.
fn short_name(name: &str) -> Cow<'_, str> {
    let name = &name[..name.len().min(LONGEST_NAME)];
    match name.bytes().filter(u8::is_ascii_uppercase).count() {
        capitals if capitals == name.len() => name.into(),
        0 => name.to_ascii_uppercase().into(),
        _ => name.replace(char::is_lowercase, "").into(),
    }
}

/// The label of the encoding that a file of SGF declares in `CA`.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let head = &bytes[..bytes.len().min(LONGEST_HEAD)];
    let tree = &head[head.iter().position(|&byte| byte == b'(')?..];
    tree[1..].trim_ascii_start().strip_prefix(b";")?;
    let label = &tree[tree.windows(3).position(|name| name == b"CA[")? + 3..];
    label.split(|&byte| byte == b']').next()
}
