//! The fields of a Pascal record, by their offsets. The caller knows that the record is long enough.

use chrono::{Days, NaiveDate};
use encoding_rs::UTF_16LE;

use crate::files::Decoder;

#[derive(Clone, Copy)]
pub(super) struct Fields<'r>(pub &'r [u8]);

impl<'r> Fields<'r> {
    pub fn flag(self, at: usize) -> bool {
        self.0[at] != 0
    }

    pub fn integer(self, at: usize) -> i32 {
        i32::from_le_bytes(std::array::from_fn(|byte| self.0[at + byte]))
    }

    pub fn unsigned(self, at: usize) -> u32 {
        self.integer(at).cast_unsigned()
    }

    pub fn size(self, at: usize) -> usize {
        self.unsigned(at) as usize
    }

    /// Delphi's `TDateTime`: days since 30 December 1899. Zero stands for none.
    pub fn date(self, at: usize) -> Option<NaiveDate> {
        const LAST_DAY: f64 = 2_958_465.0;
        let days = f64::from_le_bytes(std::array::from_fn(|byte| self.0[at + byte]));
        let days = (1.0..=LAST_DAY).contains(&days).then_some(days as u64)?;
        NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(days))
    }

    /// A byte for its length, and then text in the Windows code page.
    pub fn short_string(self, at: usize) -> &'r [u8] {
        &self.0[at + 1..][..self.0[at].into()]
    }

    /// Up to 128 units of UTF-16, ended by a zero.
    pub fn unicode_string(self, at: usize, decoder: Decoder) -> String {
        let text = decoder(UTF_16LE, &self.0[at..][..256]);
        text.split('\0').next().unwrap_or_default().into()
    }
}
