//! `replay`: checking a file of games.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use sheshbesh_play::strategy::{Game, GameFile};

use crate::options::claim_any;
use crate::output::report;

/// Any more are only counted.
const FAULTS_LISTED: usize = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of one game or many
    file: PathBuf,
    /// Write the games that are sound to this file, without comments and variations
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run<G: Game>(&self, json: bool) -> Result<()> {
        let file = GameFile::<G>::read(&self.file)?;
        let out = claim_any(&self.out, self.force)?;
        let mut games = 0;
        let mut plies = 0;
        let mut sound = String::new();
        let mut unsound = 0;
        let mut faults = Vec::new();
        for game in file.games() {
            match game {
                Ok(game) => {
                    games += 1;
                    plies += game.moves().len();
                    sound.extend(out.as_ref().map(|_| G::write_game(&game)));
                }
                Err(fault) => {
                    faults.extend((unsound < FAULTS_LISTED).then_some(fault.0));
                    unsound += 1;
                }
            }
        }
        let more =
            (unsound > faults.len()).then(|| format!("\n  and {} more", unsound - faults.len()));
        let listed = faults.join("\n  ") + &more.unwrap_or_default();
        if let Some(out) = out {
            ensure!(
                unsound == 0 || !out.path().is_file(),
                "{} is left as it is, since games would be lost:\n  {listed}",
                out.path().display(),
            );
            out.save(sound)?;
        }
        report(json, &json!({ "games": games, "plies": plies, "errors": faults }), || {
            format!("Games that replay: {games}, with {plies} plies.")
        })?;
        ensure!(unsound == 0, "{} has games that do not replay:\n  {listed}", self.file.display());
        Ok(())
    }
}
