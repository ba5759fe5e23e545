//! `replay`: checking a match file, and converting it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use sheshbesh_play::backgammon::formats::{self, MatchFile};
use sheshbesh_play::internal::answers::Summary;

use super::text::{advice, narration};
use crate::options::claim_any;
use crate::output::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .mat, .xg or .sgf file, or a saved game
    file: PathBuf,
    /// Also write the match as a .mat file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let file = MatchFile::open(&arguments.file)?;
    let record = file.whole().with_context(|| arguments.file.display().to_string())?;
    let notices = file.notices();
    if let Some(file) = claim_any(&arguments.out, arguments.force)? {
        file.save(formats::write_mat(record)?)?;
    }
    let names = record.names();
    let now = record.now();
    report(json, &Summary::of(record, &notices), || {
        let games = (1..).zip(record.games()).map(|(number, game)| {
            let result = game
                .now()
                .outcome()
                .map_or("unfinished".into(), |outcome| narration::result(names, outcome));
            format!("Game {number}: {result}\n")
        });
        games.collect::<String>()
            + &narration::score(names, now)
            + "\n"
            + &advice::notices(&notices)
    })
}
