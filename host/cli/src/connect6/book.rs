//! `connect6 book`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use sheshbesh_engine::connect6::Connect6;
use sheshbesh_learn::connect6::Book;
use sheshbesh_play::strategy::{Engine, Game, GameFile, Level, Network, Player, Record};

use crate::options::claim;
use crate::output::{progress_bar, report};
use crate::strategy::Weights;

/// Games that are added at a time, so that stopping loses few.
const BATCH: u32 = 10;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List its turns, with the games that each has won
    List { book: PathBuf },
    /// Add a known opening, or the games of an SGF file
    Add {
        /// The SQLite file; a new one is made if need be
        book: PathBuf,
        /// Stones such as "j10 k11 i11", or a file
        opening: String,
    },
    /// Play games at the club level, and add their openings
    Grow {
        book: PathBuf,
        #[arg(long, value_name = "N", default_value_t = 100)]
        games: u32,
        /// Fixes how the games vary
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Write the book and a network as one .sbw file, for --weights or for a device
    Compile {
        book: PathBuf,
        /// The .sbw file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        weights: Weights,
        /// Replace that file if it exists
        #[arg(long)]
        force: bool,
    },
}

pub fn existing(file: &Path) -> Result<Book> {
    ensure!(
        file.is_file(),
        "there is no book {}: `connect6 book add` or `grow` makes one",
        file.display()
    );
    Ok(Book::open(file)?)
}

fn report_added(book: &Book, games: usize, json: bool) -> Result<()> {
    let turns = book.moves()?.len();
    report(json, &json!({ "added": games, "turns": turns }), || {
        format!("Games added: {games}. Turns in the book: {turns}.")
    })
}

impl Command {
    pub fn run(&self, json: bool) -> Result<()> {
        match self {
            Self::List { book } => existing(book)?.moves()?.iter().try_for_each(|turn| {
                let known = if turn.known { "known" } else { "" };
                report(json, turn, || {
                    format!(
                        "{:4} of {:<4} {known:5}  {}  ->  {}",
                        turn.wins, turn.games, turn.position, turn.turn
                    )
                })
            }),
            Self::Add { book, opening } => {
                let is_file = Path::new(opening).is_file() || opening.contains('.');
                let file = is_file.then(|| GameFile::read(opening.as_ref())).transpose()?;
                let typed = || (!is_file).then(|| Connect6::default().read_position(opening));
                let games = || file.iter().flat_map(GameFile::games).chain(typed());
                let count = games().try_fold(0, |count, game| game.map(|_| count + 1));
                let count = count.context("nothing was added")?;
                let mut book = Book::open(book)?;
                book.add(games().flatten())?;
                report_added(&book, count, json)
            }
            Self::Grow { book, games, seed } => {
                let mut book = Book::open(book)?;
                let network = Network::shipped();
                let bar = progress_bar((*games).into(), "games");
                // This count rises with every game, so growing a book again brings other games.
                let before: u64 = book.moves()?.iter().map(|turn| u64::from(turn.games)).sum();
                let play = |number: u32| {
                    let mut engine = Engine::at_level(
                        network.clone(),
                        Level::Club,
                        seed.rotate_left(32) ^ (before + u64::from(number)),
                    );
                    let mut game = Record::new(Connect6::default());
                    while game.outcome().is_none() {
                        game.push(engine.choose(&game)?.chosen)?;
                    }
                    bar.inc(1);
                    Ok(game)
                };
                for first in (0..*games).step_by(BATCH as usize) {
                    let batch = (first..first.saturating_add(BATCH).min(*games)).into_par_iter();
                    book.add(batch.map(play).collect::<Result<Vec<_>>>()?)?;
                }
                bar.finish_and_clear();
                report_added(&book, *games as usize, json)
            }
            Self::Compile { book, out, weights, force } => {
                let (file, positions) = existing(book)?.compile(&weights.load()?)?;
                claim(out, *force)?.save(&file)?;
                report(json, &json!({ "bytes": file.len(), "positions": positions }), || {
                    format!(
                        "Wrote {}: {} bytes, with {positions} positions of the book.",
                        out.display(),
                        file.len()
                    )
                })
            }
        }
    }
}
