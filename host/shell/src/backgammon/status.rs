//! The words above and below the table.

use std::time::Duration;

use egui::vec2;
use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::{Draft, Finish, Phase, Seat, Situation};
use sheshbesh_play::internal::backgammon::{Controller, Prompt};

use super::glance::Glance;
use super::labels;
use super::layout::NEAR;
use crate::controls::plate::{self, Plate};
use crate::controls::sheet::Line;
use crate::jobs;
use crate::words::{isolated, say, t};

/// The terms and both players, with the one at the bottom first.
pub fn show_players(line: Line, glance: &Glance) {
    let Some(now) = glance.shown() else { return };
    let position = glance.draft.map_or(now.position(), Draft::position);
    let across = if glance.preferences.settings.mirrored { -1.0 } else { 1.0 };
    let plate = |(seat, down): (Seat, f32)| {
        let pips =
            if seat == now.on_roll() { position.on_roll() } else { position.waiting() }.pips();
        let pips = say!("so-many-pips", pips = pips);
        Plate {
            colour: glance.colour(seat),
            name: glance.name(seat),
            detail: Vec::from_iter([pips].into_iter().chain(time_left(glance, seat))).join(" · "),
            score: Some(now.score()[seat.index()]),
            home: Some(vec2(across, down)),
            is_to_act: now.to_act() == seat
                && !matches!(now.phase(), Phase::Opening | Phase::Over(_))
                && !glance.is_throwing,
        }
    };
    let bottom = glance.desk.bottom();
    plate::show(line, &labels::terms(&now), &[(bottom, 1.0), (bottom.other(), -1.0)].map(plate));
}

/// As in `9:41 +7`, with the delay that is left of the turn.
fn time_left(glance: &Glance, seat: Seat) -> Option<String> {
    let controller = glance.controller;
    let clock = controller
        .clock()
        .filter(|_| controller.is_person(seat) && glance.desk.room_on_board().is_none())?;
    let seconds = |time: Duration| time.as_secs_f64().ceil() as u64;
    let reserve = seconds(clock.reserve(seat));
    let delay = Some(seconds(clock.delay_left()))
        .filter(|&delay| delay > 0 && controller.timed_seat() == Some(seat));
    let delay = delay.map_or(String::new(), |delay| format!(" +{delay}"));
    Some(isolated(format!("{}:{:02}{delay}", reserve / 60, reserve % 60)))
}

/// The terms, both players and whose turn it is, in one line, for a picture.
pub fn caption(now: &Situation, glance: &Glance) -> String {
    let player = |seat: Seat| {
        say!(
            "score-pips",
            name = glance.name(seat),
            score = now.score()[seat.index()],
            pips = now.side(seat).pips()
        )
    };
    let bottom = glance.desk.bottom();
    let turn = say!("to-decide", name = glance.name(now.to_act()));
    [labels::terms(now), player(bottom), player(bottom.other()), turn].join("   ·   ")
}

/// What has just happened, and what comes next.
pub fn status(glance: &Glance) -> String {
    if let Some(share) = glance.desk.analysed() {
        return say!("analysed-so-far", percent = (100.0 * share) as u32);
    } else if glance.is_throwing {
        // Words would give the roll away.
        return String::new();
    }
    let next = match (glance.prompt, glance.adding) {
        (_, Some([done, files])) => say!("adding-to-your-history-of", done = done, files = files),
        _ if glance.desk.room_on_board().is_some() => String::new(),
        (Some(prompt), _) => ask(glance.controller, prompt),
        (None, _) => glance.controller.task().map(jobs::describe).unwrap_or_default().into(),
    };
    [glance.notice, &next].join("  ").trim().into()
}

fn ask(controller: &Controller, prompt: Prompt) -> String {
    let now = controller.now();
    let name = controller.name(now.to_act());
    match prompt {
        Prompt::Dice if now.phase() == Phase::Opening => {
            say!("type-the-opening-roll-s", name = controller.name(NEAR))
        }
        Prompt::Dice => say!("type-the-dice-for", name = name),
        Prompt::RollOrDouble => say!("to-roll-or-double", name = name),
        Prompt::Answer => say!("to-take-the-cube-at", name = name, cube = 2 * now.cube()),
        Prompt::Play(_) => match controller.draft().filter(|draft| draft.finished().is_none()) {
            Some(draft) => {
                let dice: Vec<String> = draft.dice_left().iter().map(u8::to_string).collect();
                let dice = dice.join(", ");
                say!("dice-to-play", name = name, dice = dice)
            }
            None => t("how-to-end-the-turn").into(),
        },
        Prompt::NextGame | Prompt::MatchOver => result(controller),
    }
}

/// How the game has ended, if it has.
pub fn result(controller: &Controller) -> String {
    let Some(outcome) = controller.now().outcome() else { return String::new() };
    let name = controller.name(outcome.winner);
    let points = outcome.points;
    match outcome.finish {
        Finish::BorneOff(Win::Gammon) => say!("wins-a-gammon", name = name, points = points),
        Finish::BorneOff(Win::Backgammon) => {
            say!("wins-a-backgammon", name = name, points = points)
        }
        _ => say!("wins-points", name = name, points = points),
    }
}

/// The large words at the end of a game.
pub fn headline(controller: &Controller) -> Option<String> {
    let now = controller.now();
    let winner = now.outcome()?.winner;
    let name = controller.name(winner);
    let is_own = winner == NEAR && !controller.is_person(NEAR.other());
    Some(match (is_own, now.match_winner().is_some()) {
        (true, true) => t("you-win-the-match").into(),
        (true, false) => t("you-win").into(),
        (false, true) => say!("wins-the-match", name = name),
        (false, false) => say!("wins-the-game", name = name),
    })
}
