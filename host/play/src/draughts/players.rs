//! The players of the evolution experiment.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use sheshbesh_engine::draughts::{Champion, Draughts, Move, Position};
use sheshbesh_engine::net::{Game, WeightsError};

use crate::strategy::player::rng_for;
use crate::strategy::{Choice, Player, Record, unsearched};
use crate::{CheckedFile, PlayerError};

const WON: i32 = 1000;

/// Plain alpha-beta over material, a king being worth three men. It has no quiescence, and picks
/// among equal moves at random.
#[derive(Clone, Copy, Debug)]
pub struct MaterialPlayer {
    /// Plies to look ahead.
    pub depth: u8,
    /// Fixes its choice among equals.
    pub seed: u64,
}

impl MaterialPlayer {
    /// The moves that it likes best.
    pub fn favourites(&self, position: &Position) -> Vec<Move> {
        let mut best = Vec::new();
        let mut highest = -2 * WON;
        position.for_each_result(|legal, next| {
            let score = -material(&next, self.depth.saturating_sub(1), -2 * WON, 1 - highest);
            if score > highest {
                highest = score;
                best = Vec::new();
            }
            best.extend((score == highest).then_some(legal));
        });
        best
    }
}

fn material(position: &Position, depth: u8, alpha: i32, beta: i32) -> i32 {
    if depth == 0 {
        let sides = [position.to_move(), position.to_move().other()];
        let [own, other] = sides
            .map(|colour| position.material(colour))
            .map(|[men, kings]| (men + 3 * kings) as i32);
        return own - other;
    }
    let mut best = -WON - i32::from(depth);
    position.for_each_result(|_, next| {
        if best < beta {
            best = best.max(-material(&next, depth - 1, -beta, -alpha.max(best)));
        }
    });
    best
}

impl Player<Draughts> for MaterialPlayer {
    fn choose(&mut self, game: &Record<Draughts>) -> Result<Choice<Move>, PlayerError> {
        unsearched(
            self.favourites(game.now().position()).choose(&mut rng_for(self.seed, game)).copied(),
        )
    }
}

/// Every position of a game, with the present one last.
pub fn recent_positions(game: &Record<Draughts>) -> Vec<Position> {
    game.history().map(|(board, _)| *board.position()).chain([*game.now().position()]).collect()
}

/// An evolved champion that has been quantized.
#[derive(Clone)]
pub struct RoundedChampion(Arc<CheckedFile>);

impl RoundedChampion {
    /// Checks the bytes of a `.sbw` file.
    pub fn new(bytes: &[u8]) -> Result<Self, WeightsError> {
        let file = CheckedFile::new(bytes, Game::Draughts)?;
        Champion::of(file.networks())?;
        Ok(Self(Arc::new(file)))
    }
}

impl Player<Draughts> for RoundedChampion {
    fn choose(&mut self, game: &Record<Draughts>) -> Result<Choice<Move>, PlayerError> {
        let champion = Champion::of(self.0.networks()).expect("`new` has found it");
        unsearched(champion.choose(&recent_positions(game)))
    }
}
