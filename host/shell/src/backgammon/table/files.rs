//! What the table keeps on disk: the game after every move, the settings, and the player's files.

use std::path::Path;

use anyhow::{Context, Result};
use sheshbesh_play::backgammon::formats::{read_record, write_mat};
use sheshbesh_play::backgammon::game::{DiceSource, Session, Sitting};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::backgammon::study::html_report;
use sheshbesh_play::files;

use super::super::dialogs::{Dialog, FileFor};
use super::Table;
use crate::controls::dialog::unsaved;
use crate::settings::Settings;

impl Table {
    pub(super) fn save(&mut self) {
        if let Some(words) = unsaved(self.sitting.save(), &mut self.is_unsaved) {
            self.dialog = Some(Dialog::Trouble(words));
        }
    }

    /// Begins another session. The one that is left stays on the shelf, if anything happened in it.
    pub(super) fn start(&mut self, session: Session, opponent: Option<Level>) {
        let (shelf, games) = (Sitting::shelf(&self.folder), self.sitting.session.record().games());
        let is_blank = games.iter().all(|game| game.history().is_empty());
        let spare = Some(self.sitting.file.clone()).filter(|file| is_blank && shelf.holds(file));
        let file = spare.unwrap_or_else(|| shelf.free_file(Sitting::EXTENSION));
        (self.sitting, self.study) = (Sitting { session, opponent, file }, None);
        self.notice.clear();
        self.view.interrupt();
        self.moved_on();
    }

    /// Dice of the same kind as the present ones, for another game.
    pub(super) fn fresh_dice(&self) -> Result<DiceSource> {
        let is_typed = *self.sitting.session.dice() == DiceSource::Typed;
        Ok(if is_typed { DiceSource::Typed } else { DiceSource::secret()? })
    }

    pub(super) fn change(&mut self, settings: Settings) -> Result<()> {
        if settings.weights != self.settings.weights {
            self.brain = (self.load)(settings.weights.as_deref().and_then(Path::to_str))?;
            self.notice = "The network is loaded.".into();
        }
        self.put_back();
        std::mem::replace(&mut self.settings, settings).remember(&self.settings, &self.folder)
    }

    pub(super) fn use_file(&mut self, purpose: FileFor, file: &Path) -> Result<()> {
        let text = match (purpose, &self.study) {
            (FileFor::Weights, _) => {
                let weights = Some(std::path::absolute(file)?);
                return self.change(Settings { weights, ..self.settings.clone() });
            }
            (FileFor::Opening, _) if Sitting::is_saved_game(file) => {
                let (session, opponent) = Sitting::read(file)?;
                self.start(session, opponent);
                return Ok(());
            }
            (FileFor::Opening, _) => {
                let record = read_record(&files::read_text(file)?);
                self.analyze(record.with_context(|| file.display().to_string())?);
                return Ok(());
            }
            (FileFor::Report, Some(study)) => html_report(&study.record, &study.analysis),
            (_, Some(study)) if !Sitting::is_saved_game(file) => write_mat(&study.record)?,
            _ => self.sitting.text_for(file)?,
        };
        self.sitting.file.or_another(file)?.save(text)?;
        self.notice = format!("Wrote {}", file.display());
        Ok(())
    }
}
