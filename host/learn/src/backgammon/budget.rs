//! Fitting a network into so many bytes.

use sheshbesh_engine::internal::format::BLOCK;

use super::Recipe;
use super::train::{MAIN, PRUNER};
use crate::RecipeError;
use crate::quantize::network_bytes;

/// Layers and pruners, smallest first. A pruner pays only beside a network several times its size.
const SHAPES: [(&[usize], &[usize]); 13] = [
    (&[32, 16], &[]),
    (&[32, 32, 16], &[]),
    (&[64, 16], &[]),
    (&[64, 32, 16], &[]),
    (&[96, 32, 16], &[]),
    (&[128, 32, 32], &[]),
    (&[160, 48, 32], &[32, 16]),
    (&[192, 48, 32], &[32, 16]),
    (&[224, 48, 32], &[32, 16]),
    (&[256, 64, 32], &[32, 16]),
    (&[384, 64, 32], &[64, 16]),
    (&[640, 96, 48], &[64, 16]),
    (&[1024, 128, 64], &[64, 16]),
];

fn file_bytes(layers: &[usize], pruner: &[usize]) -> u64 {
    let networks = [(MAIN, layers), (PRUNER, pruner)].into_iter();
    let sizes = networks.filter(|(_, widths)| !widths.is_empty()).map(|(encoding, widths)| {
        network_bytes(encoding.inputs(), &[widths, &[encoding.outputs()]].concat())
    });
    (BLOCK + sizes.sum::<usize>()) as u64
}

impl Recipe {
    /// The bytes in the `.sbw` file of the network that it makes.
    pub fn bytes(&self) -> u64 {
        file_bytes(&self.layers, &self.pruner)
    }

    /// The widths of its hidden layers, and those of its pruner, if it has one.
    pub fn shape(&self) -> (&[usize], &[usize]) {
        (&self.layers, &self.pruner)
    }

    /// The same recipe for the largest shape whose `.sbw` file has at most so many bytes.
    pub fn fitting(self, bytes: u64) -> Result<Self, RecipeError> {
        let fitting =
            SHAPES.into_iter().rfind(|(layers, pruner)| file_bytes(layers, pruner) <= bytes);
        let (layers, pruner) = fitting.ok_or_else(|| {
            let least = file_bytes(SHAPES[0].0, SHAPES[0].1);
            RecipeError::Range(format!(
                "no network fits in {bytes} bytes: the smallest takes {least}"
            ))
        })?;
        Self { layers: layers.into(), pruner: pruner.into(), ..self }.checked()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backgammon::{Run, quantize};

    #[test]
    fn every_shape_takes_just_the_bytes_that_it_is_said_to() {
        for (layers, pruner) in SHAPES {
            let bytes = file_bytes(layers, pruner);
            let recipe = Recipe::default().fitting(bytes).unwrap();
            assert_eq!(recipe.shape(), (layers, pruner));
            assert_eq!(quantize(Run::new(recipe).brain()).len() as u64, bytes);
        }
        assert!(Recipe::default().fitting(14_000).is_err());
    }
}
