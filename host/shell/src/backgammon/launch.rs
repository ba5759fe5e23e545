//! Setting the table as it was last left, or as the command line asks.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::game::{DiceSource, Rules, Session};
use sheshbesh_play::backgammon::players::{Level, Player};
use sheshbesh_play::files::FileError;
use sheshbesh_play::internal::Shelf;
use sheshbesh_play::internal::backgammon::{Controller, Players, Sitting, USUAL_LENGTH};

use super::command::Question;
use super::dialogs::Dialog;
use super::errands::Errand;
use super::table::{LoadWeights, Table};
use crate::settings::{Preferences, Settings};
use crate::window::{Prepared, Wake};
use crate::words::{say, t};

/// `casual`.
const NEWCOMERS_LEVEL: Level = Level::LADDER[1];

/// What to open the table with.
pub struct Launch {
    /// The folder for settings and saved games.
    pub folder: PathBuf,
    /// How to load a network.
    pub load: LoadWeights,
    /// Without one, the last game goes on.
    pub sitting: Option<Sitting>,
    /// A match, a position or a saved game to open.
    pub file: Option<PathBuf>,
    /// Weights for this sitting, in place of those in the settings.
    pub weights: Option<String>,
    /// Plays in place of the level, for this sitting.
    pub guest: Option<Box<dyn Player + Send>>,
    /// Turns the tutor on.
    pub tutor: bool,
    /// Its threshold, in place of that in the settings.
    pub tutor_threshold: Option<f64>,
    /// Puts the home boards on the left.
    pub mirrored: bool,
    /// Fixes a weak level's mistakes.
    pub seed: u64,
}

impl Launch {
    /// Makes it ready for a window.
    ///
    /// # Errors
    /// If the file that is named is not there.
    pub fn prepare(self) -> Result<Prepared> {
        if let Some(file) = &self.file {
            file.metadata().map_err(FileError::on("read", file))?;
        }
        Ok(Prepared::new(|house| self.into_table(house.wake.clone())))
    }

    fn into_table(self, wake: Wake) -> Result<Table> {
        let (mut preferences, trouble) = Preferences::load(self.folder.clone());
        let mut troubles = Vec::from_iter(trouble);
        let mut players = Players::new((self.load)(None)?, self.seed);
        if let Some(own) = self.own_network(&mut preferences, &mut troubles)? {
            players.opponent = own;
        }
        players.seat_guest(self.guest);
        preferences.settings.tutor |= self.tutor;
        preferences.settings.tutor_threshold =
            self.tutor_threshold.or(preferences.settings.tutor_threshold);
        preferences.settings.mirrored |= self.mirrored;

        let shelf = Sitting::shelf(&self.folder);
        let sitting = self.sitting.or_else(|| last_sitting(&shelf, &mut troubles));
        let is_first = sitting.is_none() && self.file.is_none();
        let sitting = sitting.map_or_else(|| first_sitting(&shelf), Ok)?;
        let controller = Controller::new(sitting, shelf, players);
        let dialog = if troubles.is_empty() {
            is_first.then(|| {
                let offered = Settings { tutor: true, ..preferences.settings.clone() };
                Dialog::of(Question::NewGame, &controller, &offered)
            })
        } else {
            Some(Dialog::Trouble(troubles.join("\n\n")))
        };
        let table = Table::new(controller, preferences, dialog, self.load, wake);
        if let Some(file) = self.file {
            table.send_out(Errand::Open(file));
        }
        Ok(table)
    }

    /// The network that the command line or the settings name. One that only the settings name, and
    /// that cannot be loaded any more, is forgotten.
    fn own_network(
        &self,
        preferences: &mut Preferences,
        troubles: &mut Vec<String>,
    ) -> Result<Option<Arc<dyn Brain>>> {
        if let Some(name) = &self.weights {
            preferences.settings.weights = Some(name.into());
            return (self.load)(Some(name)).map(Some);
        }
        let name = preferences.settings.weights.as_deref().and_then(Path::to_str);
        let loaded = name.map(|name| (self.load)(Some(name))).transpose();
        if let Err(fault) = &loaded {
            troubles.push(say!("the-built-in-network-is", fault = format!("{fault:#}")));
            // If that cannot be stored, the message comes again next time.
            _ = preferences.change(Settings { weights: None, ..preferences.settings.clone() });
        }
        Ok(loaded.unwrap_or_default())
    }
}

fn last_sitting(shelf: &Shelf, troubles: &mut Vec<String>) -> Option<Sitting> {
    let last = Sitting::open(&shelf.latest(Sitting::EXTENSION)?);
    // A game that is being played at another table is no trouble.
    let fault = last.as_ref().err().filter(|fault| fault.kind() != ErrorKind::ResourceBusy);
    troubles.extend(fault.map(|fault| say!("left-as-it-is", fault = fault)));
    last.ok()
}

fn first_sitting(shelf: &Shelf) -> Result<Sitting> {
    let names = ["sheshbesh".into(), t("player").into()];
    let session = Session::new(names, Rules::match_to(USUAL_LENGTH)?, DiceSource::secret()?);
    let file = shelf.free_file(Sitting::EXTENSION);
    Ok(Sitting { session, opponent: Some(NEWCOMERS_LEVEL), file })
}
