//! The knowledge in SQLite. The graphs are read where they lie, so memory does not grow with them,
//! and several programs can learn into one file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;
use sheshbesh_engine::pikkpakk::{Move, PikkPakk, Position};
use sheshbesh_play::internal::save_with;
use sheshbesh_play::strategy::{Game, Record};
use sheshbesh_store::internal::rusqlite::{self, Connection, Result, TransactionBehavior, params};
use sheshbesh_store::internal::{PIKKPAKK_KNOWLEDGE, check_pages, in_file, set_aside};

use super::graph::{Edges, Graph, number};
use super::{School, Schooling, Temper};
use crate::DatabaseError;

const RECOUNT: &str = "UPDATE main.graphs SET games = (SELECT count(*) FROM main.games),
                       positions = (SELECT count(DISTINCT position) FROM main.edges WHERE edges.graph = graphs.graph)";
/// Games of self-play that a store gets by itself when the schooled learner first needs it.
const USUAL_SCHOOLING: u64 = 1000;

/// How much one learner knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Knowledge {
    /// People's games that it has seen.
    pub games: u64,
    /// Games of self-play.
    pub schooling: u64,
    /// Positions in its graph.
    pub positions: u64,
}

/// A file of knowledge. Its clones share one connection.
#[derive(Clone)]
pub struct Store {
    connection: Arc<Mutex<Connection>>,
    path: Arc<PathBuf>,
}

/// One of the two graphs in a connection.
struct Stored<'c>(&'c Connection, bool);

impl Graph for Stored<'_> {
    type Error = rusqlite::Error;

    fn edges(&self, position: &Position) -> Result<Edges> {
        let mut query =
            self.0.prepare_cached("SELECT move, q FROM edges WHERE graph = ? AND position = ?")?;
        query
            .query_map(params![self.1, position.to_bytes()], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect()
    }

    fn set(&mut self, position: &Position, made: Move, q: f32) -> Result<()> {
        if self.edges(position)?.is_empty() {
            self.0
                .prepare_cached("UPDATE graphs SET positions = positions + 1 WHERE graph = ?")?
                .execute([self.1])?;
        }
        self.put(position.to_bytes(), number(made), q, "REPLACE")
    }
}

impl Stored<'_> {
    fn put(&self, position: [u8; 21], made: u8, q: f32, on_conflict: &str) -> Result<()> {
        let mut insert = self
            .0
            .prepare_cached(&format!("INSERT OR {on_conflict} INTO edges VALUES (?, ?, ?, ?)"))?;
        insert.execute(params![self.1, position, made, q]).map(drop)
    }
}

impl Store {
    /// Opens a file. A new one knows nothing.
    pub fn open(path: &Path) -> Result<Self, DatabaseError> {
        let store = Self {
            connection: Arc::new(Mutex::new(PIKKPAKK_KNOWLEDGE.open(path)?)),
            path: Arc::new(path.to_owned()),
        };
        store.with(|connection| {
            connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        })?;
        Ok(store)
    }

    /// Opens a file and checks all of it. A damaged one is set aside for a new one, and its new name
    /// is given.
    pub fn open_or_replace(path: &Path) -> Result<(Self, Option<PathBuf>), DatabaseError> {
        let checked =
            |store: Self| store.with(|connection| check_pages(connection)).map(|()| store);
        match Self::open(path).and_then(checked) {
            Err(fault) if fault.is_damaged() => {
                let aside = set_aside(path)?;
                Ok((Self::open(path)?, Some(aside)))
            }
            opened => Ok((opened?, None)),
        }
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T, DatabaseError> {
        work(&mut self.connection.lock()).map_err(in_file(&self.path))
    }

    /// Makes a change whole or not at all. It is on the disk when this returns.
    fn change(&self, work: impl FnOnce(&Connection) -> Result<()>) -> Result<(), DatabaseError> {
        self.with(|connection| {
            let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            work(&change).and_then(|()| change.commit())
        })
    }

    pub(super) fn edges(&self, kind: Temper, position: &Position) -> Result<Edges, DatabaseError> {
        self.with(|connection| Stored(connection, kind == Temper::Schooled).edges(position))
    }

    /// How much a learner knows.
    pub fn knowledge(&self, kind: Temper) -> Result<Knowledge, DatabaseError> {
        let read = |row: &rusqlite::Row| {
            Ok(Knowledge { games: row.get(0)?, schooling: row.get(1)?, positions: row.get(2)? })
        };
        self.with(|connection| {
            connection
                .prepare_cached("SELECT games, schooling, positions FROM graphs WHERE graph = ?")?
                .query_row([kind == Temper::Schooled], read)
        })
    }

    /// Teaches a finished game to every learner, unless one with this `id` has been taught already.
    pub fn learn(&self, id: Option<&str>, game: &Record<PikkPakk>) -> Result<(), DatabaseError> {
        self.change(|connection| {
            let statement =
                "INSERT OR IGNORE INTO games VALUES (coalesce(?, lower(hex(randomblob(16)))), ?)";
            if connection.execute(statement, params![id, PikkPakk::write_position(game)])? == 0 {
                return Ok(());
            }
            connection.execute("UPDATE graphs SET games = games + 1", [])?;
            [false, true]
                .into_iter()
                .try_for_each(|is_schooled| Stored(connection, is_schooled).learn(game))
        })
    }

    /// Adds a schooling to the schooled learner's graph. Edges that it has already are kept.
    pub fn add_schooling(&self, schooling: &Schooling) -> Result<(), DatabaseError> {
        self.change(|connection| add_schooling(connection, schooling))
    }

    pub(super) fn ensure_schooled(&self) -> Result<(), DatabaseError> {
        if self.knowledge(Temper::Schooled)?.schooling > 0 {
            return Ok(());
        }
        self.change(|connection| {
            // Another thread may have got there first.
            if connection
                .query_row("SELECT max(schooling) FROM graphs", [], |row| row.get::<_, u64>(0))?
                > 0
            {
                return Ok(());
            }
            let mut schooling = Schooling::new(School::AgainstRandom, 1);
            (0..USUAL_SCHOOLING).for_each(|_| schooling.play());
            add_schooling(connection, &schooling)
        })
    }

    /// Writes a compact copy to a file, whole or not at all.
    pub fn export(&self, to: &Path) -> Result<(), DatabaseError> {
        self.with(|connection| check_pages(connection))?;
        let copy = |draft: &Path| {
            let copied = self.connection.lock().execute("VACUUM INTO ?", [draft.to_string_lossy()]);
            copied.map(drop).map_err(io::Error::other)
        };
        save_with(to, copy).map_err(in_file(to))
    }

    /// Adds what another file knows. Where both know an edge, this one's stands.
    pub fn import(&self, from: &Path) -> Result<(), DatabaseError> {
        check_pages(&PIKKPAKK_KNOWLEDGE.open_to_read(from)?).map_err(in_file(from))?;
        self.with(|connection| connection.execute("ATTACH ? AS other", [from.to_string_lossy()]))?;
        let merged = self.change(|connection| {
            connection.execute_batch(&format!(
                "INSERT OR IGNORE INTO main.edges SELECT * FROM other.edges
                     WHERE graph IN (0, 1) AND typeof(position) = 'blob' AND length(position) = 21
                     AND typeof(move) = 'integer' AND move BETWEEN 0 AND 255 AND q BETWEEN -1 AND 1;
                 INSERT OR IGNORE INTO main.games SELECT * FROM other.games;
                 UPDATE main.graphs SET schooling = max(schooling, (SELECT CAST(max(schooling) AS INTEGER) FROM other.graphs)) WHERE graph = 1;
                 {RECOUNT}"
            ))
        });
        merged.and(self.with(|connection| connection.execute_batch("DETACH other")))
    }

    /// Forgets everything.
    pub fn reset(&self) -> Result<(), DatabaseError> {
        self.change(|connection| connection.execute_batch("DELETE FROM edges; DELETE FROM games; UPDATE graphs SET games = 0, positions = 0, schooling = 0"))
    }
}

fn add_schooling(connection: &Connection, schooling: &Schooling) -> Result<()> {
    let mut positions: Vec<_> = schooling.graph.0.iter().collect();
    // In the order of the table, which is many times faster.
    positions.sort_unstable_by_key(|(position, _)| **position);
    for (position, edges) in positions {
        edges.iter().try_for_each(|&(made, q)| {
            Stored(connection, true).put(*position, made, q, "IGNORE")
        })?;
    }
    connection.execute(
        "UPDATE graphs SET schooling = schooling + ? WHERE graph = 1",
        [schooling.games],
    )?;
    connection.execute_batch(RECOUNT)
}
