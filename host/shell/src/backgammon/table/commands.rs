//! What a person can ask of the table, by button, menu or key.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use sheshbesh_engine::backgammon::{Dice, Win};
use sheshbesh_play::backgammon::formats::{gnubg_id, read_position, xgid};
use sheshbesh_play::backgammon::game::{Action, Draft, Phase, Record, Seat, Session};
use sheshbesh_play::backgammon::players::{EnginePlayer, Level, Player};
use sheshbesh_play::backgammon::study::{analyze, review, rollout_lines};
use sheshbesh_play::backgammon::{Analyst, Depth};

use super::super::dialogs::{Dialog, FileFor};
use super::super::thought::Thought;
use super::{NEAR, Table};
use crate::scene::Camera;
use crate::settings::Settings;
use crate::window::Tabletop;

const ADVISER: u8 = 2;
const HINTS: usize = 6;
const TRIALS: u64 = 648;

pub enum Command {
    /// Roll, confirm the turn, or start the next game.
    Proceed,
    /// An action, which the tutor sees first.
    Attempt(Action),
    /// An action, or a roll, whatever the tutor said.
    Insist(Option<Action>),
    /// A move or a roll, as it was typed.
    Typed(String),
    StartTyping,
    Resign(Win),
    Undo,
    /// Takes back the last roll of real dice.
    Retype,
    /// Drops whatever is held, shown or being worked out.
    Cancel,
    /// Moves the keyboard's cursor by this many places.
    Cursor(i32),
    /// Lifts or sets down a checker at the cursor.
    Select,
    Hint,
    Rollout,
    Analyze,
    /// Steps through a match by this many moves, or by mistakes.
    Browse {
        by: i32,
        mistakes: bool,
    },
    Show(Dialog),
    Start(Box<Session>, Option<Level>),
    Copy {
        as_xgid: bool,
    },
    Paste(String),
    File(FileFor, PathBuf),
    Change(Settings),
    /// Moves the camera, which is the window's.
    Look(Camera),
}

impl Table {
    pub fn obey(&mut self, command: Command, context: &egui::Context) -> Result<()> {
        let shown = self.study.as_ref().map_or(self.now(), |study| study.moment().situation);
        match command {
            Command::Show(dialog) => self.dialog = Some(dialog),
            Command::Change(settings) => self.change(settings)?,
            Command::Start(session, opponent) => self.start(*session, opponent),
            Command::File(purpose, file) => self.use_file(purpose, &file)?,
            Command::Copy { as_xgid } => {
                let id = if as_xgid { xgid(&shown) } else { gnubg_id(&shown) };
                self.notice = format!("Copied {id}");
                context.copy_text(id);
            }
            Command::Paste(text) => {
                let (names, start) = (
                    self.sitting.session.record().names().clone(),
                    read_position(text.trim())?.with_on_roll(NEAR),
                );
                self.start(
                    Session::starting_at(names, start, self.fresh_dice()?),
                    self.sitting.opponent,
                );
            }
            Command::Browse { by, mistakes } => {
                self.study.iter_mut().for_each(|study| study.browse(by, mistakes));
                self.view.interrupt();
            }
            Command::Analyze => self.analyze(self.sitting.session.record().clone()),
            Command::Cancel => {
                self.put_back();
                if self.study.take().is_some() {
                    self.view.interrupt();
                }
                (self.advice, self.cursor, self.typing) = (None, None, None);
                self.thinker.forget();
            }
            Command::Undo if self.study.is_none() => self.undo()?,
            Command::Retype if self.study.is_none() => self.retype()?,
            Command::Resign(_) if self.study.is_some() => {
                bail!("the analysis has to be closed first")
            }
            Command::Resign(win) => self.resign(win)?,
            _ if !self.is_ready() => {}
            command => self.play(command)?,
        }
        Ok(())
    }

    /// The commands that need it to be a person's turn.
    pub fn play(&mut self, command: Command) -> Result<()> {
        let (now, brain) = (self.now(), self.adviser.clone());
        match command {
            Command::Proceed => self.proceed()?,
            Command::Attempt(action) => self.attempt(Some(action))?,
            Command::Insist(action) => self.perform(action)?,
            Command::StartTyping if self.draft.is_some() => self.typing = Some(String::new()),
            Command::Typed(text) => {
                let action = match now.phase() {
                    Phase::ToMove(_) => {
                        // It may be the whole play, or what is left of it.
                        let made = self.draft.iter().flat_map(Draft::steps);
                        let rest: String =
                            made.map(|step| format!("{step} ")).chain([text.clone()]).collect();
                        now.read_play(&rest).or_else(|fault| now.read_play(&text).or(Err(fault)))?
                    }
                    _ => now.read_roll(&text, NEAR)?,
                };
                if matches!(action, Action::Play(_)) {
                    self.attempt(Some(action))?
                } else {
                    self.perform(Some(action))?
                }
            }
            Command::Cursor(by) => self.move_cursor(by),
            Command::Select if self.cursor.is_none() => self.proceed()?,
            Command::Select => self.select(),
            Command::Hint | Command::Rollout
                if matches!(now.phase(), Phase::Opening | Phase::Over(_)) =>
            {
                bail!("there is nothing to decide")
            }
            Command::Hint => self.thinker.start("Looking ahead…", move || {
                let mut analyst = Analyst::new(&brain, Depth::ply(ADVISER));
                match now.phase() {
                    Phase::ToMove(dice) => {
                        Thought::Plays(analyst.rank(now.position(), dice, now.stakes(), HINTS))
                    }
                    _ => Thought::Cube(analyst.cube(now.position(), now.stakes())),
                }
            }),
            Command::Rollout => self.thinker.start_long("Rolling out…", move |is_wanted| {
                Thought::Rollouts(rollout_lines(
                    &now,
                    &brain,
                    Depth::ply(0),
                    3,
                    (TRIALS, 1),
                    &|_| is_wanted(),
                ))
            }),
            _ => {}
        }
        Ok(())
    }

    fn proceed(&mut self) -> Result<()> {
        match (self.now().phase(), self.draft.as_ref().and_then(|draft| draft.finished())) {
            (Phase::Over(_), _) if self.now().match_winner().is_some() => {
                self.dialog = Some(Dialog::new_game(self))
            }
            (Phase::Over(_), _) => {
                self.sitting.session.next_game()?;
                self.view.interrupt();
                self.moved_on();
            }
            (Phase::ToRoll, _) => self.attempt(None)?,
            (_, Some(play)) => self.attempt(Some(play))?,
            _ => {}
        }
        Ok(())
    }

    fn attempt(&mut self, action: Option<Action>) -> Result<()> {
        let (now, brain) = (self.now(), self.adviser.clone());
        // To the tutor any roll is the same decision: not to double.
        let judged = action.unwrap_or(Action::Roll(Dice::ALL[0]));
        now.after(judged)?;
        self.put_back();
        if !self.settings.tutor {
            return self.perform(action);
        }
        self.thinker.start("The tutor is looking…", move || {
            Thought::Review(
                action,
                review(&mut Analyst::new(&brain, Depth::ply(ADVISER)), &now, judged),
            )
        });
        Ok(())
    }

    fn resign(&mut self, win: Win) -> Result<()> {
        let (now, brain) = (self.now(), self.brain.clone());
        let loser = if self.sitting.opponent.is_some() { NEAR } else { now.to_act() };
        let action = Action::Resign(loser, now.points_for(win));
        now.after(action)?;
        self.put_back();
        if self.sitting.opponent.is_none() {
            return self.perform(Some(action));
        }
        self.thinker.start("Thinking…", move || {
            let mut opponent = EnginePlayer::new(Analyst::new(&brain, Depth::ply(ADVISER)));
            Thought::Resignation(opponent.accepts_resignation(&now, loser, win).then_some(action))
        });
        Ok(())
    }

    /// The last checker of this turn, or else the last confirmed choice.
    fn undo(&mut self) -> Result<()> {
        self.put_back();
        if self.draft.as_mut().is_some_and(|draft| draft.undo()) {
            self.cursor = None;
            self.thinker.forget();
            return Ok(());
        }
        let people: Vec<_> = Seat::BOTH.into_iter().filter(|&seat| self.is_person(seat)).collect();
        if !self.sitting.session.undo(&people) {
            return self
                .retype()
                .map_err(|_| anyhow!("there is nothing to take back in this game"));
        }
        self.view.interrupt();
        self.moved_on();
        self.notice = "Taken back. The dice stay the same.".into();
        Ok(())
    }

    fn retype(&mut self) -> Result<()> {
        if !self.sitting.session.retype_roll() {
            bail!("no real dice have been typed in this game");
        }
        self.view.interrupt();
        self.moved_on();
        (self.awaits_dice, self.notice) = (true, "The roll is taken back.".into());
        Ok(())
    }

    pub(super) fn analyze(&mut self, record: Record) {
        let brain = self.adviser.clone();
        self.thinker.start_long("Analysing…", move |is_wanted| {
            let analysis = analyze(&record, &brain, Depth::ply(ADVISER), is_wanted);
            Thought::Analysis(record, analysis)
        });
    }
}
