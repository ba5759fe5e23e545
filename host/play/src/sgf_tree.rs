//! The syntax of SGF, whatever the game.

pub(crate) const CUT_OFF: &str = "the file is cut off inside a game";

/// Where the first game begins, if this is SGF. A title may stand above it.
pub(crate) fn start(text: &str) -> Option<usize> {
    let opens_a_tree = |&(at, _): &(usize, &str)| {
        text[at + 1..].trim_start().starts_with(';')
            && (at == 0 || text[..at].ends_with(char::is_whitespace))
    };
    text.match_indices('(').find(opens_a_tree).map(|(at, _)| at)
}

pub(crate) struct Property<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: &'a str,
    pub(crate) line: usize,
}

/// A value without its backslashes.
pub(crate) fn unescape(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\")
}

/// The properties of each game's main line. Nesting is only counted, so any depth is safe.
/// If the text is cut off, the error is its last line.
pub(crate) fn main_lines(text: &str, start: usize) -> Result<Vec<Vec<Property<'_>>>, usize> {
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
            ')' => (depth, on_main_line) = (depth.saturating_sub(1), false),
            'A'..='Z' => name = if name.end == at { name.start } else { at }..at + 1,
            '[' if depth > 0 => {
                let mut escaped = false;
                let closes = |&(_, c): &(usize, char)| {
                    let closes = c == ']' && !escaped;
                    escaped = c == '\\' && !escaped;
                    closes
                };
                let (end, _) = characters.by_ref().find(closes).ok_or(line)?;
                let value = &text[at + 1..end];
                if let Some(game) = games.last_mut().filter(|_| on_main_line) {
                    game.push(Property { name: &text[name.clone()], value, line });
                }
                line += value.matches('\n').count();
            }
            _ => {}
        }
    }
    if depth > 0 { Err(line) } else { Ok(games) }
}
