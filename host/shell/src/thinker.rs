//! Everything slow happens on another thread, so that the window never freezes.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use parking_lot::Mutex;

use crate::window::Wake;

/// At most one question at a time. The answer to one that has been dropped goes nowhere.
pub struct Thinker<Thought> {
    wake: Wake,
    /// What is being done, where the answer will come, and a token that shows it is still wanted.
    pending: Option<(&'static str, Receiver<Thought>, Arc<()>)>,
}

impl<Thought: Send + 'static> Thinker<Thought> {
    pub fn new(wake: Wake) -> Self {
        Self { wake, pending: None }
    }

    /// Starts on `work`, which is described to the player as `doing`.
    pub fn start(&mut self, doing: &'static str, work: impl FnOnce() -> Thought + Send + 'static) {
        self.start_long(doing, |_| work());
    }

    /// The same for work that asks now and then whether it is still wanted.
    pub fn start_long(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Thought + Send + 'static,
    ) {
        self.spawn(doing, |is_wanted| Some(work(is_wanted)));
    }

    /// The same with a player that may still be busy. A question that is dropped while it waits
    /// for its turn is never asked.
    pub fn start_with<P: Send + 'static>(
        &mut self,
        doing: &'static str,
        player: Arc<Mutex<P>>,
        work: impl FnOnce(&mut P) -> Thought + Send + 'static,
    ) {
        self.spawn(doing, move |is_wanted| {
            let mut player = player.lock();
            is_wanted().then(|| work(&mut player))
        });
    }

    fn spawn(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Option<Thought> + Send + 'static,
    ) {
        let ((sender, receiver), wake, token) = (channel(), self.wake.clone(), Arc::new(()));
        let wanted = Arc::downgrade(&token);
        self.pending = Some((doing, receiver, token));
        std::thread::spawn(move || {
            let thought = work(&|| wanted.strong_count() > 0);
            if thought.is_some_and(|thought| sender.send(thought).is_ok()) {
                wake();
            }
        });
    }

    pub fn doing(&self) -> Option<&'static str> {
        self.pending.as_ref().map(|(doing, ..)| *doing)
    }

    pub fn forget(&mut self) {
        self.pending = None;
    }

    pub fn take(&mut self) -> Option<Thought> {
        let thought = self.pending.as_ref()?.1.try_recv();
        self.pending.take_if(|_| !matches!(thought, Err(TryRecvError::Empty)));
        thought.ok()
    }
}
