//! The course of play at the table: whose turn it is, and what is thought, shown and saved.

mod commands;
mod files;
mod launch;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use egui::Ui;
use parking_lot::Mutex;
use sheshbesh_play::backgammon::game::{
    Action, DiceSource, Draft, Phase, Seat, Sitting, Situation,
};
use sheshbesh_play::backgammon::players::{EnginePlayer, Player, decide};
use sheshbesh_play::backgammon::study::Grade;
use sheshbesh_play::backgammon::{Analyst, Brain};

use super::advice::{Advice, Study};
use super::dialogs::Dialog;
use super::input::Holding;
use super::layout::Layout;
use super::thought::Thought;
use super::view::{Cue, Marks, View};
use super::{LoadWeights, NEAR};
use crate::scene::{Camera, Canvas, Lens, Quality};
use crate::settings::Settings;
use crate::thinker::Thinker;
use crate::window::{Gesture, Tabletop};
pub use commands::Command;

pub struct Table {
    pub sitting: Sitting,
    pub settings: Settings,
    pub view: View,
    pub thinker: Thinker<Thought>,
    /// The turn that a person is making.
    pub draft: Option<Draft>,
    pub holding: Option<Holding>,
    /// The place that the arrow keys have reached.
    pub cursor: Option<u8>,
    /// A move or a roll being typed.
    pub typing: Option<String>,
    pub advice: Option<Advice>,
    /// A match being stepped through, while the game waits.
    pub study: Option<Study>,
    pub dialog: Option<Dialog>,
    /// The last thing that happened, or went wrong.
    pub notice: String,
    pub renderer: String,
    /// With real dice: whoever is on roll has chosen not to double.
    awaits_dice: bool,
    /// The opponent's network. Hints and analysis come from the built-in one, the `adviser`.
    brain: Arc<dyn Brain>,
    adviser: Arc<dyn Brain>,
    guest: Option<Arc<Mutex<Box<dyn Player + Send>>>>,
    load: LoadWeights,
    /// Varies a weak level's mistakes from one sitting to the next.
    temper: u64,
    /// For settings and saved games.
    pub folder: PathBuf,
    /// Whether the last save failed, which the player is told only once.
    is_unsaved: bool,
}

impl Table {
    pub fn now(&self) -> Situation {
        *self.sitting.session.situation()
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.sitting.session.record().names()[seat.index()]
    }

    /// Whether a device plays in place of a level.
    pub fn has_guest(&self) -> bool {
        self.guest.is_some()
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        seat == NEAR || self.sitting.opponent.is_none()
    }

    /// Whether real dice have to be typed in next.
    pub fn needs_dice(&self) -> bool {
        let now = self.now();
        let must_roll = now.phase() == Phase::Opening
            || now.phase() == Phase::ToRoll && (self.awaits_dice || !now.may_double());
        must_roll && *self.sitting.session.dice() == DiceSource::Typed
    }

    /// Forgets everything about the situation that has just been left.
    fn moved_on(&mut self) {
        let now = self.now();
        self.draft = Draft::new(&now)
            .filter(|_| self.is_person(now.on_roll()) && now.forced_play().is_none());
        (self.holding, self.cursor, self.typing, self.advice, self.awaits_dice) =
            (None, None, None, None, false);
        self.thinker.forget();
        self.save();
    }

    /// Makes an action, or rolls if there is none, and has a hand act it out.
    fn perform(&mut self, action: Option<Action>) -> Result<()> {
        let before = self.now();
        let action = match action {
            Some(action) => self.sitting.session.act(action).map(|()| action)?,
            None if *self.sitting.session.dice() == DiceSource::Typed => {
                self.awaits_dice = true;
                return Ok(());
            }
            None => self.sitting.session.roll()?,
        };
        let (seat, now, layout) = (before.to_act(), self.now(), self.view.layout);
        let name = self.name(seat).to_owned();
        match action {
            Action::Open(winner, dice) => {
                self.view
                    .cue(Cue::Throw(NEAR, [(winner, dice.high()), (winner.other(), dice.low())]));
                self.notice = format!("{} wins the opening roll.", self.name(winner));
            }
            Action::Roll(dice) => {
                self.view.cue(Cue::Throw(seat, [(seat, dice.high()), (seat, dice.low())]))
            }
            Action::Play(candidate) => {
                let (play, by_hand) = (
                    candidate.play(),
                    self.draft.as_ref().is_some_and(|draft| draft.finished() == Some(action)),
                );
                if !by_hand {
                    self.view.settle(&before, before.position(), self.counted_by());
                    play.steps().iter().for_each(|&step| self.view.cue(Cue::Move(seat, step)));
                }
                let dice = if let Phase::ToMove(dice) = before.phase() {
                    dice.to_string()
                } else {
                    String::new()
                };
                self.notice = format!("{name} played {dice}: {play}.");
                if play.steps().is_empty() {
                    self.view.cue(Cue::Pause(seat));
                    self.notice = format!("{name} could not play {dice}.");
                }
            }
            Action::Double => {
                self.view.cue(Cue::Cube(seat, Layout::offered_cube(seat.other()), 2 * now.cube()));
                self.notice = format!("{name} doubles to {}.", 2 * now.cube());
            }
            Action::Take | Action::Beaver => {
                self.view.cue(Cue::Cube(seat, layout.cube(Some(seat)), now.cube()));
                self.notice =
                    format!("{name} {}.", if action == Action::Take { "takes" } else { "beavers" });
            }
            Action::Resign(loser, _) => self.notice = format!("{} resigns.", self.name(loser)),
            _ => self.notice = format!("{name} passes."),
        }
        self.moved_on();
        Ok(())
    }

    /// Whether a forced play or a roll without a choice comes next.
    fn goes_on_by_itself(&self) -> bool {
        let now = self.now();
        let must_roll =
            now.phase() == Phase::Opening || now.phase() == Phase::ToRoll && !now.may_double();
        now.forced_play().is_some() || must_roll && !self.needs_dice()
    }

    /// Takes the next step that needs nothing from a person, and says whether there was one.
    fn step_unasked(&mut self) -> Result<bool> {
        let now = self.now();
        if self.goes_on_by_itself() {
            return self.perform(now.forced_play()).map(|()| true);
        }
        let is_due = now.to_act() != NEAR && now.outcome().is_none() && !self.needs_dice();
        let Some(level) = self.sitting.opponent.filter(|_| is_due) else { return Ok(false) };
        let brain = level.cloud(self.brain.clone(), self.temper);
        match self.guest.clone() {
            Some(guest) => self.thinker.start_with("Thinking…", guest, move |guest| {
                Thought::Decision(decide(guest.as_mut(), &now))
            }),
            None => self.thinker.start("Thinking…", move || {
                let mut player = EnginePlayer::new(Analyst::new(&brain, level.depth()));
                Thought::Decision(decide(&mut player, &now))
            }),
        }
        Ok(false)
    }

    fn take_in(&mut self, thought: Thought) -> Result<()> {
        match thought {
            Thought::Review(action, Some(review)) if review.grade() == Some(Grade::Blunder) => {
                self.dialog = Some(Dialog::Tutor(action, review))
            }
            Thought::Decision(Err(fault)) => {
                self.guest = None;
                self.dialog = Some(Dialog::Trouble(format!(
                    "The built-in opponent takes over, because {fault}."
                )))
            }
            Thought::Decision(Ok(action))
            | Thought::Review(action, _)
            | Thought::Resignation(action @ Some(_)) => self.perform(action)?,
            Thought::Resignation(None) => {
                self.notice =
                    format!("{} declines, and plays on for more.", self.name(NEAR.other()))
            }
            Thought::Plays(plays) => self.advice = Some(Advice::Plays(plays)),
            Thought::Cube(verdict) => self.advice = Some(Advice::Cube(verdict)),
            Thought::Rollouts(lines) => self.advice = Some(Advice::Rollouts(lines)),
            Thought::Analysis(record, analysis) => {
                self.study = Study::new(record, analysis);
                self.notice =
                    if self.study.is_some() { "" } else { "There is no move to analyse." }.into();
                self.put_back();
                self.view.interrupt();
            }
        }
        Ok(())
    }

    fn counted_by(&self) -> Seat {
        if self.sitting.opponent.is_some() { NEAR } else { self.now().on_roll() }
    }

    /// Brings the view into line with the game, or with the match being studied.
    fn show(&mut self) {
        self.view.layout.mirrored = self.settings.mirrored;
        if let Some(study) = &self.study {
            let situation = study.moment().situation;
            self.view.settle(&situation, situation.position(), situation.on_roll());
            self.view.marks = study.marks();
            return;
        }
        let now = self.now();
        if self.view.is_idle() && self.holding.is_none() {
            self.view.settle(
                &now,
                self.draft.as_ref().map_or(now.position(), Draft::position),
                self.counted_by(),
            );
        }
        let last = self.sitting.session.record().last_play();
        let untouched = self.draft.as_ref().is_none_or(Draft::is_empty) && self.holding.is_none();
        self.view.marks = Marks {
            seat: Some(now.on_roll()),
            targets: self
                .holding
                .as_ref()
                .map(|holding| holding.targets.clone())
                .unwrap_or_default(),
            cursor: self.cursor,
            best: self.advice.as_ref().and_then(Advice::best_play).filter(|_| untouched),
            mistake: None,
            last: last.filter(|_| self.draft.as_ref().is_none_or(Draft::is_empty)),
        };
    }

    /// Puts a failure in the notice.
    pub fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.notice = format!("Sorry, {error:#}.");
        }
    }
}

impl Tabletop for Table {
    const GAME: &str = "backgammon";

    fn panels(&mut self, ui: &mut Ui) -> Option<Camera> {
        let mut view = None;
        for command in super::panels::show(self, ui) {
            if let Command::Look(camera) = command {
                view = Some(camera);
            }
            let done = self.obey(command, ui.ctx());
            self.report(done);
            ui.ctx().request_repaint();
        }
        view
    }

    fn is_ready(&self) -> bool {
        let is_theirs = self.is_person(self.now().to_act())
            || self.now().outcome().is_some()
            || self.needs_dice();
        let is_waiting = is_theirs && !self.goes_on_by_itself();
        is_waiting && self.view.is_idle() && self.study.is_none() && self.thinker.doing().is_none()
    }

    fn is_covered(&self) -> bool {
        self.dialog.is_some()
    }

    fn gesture(&mut self, gesture: Gesture, lens: &Lens) {
        let done = self.follow(gesture, lens);
        self.report(done);
    }

    fn advance(&mut self, seconds: f32, camera: &Camera) -> bool {
        let was_ready = self.is_ready();
        let guided = self.view.guided.take();
        let mover = if self.sitting.opponent.is_some() { NEAR } else { self.now().to_act() };
        let follows =
            self.is_person(self.now().to_act()) && self.study.is_none() && self.dialog.is_none();
        self.view.guided = guided.filter(|_| follows).map(|(_, at)| (mover, at));
        let mut moving = self.view.advance(self.settings.speed.apply(seconds), camera);
        self.view.guided = guided;
        self.show();
        if self.view.is_idle() && self.dialog.is_none() {
            let changed = match self.thinker.take() {
                Some(thought) => self.take_in(thought).map(|()| true),
                None if self.thinker.doing().is_none() && self.study.is_none() => {
                    self.step_unasked()
                }
                None => Ok(false),
            };
            moving |= matches!(changed, Ok(true));
            self.report(changed.map(drop));
        }
        // The panels were laid out before this, and need another frame to catch up.
        moving || was_ready != self.is_ready()
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(canvas, &self.settings);
    }

    fn quality(&self) -> Quality {
        self.settings.quality
    }

    fn drawn_by(&mut self, description: &str) {
        self.renderer = description.into();
    }
}
