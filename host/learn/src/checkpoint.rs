//! Float checkpoints: safetensors, with one entry of JSON metadata named `sheshbesh`.
//!
//! Layer `n` of a network is the tensor `main.n` or `pruner.n`, of shape `[inputs + 1, neurons]`,
//! whose last row holds the biases.

use std::collections::{BTreeMap, HashMap};

use faer::Mat;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::internal::format::MAGIC;
use sheshbesh_engine::internal::strategy::Encoding;

use crate::net::FloatNet;
use crate::recipe::check_widths;

/// The most bytes that a checkpoint may have: several times the state of the largest network.
pub const CHECKPOINT_LIMIT: u64 = sheshbesh_play::internal::workshop::CHECKPOINT_LIMIT;
const VERSION: u32 = 1;
const KEY: &str = "sheshbesh";

/// Why a checkpoint cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The container is damaged, or is something else.
    #[error("it is not a whole safetensors file ({0})")]
    Container(String),
    /// Some other program wrote it.
    #[error("it is a safetensors file, but not a sheshbesh checkpoint")]
    Foreign,
    /// A later release wrote it.
    #[error("it has checkpoint version {0}, and this program reads up to {VERSION}: upgrade it")]
    Newer(u32),
    /// It is for the first of these games, and not the second.
    #[error("it is a checkpoint for {0}, not for {1}")]
    WrongGame(String, String),
    /// Its contents do not fit together.
    #[error("it is malformed: {0}")]
    Malformed(String),
}

#[derive(Serialize, Deserialize)]
struct Header<Notes> {
    version: u32,
    game: String,
    /// Of the main network, and of any pruner.
    encodings: Vec<u16>,
    #[serde(flatten)]
    notes: Notes,
}

/// Whether a file is of the kind that checkpoints are: a length of eight bytes, and then JSON.
pub fn is_checkpoint(bytes: &[u8]) -> bool {
    bytes.get(8..10) == Some(b"{\"") && !bytes.starts_with(&MAGIC)
}

/// Named matrices, on their way into or out of a file.
#[derive(Default)]
pub(crate) struct Tensors(BTreeMap<String, Mat<f32>>);

impl Tensors {
    pub(crate) fn put(&mut self, name: String, matrix: &Mat<f32>) {
        self.0.insert(name, matrix.clone());
    }

    /// Fills `matrix` from the tensor of this name, which must have its shape.
    pub(crate) fn fill(
        &mut self,
        name: &str,
        matrix: &mut Mat<f32>,
    ) -> Result<(), CheckpointError> {
        let found = self.0.remove(name).filter(|found| found.shape() == matrix.shape());
        *matrix = found.ok_or_else(|| malformed(format!("{name} is missing or misshapen")))?;
        Ok(())
    }

    pub(crate) fn take(&mut self, name: &str) -> Option<Mat<f32>> {
        self.0.remove(name)
    }

    pub(crate) fn put_net(&mut self, name: &str, net: &FloatNet) {
        for (depth, layer) in net.layers.iter().enumerate() {
            self.put(format!("{name}.{depth}"), layer);
        }
    }

    /// The network of this name, if there is one. It must have the shape of `model`.
    pub(crate) fn take_like(
        &mut self,
        name: &str,
        model: &FloatNet,
    ) -> Result<Option<FloatNet>, CheckpointError> {
        if !self.0.contains_key(&format!("{name}.0")) {
            return Ok(None);
        }
        let mut net = model.clone();
        for (depth, layer) in net.layers.iter_mut().enumerate() {
            self.fill(&format!("{name}.{depth}"), layer)?;
        }
        Ok(Some(net))
    }

    /// `encoding` is `None` if the file names one that is not known.
    pub(crate) fn take_net(
        &mut self,
        name: &str,
        encoding: Option<Encoding>,
        wanted: usize,
    ) -> Result<FloatNet, CheckpointError> {
        let encoding =
            encoding.ok_or_else(|| malformed(format!("{name} has an unknown encoding")))?;
        let layers: Vec<_> =
            (0..).map_while(|depth| self.0.remove(&format!("{name}.{depth}"))).collect();
        let outputs = layers.iter().try_fold(encoding.inputs, |inputs, layer| {
            (layer.ncols() == inputs + 1).then_some(layer.nrows())
        });
        if outputs != Some(wanted) {
            return Err(malformed(format!("the layers of {name} do not fit together")));
        }
        let net = FloatNet { encoding, layers };
        check_widths(&net.widths()).map_err(|fault| malformed(format!("{name} {fault}")))?;
        if !net.is_sound() {
            return Err(malformed(format!("{name} has weights that are huge or not numbers")));
        }
        Ok(net)
    }
}

pub(crate) fn malformed(fault: impl ToString) -> CheckpointError {
    CheckpointError::Malformed(fault.to_string())
}

/// A checkpoint of `tensors`, with the fields of `notes`.
pub(crate) fn write(
    game: &str,
    encodings: Vec<u16>,
    tensors: &Tensors,
    notes: impl Serialize,
) -> Vec<u8> {
    let header = Header { version: VERSION, game: game.into(), encodings, notes };
    let header = serde_json::to_string(&header).expect("the notes are plain data");
    let bytes = |matrix: &Mat<f32>| -> Vec<u8> {
        let columns = (0..matrix.ncols()).flat_map(|column| matrix.col_as_slice(column));
        columns.flat_map(|value| value.to_le_bytes()).collect()
    };
    let data: Vec<_> = tensors.0.values().map(bytes).collect();
    let views = tensors.0.iter().zip(&data).map(|((name, matrix), data)| {
        let view = TensorView::new(Dtype::F32, vec![matrix.ncols(), matrix.nrows()], data);
        (name, view.expect("the data has the matrix's size"))
    });
    safetensors::serialize(views, Some(HashMap::from([(KEY.into(), header)])))
        .expect("the tensors are well formed")
}

/// The reverse of [`write`].
pub(crate) fn read<Notes: DeserializeOwned>(
    bytes: &[u8],
    wanted: &str,
) -> Result<(Vec<u16>, Tensors, Notes), CheckpointError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
        #[serde(default)]
        game: String,
    }
    let container =
        |error: safetensors::SafeTensorError| CheckpointError::Container(error.to_string());
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(container)?;
    let header = metadata.metadata().as_ref().and_then(|entries| entries.get(KEY));
    let header = header.ok_or(CheckpointError::Foreign)?;
    let Versioned { version, game } = serde_json::from_str(header).map_err(malformed)?;
    if version > VERSION {
        return Err(CheckpointError::Newer(version));
    } else if game != wanted {
        return Err(CheckpointError::WrongGame(game, wanted.into()));
    }
    let header: Header<Notes> = serde_json::from_str(header).map_err(malformed)?;
    let mut tensors = Tensors::default();
    for (name, view) in SafeTensors::deserialize(bytes).map_err(container)?.iter() {
        let (Dtype::F32, &[columns @ 1..=usize::MAX, rows @ 1..=usize::MAX]) =
            (view.dtype(), view.shape())
        else {
            return Err(malformed(format!("{name} is not a matrix of 32-bit floats")));
        };
        let values = view.data().as_chunks().0;
        let matrix = Mat::from_fn(rows, columns, |row, column| {
            f32::from_le_bytes(values[column * rows + row])
        });
        tensors.0.insert(name.into(), matrix);
    }
    Ok((header.encodings, tensors, header.notes))
}
