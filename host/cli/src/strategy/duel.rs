//! `duel`: one player against another.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;
use sheshbesh_play::files;
use sheshbesh_play::internal::DeviceSpec;
use sheshbesh_play::internal::strategy::PlayerSpec;
use sheshbesh_play::strategy::{Duel, DuelResult, Network, Record, Standing, random_openings};

use super::Playable;
use super::options::{Search, option};
use super::players::{Terms, player_help, read_player};
use crate::connection::Image;
use crate::options::claim_any;
use crate::output::{progress_bar, report};

#[derive(clap::Args)]
pub struct Arguments<G: Playable> {
    #[arg(value_name = "A", help = player_help::<G>())]
    first: String,
    /// The opponent, likewise
    #[arg(value_name = "B")]
    second: String,
    /// Games to play; each opening is used twice, with the colours swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(4..=1_000_000))]
    games: u32,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    rules: G::Rules,
    /// A file with a position on each line [default: random openings that are about even]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// A setting for another program; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, String)>,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    image: Image,
    /// Fixes the openings, and whatever our players do at random
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl<G: Playable> Arguments<G> {
    fn openings(&self) -> Result<Vec<Record<G>>> {
        let start = G::start(&self.rules)?;
        let wanted = self.games.div_ceil(2) as usize;
        let Some(file) = &self.openings else {
            return Ok(random_openings(&start, Some(Network::shipped()), wanted, self.seed));
        };
        let mut openings = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for (number, line) in (1..).zip(files::read_text(file)?.lines()) {
            match start.read_position(line) {
                _ if line.trim().is_empty() || line.starts_with('#') => {}
                Ok(opening) => {
                    openings.extend(seen.insert(opening.now().pack()).then_some(opening))
                }
                // A title has no digit, and a position has.
                Err(_)
                    if openings.is_empty()
                        && !line.contains(|letter: char| letter.is_ascii_digit()) => {}
                Err(fault) => {
                    return Err(fault)
                        .with_context(|| format!("{}, line {number}", file.display()));
                }
            }
        }
        openings.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.seed));
        openings.truncate(wanted);
        Ok(openings)
    }

    pub fn run(&self, json: bool) -> Result<()> {
        let save = claim_any(&self.save, self.force)?;
        let names = [&self.first, &self.second];
        let specs = [read_player::<G>(&self.first)?, read_player::<G>(&self.second)?];
        let network = Network::shipped();
        let image = self.image.path(specs.contains(&PlayerSpec::Device(DeviceSpec::Qemu)))?;
        let terms = |seed| Terms {
            limit: self.search.limit(100),
            seed,
            options: self.options.clone(),
            is_for_a_person: false,
            image: image.map(Into::into),
        };
        terms(0).check::<G>(&specs)?;
        self.search.check(&specs);
        let factories = [
            terms(self.seed).factory(&specs[0], &network)?,
            terms(!self.seed).factory(&specs[1], &network)?,
        ];
        let openings = self.openings()?;
        let games = Mutex::new(String::new());
        let count = 2 * openings.len();
        ensure!(
            count >= self.games as usize,
            "there are only {} different openings, enough for {count} games",
            openings.len()
        );
        let bar = progress_bar(count as u64, "games");
        let played = |game: &Record<G>, first: sheshbesh_engine::strategy::Colour| {
            bar.inc(1);
            if self.save.is_some() {
                let mut game = game.clone();
                game.names = names.map(String::clone);
                game.names.rotate_left(first.index());
                games.lock().push_str(&G::write_game(&game));
            }
        };
        let result = Duel { openings: &openings, played: &played }
            .run([&|| factories[0](), &|| factories[1]()])?;
        bar.finish_and_clear();
        let saved = save.map(|file| file.save(games.into_inner())).transpose();
        let mut data = serde_json::to_value(&result)?;
        data["names"] = json!(names);
        data["games"] = json!(count);
        report(json, &data, || describe(names, count, &result))?;
        Ok(saved.map(drop)?)
    }
}

fn describe(names: [&String; 2], count: usize, result: &DuelResult) -> String {
    let DuelResult { wins, draws, losses, score, margin, elo: [elo, low, high], .. } = result;
    let forfeited = match result.forfeits.iter().map(Vec::len).sum() {
        0 => String::new(),
        forfeited => format!(" ({forfeited} of them forfeited)"),
    };
    let mut text = format!(
        "{} against {}: {count} games{forfeited}, each opening with both colours, 95% intervals\n  \
         won, drawn, lost  {wins}, {draws}, {losses}\n  \
         points            {:.1}% ± {:.1}%\n  \
         Elo               {elo:+} ({low:+} to {high:+})\n",
        names[0],
        names[1],
        100.0 * score.mean,
        100.0 * margin,
    );
    if let Some(Standing { wins, draws, losses, score, margin, elo: [elo, low, high], .. }) =
        &result.without_forfeits
    {
        text += &format!(
            "  without forfeits  {wins}, {draws}, {losses}: {:.1}% ± {:.1}%, Elo {elo:+} ({low:+} to {high:+})\n",
            100.0 * score.mean,
            100.0 * margin,
        );
    } else if !forfeited.is_empty() {
        text += "  without forfeits  no game is left\n";
    }
    for ((name, effort), forfeits) in names.iter().zip(result.effort).zip(&result.forfeits) {
        text += &format!(
            "  {name}: {:.1} ms a move",
            1e3 * effort.seconds / effort.moves.max(1) as f64
        );
        if effort.nodes > 0 {
            text += &format!(
                ", {:.2} million nodes a second",
                effort.nodes as f64 / effort.seconds / 1e6
            );
        }
        text += &forfeits.first().map_or("\n".into(), |first| {
            format!("; forfeited {} games, the first because {first}\n", forfeits.len())
        });
    }
    text
}
