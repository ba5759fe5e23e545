//! Storing a match once, and taking it out again.

use rusqlite::{Connection, OptionalExtension, params};
use sheshbesh_play::backgammon::formats::{write_mat, xgid};
use sheshbesh_play::backgammon::game::Record;
use sheshbesh_play::backgammon::study::{Decision, Grade};
use sheshbesh_play::internal::backgammon::Kind;
use sheshbesh_play::internal::desk::Quiz;

use super::entry::{Entry, trace};
use super::{History, Unplaced};
use crate::DatabaseError;

/// A milder mistake may be the adviser's own, and is not worth learning by heart.
const LEAST_PROBLEM: Grade = Grade::Error;

/// What became of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    /// It has this number now. If its beginning was there already, that has made way.
    New(i64),
    /// It was there already.
    Known,
}

impl History {
    /// Adds a match, unless it is there already. `earlier` is the number of the same match as it
    /// stood before, which makes way even if moves have been taken back since.
    ///
    /// # Errors
    /// If the file cannot be written. It is then as it was.
    pub fn add(&mut self, entry: &Entry, earlier: Option<i64>) -> Result<Added, DatabaseError> {
        let trace = trace(entry.record);
        self.write(|connection| {
            if is_known(connection, &trace)? {
                return Ok(Added::Known);
            }
            connection.execute("DELETE FROM matches WHERE id = ?", [earlier])?;
            remove_beginning(connection, &trace)?;
            let id = insert_match(connection, entry, &trace)?;
            insert_decisions(connection, entry, id)?;
            Ok(Added::New(id))
        })
    }

    /// Takes out the matches with these numbers, if they are there.
    ///
    /// # Errors
    /// If the file cannot be written. None is taken out then.
    pub fn remove(&mut self, ids: &[i64]) -> Result<(), DatabaseError> {
        self.write(|connection| {
            for id in ids {
                connection.execute("DELETE FROM matches WHERE id = ?", [id])?;
            }
            Ok(())
        })
    }

    /// Whether this match is there, to its end or further.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn has(&self, record: &Record) -> Result<bool, DatabaseError> {
        self.read(|connection| is_known(connection, &trace(record)))
    }
}

/// Traces that start with this one come directly after it in the index.
fn is_known(connection: &Connection, trace: &[u8]) -> Unplaced<bool> {
    let query = "SELECT trace FROM matches WHERE trace >= ? ORDER BY trace LIMIT 1";
    let next: Option<Vec<u8>> =
        connection.query_row(query, [trace], |row| row.get(0)).optional()?;
    Ok(next.is_some_and(|next| next.starts_with(trace)))
}

/// No trace in the index starts with another, so a beginning of this one comes directly before it.
fn remove_beginning(connection: &Connection, trace: &[u8]) -> rusqlite::Result<usize> {
    connection.execute(
        "DELETE FROM matches
         WHERE id = (SELECT id FROM matches WHERE trace < ?1 ORDER BY trace DESC LIMIT 1)
             AND trace = substr(?1, 1, length(trace))",
        [trace],
    )
}

fn insert_match(connection: &Connection, entry: &Entry, trace: &[u8]) -> rusqlite::Result<i64> {
    let own = entry.seat.index();
    let other = entry.seat.other().index();
    let names = entry.record.names();
    let end = entry.record.now();
    let player = &entry.analysis.players[own];
    connection.execute(
        "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            trace,
            entry.day,
            names[own],
            names[other],
            own,
            end.rules().length,
            end.score()[own],
            end.score()[other],
            player.decisions,
            player.checker_loss + player.cube_loss,
            write_mat(entry.record).ok(),
        ],
    )?;
    Ok(connection.last_insert_rowid())
}

fn insert_decisions(connection: &Connection, entry: &Entry, id: i64) -> rusqlite::Result<()> {
    let mut tally = connection.prepare_cached("INSERT INTO tallies VALUES (?, ?, ?, ?, ?)")?;
    let mut mistake = connection.prepare_cached("INSERT INTO mistakes VALUES (?, ?, ?, ?, ?)")?;
    let mut problem = connection
        .prepare_cached("INSERT OR IGNORE INTO problems (position, loss) VALUES (?, ?)")?;
    for (kind, sums) in entry.by_kind() {
        tally.execute(params![id, kind as u8, sums.decisions, sums.loss, sums.mistakes])?;
    }
    for moment in entry.decisions().filter(|moment| moment.grade().is_some()) {
        let position = xgid(&Quiz::posed(moment.situation));
        let made = Decision::Act(moment.action).to_string();
        mistake.execute(params![id, Kind::of(moment) as u8, position, made, moment.loss()])?;
        if moment.grade() >= Some(LEAST_PROBLEM) {
            problem.execute(params![position, moment.loss()])?;
        }
    }
    Ok(())
}
