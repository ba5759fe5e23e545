//! Commands to the desk, its events, and what errands come back with.

use anyhow::Result;
use egui::{ColorImage, OutputCommand};
use sheshbesh_play::backgammon::game::Record;
use sheshbesh_play::internal::desk::{Attempt, Event};
use sheshbesh_store::internal::history::Added;

use super::super::command::{DeskCommand, GameCommand, Use};
use super::super::dialogs::{Dialog, GameList, ProgressPage};
use super::super::errands::{Errand, Opened, Outcome};
use super::super::layout::NEAR;
use super::Table;
use crate::controls::sheet::rgb;
use crate::jobs;
use crate::render::Picture;
use crate::words::{say, t};

impl Table {
    pub(super) fn consult(&mut self, command: DeskCommand) -> Result<()> {
        match command {
            DeskCommand::Ask(_) | DeskCommand::Attempt(Attempt::Move(..)) => {}
            _ => {
                self.drop_input();
                self.notice.clear();
            }
        }
        let events = self.desk.obey(command)?;
        self.show_all(events);
        Ok(())
    }

    /// For what the desk never refuses.
    pub(super) fn tell_desk(&mut self, command: DeskCommand) {
        let events = self.desk.obey(command).unwrap_or_default();
        self.show_all(events);
    }

    /// Takes in what other threads have done.
    pub(super) fn take_in_news(&mut self) {
        let events = self.desk.advance();
        self.show_all(events);
        while let Some(outcome) = self.errands.outcome() {
            if let Err(fault) = outcome.and_then(|outcome| self.receive(outcome)) {
                self.panels.dialog =
                    Some(Dialog::Trouble(say!("sorry", cause = format!("{fault:#}"))));
            }
        }
    }

    fn show_all(&mut self, events: Vec<Event>) {
        for event in events {
            match event {
                Event::Job(job) => jobs::spawn(job, &self.wake),
                Event::SummedUp(judged) if judged.record.is_played_out() => {
                    let earlier = self.recording.id.filter(|_| self.is_played(&judged.record));
                    self.send_out(Errand::Record(judged, earlier));
                }
                Event::SummedUp(_) => {}
                Event::NothingToReview => self.notice = t("there-is-no-move-to").into(),
                Event::Moved(steps) => self.view.stage.arrive(NEAR, &steps),
                Event::Practised(problem, loss) => self.send_out(Errand::Practised(problem, loss)),
            }
        }
    }

    fn receive(&mut self, outcome: Outcome) -> Result<()> {
        match outcome {
            Outcome::Opened(Opened::Game(session, opponent)) => {
                self.send(GameCommand::Start(session, opponent))?
            }
            Outcome::Opened(Opened::Position(position)) => {
                self.use_position(position.with_on_roll(NEAR), Use::Hint)?
            }
            Outcome::Opened(Opened::Match(file)) => self.receive(Outcome::Match(file, NEAR))?,
            Outcome::Match(file, bottom) => {
                let notices = file.notices();
                self.panels.dialog = (!notices.is_empty())
                    .then(|| Dialog::Report(t("about-this-file").into(), notices));
                self.consult(DeskCommand::ReviewFile(file, bottom))?;
            }
            Outcome::Resumed(sitting) => self.send(GameCommand::Resume(sitting))?,
            Outcome::Games(games) => {
                let earlier = if let Some(Dialog::Games(list)) = &self.panels.dialog {
                    Some(list)
                } else {
                    None
                };
                self.panels.dialog = Some(Dialog::Games(GameList::new(games, earlier)));
            }
            Outcome::Progress(progress) => {
                self.panels.dialog = Some(Dialog::Progress(ProgressPage::new(progress)))
            }
            Outcome::Room(room) => self.consult(DeskCommand::Enter(room))?,
            Outcome::Recorded(judged, Added::New(id)) if self.is_played(&judged.record) => {
                self.recording.id = Some(id)
            }
            Outcome::Recorded(..) => {}
            Outcome::Players(files, players) => {
                self.panels.dialog = Some(Dialog::Players(files, players))
            }
            Outcome::Picture(picture) => {
                self.copied = Some(OutputCommand::CopyImage(image(&picture)));
                self.notice = t("copied-the-picture").into();
            }
            Outcome::Words(words) => self.notice = words,
            Outcome::Report(heading, lines) => {
                self.panels.dialog = Some(Dialog::Report(heading, lines))
            }
        }
        Ok(())
    }

    /// Whether this is the match on the table as it stands, and not one that has been left since.
    pub(super) fn is_played(&self, record: &Record) -> bool {
        self.controller.session().record().games().starts_with(record.games())
    }
}

fn image(picture: &Picture) -> ColorImage {
    ColorImage::new(
        picture.size.map(|side| side as usize),
        picture.pixels.iter().copied().map(rgb).collect(),
    )
}
