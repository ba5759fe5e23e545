//! The processor time of a run, without that of anything else in the program, such as the table.

use std::time::Duration;

use cpu_time::ThreadTime;

/// Times the threads of the current rayon pool, and the calling one.
pub(crate) struct Stopwatch(Duration);

fn used() -> Duration {
    let pool: Duration = rayon::broadcast(|_| ThreadTime::now().as_duration()).into_iter().sum();
    let is_outside = rayon::current_thread_index().is_none();
    pool + if is_outside { ThreadTime::now().as_duration() } else { Duration::ZERO }
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(used())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        used().saturating_sub(self.0)
    }
}
