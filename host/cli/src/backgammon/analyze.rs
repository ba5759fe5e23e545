//! `analyze`: the mistakes and the luck of one match or of many.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sheshbesh_learn::internal::Weights;
use sheshbesh_play::backgammon::formats::MatchFile;
use sheshbesh_play::backgammon::study::{self, Analysis};
use sheshbesh_play::files::FileError;
use sheshbesh_play::internal::answers::analysis_json;
use sheshbesh_play::internal::backgammon::{MATCH_EXTENSIONS, match_files};

use super::options::Engine;
use super::text::advice;
use crate::options::claim_any;
use crate::output::{print, progress_bar};

/// Files are printed in their order, so a batch of them is judged together and held in memory.
const FILES_FOR_A_THREAD: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// .mat, .xg or .sgf files, saved games, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    engine: Engine,
    /// Also write a report of one match with diagrams, as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    match arguments.files.as_slice() {
        [file] if !file.is_dir() => one(file, arguments, json),
        _ => many(arguments, json),
    }
}

/// The files that are named, and the match files in the folders that are.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<Result<PathBuf, FileError>>> {
    let files = match_files(paths);
    ensure!(
        !files.is_empty(),
        "there is no match file there: none ends in .{}",
        MATCH_EXTENSIONS.join(", .")
    );
    Ok(files)
}

fn one(path: &Path, arguments: &Arguments, json: bool) -> Result<()> {
    let file = MatchFile::open(path)?;
    let html = claim_any(&arguments.html, arguments.force)?;
    let brain = Weights::load(&arguments.engine.weights)?;
    let bar = progress_bar(file.record.actions() as u64, "actions");
    let analysis = study::analyze(&file.record, &brain, arguments.engine.depth(), &|| {
        bar.inc(1);
        true
    });
    drop(bar);
    if let Some(html) = html {
        html.save(study::html_report_with(&file.record, &analysis, &file.notices()))?;
    }
    print(describe(path, &file, &analysis, json))
}

fn many(arguments: &Arguments, json: bool) -> Result<()> {
    ensure!(arguments.html.is_none(), "--html is for one match at a time");
    let files = files_in(&arguments.files)?;
    let brain = Weights::load(&arguments.engine.weights)?;
    let bar = progress_bar(files.len() as u64, "files");
    let judge = |path: &Path| -> Result<String, FileError> {
        let file = MatchFile::open(path)?;
        let analysis = study::analyze(&file.record, &brain, arguments.engine.depth(), &|| true);
        let text = describe(path, &file, &analysis, json);
        Ok(if json { text } else { format!("{}\n{text}\n", path.display()) })
    };
    let judge_found = |found: &Result<PathBuf, FileError>| {
        let text = found
            .as_ref()
            .map_err(ToString::to_string)
            .and_then(|path| judge(path).map_err(|fault| fault.to_string()));
        bar.inc(1);
        text
    };
    let mut failures = 0;
    for batch in files.chunks(FILES_FOR_A_THREAD * rayon::current_num_threads()) {
        for text in batch.par_iter().map(judge_found).collect::<Vec<_>>() {
            match text {
                Ok(text) => bar.suspend(|| print(text))?,
                Err(fault) => {
                    bar.suspend(|| note!("error: {fault}"));
                    failures += 1;
                }
            }
        }
    }
    ensure!(failures == 0, "{failures} of the {} files could not be analysed", files.len());
    Ok(())
}

fn describe(path: &Path, file: &MatchFile, analysis: &Analysis, json: bool) -> String {
    let record = &file.record;
    let notices = file.notices();
    if !json {
        let text = advice::analysis(record, analysis) + &advice::notices(&notices);
        return format!("{}\n", text.trim_end());
    }
    let mut data = analysis_json(record, analysis, &notices);
    data["file"] = path.to_string_lossy().into();
    format!("{data}\n")
}
