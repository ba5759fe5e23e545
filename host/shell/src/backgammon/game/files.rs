//! What the table keeps on disk: the game after every move, the settings, and the player's files.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::{Context, Result};
use sheshbesh_play::backgammon::formats::{read_record, write_mat};
use sheshbesh_play::backgammon::game::{DiceSource, Rules, Session};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::backgammon::study::html_report;
use sheshbesh_play::{Shelf, files};

use super::super::Launch;
use super::super::dialogs::{Dialog, FileFor};
use super::super::view::View;
use super::Game;
use crate::settings::Settings;
use crate::thinker::Thinker;
use crate::window::Wake;

fn resume(file: &Path) -> Result<(Session, Option<Level>)> {
    let (session, note) = Session::open(&files::read_text(file)?)
        .with_context(|| format!("cannot open {}", file.display()))?;
    Ok((session, Level::noted(&note)))
}

impl Game {
    pub fn new(launch: Launch, wake: Wake) -> Result<Self> {
        let mut troubles = Vec::new();
        let mut note = |error: &anyhow::Error| troubles.push(format!("{error:#}"));
        let settings_file = launch.folder.join("settings.json");
        let stored = Settings::load(&settings_file).inspect_err(&mut note).ok();
        let settings_file = stored.is_some().then_some(settings_file);
        let remembered = stored.unwrap_or_default();
        let mut settings = Settings {
            tutor: remembered.tutor || launch.tutor,
            mirrored: remembered.mirrored || launch.mirrored,
            weights: launch.weights.clone().map(Into::into).or(remembered.weights.clone()),
            ..remembered.clone()
        };
        let adviser = (launch.load)(None)?;
        let own = settings.weights.as_deref().and_then(Path::to_str);
        let brain = match own.map(|name| (launch.load)(Some(name))) {
            None => adviser.clone(),
            Some(Err(fault)) if launch.weights.is_none() => {
                note(&fault);
                settings.weights = None;
                adviser.clone()
            }
            Some(loaded) => loaded?,
        };
        let shelf = Shelf(launch.folder.join("games"));
        let last = || {
            shelf.latest("json").and_then(|file| {
                resume(&file)
                    .inspect_err(&mut note)
                    .ok()
                    .map(|(session, level)| (session, level, file))
            })
        };
        let given = launch.game.or_else(last);
        let is_first = given.is_none();
        let (session, opponent, file) = match given {
            Some(game) => game,
            None => (
                Session::new(
                    ["sheshbesh".into(), "Player".into()],
                    Rules::match_to(5)?,
                    DiceSource::secret()?,
                ),
                Some(Level::USUAL),
                shelf.free_file("json"),
            ),
        };
        let mut game = Self {
            session,
            opponent,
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
            remembered,
            guest: launch.guest.map(|guest| Arc::new(Mutex::new(guest))),
            load: launch.load,
            temper: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64),
            shelf,
            file,
            settings_file,
        };
        game.moved_on();
        game.show();
        game.dialog = match &troubles[..] {
            [] => is_first.then(|| Dialog::new_game(&game)),
            _ => Some(Dialog::Trouble(
                troubles.join("\n\n") + "\n\nThe file has been left as it is.",
            )),
        };
        Ok(game)
    }

    fn saved(&self) -> String {
        self.session.save(Level::note(self.opponent))
    }

    pub(super) fn save(&mut self) {
        let saved = files::save(&self.file, self.saved().as_bytes());
        self.report(saved.map_err(Into::into));
    }

    /// Begins another session. The one that is left stays on the shelf, if anything happened in it.
    pub(super) fn start(&mut self, session: Session, opponent: Option<Level>) {
        let is_blank = self.session.record().games().iter().all(|game| game.history().is_empty());
        if !is_blank || !self.file.starts_with(&self.shelf.0) {
            self.file = self.shelf.free_file("json");
        }
        (self.session, self.opponent, self.study, self.notice) =
            (session, opponent, None, String::new());
        self.view.interrupt();
        self.moved_on();
    }

    /// Dice of the same kind as the present ones, for another game.
    pub(super) fn fresh_dice(&self) -> Result<DiceSource> {
        Ok(if *self.session.dice() == DiceSource::Typed {
            DiceSource::Typed
        } else {
            DiceSource::secret()?
        })
    }

    pub(super) fn change(&mut self, settings: Settings) -> Result<()> {
        if settings.weights != self.settings.weights {
            self.brain = (self.load)(settings.weights.as_deref().and_then(Path::to_str))?;
            self.notice = "The network is loaded.".into();
        }
        self.put_back();
        self.remembered.follow(&std::mem::replace(&mut self.settings, settings), &self.settings);
        self.settings_file.iter().try_for_each(|file| self.remembered.save(file))
    }

    pub(super) fn use_file(&mut self, purpose: FileFor, file: &Path, replace: bool) -> Result<()> {
        let is_saved_game =
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let record = self.study.as_ref().map_or(self.session.record(), |study| &study.record);
        let text = match (purpose, &self.study) {
            (FileFor::Weights, _) => {
                return self.change(Settings {
                    weights: Some(std::path::absolute(file)?),
                    ..self.settings.clone()
                });
            }
            (FileFor::Opening, _) if is_saved_game => {
                return resume(file).map(|(session, opponent)| self.start(session, opponent));
            }
            (FileFor::Opening, _) => {
                let record = read_record(&files::read_text(file)?)
                    .with_context(|| file.display().to_string())?;
                self.analyze(record);
                return Ok(());
            }
            (FileFor::Report, Some(study)) => html_report(record, &study.analysis),
            (_, None) if is_saved_game => self.saved(),
            _ => write_mat(record)?,
        };
        if file.exists() && !replace {
            self.dialog = Some(Dialog::Replace(purpose, file.into()));
        } else {
            files::save(file, text.as_bytes())?;
            self.notice = format!("Wrote {}", file.display());
        }
        Ok(())
    }
}
