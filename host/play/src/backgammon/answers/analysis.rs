//! A match with every decision and roll judged.

use serde_json::{Value, json};

use super::figures::{CubeJson, PlayJson};
use crate::backgammon::formats::xgid;
use crate::backgammon::game::{Action, Record};
use crate::backgammon::study::{Analysis, Choice, Moment, Review};

/// The analysis of a record, with the `notices` of the file that it came from.
pub fn analysis_json(record: &Record, analysis: &Analysis, notices: &[String]) -> Value {
    let listed =
        analysis.moments.iter().filter(|moment| moment.review.is_some() || moment.luck.is_some());
    json!({
        "names": record.names(),
        "score": record.now().score(),
        "ply": analysis.ply,
        "deep": analysis.deep,
        "players": analysis.players,
        "notices": notices,
        "moments": listed.map(moment_json).collect::<Vec<_>>(),
    })
}

fn moment_json(moment: &Moment) -> Value {
    let mut data = json!({
        "game": moment.game,
        "move": moment.move_number,
        "seat": moment.seat,
        "xgid": xgid(&moment.situation),
    });
    if let (Some(luck), Action::Open(_, dice) | Action::Roll(dice)) = (moment.luck, moment.action) {
        data["roll"] = json!({ "dice": dice.to_string(), "luck": luck });
    }
    if let Some(review) = &moment.review {
        data["decision"] = decision_json(review);
    }
    data
}

fn decision_json(review: &Review) -> Value {
    let mut data = json!({
        "made": review.made,
        "best": review.best,
        "loss": review.loss,
        "grade": review.grade(),
        "counts": review.counts,
    });
    match &review.choice {
        Choice::Checker(_, plays) => {
            data["plays"] = json!(Vec::from_iter(plays.iter().map(PlayJson::from)));
        }
        Choice::Cube(verdict) => data["cube"] = json!(CubeJson::from(verdict)),
    }
    data
}
