//! A run of one of the original methods: it goes on in steps, and its whole state is one file.

use sheshbesh_play::files::{self, Claim};

use super::Resumable;
use super::error::RunError;
use crate::backgammon::classic::ClassicRun;
use crate::connect6::{TdNetwork, TdSettings};
use crate::{CHECKPOINT_LIMIT, CheckpointError, draughts, gomoku};

/// A method that learns in steps, for as many as it is asked to.
pub trait Stepped: Sized {
    /// What decides all that it learns.
    type Settings: PartialEq;

    /// Takes it up from its [`state`](Self::state).
    ///
    /// # Errors
    /// If the bytes are not the state of such a run.
    fn resume(state: &[u8]) -> Result<Self, CheckpointError>;

    /// All that is needed to go on.
    fn state(&self) -> Vec<u8>;

    /// Whether it has these settings.
    fn has_settings(&self, settings: &Self::Settings) -> bool;

    /// The steps that it has made.
    fn steps(&self) -> u64;
}

/// Such a method with its file.
pub struct SteppedRun<R> {
    /// The method.
    pub run: R,
    /// Whether it was taken up from the file.
    pub is_resumed: bool,
    file: Claim,
    wanted_steps: u64,
}

impl<R: Stepped> SteppedRun<R> {
    /// Takes up the run in `file`, or else starts one. It is over after `wanted_steps` in all.
    ///
    /// # Errors
    /// If the file holds something else, such as a run with other settings; or that of `start`.
    pub fn open<E: From<RunError>>(
        file: Claim,
        settings: R::Settings,
        wanted_steps: u64,
        start: impl FnOnce(R::Settings) -> Result<R, E>,
    ) -> Result<Self, E> {
        let is_resumed = file.path().exists();
        let run = if is_resumed { Self::resume(&file, &settings)? } else { start(settings)? };
        Ok(Self { run, is_resumed, file, wanted_steps })
    }

    fn resume(file: &Claim, settings: &R::Settings) -> Result<R, RunError> {
        let state = file.path().to_owned();
        match R::resume(&files::read(&state, CHECKPOINT_LIMIT)?) {
            Ok(run) if run.has_settings(settings) => Ok(run),
            Ok(_) => Err(RunError::OtherSettings(state)),
            Err(fault) => Err(RunError::Unreadable { state, fault }),
        }
    }
}

impl<R: Stepped> Resumable for SteppedRun<R> {
    const SURVIVES_FAILURE: bool = true;

    fn done(&self) -> f64 {
        self.run.steps() as f64 / self.wanted_steps as f64
    }

    fn save(&mut self) -> Result<(), RunError> {
        Ok(self.file.save(self.run.state())?)
    }
}

impl Resumable for ClassicRun<'_> {
    const SURVIVES_FAILURE: bool = false;

    fn done(&self) -> f64 {
        self.done()
    }

    /// Each of its steps ends in a snapshot, which is all that it needs.
    fn save(&mut self) -> Result<(), RunError> {
        Ok(())
    }
}

impl Stepped for draughts::Evolution {
    type Settings = draughts::Settings;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        Self::resume(state)
    }

    fn state(&self) -> Vec<u8> {
        self.state()
    }

    fn has_settings(&self, settings: &Self::Settings) -> bool {
        self.settings() == settings
    }

    fn steps(&self) -> u64 {
        self.generations().len() as u64
    }
}

impl Stepped for gomoku::Evolution {
    type Settings = gomoku::Settings;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        Self::resume(state)
    }

    fn state(&self) -> Vec<u8> {
        self.state()
    }

    fn has_settings(&self, settings: &Self::Settings) -> bool {
        self.settings() == *settings
    }

    fn steps(&self) -> u64 {
        self.generations().len() as u64
    }
}

impl Stepped for TdNetwork {
    type Settings = TdSettings;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError> {
        Self::from_checkpoint(state)
    }

    fn state(&self) -> Vec<u8> {
        self.checkpoint()
    }

    fn has_settings(&self, settings: &Self::Settings) -> bool {
        self.settings() == *settings
    }

    fn steps(&self) -> u64 {
        self.games()
    }
}
