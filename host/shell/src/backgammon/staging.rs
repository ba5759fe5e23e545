//! What the table makes of an action: cues for a hand, and words for the status line.

use sheshbesh_play::backgammon::game::{Action, Phase, Seat, Situation};
use sheshbesh_play::internal::backgammon::Controller;

use super::layout::{Layout, NEAR};
use super::view::{Cue, View};
use crate::words::say;

/// The seat whose point numbers the board shows.
pub fn counted_by(controller: &Controller) -> Seat {
    if controller.sitting().opponent.is_some() { NEAR } else { controller.now().on_roll() }
}

/// Has a hand act out what has just been done in `before`.
pub fn act_out(view: &mut View, controller: &Controller, before: &Situation, action: Action) {
    let seat = before.to_act();
    let cube = controller.now().cube();
    match action {
        Action::Open(winner, dice) => view.cue(Cue::Open(winner, dice)),
        Action::Roll(dice) => view.cue(Cue::Throw(seat, dice)),
        Action::Play(candidate) => {
            let steps = candidate.play().steps();
            view.stage.settle(before, before.position(), counted_by(controller));
            steps.iter().for_each(|&step| view.cue(Cue::Move(seat, step)));
            if steps.is_empty() {
                view.cue(Cue::Pause(seat));
            }
        }
        Action::Double => view.cue(Cue::Cube(seat, Layout::offered_cube(seat.other()), 2 * cube)),
        Action::Take | Action::Beaver => {
            view.cue(Cue::Cube(seat, view.stage.layout.cube(Some(seat)), cube));
        }
        _ => {}
    }
}

/// A roll has no words of its own, so that those of the play before it stay.
pub fn describe(controller: &Controller, before: &Situation, action: Action) -> Option<String> {
    let name = controller.name(before.to_act());
    Some(match (action, before.phase()) {
        (Action::Open(winner, _), _) => {
            say!("wins-the-opening-roll", name = controller.name(winner))
        }
        (Action::Play(candidate), Phase::ToMove(dice)) if candidate.play().steps().is_empty() => {
            say!("could-not-play", name = name, dice = dice)
        }
        (Action::Play(candidate), Phase::ToMove(dice)) => {
            say!("has-played", name = name, dice = dice, play = candidate.play())
        }
        (Action::Double, _) => say!("doubles-to", name = name, cube = 2 * before.cube()),
        (Action::Take, _) => say!("takes", name = name),
        (Action::Beaver, _) => say!("has-beavered", name = name),
        (Action::Pass, _) => say!("passes", name = name),
        (Action::Resign(loser, _), _) => say!("resigns", name = controller.name(loser)),
        _ => return None,
    })
}
