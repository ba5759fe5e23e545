//! `analyze`: the mistakes and the luck of a match.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use sheshbesh_play::backgammon::formats::MatchFile;
use sheshbesh_play::backgammon::game::{Action, Record};
use sheshbesh_play::backgammon::study::{self, Analysis, Choice, Moment};
use sheshbesh_play::backgammon::{Brain, Depth, formats};

use super::json::{CubeJson, PlayJson};
use super::options::Engine;
use super::text::advice;
use crate::options::claim_any;
use crate::output::{progress_bar, report};
use sheshbesh_learn::internal::Weights;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .mat, .xg or .sgf file, or a saved game
    file: PathBuf,
    #[command(flatten)]
    engine: Engine,
    /// Also write a report with diagrams, as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let file = MatchFile::open(&arguments.file)?;
    let record = &file.record;
    let notices = file.notices();
    let html = claim_any(&arguments.html, arguments.force)?;
    let analysis =
        with_progress(record, &Weights::load(&arguments.engine.weights)?, arguments.engine.depth());
    if let Some(file) = html {
        file.save(study::html_report_with(record, &analysis, &notices))?;
    }
    let listed = analysis
        .moments
        .iter()
        .filter(|moment| json && (moment.review.is_some() || moment.luck.is_some()));
    let data = json!({
        "names": record.names(),
        "score": record.now().score(),
        "ply": analysis.ply,
        "deep": analysis.deep,
        "players": analysis.players,
        "notices": notices,
        "moments": listed.map(moment_json).collect::<Vec<_>>(),
    });
    report(json, &data, || advice::analysis(record, &analysis) + &advice::notices(&notices))
}

fn with_progress(record: &Record, brain: &dyn Brain, depth: Depth) -> Analysis {
    let actions = record.games().iter().map(|game| game.history().len() as u64).sum();
    let bar = progress_bar(actions, "actions");
    study::analyze(record, brain, depth, &|| {
        bar.inc(1);
        true
    })
}

fn moment_json(moment: &Moment) -> Value {
    let mut data = json!({
        "game": moment.game,
        "move": moment.move_number,
        "seat": moment.seat,
        "xgid": formats::xgid(&moment.situation),
    });
    if let (Some(luck), Action::Open(_, dice) | Action::Roll(dice)) = (moment.luck, moment.action) {
        data["roll"] = json!({ "dice": dice.to_string(), "luck": luck });
    }
    if let Some(review) = &moment.review {
        let decision = &mut data["decision"];
        *decision = json!({ "made": review.made, "best": review.best, "loss": review.loss, "grade": review.grade(), "counts": review.counts });
        match &review.choice {
            Choice::Checker(_, plays) => {
                decision["plays"] = json!(plays.iter().map(PlayJson::from).collect::<Vec<_>>())
            }
            Choice::Cube(verdict) => decision["cube"] = json!(CubeJson::from(verdict)),
        }
    }
    data
}
