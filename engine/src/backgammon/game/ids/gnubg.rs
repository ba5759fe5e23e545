//! GNU Backgammon's Match ID: 67 bits, lowest first, in 12 characters of base 64.

use core::fmt::Write;

use heapless::String;

use super::{LONGEST_ID, MatchIdError};
use crate::backgammon::game::{Finish, Phase, Rules, Seat, Setup, Situation};
use crate::backgammon::{Dice, Position, base64};

const LENGTH: usize = 12;
/// Bits for: cube, owner, player on roll, Crawford, state of the game, player to act, doubled,
/// resignation, two dice, length, two scores, and no Jacoby rule.
const WIDTHS: [u32; 14] = [4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1];
const CENTRED: u32 = 3;

pub(super) fn write(situation: &Situation) -> String<LONGEST_ID> {
    let Setup { rules, score, crawford_game, position, on_roll, cube, owner, phase, .. } =
        situation.setup();
    let [high, low] =
        if let Phase::ToMove(dice) = phase { [dice.high(), dice.low()] } else { [0, 0] };
    let state = match situation.outcome().map(|outcome| outcome.finish) {
        None => 1,
        Some(Finish::Resigned) => 3,
        Some(Finish::Passed) => 4,
        Some(_) => 2,
    };
    let fields = [
        cube.ilog2(),
        owner.map_or(CENTRED, |seat| seat as u32),
        on_roll as u32,
        crawford_game.into(),
        state,
        situation.to_act() as u32,
        (phase == Phase::Doubled).into(),
        0,
        high.into(),
        low.into(),
        rules.length,
        score[0],
        score[1],
        (!rules.jacoby).into(),
    ];
    let pack = |bits: u128, (&field, width): (&u32, u32)| {
        bits << width | u128::from(field.min((1 << width) - 1))
    };
    let bits = fields.iter().zip(WIDTHS).rev().fold(0, pack);
    let mut id = String::new();
    _ = write!(id, "{position}:{}", base64::encode::<LENGTH>(bits));
    id
}

pub(super) fn read(position: Position, id: &str) -> Result<Setup, MatchIdError> {
    let mut bits = base64::decode::<LENGTH>(id).map_err(|fault| match fault {
        base64::Fault::Length(length) => MatchIdError::Length(length),
        base64::Fault::Character(..) => MatchIdError::Character,
    })?;
    let [
        cube,
        owner,
        on_roll,
        crawford,
        _,
        _,
        doubled,
        _,
        die,
        other_die,
        length,
        first,
        second,
        no_jacoby,
    ] = WIDTHS.map(|width| {
        let field = bits as u32 & ((1 << width) - 1);
        bits >>= width;
        field
    });
    let phase = match (doubled, die, other_die) {
        (1, ..) => Phase::Doubled,
        (_, 0, 0) => Phase::ToRoll,
        _ => Phase::ToMove(Dice::new(die as u8, other_die as u8).map_err(MatchIdError::Dice)?),
    };
    let mut setup = Setup::new(Rules::MONEY, [first, second], crawford == 1);
    setup.rules.length = length;
    setup.rules.jacoby = no_jacoby == 0;
    setup.position = position;
    setup.on_roll = Seat::BOTH[on_roll as usize];
    setup.cube = 1 << cube;
    setup.owner = Seat::BOTH.get(owner as usize).copied();
    setup.phase = phase;
    Ok(setup)
}
