//! Sorting what a person asks for.

use std::path::Path;

use anyhow::{Context, Result, bail};
use egui::OutputCommand;
use sheshbesh_play::backgammon::formats::{gnubg_id, read_position, write_mat, xgid};
use sheshbesh_play::backgammon::game::{Action, Draft, Situation};
use sheshbesh_play::backgammon::study::{Decision, html_report_with};
use sheshbesh_play::files::Claim;
use sheshbesh_play::internal::backgammon::{Prompt, Sitting};
use sheshbesh_play::internal::desk::{Ask, Browse, Editor, Quiz, Room, Subject};

use super::super::command::{Command, DeskCommand, FileFor, GameCommand, Question, Use};
use super::super::dialogs::Dialog;
use super::super::errands::{Errand, Portrait};
use super::super::layout::NEAR;
use super::super::status;
use super::{Table, turn};
use crate::settings::Settings;
use crate::words::{say, t};

impl Table {
    pub(super) fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Game(command) => self.send(command)?,
            Command::Desk(command) => self.consult(command)?,
            Command::Errand(Errand::Resume(file)) if self.controller.sitting().is_in(&file) => {
                self.consult(DeskCommand::CloseAll)?
            }
            Command::Errand(errand) => self.send_out(errand),
            Command::StopAdding => self.errands.stop_adding(),
            Command::Cancel => self.cancel()?,
            Command::Analyze => self.analyze()?,
            Command::Use(what) => self.use_board(what)?,
            Command::SetUp(id, what) => {
                self.use_position(read_position(&id)?.with_on_roll(NEAR), what)?
            }
            Command::Practise(situations) => {
                let quiz = Quiz::new(situations).context(t("there-is-no-decision-in"))?;
                self.consult(Room::Practice(quiz).into())?;
            }
            Command::PointAtNext => {
                if let Some(open) = self.desk.inquiry() {
                    self.panels.pointing.choose_next(open);
                }
            }
            Command::PointAt(row) => {
                if let Some(open) = self.desk.inquiry() {
                    self.panels.pointing.choose(open, row);
                }
            }
            Command::Ask(question) => self.ask(question),
            Command::Tell(words) => self.notice = words.into(),
            Command::File(purpose, file) => self.use_file(purpose, &file)?,
            Command::Begin(session, opponent, tutor) => {
                self.send(GameCommand::Start(session, opponent))?;
                self.change(Settings { tutor, ..self.preferences.settings.clone() })?;
            }
            Command::Change(settings) => self.change(settings)?,
            // That is the window's business.
            Command::Window(_) => {}
            command => self.obey_on_board(command)?,
        }
        Ok(())
    }

    /// The commands that are about the checkers.
    fn obey_on_board(&mut self, command: Command) -> Result<()> {
        let is_prompted = self.prompt().is_some();
        let turn = turn(&self.controller, &self.desk);
        let stage = &mut self.view.stage;
        match (command, self.desk.room()) {
            (Command::Cursor(by), Some(Room::Editor(_))) => self.placing.move_cursor(by),
            (Command::Place(placement), Some(Room::Editor(editor))) => {
                if let Some(edit) = self.placing.place(placement, editor) {
                    self.obey(Command::edit(edit))?;
                }
            }
            _ if !is_prompted => {}
            (Command::StartTyping, _) => self.panels.typing = turn.draft.map(|_| String::new()),
            (Command::Typed(text), _) => {
                let action = read_typed(&self.shown()?, turn.draft, &text)?;
                self.obey(Command::act(action))?;
            }
            (Command::Gather(sources, to), _) => {
                sources
                    .into_iter()
                    .try_for_each(|from| self.send(GameCommand::Move { from, to }))?;
            }
            (Command::Cursor(by), _) => self.input.move_cursor(by, turn, stage),
            (Command::Select, _) if self.input.cursor.is_some() => {
                if let Some(command) = self.input.select(turn, stage) {
                    self.obey(command)?;
                }
                self.obey(Command::Cursor(0))?;
            }
            (Command::Select | Command::Proceed, _) => self.proceed()?,
            _ => {}
        }
        Ok(())
    }

    /// The situation on the board.
    fn shown(&self) -> Result<Situation> {
        match self.desk.room_on_board() {
            Some(Room::Editor(editor)) => Ok(editor.situation()?),
            _ => self.glance().shown().context(t("there-is-no-position-on")),
        }
    }

    pub(super) fn put_back(&mut self) {
        self.input.put_back(turn(&self.controller, &self.desk), &mut self.view.stage);
    }

    fn ask(&mut self, question: Question) {
        self.panels.dialog =
            Some(Dialog::of(question, &self.controller, &self.preferences.settings));
    }

    fn proceed(&mut self) -> Result<()> {
        let finished = turn(&self.controller, &self.desk).draft.and_then(Draft::finished);
        match (self.prompt(), finished) {
            (Some(Prompt::MatchOver), _) => self.ask(Question::NewGame),
            (Some(Prompt::NextGame), _) => self.send(GameCommand::NextGame)?,
            (Some(Prompt::RollOrDouble), _) => self.send(GameCommand::Decide(Decision::Roll))?,
            (_, Some(play)) => self.send(GameCommand::Decide(Decision::Act(play)))?,
            _ => {}
        }
        Ok(())
    }

    fn cancel(&mut self) -> Result<()> {
        let is_busy = self.input.targets().is_some() || self.panels.typing.is_some();
        self.drop_input();
        if is_busy {
            Ok(())
        } else if self.desk.room().is_some() || self.desk.analysed().is_some() {
            self.consult(DeskCommand::Close)
        } else {
            self.send(GameCommand::Cancel)
        }
    }

    fn analyze(&mut self) -> Result<()> {
        match self.desk.room() {
            Some(Room::Summary(summary)) => {
                self.consult(DeskCommand::Browse(Browse::To(summary.index())))
            }
            _ => self.consult(DeskCommand::Review(self.controller.session().record().clone())),
        }
    }

    fn use_board(&mut self, what: Use) -> Result<()> {
        let shown = self.shown()?;
        match (what, self.desk.room_on_board()) {
            (Use::Hint | Use::Rollout, None) if self.prompt().is_none() => return Ok(()),
            (Use::Hint | Use::Rollout, None) => {
                let subject = Subject::new(shown, self.controller.proposal());
                self.consult(Room::Hint(subject.context(t("nothing-to-decide"))?).into())?;
            }
            (Use::Hint | Use::Rollout, Some(Room::Practice(quiz))) if !quiz.is_answered() => {
                bail!(t("the-problem-has-to-be"))
            }
            (Use::Hint | Use::Rollout, Some(room)) if !matches!(room, Room::Editor(_)) => {}
            (Use::Edit, _) => return self.use_position(self.as_seen(shown), what),
            _ => return self.use_position(shown, what),
        }
        if what == Use::Rollout { self.roll_out() } else { Ok(()) }
    }

    pub(super) fn use_position(&mut self, situation: Situation, what: Use) -> Result<()> {
        match what {
            Use::Hint | Use::Rollout => {
                Subject::new(situation, None).context(t("nothing-to-decide-there"))?;
                self.consult(Room::Position(situation).into())?;
                if what == Use::Rollout {
                    self.roll_out()?;
                }
            }
            Use::Edit => self.consult(Room::Editor(Editor::new(&situation)).into())?,
            Use::Play => self.start_from(situation)?,
            Use::CopyXgid => self.copy(xgid(&situation)),
            Use::CopyGnubgId => self.copy(gnubg_id(&situation)),
            Use::CopyPicture => self.picture(None)?,
        }
        Ok(())
    }

    fn roll_out(&mut self) -> Result<()> {
        let rows = self.desk.inquiry().map(|inquiry| inquiry.rows()).unwrap_or_default();
        if !rows.is_empty() && rows.iter().all(|row| !row.is_ticked) {
            bail!(t("no-play-is-ticked"));
        }
        self.consult(DeskCommand::Ask(Ask::Rollout))
    }

    fn copy(&mut self, id: String) {
        self.notice = say!("copied", id = id);
        self.copied = Some(OutputCommand::CopyText(id));
    }

    fn picture(&mut self, file: Option<Claim>) -> Result<()> {
        let shown = self.shown()?;
        let glance = self.glance();
        let caption = status::caption(&shown, &glance);
        let portrait = Portrait {
            situation: self.as_seen(shown),
            is_flipped: self.view.stage.is_flipped,
            caption,
            settings: self.preferences.settings.clone(),
        };
        self.send_out(Errand::Picture(portrait.into(), file));
        Ok(())
    }

    fn use_file(&mut self, purpose: FileFor, file: &Path) -> Result<()> {
        let sitting = self.controller.sitting();
        let reviewed = match self.desk.room() {
            Some(Room::Review(review)) => Some(review.judged()),
            _ => None,
        };
        let text = match (purpose, reviewed) {
            (FileFor::Opening, _) => return self.obey(Command::Errand(Errand::Open(file.into()))),
            (FileFor::History, _) => {
                return self.obey(Command::Errand(Errand::ListPlayers(vec![file.into()])));
            }
            (FileFor::Picture, _) => return self.picture(Some(Claim::new(file)?)),
            (FileFor::Weights, _) => {
                let weights = Some(std::path::absolute(file)?);
                return self.change(Settings { weights, ..self.preferences.settings.clone() });
            }
            (FileFor::Saving, Some(judged)) if !Sitting::is_saved_game(file) => {
                write_mat(&judged.record)?
            }
            (FileFor::Saving, Some(judged)) if !self.is_played(&judged.record) => {
                bail!(t("save-this-match-as-mat"))
            }
            (FileFor::Saving, _) => sitting.text_for(file)?,
            (FileFor::Report, Some(judged)) => {
                html_report_with(&judged.record, &judged.analysis, &judged.notices)
            }
            (FileFor::Report, None) => bail!(t("there-is-no-review-to")),
        };
        sitting.file.or_another(file)?.save(text)?;
        self.notice = say!("wrote", file = file.display());
        Ok(())
    }

    fn change(&mut self, settings: Settings) -> Result<()> {
        if settings.weights != self.preferences.settings.weights {
            let name = settings.weights.as_deref().and_then(Path::to_str);
            self.controller.players.opponent = (self.load)(name)?;
            self.notice = t("the-network-is-loaded").into();
        }
        self.put_back();
        let stored = self.preferences.change(settings);
        self.instruct_tutor();
        stored
    }
}

/// Real dice, a whole play, or what is left of one.
fn read_typed(now: &Situation, draft: Option<&Draft>, text: &str) -> Result<Action> {
    let Some(draft) = draft else { return Ok(now.read_roll(text, NEAR)?) };
    let made: String = draft.steps().map(|step| format!("{step} ")).collect();
    Ok(now.read_play(&(made + text)).or_else(|fault| now.read_play(text).or(Err(fault)))?)
}
