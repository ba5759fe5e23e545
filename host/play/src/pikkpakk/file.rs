//! `.pikk` files, which have a line for each player, one for the start, and then the moves:
//!
//! ```text
//! Pikk Pakk 1
//! Light: Ann
//! Dark: Ben
//! Start: standard
//! Moves: 3> cv 3<
//! ```

use sheshbesh_engine::pikkpakk::PikkPakk;
use sheshbesh_engine::strategy::{Colour, Outcome};

use super::write_start;
use crate::strategy::{Game, NotationError, Record, excerpt};

const HEADING: &str = "Pikk Pakk ";
const VERSION: u32 = 1;
const RESULTS: [(&str, Outcome); 3] = [
    ("Dark wins", Outcome::Won(Colour::Black)),
    ("drawn", Outcome::Drawn),
    ("Light wins", Outcome::Won(Colour::White)),
];

/// The version in a line that starts a game.
fn version(line: &str) -> Option<u32> {
    let (heading, number) = line.split_at_checked(HEADING.len())?;
    number.parse().ok().filter(|_| heading.eq_ignore_ascii_case(HEADING))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Record<PikkPakk>, NotationError>> {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let mut lines = lines.peekable();
    (1..).map_while(move |number| {
        let (at, found) = lines.find_map(|(at, line)| Some((at, version(line)?)))?;
        let own = std::iter::from_fn(|| lines.next_if(|(_, line)| version(line).is_none()));
        let game = match found {
            ..=VERSION => read_game(own),
            _ => Err(format!("line {at}: it is from a later release")),
        };
        Some(game.map_err(|fault| NotationError(format!("game {number}, {fault}"))))
    })
}

fn read_game<'t>(
    lines: impl Iterator<Item = (usize, &'t str)>,
) -> Result<Record<PikkPakk>, String> {
    let mut game = Record::new(PikkPakk::default());
    let mut names = <[String; 2]>::default();
    for (number, line) in lines {
        let (key, value) = line.split_once(':').unwrap_or(("", line));
        let value = value.trim();
        let here = |fault| format!("line {number}: {fault}");
        let result = RESULTS.iter().find(|result| result.0.eq_ignore_ascii_case(value));
        match (key.trim().to_lowercase().as_str(), result) {
            ("light", _) => names[0] = value.into(),
            ("dark", _) => names[1] = value.into(),
            ("start", _) if game.moves().is_empty() => {
                game = game.start().read_position(value).map_err(here)?;
            }
            ("moves" | "", _) => {
                value.split_whitespace().try_for_each(|word| game.push_text(word)).map_err(here)?;
            }
            ("result", Some(result)) => game.declare(result.1),
            _ => return Err(here(NotationError(format!("{} is not understood", excerpt(line))))),
        }
    }
    game.names = names;
    Ok(game)
}

pub(super) fn write(record: &Record<PikkPakk>) -> String {
    let [light, dark] = record.names.each_ref().map(|name| name.replace(char::is_control, " "));
    let lines = record.moves().chunks(20);
    let moves: Vec<String> =
        lines.map(|moves| moves.iter().map(|made| format!(" {made}")).collect()).collect();
    let result = RESULTS.iter().find(|result| Some(result.1) == record.outcome());
    format!(
        "{HEADING}{VERSION}\nLight: {light}\nDark: {dark}\nStart: {}\nMoves:{}\n{}\n",
        write_start(record.start().position()),
        moves.join("\n      "),
        result.map(|result| format!("Result: {}\n", result.0)).unwrap_or_default()
    )
}
