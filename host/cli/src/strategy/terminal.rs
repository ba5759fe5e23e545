//! A game in the terminal.

use anyhow::{Context, Result, ensure};
use sheshbesh_engine::strategy::Outcome;
use sheshbesh_play::strategy::{Engine, Game, Player, Sitting, verdict};

use crate::terminal::{Keyboard, say_how_to_go_on, typed_path, warn_unless, with, write_new};

const HELP: &str = "Type a move, or: moves, hint, undo, board, position, save FILE, resign, quit.";

struct Terminal<G: Game> {
    sitting: Sitting<G>,
    adviser: Engine<G>,
}

pub fn play<G: Game>(
    sitting: Sitting<G>,
    mut opponent: Box<dyn Player<G>>,
    adviser: Engine<G>,
    weights: Option<&str>,
    flags: &str,
) -> Result<()> {
    let (colour, name) = sitting.opponent().context("there is no opponent")?;
    let [own, other] = [colour.other(), colour].map(|colour| G::COLOURS[colour.index()]);
    say!("You have {own}, against {name}{}. {HELP}", with(weights));
    let (mut shown, was_over) = (None, sitting.record.outcome().is_some());
    let (mut terminal, mut keyboard) = (Terminal { sitting, adviser }, Keyboard::new());
    loop {
        let sitting = &mut terminal.sitting;
        warn_unless(sitting.save());
        if sitting.is_opponents_turn() {
            let chosen = opponent.choose(&sitting.record)?.chosen;
            say!("{other} plays {}.", sitting.record.now().write_move(chosen));
            sitting.record.push(chosen)?;
            continue;
        } else if shown.replace(sitting.record.moves().to_vec()) != shown {
            terminal.draw()?;
        }
        let record = &terminal.sitting.record;
        if record.outcome().is_some() {
            if !was_over {
                opponent.game_over(record)?;
            }
            say!("{}", record.status());
            break;
        } else if !keyboard.ask(own, |line| terminal.obey(line))? {
            break;
        }
    }
    terminal.sitting.save()?;
    let file = terminal.sitting.file.path();
    match terminal.sitting.record.outcome() {
        Some(_) => say!("\nThe game is saved in {}", file.display()),
        None => say_how_to_go_on(&format!("sheshbesh {}", G::NAME), file, flags)?,
    }
    Ok(())
}

impl<G: Game> Terminal<G> {
    fn draw(&self) -> Result<()> {
        let record = &self.sitting.record;
        say!("\n{}", record.now().diagram(self.sitting.person(), record.moves().last().copied()));
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (person, board) = (self.sitting.person(), self.sitting.record.now().clone());
        match word.to_lowercase().as_str() {
            "" | "help" | "?" => say!("{HELP}"),
            "board" => self.draw()?,
            "position" => say!("{}", G::write_position(&self.sitting.record)),
            "moves" => {
                let moves = board.moves().into_iter().map(|legal| board.write_move(legal));
                say!("{}", moves.collect::<Vec<_>>().join(" "));
            }
            "h" | "hint" => {
                let thought = self.adviser.analyse(&board).context("there is no move")?;
                let line = self.adviser.line(&board, &thought);
                say!("{} {}: {}", line[0], verdict(thought.score), line.join(" "));
            }
            "u" | "undo" => ensure!(self.sitting.undo(), "there is no move of yours to take back"),
            "resign" => self.sitting.record.declare(Outcome::Won(person.other())),
            "save" => {
                let missing = || format!("name a file, as in: save mine.{}", G::EXTENSION);
                let file = typed_path(rest).with_context(missing)?;
                write_new(&file, &G::write_game(&self.sitting.record))?;
            }
            _ => self.sitting.record.push_turn(line)?,
        }
        Ok(())
    }
}
