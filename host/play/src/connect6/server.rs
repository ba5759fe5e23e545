//! Our engine behind Cloudict's protocol.

use std::io::{self, BufRead, Write};

use sheshbesh_engine::connect6::Connect6;
use sheshbesh_engine::strategy::{Board, Colour};

use super::{capitals, read_turn};
use crate::lines::Lines;
use crate::strategy::{Engine, Game};

const HELP: &str = "The commands are name, new black, new white, black, white, next, move, depth, print, help and quit.";

/// Answers until `quit` or the end of the input. `depth` adds to the engine's own limit, and the
/// search for a forced win is always on.
pub fn serve(
    mut engine: Engine<Connect6>,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut board = Connect6::default();
    for line in Lines(input).readable().map(|line| line.to_ascii_lowercase()) {
        let (command, rest) =
            line.split_once(' ').map_or((&*line, ""), |(command, rest)| (command, rest.trim()));
        let answer = match command {
            "exit" | "quit" => break,
            "" | "vcf" | "unvcf" => None,
            "name" => Some("name sheshbesh".into()),
            "print" => Some(board.diagram(Colour::Black, None)),
            "depth" => {
                engine.limit.depth = rest.parse().ok();
                None
            }
            "new" => {
                board = Connect6::default();
                (rest == "black").then(|| reply(&mut engine, &mut board))
            }
            "next" => Some(reply(&mut engine, &mut board)),
            "black" | "white"
                if command != Connect6::COLOURS[board.to_move().index()].to_lowercase() =>
            {
                Some(format!("It is not {command}'s turn."))
            }
            "black" | "white" => place(&mut board, rest).err(),
            "move" => Some(
                place(&mut board, rest)
                    .map_or_else(|fault| fault, |()| reply(&mut engine, &mut board)),
            ),
            _ => Some(HELP.into()),
        };
        if let Some(answer) = answer {
            writeln!(output, "{answer}")?;
            output.flush()?;
        }
    }
    Ok(())
}

/// Places a whole turn, or nothing.
fn place(board: &mut Connect6, text: &str) -> Result<(), String> {
    let mut after = board.clone();
    let turn = read_turn(text).filter(|turn| turn.len() == usize::from(board.stones_left()));
    let is_legal = turn.is_some_and(|turn| {
        turn.iter().all(|&point| after.play(point) || after.outcome().is_some())
    });
    if !is_legal {
        return Err("That is not a legal turn.".into());
    }
    *board = after;
    Ok(())
}

/// Front ends expect two stones, so any free point follows a first one that wins.
fn reply(engine: &mut Engine<Connect6>, board: &mut Connect6) -> String {
    let mut turn = Vec::new();
    for _ in 0..board.stones_left() {
        let spare = board
            .lines()
            .points()
            .find(|&point| board.lines().is_free(point))
            .filter(|_| !turn.is_empty());
        let best = engine.search(board, false, &|| false, &|_| ()).map(|thought| thought.best);
        if let Some(point) = best.or(spare) {
            board.play(point);
            turn.push(point);
        }
    }
    if turn.is_empty() { "The game is over.".into() } else { format!("move {}", capitals(&turn)) }
}
