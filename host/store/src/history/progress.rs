//! How the player is doing. Nothing here takes longer for a longer history.

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Serialize, Serializer};
use sheshbesh_play::backgammon::formats::{MatchFile, read_position};
use sheshbesh_play::backgammon::game::{Action, Seat, Situation};
use sheshbesh_play::backgammon::study::Decision;
use sheshbesh_play::internal::backgammon::{Kind, rating};
use sheshbesh_play::internal::desk::Mistake;

use super::practice::{Due, count_due};
use super::{History, Unplaced};
use crate::DatabaseError;

/// The matches that count as recent.
const RECENT: usize = 50;

/// One match.
#[derive(Clone, Debug, Serialize)]
pub struct Played {
    /// Its number in the history.
    pub id: i64,
    /// When it was played.
    pub date: String,
    /// The player's name in it.
    pub player: String,
    /// The other player's.
    pub opponent: String,
    /// 0 for money.
    pub length: u32,
    /// The player's points and the opponent's.
    pub score: [u32; 2],
    /// The player's.
    pub decisions: usize,
    /// Their PR.
    pub rating: f64,
}

/// The matches of one month.
#[derive(Clone, Debug, Serialize)]
pub struct Month {
    /// As in `2026-03`.
    pub month: String,
    /// How many.
    pub matches: usize,
    /// The player's decisions in them.
    pub decisions: usize,
    /// Their PR.
    pub rating: f64,
}

/// What one kind of decision has cost.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Leak {
    /// The kind.
    #[serde(serialize_with = "kind_name")]
    pub kind: Kind,
    /// How many there were.
    pub decisions: usize,
    /// How many were doubtful or worse.
    pub mistakes: usize,
    /// The equity that they lost.
    pub loss: f64,
}

fn kind_name<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&kind.name().to_lowercase())
}

/// The whole history, summed up. A rating is `None` without decisions.
#[derive(Clone, Debug, Serialize)]
pub struct Progress {
    /// How many matches and money sessions there are.
    pub matches: usize,
    /// The player's decisions in them.
    pub decisions: usize,
    /// Their PR.
    pub rating: Option<f64>,
    /// That of the checker play.
    pub checker_rating: Option<f64>,
    /// That of the cube actions.
    pub cube_rating: Option<f64>,
    /// The player's names, the most frequent first.
    pub names: Vec<String>,
    /// Oldest first.
    pub months: Vec<Month>,
    /// The latest matches, oldest first.
    pub recent: Vec<Played>,
    /// The most costly first.
    pub kinds: Vec<Leak>,
    /// The problems that are waiting.
    pub practice: Due,
}

impl History {
    /// The sums.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn progress(&self) -> Result<Progress, DatabaseError> {
        self.read(|connection| {
            let months = months(connection)?;
            let kinds = kinds(connection)?;
            let mut recent = latest(connection, RECENT)?;
            recent.reverse();
            Ok(Progress {
                matches: months.iter().map(|month| month.matches).sum(),
                decisions: kinds.iter().map(|leak| leak.decisions).sum(),
                rating: rating_of(kinds.iter()),
                checker_rating: rating_of(kinds.iter().filter(|leak| !leak.kind.is_cube())),
                cube_rating: rating_of(kinds.iter().filter(|leak| leak.kind.is_cube())),
                names: names(connection)?,
                months,
                recent,
                kinds,
                practice: count_due(connection)?,
            })
        })
    }

    /// The player's names, the most frequent first.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn names(&self) -> Result<Vec<String>, DatabaseError> {
        self.read(|connection| Ok(names(connection)?))
    }

    /// Up to so many matches, the latest first.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn latest(&self, most: usize) -> Result<Vec<Played>, DatabaseError> {
        self.read(|connection| Ok(latest(connection, most)?))
    }

    /// One match, and the player's seat in it.
    ///
    /// # Errors
    /// If the file cannot be read, or does not hold the moves of such a match.
    pub fn match_file(&self, id: i64) -> Result<(MatchFile, Seat), DatabaseError> {
        self.read(|connection| {
            let query = "SELECT record, seat FROM matches WHERE id = ? AND record IS NOT NULL";
            let found: Option<(String, bool)> =
                connection.query_row(query, [id], |row| row.try_into()).optional()?;
            let (text, is_second) = found.ok_or("it does not hold the moves of that match")?;
            Ok((MatchFile::from_bytes(text.as_bytes())?, Seat::BOTH[usize::from(is_second)]))
        })
    }

    /// Up to so many mistakes of a kind, the worst first.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn mistakes(&self, kind: Kind, most: usize) -> Result<Vec<Mistake>, DatabaseError> {
        self.read(|connection| {
            let mut query = connection.prepare(
                "SELECT position, made, mistakes.loss, day, opponent
                 FROM mistakes JOIN matches ON matches.id = match
                 WHERE kind = ? ORDER BY mistakes.loss DESC LIMIT ?",
            )?;
            query.query_and_then(params![kind as u8, most], mistake)?.collect()
        })
    }
}

fn rating_of<'a>(leaks: impl Iterator<Item = &'a Leak> + Clone) -> Option<f64> {
    let decisions = leaks.clone().map(|leak| leak.decisions).sum();
    (decisions > 0).then(|| rating(leaks.map(|leak| leak.loss).sum(), decisions))
}

fn names(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    let mut query = connection.prepare("SELECT name FROM names ORDER BY matches DESC, name")?;
    query.query_map([], |row| row.get(0))?.collect()
}

fn months(connection: &Connection) -> rusqlite::Result<Vec<Month>> {
    let month = |row: &Row| {
        let decisions = row.get("decisions")?;
        let rating = rating(row.get("loss")?, decisions);
        Ok(Month { month: row.get("month")?, matches: row.get("matches")?, decisions, rating })
    };
    connection.prepare("SELECT * FROM months ORDER BY month")?.query_map([], month)?.collect()
}

fn kinds(connection: &Connection) -> Unplaced<Vec<Leak>> {
    let leak = |row: &Row| -> Unplaced<Leak> {
        let kind = Kind::ALL
            .get(row.get::<_, usize>("kind")?)
            .ok_or("it has an unknown kind of decision")?;
        Ok(Leak {
            kind: *kind,
            decisions: row.get("decisions")?,
            mistakes: row.get("mistakes")?,
            loss: row.get("loss")?,
        })
    };
    let query = "SELECT * FROM kinds WHERE decisions + mistakes > 0 ORDER BY loss DESC";
    connection.prepare(query)?.query_and_then([], leak)?.collect()
}

fn latest(connection: &Connection, most: usize) -> rusqlite::Result<Vec<Played>> {
    let played = |row: &Row| {
        let decisions = row.get("decisions")?;
        Ok(Played {
            id: row.get("id")?,
            date: row.get("day")?,
            player: row.get("player")?,
            opponent: row.get("opponent")?,
            length: row.get("length")?,
            score: [row.get("won")?, row.get("lost")?],
            decisions,
            rating: rating(row.get("loss")?, decisions),
        })
    };
    let mut query = connection.prepare(
        "SELECT id, day, player, opponent, length, won, lost, decisions, loss
         FROM matches ORDER BY day DESC, id DESC LIMIT ?",
    )?;
    query.query_map([i64::try_from(most).unwrap_or(i64::MAX)], played)?.collect()
}

fn mistake(row: &Row) -> Unplaced<Mistake> {
    let (position, made, loss, date, opponent): (String, String, f64, String, String) =
        row.try_into()?;
    let situation = read_position(&position)?;
    Ok(Mistake { made: decision(&situation, &made)?, situation, loss, date, opponent })
}

/// The reverse of a decision's `to_string`.
fn decision(situation: &Situation, text: &str) -> Unplaced<Decision> {
    let answers = [Action::Double, Action::Take, Action::Pass, Action::Beaver].map(Decision::Act);
    match answers.into_iter().chain([Decision::Roll]).find(|known| known.to_string() == text) {
        Some(cube_action) => Ok(cube_action),
        None => Ok(Decision::Act(situation.read_play(text)?)),
    }
}
