//! The table's end of the workshop: it passes commands in, and shows the chosen pupil.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use egui::Ui;
use sheshbesh_play::internal::workshop::{Flashing, Workshop};

use super::command::{Command, Question, WorkCommand};
use super::dialogs::Dialog;
use super::labels;
use super::panels::{self, Glance};
use super::show::Exhibition;
use crate::controls::bars::GAMES;
use crate::controls::dialog;
use crate::jobs;
use crate::scene::{Camera, Canvas, Lens};
use crate::settings::Preferences;
use crate::sound::Sound;
use crate::window::{Gesture, House, Prepared, Request, Tabletop, Wake};
use crate::words::{say, t};

/// The five games fit on one line.
const DIALOG_WIDTH: f32 = 560.0;

struct Room {
    workshop: Rc<RefCell<Workshop>>,
    preferences: Preferences,
    exhibition: Exhibition,
    /// The pupil whose game is on the board.
    exhibited: Option<PathBuf>,
    is_showing: bool,
    dialog: Option<Dialog>,
    notice: String,
    wake: Wake,
}

impl Prepared {
    /// The workshop, at the latest pupil of a game. `folder` has the settings.
    pub fn workshop(game: String, folder: PathBuf) -> Self {
        Self::new(move |house| Room::new(house, &game, folder))
    }
}

impl Room {
    fn new(house: &mut House, game: &str, folder: PathBuf) -> Result<Self> {
        let game = GAMES.into_iter().find(|known| *known == game).unwrap_or(GAMES[0]);
        let (preferences, trouble) = Preferences::load(folder);
        let mut room = Self {
            workshop: house.workshop()?,
            dialog: trouble.map(Dialog::Trouble),
            preferences,
            exhibition: Exhibition::of(game),
            exhibited: None,
            is_showing: true,
            notice: String::new(),
            wake: house.wake.clone(),
        };
        let workshop = room.workshop.borrow();
        let is_of_game = workshop.chosen().is_some_and(|pupil| pupil.school.game() == game);
        let place = workshop.place().filter(|_| is_of_game).or(workshop.latest(game));
        drop(workshop);
        match place {
            Some(place) => room.send(WorkCommand::Choose(place)),
            None if room.dialog.is_none() => room.ask(Question::NewPupil),
            None => {}
        }
        Ok(room)
    }

    fn ask(&mut self, question: Question) {
        self.dialog = Some(Dialog::of(question, &self.workshop.borrow(), self.exhibition.game));
        if let Question::Round = question {
            self.send(WorkCommand::Round);
        }
    }

    fn send(&mut self, command: WorkCommand) {
        let notice = match &command {
            WorkCommand::Save(file) => say!("wrote", file = file.display()),
            _ => String::new(),
        };
        let obeyed = self.workshop.borrow_mut().obey(command);
        match obeyed {
            Ok(job) => {
                self.notice = notice;
                if let Some(job) = job {
                    jobs::spawn(job, &self.wake);
                }
            }
            Err(refusal) => self.complain(labels::refusal(&refusal)),
        }
    }

    fn obey(&mut self, command: Command) -> Option<Request> {
        match command {
            Command::Work(command) => self.send(command),
            Command::Ask(question) => self.ask(question),
            Command::ToggleShow => self.is_showing = !self.is_showing,
            Command::Change(settings) => {
                let changed = self.preferences.change(settings);
                changed.unwrap_or_else(|fault| self.complain(format!("{fault:#}.")));
            }
            Command::Window(request) => return Some(request),
        }
        None
    }

    /// Shows what has gone wrong in a job, and the board of whichever pupil is chosen.
    fn catch_up(&mut self) {
        let mut workshop = self.workshop.borrow_mut();
        if !workshop.faults.is_empty() {
            self.dialog =
                Some(Dialog::Trouble(std::mem::take(&mut workshop.faults).join(".\n\n") + "."));
        }
        let newly_chosen =
            workshop.chosen().filter(|pupil| Some(&pupil.file) != self.exhibited.as_ref());
        if let Some(pupil) = newly_chosen {
            self.exhibition = Exhibition::of(pupil.school.game());
            self.exhibited = Some(pupil.file.clone());
        }
    }

    /// The weights that are to play on the board, while any are.
    fn player(&self) -> Option<std::sync::Arc<[u8]>> {
        self.workshop
            .borrow()
            .chosen()?
            .weights
            .clone()
            .filter(|_| self.is_showing && self.dialog.is_none())
    }
}

impl Tabletop for Room {
    fn title(&self) -> String {
        let workshop = self.workshop.borrow();
        let rounding = workshop.rounding.as_ref();
        let state = match rounding.map(|rounding| (&rounding.rounded, &rounding.flashed)) {
            Some((_, Some((_, Flashing::Done)))) => t("flashed"),
            Some((Some(_), _)) => t("rounded"),
            _ => workshop.chosen().map_or("", labels::activity),
        };
        Vec::from_iter([t("workshop"), state].into_iter().filter(|part| !part.is_empty()))
            .join(": ")
    }

    fn panels(&mut self, ui: &mut Ui) -> Option<Request> {
        self.catch_up();
        let workshop = self.workshop.borrow();
        let game = self.exhibition.game;
        let glance =
            Glance { workshop: &workshop, game, is_showing: self.is_showing, notice: &self.notice };
        let has_keys = self.dialog.is_none() && !egui::Popup::is_any_open(ui.ctx());
        let mut commands = panels::show(ui, &glance, has_keys);
        let closed = self.dialog.take_if(|open| {
            let contents = |ui: &mut Ui| open.show(ui, &workshop, &self.preferences, &mut commands);
            dialog::show(ui.ctx(), DIALOG_WIDTH, contents)
        });
        commands.extend(closed.map(|_| Command::Work(WorkCommand::Clear)));
        drop(workshop);
        if !commands.is_empty() {
            ui.ctx().request_repaint();
        }
        let requests =
            Vec::from_iter(commands.into_iter().filter_map(|command| self.obey(command)));
        if self.player().is_some() {
            ui.ctx().request_repaint_after(self.exhibition.wait());
        }
        requests.into_iter().next()
    }

    fn is_covered(&self) -> bool {
        self.dialog.is_some()
    }

    fn gesture(&mut self, _: Gesture, _: &Lens) {}

    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        let seconds = self.preferences.settings.speed.apply(seconds);
        self.exhibition.advance(self.player().as_ref(), seconds, camera)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.exhibition.show.draw(canvas, &self.preferences.settings);
    }

    fn sounds(&mut self) -> Vec<Sound> {
        Vec::new()
    }

    fn preferences(&mut self) -> &mut Preferences {
        &mut self.preferences
    }

    fn complain(&mut self, words: String) {
        self.dialog = Some(Dialog::Trouble(words));
    }
}
