//! The games' terms, in the player's language.

use sheshbesh_engine::strategy::{Outcome, PROVED, Score, WIN};
use sheshbesh_play::internal::strategy::{LearnerKind, PlayerSpec, share_of};
use sheshbesh_play::strategy::{Level, Record};

use super::equipment::Equipment;
use crate::words::{say, t};

/// An opponent's name, and what it is like.
pub fn opponent(spec: &PlayerSpec) -> [String; 2] {
    let words = match spec {
        PlayerSpec::Level(Level::Beginner) => [t("beginner"), t("hardly-looks-ahead-and-often")],
        PlayerSpec::Level(Level::Casual) => [t("casual"), t("sees-the-simplest-threats")],
        PlayerSpec::Level(Level::Club) => [t("club"), t("sees-short-combinations")],
        PlayerSpec::Level(Level::Expert) => [t("expert"), t("looks-far-ahead-and-seldom")],
        PlayerSpec::Level(Level::Master) => [t("master"), t("thinks-for-a-second-at")],
        PlayerSpec::Learner(LearnerKind::Unschooled, None) => {
            [t("empty-headed"), t("knows-only-what-you-have")]
        }
        PlayerSpec::Learner(LearnerKind::Schooled, None) => {
            [t("schooled"), t("has-played-itself-and-learns")]
        }
        PlayerSpec::Learner(LearnerKind::Strong, None) => {
            [t("strong"), t("searches-deeply-and-learns-from")]
        }
        PlayerSpec::File(file) => {
            return [file.file_stem().unwrap_or_default().to_string_lossy().into(), String::new()];
        }
        other => return [other.to_string(), String::new()],
    };
    words.map(String::from)
}

/// The result, or whose move it is.
pub fn status<G: Equipment>(record: &Record<G>) -> String {
    match record.outcome() {
        Some(Outcome::Won(winner)) => say!("has-won", colour = G::colour_name(winner)),
        Some(Outcome::Drawn) => t("the-game-is-drawn").into(),
        None => say!("to-move", colour = G::colour_name(record.now().to_move())),
    }
}

/// A move, and what it is worth.
pub fn hint(best: &str, score: Score) -> String {
    let plies = WIN - score.abs();
    let share = (100.0 * share_of(score)).round();
    match (score >= PROVED, score <= -PROVED) {
        (true, _) => say!("wins-within-plies", best = best, plies = plies),
        (_, true) => say!("loses-within-plies", best = best, plies = plies),
        _ => say!("expects-of-the-points", best = best, share = share),
    }
}
