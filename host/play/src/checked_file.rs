//! A weight file that owns its bytes.

use bytemuck::{Pod, Zeroable};
use sheshbesh_engine::net::{Game, WeightFile, WeightsError};

/// The contents of a `.sbw` file, checked once.
pub struct CheckedFile(Checked);

impl CheckedFile {
    /// Checks the bytes of a file for this game.
    ///
    /// # Errors
    /// As for `WeightFile::read`.
    pub fn new(bytes: &[u8], game: Game) -> Result<Self, WeightsError> {
        Checked::try_new(Aligned::new(bytes), |aligned| WeightFile::read(aligned.bytes(), game))
            .map(Self)
    }

    /// The bytes of the file.
    pub fn bytes(&self) -> &[u8] {
        self.0.borrow_owner().bytes()
    }

    /// What they hold.
    pub fn networks(&self) -> &WeightFile<'_> {
        self.0.borrow_dependent()
    }
}

self_cell::self_cell! {
    struct Checked {
        owner: Aligned,
        #[covariant]
        dependent: WeightFile,
    }
}

/// Bytes that start on a cache line, so that no vector load straddles two.
struct Aligned {
    lines: Vec<Line>,
    length: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

impl Aligned {
    fn new(bytes: &[u8]) -> Self {
        let mut lines = vec![Line::zeroed(); bytes.len().div_ceil(size_of::<Line>())];
        bytemuck::cast_slice_mut(&mut lines)[..bytes.len()].copy_from_slice(bytes);
        Self { lines, length: bytes.len() }
    }

    fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.lines)[..self.length]
    }
}
