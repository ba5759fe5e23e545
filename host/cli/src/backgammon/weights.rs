//! What `--weights` can name.

use std::path::Path;

use anyhow::{Context, Result, bail};
use sheshbesh_engine::backgammon::Networks;
use sheshbesh_learn::backgammon::FloatBrain;
use sheshbesh_learn::backgammon::classic::ClassicBrain;
use sheshbesh_learn::{CHECKPOINT_LIMIT, is_checkpoint};
use sheshbesh_play::backgammon::{BoxedEvaluator, Brain, IntegerBrain};
use sheshbesh_play::files;

/// The strongest network that is built in.
pub const DEFAULT_WEIGHTS: &str = sheshbesh_weights::NAMES[0];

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
    fn networks(&self) -> Networks<BoxedEvaluator<'_>> {
        match self {
            Self::Integer(brain) => brain.networks(),
            Self::Float(brain) => brain.networks(),
            Self::Classic(brain) => brain.networks(),
        }
    }
}
