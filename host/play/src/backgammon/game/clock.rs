//! A tournament clock with a simple delay: each turn's first seconds are free.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Seat;

/// The time that the players have left for a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// By seat.
    reserve: [Duration; 2],
    /// The reserve that each began with.
    allowance: Duration,
    delay: Duration,
    /// How much of the delay the present turn has used.
    #[serde(skip)]
    waited: Duration,
}

impl Clock {
    /// The reserve that tournaments give for each point of the match.
    pub const USUAL_PER_POINT: Duration = Duration::from_mins(2);
    /// Their delay.
    pub const USUAL_DELAY: Duration = Duration::from_secs(12);

    /// With the same reserve for both.
    pub fn new(reserve: Duration, delay: Duration) -> Self {
        Self { reserve: [reserve; 2], allowance: reserve, delay, waited: Duration::ZERO }
    }

    /// What it was made with: the reserve and the delay.
    pub fn terms(&self) -> [Duration; 2] {
        [self.allowance, self.delay]
    }

    /// What a seat has left for the rest of the match.
    pub fn reserve(&self, seat: Seat) -> Duration {
        self.reserve[seat.index()]
    }

    /// What is still free in the present turn.
    pub fn delay_left(&self) -> Duration {
        self.delay.saturating_sub(self.waited)
    }

    pub(crate) fn start_turn(&mut self) {
        self.waited = Duration::ZERO;
    }

    /// Charges a seat with some time, and says whether it has any left.
    pub(crate) fn run(&mut self, seat: Seat, elapsed: Duration) -> bool {
        let free = elapsed.min(self.delay_left());
        self.waited += free;
        let reserve = &mut self.reserve[seat.index()];
        *reserve = reserve.saturating_sub(elapsed - free);
        !reserve.is_zero() || !self.delay_left().is_zero()
    }
}
