//! A main network and its pruner in floats, and their checkpoint.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sheshbesh_engine::backgammon::{Chances, Networks, inputs};
use sheshbesh_engine::strategy::Encoding;
use sheshbesh_play::backgammon::{BoxedEvaluator, Brain};

use super::evaluator::FloatEvaluator;
use crate::checkpoint::{CheckpointError, Tensors, read, write};
use crate::net::FloatNet;

const GAME: &str = "backgammon";
/// Win, and gammon and backgammon for each side.
pub(crate) const OUTPUTS: usize = 5;

/// The sizes of one of backgammon's sets of inputs.
pub(crate) fn sizes_of(encoding: inputs::Encoding) -> Encoding {
    Encoding { code: encoding as u16, inputs: encoding.inputs(), active: encoding.active() }
}

pub(crate) fn floats(chances: Chances) -> [f32; OUTPUTS] {
    chances.to_array().map(|chance| chance.to_num())
}

/// What training makes: a main network and its pruner, in floats.
#[derive(Clone, Debug, PartialEq)]
pub struct FloatBrain {
    pub(crate) main: FloatNet,
    pub(crate) pruner: FloatNet,
}

impl Brain for FloatBrain {
    fn networks(&self) -> Networks<BoxedEvaluator<'_>> {
        Networks {
            main: Box::new(FloatEvaluator::new(&self.main)),
            pruner: Some(Box::new(FloatEvaluator::new(&self.pruner))),
        }
    }
}

impl FloatBrain {
    /// Reads the networks of a checkpoint.
    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        Ok(Self::read::<serde_json::Value>(bytes)?.0)
    }

    pub(crate) fn read<Notes: DeserializeOwned>(
        bytes: &[u8],
    ) -> Result<(Self, Tensors, Notes), CheckpointError> {
        let (codes, mut tensors, notes) = read(bytes, GAME)?;
        let encoding = |net: usize| inputs::Encoding::from_code(*codes.get(net)?).map(sizes_of);
        let main = tensors.take_net("main", encoding(0), OUTPUTS)?;
        let pruner = tensors.take_net("pruner", encoding(1), OUTPUTS)?;
        Ok((Self { main, pruner }, tensors, notes))
    }

    /// A checkpoint of its networks, together with more `tensors` and the fields of `notes`.
    pub(crate) fn write(&self, mut tensors: Tensors, notes: impl Serialize) -> Vec<u8> {
        tensors.put_net("main", &self.main);
        tensors.put_net("pruner", &self.pruner);
        write(GAME, vec![self.main.encoding.code, self.pruner.encoding.code], &tensors, notes)
    }
}
