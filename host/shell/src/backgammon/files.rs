//! The player's own files, opened and written from the table.

use std::path::Path;

use anyhow::{Context, Result};
use sheshbesh_play::backgammon::formats::{MatchFile, write_mat};
use sheshbesh_play::backgammon::game::{Record, Situation};
use sheshbesh_play::backgammon::study::html_report;
use sheshbesh_play::internal::backgammon::Sitting;

use super::command::GameCommand;
use super::study::Study;

/// What a file holds.
pub enum Opened {
    /// A saved game, which goes on.
    Game(GameCommand),
    Position(Situation),
    /// A match to analyse, with what there is to say about its file.
    Match(Record, Vec<String>),
}

pub fn open(file: &Path) -> Result<Opened> {
    if Sitting::is_saved_game(file) {
        let (session, opponent) = Sitting::read(file)?;
        return Ok(Opened::Game(GameCommand::Start(session.into(), opponent)));
    }
    let read = MatchFile::open(file)?;
    Ok(read
        .position()
        .map_or_else(|| Opened::Match(read.record.clone(), read.notices()), Opened::Position))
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
