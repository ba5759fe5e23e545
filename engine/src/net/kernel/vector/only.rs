//! A processor that has one kind of vector, and always has it.

pub(crate) use super::{ABREAST, Scratch};
use super::{Tiles, own};
use crate::net::kernel::Job;

/// Its kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level;

impl Level {
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        core::iter::once(Self)
    }

    pub(crate) fn name(self) -> &'static str {
        own::NAME
    }

    #[inline(never)]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        // SAFETY: this file is compiled only where the instructions are present.
        job.run(unsafe { Tiles::<own::Register>::new() })
    }
}
