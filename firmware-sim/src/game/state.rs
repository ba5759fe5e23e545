//! A match as a board would show it.

use sheshbesh_engine::backgammon::game::{Phase, Seat};

use super::Referee;
use crate::Refusal;
use crate::protocol::{DOUBLED, GAME_OVER, MATCH_OVER, NOBODY, OPENING, State, TO_MOVE, TO_ROLL};

impl State {
    pub(super) fn of(referee: &Referee) -> Result<Self, Refusal> {
        let now = referee.now()?;
        let (phase, dice) = phase_and_dice(now.phase());
        let has_a_player = !matches!(now.phase(), Phase::Opening | Phase::Over(_));
        let mut state = Self {
            score: now.score(),
            cube: now.cube() as u16,
            points: now.outcome().map_or(0, |outcome| outcome.points as u16),
            phase: if now.match_winner().is_some() { MATCH_OVER } else { phase },
            to_act: seat_code(has_a_player.then(|| now.to_act())),
            dice,
            owner: seat_code(now.cube_owner()),
            winner: seat_code(now.outcome().map(|outcome| outcome.winner)),
            length: now.rules().length as u8,
            crawford_game: now.is_crawford_game().into(),
            may_double: now.may_double().into(),
            may_beaver: now.may_beaver().into(),
            may_raccoon: seat_code(now.setup().redoubler.map(Seat::other)),
            ..Self::default()
        };
        let mut position = *now.position();
        if phase == TO_MOVE {
            let draft = referee.draft()?;
            position = *draft.position();
            state.sources = as_bits(&draft.sources());
            state.is_played = draft.finished().is_some().into();
            state.dice_left.iter_mut().zip(draft.dice_left()).for_each(|(left, die)| *left = die);
        }
        state.checkers[now.on_roll().index()] = position.on_roll().counts();
        state.checkers[now.on_roll().other().index()] = position.waiting().counts();
        Ok(state)
    }
}

pub(super) fn phase_and_dice(phase: Phase) -> (u8, [u8; 2]) {
    match phase {
        Phase::Opening => (OPENING, [0; 2]),
        Phase::ToRoll => (TO_ROLL, [0; 2]),
        Phase::ToMove(dice) => (TO_MOVE, [dice.high(), dice.low()]),
        Phase::Doubled => (DOUBLED, [0; 2]),
        Phase::Over(_) => (GAME_OVER, [0; 2]),
    }
}

pub(super) fn seat_code(seat: Option<Seat>) -> u8 {
    seat.map_or(NOBODY, |seat| seat as u8)
}

pub(super) fn as_bits(places: &[u8]) -> u32 {
    places.iter().fold(0, |bits, place| bits | 1 << place)
}
