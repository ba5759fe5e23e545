//! Writing `.mat` files in the layout that GNU Backgammon and eXtreme Gammon import.

use std::fmt::Write;

use crate::backgammon::game::{Action, GameRecord, Phase, Record, Seat};

/// A `.mat` file has no way to give a starting position.
#[derive(Debug, thiserror::Error)]
#[error("a .mat file cannot hold a game that starts from a set-up position")]
pub struct CannotExport;

/// The record as a `.mat` file.
///
/// # Errors
/// If the record holds something that the format cannot say.
pub fn write_mat(record: &Record) -> Result<String, CannotExport> {
    if record.games()[0].start().phase() != Phase::Opening {
        return Err(CannotExport);
    }
    let rules = record.now().rules();
    let switch =
        |name: &str, on: bool| format!("; [{name} \"{}\"]\n", if on { "On" } else { "Off" });
    let mut text = match rules.is_match() {
        true => switch("Crawford", rules.crawford),
        false => switch("Jacoby", rules.jacoby) + &switch("Beaver", rules.beavers),
    };
    if !rules.cube {
        text += "; [CubeLimit \"1\"]\n";
    }
    _ = writeln!(text, "\n {} point match", rules.length);
    // A colon ends a name, and the others would start a comment.
    let names = record.names().clone().map(|name| name.replace([':', ';', '#', '['], "_"));
    for (number, game) in (1..).zip(record.games()) {
        let [first, second] =
            [0, 1].map(|seat| format!("{} : {}", names[seat], game.start().score()[seat]));
        _ = writeln!(text, "\n Game {number}\n {first:<36} {second}");
        write_game(&mut text, game);
    }
    Ok(text)
}

fn write_game(text: &mut String, game: &GameRecord) {
    let mut entries: Vec<(Seat, String)> = Vec::new();
    for (situation, action) in game.history() {
        let seat = situation.to_act();
        match action {
            Action::Open(seat, dice) => entries.push((*seat, format!("{dice}:"))),
            Action::Roll(dice) => entries.push((seat, format!("{dice}:"))),
            Action::Play(candidate) => {
                let Some((_, entry)) = entries.last_mut() else { continue };
                for step in candidate.play().steps() {
                    _ = write!(
                        entry,
                        " {}/{}{}",
                        step.from,
                        step.to,
                        if step.hits { "*" } else { "" }
                    );
                }
            }
            Action::Double => entries.push((seat, format!(" Doubles => {}", 2 * situation.cube()))),
            Action::Take => entries.push((seat, " Takes".into())),
            Action::Pass => entries.push((seat, " Drops".into())),
            Action::Beaver => entries.push((seat, format!(" Beavers => {}", 4 * situation.cube()))),
            // A resignation shows only in the result.
            _ => {}
        }
    }
    let outcome = game.now().outcome();
    let plural = |points| if points == 1 { "" } else { "s" };
    let mut result = outcome
        .map(|won| (won.winner, format!(" Wins {} point{}", won.points, plural(won.points))));
    // After a drop on the left, GNU Backgammon scores the game twice unless its result is beside it.
    if matches!(game.history().last(), Some((_, Action::Pass))) {
        entries.extend(result.take_if(|(winner, _)| *winner == Seat::Second));
    }
    // The seats' entries alternate, so only the first line can lack its left half.
    let blank = entries.first().filter(|(seat, _)| *seat == Seat::Second).map(|_| "");
    let cells: Vec<&str> =
        blank.into_iter().chain(entries.iter().map(|(_, entry)| entry.as_str())).collect();
    for (number, cells) in (1..).zip(cells.chunks(2)) {
        let line = format!("{number:>3}) {:<32} {}", cells[0], cells.get(1).unwrap_or(&""));
        _ = writeln!(text, "{} ", line.trim_end());
    }
    if let Some((winner, result)) = result {
        _ = writeln!(text, "{:indent$}{result}", "", indent = [5, 38][winner.index()]);
    }
}
