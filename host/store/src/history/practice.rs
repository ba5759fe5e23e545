//! When each problem comes back, by the Free Spaced Repetition Scheduler (FSRS).

use std::time::{Duration, SystemTime};

use chrono::{DateTime, Utc};
use rs_fsrs::{Card, FSRS, Rating, State};
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use sheshbesh_play::backgammon::formats::{read_position, xgid};
use sheshbesh_play::backgammon::game::Situation;
use sheshbesh_play::backgammon::study::Grade;
use sheshbesh_play::internal::desk::Quiz;

use super::{History, Unplaced};
use crate::DatabaseError;

/// An answer that loses less than this is as good as the best.
const AS_GOOD: f64 = 0.005;
/// In the order of the numbers that are stored.
const STATES: [State; 4] = [State::New, State::Learning, State::Review, State::Relearning];

/// How many problems are waiting, each figure counted no further than [`Due::MOST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Due {
    /// Those that have been tried, and whose time has come again.
    pub due: usize,
    /// Those that have never been tried.
    pub new: usize,
}

impl Due {
    /// Far more than anyone does in a day.
    pub const MOST: usize = 1000;
}

pub(super) fn count_due(connection: &Connection) -> rusqlite::Result<Due> {
    connection.query_row(
        "SELECT (SELECT count(*) FROM (SELECT 1 FROM problems WHERE due <= ?1 LIMIT ?2)),
                (SELECT count(*) FROM (SELECT 1 FROM problems WHERE due IS NULL LIMIT ?2))",
        params![Utc::now().timestamp(), Due::MOST],
        |row| Ok(Due { due: row.get(0)?, new: row.get(1)? }),
    )
}

impl History {
    /// Up to so many problems: those that are due, the longest waiting first, and then new ones, the
    /// most costly first.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn problems(&self, most: usize, now: SystemTime) -> Result<Vec<Situation>, DatabaseError> {
        self.read(|connection| {
            let mut query = connection.prepare(
                "SELECT * FROM (SELECT position FROM problems WHERE due <= ?1 ORDER BY due LIMIT ?2)
                 UNION ALL
                 SELECT * FROM (SELECT position FROM problems WHERE due IS NULL ORDER BY loss DESC LIMIT ?2)
                 LIMIT ?2",
            )?;
            let problem = |row: &Row| -> Unplaced<_> { Ok(read_position(row.get_ref(0)?.as_str()?)?) };
            query.query_and_then(params![DateTime::<Utc>::from(now).timestamp(), most], problem)?.collect()
        })
    }

    /// Notes an answer that lost so much, or with `None` that the player gave up. Any position
    /// becomes a problem by this. It returns how long it will be until that comes back.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn practised(
        &mut self,
        problem: &Situation,
        loss: Option<f64>,
        now: SystemTime,
    ) -> Result<Duration, DatabaseError> {
        let position = xgid(&Quiz::posed(*problem));
        let now = DateTime::<Utc>::from(now);
        let recall = match loss {
            Some(loss) if loss < AS_GOOD => Rating::Good,
            Some(loss) if Grade::of(loss).is_none() => Rating::Hard,
            _ => Rating::Again,
        };
        self.write(|connection| {
            let query = "SELECT * FROM problems WHERE position = ? AND due IS NOT NULL";
            let stored = connection.query_row(query, [&position], card).optional()?;
            let mut before = stored.unwrap_or(Card { due: now, last_review: now, ..Card::default() });
            // The clock may have been set back since.
            before.last_review = before.last_review.min(now);
            let after = FSRS::default().next(before, now, recall).card;
            connection.execute(
                "INSERT OR REPLACE INTO problems
                 VALUES (?1, coalesce((SELECT loss FROM problems WHERE position = ?1), 0), ?, ?, ?, ?, ?, ?, ?)",
                params![
                    position,
                    after.due.timestamp(),
                    now.timestamp(),
                    after.state as u8,
                    after.stability,
                    after.difficulty,
                    after.reps,
                    after.lapses,
                ],
            )?;
            Ok((after.due - now).to_std().unwrap_or_default())
        })
    }
}

fn card(row: &Row) -> rusqlite::Result<Card> {
    let time = |column| {
        row.get(column).map(|seconds| DateTime::from_timestamp(seconds, 0).unwrap_or_default())
    };
    Ok(Card {
        due: time("due")?,
        last_review: time("tried")?,
        state: STATES.get(row.get::<_, usize>("state")?).copied().unwrap_or_default(),
        stability: row.get("stability")?,
        difficulty: row.get("difficulty")?,
        reps: row.get("tries")?,
        lapses: row.get("lapses")?,
        ..Card::default()
    })
}
