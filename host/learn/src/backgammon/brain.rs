//! A main network and its pruner in floats, and their checkpoint.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::backgammon::{Chances, Networks};
use sheshbesh_engine::internal::backgammon::inputs;
use sheshbesh_engine::internal::strategy::Encoding;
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

/// The reverse of [`sizes_of`], for a network that has been checked.
pub(crate) fn encoding_of(net: &FloatNet) -> inputs::Encoding {
    inputs::Encoding::from_code(net.encoding.code).expect("no other code is read or made")
}

pub(crate) fn floats(chances: Chances) -> [f32; OUTPUTS] {
    chances.to_array().map(|chance| chance.to_num())
}

/// What training makes: a main network, and usually a pruner, in floats.
#[derive(Clone, Debug, PartialEq)]
pub struct FloatBrain {
    pub(crate) main: FloatNet,
    pub(crate) pruner: Option<FloatNet>,
    pub(crate) cpu_hours: f64,
}

/// What every checkpoint says of its networks, beside the notes of its writer.
#[derive(Serialize, Deserialize)]
struct Cost<Notes> {
    #[serde(default)]
    cpu_hours: f64,
    #[serde(flatten)]
    notes: Notes,
}

impl Brain for FloatBrain {
    fn networks(&self) -> Networks<BoxedEvaluator<'_>> {
        Networks {
            main: Box::new(FloatEvaluator::new(&self.main)),
            pruner: self.pruner.as_ref().map(|net| Box::new(FloatEvaluator::new(net)) as _),
        }
    }
}

impl FloatBrain {
    /// Reads the networks of a checkpoint.
    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        Ok(Self::read::<serde_json::Value>(bytes)?.0)
    }

    /// The processor time that its training has taken, with that of the networks that it grew from.
    /// A checkpoint that was written without the count adds nothing to it.
    pub fn cpu_hours(&self) -> f64 {
        self.cpu_hours
    }

    /// As a recipe has them: none without a pruner.
    pub(crate) fn pruner_widths(&self) -> Vec<usize> {
        self.pruner.as_ref().map(FloatNet::widths).unwrap_or_default()
    }

    pub(crate) fn networks_held(&self) -> impl Iterator<Item = &FloatNet> {
        [&self.main].into_iter().chain(&self.pruner)
    }

    pub(crate) fn describe_shape(&self) -> String {
        format!("the layers {:?} and the pruner {:?}", self.main.widths(), self.pruner_widths())
    }

    pub(crate) fn read<Notes: DeserializeOwned>(
        bytes: &[u8],
    ) -> Result<(Self, Tensors, Notes), CheckpointError> {
        let (codes, mut tensors, Cost { cpu_hours, notes }) = read(bytes, GAME)?;
        let mut take = |name: &str, place: usize| {
            let encoding = codes.get(place).copied().and_then(inputs::Encoding::from_code);
            let outputs = encoding.map_or(OUTPUTS, inputs::Encoding::outputs);
            tensors.take_net(name, encoding.map(sizes_of), outputs)
        };
        let main = take("main", 0)?;
        let pruner = (codes.len() > 1).then(|| take("pruner", 1)).transpose()?;
        Ok((Self { main, pruner, cpu_hours }, tensors, notes))
    }

    /// A checkpoint of its networks, together with more `tensors` and the fields of `notes`.
    pub(crate) fn write(&self, mut tensors: Tensors, notes: impl Serialize) -> Vec<u8> {
        tensors.put_net("main", &self.main);
        self.pruner.iter().for_each(|pruner| tensors.put_net("pruner", pruner));
        let codes = self.networks_held().map(|net| net.encoding.code).collect();
        write(GAME, codes, &tensors, Cost { cpu_hours: self.cpu_hours, notes })
    }
}
