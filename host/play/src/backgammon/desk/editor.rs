//! Setting up a position. It may be impossible on the way.

use sheshbesh_engine::backgammon::game::Setup;
use sheshbesh_engine::backgammon::{BAR, CHECKERS, OFF, Position, PositionError};

use crate::backgammon::game::{GameError, Phase, Seat, Situation};

/// A change to the position. Places are counted as their own seat counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Leaves so many of a seat's checkers in a place, as far as its tray has them. The other
    /// seat's go from there into their tray.
    Stack(Seat, u8, u8),
    /// Moves one checker from the first place to the second, unless the other seat is there.
    Move(Seat, u8, u8),
    /// Puts every checker into its tray.
    Clear,
    /// Sets the checkers out for a new game.
    Start,
    /// Changes all but the checkers.
    Terms(Setup),
}

/// Why what has been set up cannot be played.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum SetupFault {
    #[error("each player needs a checker on the board")]
    NoCheckers,
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Terms(#[from] GameError),
}

/// A position that is being set up.
#[derive(Clone, Debug)]
pub struct Editor {
    /// Each seat's, by its own places.
    checkers: [[u8; 26]; 2],
    terms: Setup,
}

impl Editor {
    /// Starts from this situation, or from the usual start if its game is over.
    pub fn new(situation: &Situation) -> Self {
        let mut terms = situation.setup();
        let checkers = Seat::BOTH.map(|seat| situation.side(seat).counts());
        terms.redoubler = None;
        if matches!(terms.phase, Phase::Opening | Phase::Over(_)) {
            terms.phase = Phase::ToRoll;
        }
        let mut editor = Self { checkers, terms };
        if situation.position().ending().is_some() {
            editor.obey(Edit::Start);
        }
        editor
    }

    /// Each seat's checkers, by its own places.
    pub fn checkers(&self) -> &[[u8; 26]; 2] {
        &self.checkers
    }

    /// The rules, the score, the cube, the dice and who is on roll. Its position means nothing.
    pub fn terms(&self) -> Setup {
        self.terms
    }

    /// What has been set up.
    ///
    /// # Errors
    /// If it is impossible.
    pub fn situation(&self) -> Result<Situation, SetupFault> {
        if self.checkers.iter().any(|side| side[usize::from(OFF)] == CHECKERS) {
            return Err(SetupFault::NoCheckers);
        }
        let mut setup = self.terms;
        let side = |seat: Seat| self.checkers[seat.index()];
        setup.position = Position::new(side(setup.on_roll), side(setup.on_roll.other()))?;
        Ok(setup.checked()?)
    }

    pub(super) fn obey(&mut self, edit: Edit) {
        match edit {
            Edit::Stack(seat, place, count) if (1..=BAR).contains(&place) => {
                if place < BAR {
                    self.stack(seat.other(), BAR - place, 0);
                }
                self.stack(seat, place, count);
            }
            Edit::Move(seat, from, to) if self.may_move(seat, from, to) => {
                self.checkers[seat.index()][usize::from(from)] -= 1;
                self.checkers[seat.index()][usize::from(to)] += 1;
            }
            Edit::Stack(..) | Edit::Move(..) => {}
            Edit::Clear => {
                self.checkers = [[0; 26]; 2];
                self.checkers.iter_mut().for_each(|side| side[usize::from(OFF)] = CHECKERS);
            }
            Edit::Start => self.checkers = [self.terms.rules.variant.start().on_roll().counts(); 2],
            Edit::Terms(terms) => self.terms = terms,
        }
    }

    fn stack(&mut self, seat: Seat, place: u8, count: u8) {
        let side = &mut self.checkers[seat.index()];
        let spare = side[usize::from(OFF)] + side[usize::from(place)];
        side[usize::from(place)] = count.min(spare);
        side[usize::from(OFF)] = spare.saturating_sub(count);
    }

    fn may_move(&self, seat: Seat, from: u8, to: u8) -> bool {
        let count =
            |seat: Seat, place: u8| self.checkers[seat.index()].get(usize::from(place)).copied();
        let is_free =
            to == OFF || to == BAR || to < BAR && count(seat.other(), BAR - to) == Some(0);
        count(seat, from) > Some(0) && is_free
    }
}
