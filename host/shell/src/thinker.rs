//! Everything slow happens on another thread, so that the window never freezes.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::window::Wake;

/// At most one question at a time. The answer to one that has been dropped goes nowhere.
pub struct Thinker<Thought> {
    wake: Wake,
    pending: Option<(&'static str, Receiver<Thought>)>,
}

impl<Thought: Send + 'static> Thinker<Thought> {
    pub fn new(wake: Wake) -> Self {
        Self { wake, pending: None }
    }

    /// Starts on `work`, which is described to the player as `doing`.
    pub fn start(&mut self, doing: &'static str, work: impl FnOnce() -> Thought + Send + 'static) {
        let ((sender, receiver), wake) = (channel(), self.wake.clone());
        self.pending = Some((doing, receiver));
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                wake();
            }
        });
    }

    pub fn doing(&self) -> Option<&'static str> {
        self.pending.as_ref().map(|(doing, _)| *doing)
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
