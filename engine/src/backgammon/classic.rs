//! The player of 2002: one small network for contact and one for the race, each giving the chance
//! of winning. White, to them, is whoever has just moved.

use super::{BAR, Candidate, Chances, Evaluator, Position};
use crate::net::{LogisticNetwork, Role, WeightFile, WeightsError};

/// The number that names these inputs in a weight file.
#[doc(hidden)]
pub const ENCODING: u16 = 3;
/// How many inputs there are.
#[doc(hidden)]
pub const INPUTS: usize = 200;

/// A board as White sees it: the checkers on White's points 1 to 24, then on White's bar and on
/// Black's. Black's count below zero.
#[doc(hidden)]
pub fn board(position: &Position) -> [i8; 26] {
    let (white, black) = (position.waiting(), position.on_roll());
    core::array::from_fn(|place| match place as u8 + 1 {
        point @ ..BAR => white.on(point) as i8 - black.on(BAR - point) as i8,
        BAR => white.on(BAR) as i8,
        _ => -(black.on(BAR) as i8),
    })
}

/// The inputs that are on for one board.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Inputs {
    on: [u8; 27],
    length: u8,
}

impl Inputs {
    /// Each of White's points, and then the bar, has eight inputs: for 1, 2, 3, or 4 and more of
    /// White's checkers, and then of Black's.
    #[inline]
    pub fn of(board: &[i8; 26]) -> Self {
        let (mut on, mut length) = ([0; 27], 0);
        // Writing every place and keeping those with checkers spares a branch for each.
        for (place, &checkers) in board.iter().enumerate() {
            let first = 8 * place.min(24) as u8 + 4 * u8::from(checkers < 0);
            on[length] = (first + checkers.unsigned_abs().min(4)).wrapping_sub(1);
            length += usize::from(checkers != 0);
        }
        Self { on, length: length as u8 }
    }

    /// Their numbers, in rising order.
    #[inline]
    pub fn on(&self) -> &[u8] {
        &self.on[..self.length.into()]
    }
}

/// Judges positions as the original did. It knows nothing of gammons.
#[derive(Clone, Debug)]
pub struct ClassicEvaluator<'w> {
    contact: LogisticNetwork<'w>,
    race: LogisticNetwork<'w>,
}

impl<'w> ClassicEvaluator<'w> {
    /// The evaluator of a file that holds such networks, or `None` if it holds another kind.
    pub fn of(file: &WeightFile<'w>) -> Result<Option<Self>, WeightsError> {
        let Ok(contact) = file.logistic_network(Role::Contact) else { return Ok(None) };
        let race = file.logistic_network(Role::Race)?.expect(ENCODING, INPUTS)?;
        Ok(Some(Self { contact: contact.expect(ENCODING, INPUTS)?, race }))
    }
}

impl Evaluator for ClassicEvaluator<'_> {
    fn prepare(&mut self, _: &Position) {}

    fn after(&mut self, candidate: &Candidate) -> Chances {
        let result = candidate.result();
        let network = if result.is_race() { &self.race } else { &self.contact };
        let win = network.forward(Inputs::of(&board(result)).on());
        Chances { win, ..Chances::default() }.turned().within_rules(result).turned()
    }
}
