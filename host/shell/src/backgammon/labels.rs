//! The game's terms, in the player's language.

use sheshbesh_engine::backgammon::{Basis, Play};
use sheshbesh_play::backgammon::game::{Action, Phase, Situation, Variant};
use sheshbesh_play::backgammon::players::Level;
use sheshbesh_play::backgammon::study::{Decision, Grade};
use sheshbesh_play::internal::backgammon::{Kind, Refusal};

use crate::words::{isolated, say, t};

pub fn play(play: &Play) -> String {
    if play.steps().is_empty() { t("no-play").into() } else { play.to_string() }
}

pub fn decision(decision: Decision) -> String {
    match decision {
        Decision::Act(Action::Play(made)) => return play(made.play()),
        Decision::Act(Action::Double) => t("double"),
        Decision::Act(Action::Take) => t("take"),
        Decision::Act(Action::Pass) => t("pass"),
        Decision::Act(Action::Beaver) => t("beaver"),
        Decision::Act(Action::Raccoon) => t("raccoon"),
        Decision::Act(Action::Resign(..)) => t("resign"),
        _ => t("no-double"),
    }
    .into()
}

/// A play comes after its dice.
pub fn action(situation: &Situation, made: Decision) -> String {
    match (situation.phase(), made.play()) {
        (Phase::ToMove(dice), Some(_)) => format!("{dice}: {}", isolated(decision(made))),
        _ => decision(made),
    }
}

pub fn length(points: u32) -> String {
    if points == 0 { t("money").into() } else { say!("match-to", points = points) }
}

pub fn terms(situation: &Situation) -> String {
    let rules = situation.rules();
    let own = (rules.variant != Variant::Backgammon).then(|| variant(rules.variant).to_owned());
    let crawford = situation.is_crawford_game().then(|| t("crawford").to_owned());
    Vec::from_iter(own.into_iter().chain([length(rules.length)]).chain(crawford)).join(" · ")
}

pub fn variant(variant: Variant) -> &'static str {
    match variant {
        Variant::Nackgammon => t("nackgammon"),
        Variant::Tavla => t("tavla"),
        _ => t("backgammon"),
    }
}

pub fn depth(ply: u8, basis: Basis) -> String {
    match basis {
        Basis::Rollout(trials) => say!("so-many-games", trials = trials),
        Basis::Exact => t("exact").into(),
        _ => say!("plies", ply = ply),
    }
}

pub fn grade(loss: f64) -> &'static str {
    match Grade::of(loss) {
        Some(Grade::Blunder) => t("blunder"),
        Some(Grade::Error) => t("error"),
        Some(Grade::Doubtful) => t("doubtful"),
        None => t("a-small-slip"),
    }
}

/// A level's name, and what it is like.
pub fn level(level: Level) -> [&'static str; 2] {
    let ladder = [
        [t("beginner"), t("has-only-just-learned-the")],
        [t("casual"), t("plays-now-and-then-and")],
        [t("intermediate"), t("knows-the-ideas-and-misses")],
        [t("advanced"), t("a-good-club-player")],
        [t("expert"), t("a-strong-tournament-player")],
        [t("master"), t("stronger-than-nearly-any-person")],
        [t("grandmaster"), t("looks-further-ahead-and-takes")],
        [t("champion"), t("plays-close-decisions-out-and")],
    ];
    ladder[Level::LADDER.iter().position(|&listed| listed == level).unwrap_or(0)]
}

pub fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Opening => t("openings"),
        Kind::MiddleGame => t("middle-games"),
        Kind::Blitz => t("blitzes"),
        Kind::Prime => t("primes"),
        Kind::Holding => t("holding-games"),
        Kind::BackGame => t("back-games"),
        Kind::Containment => t("containment"),
        Kind::BearingOff => t("bearing-off-in-contact"),
        Kind::Race => t("races"),
        Kind::NoDouble => t("missed-doubles"),
        Kind::Double => t("wrong-doubles"),
        Kind::Take => t("wrong-takes"),
        Kind::Pass => t("wrong-passes"),
    }
}

/// Why the controller has refused, unless the engine's own words say it.
pub fn refusal(refusal: &Refusal) -> Option<&'static str> {
    Some(match refusal {
        Refusal::NotYourTurn => t("not-your-turn"),
        Refusal::CannotMove => t("that-checker-cannot-go-there"),
        Refusal::NothingToDecide => t("nothing-to-decide"),
        Refusal::NothingToUndo | Refusal::NothingToRetype => t("nothing-to-undo"),
        Refusal::Session(_) => return None,
    })
}
