//! What is being done with a pupil's weights: a duel, or their way into a chip.

use std::sync::Arc;

use super::errand::Errand;
use super::{BOUTS, Bout, Fault, Programmer, Pupil, Rival, Rounded};
use crate::job::Job;
use crate::player::DeviceSpec;
use crate::{Estimate, files};

/// The most bytes that a checkpoint or a run's state may have.
pub const CHECKPOINT_LIMIT: u64 = 1 << 30;

/// A duel, so far.
pub struct Duel {
    /// Whom the pupil plays.
    pub rival: Rival,
    bouts: Vec<Bout>,
    errand: Errand<Bout>,
}

impl Duel {
    pub(super) fn start(pupil: &Pupil, weights: Arc<[u8]>, rival: Rival) -> (Self, Job) {
        let school = pupil.school.clone();
        let mut duel = Self { rival: rival.clone(), bouts: Vec::new(), errand: Errand::default() };
        let job = duel.errand.start(move |is_wanted, tell| {
            school.duel(&weights, &rival, &|bout| {
                tell(bout);
                is_wanted()
            })
        });
        (duel, job)
    }

    /// From 0 to 1.
    pub fn done(&self) -> f32 {
        self.bouts.len() as f32 / BOUTS as f32
    }

    /// The games that have been played.
    pub fn games(&self) -> u64 {
        self.bouts.iter().map(|bout| bout.games).sum()
    }

    /// The pupil's share of the points and half the width of its 95% interval, once there is one.
    pub fn score(&self) -> Option<(f64, f64)> {
        let score = Estimate::of(self.bouts.iter().map(|bout| bout.score));
        // Where all games have ended alike, the rule of three still leaves room for doubt.
        let margin = score.margin().max(3.0 / self.games() as f64).min(0.5);
        (score.samples > 2).then_some((score.mean, margin))
    }

    pub(super) fn take_in(&mut self) -> Result<(), Fault> {
        self.errand.take_in(|bout| self.bouts.push(bout))
    }
}

/// How far weights have got into a device.
#[derive(Debug, PartialEq)]
pub enum Flashing {
    /// This share has been sent.
    Sending(f32),
    /// The device has taken them.
    Done,
    /// It has kept its old ones, for this cause.
    Failed(String),
}

/// A pupil's checkpoint, on its way into integers and into a chip.
#[derive(Default)]
pub struct Rounding {
    /// Once that has been measured.
    pub rounded: Option<Rounded>,
    /// The last device that they were sent to.
    pub flashed: Option<(DeviceSpec, Flashing)>,
    measuring: Errand<Rounded>,
    sending: Errand<Flashing>,
}

impl Rounding {
    pub(super) fn start(pupil: &Pupil) -> (Self, Job) {
        let school = pupil.school.clone();
        let file = pupil.file.clone();
        let mut rounding = Self::default();
        let job = rounding
            .measuring
            .start(move |_, tell| school.round(&files::read(&file, CHECKPOINT_LIMIT)?).map(tell));
        (rounding, job)
    }

    /// Whether a device is being flashed.
    pub fn is_sending(&self) -> bool {
        self.sending.is_running()
    }

    pub(super) fn flash(
        &mut self,
        programmer: Arc<dyn Programmer>,
        device: DeviceSpec,
    ) -> Option<Job> {
        let weights = self.rounded.as_ref().filter(|_| !self.is_sending())?.weights.clone();
        self.flashed = Some((device.clone(), Flashing::Sending(0.0)));
        Some(self.sending.start(move |_, tell| {
            let sent = std::cell::Cell::new(0);
            let result = programmer.flash(&device, &weights, &|part| {
                sent.set(sent.get() + part);
                tell(Flashing::Sending(sent.get() as f32 / weights.len() as f32));
            });
            tell(
                result
                    .map_or_else(|fault| Flashing::Failed(fault.to_string()), |()| Flashing::Done),
            );
            Ok(())
        }))
    }

    pub(super) fn take_in(&mut self) -> Result<(), Fault> {
        self.measuring.take_in(|rounded| self.rounded = Some(rounded))?;
        self.sending.take_in(|news| {
            if let Some((_, flashing)) = &mut self.flashed {
                *flashing = news;
            }
        })
    }
}
