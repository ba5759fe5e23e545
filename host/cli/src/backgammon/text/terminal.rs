//! A game in the terminal: typed lines become the controller's commands, and its events become text.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use sheshbesh_engine::backgammon::{JudgedPlay, Win};
use sheshbesh_play::backgammon::formats::{gnubg_id, xgid};
use sheshbesh_play::backgammon::game::{Action, DiceSource, FairDice, Phase, Situation};
use sheshbesh_play::backgammon::study::{Decision, RolloutPlan, html_report};
use sheshbesh_play::internal::backgammon::{
    Command, Controller, Event, PERSON, Prompt, mistake_label,
};
use sheshbesh_store::internal::history::{Added, Entry, History, today};

use super::board::Board;
use super::request::{HELP, Request};
use super::{advice, narration};
use crate::options::data_folder;
use crate::terminal::{Keyboard, run_job, say_how_to_go_on, warn_unsaved, with, write_new};

pub struct Terminal {
    controller: Controller,
    mirrored: bool,
    said: Said,
    /// Where the analysis that has been asked for is to be written, as a web page.
    report: Option<PathBuf>,
}

/// What has been said about the present situation, and is forgotten when that changes.
#[derive(Default)]
struct Said {
    board: bool,
    hints: Vec<JudgedPlay>,
    warned_against: Option<Decision>,
}

impl Terminal {
    pub fn new(controller: Controller, mirrored: bool) -> Self {
        Self { controller, mirrored, said: Said::default(), report: None }
    }

    /// Plays until the person quits or the input ends.
    pub fn play(&mut self, opponent: &str, weights: Option<&str>, flags: &str) -> Result<()> {
        say!("You are X, against {opponent}{}. Type help for the commands.", with(weights));
        if let DiceSource::Seed(seed) = self.controller.session().dice() {
            say!(
                "Every roll is already fixed by a seed, shown when you leave, whose SHA-256 is\n{}",
                FairDice(seed).commitment()
            );
        }
        let mut keyboard = Keyboard::new();
        loop {
            let events = self.controller.advance();
            if !events.is_empty() {
                self.show_all(events)?;
            } else if !keyboard.ask(&self.prompt()?, |line| self.obey(Request::read(line)?))? {
                return self.farewell(flags);
            }
        }
    }

    fn now(&self) -> Situation {
        self.controller.now()
    }

    fn send(&mut self, command: Command) -> Result<()> {
        let events = self.controller.obey(command)?;
        self.show_all(events)
    }

    fn show_all(&mut self, events: Vec<Event>) -> Result<()> {
        events.into_iter().try_for_each(|event| self.show(event))
    }

    fn show(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Job(job) => run_job(job),
            Event::Acted { before, action, .. } => self.tell(&before, action)?,
            Event::ChoiceTakenBack | Event::RollTakenBack => self.said = Said::default(),
            Event::NextGame => {
                self.said = Said::default();
                say!("\nGame {}", self.controller.session().record().games().len());
            }
            Event::Blunder(decision, review) => {
                self.said.warned_against = Some(decision);
                let mistake = mistake_label(review.loss);
                say!(
                    "Tutor: {decision} is {mistake}, which loses {:.3}. Think again, ask for a hint, or repeat it to go ahead.",
                    review.loss
                );
            }
            Event::Declined(win) => {
                let name = self.controller.name(PERSON.other());
                let more = if win == Win::Single { "gammon" } else { "backgammon" };
                say!("{name} declines, and plays on for a {more}. You can offer: resign {more}");
            }
            Event::Plays(dice, plays) => {
                say!("{}Type a number to make that play.", advice::plays(dice, &plays));
                self.said.hints = plays;
            }
            Event::Cube(verdict) => say!("{}", advice::cube(&self.now(), &verdict).trim_end()),
            Event::Rollouts(lines) => say!("{}", advice::rollouts(&lines, &RolloutPlan::USUAL)),
            Event::Analysis(record, analysis) => match self.report.take() {
                // A page that cannot be written must not end the game.
                Some(file) => {
                    if let Err(fault) = write_new(&file, &html_report(&record, &analysis)) {
                        say!("Sorry, {fault:#}.");
                    }
                }
                None => say!("{}", advice::analysis(&record, &analysis)),
            },
            Event::OpponentFailed(fault) => return Err(fault.into()),
            Event::NotSaved(fault) => warn_unsaved(&fault),
            // The clock runs only at the table.
            Event::OutOfTime(_) => {}
            Event::DiceWanted | Event::Moved(_) | Event::MoveTakenBack | Event::Started => {}
        }
        Ok(())
    }

    fn tell(&mut self, before: &Situation, action: Action) -> Result<()> {
        let names = self.controller.session().record().names();
        if let Some(text) = narration::action(names, PERSON, before, action) {
            say!("{text}");
        }
        if let Some(outcome) = self.now().outcome() {
            say!("\n{}", narration::result(names, outcome));
            say!("{}", narration::score(names, &self.now()));
        }
        // Rolling changes nothing on a board that has just been drawn.
        let board = self.said.board && matches!(action, Action::Roll(_));
        self.said = Said { board, ..Said::default() };
        Ok(())
    }

    /// Draws the board if the person has not seen it, and gives the words before the cursor.
    fn prompt(&mut self) -> Result<String> {
        let now = self.now();
        let is_persons_turn =
            now.to_act() == PERSON && !matches!(now.phase(), Phase::Opening | Phase::Over(_));
        if is_persons_turn && !self.said.board {
            self.said.board = true;
            self.draw()?;
        }
        Ok(match self.controller.prompt().context("the game is not waiting for a person")? {
            Prompt::Dice if now.phase() == Phase::Opening => "Opening roll, your die first".into(),
            Prompt::Dice if !is_persons_turn => {
                format!("Dice for {}", self.controller.name(now.to_act()))
            }
            Prompt::Dice if !now.may_double() => "Your dice".into(),
            Prompt::RollOrDouble if !self.controller.has_real_dice() => {
                "Enter to roll, or double".into()
            }
            Prompt::Dice | Prompt::RollOrDouble => "Your dice, or double".into(),
            Prompt::Play(dice) => format!("Your {dice} to play"),
            Prompt::Answer if now.may_beaver() => "take, pass or beaver".into(),
            Prompt::Answer => "take or pass".into(),
            Prompt::NextGame => "Enter for the next game, or analyze or quit".into(),
            Prompt::MatchOver => "analyze, save FILE or quit".into(),
        })
    }

    fn draw(&self) -> Result<()> {
        let record = self.controller.session().record();
        let board = Board {
            situation: record.now(),
            names: record.names(),
            viewer: PERSON,
            last: record.last_play().filter(|(seat, _)| *seat != PERSON).map(|(_, play)| play),
            mirrored: self.mirrored,
        };
        say!("\n{board}");
        Ok(())
    }

    fn obey(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Proceed => self.proceed()?,
            Request::Numbers(text) => self.decide(Decision::Act(self.read_numbers(text)?))?,
            Request::Cube(action) => self.decide(Decision::Act(action))?,
            Request::Resign(win) => self.send(Command::Resign(win))?,
            Request::Hint => self.send(Command::Hint)?,
            Request::Rollout => self.send(Command::Rollout)?,
            Request::Undo => self.send(Command::Undo)?,
            Request::Retype => self.send(Command::Retype)?,
            Request::Tutor => {
                self.controller.tutor ^= true;
                say!("The tutor is {}.", if self.controller.tutor { "on" } else { "off" });
            }
            Request::Analyze(file) => {
                self.report = file;
                self.send(Command::Analyze(self.controller.session().record().clone()))?;
            }
            Request::Save(file) => write_new(&file, &self.controller.sitting().text_for(&file)?)?,
            Request::Board => self.draw()?,
            Request::Mirror => {
                self.mirrored ^= true;
                self.draw()?;
            }
            Request::Position => say!("GNUbg ID  {}\n{}", gnubg_id(&self.now()), xgid(&self.now())),
            Request::Help => say!("{HELP}"),
        }
        Ok(())
    }

    /// The tutor gives way when the same thing is asked again.
    fn decide(&mut self, decision: Decision) -> Result<()> {
        let is_repeated = self.said.warned_against == Some(decision);
        self.send(if is_repeated { Command::Insist(decision) } else { Command::Decide(decision) })
    }

    fn proceed(&mut self) -> Result<()> {
        match self.controller.prompt() {
            Some(Prompt::MatchOver) => bail!("the match is over"),
            Some(Prompt::NextGame) => self.send(Command::NextGame),
            Some(Prompt::Play(dice)) => {
                bail!("{dice} must be played: type a move like 24/18 13/9, or hint")
            }
            Some(Prompt::Answer) => bail!("the double must be answered first"),
            _ if self.controller.has_real_dice() => bail!("type what the dice show, such as 31"),
            _ => self.decide(Decision::Roll),
        }
    }

    /// Real dice, the number of a hint, or a play.
    fn read_numbers(&self, text: &str) -> Result<Action> {
        let now = self.now();
        Ok(match (now.phase(), text.parse::<usize>()) {
            (Phase::Opening | Phase::ToRoll, _) if self.controller.has_real_dice() => {
                now.read_roll(text, PERSON)?
            }
            (Phase::ToMove(_), Ok(number)) if !self.said.hints.is_empty() => {
                let hint = number.checked_sub(1).and_then(|index| self.said.hints.get(index));
                let hint = hint.with_context(|| format!("there is no hint number {number}"))?;
                Action::Play(hint.candidate)
            }
            _ => now.read_play(text)?,
        })
    }

    /// Adds a match that has been played out to the history.
    fn remember(&self) -> Result<()> {
        let record = self.controller.session().record();
        if !record.is_played_out() {
            return Ok(());
        }
        let analysis = &Entry::analyze(record, PERSON, &self.controller.players.adviser, &|| true);
        let entry = Entry { record, analysis, seat: PERSON, day: today() };
        if History::open(&data_folder()?)?.add(&entry, None)? != Added::Known {
            let rating = analysis.players[PERSON.index()].rating;
            say!("\nYour PR was {rating:.1}. To see your progress: sheshbesh history");
        }
        Ok(())
    }

    fn farewell(&self, flags: &str) -> Result<()> {
        let sitting = self.controller.sitting();
        sitting.save()?;
        if let Err(fault) = self.remember() {
            note!("warning: the match is not in your history: {fault:#}");
        }
        let file = sitting.file.path();
        match self.now().match_winner() {
            Some(_) => say!("\nThe match is saved in {}", file.display()),
            None => say_how_to_go_on("sheshbesh", file, flags)?,
        }
        if let DiceSource::Seed(seed) = sitting.session.dice() {
            say!("To check the rolls against the seed: sheshbesh dice {seed:?}");
        }
        Ok(())
    }
}
