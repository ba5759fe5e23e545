//! The games without dice on the table.
//!
//! `table` decides what happens, `view` acts it out, and each game's `Furniture` says what its
//! board looks like and how a hand makes its moves.

mod dialogs;
mod draughts;
mod furniture;
mod input;
mod panels;
mod pikkpakk;
mod stones;
mod table;
mod view;

use std::path::{Path, PathBuf};

use anyhow::Result;
use sheshbesh_play::strategy::{Engine, Game, Network, Player, Sitting};

use crate::controls::bars::{BOTTOM_BAR, TOP_BAR};
use crate::scene::{Camera, Canvas, Meshes};
use crate::{Picture, Renderer, Shot};
use furniture::Furniture;
use view::View;

/// A game that the table has a board for. It cannot be implemented outside this crate.
pub trait OnTable: Furniture {}

impl<G: Furniture> OnTable for G {}

/// Makes the opponent that has a name, with the network if it has a use for one.
pub type Hire<G> = Box<dyn Fn(&str, &Network<G>) -> Result<Box<dyn Player<G>>>>;

/// What to open the table with.
pub struct Launch<G: Game> {
    /// The folder for settings and saved games.
    pub folder: PathBuf,
    /// Which renderer to try.
    pub renderer: Renderer,
    /// The game to go on with.
    pub sitting: Sitting<G>,
    /// Gives the hints.
    pub adviser: Engine<G>,
    /// Makes any of the opponents.
    pub hire: Hire<G>,
    /// The opponents' network.
    pub network: Network<G>,
    /// Reads another from a file.
    pub load: fn(&Path) -> Result<Network<G>>,
    /// The opponents to offer for a new game.
    pub opponents: Vec<String>,
}

impl<G: OnTable> Launch<G> {
    /// Opens the table, and returns when it is closed.
    pub fn open(self) -> Result<()> {
        crate::window::run(self.renderer, |wake| table::Table::new(self, wake))
    }
}

/// A picture from the side to move. If the shot has a hand, that is some `seconds` into a legal move.
pub fn screenshot<G: OnTable>(
    board: &G,
    made: Option<G::Move>,
    seconds: Option<f32>,
    shot: &Shot,
) -> Result<Picture> {
    let (mut view, camera, moves) =
        (View::new(board, board.to_move()), shot.camera(), board.moves());
    if let Some(made) = made.or(moves.get(moves.len() / 2).copied()).filter(|_| shot.hand) {
        view.act(board, made);
        while seconds.is_none() && !view.is_carrying() && view.advance(0.02, &camera) {}
        view.advance(seconds.unwrap_or(0.16), &camera);
    }
    let mut meshes = Meshes::default();
    let mut canvas = Canvas::new(&mut meshes, shot.quality);
    view.draw(&mut canvas);
    shot.take(&canvas.finish())
}

/// Where the side to move clicks for a move, in a new window too narrow to list moves. For tests.
pub fn clicks_of<G: OnTable>(board: &G, legal: G::Move, size: [u32; 2]) -> Vec<[i32; 2]> {
    let (grid, lens) =
        (board.grid(board.to_move()), Camera::HOME.lens(size, [TOP_BAR, 0.0, BOTTOM_BAR]));
    board
        .clicks(legal)
        .into_iter()
        .map(|cell| lens.project(grid.spot(cell)).as_ivec2().to_array())
        .collect()
}
