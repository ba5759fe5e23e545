//! Reading GNU Backgammon's `.sgf` files: one tree a game, of which the main line counts.
//!
//! White is the first seat. A move such as `W[21mkxw]` is two dice and a pair of letters a step:
//! `a` to `x` are White's points 1 to 24, `y` is the bar and `z` is off.

use super::transcript::{Fault, RecordError, Transcript};
use crate::backgammon::game::{Record, Rules, Seat};
use crate::sgf_tree::{CUT_OFF, Property, main_lines, unescape};

pub(super) fn read(text: &str, start: usize) -> Result<Record, RecordError> {
    let games = main_lines(text, start)
        .map_err(|line| RecordError { line: Some(line), ..RecordError::whole_file(CUT_OFF) })?;
    let is_double =
        |property: &Property| matches!(property.name, "W" | "B") && property.value == "double";
    let beavers = games.iter().any(|game| {
        let moves: Vec<_> =
            game.iter().filter(|property| matches!(property.name, "W" | "B")).collect();
        moves.windows(2).any(|pair| pair.iter().all(|property| is_double(property)))
    });
    let mut transcript = Transcript::default();
    for (number, game) in (1..).zip(&games) {
        let at = |line, move_number| {
            move |cause: Fault| RecordError {
                game: Some(number),
                move_number,
                line,
                cause: cause.to_string(),
            }
        };
        let first_line = game.first().map(|property| property.line);
        begin(&mut transcript, game, beavers).map_err(at(first_line, None))?;
        for (move_number, property) in
            (1..).zip(game.iter().filter(|property| matches!(property.name, "W" | "B")))
        {
            act(&mut transcript, property).map_err(at(Some(property.line), Some(move_number)))?;
        }
        finish(&mut transcript, game).map_err(at(first_line, None))?;
    }
    transcript.finish()
}

fn values<'a>(game: &'a [Property], name: &'a str) -> impl Iterator<Item = &'a str> {
    game.iter().filter(move |property| property.name == name).map(|property| property.value)
}

fn begin(transcript: &mut Transcript, game: &[Property], beavers: bool) -> Result<(), Fault> {
    if values(game, "GM").next() != Some("6") {
        return Err("it is not a game of backgammon, which has GM[6]".into());
    } else if game.iter().any(|property| matches!(property.name, "AE" | "AW" | "AB" | "CV" | "CP"))
    {
        return Err("games in which the board or the cube was set up by hand cannot be read".into());
    }
    let fact = |key: &str| {
        let found = values(game, "MI").find_map(|value| value.strip_prefix(key)?.strip_prefix(':'));
        found.unwrap_or("0").parse::<u32>().map_err(|_| format!("the {key} in MI is not a number"))
    };
    let rule =
        |name: &str| values(game, "RU").flat_map(|rules| rules.split(':')).any(|rule| rule == name);
    if let Some(other) = ["Nackgammon", "Hypergammon1", "Hypergammon2", "Hypergammon3"]
        .into_iter()
        .find(|name| rule(name))
    {
        return Err(format!("the variation {other:?} is not played here").into());
    }
    let mut rules = Rules::MONEY;
    rules.length = fact("length")?;
    rules.cube = !rule("NoCube");
    rules.crawford = rule("Crawford");
    rules.jacoby = rule("Jacoby");
    rules.beavers = beavers;
    let names = [("PW", "White"), ("PB", "Black")]
        .map(|(key, colour)| unescape(values(game, key).next().unwrap_or(colour)));
    transcript.begin(names, rules, [fact("ws")?, fact("bs")?], rule("CrawfordGame"))
}

fn act(transcript: &mut Transcript, property: &Property) -> Result<(), Fault> {
    let seat = if property.name == "W" { Seat::First } else { Seat::Second };
    let unreadable = || format!("cannot read the move {:?}", property.value);
    let (dice, letters) = match property.value {
        "double" => return transcript.double(),
        "take" => return transcript.take(),
        "drop" => return transcript.pass(),
        other => other.split_at_checked(2).ok_or_else(unreadable)?,
    };
    let place = |letter: u8| match (letter, seat) {
        (b'a'..=b'x', Seat::First) => Some(letter - b'a' + 1),
        (b'a'..=b'x', Seat::Second) => Some(b'x' - letter + 1),
        (b'y', _) => Some(25),
        (b'z', _) => Some(0),
        _ => None,
    };
    let step = |pair: &[u8]| Some(format!("{}/{}", place(pair[0])?, place(*pair.get(1)?)?));
    let steps: Vec<_> =
        letters.as_bytes().chunks(2).map(step).collect::<Option<_>>().ok_or_else(unreadable)?;
    transcript.turn(
        seat,
        dice.parse()?,
        Some(steps.join(" ").as_str()).filter(|play| !play.is_empty()),
    )
}

fn finish(transcript: &mut Transcript, game: &[Property]) -> Result<(), Fault> {
    let Some((colour, points)) =
        values(game, "RE").next().and_then(|result| result.split_once('+'))
    else {
        return Ok(());
    };
    let points = points
        .trim_end_matches(char::is_alphabetic)
        .parse()
        .map_err(|_| "RE does not give the points won")?;
    transcript.result(if colour == "W" { Seat::First } else { Seat::Second }, points)
}
