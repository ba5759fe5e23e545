//! A player of a game without dice, as a command line or a saved game names it.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use sheshbesh_engine::net::Game;

use super::Level;
use crate::PlayerError;
use crate::player::DeviceSpec;

/// The option that chooses MTD(f) and its step, for the original evaluations of Connect6.
pub const STEP_OPTION: &str = "step";

/// The Pikk Pakk opponents that learn from people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnerKind {
    /// It knows only what people have shown it.
    Unschooled,
    /// It has played itself as well.
    Schooled,
    /// It searches with the network as well.
    Strong,
}

impl LearnerKind {
    const ALL: [Self; 3] = [Self::Unschooled, Self::Schooled, Self::Strong];

    fn name(self) -> &'static str {
        match self {
            Self::Unschooled => "learner",
            Self::Schooled => "schooled",
            Self::Strong => "strong-learner",
        }
    }
}

/// Who is to play.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayerSpec {
    /// The network at full strength.
    Strong,
    /// The network at a level.
    Level(Level),
    /// Any legal move.
    Random,
    /// Our firmware.
    Device(DeviceSpec),
    /// The device that a command's own flags have connected. No text stands for it.
    Guest,
    /// Weights, a champion, rules or values, as the file's contents say.
    File(PathBuf),
    /// Draughts: alpha-beta over material, to this depth.
    Material(u8),
    /// Draughts: the command of an engine that speaks Hub.
    Hub(String),
    /// Gomoku: the player that evolution has to beat.
    Baseline,
    /// Gomoku: the command of an engine that speaks Gomocup.
    Gomocup(String),
    /// Connect6: the original's static evaluation.
    Static,
    /// Connect6: the original's 64-18-1 network.
    Td,
    /// Connect6: the network at full strength, with the opening book in this file.
    Book(PathBuf),
    /// Connect6: the command of an engine that speaks Cloudict's protocol.
    Cloudict(String),
    /// Pikk Pakk: alpha-beta without a network, to this depth.
    Plain(u8),
    /// Pikk Pakk: a learner, with its own file of knowledge or the usual one.
    Learner(LearnerKind, Option<PathBuf>),
}

impl PlayerSpec {
    /// Reads the name of a player of `game`. Any name that it does not know stands for a file.
    ///
    /// # Errors
    /// If a depth is missing or out of range.
    pub fn parse(text: &str, game: Game) -> Result<Self, PlayerError> {
        let (kind, argument) = match text.split_once(':') {
            Some((kind, argument)) => (kind, Some(argument)),
            None => (text, None),
        };
        let kind = kind.to_ascii_lowercase();
        let learner = LearnerKind::ALL.into_iter().find(|learner| learner.name() == kind);
        if let (Game::PikkPakk, Some(learner)) = (game, learner) {
            return Ok(Self::Learner(learner, argument.map(PathBuf::from)));
        }
        Ok(match (game, kind.as_str(), argument) {
            (_, "strong", None) => Self::Strong,
            (_, "random", None) => Self::Random,
            (Game::Draughts, "material", Some(_)) => {
                Self::Material(depth(argument, 1..=12, "material's depth is 1 to 12")?)
            }
            (Game::Draughts, "hub", Some(command)) => Self::Hub(command.into()),
            (Game::Gomoku, "baseline", None) => Self::Baseline,
            (Game::Gomoku, "gomocup", Some(command)) => Self::Gomocup(command.into()),
            (Game::Connect6, "static", None) => Self::Static,
            (Game::Connect6, "td", None) => Self::Td,
            (Game::Connect6, "book", Some(file)) => Self::Book(file.into()),
            (Game::Connect6, "cloudict", Some(command)) => Self::Cloudict(command.into()),
            (Game::PikkPakk, "plain", _) => {
                let remedy = "plain needs a depth from 1 to 10, as in plain:4";
                Self::Plain(depth(argument, 1..=10, remedy)?)
            }
            _ => match (Level::named(text), DeviceSpec::parse(text)) {
                (Some(level), _) => Self::Level(level),
                (_, Some(device)) => Self::Device(device),
                _ => Self::File(text.into()),
            },
        })
    }

    /// The opponents that a person is offered in `game`. They are also the only ones that a saved
    /// game may name by itself, since any other might run a program or open a file.
    pub fn offered(game: Game) -> Vec<Self> {
        let learners = LearnerKind::ALL.into_iter().filter(|_| game == Game::PikkPakk);
        let learners = learners.map(|kind| Self::Learner(kind, None));
        learners.chain(Level::ALL.map(Self::Level)).collect()
    }

    /// The opponent of a person who chooses none.
    pub fn usual(game: Game) -> Self {
        match game {
            Game::PikkPakk => Self::Learner(LearnerKind::Schooled, None),
            _ => Self::Level(Level::Club),
        }
    }

    /// Whether it plays with the game's network, so that other weights make a difference.
    pub fn uses_network(&self) -> bool {
        matches!(
            self,
            Self::Strong | Self::Level(_) | Self::Book(_) | Self::Learner(LearnerKind::Strong, _)
        )
    }

    /// Whether it keeps to a limit on nodes or depth.
    pub fn counts_nodes(&self) -> bool {
        self.keeps_time() || matches!(self, Self::Device(_) | Self::Guest)
    }

    /// Whether it keeps to a limit on time.
    pub fn keeps_time(&self) -> bool {
        matches!(
            self,
            Self::Strong
                | Self::File(_)
                | Self::Hub(_)
                | Self::Gomocup(_)
                | Self::Static
                | Self::Td
                | Self::Book(_)
        )
    }

    /// Whether it has any use for the option of this name. Of a file, that depends on its contents.
    pub fn takes(&self, option: &str) -> bool {
        match self {
            Self::Hub(_) | Self::Gomocup(_) => true,
            Self::Cloudict(_) => option != STEP_OPTION,
            Self::Static | Self::Td => option == STEP_OPTION,
            _ => false,
        }
    }
}

fn depth(text: Option<&str>, range: RangeInclusive<u8>, remedy: &str) -> Result<u8, PlayerError> {
    let depth = text.and_then(|text| text.parse().ok());
    depth.filter(|depth| range.contains(depth)).ok_or_else(|| PlayerError(remedy.into()))
}

/// As [`parse`](PlayerSpec::parse) reads it.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strong => write!(f, "strong"),
            Self::Level(level) => write!(f, "{level}"),
            Self::Random => write!(f, "random"),
            Self::Device(device) => write!(f, "{device}"),
            Self::Guest => write!(f, "the device"),
            Self::File(file) => write!(f, "{}", file.display()),
            Self::Material(depth) => write!(f, "material:{depth}"),
            Self::Hub(command) => write!(f, "hub:{command}"),
            Self::Baseline => write!(f, "baseline"),
            Self::Gomocup(command) => write!(f, "gomocup:{command}"),
            Self::Static => write!(f, "static"),
            Self::Td => write!(f, "td"),
            Self::Book(file) => write!(f, "book:{}", file.display()),
            Self::Cloudict(command) => write!(f, "cloudict:{command}"),
            Self::Plain(depth) => write!(f, "plain:{depth}"),
            Self::Learner(kind, None) => write!(f, "{}", kind.name()),
            Self::Learner(kind, Some(file)) => write!(f, "{}:{}", kind.name(), file.display()),
        }
    }
}
