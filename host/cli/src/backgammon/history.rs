//! `history`: the player's matches, and what they show.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};
use sheshbesh_store::internal::history::{History, Imported};

use super::analyze::files_in;
use super::text::progress;
use crate::options::data_folder;
use crate::output::{progress_bar, report};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Analyse matches and add them. One that is there already changes nothing
    Add {
        /// Match files, saved games, or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Your name in them. Repeat it if you have several [default: your names so far]
        #[arg(long, value_name = "NAME")]
        player: Vec<String>,
    },
    /// List the matches with their numbers, the latest first
    List,
    /// Take matches out
    Remove {
        /// As `history list` gives them
        #[arg(required = true, value_name = "NUMBER")]
        numbers: Vec<i64>,
    },
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let mut history = History::open(&data_folder()?)?;
    match &arguments.command {
        None => {
            let sums = history.progress()?;
            report(json, &sums, || progress::summary(&sums))
        }
        Some(Command::Add { files, player }) => add(&mut history, files, player, json),
        Some(Command::List) => {
            let matches = history.latest(usize::MAX)?;
            matches.iter().try_for_each(|played| report(json, played, || progress::played(played)))
        }
        Some(Command::Remove { numbers }) => {
            let mut numbers = numbers.clone();
            numbers.sort_unstable();
            numbers.dedup();
            let matches = history.latest(usize::MAX)?;
            for &number in &numbers {
                ensure!(
                    matches.iter().any(|played| played.id == number),
                    "there is no match number {number}: `history list` shows the numbers"
                );
            }
            history.remove(&numbers)?;
            let removed = numbers.len();
            report(json, &json!({ "removed": removed }), || {
                format!("Removed {}.", progress::matches(removed))
            })
        }
    }
}

fn add(history: &mut History, paths: &[PathBuf], names: &[String], json: bool) -> Result<()> {
    ensure!(
        !names.is_empty() || !history.names()?.is_empty(),
        "give your name in these matches, with --player NAME"
    );
    let files = files_in(paths)?;
    let bar = progress_bar(files.len() as u64, "files");
    let tally = history.import(files, names, &Weights::load(DEFAULT_WEIGHTS)?, &|imported| {
        bar.suspend(|| match imported {
            Imported::Added(skipped) => {
                skipped.iter().for_each(|skipped| note!("warning: {skipped}"))
            }
            Imported::Known => {}
            Imported::Failed(fault) => note!("error: {fault}"),
        });
        bar.inc(1);
        true
    })?;
    drop(bar);
    let sums = history.progress()?;
    let mut data = json!(tally);
    data["matches"] = json!(sums.matches);
    data["rating"] = json!(sums.rating);
    report(json, &data, || {
        let known = if tally.known > 0 {
            format!(", and knew {} already", tally.known)
        } else {
            String::new()
        };
        format!("Added {}{known}. {}", progress::matches(tally.added), progress::headline(&sums))
    })?;
    ensure!(tally.failed == 0, "{} of the files could not be added", tally.failed);
    Ok(())
}
