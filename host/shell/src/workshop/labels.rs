//! The workshop's terms, in the player's language.

use sheshbesh_play::internal::workshop::{Activity, Curve, Pupil, Refusal, Rival, Scale};

use crate::words::{say, t};

/// Of any game, by its name on the command line.
pub fn level(name: &str) -> &'static str {
    match name {
        "beginner" => t("beginner"),
        "casual" => t("casual"),
        "club" => t("club"),
        "intermediate" => t("intermediate"),
        "advanced" => t("advanced"),
        "expert" => t("expert"),
        _ => t("master"),
    }
}

pub fn rival(rival: &Rival) -> String {
    match rival {
        Rival::Level(name) => level(name).into(),
        Rival::BuiltIn => t("the-built-in-network").into(),
        Rival::Pupil(file) => file.file_stem().unwrap_or_default().to_string_lossy().into(),
    }
}

pub fn activity(pupil: &Pupil) -> &'static str {
    match pupil.activity() {
        Activity::Learning => t("learning"),
        Activity::Pausing => t("pausing"),
        _ if pupil.has_finished() => t("finished"),
        _ if pupil.standing.is_some() => t("paused"),
        _ => "",
    }
}

/// As `950`, `12k` or `1.5M`.
pub fn count(count: f64) -> String {
    let (number, unit) = match count {
        1e6.. => (count / 1e6, "M"),
        1e3.. => (count / 1e3, "k"),
        _ => (count, ""),
    };
    let decimals = usize::from(number < 10.0 && !unit.is_empty());
    format!("{number:.decimals$}{unit}")
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        7200.0.. => say!("so-many-hours", count = (seconds / 3600.0).round()),
        100.0.. => say!("so-many-minutes", count = (seconds / 60.0).round()),
        _ => say!("so-many-seconds", count = seconds.round()),
    }
}

pub fn size(bytes: u64) -> String {
    format!("{} KiB", bytes.div_ceil(1024))
}

/// The best level that the pupil has reached.
pub fn standard(curve: &Curve) -> Option<String> {
    let [_, now] = *curve.points.last()?;
    let is_reached = |(_, strength): &&(String, f64)| match curve.scale {
        Scale::Rating => now <= *strength,
        Scale::Score => now >= *strength,
    };
    Some(match curve.levels.iter().rfind(is_reached) {
        Some((name, _)) => say!("has-reached-the-level", level = level(name)),
        None => t("below-every-level").into(),
    })
}

pub fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::BadName => t("a-name-is-letters").into(),
        Refusal::NameTaken => t("that-name-is-taken").into(),
        other => format!("{other}."),
    }
}
