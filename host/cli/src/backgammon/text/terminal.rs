//! A person against a [`Player`], by turns of typing.

use std::path::Path;

use anyhow::{Context, Result, bail};
use sheshbesh_engine::backgammon::{Dice, JudgedPlay, Win};
use sheshbesh_play::backgammon::formats::{gnubg_id, xgid};
use sheshbesh_play::backgammon::game::{
    Action, DiceSource, FairDice, Phase, Seat, SessionError, Sitting, Situation,
};
use sheshbesh_play::backgammon::players::Player;
use sheshbesh_play::backgammon::study::{Grade, html_report, review};
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};

use super::board::Board;
use super::request::{HELP, Request};
use super::{advice, narration};
use crate::backgammon::{analyze, rollout};
use crate::terminal::{Keyboard, say_how_to_go_on, warn_unless, with, write_new};

/// The person sits at the bottom of an XGID.
pub const HUMAN: Seat = Seat::Second;
const HINTS: usize = 5;

pub struct Terminal<'a> {
    pub tutor: bool,
    pub mirrored: bool,
    sitting: Sitting,
    opponent: &'a mut dyn Player,
    adviser: &'a dyn Brain,
    analyst: Analyst<'a>,
    /// What has been said about the present situation, and is forgotten when it changes.
    said: Said,
}

#[derive(Default)]
struct Said {
    board: bool,
    hints: Vec<JudgedPlay>,
    warned_against: Option<Action>,
    /// With real dice: the opponent has chosen not to double, and waits for its roll.
    awaiting_dice: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(sitting: Sitting, opponent: &'a mut dyn Player, adviser: &'a dyn Brain) -> Self {
        let (analyst, said) = (Analyst::new(adviser, Depth::ply(2)), Said::default());
        Self { tutor: false, mirrored: false, sitting, opponent, adviser, analyst, said }
    }

    /// Plays until the person quits or the input ends.
    pub fn play(&mut self, opponent: &str, weights: Option<&str>, flags: &str) -> Result<()> {
        say!("You are X, against {opponent}{}. Type help for the commands.", with(weights));
        if let DiceSource::Seed(seed) = self.sitting.session.dice() {
            say!(
                "Every roll is already fixed by a seed, shown when you leave, whose SHA-256 is\n{}",
                FairDice(seed).commitment()
            );
        }
        let mut keyboard = Keyboard::new();
        loop {
            warn_unless(self.sitting.save());
            while self.step_unasked()? {
                // If it fails, the warning comes before the next prompt.
                _ = self.sitting.save();
            }
            if !keyboard.ask(&self.prompt()?, |line| self.obey(Request::read(line)?))? {
                return self.farewell(flags);
            }
        }
    }

    fn now(&self) -> Situation {
        *self.sitting.session.situation()
    }

    /// Takes one step that needs nothing from the person, and says whether there was one.
    fn step_unasked(&mut self) -> Result<bool> {
        let before = self.now();
        let done = match (before.phase(), before.forced_play()) {
            (Phase::Over(_), _) => return Ok(false),
            _ if self.said.awaiting_dice => return Ok(false),
            (Phase::Opening, _) => self.sitting.session.roll(),
            (_, Some(forced)) => self.sitting.session.act(forced).map(|()| forced),
            _ if before.to_act() != HUMAN => self.sitting.session.let_act(self.opponent),
            (Phase::ToRoll, _) if !before.may_double() => self.sitting.session.roll(),
            _ => return Ok(false),
        };
        match done {
            Err(SessionError::NeedsDice) => self.said.awaiting_dice = true,
            done => self.tell(&before, done?)?,
        }
        Ok(true)
    }

    fn tell(&mut self, before: &Situation, action: Action) -> Result<()> {
        let names = self.sitting.session.record().names();
        if let Some(text) = narration::action(names, HUMAN, before, action) {
            say!("{text}");
        }
        if let Some(outcome) = self.now().outcome() {
            say!(
                "\n{}\n{}",
                narration::result(names, outcome),
                narration::score(names, &self.now())
            );
        }
        // Rolling changes nothing on a board that has just been drawn.
        self.said =
            Said { board: self.said.board && matches!(action, Action::Roll(_)), ..Said::default() };
        Ok(())
    }

    fn prompt(&mut self) -> Result<String> {
        let (now, record) = (self.now(), self.sitting.session.record());
        let to_decide =
            now.to_act() == HUMAN && !matches!(now.phase(), Phase::Opening | Phase::Over(_));
        if to_decide && !std::mem::replace(&mut self.said.board, true) {
            self.draw()?;
        }
        let typed = *self.sitting.session.dice() == DiceSource::Typed;
        Ok(match now.phase() {
            Phase::Opening => "Opening roll, your die first".into(),
            Phase::ToRoll if !to_decide => {
                format!("Dice for {}", record.names()[now.to_act().index()])
            }
            Phase::ToRoll if !now.may_double() => "Your dice".into(),
            Phase::ToRoll => {
                if typed { "Your dice, or double" } else { "Enter to roll, or double" }.into()
            }
            Phase::ToMove(dice) => format!("Your {dice} to play"),
            Phase::Doubled => {
                if now.may_beaver() { "take, pass or beaver" } else { "take or pass" }.into()
            }
            Phase::Over(_) if now.match_winner().is_some() => "analyze, save FILE or quit".into(),
            Phase::Over(_) => "Enter for the next game, or analyze or quit".into(),
        })
    }

    fn draw(&self) -> Result<()> {
        let (record, mirrored) = (self.sitting.session.record(), self.mirrored);
        let last = record.last_play().filter(|(seat, _)| *seat != HUMAN).map(|(_, play)| play);
        say!(
            "\n{}",
            Board { situation: record.now(), names: record.names(), viewer: HUMAN, last, mirrored }
        );
        Ok(())
    }

    fn obey(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Proceed => self.proceed()?,
            Request::Numbers(text) => self.attempt(self.read_numbers(text)?)?,
            Request::Cube(_) if self.now().to_act() != HUMAN => bail!("it is not your turn"),
            Request::Cube(action) => self.attempt(action)?,
            Request::Resign(win) => self.resign(win)?,
            Request::Hint => self.hint()?,
            Request::Rollout => say!("{}", rollout::usual_table(&self.now(), self.adviser)?),
            Request::Undo if self.sitting.session.undo(&[HUMAN]) => self.said = Said::default(),
            Request::Undo | Request::Retype if self.sitting.session.retype_roll() => {
                self.said = Said::default()
            }
            Request::Undo => bail!("you have made no choice in this game yet"),
            Request::Retype => bail!("no real dice have been typed in this game"),
            Request::Tutor => {
                self.tutor ^= true;
                say!("The tutor is {}.", if self.tutor { "on" } else { "off" });
            }
            Request::Analyze(file) => self.analyze(file.as_deref())?,
            Request::Save(file) => write_new(&file, &self.sitting.text_for(&file)?)?,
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

    fn proceed(&mut self) -> Result<()> {
        match self.now().phase() {
            Phase::Over(_) if self.now().match_winner().is_some() => bail!("the match is over"),
            Phase::Over(_) => {
                self.sitting.session.next_game()?;
                self.said = Said::default();
                say!("\nGame {}", self.sitting.session.record().games().len());
                Ok(())
            }
            Phase::ToMove(dice) => {
                bail!("{dice} must be played: type a move like 24/18 13/9, or hint")
            }
            Phase::Doubled => bail!("the double must be answered first"),
            _ if *self.sitting.session.dice() == DiceSource::Typed => {
                bail!("type what the dice show, such as 31")
            }
            _ if self.objects_to(Action::Roll(Dice::ALL[0]))? => Ok(()),
            _ => {
                let (before, roll) = (self.now(), self.sitting.session.roll()?);
                self.tell(&before, roll)
            }
        }
    }

    fn read_numbers(&self, text: &str) -> Result<Action> {
        let typed = *self.sitting.session.dice() == DiceSource::Typed;
        Ok(match (self.now().phase(), text.parse::<usize>()) {
            (Phase::Opening | Phase::ToRoll, _) if typed => self.now().read_roll(text, HUMAN)?,
            (Phase::ToMove(_), Ok(number)) if !self.said.hints.is_empty() => {
                let hint = number.checked_sub(1).and_then(|index| self.said.hints.get(index));
                Action::Play(
                    hint.with_context(|| format!("there is no hint number {number}"))?.candidate,
                )
            }
            _ => self.now().read_play(text)?,
        })
    }

    fn attempt(&mut self, action: Action) -> Result<()> {
        let before = self.now();
        before.after(action)?;
        if before.to_act() == HUMAN && self.objects_to(action)? {
            return Ok(());
        }
        self.sitting.session.act(action)?;
        self.tell(&before, action)
    }

    /// Whether the tutor stops a blunder. It gives way when the same thing is asked again.
    fn objects_to(&mut self, action: Action) -> Result<bool> {
        if !self.tutor || self.said.warned_against == Some(action) {
            return Ok(false);
        }
        let review = review(&mut self.analyst, self.sitting.session.situation(), action);
        let Some(blunder) = review.filter(|review| review.grade() == Some(Grade::Blunder)) else {
            return Ok(false);
        };
        say!(
            "Tutor: {} is a blunder, which loses {:.3}. Think again, ask for a hint, or repeat it to go ahead.",
            blunder.made,
            blunder.loss
        );
        self.said.warned_against = Some(action);
        Ok(true)
    }

    fn resign(&mut self, win: Win) -> Result<()> {
        let before = self.now();
        if self.sitting.session.offer_resignation(HUMAN, win, self.opponent)? {
            return self.tell(&before, Action::Resign(HUMAN, before.points_for(win)));
        }
        let more = if win == Win::Single { "gammon" } else { "backgammon" };
        say!(
            "{} declines, and plays on for a {more}. You can offer: resign {more}",
            self.sitting.session.record().names()[HUMAN.other().index()]
        );
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let now = self.now();
        match now.phase() {
            Phase::Opening | Phase::Over(_) => bail!("there is nothing to decide"),
            Phase::ToMove(dice) => {
                self.said.hints = self.analyst.rank(now.position(), dice, now.stakes(), HINTS);
                say!("{}Type a number to make that play.", advice::plays(dice, &self.said.hints));
            }
            _ => say!(
                "{}",
                advice::cube(&now, &self.analyst.cube(now.position(), now.stakes())).trim_end()
            ),
        }
        Ok(())
    }

    fn analyze(&self, page: Option<&Path>) -> Result<()> {
        let record = self.sitting.session.record();
        let analysis = analyze::with_progress(record, self.adviser, Depth::ply(2));
        match page {
            Some(file) => write_new(file, &html_report(record, &analysis))?,
            None => say!("{}", advice::analysis(record, &analysis)),
        }
        Ok(())
    }

    fn farewell(&self, flags: &str) -> Result<()> {
        self.sitting.save()?;
        let file = self.sitting.file.path();
        match self.now().match_winner() {
            Some(_) => say!("\nThe match is saved in {}", file.display()),
            None => say_how_to_go_on("sheshbesh", file, flags)?,
        }
        if let DiceSource::Seed(seed) = self.sitting.session.dice() {
            say!("To check the rolls against the seed: sheshbesh dice {seed:?}");
        }
        Ok(())
    }
}
