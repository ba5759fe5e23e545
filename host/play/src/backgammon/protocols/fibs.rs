//! The `board:` line of GNU Backgammon's external-player socket.
//!
//! After two names come: match length, two scores, 26 points, turn, four dice, cube, two
//! may-double flags, doubled, four constants, two borne-off counts, four zeros and two Crawford
//! fields. The positive side moves from 24 to 1, and has its bar at 25.

use sheshbesh_engine::backgammon::{BAR, Dice, OFF, Position};

use crate::backgammon::game::{Phase, Rules, Seat, Setup, Situation};

const NUMBERS: usize = 50;
const POINTS: usize = 3;
const TURN: usize = 29;
const DICE: usize = 30;
const CUBE: usize = 34;
const MAY_DOUBLE: usize = 35;
const DOUBLED: usize = 37;

/// The question for gnubg: the side on roll is positive, and the second score is the answerer's.
pub(crate) fn write(situation: &Situation) -> String {
    let mover = situation.position().on_roll();
    let other = situation.position().waiting();
    let on_roll = situation.on_roll();
    let asked = situation.to_act();
    let rules = situation.rules();
    let score =
        |seat: Seat| if rules.is_match() { i64::from(situation.score()[seat.index()]) } else { 0 };
    let may_double = |seat: Seat| i64::from(situation.cube_owner() != Some(seat.other()));
    let count = |side: &sheshbesh_engine::backgammon::Side, place| i64::from(side.on(place));
    let [high, low] = match situation.phase() {
        Phase::ToMove(dice) => [dice.high(), dice.low()].map(i64::from),
        _ => [0, 0],
    };
    let mut numbers =
        vec![rules.length.into(), score(asked.other()), score(asked), -count(other, BAR)];
    numbers.extend((1..BAR).map(|point| count(mover, point) - count(other, BAR - point)));
    numbers.extend([count(mover, BAR), 1, high, low, high, low, situation.cube().into()]);
    numbers.extend([
        may_double(on_roll),
        may_double(on_roll.other()),
        (situation.phase() == Phase::Doubled).into(),
    ]);
    numbers.extend([1, -1, 0, 25, count(mover, OFF), count(other, OFF), 0, 0, 0, 0]);
    numbers.extend([0, (!situation.is_crawford_game()).into()]);
    numbers.iter().fold("board:a:b".into(), |line, number| format!("{line}:{number}"))
}

pub(crate) enum Question {
    Decide(Situation),
    /// The answerer's double has been beavered, or its beaver raccooned.
    Redoubled,
}

/// A question from gnubg: its player 1 is positive, and its player 0 has the first score except
/// when a double is to be answered. The line does not give the money rules, so `money` does.
pub(crate) fn read(line: &str, money: Rules) -> Result<Question, Box<dyn std::error::Error>> {
    // Counted from the end, since a name may hold colons.
    let fields =
        line.strip_prefix("board:").ok_or("it does not start with \"board:\"")?.rsplit(':');
    let mut numbers = fields.take(NUMBERS).map(str::parse).collect::<Result<Vec<i16>, _>>()?;
    numbers.reverse();
    if numbers.len() < NUMBERS {
        return Err("it has too few fields".into());
    }
    let stack = |count: i16| count.clamp(0, 255) as u8;
    let positive = std::array::from_fn(|point| stack(numbers[POINTS + point]));
    let negative =
        std::array::from_fn(|point| stack(numbers[POINTS + 25 - point].saturating_neg()));
    let (on_roll, position) = match numbers[TURN] {
        1 => (Seat::Second, Position::new(positive, negative)?),
        _ => (Seat::First, Position::new(negative, positive)?),
    };
    let natural = |field: usize| u32::try_from(numbers[field]);
    let mut score = [natural(1)?, natural(2)?];
    if numbers[DOUBLED] != 0 {
        score.reverse();
    }
    let mut rules = money;
    rules.length = natural(0)?;
    let at_match_point = score.iter().any(|points| points + 1 == rules.length);
    let crawford_game = at_match_point && numbers[NUMBERS - 2..] == [0, 0];
    let owner = match numbers[MAY_DOUBLE..][..2] {
        [1, 0] => Some(Seat::Second),
        [0, 1] => Some(Seat::First),
        _ => None,
    };
    let phase = match (numbers[DOUBLED], numbers[DICE]) {
        (0, 0) => Phase::ToRoll,
        (0, die) => Phase::ToMove(Dice::new(stack(die), stack(numbers[DICE + 1]))?),
        _ => Phase::Doubled,
    };
    if phase == Phase::Doubled && owner == Some(on_roll.other()) {
        return Ok(Question::Redoubled);
    }
    let mut setup = Setup::new(rules, score, crawford_game);
    setup.position = position;
    setup.on_roll = on_roll;
    setup.cube = natural(CUBE)?;
    setup.owner = owner;
    setup.phase = phase;
    Ok(Question::Decide(setup.checked()?))
}
