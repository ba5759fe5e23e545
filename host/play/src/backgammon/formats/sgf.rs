//! Reading GNU Backgammon's `.sgf` files: one tree a game, of which the main line counts.
//!
//! White is the first seat. A move such as `W[21mkxw]` is two dice and a pair of letters a step:
//! `a` to `x` are White's points 1 to 24, `y` is the bar and `z` is off.

use sheshbesh_engine::backgammon::{BAR, OFF};

use super::replay::replay;
use super::transcript::{
    Edit, Entry, Item, Transcript, Whose, WrittenGame, WrittenPlay, WrittenResult, read_date,
};
use super::{Extent, MatchFile, RecordError, Skipped};
use crate::backgammon::game::{Rules, Seat, Variant};
use crate::sgf_tree::{CUT_OFF, Property, main_lines, unescape};
use crate::strategy::excerpt;

const OTHER_VARIATIONS: [&str; 3] = ["Hypergammon1", "Hypergammon2", "Hypergammon3"];

pub(super) fn read(text: &str, start: usize) -> Result<MatchFile, RecordError> {
    let (trees, cut_off) = main_lines(text, start);
    let mut transcript = Transcript::default();
    let mut rules = Rules::MONEY;
    for (number, tree) in (1..).zip(&trees) {
        let line = tree.first().map(|property| property.line);
        let here =
            |cause: String| RecordError { game: Some(number), line, move_number: None, cause };
        let own_rules = rules_of(tree).map_err(here)?;
        if number == 1 {
            rules = own_rules;
            transcript.date = values(tree, "DT").find_map(read_date);
            transcript.names = [("PW", "White"), ("PB", "Black")]
                .map(|(key, colour)| unescape(values(tree, key).next().unwrap_or(colour)));
        }
        transcript.add(WrittenGame { line, ..game(tree).map_err(here)? })?;
    }
    let cut_off = cut_off.map(|line| RecordError::at_line(line, CUT_OFF));
    transcript.skipped.extend(cut_off.map(|fault| Skipped { fault, extent: Extent::RestOfFile }));
    rules.beavers = transcript.has_beaver();
    replay(&transcript, rules)
}

fn values<'a>(tree: &'a [Property], name: &'a str) -> impl Iterator<Item = &'a str> {
    tree.iter().filter(move |property| property.name == name).map(|property| property.value)
}

fn has_rule(tree: &[Property], name: &str) -> bool {
    values(tree, "RU").flat_map(|rules| rules.split(':')).any(|rule| rule == name)
}

/// One of the numbers in `MI`.
fn fact(tree: &[Property], key: &str) -> Result<u32, String> {
    let found = values(tree, "MI").find_map(|value| value.strip_prefix(key)?.strip_prefix(':'));
    found.unwrap_or("0").parse().map_err(|_| format!("the {key} in MI is not a number"))
}

fn rules_of(tree: &[Property]) -> Result<Rules, String> {
    if values(tree, "GM").next() != Some("6") {
        return Err("it is not a game of backgammon, which has GM[6]".into());
    } else if let Some(other) = OTHER_VARIATIONS.into_iter().find(|name| has_rule(tree, name)) {
        return Err(format!("the variation {other:?} is not played here"));
    }
    let mut rules = Rules::MONEY;
    rules.length = fact(tree, "length")?;
    rules.cube = !has_rule(tree, "NoCube");
    rules.crawford = has_rule(tree, "Crawford");
    rules.jacoby = has_rule(tree, "Jacoby");
    if has_rule(tree, "Nackgammon") {
        rules.variant = Variant::Nackgammon;
    }
    Ok(rules)
}

fn game(tree: &[Property]) -> Result<WrittenGame, String> {
    Ok(WrittenGame {
        number: Some(fact(tree, "game")?),
        score: [fact(tree, "ws")?, fact(tree, "bs")?],
        crawford_game: Some(has_rule(tree, "CrawfordGame")),
        line: None,
        entries: entries(tree),
        result: tree.iter().find(|property| property.name == "RE").and_then(result),
    })
}

fn entries(tree: &[Property]) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut moves = 0;
    let mut on_roll = Whose::Unknown;
    // Dice that are set by hand come again with their play, if one is made.
    let mut unplayed = None;
    for (index, property) in tree.iter().enumerate() {
        let value = property.value;
        let (item, whose) = match &*property.name {
            "W" | "B" => {
                moves += 1;
                let seat = seat(&property.name);
                (seat.and_then(|seat| action(seat, value)), seat.map(Whose::Sure))
            }
            "PL" => {
                on_roll = seat(value).map_or(Whose::Unknown, Whose::Sure);
                (Some(Item::Edit(Edit::OnRoll)), Some(on_roll))
            }
            "DI" => (
                value.parse().ok().map(|dice| Item::Turn(dice, WrittenPlay::Text(String::new()))),
                Some(on_roll),
            ),
            "AE" => (board(value, &tree[index + 1..]).map(Item::Edit), None),
            "AW" | "AB" if index > 0 && is_setting(&tree[index - 1]) => continue,
            "AW" | "AB" => (None, None),
            "CV" => (value.parse().ok().map(|cube| Item::Edit(Edit::Cube(cube))), None),
            "CP" => (Some(Item::Edit(Edit::Owner(seat(value)))), None),
            _ => continue,
        };
        let cause = || format!("cannot read {}", excerpt(&format!("{}[{value}]", property.name)));
        let item = item.unwrap_or_else(|| Item::Unreadable(cause()));
        let move_number = (moves > 0).then_some(moves);
        let entry = Entry {
            item,
            whose: whose.unwrap_or_default(),
            move_number,
            line: Some(property.line),
        };
        if property.name == "DI" {
            unplayed = Some(entry);
        } else {
            unplayed = None;
            entries.push(entry);
        }
    }
    entries.extend(unplayed);
    entries
}

fn seat(colour: &str) -> Option<Seat> {
    match colour {
        "W" | "w" => Some(Seat::First),
        "B" | "b" => Some(Seat::Second),
        _ => None,
    }
}

fn place(seat: Seat, letter: u8) -> Option<u8> {
    match (letter, seat) {
        (b'a'..=b'x', Seat::First) => Some(letter - b'a' + 1),
        (b'a'..=b'x', Seat::Second) => Some(b'x' - letter + 1),
        (b'y', _) => Some(BAR),
        (b'z', _) => Some(OFF),
        _ => None,
    }
}

fn action(seat: Seat, value: &str) -> Option<Item> {
    let (dice, letters) = match value {
        "double" => return Some(Item::Double),
        "take" => return Some(Item::Take),
        "drop" => return Some(Item::Pass),
        other => other.split_at_checked(2)?,
    };
    let step =
        |pair: &[u8]| Some(format!("{}/{}", place(seat, pair[0])?, place(seat, *pair.get(1)?)?));
    let steps: Vec<_> = letters.as_bytes().chunks(2).map(step).collect::<Option<_>>()?;
    Some(Item::Turn(dice.parse().ok()?, WrittenPlay::Text(steps.join(" "))))
}

fn is_setting(property: &Property) -> bool {
    matches!(&*property.name, "AE" | "AW" | "AB")
}

/// The whole board is emptied, and then each checker is named.
fn board(emptied: &str, following: &[Property]) -> Option<Edit> {
    let mut board = [[0u8; 26]; 2];
    for checker in
        following.iter().take_while(|property| is_setting(property) && property.name != "AE")
    {
        let seat = seat(&checker.name[1..])?;
        let &[letter] = checker.value.as_bytes() else { return None };
        let count = &mut board[seat.index()][usize::from(place(seat, letter)?)];
        *count = count.saturating_add(1);
    }
    (emptied == "a:y").then_some(Edit::Board(board))
}

fn result(property: &Property) -> Option<WrittenResult> {
    let (colour, points) = property.value.split_once('+')?;
    Some(WrittenResult {
        winner: seat(colour).map_or(Whose::Unknown, Whose::Sure),
        points: points.trim_end_matches(char::is_alphabetic).parse().ok(),
        line: Some(property.line),
        ..WrittenResult::default()
    })
}
