//! Dice that a player can check.
//!
//! Every roll follows from a secret seed, whose SHA-256 is shown before the game. Roll `r` of game
//! `g` is read from the SHA-256 of the text `seed:g:r`, so `sha256sum` is enough to check it.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sha2::{Digest, Sha256};
use sheshbesh_engine::backgammon::Dice;

use super::{Action, Seat};

/// Where a session's dice come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiceSource {
    /// The [`FairDice`] of this seed.
    Seed(String),
    /// Real dice, whose numbers are typed in.
    Typed,
}

impl DiceSource {
    /// A fresh secret seed from the operating system.
    ///
    /// # Errors
    /// If the system has no random numbers to give.
    pub fn secret() -> std::io::Result<Self> {
        let mut seed = [0; 16];
        getrandom::fill(&mut seed).map_err(|error| std::io::Error::other(error.to_string()))?;
        Ok(Self::Seed(hex(&seed)))
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The rolls that a seed fixes.
#[derive(Clone, Copy, Debug)]
pub struct FairDice<'a>(pub &'a str);

impl FairDice<'_> {
    /// The SHA-256 of the seed, which binds the program to it without giving it away.
    pub fn commitment(self) -> String {
        hex(&Sha256::digest(self.0))
    }

    /// Roll number `roll` of game number `game`, both counted from 1; the first opens the game.
    pub fn action(self, game: u64, roll: u64) -> Action {
        let digest = Sha256::digest(format!("{}:{game}:{roll}", self.0));
        let digests = std::iter::successors(Some(digest), |digest| Some(Sha256::digest(digest)));
        // Bytes from 252 up are skipped, because they would favour the low faces.
        let mut faces = digests.flatten().filter(|&byte| byte < 252).map(|byte| byte % 6 + 1);
        loop {
            let [first, second] = [(); 2].map(|()| faces.next().expect("the digests never end"));
            let dice = Dice::new(first, second).expect("the faces are from 1 to 6");
            if roll > 1 {
                return Action::Roll(dice);
            } else if first != second {
                return Action::Open(if first > second { Seat::First } else { Seat::Second }, dice);
            }
        }
    }
}

/// Quicker dice for one game of a duel or a rollout, which depend on nothing else.
pub(crate) fn dice_for(seed: u64, round: u64, game: u64) -> Xoshiro256PlusPlus {
    let mix = |state: u64, word: u64| {
        rand_xoshiro::SplitMix64::seed_from_u64(state).random::<u64>() ^ word
    };
    Xoshiro256PlusPlus::seed_from_u64(mix(mix(seed, round), game))
}

pub(crate) fn opening(rng: &mut Xoshiro256PlusPlus) -> Action {
    Action::Open(Seat::BOTH[usize::from(rng.random::<bool>())], Dice::opening(rng))
}
