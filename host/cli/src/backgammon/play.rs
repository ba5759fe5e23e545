//! `play`: setting up a session, new or saved, for the table or the terminal.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use sheshbesh_device::Remote;
use sheshbesh_play::backgammon::formats::read_position;
use sheshbesh_play::backgammon::game::{DiceSource, Rules, Session, Situation};
use sheshbesh_play::backgammon::players::{EnginePlayer, Level, Player};
use sheshbesh_play::backgammon::{Analyst, Depth};
use sheshbesh_play::{Shelf, files};

use super::options::{DEFAULT_WEIGHTS, MoneyRules, Weights, match_lengths, plies};
use super::text::Table;
use crate::connection::Connection;
use crate::options::{check_free, data_folder};

const USUAL_LENGTH: u32 = 5;

#[derive(clap::Parser)]
pub struct Arguments {
    /// Play in the terminal, instead of at the 3D table
    #[arg(long)]
    text: bool,
    /// What draws the table: auto prefers a graphics card, and gl takes any OpenGL 2.1
    #[cfg(feature = "table")]
    #[arg(long, default_value = "auto", conflicts_with = "text")]
    renderer: super::table::Drawing,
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
    /// Your name in the record [default: Player]
    #[arg(long)]
    name: Option<String>,
    /// Put your home board on the left
    #[arg(long)]
    mirror: bool,
    /// The opponent's network: a built-in one, a .sbw file or a float checkpoint
    #[arg(long)]
    weights: Option<String>,
    /// Where to save the game after every move [default: a new file in your data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game [default: the latest in your data folder]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["length", "for_money", "jacoby", "beavers", "cubeless", "position", "real_dice", "seed", "name", "save"])]
    resume: Option<Option<PathBuf>>,
    /// Replace the file of --save if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "A device as the opponent")]
    connection: Connection,
    /// Rolls that the device looks ahead [default: 2]
    #[arg(long, value_name = "N", value_parser = plies())]
    ply: Option<u8>,
}

impl Arguments {
    /// Without terms or a file of its own, the table goes on with the last game.
    #[cfg(feature = "table")]
    fn names_a_game(&self) -> bool {
        self.level.is_some()
            || self.length.is_some()
            || self.for_money
            || self.money.jacoby
            || self.money.beavers
            || self.cubeless
            || self.position.is_some()
            || self.real_dice
            || self.seed.is_some()
            || self.name.is_some()
            || self.save.is_some()
            || self.connection.is_given()
            || matches!(self.resume, Some(Some(_)))
    }

    fn device(&self) -> Result<Option<EnginePlayer<Remote>>> {
        if !self.connection.is_given() {
            ensure!(self.ply.is_none(), "--ply is for a device: choose a --level");
            return Ok(None);
        }
        ensure!(
            self.level.is_none() && self.weights.is_none(),
            "a device has its own weights, and --ply in place of a level"
        );
        let mut device = self.connection.open(None)?;
        ensure!(device.describe()?.info.slot > 0, "the device has no weights yet: flash some");
        Ok(Some(EnginePlayer::new(Remote::new(device, Depth::ply(self.ply.unwrap_or(2))))))
    }
}

pub fn level(name: &str) -> Result<Level, String> {
    let names = Level::ALL.map(|level| level.to_string());
    Level::named(name).ok_or_else(|| format!("the levels are {}", names.join(", ")))
}

pub fn run(arguments: Arguments) -> Result<()> {
    #[cfg(feature = "table")]
    if !arguments.text {
        return open_table(arguments);
    }
    let (session, level, file) = game(&arguments)?;
    let level = level.with_context(|| {
        format!(
            "{} is a game between two people: go on at the table, or give a --level",
            file.display()
        )
    })?;
    let seed = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    let weights = Weights::load(arguments.weights.as_deref().unwrap_or(DEFAULT_WEIGHTS))?;
    let brain = level.cloud(weights, if arguments.seed.is_some() { 0 } else { seed });
    let (mut opponent, title): (Box<dyn Player>, _) = match arguments.device()? {
        Some(device) => (Box::new(device), "the device".into()),
        None => (
            Box::new(EnginePlayer::new(Analyst::new(&brain, level.depth()))),
            format!("the {level} level"),
        ),
    };
    let adviser = Weights::load(DEFAULT_WEIGHTS)?;
    let mut table = Table::new(session, opponent.as_mut(), level, &adviser, file);
    (table.tutor, table.mirrored) = (arguments.tutor, arguments.mirror);
    table.play(&title, std::io::stdin().lock())
}

#[cfg(feature = "table")]
fn open_table(arguments: Arguments) -> Result<()> {
    use sheshbesh_shell::{Launch, NoDisplay};
    let mut launch = Launch::new(data_folder()?, |name| {
        Ok(std::sync::Arc::new(Weights::load(name.unwrap_or(DEFAULT_WEIGHTS))?))
    });
    if arguments.names_a_game() {
        launch.game = Some(game(&arguments)?);
    }
    launch.guest = arguments.device()?.map(|device| Box::new(device) as _);
    (launch.renderer, launch.weights) = (arguments.renderer.into(), arguments.weights);
    (launch.tutor, launch.mirrored) = (arguments.tutor, arguments.mirror);
    sheshbesh_shell::open(launch).map_err(|error| match error.is::<NoDisplay>() {
        true => anyhow::anyhow!("{error}. To play in this terminal: sheshbesh play --text"),
        false => error,
    })
}

/// The session to play, its opponent (none for a person), and the file to keep it in.
fn game(arguments: &Arguments) -> Result<(Session, Option<Level>, PathBuf)> {
    let shelf = || data_folder().map(|folder| Shelf(folder.join("games")));
    let Some(named) = &arguments.resume else {
        let file = arguments
            .save
            .clone()
            .map_or_else(|| shelf().map(|shelf| shelf.free_file("json")), Ok)?;
        check_free(&file, arguments.force)?;
        return Ok((new_session(arguments)?, arguments.level.or(Some(Level::USUAL)), file));
    };
    let latest = |shelf: Shelf| {
        shelf
            .latest("json")
            .with_context(|| format!("there is no saved game in {}", shelf.0.display()))
    };
    let file = named.clone().map_or_else(|| shelf().and_then(latest), Ok)?;
    let (session, note) = Session::open(&files::read_text(&file)?)
        .with_context(|| format!("cannot resume {}", file.display()))?;
    Ok((session, arguments.level.or(Level::noted(&note)), file))
}

fn new_session(arguments: &Arguments) -> Result<Session> {
    let for_money = arguments.for_money || arguments.money.jacoby || arguments.money.beavers;
    let start = match &arguments.position {
        Some(id) => read_position(id)?.with_on_roll(crate::backgammon::text::HUMAN),
        None if for_money => Situation::start(arguments.money.rules()),
        None => Situation::start(Rules::match_to(arguments.length.unwrap_or(USUAL_LENGTH))?),
    };
    let dice = match &arguments.seed {
        Some(seed) => DiceSource::Seed(seed.clone()),
        None if arguments.real_dice => DiceSource::Typed,
        None => DiceSource::secret().context("cannot draw a seed for the dice")?,
    };
    let start = if arguments.cubeless { start.cubeless() } else { start };
    Ok(Session::starting_at(
        [
            if arguments.connection.is_given() { "device" } else { "sheshbesh" }.into(),
            arguments.name.clone().unwrap_or("Player".into()),
        ],
        start,
        dice,
    ))
}
