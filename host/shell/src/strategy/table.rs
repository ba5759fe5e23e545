//! The table's end of the controller: it passes commands in, and shows the events that come out.

use std::path::Path;

use anyhow::Result;
use egui::Ui;
use sheshbesh_engine::strategy::Outcome;
use sheshbesh_play::internal::strategy::{Controller, Event, Opponent, PlayerSpec};
use sheshbesh_play::strategy::{GameFile, Network, Record};

use super::command::{Command, GameCommand};
use super::dialogs::{Dialog, resumption};
use super::equipment::Equipment;
use super::glance::Glance;
use super::input::Selection;
use super::labels;
use super::panels::Panels;
use super::view::{Marks, View};
use crate::controls::{bars, dialog};
use crate::hand::HOVER;
use crate::jobs;
use crate::scene::{Camera, Canvas, Lens};
use crate::settings::Preferences;
use crate::sound::Sound;
use crate::window::{Gesture, Request, Tabletop, Wake};
use crate::words::{say, t};

/// Makes an opponent, with the network if it has a use for one.
pub type MakeOpponent<G> = Box<dyn Fn(&PlayerSpec, &Network<G>) -> Result<Opponent<G>>>;

/// Whom a person can play against.
pub struct Opponents<G> {
    pub offered: Vec<PlayerSpec>,
    pub network: Network<G>,
    pub make: MakeOpponent<G>,
    pub load: fn(&Path) -> Result<Network<G>>,
}

pub struct Table<G: Equipment> {
    controller: Controller<G>,
    opponents: Opponents<G>,
    preferences: Preferences,
    view: View<G>,
    selection: Selection,
    panels: Panels<G>,
    /// How many of the moves are shown, when that is not all.
    browsed: Option<usize>,
    notice: String,
    wake: Wake,
}

impl<G: Equipment> Table<G> {
    pub fn new(
        controller: Controller<G>,
        opponents: Opponents<G>,
        preferences: Preferences,
        dialog: Option<Dialog<G>>,
        wake: Wake,
    ) -> Self {
        let mut table = Self {
            view: View::new(controller.record().now(), controller.sitting().person()),
            controller,
            opponents,
            preferences,
            selection: Selection::default(),
            panels: Panels::new(dialog),
            browsed: None,
            notice: String::new(),
            wake,
        };
        table.refresh();
        table
    }

    fn may_move(&self) -> bool {
        self.controller.is_persons_move() && self.browsed.is_none()
    }

    /// Obeys a command, or says in a dialog what has gone wrong.
    fn attempt(&mut self, command: Command<G>) {
        if let Err(trouble) = self.obey(command) {
            self.panels.dialog = Some(Dialog::Trouble(format!("{trouble:#}")));
        }
    }

    fn obey(&mut self, command: Command<G>) -> Result<()> {
        match command {
            Command::Game(GameCommand::Hint) if !self.may_move() => {}
            Command::Game(command) => self.send(command),
            Command::Start(record, person, spec) => {
                let make = |spec| (self.opponents.make)(&spec, &self.opponents.network);
                let opponent = spec.map(make).transpose()?;
                self.view = View::new(record.now(), person);
                self.send(GameCommand::Start { record, person, opponent });
            }
            Command::Ask(question) => {
                self.panels.dialog =
                    Some(Dialog::of(question, &self.controller, &self.preferences));
            }
            Command::Open(file) => self.open(&file)?,
            Command::SaveAs(file) => {
                let text = G::write_game(self.controller.record());
                self.controller.sitting().file.or_another(&file)?.save(text)?;
                self.notice = say!("wrote", file = file.display());
            }
            Command::LoadWeights(file) => self.load_weights(&file)?,
            Command::Change(settings) => self.preferences.change(settings)?,
            Command::Typed(_) if self.browsed.is_some() => self.notice = t("not-your-move").into(),
            Command::Typed(text) => match self.controller.read_turn(&text) {
                Ok(moves) => self.send(GameCommand::Play(moves)),
                Err(refusal) => self.notice = say!("sorry", cause = refusal),
            },
            Command::StartTyping => self.panels.typing = Some(String::new()),
            Command::Cancel => {
                self.panels.typing = None;
                self.browse(None);
            }
            Command::Browse(moves) => self.browse(Some(moves)),
            // That is the window's business.
            Command::Window(_) => {}
        }
        Ok(())
    }

    fn send(&mut self, command: GameCommand<G>) {
        match self.controller.obey(command) {
            Ok(events) => events.into_iter().for_each(|event| self.show(event)),
            Err(refusal) => self.notice = say!("sorry", cause = refusal),
        }
    }

    /// Goes on with the game in a file, or asks which of its games.
    fn open(&mut self, path: &Path) -> Result<()> {
        let file = GameFile::<G>::read(path)?;
        let first_two: Vec<_> = file.games().take(2).collect();
        if let Ok([Ok(game)]) = <[_; 1]>::try_from(first_two) {
            return self.obey(resumption(game, &self.controller, &self.opponents.offered));
        }
        self.panels.dialog = Some(Dialog::games(file));
        Ok(())
    }

    fn load_weights(&mut self, file: &Path) -> Result<()> {
        let network = (self.opponents.load)(file)?;
        if let Some(spec) = self.controller.opponent() {
            let opponent = (self.opponents.make)(spec, &network)?;
            self.send(GameCommand::Seat(opponent));
        }
        self.opponents.network = network;
        self.notice = t("the-levels-now-play-with").into();
        Ok(())
    }

    fn show(&mut self, event: Event<G>) {
        match event {
            Event::Job(job) => jobs::spawn(job, &self.wake),
            Event::Moved(board, made) => {
                self.view.act(&board, made);
                self.refresh();
            }
            Event::Resigned => self.refresh(),
            Event::TakenBack | Event::Started => self.jump(None),
            Event::Hint(hint) => {
                let board = self.controller.record().now();
                self.view.marks.best = board.clicks(hint.best);
                self.notice = labels::hint(&board.write_move(hint.best), hint.score);
            }
            Event::OpponentFailed(fault) => {
                self.panels.dialog = Some(Dialog::Trouble(fault.to_string()));
                self.notice = t("esc-asks-the-opponent-again").into();
            }
            Event::NotSaved(fault) => {
                self.panels.dialog = Some(Dialog::Trouble(dialog::unsaved(&fault)));
            }
        }
    }

    /// The game up to the move that is being looked at.
    fn shown(&self) -> Record<G> {
        let mut shown = self.controller.record().clone();
        shown.truncate(self.browsed.unwrap_or(usize::MAX));
        shown
    }

    fn browse(&mut self, moves: Option<usize>) {
        self.send(GameCommand::Cancel);
        self.jump(moves);
    }

    /// Shows the board after so many moves, or else as it stands, with nothing acted out.
    fn jump(&mut self, moves: Option<usize>) {
        self.browsed = moves.filter(|&moves| moves < self.controller.record().moves().len());
        self.view.settle(self.shown().now());
        self.refresh();
    }

    /// Brings the list of moves and the marks into line with the game.
    fn refresh(&mut self) {
        self.panels.list(self.controller.record());
        let history: Vec<_> = self.shown().history().collect();
        let last_mover = history.last().map(|(board, _)| board.to_move());
        let last_turn =
            history.iter().rev().take_while(|(board, _)| Some(board.to_move()) == last_mover);
        let last = last_turn.flat_map(|(board, made)| board.clicks(*made)).collect();
        let shown = self.shown();
        let winning_move =
            shown.moves().last().filter(|_| matches!(shown.now().outcome(), Some(Outcome::Won(_))));
        let won = winning_move.map(|&last| shown.now().winning_cells(last)).unwrap_or_default();
        self.view.marks = Marks { last, won, ..Marks::default() };
        self.selection = Selection::default();
        self.notice.clear();
        self.mark_selection();
    }

    /// In a review, shows the move that would have been better than the next.
    fn point_out_mistake(&mut self) {
        let mistake = self.browsed.and_then(|moves| self.controller.review()?.mistake(moves));
        let Some(mistake) = mistake.filter(|_| self.view.marks.best.is_empty()) else { return };
        let board = self.shown().now().clone();
        let made = board.write_move(self.controller.record().moves()[mistake.number]);
        let percent = (100.0 * mistake.loss).round();
        self.view.marks.best = board.clicks(mistake.best);
        self.notice = say!(
            "a-move-lost-so-much",
            made = made,
            percent = percent,
            best = board.write_move(mistake.best)
        );
    }

    fn celebrate(&mut self) {
        let Some(Outcome::Won(winner)) = self.controller.record().outcome() else { return };
        let is_person =
            self.controller.opponent().is_none() || winner == self.controller.sitting().person();
        self.view.sounds.push(if is_person { Sound::Won } else { Sound::Lost });
        if is_person {
            self.view.celebration.begin();
        }
    }

    fn mark_selection(&mut self) {
        if self.may_move() {
            self.selection.mark(
                self.controller.record().now(),
                &self.view.grid,
                &mut self.view.marks,
            );
        }
    }
}

impl<G: Equipment> Tabletop for Table<G> {
    fn panels(&mut self, ui: &mut Ui) -> Option<Request> {
        self.controller.take_in_review();
        self.point_out_mistake();
        let glance = Glance {
            controller: &self.controller,
            preferences: &self.preferences,
            opponents: &self.opponents.offered,
            browsed: self.browsed,
            notice: &self.notice,
            is_idle: self.view.is_idle(),
            may_move: self.may_move(),
        };
        let mut request = None;
        for command in self.panels.show(ui, &glance) {
            match command {
                Command::Window(asked) => request = Some(asked),
                command => self.attempt(command),
            }
            ui.ctx().request_repaint();
        }
        request
    }

    fn title(&self) -> String {
        let is_busy = !self.view.is_idle() || self.controller.task().is_some();
        let is_ready = !is_busy && !self.controller.sitting().is_opponents_turn();
        Vec::from_iter(
            [bars::game_name(G::NAME)].into_iter().chain(is_ready.then_some(t("your-turn"))),
        )
        .join(": ")
    }

    fn is_covered(&self) -> bool {
        self.panels.dialog.is_some()
    }

    fn gesture(&mut self, gesture: Gesture, lens: &Lens) {
        let person = self.controller.sitting().person();
        let pixel = gesture.pixel();
        self.view.guided = pixel.map(|pixel| (person, lens.point_at(pixel, HOVER).truncate()));
        // A person need not wait for their own hand, but has to have seen the other side's move.
        let has_seen = self.view.acting_for().is_none_or(|colour| colour == person);
        let Some(pixel) = pixel.filter(|_| has_seen && self.may_move()) else { return };
        let at = lens.point_at(pixel, 0.4 * G::size(&self.view.grid).y).truncate();
        let Some(cell) = self.view.grid.cell_at(at) else { return };
        let board = self.controller.record().now();
        let legal = match gesture {
            Gesture::Press(_) => self.selection.press(board, cell),
            Gesture::Release(_) => self.selection.release(board, cell),
            Gesture::Hover(_) | Gesture::Leave => return,
        };
        match legal {
            Some(legal) => self.send(GameCommand::Play(vec![legal])),
            None => self.mark_selection(),
        }
    }

    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        let was_idle = self.view.is_idle();
        let pointer = self.view.guided;
        self.view.guided = pointer.filter(|_| self.may_move() && !self.is_covered());
        let mut is_moving =
            self.view.advance(self.preferences.settings.speed.apply(seconds), camera);
        self.view.guided = pointer;
        if self.view.is_idle() && !was_idle {
            self.view.settle(self.controller.record().now());
            self.celebrate();
        }
        if self.view.is_idle() && !self.is_covered() && self.browsed.is_none() {
            for event in self.controller.advance() {
                self.show(event);
                is_moving = true;
            }
        }
        is_moving
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(canvas, self.preferences.settings.hands);
    }

    fn sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.view.sounds)
    }

    fn preferences(&mut self) -> &mut Preferences {
        &mut self.preferences
    }

    fn complain(&mut self, words: String) {
        self.panels.dialog = Some(Dialog::Trouble(words));
    }
}
