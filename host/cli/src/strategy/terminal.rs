//! A game in the terminal: typed lines become the controller's commands, and its events become text.

use anyhow::{Context, Result};
use sheshbesh_play::internal::strategy::{Command, Controller, Event};
use sheshbesh_play::strategy::{Game, verdict};

use crate::terminal::{
    Keyboard, run_job, say_how_to_go_on, typed_path, warn_unsaved, with, write_new,
};

const HELP: &str = "Type a move, or: moves, hint, undo, board, position, save FILE, resign, quit.";

pub struct Terminal<G: Game> {
    controller: Controller<G>,
    /// Whether the board has been drawn since it last changed.
    is_drawn: bool,
}

impl<G: Game> Terminal<G> {
    pub fn new(controller: Controller<G>) -> Self {
        Self { controller, is_drawn: false }
    }

    /// Plays until the game is over, the person quits or the input ends.
    pub fn play(&mut self, weights: Option<&str>, flags: &str) -> Result<()> {
        let opponent = self.controller.opponent().context("there is no opponent")?;
        let own = G::COLOURS[self.controller.sitting().person().index()];
        say!("You have {own}, against {opponent}{}. {HELP}", with(weights));
        let mut keyboard = Keyboard::new();
        loop {
            let events = self.controller.advance();
            if !events.is_empty() {
                self.show_all(events)?;
                continue;
            }
            if !self.is_drawn {
                self.draw()?;
            }
            if self.controller.record().outcome().is_some() {
                say!("{}", self.controller.record().status());
                return self.farewell(flags);
            }
            if !keyboard.ask(own, |line| self.obey(line))? {
                return self.farewell(flags);
            }
        }
    }

    fn send(&mut self, command: Command<G>) -> Result<()> {
        let events = self.controller.obey(command)?;
        self.show_all(events)
    }

    fn show_all(&mut self, events: Vec<Event<G>>) -> Result<()> {
        events.into_iter().try_for_each(|event| self.show(event))
    }

    fn show(&mut self, event: Event<G>) -> Result<()> {
        match event {
            Event::Job(job) => run_job(job),
            Event::Moved(board, made) => {
                self.is_drawn = false;
                let mover = board.to_move();
                if mover != self.controller.sitting().person() {
                    say!("{} plays {}.", G::COLOURS[mover.index()], board.write_move(made));
                }
            }
            Event::TakenBack | Event::Started => self.is_drawn = false,
            Event::Resigned => {}
            Event::Hint(hint) => {
                say!("{} {}: {}", hint.line[0], verdict(hint.score), hint.line.join(" "));
            }
            Event::OpponentFailed(fault) => return Err(fault.into()),
            Event::NotSaved(fault) => warn_unsaved(&fault),
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        self.is_drawn = true;
        let record = self.controller.record();
        let last = record.moves().last().copied();
        say!("\n{}", record.now().diagram(self.controller.sitting().person(), last));
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let record = self.controller.record();
        match word.to_lowercase().as_str() {
            "" | "help" | "?" => say!("{HELP}"),
            "board" => self.draw()?,
            "position" => say!("{}", G::write_position(record)),
            "moves" => {
                let board = record.now();
                let moves = board.moves().into_iter().map(|legal| board.write_move(legal));
                say!("{}", moves.collect::<Vec<_>>().join(" "));
            }
            "h" | "hint" => self.send(Command::Hint)?,
            "u" | "undo" => self.send(Command::Undo)?,
            "resign" => self.send(Command::Resign)?,
            "save" => {
                let missing = || format!("name a file, as in: save mine.{}", G::EXTENSION);
                let file = typed_path(rest).with_context(missing)?;
                write_new(&file, &G::write_game(record))?;
            }
            _ => self.send(Command::Play(self.controller.read_turn(line)?))?,
        }
        Ok(())
    }

    fn farewell(&self, flags: &str) -> Result<()> {
        let sitting = self.controller.sitting();
        sitting.save()?;
        let file = sitting.file.path();
        match sitting.record.outcome() {
            Some(_) => say!("\nThe game is saved in {}", file.display()),
            None => say_how_to_go_on(&format!("sheshbesh {}", G::NAME), file, flags)?,
        }
        Ok(())
    }
}
