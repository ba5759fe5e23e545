//! A roll of two dice.

use core::{fmt, str::FromStr};

use rand_core::Rng;

/// A roll. The order of the dice does not matter: 13 and 31 are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    high: u8,
    low: u8,
}

/// Why something is not a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// A die with this number does not exist.
    #[error("a die shows 1 to 6, not {0}")]
    Face(u8),
    /// The text is not two digits.
    #[error("a roll is two digits from 1 to 6, such as 31")]
    Form,
}

impl Dice {
    /// The 21 different rolls. Weigh each by its [`ways`](Self::ways).
    pub const ALL: [Self; 21] = {
        let mut all = [Self { high: 1, low: 1 }; 21];
        let mut index = 1;
        while index < all.len() {
            let Self { high, low } = all[index - 1];
            all[index] = if low < high {
                Self { high, low: low + 1 }
            } else {
                Self { high: high + 1, low: 1 }
            };
            index += 1;
        }
        all
    };

    /// The roll of two dice, in either order.
    ///
    /// # Errors
    /// If a die is not from 1 to 6.
    pub fn new(first: u8, second: u8) -> Result<Self, DiceError> {
        match [first, second].into_iter().find(|face| !(1..=6).contains(face)) {
            Some(face) => Err(DiceError::Face(face)),
            None => Ok(Self { high: first.max(second), low: first.min(second) }),
        }
    }

    pub(super) fn from_digits(text: &[u8]) -> Result<Self, DiceError> {
        match *text {
            [first, second] | [first, b'-' | b' ' | b',', second]
                if first.is_ascii_digit() && second.is_ascii_digit() =>
            {
                Self::new(first - b'0', second - b'0')
            }
            _ => Err(DiceError::Form),
        }
    }

    /// A fair roll.
    pub fn roll(rng: &mut (impl Rng + ?Sized)) -> Self {
        // Scaling 64 bits leaves a bias below one part in 10^17, and takes exactly one draw.
        let way = ((u128::from(rng.next_u64()) * 36) >> 64) as u8;
        let first = way / 6 + 1;
        let second = way % 6 + 1;
        Self { high: first.max(second), low: first.min(second) }
    }

    /// A fair first roll of a game, which is never a double.
    pub fn opening(rng: &mut (impl Rng + ?Sized)) -> Self {
        loop {
            let dice = Self::roll(rng);
            if !dice.is_double() {
                return dice;
            }
        }
    }

    /// The larger die.
    pub const fn high(self) -> u8 {
        self.high
    }

    /// The smaller die.
    pub const fn low(self) -> u8 {
        self.low
    }

    /// Whether both dice show the same number, which is then played four times.
    pub const fn is_double(self) -> bool {
        self.high == self.low
    }

    /// How many of the 36 throws give this roll.
    pub const fn ways(self) -> u8 {
        if self.is_double() { 1 } else { 2 }
    }
}

/// Writes the larger die first: `31`.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.high, self.low)
    }
}

/// Reads `31`, `3-1`, `3 1` or `3,1`.
impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_digits(text.trim().as_bytes())
    }
}
