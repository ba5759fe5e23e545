//! Going over a game without dice: how it swung, and which moves lost most.

use sheshbesh_engine::strategy::{Colour, LOGIT, Score};

use super::{Engine, Game, Record};

/// What the search makes of one board of a game.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal<Move> {
    /// The share of the points that White can expect.
    pub white: f64,
    /// None once the game is over.
    pub best: Option<Move>,
}

/// A move that gave up much.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake<Move> {
    /// How many moves came before it.
    pub number: usize,
    /// Whose it was.
    pub mover: Colour,
    /// The share of the points that it lost.
    pub loss: f64,
    /// What the search would have played.
    pub best: Move,
}

impl<Move> Mistake<Move> {
    /// The least that a mistake loses, and the least that a blunder does.
    pub const LOSSES: [f64; 2] = [0.1, 0.25];

    /// Whether it is one of the worse kind.
    pub fn is_blunder(&self) -> bool {
        self.loss >= Self::LOSSES[1]
    }
}

/// The share of the points that a score promises.
pub fn share_of(score: Score) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / f64::from(LOGIT)).exp())
}

/// A game's boards, as far as they have been judged.
#[derive(Debug)]
pub struct Review<G: Game> {
    /// Each move, and who made it.
    turns: Vec<(Colour, G::Move)>,
    /// From the last board backwards.
    appraisals: Vec<Appraisal<G::Move>>,
}

impl<G: Game> Review<G> {
    pub(super) fn of(game: &Record<G>) -> Self {
        let turns = game.history().map(|(board, made)| (board.to_move(), made)).collect();
        Self { turns, appraisals: Vec::new() }
    }

    /// Judges every board for as long as `tell` says to go on. It starts at the end, so that the
    /// engine's table already knows what each move led to.
    pub(super) fn judge(
        game: &Record<G>,
        mut engine: Engine<G>,
        tell: impl Fn(Appraisal<G::Move>) -> bool,
    ) {
        let boards: Vec<G> =
            game.history().map(|(board, _)| board).chain([game.now().clone()]).collect();
        for board in boards.iter().rev() {
            let thought = board.outcome().is_none().then(|| engine.analyse(board)).flatten();
            let white = match (thought, board.to_move()) {
                (Some(thought), Colour::White) => share_of(thought.score),
                (Some(thought), Colour::Black) => share_of(-thought.score),
                (None, _) => board
                    .outcome()
                    .map_or(0.5, |end| f64::from(end.points_for(Colour::White)) / 2.0),
            };
            if !tell(Appraisal { white, best: thought.map(|thought| thought.best) }) {
                return;
            }
        }
    }

    pub(super) fn extend(&mut self, appraisals: Vec<Appraisal<G::Move>>) {
        self.appraisals.extend(appraisals);
    }

    /// The moves of the game.
    pub fn moves(&self) -> usize {
        self.turns.len()
    }

    /// Whether every board has been judged.
    pub fn is_complete(&self) -> bool {
        self.appraisals.len() > self.moves()
    }

    /// Of the board after so many moves.
    pub fn appraisal(&self, moves: usize) -> Option<Appraisal<G::Move>> {
        self.appraisals.get(self.moves().checked_sub(moves)?).copied()
    }

    /// The move after so many others, if it is known to be a mistake.
    pub fn mistake(&self, number: usize) -> Option<Mistake<G::Move>> {
        let (mover, made) = *self.turns.get(number)?;
        let before = self.appraisal(number)?;
        let swing = self.appraisal(number + 1)?.white - before.white;
        let loss = if mover == Colour::White { -swing } else { swing };
        let best =
            before.best.filter(|&best| best != made && loss >= Mistake::<G::Move>::LOSSES[0])?;
        Some(Mistake { number, mover, loss, best })
    }

    /// In the order of the game.
    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = Mistake<G::Move>> {
        (0..self.moves()).filter_map(|number| self.mistake(number))
    }
}
