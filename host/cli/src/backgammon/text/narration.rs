//! What happens in a game, in words.

use std::cmp::Reverse;

use sheshbesh_engine::backgammon::{BAR, OFF, Play, Win};
use sheshbesh_play::backgammon::game::{Action, Finish, Outcome, Phase, Seat, Situation};

pub fn result(names: &[String; 2], outcome: Outcome) -> String {
    let how = match outcome.finish {
        Finish::BorneOff(Win::Gammon) => " with a gammon",
        Finish::BorneOff(Win::Backgammon) => " with a backgammon",
        Finish::Passed => " by a pass",
        Finish::Resigned => " by resignation",
        _ => "",
    };
    let plural = if outcome.points == 1 { "" } else { "s" };
    format!("{} wins {} point{plural}{how}.", names[outcome.winner.index()], outcome.points)
}

pub fn score(names: &[String; 2], situation: &Situation) -> String {
    let [first, second] = situation.score();
    let length = situation.rules().length;
    let score = format!("{} {first}, {} {second}", names[0], names[1]);
    match (situation.match_winner(), length) {
        (Some(winner), _) => {
            format!("{score}: {} wins the match to {length}.", names[winner.index()])
        }
        (None, 0) => format!("{score}, for money."),
        (None, _) => format!("{score}, in a match to {length}."),
    }
}

/// An action taken in `before`, as it is told to `viewer`. A roll is told with its play.
pub fn action(
    names: &[String; 2],
    viewer: Seat,
    before: &Situation,
    action: Action,
) -> Option<String> {
    let subject = |seat: Seat, verb: &str| match seat == viewer {
        true => format!("You {verb}"),
        false => format!(
            "{} {verb}{}",
            names[seat.index()],
            if verb.ends_with('s') { "es" } else { "s" }
        ),
    };
    let seat = before.to_act();
    Some(match (action, before.phase()) {
        (Action::Open(seat, dice), _) => {
            format!("{} the opening roll, {} to {}.", subject(seat, "win"), dice.high(), dice.low())
        }
        (Action::Play(candidate), Phase::ToMove(dice)) => {
            let play = candidate.play();
            let rolled = format!("{} {dice}", subject(seat, "roll"));
            match (play.steps().is_empty(), seat == viewer) {
                (true, _) => format!("{rolled} and cannot move."),
                (false, true) if before.forced_play().is_some() => {
                    format!("{rolled}: {play} is forced.")
                }
                (false, true) => format!("You play {play}."),
                (false, false) => format!(
                    "{rolled} and plays {play} (on your numbers, {}).",
                    across_the_table(play)
                ),
            }
        }
        (Action::Double, _) => format!("{} to {}.", subject(seat, "double"), 2 * before.cube()),
        (Action::Take, _) => format!("{}.", subject(seat, "take")),
        (Action::Pass, _) => format!("{}.", subject(seat, "pass")),
        (Action::Beaver, _) => {
            format!("{}: the cube is at {}.", subject(seat, "beaver"), 4 * before.cube())
        }
        _ => return None,
    })
}

/// The opponent's steps, on the point numbers that the viewer's board shows.
fn across_the_table(play: &Play) -> String {
    let place = |place: u8| match place {
        BAR => "bar".into(),
        OFF => "off".into(),
        point => (BAR - point).to_string(),
    };
    // In the order of the notation beside it.
    let mut steps = play.steps().to_vec();
    steps.sort_by_key(|step| Reverse((step.from, step.to)));
    steps
        .iter()
        .map(|step| format!("{}-{}", place(step.from), place(step.to)))
        .collect::<Vec<_>>()
        .join(" ")
}
