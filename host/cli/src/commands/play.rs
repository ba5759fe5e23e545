//! `play`: setting up a session, new or saved, for the terminal.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use sheshbesh_play::formats::read_position;
use sheshbesh_play::game::{DiceSource, Rules, Session, Situation};
use sheshbesh_play::players::{EnginePlayer, Level};
use sheshbesh_play::{Analyst, files};

use crate::options::{DEFAULT_WEIGHTS, MoneyRules, Weights, check_free, match_lengths};
use crate::text::Table;

const USUAL_LENGTH: u32 = 5;
const USUAL_LEVEL: &str = "master";

#[derive(clap::Parser)]
pub struct Arguments {
    /// Play in the terminal
    #[arg(long)]
    text: bool,
    /// beginner, casual, intermediate, advanced, expert, master or grandmaster [default: master]
    #[arg(long, value_parser = level)]
    level: Option<Level>,
    /// Play a match to this many points [default: 5]
    #[arg(long = "match", value_name = "POINTS", value_parser = match_lengths(), conflicts_with_all = ["for_money", "jacoby", "beavers"])]
    length: Option<u32>,
    /// Play for money, game after game
    #[arg(long = "money")]
    for_money: bool,
    #[command(flatten)]
    money: MoneyRules,
    /// Play without the doubling cube
    #[arg(long, conflicts_with_all = ["jacoby", "beavers"])]
    cubeless: bool,
    /// Start from this Position ID, GNUbg ID or XGID, with you on roll
    #[arg(long, conflicts_with_all = ["length", "for_money", "jacoby", "beavers"])]
    position: Option<String>,
    /// Warn before a blunder
    #[arg(long)]
    tutor: bool,
    /// Throw your own dice for both sides, and type in what they show
    #[arg(long, conflicts_with = "seed")]
    real_dice: bool,
    /// The text that fixes the dice [default: a random secret]
    #[arg(long)]
    seed: Option<String>,
    /// Your name in the record
    #[arg(long, default_value = "Player")]
    name: String,
    /// Put your home board on the left
    #[arg(long)]
    mirror: bool,
    /// The opponent's network: a built-in one, a .sbw file or a float checkpoint
    #[arg(long, default_value = DEFAULT_WEIGHTS)]
    weights: String,
    /// Where to save the game after every move [default: a new file in your data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game [default: the latest in your data folder]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["length", "for_money", "jacoby", "beavers", "cubeless", "position", "real_dice", "seed", "name", "save"])]
    resume: Option<Option<PathBuf>>,
    /// Replace the file of --save if it exists
    #[arg(long)]
    force: bool,
}

pub fn level(name: &str) -> Result<Level, String> {
    let names = Level::ALL.map(|level| level.to_string());
    Level::named(name).ok_or_else(|| format!("the levels are {}", names.join(", ")))
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (session, noted_level, file) = match &arguments.resume {
        Some(file) => {
            let file = file.clone().map_or_else(latest_game, Ok)?;
            let (session, level) = Session::open(&files::read_text(&file)?)
                .with_context(|| format!("cannot resume {}", file.display()))?;
            (session, level, file)
        }
        None => {
            let file = arguments.save.clone().map_or_else(new_game_file, Ok)?;
            check_free(&file, arguments.force)?;
            (new_session(&arguments)?, String::new(), file)
        }
    };
    let level = arguments
        .level
        .or(Level::named(&noted_level))
        .or(Level::named(USUAL_LEVEL))
        .context("no level")?;
    let seed = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    let brain = level
        .cloud(Weights::load(&arguments.weights)?, if arguments.seed.is_some() { 0 } else { seed });
    let mut opponent = EnginePlayer::new(Analyst::new(&brain, level.depth()));
    let adviser = Weights::load(DEFAULT_WEIGHTS)?;
    let mut table = Table::new(session, &mut opponent, level, &adviser, file);
    (table.tutor, table.mirrored) = (arguments.tutor, arguments.mirror);
    table.play(std::io::stdin().lock())
}

fn new_session(arguments: &Arguments) -> Result<Session> {
    let for_money = arguments.for_money || arguments.money.jacoby || arguments.money.beavers;
    let start = match &arguments.position {
        Some(id) => read_position(id)?.with_on_roll(crate::text::HUMAN),
        None if for_money => Situation::start(arguments.money.rules()),
        None => Situation::start(Rules::match_to(arguments.length.unwrap_or(USUAL_LENGTH))?),
    };
    let dice = match &arguments.seed {
        Some(seed) => DiceSource::Seed(seed.clone()),
        None if arguments.real_dice => DiceSource::Typed,
        None => DiceSource::secret().context("cannot draw a seed for the dice")?,
    };
    let start = if arguments.cubeless { start.cubeless() } else { start };
    Ok(Session::starting_at(["sheshbesh".into(), arguments.name.clone()], start, dice))
}

fn games_folder() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "sheshbesh");
    Ok(folders
        .context("there is no home folder to keep games in: name a file")?
        .data_dir()
        .join("games"))
}

fn new_game_file() -> Result<PathBuf> {
    let folder = games_folder()?;
    let files = (1..u32::MAX).map(|number| folder.join(format!("game-{number}.json")));
    files.into_iter().find(|file| !file.exists()).context("the folder of games is full")
}

fn latest_game() -> Result<PathBuf> {
    let folder = games_folder()?;
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let changed = |file: &Path| file.metadata().and_then(|facts| facts.modified()).ok();
    let games = files.filter(|file| file.extension().is_some_and(|extension| extension == "json"));
    games
        .max_by_key(|file| changed(file))
        .with_context(|| format!("there is no saved game in {}", folder.display()))
}
