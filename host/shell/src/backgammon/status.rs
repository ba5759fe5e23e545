//! The words above and below the table.

use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::{Draft, Finish, Outcome, Phase, Seat};
use sheshbesh_play::internal::backgammon::{Controller, Prompt};

use super::glance::Glance;
use super::layout::NEAR;
use crate::jobs;

/// The terms, the score and the pips.
pub fn score(glance: &Glance, is_wide: bool) -> String {
    let (now, names) = match glance.study {
        Some(study) => (study.moment().situation, study.record.names()),
        None => (glance.controller.now(), glance.controller.session().record().names()),
    };
    let draft = glance.controller.draft().filter(|_| glance.study.is_none());
    let position = draft.map_or(now.position(), Draft::position);
    let pips =
        |seat| if seat == now.on_roll() { position.on_roll() } else { position.waiting() }.pips();
    let score = |seat: Seat| now.score()[seat.index()];
    let player =
        |seat: Seat| format!("{} {}  ({} pips)", names[seat.index()], score(seat), pips(seat));
    let terms = match now.rules().length {
        0 => "Money".into(),
        length if now.is_crawford_game() => format!("Match to {length}, Crawford"),
        length => format!("Match to {length}"),
    };
    let far = NEAR.other();
    if is_wide {
        format!("{terms}   ·   {}   ·   {}", player(NEAR), player(far))
    } else {
        format!("{}-{} · {}-{} pips · {terms}", score(NEAR), score(far), pips(NEAR), pips(far))
    }
}

/// What has just happened, and what comes next.
pub fn status(glance: &Glance) -> String {
    if glance.is_throwing {
        // Words would give the roll away.
        return String::new();
    }
    let next = match glance.prompt {
        Some(prompt) => ask(glance.controller, prompt),
        None => glance.controller.task().map(jobs::describe).unwrap_or_default().into(),
    };
    format!("{}  {next}", glance.notice).trim().into()
}

fn ask(controller: &Controller, prompt: Prompt) -> String {
    let now = controller.now();
    let name = controller.name(now.to_act());
    match prompt {
        Prompt::Dice if now.phase() == Phase::Opening => {
            format!("Type the opening roll, {}'s die first.", controller.name(NEAR))
        }
        Prompt::Dice => format!("Type the dice for {name}."),
        Prompt::RollOrDouble => format!("{name} to roll or double."),
        Prompt::Answer => format!("{name} to take the cube at {}, or pass.", 2 * now.cube()),
        Prompt::Play(_) => match controller.draft().filter(|draft| draft.finished().is_none()) {
            Some(draft) => {
                let dice: Vec<String> = draft.dice_left().iter().map(u8::to_string).collect();
                format!("{name} to play {}.", dice.join(", "))
            }
            None => "Click the dice to end the turn.".into(),
        },
        Prompt::NextGame | Prompt::MatchOver => {
            now.outcome().map(|outcome| result(controller, outcome)).unwrap_or_default()
        }
    }
}

fn result(controller: &Controller, outcome: Outcome) -> String {
    let how = match outcome.finish {
        Finish::BorneOff(Win::Gammon) => " with a gammon",
        Finish::BorneOff(Win::Backgammon) => " with a backgammon",
        _ => "",
    };
    let plural = if outcome.points == 1 { "" } else { "s" };
    let rest = if controller.now().match_winner().is_some() { ", and the match" } else { "" };
    let winner = controller.name(outcome.winner);
    format!("{winner} wins {} point{plural}{how}{rest}.", outcome.points)
}
