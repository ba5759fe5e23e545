//! Loading weights of any kind, by the name of a built-in network or of a file.

use std::error::Error;
use std::path::{Path, PathBuf};

use sheshbesh_engine::backgammon::Networks;
use sheshbesh_engine::net::WeightsError;
use sheshbesh_play::backgammon::{BoxedEvaluator, Brain, IntegerBrain};
use sheshbesh_play::files::{self, FileError};
use sheshbesh_play::strategy::{Game, Network};

use crate::backgammon::classic::{ClassicBrain, ClassicError};
use crate::backgammon::{FloatBrain, quantize};
use crate::strategy::FloatNetwork;
use crate::{CHECKPOINT_LIMIT, is_checkpoint};

/// The strongest backgammon network that is built in.
pub const DEFAULT_WEIGHTS: &str = sheshbesh_weights::NAMES[0];

/// What is wrong with the contents of a file.
type Fault = Box<dyn Error + Send + Sync>;

/// Why weights cannot be had.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum LoadError {
    #[error("the weights {0:?} are neither a file nor built in ({names})", names = sheshbesh_weights::NAMES.join(", "))]
    Unknown(String),
    #[error("there is no checkpoint {0:?}")]
    NoCheckpoint(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Classic(#[from] ClassicError),
    #[error("cannot use {}: {fault}", file.display())]
    Contents { file: PathBuf, fault: Fault },
    #[error("{0} holds classic networks, and a float checkpoint is needed")]
    ClassicForFloat(String),
    #[error("{0} is quantized already, and a float checkpoint is needed")]
    IntegerForFloat(String),
    #[error("the weights do not fit the engine's integers: {0}")]
    TooLarge(WeightsError),
}

/// Backgammon weights of any kind.
pub enum Weights {
    /// A built-in network or a `.sbw` file.
    Integer(Box<IntegerBrain>),
    /// A checkpoint.
    Float(FloatBrain),
    /// The two networks of 2002, as text.
    Classic(ClassicBrain),
}

impl Weights {
    /// Loads a built-in network, a folder of text weights, or a file whose contents say its kind.
    ///
    /// # Errors
    /// If the name is none of those, or the contents are not weights for backgammon.
    pub fn load(name: &str) -> Result<Self, LoadError> {
        let path = Path::new(name);
        if let Some(brain) = IntegerBrain::shipped(name) {
            Ok(Self::Integer(brain.into()))
        } else if path.is_dir() {
            Ok(Self::Classic(ClassicBrain::read(path)?))
        } else if path.exists() {
            read(path, Self::from_bytes)
        } else {
            Err(LoadError::Unknown(name.into()))
        }
    }

    /// Loads a checkpoint, to go on learning from.
    ///
    /// # Errors
    /// As for [`load`](Self::load), and if the weights are of another kind.
    pub fn load_float(name: &str) -> Result<FloatBrain, LoadError> {
        match Self::load(name) {
            // The built-in names would be no help, since none of them is a checkpoint.
            Err(LoadError::Unknown(name)) => Err(LoadError::NoCheckpoint(name)),
            weights => weights?.into_float(name),
        }
    }

    /// The checkpoint that was loaded as `name`.
    ///
    /// # Errors
    /// If the weights are of another kind.
    pub fn into_float(self, name: &str) -> Result<FloatBrain, LoadError> {
        match self {
            Self::Float(brain) => Ok(brain),
            Self::Classic(_) => Err(LoadError::ClassicForFloat(name.into())),
            Self::Integer(_) => Err(LoadError::IntegerForFloat(name.into())),
        }
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
        if is_checkpoint(bytes) {
            Ok(Self::Float(FloatBrain::from_checkpoint(bytes)?))
        } else {
            Ok(Self::Integer(IntegerBrain::new(bytes)?.into()))
        }
    }

    /// The same weights, quantized.
    ///
    /// # Errors
    /// If they are too large for the engine's integers.
    pub fn to_integer(&self) -> Result<IntegerBrain, LoadError> {
        let quantized = match self {
            Self::Float(brain) => IntegerBrain::new(&quantize(brain)),
            Self::Classic(brain) => IntegerBrain::new(&brain.quantize()),
            Self::Integer(brain) => IntegerBrain::new(brain.bytes()),
        };
        quantized.map_err(LoadError::TooLarge)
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

/// The network for a game without dice that a `.sbw` file or a checkpoint holds.
///
/// # Errors
/// If the file cannot be read, or is no network for that game.
pub fn read_network<G: Game>(file: &Path) -> Result<Network<G>, LoadError> {
    read(file, network_in)
}

/// The same for a file that has been read.
///
/// # Errors
/// If it is no network for that game.
pub fn network_in<G: Game>(bytes: &[u8]) -> Result<Network<G>, Fault> {
    if is_checkpoint(bytes) {
        Ok(Network::new(&FloatNetwork::<G>::from_checkpoint(bytes)?.quantize())?)
    } else {
        Ok(Network::new(bytes)?)
    }
}

fn read<T>(file: &Path, parse: fn(&[u8]) -> Result<T, Fault>) -> Result<T, LoadError> {
    let bytes = files::read(file, CHECKPOINT_LIMIT)?;
    parse(&bytes).map_err(|fault| LoadError::Contents { file: file.into(), fault })
}
