//! The player's own files, opened and written from the table.

use std::path::Path;

use anyhow::{Context, Result};
use sheshbesh_play::backgammon::formats::{read_record, write_mat};
use sheshbesh_play::backgammon::study::html_report;
use sheshbesh_play::files;
use sheshbesh_play::internal::backgammon::Sitting;

use super::command::GameCommand;
use super::study::Study;

/// A saved game goes on, and any other match is analysed.
pub fn open(file: &Path) -> Result<GameCommand> {
    if Sitting::is_saved_game(file) {
        let (session, opponent) = Sitting::read(file)?;
        return Ok(GameCommand::Start(session.into(), opponent));
    }
    let record = read_record(&files::read_text(file)?);
    Ok(GameCommand::Analyze(record.with_context(|| file.display().to_string())?))
}

/// Writes the match that is being studied, or else the one that is being played.
pub fn save(file: &Path, sitting: &Sitting, study: Option<&Study>) -> Result<()> {
    let text = match study {
        Some(study) if !Sitting::is_saved_game(file) => write_mat(&study.record)?,
        _ => sitting.text_for(file)?,
    };
    Ok(sitting.file.or_another(file)?.save(text)?)
}

pub fn save_report(file: &Path, sitting: &Sitting, study: Option<&Study>) -> Result<()> {
    let study = study.context("there is no analysis to save")?;
    Ok(sitting.file.or_another(file)?.save(html_report(&study.record, &study.analysis))?)
}
