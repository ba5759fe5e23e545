//! Slow work that a controller hands to its front end, which chooses the thread that it runs on.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Weak};
use std::time::Instant;

/// What a job is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// The opponent is deciding.
    Reply,
    /// The opponent is learning from a game that has ended.
    Learning,
    /// The tutor is judging a person's decision.
    Tutor,
    /// The best moves are being looked for.
    Hint,
    /// The alternatives are being played out.
    Rollout,
    /// A whole match is being judged.
    Analysis,
    /// A network is being taught, measured or flashed, which should slow nothing else down.
    Workshop,
}

/// Is told after each step of a long job how many steps there are in all.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// Work that has to be run before its controller can go on.
pub struct Job {
    task: Task,
    work: Box<dyn FnOnce(Progress) + Send>,
}

impl Job {
    /// What it is for.
    pub fn task(&self) -> Task {
        self.task
    }

    /// Does the work. The controller takes the result in when it is next asked to advance.
    pub fn run(self, progress: Progress) {
        (self.work)(progress);
    }
}

impl std::fmt::Debug for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Job").field(&self.task).finish()
    }
}

/// How far a job has got.
#[derive(Default)]
struct Steps {
    done: AtomicU64,
    total: AtomicU64,
}

/// What running work knows of the world outside.
pub(crate) struct Watch<'a> {
    wanted: Weak<()>,
    steps: Arc<Steps>,
    progress: Progress<'a>,
}

impl Watch<'_> {
    /// Whether the controller is still waiting for the answer.
    pub(crate) fn is_wanted(&self) -> bool {
        self.wanted.strong_count() > 0
    }

    /// Counts one of so many steps as done, and says whether to go on.
    pub(crate) fn step(&self, steps: u64) -> bool {
        self.steps.total.store(steps, Ordering::Relaxed);
        self.steps.done.fetch_add(1, Ordering::Relaxed);
        (self.progress)(steps);
        self.is_wanted()
    }
}

/// The controller's end of a job. Dropping it tells the job that its answer is no longer wanted.
pub(crate) struct Pending<T> {
    pub(crate) task: Task,
    answer: Receiver<T>,
    steps: Arc<Steps>,
    _wanted: Arc<()>,
}

impl<T: Send + 'static> Pending<T> {
    /// A job for `work`, which may give up without an answer once none is wanted.
    pub(crate) fn start(
        task: Task,
        work: impl FnOnce(&Watch) -> Option<T> + Send + 'static,
    ) -> (Self, Job) {
        Self::stream(task, |watch, tell| work(watch).into_iter().for_each(tell))
    }

    /// A job for `work` that tells its answers one by one.
    pub(crate) fn stream(
        task: Task,
        work: impl FnOnce(&Watch, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> (Self, Job) {
        let (sender, answer) = channel();
        let pending = Self { task, answer, steps: Arc::default(), _wanted: Arc::default() };
        let wanted = Arc::downgrade(&pending._wanted);
        let steps = pending.steps.clone();
        let work = move |progress: Progress| {
            // Sending fails only if nobody is waiting any more.
            work(&Watch { wanted, steps, progress }, &|answer| _ = sender.send(answer));
        };
        (pending, Job { task, work: Box::new(work) })
    }

    /// From 0 to 1.
    pub(crate) fn share_done(&self) -> f32 {
        let total = self.steps.total.load(Ordering::Relaxed).max(1);
        self.steps.done.load(Ordering::Relaxed) as f32 / total as f32
    }

    /// Waits until the job has ended or the deadline has come, and throws its answers away.
    pub(crate) fn wait(&self, deadline: Instant) {
        let left = || deadline.saturating_duration_since(Instant::now());
        while self.answer.recv_timeout(left()).is_ok() {}
    }

    /// The answers that have come. `pending` is emptied once its job has ended.
    pub(crate) fn take_answers(pending: &mut Option<Self>) -> Vec<T> {
        let mut answers = Vec::new();
        while let Some(job) = pending {
            match job.answer.try_recv() {
                Ok(answer) => answers.push(answer),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => *pending = None,
            }
        }
        answers
    }

    /// The answer, if it has come. `pending` is emptied then, and also if the job was thrown away.
    pub(crate) fn take_answer(pending: &mut Option<Self>) -> Option<T> {
        let answer = pending.as_ref()?.answer.try_recv();
        if !matches!(answer, Err(TryRecvError::Empty)) {
            *pending = None;
        }
        answer.ok()
    }
}
