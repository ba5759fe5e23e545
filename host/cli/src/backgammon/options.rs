//! Options and inputs that several of its commands share.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use sheshbesh_engine::backgammon::{LONGEST_MATCH, MAX_PLY};
use sheshbesh_learn::backgammon::FloatBrain;
use sheshbesh_learn::backgammon::classic::ClassicBrain;
use sheshbesh_learn::{CHECKPOINT_LIMIT, is_checkpoint};
use sheshbesh_play::backgammon::game::{Record, Rules};
use sheshbesh_play::backgammon::{Brain, Depth, IntegerBrain, formats};
use sheshbesh_play::files;

/// The strongest network that is built in.
pub const DEFAULT_WEIGHTS: &str = sheshbesh_weights::NAMES[0];

#[derive(clap::Args)]
pub struct Search {
    /// Rolls to look ahead; 0 is the network alone
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = plies())]
    ply: u8,
    /// Stop looking ahead after this many rolls a decision, which repeats exactly
    #[arg(long, value_name = "ROLLS")]
    work: Option<u32>,
}

pub fn plies() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(..=i64::from(MAX_PLY))
}

impl Search {
    pub fn depth(&self) -> Depth {
        let mut depth = Depth::ply(self.ply);
        depth.rolls = self.work;
        depth
    }
}

#[derive(clap::Args)]
pub struct Engine {
    /// A built-in network, a .sbw file, a float checkpoint or a folder of classic text weights
    #[arg(long, value_name = "WEIGHTS", default_value = DEFAULT_WEIGHTS)]
    pub weights: String,
    #[command(flatten)]
    search: Search,
    /// Stop looking ahead after this many milliseconds a decision
    #[arg(long, value_name = "N")]
    ms: Option<u64>,
    /// Look ahead without the bear-off table, exactly as a chip does
    #[arg(long)]
    no_bearoff: bool,
}

impl Engine {
    pub fn depth(&self) -> Depth {
        let mut depth = self.search.depth();
        (depth.time, depth.bearoff) = (self.ms.map(Duration::from_millis), !self.no_bearoff);
        depth
    }
}

#[derive(clap::Args)]
pub struct MoneyRules {
    /// For money: gammons count only once the cube has been turned
    #[arg(long)]
    pub jacoby: bool,
    /// For money: a player who is doubled may redouble at once and keep the cube
    #[arg(long)]
    pub beavers: bool,
}

impl MoneyRules {
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::MONEY;
        (rules.jacoby, rules.beavers) = (self.jacoby, self.beavers);
        rules
    }
}

pub fn match_lengths() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(LONGEST_MATCH))
}

/// Weights of any kind.
pub enum Weights {
    Integer(Box<IntegerBrain>),
    Float(FloatBrain),
    Classic(ClassicBrain),
}

impl Weights {
    /// Loads a built-in network, a folder of text weights, or a file whose contents say which kind it is.
    pub fn load(name: &str) -> Result<Self> {
        if let Some(brain) = IntegerBrain::shipped(name) {
            return Ok(Self::Integer(brain.into()));
        } else if !Path::new(name).exists() {
            let known = sheshbesh_weights::NAMES.join(", ");
            bail!("the weights {name:?} are neither a file nor built in ({known})");
        } else if Path::new(name).is_dir() {
            return Ok(Self::Classic(ClassicBrain::read(name.as_ref())?));
        }
        let bytes = files::read(name.as_ref(), CHECKPOINT_LIMIT)?;
        let loaded = if is_checkpoint(&bytes) {
            FloatBrain::from_checkpoint(&bytes).map(Self::Float).map_err(anyhow::Error::from)
        } else {
            IntegerBrain::new(&bytes)
                .map(|brain| Self::Integer(brain.into()))
                .map_err(anyhow::Error::from)
        };
        loaded.with_context(|| format!("cannot use {name}"))
    }

    pub fn into_float(self, name: &str) -> Result<FloatBrain> {
        match self {
            Self::Float(brain) => Ok(brain),
            Self::Classic(_) => {
                bail!("{name} holds classic networks, and a float checkpoint is needed")
            }
            Self::Integer(_) => {
                bail!("{name} is quantized already, and a float checkpoint is needed")
            }
        }
    }

    pub fn to_integer(&self) -> Result<IntegerBrain> {
        let rounded = match self {
            Self::Float(brain) => IntegerBrain::new(&sheshbesh_learn::backgammon::quantize(brain)),
            Self::Classic(brain) => IntegerBrain::new(&brain.quantize()),
            Self::Integer(brain) => IntegerBrain::new(brain.bytes()),
        };
        rounded.context("the weights do not fit the engine's integers")
    }
}

impl Brain for Weights {
    fn networks(
        &self,
    ) -> sheshbesh_engine::backgammon::Networks<sheshbesh_play::backgammon::BoxedEvaluator<'_>>
    {
        match self {
            Self::Integer(brain) => brain.networks(),
            Self::Float(brain) => brain.networks(),
            Self::Classic(brain) => brain.networks(),
        }
    }
}

pub fn read_record(file: &Path) -> Result<Record> {
    formats::read_record(&files::read_text(file)?).with_context(|| file.display().to_string())
}
