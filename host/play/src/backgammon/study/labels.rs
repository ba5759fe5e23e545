//! English words for the terminal and the report.

use sheshbesh_engine::backgammon::{Basis, CubeAction};

use super::{Analysis, Decision, Grade};
use crate::backgammon::game::{Action, Phase, Situation, Variant};

/// `2-ply`, `144 trials` or `exact`.
pub fn depth_label(ply: u8, basis: Basis) -> String {
    match basis {
        Basis::Rollout(trials) => format!("{trials} trials"),
        Basis::Exact => "exact".into(),
        _ => format!("{ply}-ply"),
    }
}

/// How an analysis was made, to follow the word "analysed".
pub fn analysis_method(analysis: &Analysis) -> String {
    let rollouts = if analysis.deep { ", with rollouts of close decisions" } else { "" };
    format!("at {}-ply{rollouts}", analysis.ply)
}

/// `31: 8/5 6/5`, `no double` or `resigns`.
pub(super) fn action_label(situation: &Situation, action: Action) -> String {
    match (situation.phase(), action) {
        (Phase::ToMove(dice), Action::Play(made)) if made.play().steps().is_empty() => {
            format!("{dice}: no play")
        }
        (Phase::ToMove(dice), Action::Play(made)) => format!("{dice}: {}", made.play()),
        (_, Action::Resign(..)) => "resigns".into(),
        _ => Decision::Act(action).to_string(),
    }
}

/// `Money`, `Match to 7` or `Match to 7, Crawford`.
pub(super) fn terms_label(situation: &Situation) -> String {
    let terms = match situation.rules().length {
        0 => "Money".into(),
        length if situation.is_crawford_game() => format!("Match to {length}, Crawford"),
        length => format!("Match to {length}"),
    };
    match situation.rules().variant {
        Variant::Backgammon => terms,
        variant => format!("{terms}, {variant}"),
    }
}

/// `a blunder`, `an error`, `doubtful` or `a small slip`.
pub fn mistake_label(loss: f64) -> &'static str {
    match Grade::of(loss) {
        Some(Grade::Blunder) => "a blunder",
        Some(Grade::Error) => "an error",
        Some(Grade::Doubtful) => "doubtful",
        None => "a small slip",
    }
}

/// What a cube action is called by a player who owns the cube, or else by one who does not.
pub fn cube_label(action: CubeAction, is_owned: bool) -> String {
    let words = match action {
        _ if !is_owned => return action.to_string(),
        CubeAction::NoDoubleTake => "No redouble, take",
        CubeAction::NoDoubleBeaver => "No redouble, beaver",
        CubeAction::DoubleTake => "Redouble, take",
        CubeAction::DoubleBeaver => "Redouble, beaver",
        CubeAction::DoublePass => "Redouble, pass",
        CubeAction::TooGoodTake => "Too good to redouble, take",
        CubeAction::TooGoodPass => "Too good to redouble, pass",
    };
    words.into()
}
