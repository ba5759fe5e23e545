//! A job of the workshop, which tells its news as it goes and may end in a fault.

use std::time::Instant;

use super::Fault;
use crate::job::{Job, Pending, Task};

pub(super) struct Errand<T>(Option<Pending<Result<T, Fault>>>);

impl<T> Default for Errand<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Errand<T> {
    /// In place of any other. `work` can ask whether it is still wanted, and can tell its news.
    pub(super) fn start(
        &mut self,
        work: impl FnOnce(&dyn Fn() -> bool, &dyn Fn(T)) -> Result<(), Fault> + Send + 'static,
    ) -> Job {
        let (pending, job) = Pending::stream(Task::Workshop, |watch, send| {
            let tell = |news| {
                send(Ok(news));
                watch.step(1);
            };
            work(&|| watch.is_wanted(), &tell).unwrap_or_else(|fault| send(Err(fault)));
        });
        self.0 = Some(pending);
        job
    }

    pub(super) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn wait(&self, deadline: Instant) {
        self.0.iter().for_each(|pending| pending.wait(deadline));
    }

    /// Hands on the news that have come.
    pub(super) fn take_in(&mut self, mut take: impl FnMut(T)) -> Result<(), Fault> {
        Pending::take_answers(&mut self.0).into_iter().try_for_each(|news| news.map(&mut take))
    }
}
