//! A pupil's games against itself, on the board.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sheshbesh_engine::{connect6, draughts, gomoku, pikkpakk};
use sheshbesh_play::strategy::Game;

use crate::scene::{Camera, Canvas};
use crate::settings::Settings;
use crate::{backgammon, strategy};

/// Between two steps nothing moves, so no frame is drawn and the cores are the pupil's.
const REST: Duration = Duration::from_millis(450);
/// After a game has ended.
const LONG_REST: Duration = Duration::from_millis(2500);

/// One game's board, on which pieces move without hands.
pub trait Show {
    /// Has the network in this `.sbw` file make the next step, and says whether that ends a game.
    fn step(&mut self, weights: &[u8]) -> bool;
    /// Lets time pass, and says whether anything is still moving.
    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool;
    fn draw(&self, canvas: &mut Canvas, settings: &Settings);
}

/// A show, and its pace.
pub struct Exhibition {
    pub game: &'static str,
    pub show: Box<dyn Show>,
    /// How long to rest once the last step has been acted out.
    rest: Duration,
    /// When that was.
    resting_since: Option<Instant>,
}

impl Exhibition {
    pub fn of(game: &'static str) -> Self {
        let show: Box<dyn Show> = match game {
            draughts::Draughts::NAME => {
                Box::new(strategy::SelfPlay::<draughts::Draughts>::default())
            }
            gomoku::Gomoku::NAME => Box::new(strategy::SelfPlay::<gomoku::Gomoku>::default()),
            connect6::Connect6::NAME => {
                Box::new(strategy::SelfPlay::<connect6::Connect6>::default())
            }
            pikkpakk::PikkPakk::NAME => {
                Box::new(strategy::SelfPlay::<pikkpakk::PikkPakk>::default())
            }
            _ => Box::new(backgammon::SelfPlay::default()),
        };
        Self { game, show, rest: REST, resting_since: None }
    }

    /// Goes on with the game, if there are weights to play it. It says whether anything is moving.
    pub fn advance(&mut self, weights: Option<&Arc<[u8]>>, seconds: f32, camera: &Camera) -> bool {
        if self.show.advance(seconds, camera) {
            return true;
        }
        self.resting_since.get_or_insert_with(Instant::now);
        let Some(weights) = weights.filter(|_| self.wait().is_zero()) else { return false };
        self.rest = if self.show.step(weights) { LONG_REST } else { REST };
        self.resting_since = None;
        true
    }

    /// The time until the next step is due.
    pub fn wait(&self) -> Duration {
        self.rest.saturating_sub(self.resting_since.map_or(Duration::ZERO, |since| since.elapsed()))
    }
}
