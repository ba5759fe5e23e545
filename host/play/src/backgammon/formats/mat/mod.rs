//! `.mat` files: two columns of numbered moves, under optional `; [Tag "value"]` lines.
//!
//! The `reader` finds the games, and `game_text` makes entries of each one's lines. For that, `cells`
//! cuts a line up, and `columns` says whose each cell is.

mod cells;
mod columns;
mod game_text;
mod reader;
mod writer;

pub use writer::{CannotExport, write_mat};

use super::replay::replay;
use super::{MatchFile, RecordError};
use crate::backgammon::game::Rules;

/// Backgammon Galaxy heads a money game as a match, to a power of two from this one up.
const LOWEST_STAKE_AS_LENGTH: u32 = 8;

/// A money game shows its rules only by what its gammons pay, so a file that does not fit its
/// heading is tried again with the Jacoby rule.
pub(super) fn read(text: &str) -> Result<MatchFile, RecordError> {
    let (transcript, rules) = reader::transcribe(text)?;
    let as_headed = replay(&transcript, rules);
    let faults =
        |read: &Result<MatchFile, _>| read.as_ref().map_or(usize::MAX, |read| read.skipped.len());
    let could_be_money = rules.length.is_power_of_two() && rules.length >= LOWEST_STAKE_AS_LENGTH;
    if faults(&as_headed) == 0 || rules.is_match() && !could_be_money {
        return as_headed;
    }
    match replay(&transcript, with_jacoby(rules)) {
        Ok(mut read) if rules.is_match() && read.skipped.is_empty() => {
            let heading = format!("it is headed as a match to {}", rules.length);
            let remark = format!("{heading}, but is played for money with the Jacoby rule");
            read.remarks.insert(0, RecordError::whole_file(remark));
            Ok(read)
        }
        Ok(read) if !rules.is_match() && read.skipped.len() < faults(&as_headed) => Ok(read),
        _ => as_headed,
    }
}

fn with_jacoby(mut rules: Rules) -> Rules {
    rules.length = 0;
    rules.jacoby = true;
    rules
}
