//! The table's end of the controller: it passes commands in, and shows the events that come out.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use egui::Ui;
use sheshbesh_play::backgammon::Brain;
use sheshbesh_play::backgammon::formats::{gnubg_id, read_position, xgid};
use sheshbesh_play::backgammon::game::{Action, DiceSource, Draft, Session, Situation};
use sheshbesh_play::backgammon::study::Decision;
use sheshbesh_play::internal::backgammon::{Controller, Event, Prompt};

use super::advice::Advice;
use super::command::{Command, FileFor, GameCommand, Question};
use super::dialogs::Dialog;
use super::files::Opened;
use super::glance::Glance;
use super::input::Input;
use super::layout::NEAR;
use super::panels::{GAME, Panels};
use super::study::Study;
use super::view::{Marks, View};
use super::{files, staging};
use crate::controls::dialog;
use crate::jobs;
use crate::scene::{Camera, Canvas, Lens, Quality};
use crate::settings::{Preferences, Settings};
use crate::window::{Gesture, Tabletop, Wake};

/// Loads weights by the name of a file, or the built-in ones when there is no name.
pub type LoadWeights = fn(Option<&str>) -> Result<Arc<dyn Brain>>;

pub struct Table {
    controller: Controller,
    preferences: Preferences,
    view: View,
    input: Input,
    panels: Panels,
    advice: Option<Advice>,
    study: Option<Study>,
    notice: String,
    load: LoadWeights,
    wake: Wake,
}

impl Table {
    pub fn new(
        controller: Controller,
        preferences: Preferences,
        dialog: Option<Dialog>,
        load: LoadWeights,
        wake: Wake,
    ) -> Self {
        let mut table = Self {
            controller,
            preferences,
            view: View::default(),
            input: Input::default(),
            panels: Panels { dialog, typing: None },
            advice: None,
            study: None,
            notice: String::new(),
            load,
            wake,
        };
        table.update_view();
        table
    }

    /// What the controller is waiting for, once the table has caught up with it.
    fn prompt(&self) -> Option<Prompt> {
        let is_busy =
            !self.view.is_idle() || self.study.is_some() || self.controller.task().is_some();
        self.controller.prompt().filter(|_| !is_busy)
    }

    /// The situation on the board.
    fn shown(&self) -> Situation {
        self.study.as_ref().map_or(self.controller.now(), |study| study.moment().situation)
    }

    /// Obeys a command, or says in the status line why not.
    fn attempt(&mut self, command: Command) {
        if let Err(error) = self.obey(command) {
            self.notice = format!("Sorry, {error:#}.");
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let prompt = self.prompt();
        match command {
            Command::Game(command) => self.send(command)?,
            Command::Cancel => self.cancel()?,
            Command::Analyze => {
                self.send(GameCommand::Analyze(self.controller.session().record().clone()))?;
            }
            Command::Browse(step) => {
                self.study.iter_mut().for_each(|study| study.browse(step));
                self.view.interrupt();
            }
            Command::Ask(question) => self.ask(question),
            Command::Tell(words) => self.notice = words.into(),
            Command::SetUp(id) => self.set_up(read_position(&id)?)?,
            Command::File(purpose, file) => self.use_file(purpose, &file)?,
            Command::Change(settings) => self.change(settings)?,
            // These are the window's business.
            Command::Look(_) | Command::CopyXgid | Command::CopyGnubgId => {}
            _ if prompt.is_none() => {}
            Command::StartTyping if self.controller.draft().is_none() => {}
            Command::StartTyping => self.panels.typing = Some(String::new()),
            Command::Typed(text) => {
                self.obey(Command::act(read_typed(&self.controller, &text)?))?
            }
            Command::Cursor(by) => {
                self.input.move_cursor(by, &self.controller, &mut self.view.stage)
            }
            Command::Select if self.input.cursor.is_some() => {
                if let Some(command) = self.input.select(&self.controller, &mut self.view.stage) {
                    self.obey(command)?;
                }
                self.obey(Command::Cursor(0))?;
            }
            Command::Select | Command::Proceed => self.proceed()?,
        }
        Ok(())
    }

    /// Passes a command to the controller, unless it is about something that is not on the board.
    fn send(&mut self, command: GameCommand) -> Result<()> {
        use GameCommand::{Decide, Hint, Insist, Resign, Retype, Rollout, Undo};
        match command {
            Decide(_) | Insist(_) | Hint | Rollout if self.prompt().is_none() => return Ok(()),
            Undo | Retype if self.study.is_some() => return Ok(()),
            Resign(_) if self.study.is_some() => bail!("the analysis has to be closed first"),
            Decide(_) | Resign(_) | Undo => self.put_back(),
            _ => {}
        }
        for event in self.controller.obey(command)? {
            self.show(event);
        }
        Ok(())
    }

    fn put_back(&mut self) {
        self.input.put_back(&self.controller, &mut self.view.stage);
    }

    fn ask(&mut self, question: Question) {
        self.panels.dialog = Some(Dialog::of(question, &self.controller, &self.preferences));
    }

    fn proceed(&mut self) -> Result<()> {
        match (self.prompt(), self.controller.draft().and_then(Draft::finished)) {
            (Some(Prompt::MatchOver), _) => self.ask(Question::NewGame),
            (Some(Prompt::NextGame), _) => self.send(GameCommand::NextGame)?,
            (Some(Prompt::RollOrDouble), _) => self.send(GameCommand::Decide(Decision::Roll))?,
            (_, Some(play)) => self.send(GameCommand::Decide(Decision::Act(play)))?,
            _ => {}
        }
        Ok(())
    }

    fn cancel(&mut self) -> Result<()> {
        self.put_back();
        self.forget_situation();
        if self.study.take().is_some() {
            self.view.interrupt();
        }
        self.send(GameCommand::Cancel)
    }

    /// Starts a game from a position, with the same players and the same kind of dice.
    fn set_up(&mut self, position: Situation) -> Result<()> {
        let start = position.with_on_roll(NEAR);
        let names = self.controller.session().record().names().clone();
        let dice =
            if self.controller.has_real_dice() { DiceSource::Typed } else { DiceSource::secret()? };
        let session = Session::starting_at(names, start, dice);
        self.send(GameCommand::Start(session.into(), self.controller.sitting().opponent))
    }

    fn open(&mut self, file: &Path) -> Result<()> {
        match files::open(file)? {
            Opened::Game(start) => self.send(start),
            Opened::Position(position) => self.set_up(position),
            Opened::Match(record, notices) => {
                let words = notices.join("\n");
                self.panels.dialog = (!words.is_empty()).then_some(Dialog::Trouble(words));
                self.send(GameCommand::Analyze(record))
            }
        }
    }

    fn use_file(&mut self, purpose: FileFor, file: &Path) -> Result<()> {
        let sitting = self.controller.sitting();
        match purpose {
            FileFor::Opening => return self.open(file),
            FileFor::Weights => {
                let weights = Some(std::path::absolute(file)?);
                return self.change(Settings { weights, ..self.preferences.settings.clone() });
            }
            FileFor::Saving => files::save(file, sitting, self.study.as_ref())?,
            FileFor::Report => files::save_report(file, sitting, self.study.as_ref())?,
        }
        self.notice = format!("Wrote {}", file.display());
        Ok(())
    }

    fn change(&mut self, settings: Settings) -> Result<()> {
        if settings.weights != self.preferences.settings.weights {
            let name = settings.weights.as_deref().and_then(Path::to_str);
            self.controller.players.opponent = (self.load)(name)?;
            self.notice = "The network is loaded.".into();
        }
        self.controller.tutor = settings.tutor;
        self.put_back();
        self.preferences.change(settings)
    }

    fn show(&mut self, event: Event) {
        match event {
            Event::Job(job) => jobs::spawn(job, &self.wake),
            Event::Acted { before, action, is_drafted } => {
                if !is_drafted {
                    staging::act_out(&mut self.view, &self.controller, &before, action);
                }
                if let Some(words) = staging::describe(&self.controller, &before, action) {
                    self.notice = words;
                }
                self.forget_situation();
            }
            Event::Moved(steps) => {
                let to = steps[steps.len() - 1].to;
                self.view.stage.let_go(self.controller.now().on_roll(), to, &steps);
            }
            Event::MoveTakenBack => self.input.cursor = None,
            Event::ChoiceTakenBack => self.jump("Taken back. The dice stay the same."),
            Event::RollTakenBack => self.jump("The roll is taken back."),
            Event::NextGame | Event::Started => self.jump(""),
            Event::DiceWanted => {}
            Event::Blunder(decision, review) => {
                self.panels.dialog = Some(Dialog::Tutor(decision, review.loss));
            }
            Event::Declined(_) => {
                let name = self.controller.name(NEAR.other());
                self.notice = format!("{name} declines, and plays on for more.");
            }
            Event::Plays(_, plays) => self.advice = Some(Advice::Plays(plays)),
            Event::Cube(verdict) => self.advice = Some(Advice::Cube(verdict)),
            Event::Rollouts(lines) => self.advice = Some(Advice::Rollouts(lines)),
            Event::Analysis(record, analysis) => {
                self.put_back();
                self.view.interrupt();
                self.study = Study::new(record, *analysis);
                let has_moves = self.study.is_some();
                self.notice = if has_moves { "" } else { "There is no move to analyse." }.into();
            }
            Event::OpponentFailed(fault) => {
                let words = format!("The built-in opponent takes over, because {fault}.");
                self.panels.dialog = Some(Dialog::Trouble(words));
            }
            Event::NotSaved(fault) => {
                self.panels.dialog = Some(Dialog::Trouble(dialog::unsaved(&fault)));
            }
        }
    }

    /// Goes to the controller's situation at once, with nothing acted out.
    fn jump(&mut self, notice: &str) {
        self.forget_situation();
        self.view.interrupt();
        self.study = None;
        self.notice = notice.into();
    }

    fn forget_situation(&mut self) {
        self.input = Input::default();
        self.panels.typing = None;
        self.advice = None;
    }

    /// Brings the view into line with the game, or with the match being studied.
    fn update_view(&mut self) {
        let now = self.shown();
        self.view.stage.layout.mirrored = self.preferences.settings.mirrored;
        if let Some(study) = &self.study {
            self.view.stage.settle(&now, now.position(), now.on_roll());
            self.view.marks = study.marks();
            return;
        }
        let draft = self.controller.draft();
        let targets = self.input.targets();
        if self.view.is_idle() && targets.is_none() {
            let position = draft.map_or(now.position(), Draft::position);
            self.view.stage.settle(&now, position, staging::counted_by(&self.controller));
        }
        let is_unmoved = draft.is_none_or(Draft::is_empty);
        let best = self.advice.as_ref().and_then(Advice::best_play);
        self.view.marks = Marks {
            seat: Some(now.on_roll()),
            targets: targets.unwrap_or_default().to_vec(),
            cursor: self.input.cursor,
            best: best.filter(|_| is_unmoved && targets.is_none()),
            mistake: None,
            last: self.controller.session().record().last_play().filter(|_| is_unmoved),
        };
    }

    /// Moves the hands. One follows the pointer only while a person has something to do with it.
    fn animate(&mut self, seconds: f32, camera: &Camera) -> bool {
        let to_act = self.controller.now().to_act();
        let is_free = self.study.is_none() && self.panels.dialog.is_none();
        let follows = is_free && self.controller.is_person(to_act);
        let pointer = self.view.stage.guided;
        self.view.stage.guided = pointer.filter(|_| follows).map(|(_, at)| (to_act, at));
        let is_moving = self.view.advance(self.preferences.settings.speed.apply(seconds), camera);
        self.view.stage.guided = pointer;
        is_moving
    }
}

/// Real dice, a whole play, or what is left of one.
fn read_typed(controller: &Controller, text: &str) -> Result<Action> {
    let now = controller.now();
    let Some(draft) = controller.draft() else { return Ok(now.read_roll(text, NEAR)?) };
    let made: String = draft.steps().map(|step| format!("{step} ")).collect();
    Ok(now.read_play(&(made + text)).or_else(|fault| now.read_play(text).or(Err(fault)))?)
}

impl Tabletop for Table {
    const GAME: &str = GAME;

    fn panels(&mut self, ui: &mut Ui) -> Option<Camera> {
        let glance = Glance {
            prompt: self.prompt(),
            controller: &self.controller,
            preferences: &self.preferences,
            advice: self.advice.as_ref(),
            study: self.study.as_ref(),
            notice: &self.notice,
            is_throwing: self.view.is_throwing(),
        };
        let mut destination = None;
        for command in self.panels.show(ui, &glance) {
            match command {
                Command::Look(camera) => destination = Some(camera),
                Command::CopyXgid => self.notice = copy(ui, xgid(&self.shown())),
                Command::CopyGnubgId => self.notice = copy(ui, gnubg_id(&self.shown())),
                command => self.attempt(command),
            }
            ui.ctx().request_repaint();
        }
        destination
    }

    fn is_ready(&self) -> bool {
        self.prompt().is_some()
    }

    fn is_covered(&self) -> bool {
        self.panels.dialog.is_some()
    }

    fn gesture(&mut self, gesture: Gesture, lens: &Lens) {
        let prompt = self.prompt();
        let stage = &mut self.view.stage;
        if let Some(command) = self.input.follow(gesture, lens, prompt, &self.controller, stage) {
            self.attempt(command);
        }
    }

    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        let was_ready = self.is_ready();
        let mut is_moving = self.animate(seconds, camera);
        self.update_view();
        // While a match is studied the game waits, but another analysis may still come in.
        let is_paused = self.study.is_some() && self.controller.task().is_none();
        if self.view.is_idle() && !self.is_covered() && !is_paused {
            for event in self.controller.advance() {
                self.show(event);
                is_moving = true;
            }
        }
        // The panels were laid out before this, and need another frame to catch up.
        is_moving || was_ready != self.is_ready()
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(canvas, &self.preferences.settings);
    }

    fn quality(&self) -> Quality {
        self.preferences.settings.quality
    }

    fn drawn_by(&mut self, description: &str) {
        self.preferences.renderer = description.into();
    }
}

/// Puts an ID on the clipboard, and gives the words that say so.
fn copy(ui: &Ui, id: String) -> String {
    let words = format!("Copied {id}");
    ui.ctx().copy_text(id);
    words
}
