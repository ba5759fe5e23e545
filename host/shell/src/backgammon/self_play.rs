//! A network's games against itself, for the workshop.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::Dice;
use sheshbesh_play::backgammon::game::{Action, Phase, Rules, Situation};
use sheshbesh_play::backgammon::{Analyst, Depth, IntegerBrain};

use super::layout::NEAR;
use super::view::View;
use crate::scene::{Camera, Canvas};
use crate::settings::Settings;
use crate::workshop::Show;

pub struct SelfPlay {
    now: Situation,
    view: View,
    rng: Xoshiro256PlusPlus,
}

impl Default for SelfPlay {
    fn default() -> Self {
        let now = Situation::start(Rules::CUBELESS);
        let mut show =
            Self { now, view: View::default(), rng: Xoshiro256PlusPlus::seed_from_u64(0) };
        show.settle();
        show
    }
}

impl SelfPlay {
    fn settle(&mut self) {
        self.view.interrupt();
        self.view.stage.settle(&self.now, self.now.position(), NEAR);
    }

    fn next(&mut self, weights: &[u8]) -> Option<Action> {
        Some(match self.now.phase() {
            Phase::Opening => Action::Open(NEAR, Dice::opening(&mut self.rng)),
            Phase::ToRoll => Action::Roll(Dice::roll(&mut self.rng)),
            Phase::ToMove(dice) => {
                let brain = IntegerBrain::new(weights).ok()?;
                let mut analyst = Analyst::alone(&brain, Depth::ply(0));
                Action::Play(analyst.choose(self.now.position(), dice, self.now.stakes()).candidate)
            }
            Phase::Doubled | Phase::Over(_) => return None,
        })
    }
}

impl Show for SelfPlay {
    fn step(&mut self, weights: &[u8]) -> bool {
        let action = self.next(weights);
        let seat = self.now.on_roll();
        let after = action.and_then(|action| self.now.after(action).ok());
        self.now = after.unwrap_or(Situation::start(Rules::CUBELESS));
        match action {
            Some(Action::Play(made)) => {
                made.play().steps().chunks(1).for_each(|step| self.view.stage.arrive(seat, step));
            }
            _ => self.settle(),
        }
        self.now.outcome().is_some()
    }

    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        self.view.stage.sounds.clear();
        self.view.advance(seconds, camera)
    }

    fn draw(&self, canvas: &mut Canvas, settings: &Settings) {
        self.view.draw_without_hands(canvas, settings);
    }
}
