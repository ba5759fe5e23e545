//! A game from its start, in which every move is legal.

use sheshbesh_engine::strategy::{Colour, Outcome};

use super::{Game, NotationError};

/// The moves of a game, and what else a file says about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record<G: Game> {
    start: G,
    moves: Vec<G::Move>,
    now: G,
    /// A result that the board does not show, such as a resignation.
    declared: Option<Outcome>,
    /// The players of White and Black.
    pub names: [String; 2],
    /// Whatever else the file's format keeps, by its own keys.
    pub tags: Vec<(String, String)>,
}

impl<G: Game> Record<G> {
    /// The most moves in a game: many times more than any has had.
    pub const LONGEST: usize = 10_000;

    /// A game without moves.
    pub fn new(start: G) -> Self {
        let names = Default::default();
        let now = start.clone();
        Self { start, moves: Vec::new(), now, declared: None, names, tags: Vec::new() }
    }

    /// The board before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The board after the last.
    pub fn now(&self) -> &G {
        &self.now
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Each move with the board before it.
    pub fn history(&self) -> impl Iterator<Item = (G, G::Move)> {
        self.moves.iter().scan(self.start.clone(), |board, &made| {
            let before = board.clone();
            board.play(made);
            Some((before, made))
        })
    }

    /// How it has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.now.outcome())
    }

    /// Ends it by resignation, forfeit or agreement.
    pub fn declare(&mut self, outcome: Outcome) {
        self.declared = Some(outcome);
    }

    /// Makes a move. One that is not legal changes nothing.
    pub fn push(&mut self, chosen: G::Move) -> Result<(), NotationError> {
        if self.moves.len() >= Self::LONGEST {
            return Err(NotationError(format!("a game may have at most {} moves", Self::LONGEST)));
        } else if !self.now.play(chosen) {
            return Err(NotationError("that move is not legal".into()));
        }
        self.moves.push(chosen);
        self.declared = None;
        Ok(())
    }

    /// Makes the move that `text` names.
    pub fn push_text(&mut self, text: &str) -> Result<(), NotationError> {
        self.push(self.now.read_move(text)?)
    }

    /// Makes the move that `text` names, or else all the moves of one turn that its words name. If
    /// one of them is wrong, none is made.
    pub fn push_turn(&mut self, text: &str) -> Result<(), NotationError> {
        let Err(fault) = self.push_text(text) else { return Ok(()) };
        let mut trial = self.clone();
        let mover = self.now.to_move();
        let mut words = text.split_whitespace();
        if words.next().is_none_or(|first| trial.push_text(first).is_err()) {
            return Err(fault);
        }
        for word in words {
            if trial.now.to_move() != mover {
                return Err(fault);
            }
            trial.push_text(word)?;
        }
        *self = trial;
        Ok(())
    }

    /// Keeps only the first moves.
    pub fn truncate(&mut self, length: usize) {
        self.moves.truncate(length);
        self.now = self.start.clone();
        self.declared = None;
        self.moves.iter().for_each(|&made| _ = self.now.play(made));
    }

    /// Takes back a resignation, or else the last move of `colour` and all after it. It says
    /// whether there was anything to take back.
    pub fn undo(&mut self, colour: Colour) -> bool {
        if self.declared.take().is_some() && self.now.outcome().is_none() {
            return true;
        }
        let own =
            self.history().enumerate().filter(|(_, (board, _))| board.to_move() == colour).last();
        own.map(|(length, _)| self.truncate(length)).is_some()
    }

    /// The result in words, or whose move it is.
    pub fn status(&self) -> String {
        match self.outcome() {
            Some(Outcome::Won(winner)) => format!("{} has won.", G::COLOURS[winner.index()]),
            Some(Outcome::Drawn) => "The game is drawn.".into(),
            None => format!("{} to move.", G::COLOURS[self.now.to_move().index()]),
        }
    }
}
