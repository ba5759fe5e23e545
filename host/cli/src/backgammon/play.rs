//! `play`: setting up a session, new or saved, for the table or the terminal.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use sheshbesh_device::Remote;
use sheshbesh_engine::net::Game;
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};
use sheshbesh_play::backgammon::game::{DiceSource, Rules, Session, Situation, Variant};
use sheshbesh_play::backgammon::players::{EnginePlayer, Level, Player};
use sheshbesh_play::backgammon::{Brain, Depth};
use sheshbesh_play::internal::backgammon::{Controller, PERSON, Players, Sitting, USUAL_LENGTH};
#[cfg(feature = "table")]
use sheshbesh_shell::internal::{Prepared, backgammon::Launch};

use super::options::{MoneyRules, match_lengths, plies, variant};
use super::question;
use super::text::Terminal;
use crate::connection::Connection;
use crate::options::{data_folder, flag};
use crate::sitting::{Place, seed_from_clock};

/// What a record calls a device.
const DEVICE: &str = "device";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("terms").multiple(true).conflicts_with("resume").args(
    ["length", "for_money", "jacoby", "beavers", "cubeless", "variant", "position", "real_dice", "seed"]
))]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// beginner, casual, intermediate, advanced, expert, master, grandmaster or champion [default: master]
    #[arg(long, visible_alias = "opponent", value_parser = level)]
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
    /// backgammon, nackgammon, or tavla, which has no cube and no triple win
    #[arg(long, value_parser = variant)]
    variant: Option<Variant>,
    /// Start from this Position ID, GNUbg ID or XGID, with you on roll
    #[arg(long, conflicts_with_all = ["length", "for_money", "jacoby", "beavers"])]
    position: Option<String>,
    /// Warn before a blunder
    #[arg(long)]
    tutor: bool,
    /// Have the tutor warn of any mistake that loses this much equity [default: 0.08]
    #[arg(long, value_name = "EQUITY", value_parser = threshold)]
    tutor_threshold: Option<f64>,
    /// Open this match, position or saved game at the table
    #[cfg(feature = "table")]
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    open: Option<std::path::PathBuf>,
    /// Throw your own dice for both sides, and type in what they show
    #[arg(long, conflicts_with = "seed")]
    real_dice: bool,
    /// The text that fixes the dice, and with them a level's mistakes [default: a random secret]
    #[arg(long)]
    seed: Option<String>,
    /// Put your home board on the left
    #[arg(long)]
    mirror: bool,
    /// The opponent's network: a built-in one, a .sbw file or a float checkpoint
    #[arg(long)]
    weights: Option<String>,
    #[command(flatten, next_help_heading = "A device as the opponent")]
    connection: Connection,
    /// Rolls that the device looks ahead, in place of a level [default: 2]
    #[arg(long, value_name = "N", value_parser = plies(), conflicts_with = "level")]
    ply: Option<u8>,
}

impl Arguments {
    #[cfg(feature = "table")]
    fn names_a_game(&self) -> bool {
        self.level.is_some()
            || self.length.is_some()
            || self.for_money
            || self.money.jacoby
            || self.money.beavers
            || self.cubeless
            || self.variant.is_some()
            || self.position.is_some()
            || self.real_dice
            || self.seed.is_some()
            || self.connection.is_given()
            || self.place.names_a_game()
    }

    fn level_seed(&self) -> u64 {
        if self.seed.is_some() { 0 } else { seed_from_clock() }
    }

    fn device(&self) -> Result<Option<Box<dyn Player + Send>>> {
        if !self.connection.is_given() {
            ensure!(self.ply.is_none(), "--ply is for a device: choose a --level");
            return Ok(None);
        }
        ensure!(self.weights.is_none(), "a device has its own weights");
        let device = self.connection.open_for(Game::Backgammon)?;
        let remote = match self.level {
            Some(level) => Remote::at_level(device, level, self.level_seed() as u32)?,
            None => Remote::new(device, Depth::ply(self.ply.unwrap_or(2))),
        };
        Ok(Some(Box::new(EnginePlayer::new(remote))))
    }
}

fn level(name: &str) -> Result<Level, String> {
    let names: Vec<String> = Level::LADDER.iter().map(Level::to_string).collect();
    Level::named(name).ok_or_else(|| format!("the levels are {}", names.join(", ")))
}

fn threshold(text: &str) -> Result<f64, &'static str> {
    let loss = text.parse().ok().filter(|loss| (0.001..=2.0).contains(loss));
    loss.ok_or("give an equity from 0.001 to 2, such as 0.04")
}

pub fn run(arguments: Arguments) -> Result<()> {
    #[cfg(feature = "table")]
    if !arguments.place.text {
        return open_table(arguments);
    }
    let sitting = sitting(&arguments)?;
    let level = sitting.opponent.with_context(|| {
        let file = sitting.file.path().display();
        format!("{file} is a game between two people: go on at the table, or give a --level")
    })?;
    let mut players = Players::new(load_brain(None)?, arguments.level_seed());
    players.seat_guest(arguments.device()?);
    if let Some(name) = &arguments.weights {
        players.opponent = load_brain(Some(name))?;
    }
    let title = match (players.has_guest(), arguments.level) {
        (true, Some(level)) => format!("the device at the {level} level"),
        (true, None) => "the device".into(),
        (false, _) => format!("the {level} level"),
    };
    let device_level = flag("level", arguments.level.filter(|_| players.has_guest()));
    let mut controller = Controller::new(sitting, Sitting::shelf(&data_folder()?), players);
    controller.tutor = arguments.tutor || arguments.tutor_threshold.is_some();
    controller.tutor_threshold = arguments.tutor_threshold.unwrap_or(controller.tutor_threshold);
    let weights = arguments.weights.as_deref();
    let flags = flag("weights", weights)
        + &arguments.connection.flags()
        + &flag("ply", arguments.ply)
        + &device_level;
    Terminal::new(controller, arguments.mirror).play(&title, weights, &flags)
}

/// The weights of this name, or else the built-in ones.
fn load_brain(name: Option<&str>) -> Result<Arc<dyn Brain>> {
    Ok(Arc::new(Weights::load(name.unwrap_or(DEFAULT_WEIGHTS))?))
}

#[cfg(feature = "table")]
fn open_table(arguments: Arguments) -> Result<()> {
    let advice = match &arguments.open {
        Some(file) => {
            format!("To study it in this terminal: sheshbesh analyze \"{}\"", file.display())
        }
        None => crate::table::playing_in_text("sheshbesh"),
    };
    let drawing = arguments.place.renderer;
    crate::table::open(prepare_table(arguments)?, drawing, &advice)
}

#[cfg(feature = "table")]
pub fn prepare_table(arguments: Arguments) -> Result<Prepared> {
    launch(arguments)?.prepare()
}

/// A new match against the network in a file, which does not look ahead.
#[cfg(feature = "table")]
pub fn prepare_table_against(arguments: Arguments, file: &std::path::Path) -> Result<Prepared> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let brain = Weights::load(&std::path::absolute(file)?.to_string_lossy())?.to_integer()?;
    let guest = sheshbesh_play::internal::backgammon::OwnBrain(brain, Depth::ply(0));
    let mut sitting = sitting(&arguments)?;
    sitting.session = new_session(&arguments, &name)?;
    Launch {
        sitting: Some(sitting),
        guest: Some(Box::new(EnginePlayer::new(guest))),
        ..launch(arguments)?
    }
    .prepare()
}

#[cfg(feature = "table")]
fn launch(arguments: Arguments) -> Result<Launch> {
    Ok(Launch {
        folder: data_folder()?,
        load: load_brain,
        sitting: arguments.names_a_game().then(|| sitting(&arguments)).transpose()?,
        guest: arguments.device()?,
        seed: arguments.level_seed(),
        weights: arguments.weights,
        file: arguments.open,
        tutor: arguments.tutor || arguments.tutor_threshold.is_some(),
        tutor_threshold: arguments.tutor_threshold,
        mirrored: arguments.mirror,
    })
}

fn sitting(arguments: &Arguments) -> Result<Sitting> {
    let place = &arguments.place;
    let shelf = Sitting::shelf(&data_folder()?);
    let mut sitting = match place.resumed(&shelf, Sitting::EXTENSION)? {
        Some(file) => Sitting::open(&file)?,
        None => Sitting {
            session: new_session(
                arguments,
                if arguments.connection.is_given() { DEVICE } else { "sheshbesh" },
            )?,
            opponent: Some(Level::USUAL),
            file: place.new_file(&shelf, Sitting::EXTENSION)?,
        },
    };
    let was_a_device = sitting.session.record().names()[PERSON.other().index()] == DEVICE;
    ensure!(
        !was_a_device || arguments.connection.is_given() || arguments.level.is_some(),
        "{} is a game against a device: say again where that is, or give a --level",
        sitting.file.path().display()
    );
    sitting.opponent = arguments.level.or(sitting.opponent);
    Ok(sitting)
}

fn new_session(arguments: &Arguments, opponent: &str) -> Result<Session> {
    let for_money = arguments.for_money || arguments.money.jacoby || arguments.money.beavers;
    let variant = arguments.variant.unwrap_or_default();
    let wants_cube = arguments.money.jacoby || arguments.money.beavers;
    ensure!(!wants_cube || variant != Variant::Tavla, "tavla has no cube");
    let mut rules = match for_money {
        true => arguments.money.rules(),
        false => Rules::match_to(arguments.length.unwrap_or(USUAL_LENGTH))?,
    };
    rules.variant = variant;
    let start = match &arguments.position {
        Some(id) => {
            let mut setup = question::position(id)?.with_on_roll(PERSON).setup();
            setup.rules.variant = variant;
            setup.checked()?
        }
        None => Situation::start(rules),
    };
    let dice = match &arguments.seed {
        Some(seed) => DiceSource::Seed(seed.clone()),
        None if arguments.real_dice => DiceSource::Typed,
        None => DiceSource::secret().context("cannot draw a seed for the dice")?,
    };
    let start = if arguments.cubeless { start.cubeless() } else { start };
    Ok(Session::starting_at([opponent.into(), arguments.place.name().into()], start, dice))
}
