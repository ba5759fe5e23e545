//! GNU Backgammon's Match ID: 67 bits, lowest first, in 12 characters of base 64.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sheshbesh_engine::backgammon::{Dice, Position};

use super::IdError;
use crate::backgammon::game::{Finish, Phase, Rules, Seat, Setup, Situation};

/// Bits for: cube, owner, player on roll, Crawford, state of the game, player to act, doubled,
/// resignation, two dice, length, two scores, and no Jacoby rule.
const WIDTHS: [u32; 14] = [4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1];
const CENTRED: u32 = 3;

/// The Position ID and Match ID, joined by a colon. It has no place for beavers.
pub fn gnubg_id(situation: &Situation) -> String {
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
    format!("{position}:{}", BASE64_STANDARD.encode(&bits.to_le_bytes()[..9]))
}

pub(super) fn read(position: Position, id: &str) -> Result<Situation, IdError> {
    let length = id.chars().count();
    if length != 12 {
        return Err(IdError::MatchId(format!("it has 12 characters, and this has {length}")));
    }
    let bytes = BASE64_STANDARD.decode(id).ok().filter(|bytes| bytes.len() == 9);
    let bytes = bytes
        .ok_or_else(|| IdError::MatchId("only letters, digits, + and / can be in it".into()))?;
    let mut bits = bytes.iter().rev().fold(0u128, |bits, &byte| bits << 8 | u128::from(byte));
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
        _ => Phase::ToMove(
            Dice::new(die as u8, other_die as u8)
                .map_err(|fault| IdError::MatchId(fault.to_string()))?,
        ),
    };
    let mut setup = Setup::new(Rules::MONEY, [first, second], crawford == 1);
    setup.rules.length = length;
    setup.rules.jacoby = no_jacoby == 0;
    setup.position = position;
    setup.on_roll = Seat::BOTH[on_roll as usize];
    setup.cube = 1 << cube;
    setup.owner = Seat::BOTH.get(owner as usize).copied();
    setup.phase = phase;
    Ok(setup.checked()?)
}
