//! What a person's play or cube action loses.

use sheshbesh_engine::backgammon::game::{Action, Phase, Situation};
use sheshbesh_engine::backgammon::{Candidate, CubeVerdict, Dice, Equity, Limits, Lookahead};

use super::referee::written;
use crate::protocol::Review;

/// Judges a legal action up to `ply`. `limits` gives those of a search at any ply.
pub(crate) fn review<'a>(
    search: &mut impl Lookahead,
    now: &Situation,
    action: Action,
    ply: u8,
    limits: &dyn Fn(u8) -> Limits<'a>,
) -> Review {
    let is_redoubled = now.setup().redoubler.is_some();
    let is_about_the_cube = now.phase() == Phase::Doubled || now.may_double() || is_redoubled;
    let (best, loss, ply) = match (now.phase(), action) {
        (Phase::ToMove(dice), Action::Play(made)) => play(search, now, dice, &made, ply, limits),
        (_, Action::Resign(..)) => (None, Equity::ZERO, 0),
        _ if is_about_the_cube => {
            let verdict = search.judge_cube(now.position(), now.stakes(), limits(ply));
            if is_redoubled { redouble(now, action, &verdict) } else { cube(now, action, &verdict) }
        }
        _ => (None, Equity::ZERO, 0),
    };
    Review { loss: loss.to_bits().max(0), best: written(best, now), ply, reserved: [0; 3] }
}

#[inline(never)]
fn cube(now: &Situation, action: Action, verdict: &CubeVerdict) -> (Option<Action>, Equity, u8) {
    // For the player on roll, who wants it high while the other wants it low.
    let chosen = match action {
        Action::Double => verdict.doubled(),
        Action::Take => verdict.double_take,
        Action::Pass => verdict.double_pass,
        Action::Beaver => verdict.double_take.saturating_mul_int(2),
        _ => verdict.no_double,
    };
    let best = match now.phase() {
        Phase::Doubled => Some(now.answer_by(verdict)),
        _ => verdict.doubles().then_some(Action::Double),
    };
    (best, now.equity_by(verdict).saturating_sub(chosen).saturating_abs(), verdict.ply)
}

/// The answer to a beaver or a raccoon. The cube has been turned already, so a pass costs half of it.
fn redouble(
    now: &Situation,
    action: Action,
    verdict: &CubeVerdict,
) -> (Option<Action>, Equity, u8) {
    const PASSING: Equity = Equity::lit("-0.5");
    let is_on_roll = now.actor(Action::Pass) == now.on_roll();
    let playing = if is_on_roll { verdict.no_double } else { verdict.no_double.saturating_neg() };
    let worth = |action| match action {
        Some(Action::Pass) => PASSING,
        Some(Action::Raccoon) => playing.saturating_add(playing),
        _ => playing,
    };
    let best = match playing {
        _ if playing < PASSING => Some(Action::Pass),
        _ if playing > Equity::ZERO && now.after(Action::Raccoon).is_ok() => Some(Action::Raccoon),
        _ => None,
    };
    (best, worth(best).saturating_sub(worth(Some(action))), verdict.ply)
}

/// Equities compare only at one depth, so this goes by the last ply that both plays have reached.
fn play<'a>(
    search: &mut impl Lookahead,
    now: &Situation,
    dice: Dice,
    made: &Candidate,
    deepest: u8,
    limits: &dyn Fn(u8) -> Limits<'a>,
) -> (Option<Action>, Equity, u8) {
    let mut found = (Some(Action::Play(*made)), Equity::ZERO, 0);
    for ply in 0..=deepest {
        let best = search.choose_play(now.position(), dice, now.stakes(), limits(ply).comparing(1));
        let is_best = best.candidate.result() == made.result();
        let own = if is_best { best } else { search.judge_play(made, now.stakes(), limits(ply)) };
        if best.ply.min(own.ply) < ply {
            break;
        }
        let better = if own.equity >= best.equity { own } else { best };
        let loss = better.equity.saturating_sub(own.equity);
        found = (Some(Action::Play(better.candidate)), loss, ply);
    }
    found
}
