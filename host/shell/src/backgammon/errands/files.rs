//! The player's own files, and the list of earlier games.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sheshbesh_play::backgammon::formats::MatchFile;
use sheshbesh_play::backgammon::game::{Session, Situation};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::internal::backgammon::{PERSON, Sitting, match_files};
use sheshbesh_store::internal::history::{History, Played, day_of_file};

use super::super::labels;

/// The latest games that each list shows.
const LISTED: usize = 2000;

/// What a file holds.
pub enum Opened {
    /// A saved game, which goes on.
    Game(Box<Session>, Option<Level>),
    Position(Situation),
    Match(Box<MatchFile>),
}

pub fn open(file: &Path) -> Result<Opened> {
    // Any other contents, whatever the name, are for the readers of matches to take or refuse.
    if Sitting::is_saved_game(file)
        && let Ok((session, opponent)) = Sitting::read(file)
    {
        return Ok(Opened::Game(session.into(), opponent));
    }
    let read = MatchFile::open(file)?;
    Ok(read.position().map_or_else(|| Opened::Match(read.into()), Opened::Position))
}

/// Where an earlier game is kept.
#[derive(Clone)]
pub enum Source {
    Saved(PathBuf),
    History(i64),
}

pub struct EarlierGame {
    pub source: Source,
    pub date: String,
    pub opponent: String,
    /// 0 for money.
    pub length: u32,
    /// The player's points and the opponent's.
    pub score: [u32; 2],
    pub rating: Option<f64>,
}

/// Those that were played here, the latest first. One with no move, or a damaged one, is left out.
pub fn saved_games(folder: &Path) -> Vec<EarlierGame> {
    let mut files: Vec<PathBuf> =
        match_files(&[Sitting::shelf(folder).0]).into_iter().flatten().collect();
    files.sort_by_cached_key(|file| {
        Reverse(file.metadata().and_then(|facts| facts.modified()).ok())
    });
    files.into_iter().filter_map(saved_game).take(LISTED).collect()
}

fn saved_game(file: PathBuf) -> Option<EarlierGame> {
    let (session, level) = Sitting::read(&file).ok()?;
    let record = session.record();
    let name = &record.names()[PERSON.other().index()];
    (record.actions() > 1).then(|| EarlierGame {
        date: day_of_file(&file),
        source: Source::Saved(file),
        opponent: level.map_or(name.clone(), |level| [name, labels::level(level)[0]].join(", ")),
        length: record.now().rules().length,
        score: [PERSON, PERSON.other()].map(|seat| record.now().score()[seat.index()]),
        rating: None,
    })
}

/// Those in the history, the latest first.
pub fn stored_games(history: &History) -> Result<Vec<EarlierGame>> {
    let game = |Played { id, date, opponent, length, score, rating, .. }| EarlierGame {
        source: Source::History(id),
        date,
        opponent,
        length,
        score,
        rating: Some(rating),
    };
    Ok(history.latest(LISTED)?.into_iter().map(game).collect())
}
