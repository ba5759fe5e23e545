//! `pikkpakk knowledge`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use serde_json::json;
use sheshbesh_learn::pikkpakk::{Store, Temper};

use crate::options::{claim, data_folder};
use crate::output::report;

#[derive(clap::Args)]
pub struct Place {
    /// The SQLite file of what the learners know [default: pikkpakk.db in your data folder]
    #[arg(long, value_name = "FILE", global = true)]
    pub knowledge: Option<PathBuf>,
}

impl Place {
    pub fn file(&self) -> Result<PathBuf> {
        self.knowledge.clone().map_or_else(|| Ok(data_folder()?.join("pikkpakk.db")), Ok)
    }

    /// A damaged database is set aside. A file of another name may be none of ours, and is left alone.
    pub fn open(&self) -> Result<Store> {
        let file = self.file()?;
        if file.extension().is_some_and(|extension| extension == "db") {
            open_or_replace(&file)
        } else {
            Ok(Store::open(&file)?)
        }
    }
}

fn open_or_replace(file: &Path) -> Result<Store> {
    let (store, aside) = Store::open_or_replace(file)?;
    if let Some(aside) = aside {
        note!(
            "{} was damaged. It is kept as {}, and the learners start afresh.",
            file.display(),
            aside.display()
        );
    }
    Ok(store)
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    change: Option<Change>,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Subcommand)]
enum Change {
    /// Copy it into a file, also while a server is running
    Export {
        file: PathBuf,
        /// Replace that file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Add what an exported file knows
    Import { file: PathBuf },
    /// Forget everything
    Reset {
        /// Confirms it
        #[arg(long)]
        force: bool,
    },
}

impl Arguments {
    pub fn run(&self, json: bool) -> Result<()> {
        let named = self.place.knowledge.as_ref();
        if let Some(file) = named.filter(|_| !matches!(self.change, Some(Change::Import { .. }))) {
            ensure!(file.exists(), "there is no file {}", file.display());
        }
        let store = match self.change {
            Some(Change::Reset { force: true }) => open_or_replace(&self.place.file()?)?,
            _ => self.place.open()?,
        };
        let own = self.place.file()?.canonicalize()?;
        let is_another = |file: &PathBuf| {
            ensure!(
                file.canonicalize().ok().as_ref() != Some(&own),
                "{} is the knowledge itself",
                file.display()
            );
            Ok(())
        };
        match &self.change {
            Some(Change::Export { file, force }) => {
                is_another(file)?;
                store.export(claim(file, *force)?.path())?;
                note!("Wrote {}.", file.display());
            }
            Some(Change::Import { file }) => {
                is_another(file)?;
                store.import(file)?;
                note!("Added what {} knows.", file.display());
            }
            Some(Change::Reset { force }) => {
                ensure!(
                    force,
                    "this forgets every game in {}: export it first if need be, and pass --force",
                    own.display()
                );
                store.reset()?;
            }
            None => {}
        }
        let learner = store.knowledge(Temper::Learner)?;
        let schooled = store.knowledge(Temper::Schooled)?;
        report(json, &json!({ "learner": learner, "schooled": schooled }), || {
            let [games, own_positions, schooling, positions] =
                [learner.games, learner.positions, schooled.schooling, schooled.positions]
                    .map(HumanCount);
            format!(
                "{}\nGames with people: {games}, from which the empty-headed learner knows {own_positions} positions.\n\
                 Games of self-play: {schooling}, with which the schooled one knows {positions}.",
                own.display(),
            )
        })
    }
}
