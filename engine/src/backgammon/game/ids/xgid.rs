//! eXtreme Gammon's position ID.
//!
//! `XGID=board:cube:owner:turn:dice:score:score:rules:length:limit`. The board runs from the top
//! player's bar over the bottom player's points 1 to 24 to the bottom player's bar; capitals are
//! the bottom player's, who is the second seat and whose score comes first.

use core::fmt::Write;

use heapless::{String, Vec};

use super::{LONGEST_ID, split_at_colon};
use crate::backgammon::game::{Phase, Rules, Seat, Setup, Situation};
use crate::backgammon::quoted::Quoted;
use crate::backgammon::{BAR, Cube, Dice, DiceError, Position, PositionError};

pub(super) const BOARD_LENGTH: usize = 26;
/// The doublings that eXtreme Gammon writes for a cube without a limit.
const NO_LIMIT: u32 = 10;
const MOST_DOUBLINGS: u32 = Cube::HIGHEST.ilog2();

/// Why a text is not an XGID. Fields are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum XgidError {
    #[error("it needs ten fields, separated by colons")]
    TooFewFields,
    #[error("it has more than ten fields")]
    TooManyFields,
    #[error("its {} must be from 0 to {most}", FIELDS[*field % FIELDS.len()])]
    Number { field: usize, most: u32 },
    #[error("its {} must be 1 or -1", FIELDS[*field % FIELDS.len()])]
    Seat { field: usize },
    #[error("its board has 26 characters, and this has {0}")]
    BoardLength(usize),
    #[error("character {} of its board cannot be {}", .0, Quoted(*.1))]
    BoardCharacter(usize, char),
    #[error(transparent)]
    Position(PositionError),
    #[error("its dice: {0}")]
    Dice(DiceError),
    #[error("it waits for the answer to a beaver, which is always taken here")]
    Beaver,
}

const FIELDS: [&str; 10] = [
    "board",
    "cube",
    "cube's owner",
    "turn",
    "dice",
    "first score",
    "second score",
    "field of rules",
    "match length",
    "cube's limit",
];

/// The limit that eXtreme Gammon means by so many doublings.
pub fn cube_limit(doublings: u32) -> Option<u32> {
    (doublings != NO_LIMIT && doublings <= MOST_DOUBLINGS).then(|| 1 << doublings)
}

pub(super) fn write(situation: &Situation) -> String<LONGEST_ID> {
    let Setup { rules, score, crawford_game, on_roll, cube, owner, phase, .. } = situation.setup();
    let limit = match rules.cube_limit {
        _ if !rules.cube => 0,
        Some(limit) => limit.ilog2(),
        None if cube.ilog2() < NO_LIMIT => NO_LIMIT,
        None => MOST_DOUBLINGS,
    };
    let sign = |seat: Seat| ["-1", "1"][seat.index()];
    let dice: &dyn core::fmt::Display = match &phase {
        Phase::ToMove(dice) => dice,
        Phase::Doubled => &"D",
        _ => &"00",
    };
    let mut id = String::new();
    _ = write!(
        id,
        "XGID={}:{}:{}:{}:{dice}:{}:{}:{}:{}:{limit}",
        write_board(situation, Seat::Second),
        cube.ilog2(),
        owner.map_or("0", sign),
        sign(on_roll),
        score[1],
        score[0],
        u32::from(crawford_game || rules.jacoby) + 2 * u32::from(rules.beavers),
        rules.length,
    );
    id
}

/// Reads what follows `XGID=`. The cube's limit may be missing.
pub(super) fn read(mut text: &str) -> Result<Setup, XgidError> {
    let mut fields = Vec::<&str, { FIELDS.len() }>::new();
    while let Some((field, rest)) = split_at_colon(text) {
        fields.push(field).or(Err(XgidError::TooManyFields))?;
        text = rest;
    }
    fields.push(text).or(Err(XgidError::TooManyFields))?;
    let [board, _, owner, _, dice, _, _, _, _, ref limit @ ..] = fields[..] else {
        return Err(XgidError::TooFewFields);
    };
    let number = |field: usize, most: u32| {
        let number = fields[field].parse().ok().filter(|number| *number <= most);
        number.ok_or(XgidError::Number { field, most })
    };
    let seat = |field: usize| match fields[field] {
        "1" => Ok(Seat::Second),
        "-1" => Ok(Seat::First),
        _ => Err(XgidError::Seat { field }),
    };
    let on_roll = seat(3)?;
    let flags = number(7, 3)?;
    let sides = read_board(board)?;
    let position = Position::new(sides[on_roll.index()], sides[on_roll.other().index()]);
    let length = number(8, 99_999)?;
    let score = [number(6, 999_999_999)?, number(5, 999_999_999)?];
    let mut setup = Setup::new(Rules::MONEY, score, flags & 1 == 1);
    setup.rules.length = length;
    setup.rules.jacoby = flags & 1 == 1;
    setup.rules.beavers = flags & 2 == 2;
    setup.position = position.map_err(XgidError::Position)?;
    setup.on_roll = on_roll;
    let doublings = number(1, MOST_DOUBLINGS)?;
    setup.cube = 1 << doublings;
    setup.rules.cube_limit = match limit {
        [] | [""] => None,
        _ => match number(9, 99)? {
            // A cube that is past the limit shows that there is none.
            limit if limit < doublings => None,
            NO_LIMIT if doublings == NO_LIMIT => Some(setup.cube),
            limit => cube_limit(limit),
        },
    };
    setup.owner = (owner != "0").then(|| seat(2)).transpose()?;
    setup.phase = match dice {
        "00" => Phase::ToRoll,
        "D" | "d" => Phase::Doubled,
        "B" | "R" => return Err(XgidError::Beaver),
        _ => {
            Phase::ToMove(Dice::from_digits(dice.as_bytes().trim_ascii()).map_err(XgidError::Dice)?)
        }
    };
    Ok(setup)
}

/// The 26 letters, with capitals for the `bottom` seat's checkers.
pub fn write_board(situation: &Situation, bottom: Seat) -> String<BOARD_LENGTH> {
    let top = situation.side(bottom.other());
    let bottom = situation.side(bottom);
    let letter = |place: u8| match (bottom.on(place), top.on(BAR - place)) {
        (count @ 1.., _) if place > 0 => char::from(b'A' + count - 1),
        (_, count @ 1..) if place < BAR => char::from(b'a' + count - 1),
        _ => '-',
    };
    (0..=BAR).map(letter).collect()
}

/// The top player's checkers and the bottom player's, each on its own points.
///
/// # Errors
/// If the text is not 26 letters that can stand where they do.
pub fn read_board(board: &str) -> Result<[[u8; 26]; 2], XgidError> {
    let length = board.chars().count();
    if length != BOARD_LENGTH {
        return Err(XgidError::BoardLength(length));
    }
    let mut sides = [[0; 26]; 2];
    for (place, letter) in board.chars().enumerate() {
        match letter {
            '-' => {}
            'a'..='z' if place < 25 => sides[0][25 - place] = letter as u8 - b'a' + 1,
            'A'..='Z' if place > 0 => sides[1][place] = letter as u8 - b'A' + 1,
            _ => return Err(XgidError::BoardCharacter(place + 1, letter)),
        }
    }
    Ok(sides)
}
