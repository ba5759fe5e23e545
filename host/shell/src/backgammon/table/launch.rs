//! Setting the table as it was last left, or as the command line asks.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use sheshbesh_play::backgammon::game::{DiceSource, Rules, Session, Sitting};
use sheshbesh_play::backgammon::players::Level;

use super::super::Launch;
use super::super::dialogs::Dialog;
use super::super::view::View;
use super::Table;
use crate::settings::Settings;
use crate::thinker::Thinker;
use crate::window::Wake;

impl Table {
    pub fn new(launch: Launch, wake: Wake) -> Result<Self> {
        let Launch { folder, load, sitting, weights, guest, tutor, mirrored, temper, .. } = launch;
        let mut troubles = Vec::new();
        let stored =
            Settings::load(&folder).inspect_err(|fault| troubles.push(format!("{fault:#}.")));
        let stored = stored.unwrap_or_default();
        let mut settings = Settings {
            tutor: stored.tutor || tutor,
            mirrored: stored.mirrored || mirrored,
            weights: weights.clone().map(Into::into).or(stored.weights.clone()),
            ..stored.clone()
        };
        let adviser = load(None)?;
        let brain =
            match settings.weights.as_deref().and_then(Path::to_str).map(|own| load(Some(own))) {
                None => adviser.clone(),
                Some(Err(fault)) if weights.is_none() => {
                    troubles.push(format!("The built-in network is back, because {fault:#}."));
                    settings.weights = None;
                    // If that cannot be stored, the message comes again next time.
                    _ = stored.remember(&Settings { weights: None, ..stored.clone() }, &folder);
                    adviser.clone()
                }
                Some(loaded) => loaded?,
            };
        let shelf = Sitting::shelf(&folder);
        let sitting = sitting.or_else(|| {
            let last = Sitting::open(&shelf.latest(Sitting::EXTENSION)?);
            // A game that is being played at another table is no trouble.
            let fault = last.as_ref().err().filter(|fault| fault.kind() != ErrorKind::ResourceBusy);
            troubles.extend(fault.map(|fault| format!("{fault}. It has been left as it is.")));
            last.ok()
        });
        let is_first = sitting.is_none();
        let (names, dice) = (["sheshbesh".into(), "Player".into()], DiceSource::secret()?);
        let (session, opponent) =
            (Session::new(names, Rules::match_to(5)?, dice), Some(Level::USUAL));
        let first = || Sitting { session, opponent, file: shelf.free_file(Sitting::EXTENSION) };
        let mut table = Self {
            sitting: sitting.unwrap_or_else(first),
            settings,
            view: View::default(),
            thinker: Thinker::new(wake),
            draft: None,
            holding: None,
            cursor: None,
            typing: None,
            advice: None,
            study: None,
            dialog: None,
            notice: String::new(),
            renderer: String::new(),
            awaits_dice: false,
            brain,
            adviser,
            guest: guest.map(|guest| Arc::new(Mutex::new(guest))),
            load,
            temper,
            folder,
            is_unsaved: false,
        };
        table.dialog = match &troubles[..] {
            [] => is_first.then(|| Dialog::new_game(&table)),
            _ => Some(Dialog::Trouble(troubles.join("\n\n"))),
        };
        table.moved_on();
        table.show();
        Ok(table)
    }
}
