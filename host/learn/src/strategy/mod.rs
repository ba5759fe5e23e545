//! Teaching the network of a game without dice. It plays itself with a short search, and learns
//! what that search and the rest of the game have shown each position to be worth.
//!
//! ```
//! use sheshbesh_engine::draughts::Draughts;
//! use sheshbesh_learn::Training;
//! use sheshbesh_learn::strategy::{FloatNetwork, Recipe, Run};
//! use sheshbesh_play::strategy::Network;
//!
//! let mut run = Run::<Draughts>::new(Recipe::default().with_games(2)?, None)?;
//! while run.done() < 1.0 {
//!     run.round()?;
//! }
//! let weights = FloatNetwork::<Draughts>::from_checkpoint(&run.checkpoint())?.quantize();
//! Network::<Draughts>::new(&weights)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod curve;
mod recipe;
mod rounding;
mod run;
mod self_play;

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sheshbesh_engine::internal::format::BLOCK;
use sheshbesh_engine::net::Role;
use sheshbesh_play::strategy::Game;

pub use curve::{Rating, rating_chart};
pub use recipe::Recipe;
pub use run::Run;

use crate::checkpoint::{self, CheckpointError, Tensors};
use crate::net::FloatNet;
use crate::quantize::{with_header, write_network};

/// What training makes: a network for the game `G`, in floats.
#[derive(Clone, Debug, PartialEq)]
pub struct FloatNetwork<G>(FloatNet, PhantomData<G>);

impl<G: Game> FloatNetwork<G> {
    /// Reads the network of a checkpoint.
    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self, CheckpointError> {
        Ok(Self::read::<serde_json::Value>(bytes)?.0)
    }

    /// The bytes of its `.sbw` file.
    pub fn quantize(&self) -> Vec<u8> {
        let mut file = vec![0; BLOCK];
        write_network(&mut file, Role::Main, &self.0);
        with_header(file, G::GAME, 1)
    }

    fn read<Notes: DeserializeOwned>(
        bytes: &[u8],
    ) -> Result<(Self, Tensors, Notes), CheckpointError> {
        let (codes, mut tensors, notes) = checkpoint::read(bytes, G::NAME)?;
        let encoding = <[u16; 1]>::try_from(codes).ok().and_then(|[code]| G::encoding(code));
        let net = tensors.take_net("main", encoding, 1)?;
        Ok((Self(net, PhantomData), tensors, notes))
    }

    fn write(&self, mut tensors: Tensors, notes: impl Serialize) -> Vec<u8> {
        tensors.put_net("main", &self.0);
        checkpoint::write(G::NAME, vec![self.0.encoding.code], &tensors, notes)
    }
}
