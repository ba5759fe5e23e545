//! Games of stones as SGF.

use sheshbesh_engine::lines::Point;
use sheshbesh_engine::strategy::{Colour, Outcome};

use super::{letters, points};
use crate::sgf_tree::{self, CUT_OFF, Property, unescape};
use crate::strategy::{Game, NotationError, Record, excerpt};

/// Each game's main line. `start` is given a way to look up the game's properties.
pub(crate) fn read_sgf<G: Game>(
    text: &str,
    start: impl Fn(&dyn Fn(&str) -> Option<String>) -> Result<G, String>,
) -> impl Iterator<Item = Result<Record<G>, NotationError>> {
    let found = sgf_tree::start(text).map(|at| sgf_tree::main_lines(text, at));
    let (trees, cut_off) = found.unwrap_or_default();
    let cut_off = cut_off.map(|line| NotationError(format!("line {line}: {CUT_OFF}")));
    let game = move |tree: &[Property]| -> Result<Record<G>, String> {
        let get = |name: &str| {
            tree.iter()
                .find(|property| property.name == name)
                .map(|property| unescape(property.value))
        };
        let mut game = Record::new(start(&get)?);
        for Property { name, value, line } in tree {
            let colour = match &**name {
                "B" | "W" => Colour::BOTH[usize::from(name == "B")],
                "AB" | "AW" | "AE" => {
                    return Err(format!(
                        "line {line}: stones that are set up with {name} cannot be read"
                    ));
                }
                _ => continue,
            };
            for point in points(value)
                .ok_or_else(|| format!("line {line}: {} is not a point", excerpt(value)))?
            {
                let place = format!("move {}, line {line}", game.moves().len() + 1);
                if colour != game.now().to_move() {
                    return Err(format!("{place}: it is not {colour:?}'s turn"));
                }
                game.push_text(&point.to_string()).map_err(|fault| format!("{place}: {fault}"))?;
            }
        }
        match get("RE").unwrap_or_default().to_ascii_uppercase().as_bytes() {
            [winner @ (b'B' | b'W'), b'+', ..] => {
                game.declare(Outcome::Won(Colour::BOTH[usize::from(*winner == b'B')]))
            }
            b"0" | b"DRAW" => game.declare(Outcome::Drawn),
            _ => {}
        }
        game.names = ["PW", "PB"].map(|name| get(name).unwrap_or_default());
        game.tags = ["EV", "RO", "DT", "PC", "GN"]
            .iter()
            .filter_map(|&name| Some((name.into(), get(name)?)))
            .collect();
        Ok(game)
    };
    let games = (1..).zip(trees).map(move |(number, tree)| {
        game(&tree).map_err(|fault| NotationError(format!("game {number}, {fault}")))
    });
    games.chain(cut_off.map(Err))
}

/// `header` holds the properties that name the game and its rules.
pub(crate) fn write_sgf<G: Game<Move = Point>>(game: &Record<G>, header: &str) -> String {
    let result = game
        .outcome()
        .map(|outcome| ["B+", "0", "W+"][usize::from(outcome.points_for(Colour::White))]);
    let own = [("PB", game.names[1].as_str()), ("PW", &game.names[0])]
        .into_iter()
        .chain(result.map(|result| ("RE", result)));
    let mut text = format!("(;FF[4]CA[UTF-8]{header}");
    for (name, value) in
        game.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).chain(own)
    {
        text += &format!(
            "{name}[{}]",
            value.replace('\\', "\\\\").replace(']', "\\]").replace(char::is_control, " ")
        );
    }
    for (number, (board, point)) in game.history().enumerate() {
        let gap = if number % 12 == 0 { "\n" } else { "" };
        let colour = ["W", "B"][board.to_move().index()];
        text += &format!("{gap};{colour}[{}]", letters(point));
    }
    text + ")\n"
}
