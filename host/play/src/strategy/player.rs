//! Anything that can take a seat, and the simplest thing that does.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::strategy::Thought;

use super::{Game, Record};
use crate::PlayerError;

/// The move that a player has chosen.
#[derive(Clone, Copy, Debug)]
pub struct Choice<Move> {
    /// The move.
    pub chosen: Move,
    /// The positions that it says it searched; 0 if it does not say.
    pub nodes: u64,
}

/// Anything that can take a seat.
pub trait Player<G: Game>: Send {
    /// Its move in a game that is not over.
    fn choose(&mut self, game: &Record<G>) -> Result<Choice<G::Move>, PlayerError>;

    /// Is told that the next question is about another game.
    fn new_game(&mut self) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Is told how a game of its own has ended.
    fn game_over(&mut self, _game: &Record<G>) -> Result<(), PlayerError> {
        Ok(())
    }
}

/// The choice of `chosen` without a search, or an error if there is no move.
pub fn unsearched<Move>(chosen: Option<Move>) -> Result<Choice<Move>, PlayerError> {
    chosen.map(|chosen| Choice { chosen, nodes: 0 }).ok_or(PlayerError("there is no move".into()))
}

/// The choice of a search, which finds nothing only when there is no move.
pub(crate) fn searched<Move>(thought: Option<Thought<Move>>) -> Result<Choice<Move>, PlayerError> {
    match thought {
        Some(thought) => Ok(Choice { chosen: thought.best, nodes: thought.nodes }),
        None => unsearched(None),
    }
}

/// Random numbers that depend on the seed and the game so far, and not on the thread.
pub fn rng_for<G: Game>(seed: u64, game: &Record<G>) -> Xoshiro256PlusPlus {
    let key = (seed, game.now().pack(), game.moves().len());
    Xoshiro256PlusPlus::seed_from_u64(crate::player::scramble(key))
}

/// Makes so many random moves, or as many as there are.
pub fn play_at_random<G: Game>(board: &mut G, moves: usize, rng: &mut impl rand::Rng) {
    for _ in 0..moves {
        if let Some(chosen) = board.random_move(rng) {
            board.play(chosen);
        }
    }
}

/// Makes any legal move with equal chance.
#[derive(Clone, Copy, Debug)]
pub struct RandomPlayer {
    /// The same seed makes the same move in the same game.
    pub seed: u64,
}

impl<G: Game> Player<G> for RandomPlayer {
    fn choose(&mut self, game: &Record<G>) -> Result<Choice<G::Move>, PlayerError> {
        unsearched(game.now().moves().choose(&mut rng_for(self.seed, game)).copied())
    }
}
