//! A game in the terminal.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use sheshbesh_engine::strategy::Outcome;
use sheshbesh_play::strategy::{Engine, Game, Opponent, Sitting, verdict};
use sheshbesh_play::{Lines, files};

const HELP: &str = "Type a move, or: moves, hint, undo, board, position, save FILE, resign, quit.";

struct Terminal<G: Game> {
    sitting: Sitting<G>,
    adviser: Engine<G>,
}

pub fn play<G: Game>(
    sitting: Sitting<G>,
    mut opponent: Box<dyn Opponent<G>>,
    adviser: Engine<G>,
) -> Result<()> {
    let (mut terminal, mut lines) = (Terminal { sitting, adviser }, Lines(io::stdin().lock()));
    let (colour, name) = terminal
        .sitting
        .opponent()
        .map(|(colour, name)| (colour, name.to_owned()))
        .context("there is no opponent")?;
    let (mut out, mut shown, was_over) =
        (io::stdout(), None, terminal.sitting.record.outcome().is_some());
    writeln!(out, "You have {}, against {name}. {HELP}", G::COLOURS[colour.other().index()])?;
    loop {
        let sitting = &mut terminal.sitting;
        sitting.save()?;
        if sitting.is_opponents_turn() {
            let chosen = opponent.choose(&sitting.record)?.chosen;
            writeln!(
                out,
                "{} plays {}.",
                G::COLOURS[colour.index()],
                sitting.record.now().write_move(chosen)
            )?;
            sitting.record.push(chosen)?;
            continue;
        } else if shown.replace(sitting.record.moves().to_vec()).as_deref()
            != Some(sitting.record.moves())
        {
            write!(out, "\n{}\n", terminal.board())?;
        }
        let record = &terminal.sitting.record;
        if record.outcome().is_some() {
            writeln!(out, "{}", record.status())?;
            if !was_over {
                opponent.game_over(record)?;
            }
            break;
        }
        write!(out, "{}> ", G::COLOURS[colour.other().index()]).and_then(|()| out.flush())?;
        let line = match lines.next() {
            Some(Err(fault)) if fault.kind() != io::ErrorKind::InvalidData => {
                return Err(fault.into());
            }
            Some(line)
                if !line
                    .as_ref()
                    .is_ok_and(|line| ["quit", "q", "exit"].contains(&&*line.to_lowercase())) =>
            {
                line
            }
            _ => break,
        };
        let reply = line.map_err(anyhow::Error::from).and_then(|line| terminal.obey(&line));
        write!(out, "{}", reply.unwrap_or_else(|fault| format!("{fault:#}.\n")))?;
    }
    Ok(writeln!(out, "\nThe game is saved in {}.", terminal.sitting.file.display())?)
}

impl<G: Game> Terminal<G> {
    fn board(&self) -> String {
        let record = &self.sitting.record;
        record.now().diagram(self.sitting.person(), record.moves().last().copied())
    }

    fn obey(&mut self, line: &str) -> Result<String> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (person, board) = (self.sitting.person(), self.sitting.record.now().clone());
        Ok(match word.to_lowercase().as_str() {
            "" | "help" | "?" => format!("{HELP}\n"),
            "board" => self.board(),
            "position" => G::write_position(&self.sitting.record) + "\n",
            "moves" => {
                board
                    .moves()
                    .into_iter()
                    .map(|legal| board.write_move(legal) + " ")
                    .collect::<String>()
                    + "\n"
            }
            "hint" => {
                let thought = self.adviser.analyse(&board).context("there is no move")?;
                let line = self.adviser.line(&board, &thought);
                format!("{} {}: {}\n", line[0], verdict(thought.score), line.join(" "))
            }
            "undo" if self.sitting.undo() => String::new(),
            "undo" => "There is no move of yours to take back.\n".into(),
            "resign" => {
                self.sitting.record.declare(Outcome::Won(person.other()));
                String::new()
            }
            "save" => {
                let file = &crate::options::typed_path(rest);
                ensure!(!rest.trim().is_empty(), "Give a file, as in: save mine.{}", G::EXTENSION);
                ensure!(!file.exists(), "{} exists already: choose another name", file.display());
                files::save(file, G::write_game(&self.sitting.record).as_bytes())?;
                format!("Saved {}.\n", file.display())
            }
            _ => {
                self.sitting.record.push_turn(line)?;
                String::new()
            }
        })
    }
}
