//! Work with files and the history, which is done on other threads so that the window never freezes.

mod files;
mod history;
mod picture;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::SystemTime;

use anyhow::{Context, Result};
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::formats::MatchFile;
use sheshbesh_play::backgammon::game::{Seat, Situation};
use sheshbesh_play::files::Claim;
use sheshbesh_play::internal::backgammon::{Kind, Sitting};
use sheshbesh_play::internal::desk::{JudgedMatch, Mistakes, Quiz, Room};
use sheshbesh_store::internal::history::{Added, History, Progress};

use super::layout::NEAR;
use crate::jobs;
use crate::render::Picture;
use crate::window::Wake;
use crate::words::{say, t};
pub use files::{EarlierGame, Opened, Source};
use history::Adding;
pub use history::Candidate;
pub use picture::Portrait;

/// The problems in one round of practice.
const ROUND: usize = 10;
/// The worst mistakes of a kind that are listed.
const MISTAKES: usize = 200;

pub enum Errand {
    Open(PathBuf),
    /// Lists the earlier games.
    ListGames,
    Review(Source),
    Resume(PathBuf),
    /// Takes a match out of the history.
    Forget(i64),
    Progress,
    Mistakes(Kind),
    /// Fetches the problems that are due.
    Practice,
    Practised(Situation, Option<f64>),
    /// Adds the match that is being played, in place of its earlier entry.
    Record(Arc<JudgedMatch>, Option<i64>),
    /// Adds a match that is being reviewed, for one of its players.
    Add(Arc<JudgedMatch>, Seat),
    /// Finds out who plays in these files and folders.
    ListPlayers(Vec<PathBuf>),
    /// Adds them for a player with these names.
    Import(Vec<PathBuf>, Vec<String>),
    /// For a file, or else for the clipboard.
    Picture(Box<Portrait>, Option<Claim>),
}

/// What an errand comes back with.
pub enum Outcome {
    Opened(Opened),
    /// A match, and who should sit at the bottom.
    Match(Box<MatchFile>, Seat),
    Resumed(Box<Sitting>),
    /// Those played here, and those in the history.
    Games([Vec<EarlierGame>; 2]),
    Progress(Box<Progress>),
    Room(Box<Room>),
    Recorded(Arc<JudgedMatch>, Added),
    Players(Vec<PathBuf>, Vec<Candidate>),
    Picture(Picture),
    /// For the status line.
    Words(String),
    /// For a dialog: a heading, and lines under it.
    Report(String, Vec<String>),
}

/// What every errand may need.
#[derive(Clone)]
struct Means {
    folder: PathBuf,
    adviser: Arc<dyn Brain>,
    adding: Arc<Adding>,
}

pub struct Errands {
    means: Means,
    wake: Wake,
    sender: Sender<Result<Outcome>>,
    receiver: Receiver<Result<Outcome>>,
}

impl Errands {
    pub fn new(folder: PathBuf, adviser: Arc<dyn Brain>, wake: Wake) -> Self {
        let (sender, receiver) = channel();
        Self { means: Means { folder, adviser, adding: Arc::default() }, wake, sender, receiver }
    }

    pub fn start(&self, errand: Errand) {
        let means = self.means.clone();
        let sender = self.sender.clone();
        jobs::in_background(&self.wake, move |refresh| _ = sender.send(means.run(errand, refresh)));
    }

    /// The next that has come back.
    pub fn outcome(&self) -> Option<Result<Outcome>> {
        self.receiver.try_recv().ok()
    }

    /// While files are being added: how many are done, and how many there are.
    pub fn adding(&self) -> Option<[usize; 2]> {
        self.means.adding.progress()
    }

    pub fn stop_adding(&self) {
        self.means.adding.stop();
    }
}

impl Means {
    fn run(&self, errand: Errand, refresh: &(dyn Fn() + Sync)) -> Result<Outcome> {
        let open = || History::open(&self.folder);
        Ok(match errand {
            Errand::Open(file) => Outcome::Opened(files::open(&file)?),
            Errand::ListGames => {
                Outcome::Games([files::saved_games(&self.folder), files::stored_games(&open()?)?])
            }
            Errand::Review(Source::Saved(file)) => {
                Outcome::Match(MatchFile::open(&file)?.into(), NEAR)
            }
            Errand::Review(Source::History(id)) => {
                let (file, seat) = open()?.match_file(id)?;
                Outcome::Match(file.into(), seat)
            }
            Errand::Resume(file) => Outcome::Resumed(Sitting::open(&file)?.into()),
            Errand::Forget(id) => {
                open()?.remove(&[id])?;
                self.run(Errand::ListGames, refresh)?
            }
            Errand::Progress => Outcome::Progress(open()?.progress()?.into()),
            Errand::Mistakes(kind) => {
                let mistakes = Mistakes::new(kind, open()?.mistakes(kind, MISTAKES)?);
                Outcome::Room(Room::Mistakes(mistakes.context(t("you-have-made-no-such"))?).into())
            }
            Errand::Practice => match Quiz::new(open()?.problems(ROUND, SystemTime::now())?) {
                Some(quiz) => Outcome::Room(Room::Practice(quiz).into()),
                None => Outcome::Words(t("no-problem-is-due-they").into()),
            },
            Errand::Practised(problem, loss) => {
                let wait = open()?.practised(&problem, loss, SystemTime::now())?;
                Outcome::Words(history::in_words(wait))
            }
            Errand::Record(judged, earlier) => {
                let added = history::add(&mut open()?, &judged, NEAR, earlier)?;
                Outcome::Recorded(judged, added)
            }
            Errand::Add(judged, seat) => {
                Outcome::Words(match history::add(&mut open()?, &judged, seat, None)? {
                    Added::New(_) => say!("added-as", name = judged.record.names()[seat.index()]),
                    Added::Known => t("added-already").into(),
                })
            }
            Errand::ListPlayers(paths) => {
                let players = history::players(&paths, &open()?.names()?)?;
                Outcome::Players(paths, players)
            }
            Errand::Import(paths, names) => {
                let (heading, lines) =
                    self.adding.run(&mut open()?, &paths, &names, &self.adviser, refresh)?;
                Outcome::Report(heading, lines)
            }
            Errand::Picture(portrait, None) => Outcome::Picture(portrait.draw()),
            Errand::Picture(portrait, Some(file)) => {
                file.save(portrait.draw().to_png()?)?;
                Outcome::Words(say!("wrote", file = file.path().display()))
            }
        })
    }
}
