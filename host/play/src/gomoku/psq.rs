//! Piskvork's `.psq`, in which Gomocup publishes its games.
//!
//! After the header comes `column,row,milliseconds` for each stone, counted from 1, and then the
//! names of the two programs.

use sheshbesh_engine::gomoku::{Gomoku, Rule};
use sheshbesh_engine::lines::Point;

use crate::patterns::patterns;
use crate::strategy::{NotationError, Record, excerpt};

patterns! {
    /// The width, the height, and which of the two programs began.
    HEADER = r"^Piskvorky\s+(\d+)x(\d+)\s*,[^,]*,\s*([01])";
    STONE = r"^(-?\d+)\s*,\s*(-?\d+)(?:\s*,\s*-?\d+)?$";
}

pub(super) fn is_psq(text: &str) -> bool {
    text.trim_start().starts_with("Piskvorky")
}

/// The file does not name its rule. Only a game that goes on past six in a row needs another than freestyle.
pub(super) fn read(text: &str) -> Result<Record<Gomoku>, NotationError> {
    let freestyle = read_under(Rule::Freestyle, text);
    freestyle
        .or_else(|fault| read_under(Rule::ExactlyFive, text).or(Err(fault)))
        .map_err(NotationError)
}

fn read_under(rule: Rule, text: &str) -> Result<Record<Gomoku>, String> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let header = lines.next().and_then(|(_, line)| HEADER.captures(line));
    let header = header.ok_or("its header should be like \"Piskvorky 15x15, 11:11, 0\"")?;
    let size = header[1].parse().ok().filter(|_| header[1] == header[2]);
    let start = size.and_then(|size| Gomoku::new(size, rule));
    let mut game = Record::new(start.ok_or("its header: the board must be square, from 9 to 20")?);
    let mut after_moves: Vec<(usize, &str)> = Vec::new();
    for (number, line) in lines {
        match (STONE.captures(line), after_moves.first()) {
            (Some(stone), None) => {
                let place = format!("move {}, line {number}", game.moves().len() + 1);
                let point = point(&stone[1], &stone[2])
                    .ok_or(format!("{place}: {} is off the board", excerpt(line)))?;
                game.push_text(&point.to_string()).map_err(|fault| format!("{place}: {fault}"))?;
            }
            (Some(_), Some((number, line))) => {
                return Err(format!(
                    "line {number}: {} is not a move like \"8,8,0\"",
                    excerpt(line)
                ));
            }
            (None, _) => after_moves.push((number, line)),
        }
    }
    if let [(_, first), (_, second), _, ..] = after_moves[..] {
        game.names =
            if &header[3] == "0" { [second, first] } else { [first, second] }.map(String::from);
    }
    Ok(game)
}

fn point(column: &str, row: &str) -> Option<Point> {
    let from_zero = |text: &str| text.parse::<u8>().ok()?.checked_sub(1);
    Point::new(from_zero(column)?, from_zero(row)?)
}
