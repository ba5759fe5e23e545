//! Making games of the tokens.

use sheshbesh_engine::draughts::Draughts;
use sheshbesh_engine::strategy::{Board, Outcome};

use super::result_named;
use super::tokens::{Token, tokens};
use crate::draughts::read_fen;
use crate::strategy::{Game, NotationError, Record, excerpt};

const MOST_TAGS: usize = 1000;

/// A game that is being read.
#[derive(Default)]
struct Reading<'t> {
    tags: Vec<(&'t str, String)>,
    moves: Vec<(usize, &'t str)>,
    /// How many variations deep the reader is.
    depth: usize,
    /// The first thing that is not PDN, and how many moves came before it.
    stray: Option<(usize, String)>,
    /// Whether that is a tag, which makes this a game whatever else it has.
    has_bad_tag: bool,
}

pub(crate) fn read(text: &str) -> impl Iterator<Item = Result<Record<Draughts>, NotationError>> {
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
        self.tags.is_empty() && self.moves.is_empty() && !self.has_bad_tag
    }

    /// Gives the game that this token ends, if it ends one.
    fn take_in(&mut self, line: usize, token: Token<'t>) -> Ended {
        match token {
            Token::Tag(key, value) => {
                let is_repeated =
                    self.tags.len() >= MOST_TAGS || self.tags.iter().any(|tag| tag.0 == key);
                let is_next = !self.moves.is_empty() || self.is_blank() || is_repeated;
                let ended = if is_next { self.end(None) } else { None };
                self.tags.push((key, value));
                return ended;
            }
            Token::BadTag(fault) => {
                let ended = if self.moves.is_empty() { None } else { self.end(None) };
                self.has_bad_tag = true;
                self.fault(line, &fault);
                return ended;
            }
            Token::UnclosedComment if !self.is_blank() => {
                self.fault(line, "the comment that starts with { is not closed")
            }
            Token::Open => self.depth += 1,
            Token::Close if self.depth > 0 => self.depth -= 1,
            _ if self.depth > 0 => {}
            Token::Move(text) => self.moves.push((line, text)),
            Token::SetUp(fen) => return self.set_up(fen),
            Token::Result(result) => return self.end(result),
            Token::Close if !self.is_blank() => self.fault(line, "\")\" closes nothing"),
            Token::Stray(text) if !self.is_blank() => {
                self.fault(line, &format!("{} is not PDN", excerpt(text)))
            }
            _ => {}
        }
        None
    }

    fn fault(&mut self, line: usize, cause: &str) {
        self.stray.get_or_insert_with(|| (self.moves.len(), format!("line {line}: {cause}")));
    }

    /// A position among the moves ends the game so far, and starts another between the same players.
    fn set_up(&mut self, fen: &str) -> Ended {
        let mut ended = None;
        if !self.moves.is_empty() {
            let result = self.take("Result");
            let players = self.tags.iter().filter(|tag| ["White", "Black"].contains(&tag.0));
            let tags = players.cloned().chain(result.map(|result| ("Result", result))).collect();
            ended = self.end(None);
            self.tags = tags;
        }
        self.take("FEN");
        self.tags.push(("FEN", fen.into()));
        ended
    }

    fn end(&mut self, result: Option<Outcome>) -> Ended {
        Some(std::mem::take(self)).filter(|game| !game.is_blank()).map(|game| game.finish(result))
    }

    fn take(&mut self, key: &str) -> Option<String> {
        let place = self.tags.iter().position(|tag| tag.0.eq_ignore_ascii_case(key))?;
        Some(self.tags.remove(place).1)
    }

    /// Whether every square is among the 32 of the smaller board, by number or from a1 to h8.
    fn fits_eight_by_eight(&self) -> bool {
        self.moves.iter().all(|(_, text)| {
            let is_lettered = text.starts_with(char::is_alphabetic);
            let numbers =
                text.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse::<u8>);
            numbers.max() <= Some(if is_lettered { 8 } else { 32 }) && !text.contains(['i', 'j'])
        })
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
            let text = text.replace(char::is_whitespace, "").replace('–', "-").replace('×', "x");
            record.push_text(&text).map_err(|fault| {
                let is_smaller = ply < 2 && fen == "start" && self.fits_eight_by_eight();
                let hint = if is_smaller {
                    "; it looks like draughts on 8×8, and this is 10×10"
                } else {
                    ""
                };
                format!("move {number} of {mover:?}, line {line}: {fault}{hint}")
            })?;
        }
        if let Some((_, fault)) = self.stray {
            return Err(fault);
        } else if self.depth > 0 {
            return Err("at its end: a variation is not closed".into());
        }
        let tagged = self.take("Result").and_then(|text| result_named(&text)?);
        if let Some(outcome) = result.or(tagged) {
            record.declare(outcome);
        }
        record.names = ["White", "Black"].map(|key| self.take(key).unwrap_or_default());
        self.take("SetUp");
        record.tags = self.tags.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Ok(record)
    }
}
