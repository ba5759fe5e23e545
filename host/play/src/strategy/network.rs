//! Weights in memory, from which each thread makes its own valuer.

use std::marker::PhantomData;
use std::sync::Arc;

use sheshbesh_engine::internal::format::book_bytes;
use sheshbesh_engine::net::{Kernel, WeightsError};
use sheshbesh_engine::strategy::Valuer;

use super::Game;
use crate::CheckedFile;

/// Weights that value the boards of the game `G`. Clones share them.
pub struct Network<G>(Arc<CheckedFile>, PhantomData<G>);

impl<G> Clone for Network<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<G: Game> Network<G> {
    /// Checks the bytes of a `.sbw` file.
    ///
    /// # Errors
    /// If they are damaged, or are not a network for this game.
    pub fn new(bytes: &[u8]) -> Result<Self, WeightsError> {
        let file = CheckedFile::new(bytes, G::GAME)?;
        Valuer::<G>::new(file.networks(), Kernel::PLAIN)?;
        Ok(Self(Arc::new(file), PhantomData))
    }

    /// The one that is built in.
    pub fn shipped() -> Self {
        Self::new(G::WEIGHTS).expect("the tests load every shipped network")
    }

    /// The bytes of its file.
    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// The network with working memory of its own.
    pub fn valuer(&self) -> Valuer<'_, G> {
        Valuer::<G>::new(self.0.networks(), Kernel::fastest()).expect("`new` has made the same one")
    }
}

/// The bytes of a network's file up to its opening book, if it has one.
pub fn bytes_before_book<G: Game>(network: &Network<G>) -> Option<&[u8]> {
    let book = book_bytes(network.0.networks())?;
    Some(&network.bytes()[..network.bytes().len() - book])
}
