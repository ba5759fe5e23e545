//! eXtreme Gammon's position ID.
//!
//! `XGID=board:cube:owner:turn:dice:score:score:rules:length:limit`. The board runs from the top
//! player's bar over the bottom player's points 1 to 24 to the bottom player's bar; capitals are
//! the bottom player's, who is the second seat and whose score comes first.

use sheshbesh_engine::backgammon::{BAR, Cube, Position};

use super::IdError;
use crate::backgammon::game::{Phase, Rules, Seat, Setup, Situation};

pub(super) const BOARD_LENGTH: usize = 26;
/// The doublings that eXtreme Gammon writes for a cube without a limit.
const NO_LIMIT: u32 = 10;
const MOST_DOUBLINGS: u32 = Cube::HIGHEST.ilog2();

/// The limit that eXtreme Gammon means by so many doublings.
pub(crate) fn cube_limit(doublings: u32) -> Option<u32> {
    (doublings != NO_LIMIT && doublings <= MOST_DOUBLINGS).then(|| 1 << doublings)
}

/// The XGID, with its `XGID=` prefix.
pub fn xgid(situation: &Situation) -> String {
    let Setup { rules, score, crawford_game, on_roll, cube, owner, phase, .. } = situation.setup();
    let limit = match rules.cube_limit {
        _ if !rules.cube => 0,
        Some(limit) => limit.ilog2(),
        None if cube.ilog2() < NO_LIMIT => NO_LIMIT,
        None => MOST_DOUBLINGS,
    };
    let sign = |seat: Seat| 2 * seat as i32 - 1;
    let dice = match phase {
        Phase::ToMove(dice) => dice.to_string(),
        Phase::Doubled => "D".into(),
        _ => "00".into(),
    };
    format!(
        "XGID={}:{}:{}:{}:{dice}:{}:{}:{}:{}:{limit}",
        write_board(situation, Seat::Second),
        cube.ilog2(),
        owner.map_or(0, sign),
        sign(on_roll),
        score[1],
        score[0],
        u8::from(crawford_game || rules.jacoby) + 2 * u8::from(rules.beavers),
        rules.length,
    )
}

/// Reads what follows `XGID=`. The cube's limit may be missing.
pub(super) fn read(text: &str) -> Result<Situation, IdError> {
    let fields: Vec<&str> = text.splitn(11, ':').collect();
    let [board, cube, owner, turn, dice, bottom, top, flags, length, ref limit @ ..] = fields[..]
    else {
        return Err(IdError::Xgid("it needs ten fields, separated by colons".into()));
    };
    let number = |name: &str, field: &str, most: u32| {
        let number = field.parse().ok().filter(|number| *number <= most);
        number.ok_or_else(|| {
            IdError::Xgid(format!("its {name} must be from 0 to {most}, not {field:?}"))
        })
    };
    let seat = |name: &str, field: &str| match field {
        "1" => Ok(Seat::Second),
        "-1" => Ok(Seat::First),
        _ => Err(IdError::Xgid(format!("its {name} must be 1 or -1, not {field:?}"))),
    };
    let on_roll = seat("turn", turn)?;
    let flags = number("field of rules", flags, 3)?;
    let sides = read_board(board).map_err(IdError::Xgid)?;
    let position = Position::new(sides[on_roll.index()], sides[on_roll.other().index()]);
    let length = number("match length", length, 99_999)?;
    let score =
        [number("second score", top, 999_999_999)?, number("first score", bottom, 999_999_999)?];
    let mut setup = Setup::new(Rules::MONEY, score, flags & 1 == 1);
    setup.rules.length = length;
    setup.rules.jacoby = flags & 1 == 1;
    setup.rules.beavers = flags & 2 == 2;
    setup.position = position.map_err(|fault| IdError::Xgid(fault.to_string()))?;
    setup.on_roll = on_roll;
    let doublings = number("cube", cube, MOST_DOUBLINGS)?;
    setup.cube = 1 << doublings;
    setup.rules.cube_limit = match limit {
        [] | [""] => None,
        [limit] => match number("cube's limit", limit, 99)? {
            // A cube that is past the limit shows that there is none.
            limit if limit < doublings => None,
            NO_LIMIT if doublings == NO_LIMIT => Some(setup.cube),
            limit => cube_limit(limit),
        },
        _ => return Err(IdError::Xgid("it has more than ten fields".into())),
    };
    setup.owner = (owner != "0").then(|| seat("cube's owner", owner)).transpose()?;
    setup.phase = match dice {
        "00" => Phase::ToRoll,
        "D" | "d" => Phase::Doubled,
        "B" | "R" => {
            return Err(IdError::Xgid(
                "it waits for the answer to a beaver, which is always taken here".into(),
            ));
        }
        _ => Phase::ToMove(
            dice.parse().map_err(|fault| IdError::Xgid(format!("its dice: {fault}")))?,
        ),
    };
    Ok(setup.checked()?)
}

/// The 26 letters, with capitals for the `bottom` seat's checkers.
pub(crate) fn write_board(situation: &Situation, bottom: Seat) -> String {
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
pub(crate) fn read_board(board: &str) -> Result<[[u8; 26]; 2], String> {
    let length = board.chars().count();
    if length != BOARD_LENGTH {
        return Err(format!("its board has 26 characters, and this has {length}"));
    }
    let mut sides = [[0; 26]; 2];
    for (place, letter) in board.chars().enumerate() {
        match letter {
            '-' => {}
            'a'..='z' if place < 25 => sides[0][25 - place] = letter as u8 - b'a' + 1,
            'A'..='Z' if place > 0 => sides[1][place] = letter as u8 - b'A' + 1,
            _ => return Err(format!("character {} of its board cannot be {letter:?}", place + 1)),
        }
    }
    Ok(sides)
}
