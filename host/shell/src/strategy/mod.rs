//! The games without dice on the table.
//!
//! `table` decides what happens, `view` acts it out, and each game's `Furniture` says what its
//! board looks like and how a hand makes its moves.

mod dialogs;
mod draughts;
mod furniture;
mod panels;
mod pikkpakk;
mod stones;
mod table;
mod view;

use std::path::PathBuf;

use anyhow::Result;
use sheshbesh_play::strategy::{Engine, Game, Opponent, Record, Sitting};

use crate::bars::{BOTTOM_BAR, TOP_BAR};
use crate::scene::{Camera, Canvas, Meshes};
use crate::{Picture, Renderer, Shot};
use furniture::Furniture;
use view::View;

/// A game that the table has a board for. It cannot be implemented outside this crate.
pub trait OnTable: Furniture {}

impl<G: Furniture> OnTable for G {}

/// Seats the opponent that has a name.
pub type Seat<G> = Box<dyn Fn(&str) -> Result<Box<dyn Opponent<G>>>>;

/// What to open the table with.
#[non_exhaustive]
pub struct Seating<G: Game> {
    folder: PathBuf,
    sitting: Sitting<G>,
    adviser: Engine<G>,
    seat: Seat<G>,
    /// Which renderer to try.
    pub renderer: Renderer,
    /// The opponents to offer for a new game.
    pub opponents: Vec<String>,
}

impl<G: OnTable> Seating<G> {
    /// `folder` holds settings and saved games, and `adviser` gives the hints.
    pub fn new(folder: PathBuf, sitting: Sitting<G>, adviser: Engine<G>, seat: Seat<G>) -> Self {
        Self { folder, sitting, adviser, seat, renderer: Renderer::Auto, opponents: Vec::new() }
    }

    /// Opens the table, and returns when it is closed.
    pub fn open(self) -> Result<()> {
        crate::window::run(self.renderer, |wake| table::Table::new(self, wake))
    }
}

/// A picture of a game from the side to move, whose hand may be some seconds into a legal move.
pub fn picture_of<G: OnTable>(
    game: &Record<G>,
    hand: Option<(G::Move, Option<f32>)>,
    shot: &Shot,
) -> Result<Picture> {
    let (board, camera) = (game.now(), shot.camera());
    let mut view = View::new(board, board.to_move());
    if let Some((made, seconds)) = hand {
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
