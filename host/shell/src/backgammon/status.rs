//! The words above and below the table.

use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::{Draft, Finish, Phase, Seat};
use sheshbesh_play::internal::backgammon::{Controller, Prompt, terms_label};

use super::glance::Glance;
use super::layout::NEAR;
use crate::jobs;

/// The terms, the score and the pips, with the player at the bottom first.
pub fn score(glance: &Glance, is_wide: bool) -> String {
    let Some(now) = glance.shown() else { return String::new() };
    let position = glance.draft.map_or(now.position(), Draft::position);
    let pips =
        |seat| if seat == now.on_roll() { position.on_roll() } else { position.waiting() }.pips();
    let score = |seat: Seat| now.score()[seat.index()];
    let player =
        |seat: Seat| format!("{} {}  ({} pips)", glance.name(seat), score(seat), pips(seat));
    let terms = terms_label(&now);
    let near = glance.desk.bottom();
    let far = near.other();
    if is_wide {
        format!("{terms}   ·   {}   ·   {}", player(near), player(far))
    } else {
        format!("{}-{} · {}-{} pips · {terms}", score(near), score(far), pips(near), pips(far))
    }
}

/// What has just happened, and what comes next.
pub fn status(glance: &Glance) -> String {
    if let Some(share) = glance.desk.analysed() {
        return format!("Analysing… {:.0}%", 100.0 * share);
    } else if glance.is_throwing {
        // Words would give the roll away.
        return String::new();
    }
    let next = match (glance.prompt, glance.adding) {
        (_, Some([done, files])) => format!("Adding to your history: {done} of {files}."),
        _ if glance.desk.room_on_board().is_some() => String::new(),
        (Some(prompt), _) => ask(glance.controller, prompt),
        (None, _) => glance.controller.task().map(jobs::describe).unwrap_or_default().into(),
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
        Prompt::NextGame | Prompt::MatchOver => result(controller),
    }
}

/// How the game has ended, if it has.
pub fn result(controller: &Controller) -> String {
    let Some(outcome) = controller.now().outcome() else { return String::new() };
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
