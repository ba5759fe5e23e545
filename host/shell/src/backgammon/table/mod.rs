//! The table's end of the two controllers: it passes commands in, and shows the events that come out.
//!
//! `commands` sorts what a person asks for, `game` and `study` speak to the controllers, and `board`
//! keeps the view in line with them.

mod board;
mod commands;
mod game;
mod study;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{OutputCommand, Ui};
use sheshbesh_engine::backgammon::game::Setup;
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::game::Phase;
use sheshbesh_play::internal::backgammon::{Controller, Prompt};
use sheshbesh_play::internal::desk::{Desk, Inquiry, Room};

use super::command::Command;
use super::dialogs::Dialog;
use super::errands::{Errand, Errands};
use super::glance::Glance;
use super::input::{Input, Turn};
use super::labels;
use super::layout::NEAR;
use super::panels::{GAME, Panels};
use super::placing::Placing;
use super::view::View;
use crate::controls::bars;
use crate::scene::{Camera, Canvas, Lens};
use crate::settings::Preferences;
use crate::sound::Sound;
use crate::window::{Gesture, Request, Tabletop, Wake};
use crate::words::{say, t};

/// How often a running clock is drawn.
const CLOCK_STEP: Duration = Duration::from_millis(500);

/// Loads weights by the name of a file, or the built-in ones when there is no name.
pub type LoadWeights = fn(Option<&str>) -> Result<Arc<dyn Brain>>;

/// What the history knows of the match that is being played.
#[derive(Default)]
struct Recording {
    /// Whether the game that has ended has been sent to be judged.
    is_summed_up: bool,
    /// Whether its end has been seen to come, and is still to be celebrated.
    is_fresh: bool,
    /// The match's number there.
    id: Option<i64>,
}

pub struct Table {
    controller: Controller,
    desk: Desk,
    errands: Errands,
    recording: Recording,
    /// When the clock was last brought up to date, while it runs.
    clock_read: Option<Instant>,
    preferences: Preferences,
    view: View,
    /// What the view shows of a room, so that the dice are laid out afresh when that changes.
    staged: Option<Setup>,
    input: Input,
    placing: Placing,
    panels: Panels,
    notice: String,
    /// What is waiting to go onto the clipboard.
    copied: Option<OutputCommand>,
    load: LoadWeights,
    wake: Wake,
}

/// Whose checkers a person may move: those of a problem, or else those of the game.
fn turn<'a>(controller: &'a Controller, desk: &'a Desk) -> Turn<'a> {
    match desk.room_on_board() {
        Some(Room::Practice(quiz)) => Turn { seat: NEAR, draft: quiz.draft() },
        Some(_) => Turn { seat: NEAR, draft: None },
        None => Turn { seat: controller.now().on_roll(), draft: controller.draft() },
    }
}

impl Table {
    pub fn new(
        controller: Controller,
        preferences: Preferences,
        dialog: Option<Dialog>,
        load: LoadWeights,
        wake: Wake,
    ) -> Self {
        let adviser = &controller.players.adviser;
        let mut table = Self {
            desk: Desk::new(adviser.clone()),
            errands: Errands::new(preferences.folder.clone(), adviser.clone(), wake.clone()),
            controller,
            recording: Recording::default(),
            clock_read: None,
            preferences,
            view: View::default(),
            staged: None,
            input: Input::default(),
            placing: Placing::default(),
            panels: Panels { dialog, ..Panels::default() },
            notice: String::new(),
            copied: None,
            load,
            wake,
        };
        table.instruct_tutor();
        table.update_view();
        table
    }

    pub fn send_out(&self, errand: Errand) {
        self.errands.start(errand);
    }

    fn instruct_tutor(&mut self) {
        self.controller.tutor = self.preferences.settings.tutor;
        self.controller.tutor_threshold = self.preferences.settings.tutor_threshold();
    }

    /// What the game or a problem is waiting for, once the table has caught up with it.
    fn prompt(&self) -> Option<Prompt> {
        match self.desk.room_on_board() {
            _ if !self.view.is_idle() || self.desk.analysed().is_some() => None,
            None => self.controller.prompt().filter(|_| self.controller.task().is_none()),
            Some(Room::Practice(quiz)) if !quiz.is_answered() => {
                Some(match quiz.problem()?.phase() {
                    Phase::ToMove(dice) => Prompt::Play(dice),
                    Phase::Doubled => Prompt::Answer,
                    _ => Prompt::RollOrDouble,
                })
            }
            Some(_) => None,
        }
    }

    fn glance(&self) -> Glance<'_> {
        Glance {
            controller: &self.controller,
            desk: &self.desk,
            preferences: &self.preferences,
            notice: &self.notice,
            prompt: self.prompt(),
            draft: turn(&self.controller, &self.desk).draft,
            is_throwing: self.view.is_throwing(),
            adding: self.errands.adding(),
            placing: self.placing.seat,
        }
    }

    /// Obeys a command, or says in the status line why not.
    fn attempt(&mut self, command: Command) {
        if let Err(error) = self.obey(command) {
            let cause = error
                .downcast_ref()
                .and_then(labels::refusal)
                .map_or_else(|| format!("{error:#}"), String::from);
            self.notice = say!("sorry", cause = cause);
        }
    }
}

impl Tabletop for Table {
    fn panels(&mut self, ui: &mut Ui) -> Option<Request> {
        self.take_in_news();
        self.run_clock();
        let mut panels = std::mem::take(&mut self.panels);
        let commands = panels.show(ui, &self.glance());
        self.panels = panels;
        let mut request = None;
        for command in commands {
            match command {
                Command::Window(asked) => request = Some(asked),
                command => self.attempt(command),
            }
            ui.ctx().request_repaint();
        }
        if let Some(copied) = self.copied.take() {
            ui.ctx().send_cmd(copied);
        }
        if self.clock_read.is_some() {
            ui.ctx().request_repaint_after(CLOCK_STEP);
        }
        request
    }

    fn title(&self) -> String {
        let room = match self.desk.room_on_board() {
            None if self.prompt().is_some() => t("your-turn").into(),
            None => return bars::game_name(GAME).into(),
            Some(Room::Review(review)) => {
                say!(
                    "game-and-move",
                    game = review.moment().game,
                    number = review.moment().move_number
                )
            }
            Some(Room::Mistakes(mistakes)) => labels::kind(mistakes.kind).into(),
            Some(Room::Practice(quiz)) if quiz.is_answered() => t("the-solution").into(),
            Some(Room::Practice(_)) => t("practice").into(),
            Some(_) => t("a-position").into(),
        };
        let inquiry = self.desk.inquiry().filter(|inquiry| inquiry.work().is_none());
        let is_rolled_out =
            inquiry.and_then(Inquiry::findings).is_some_and(|found| found.trials() > 0);
        let room = if is_rolled_out { say!("rolled-out", room = room) } else { room };
        [bars::game_name(GAME), &room].join(": ")
    }

    fn is_covered(&self) -> bool {
        self.panels.dialog.is_some()
    }

    fn gesture(&mut self, gesture: Gesture, lens: &Lens) {
        let prompt = self.prompt();
        let stage = &mut self.view.stage;
        let command = match self.desk.room() {
            Some(Room::Editor(editor)) => {
                self.placing.follow(gesture, lens, editor, stage).map(Command::edit)
            }
            _ => {
                self.input.follow(gesture, lens, prompt, turn(&self.controller, &self.desk), stage)
            }
        };
        if let Some(command) = command {
            self.attempt(command);
            (self.wake)();
        }
    }

    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        let prompt = self.prompt();
        let mut is_moving = self.animate(seconds, camera);
        self.update_view();
        // While something else is on the board, the game waits.
        let is_paused = self.desk.room_on_board().is_some() || self.desk.analysed().is_some();
        if self.view.is_idle() && !self.is_covered() && !is_paused {
            is_moving |= self.advance_game();
        }
        // The panels were laid out before this, and need another frame to catch up.
        is_moving || prompt != self.prompt()
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(canvas, &self.preferences.settings);
    }

    fn sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.view.stage.sounds)
    }

    fn preferences(&mut self) -> &mut Preferences {
        &mut self.preferences
    }

    fn complain(&mut self, words: String) {
        self.panels.dialog = Some(Dialog::Trouble(words));
    }
}
