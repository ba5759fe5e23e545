//! What happens in a game, and what that leads to.

use core::fmt;

use super::Seat;
use crate::backgammon::{Candidate, Dice, Win};

/// Something that happens in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Each player throws one die, and this seat wins the throw and plays both.
    Open(Seat, Dice),
    /// The player on roll throws.
    Roll(Dice),
    /// The player on roll moves, or passes a roll that cannot be played.
    Play(Candidate),
    /// The player on roll offers the cube.
    Double,
    /// The opponent takes it.
    Take,
    /// The opponent gives up the game instead. A beaver or a raccoon may be passed too.
    Pass,
    /// The opponent takes it and turns it once more.
    Beaver,
    /// This seat gives up the game for this many points, and the other agrees.
    Resign(Seat, u32),
    /// A beaver, or a raccoon, is answered by turning the cube yet again. Its owner stays the same.
    Raccoon,
}

impl Action {
    /// Whether it is a throw of the dice.
    pub fn is_roll(&self) -> bool {
        matches!(self, Self::Open(..) | Self::Roll(_))
    }
}

/// As a saved game has it: `open first 31`, `roll 65`, `play 24/13`, `double`, `resign second 2`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |seat: &Seat| ["first", "second"][seat.index()];
        match self {
            Self::Open(seat, dice) => write!(f, "open {} {dice}", name(seat)),
            Self::Roll(dice) => write!(f, "roll {dice}"),
            Self::Play(candidate) if candidate.play().steps().is_empty() => f.write_str("play"),
            Self::Play(candidate) => write!(f, "play {}", candidate.play()),
            Self::Double => f.write_str("double"),
            Self::Take => f.write_str("take"),
            Self::Pass => f.write_str("pass"),
            Self::Beaver => f.write_str("beaver"),
            Self::Raccoon => f.write_str("raccoon"),
            Self::Resign(seat, points) => write!(f, "resign {} {points}", name(seat)),
        }
    }
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The opening roll.
    Opening,
    /// The player on roll to double or roll.
    ToRoll,
    /// The player on roll to play these dice.
    ToMove(Dice),
    /// The opponent to answer a double.
    Doubled,
    /// Nothing.
    Over(Outcome),
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won.
    pub winner: Seat,
    /// The points won, with the cube.
    pub points: u32,
    /// How it ended.
    pub finish: Finish,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// The winner bore off. Under the Jacoby rule this is the kind of win that counted.
    BorneOff(Win),
    /// The loser passed a double.
    Passed,
    /// The loser resigned.
    Resigned,
}
