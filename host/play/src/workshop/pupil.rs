//! One run, and the lesson that it is having.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::errand::Errand;
use super::{Curve, Fault, Lesson, News, School, Standing};
use crate::job::Job;

/// What a pupil is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Nothing.
    Resting,
    /// Its files are being read, and its curve is being measured.
    Reading,
    /// It is playing itself.
    Learning,
    /// It is ending its round, to be saved.
    Pausing,
}

/// A network that is being taught, as far as it is known yet.
pub struct Pupil {
    /// That of its game.
    pub school: Arc<dyn School>,
    /// Its checkpoint.
    pub file: PathBuf,
    /// How far its run has come.
    pub standing: Option<Standing>,
    /// As it was last saved.
    pub weights: Option<Arc<[u8]>>,
    /// Up to then.
    pub curve: Option<Curve>,
    lesson: Lesson,
    errand: Errand<News>,
    is_paused: Arc<AtomicBool>,
}

impl Pupil {
    pub(super) fn new(school: Arc<dyn School>, file: PathBuf) -> Self {
        Self {
            school,
            file,
            standing: None,
            weights: None,
            curve: None,
            lesson: Lesson::Look,
            errand: Errand::default(),
            is_paused: Arc::default(),
        }
    }

    /// That of its file.
    pub fn name(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// What it is doing.
    pub fn activity(&self) -> Activity {
        match self.lesson {
            _ if !self.errand.is_running() => Activity::Resting,
            Lesson::Look => Activity::Reading,
            _ if self.is_paused.load(Ordering::Relaxed) => Activity::Pausing,
            _ => Activity::Learning,
        }
    }

    /// Whether a lesson holds its files.
    pub fn is_busy(&self) -> bool {
        matches!(self.activity(), Activity::Learning | Activity::Pausing)
    }

    /// Whether it has learned for as long as it was to.
    pub fn has_finished(&self) -> bool {
        self.standing.is_some_and(|standing| standing.done >= 1.0)
    }

    pub(super) fn begin(&mut self, lesson: Lesson) -> Job {
        self.lesson = lesson;
        self.is_paused = Arc::default();
        let is_paused = self.is_paused.clone();
        let school = self.school.clone();
        let file = self.file.clone();
        self.errand.start(move |is_wanted, tell| {
            let go_on = || is_wanted() && !is_paused.load(Ordering::Relaxed);
            school.teach(&file, lesson, &go_on, tell)
        })
    }

    pub(super) fn pause(&self) {
        self.is_paused.store(true, Ordering::Relaxed);
    }

    /// Waits for a lesson that has been paused, but not beyond the deadline.
    pub(super) fn wait(&self, deadline: Instant) {
        if self.is_busy() {
            self.errand.wait(deadline);
        }
    }

    pub(super) fn take_in(&mut self) -> Result<(), Fault> {
        self.errand.take_in(|news| match news {
            News::Standing(standing) => self.standing = Some(standing),
            News::Weights(weights) => self.weights = Some(weights),
            News::Curve(curve) => self.curve = Some(curve),
        })
    }
}
