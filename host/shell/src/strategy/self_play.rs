//! A network's games against itself, for the workshop.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::strategy::Outcome;
use sheshbesh_play::internal::workshop::PUPIL_NODES;
use sheshbesh_play::strategy::{Engine, Limit, Network, Player, Record};

use super::equipment::Equipment;
use super::view::{Marks, View};
use crate::scene::{Camera, Canvas};
use crate::settings::Settings;
use crate::workshop::Show;

/// An unseen hand need not be as slow as one that is watched.
const PACE: f32 = 4.0;

pub struct SelfPlay<G: Equipment> {
    game: Record<G>,
    view: View<G>,
    rng: Xoshiro256PlusPlus,
}

impl<G: Equipment> Default for SelfPlay<G> {
    fn default() -> Self {
        let start = G::default();
        let view = View::new(&start, start.to_move());
        Self { game: Record::new(start), view, rng: Xoshiro256PlusPlus::seed_from_u64(0) }
    }
}

impl<G: Equipment> SelfPlay<G> {
    /// The first moves are random, or every game would be the same.
    fn next(&mut self, weights: &[u8]) -> Option<G::Move> {
        if self.game.outcome().is_some() {
            return None;
        } else if self.game.moves().len() < G::OPENING_MOVES {
            return self.game.now().random_move(&mut self.rng);
        }
        let mut engine = Engine::new(Network::new(weights).ok()?, Limit::nodes(PUPIL_NODES));
        Some(engine.choose(&self.game).ok()?.chosen)
    }
}

impl<G: Equipment> Show for SelfPlay<G> {
    fn step(&mut self, weights: &[u8]) -> bool {
        let before = self.game.now().clone();
        self.view.marks = Marks::default();
        let Some(made) = self.next(weights).filter(|&made| self.game.push(made).is_ok()) else {
            self.game = Record::new(G::default());
            self.view.settle(self.game.now());
            return false;
        };
        self.view.act(&before, made);
        self.view.marks.last = before.clicks(made);
        if let Some(Outcome::Won(_)) = self.game.outcome() {
            self.view.marks.won = self.game.now().winning_cells(made);
        }
        self.game.outcome().is_some()
    }

    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        if self.view.is_idle() {
            return false;
        }
        self.view.advance(PACE * seconds, camera);
        self.view.sounds.clear();
        if self.view.is_idle() {
            self.view.settle(self.game.now());
        }
        true
    }

    fn draw(&self, canvas: &mut Canvas, _: &Settings) {
        self.view.draw(canvas, false);
    }
}
