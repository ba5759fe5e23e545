//! Portable Draughts Notation. Comments and variations are passed over.

use std::sync::LazyLock;

use regex_lite::Regex;
use sheshbesh_engine::draughts::{Draughts, Position};
use sheshbesh_engine::strategy::{Board, Colour, Outcome};

use super::{read_fen, write_fen};
use crate::strategy::{Game, NotationError, Record, excerpt};

const RESULTS: [(&str, Option<Outcome>); 8] = [
    ("2-0", Some(Outcome::Won(Colour::White))),
    ("0-2", Some(Outcome::Won(Colour::Black))),
    ("1-1", Some(Outcome::Drawn)),
    ("*", None),
    ("1-0", Some(Outcome::Won(Colour::White))),
    ("0-1", Some(Outcome::Won(Colour::Black))),
    ("1/2-1/2", Some(Outcome::Drawn)),
    ("0-0", None),
];

#[derive(Debug)]
enum Token<'t> {
    Tag(&'t str, String),
    Move(&'t str),
    Result(Option<Outcome>),
    Open,
    Close,
    Stray(&'t str),
}

/// The tokens that matter, each with its line.
fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let square = r"(?:[a-jA-J]\d\d?|\d\d?)";
        let parts = [
            r"(?:\{[^}]*\}|%[^\n]*|\$\d+|\d+ *\.+|\.+|[!?]+)",
            r#"\[\s*(\w+)\s*"((?:[^\\\n]|\\.)*?)"\s*\]"#,
            r"((?:1/2-1/2|[012]-[012])\b|\*)",
            &format!(r"({square}(?:\s*[-xX:]\s*{square}|[a-j]\d\d?)+)\b"),
            r"([()]|\S+)",
        ];
        Regex::new(&format!("^(?:{})", parts.join("|"))).expect("the pattern is valid")
    });
    let mut rest = text;
    let mut line = 1;
    let next = move || {
        let start = rest.trim_start();
        line += rest[..rest.len() - start.len()].matches('\n').count();
        // Looking for the end of each of many unclosed comments would take quadratic time.
        if start.starts_with('{') && !start.contains('}') {
            rest = "";
            return Some(Some((line, Token::Stray("{"))));
        }
        let found = PATTERN.captures(start)?;
        let part = |group| found.get(group).map(|part| part.as_str());
        let first_line = line;
        rest = &start[found[0].len()..];
        line += found[0].matches('\n').count();
        let token = match (part(1).zip(part(2)), part(3), part(4), part(5)) {
            (Some((key, value)), ..) => Token::Tag(key, unescape(value)),
            (_, Some(text), ..) => RESULTS
                .iter()
                .find(|result| result.0 == text)
                .map_or(Token::Stray(text), |result| Token::Result(result.1)),
            (_, _, Some(text), _) => Token::Move(text),
            (.., Some("(")) => Token::Open,
            (.., Some(")")) => Token::Close,
            (.., Some(text)) => Token::Stray(text),
            _ => return Some(None),
        };
        Some(Some((first_line, token)))
    };
    std::iter::from_fn(next).flatten()
}

fn unescape(text: &str) -> String {
    text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

/// A game that is being read.
#[derive(Default)]
struct Reading<'t> {
    tags: Vec<(&'t str, String)>,
    moves: Vec<(usize, &'t str)>,
    /// How many variations deep the reader is.
    depth: usize,
    /// The first thing that is not PDN, and how many moves came before it.
    stray: Option<(usize, String)>,
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Record<Draughts>, NotationError>> {
    let mut tokens = tokens(text);
    let mut game = Reading::default();
    let ended = std::iter::from_fn(move || {
        let ended = tokens.find_map(|(line, token)| game.take_in(line, token));
        ended.or_else(|| game.end(None))
    });
    (1..).zip(ended).map(|(number, game)| {
        game.map_err(|fault| NotationError(format!("game {number}, {fault}")))
    })
}

type Ended = Option<Result<Record<Draughts>, String>>;

impl<'t> Reading<'t> {
    /// Words that are no part of any game, such as a title, are passed over.
    fn is_blank(&self) -> bool {
        self.tags.is_empty() && self.moves.is_empty()
    }

    /// Gives the game that this token ends, if it ends one.
    fn take_in(&mut self, line: usize, token: Token<'t>) -> Ended {
        match token {
            Token::Tag(key, value) => {
                let is_repeated =
                    self.tags.len() >= 1000 || self.tags.iter().any(|tag| tag.0 == key);
                let is_next = !self.moves.is_empty() || self.tags.is_empty() || is_repeated;
                let ended = if is_next { self.end(None) } else { None };
                self.tags.push((key, value));
                return ended;
            }
            Token::Open => self.depth += 1,
            Token::Close if self.depth > 0 => self.depth -= 1,
            _ if self.depth > 0 => {}
            Token::Move(text) => self.moves.push((line, text)),
            Token::Result(result) => return self.end(result),
            _ if self.is_blank() || self.stray.is_some() => {}
            Token::Close => {
                self.stray = Some((self.moves.len(), format!("line {line}: \")\" closes nothing")))
            }
            Token::Stray(text) => {
                let fault = format!("line {line}: {} is not PDN", excerpt(text));
                self.stray = Some((self.moves.len(), fault));
            }
        }
        None
    }

    fn end(&mut self, result: Option<Outcome>) -> Ended {
        Some(std::mem::take(self)).filter(|game| !game.is_blank()).map(|game| game.finish(result))
    }

    fn take(&mut self, key: &str) -> Option<String> {
        let place = self.tags.iter().position(|tag| tag.0.eq_ignore_ascii_case(key))?;
        Some(self.tags.remove(place).1)
    }

    fn finish(mut self, result: Option<Outcome>) -> Result<Record<Draughts>, String> {
        if let Some(kind) = self
            .take("GameType")
            .filter(|kind| !["20", ""].contains(&kind.split(',').next().unwrap_or("").trim()))
        {
            return Err(format!(
                "its tags: GameType {} is not international draughts, which is 20",
                excerpt(&kind)
            ));
        }
        let fen = self.take("FEN").filter(|fen| !fen.trim().is_empty()).unwrap_or("start".into());
        let start = |fen: &str| {
            read_fen(fen).map(Draughts::from).map_err(|fault| format!("its tags: {fault}"))
        };
        let mut record = Record::new(start(&fen)?);
        if self.moves.first().is_some_and(|(_, first)| record.now().read_move(first).is_err()) {
            record = Record::new(start(&fen.replacen('?', "B", 1))?);
        }
        let offset = record.now().to_move().index();
        let sound = self.stray.as_ref().map_or(self.moves.len(), |stray| stray.0);
        for (ply, (line, text)) in self.moves[..sound].iter().enumerate() {
            let number = (ply + offset) / 2 + 1;
            let mover = record.now().to_move();
            let text = text.split_whitespace().collect::<String>();
            record
                .push_text(&text)
                .map_err(|fault| format!("move {number} of {mover:?}, line {line}: {fault}"))?;
        }
        if let Some((_, fault)) = self.stray {
            return Err(fault);
        } else if self.depth > 0 {
            return Err("at its end: a variation is not closed".into());
        }
        let tagged = self
            .take("Result")
            .and_then(|text| RESULTS.iter().find(|result| result.0 == text.trim())?.1);
        result.or(tagged).into_iter().for_each(|outcome| record.declare(outcome));
        record.names = ["White", "Black"].map(|key| self.take(key).unwrap_or_default());
        self.take("SetUp");
        record.tags = self.tags.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Ok(record)
    }
}

pub(super) fn write(record: &Record<Draughts>) -> String {
    let result =
        RESULTS.iter().find(|result| result.1 == record.outcome()).map_or("*", |result| result.0);
    let [white, black] = record.names.clone();
    let start = record.start().position();
    let own =
        [("White", white), ("Black", black), ("Result", result.into()), ("GameType", "20".into())];
    let own = own.into_iter().chain((*start != Position::START).then(|| ("FEN", write_fen(start))));
    let mut text = String::new();
    for (key, value) in
        record.tags.iter().map(|(key, value)| (key.as_str(), value.clone())).chain(own)
    {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        text += &format!("[{key} \"{value}\"]\n");
    }
    let words = (start.to_move().index()..).zip(record.history()).enumerate().map(
        |(made, (ply, (board, legal)))| match (ply / 2 + 1, ply % 2, made) {
            (number, 0, _) => format!("{number}. {}", board.write_move(legal)),
            (number, _, 0) => format!("{number}... {}", board.write_move(legal)),
            _ => board.write_move(legal),
        },
    );
    let mut column = usize::MAX / 2;
    for word in words.chain([result.into()]) {
        let fits = column + 1 + word.len() <= 79;
        column = if fits { column + 1 } else { 0 } + word.len();
        text += &format!("{}{word}", if fits { ' ' } else { '\n' });
    }
    text + "\n\n"
}
