//! What a history keeps of one match.

use std::collections::BTreeMap;
use std::path::Path;

use chrono::{DateTime, Local};
use crc::{CRC_32_ISO_HDLC, Crc};
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::game::{Action, Record, Seat};
use sheshbesh_play::backgammon::study::{Analysis, Moment};
use sheshbesh_play::internal::backgammon::{ADVISER_DEPTH, Kind, Scope, analyze_within};

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// A match, judged for one of its players.
pub struct Entry<'a> {
    /// What was played.
    pub record: &'a Record,
    /// With at least that player's decisions judged.
    pub analysis: &'a Analysis,
    /// The player whose history it is.
    pub seat: Seat,
    /// When it was played, as in `2026-03-15`.
    pub day: String,
}

/// The sums of one kind of decision.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    pub(super) decisions: usize,
    pub(super) loss: f64,
    pub(super) mistakes: usize,
}

impl Entry<'_> {
    /// As much analysis as an entry for `seat` needs. `go_on` is asked after each action.
    pub fn analyze(
        record: &Record,
        seat: Seat,
        brain: &dyn Brain,
        go_on: &(dyn Fn() -> bool + Sync),
    ) -> Analysis {
        analyze_within(record, Scope::Decisions(seat), brain, ADVISER_DEPTH, go_on)
    }

    pub(super) fn decisions(&self) -> impl Iterator<Item = &Moment> {
        let own = self.analysis.moments.iter().filter(|moment| moment.seat == self.seat);
        own.filter(|moment| moment.review.is_some())
    }

    pub(super) fn by_kind(&self) -> BTreeMap<Kind, Sums> {
        let mut kinds = BTreeMap::<Kind, Sums>::new();
        for moment in self.decisions() {
            let sums = kinds.entry(Kind::of(moment)).or_default();
            sums.decisions += moment.review.iter().filter(|review| review.counts).count();
            sums.loss += moment.loss();
            sums.mistakes += usize::from(moment.grade().is_some());
        }
        kinds
    }
}

/// What tells one match from another: the result of each choice, and where each game ends. Names,
/// seats, forced plays and the way in which a game is given up differ from format to format. The
/// trace of a match that has gone on further starts with the trace that it had.
pub(super) fn trace(record: &Record) -> Vec<u8> {
    let mut marks = Vec::new();
    for game in record.games() {
        for (before, action) in game.history() {
            match action {
                Action::Play(made) if before.forced_play().is_none() => {
                    marks.push(made.result().to_string())
                }
                Action::Double => marks.push("double".into()),
                _ => {}
            }
        }
        marks.extend(game.now().outcome().map(|_| "end".into()));
    }
    marks.iter().flat_map(|mark| CRC.checksum(mark.as_bytes()).to_be_bytes()).collect()
}

/// The day where the player is.
pub fn today() -> String {
    Local::now().date_naive().to_string()
}

/// The day on which a file was last changed.
pub fn day_of_file(file: &Path) -> String {
    let changed = file.metadata().and_then(|facts| facts.modified());
    changed.map_or_else(|_| today(), |time| DateTime::<Local>::from(time).date_naive().to_string())
}
