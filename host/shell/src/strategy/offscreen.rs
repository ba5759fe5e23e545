//! Pictures and measurements of the table, without a game being played on it.

use anyhow::Result;

use super::equipment::OnTable;
use super::view::View;
use crate::controls::bars::{BOTTOM_BAR, TOP_BAR};
use crate::render::Picture;
use crate::scene::{Camera, Canvas, Meshes};
use crate::shot::Shot;

/// A picture from the side to move. If the shot has a hand, that is some `seconds` into a legal move.
///
/// # Errors
/// If the shot asks for OpenGL, and there is none.
pub fn screenshot<G: OnTable>(
    board: &G,
    made: Option<G::Move>,
    seconds: Option<f32>,
    shot: &Shot,
) -> Result<Picture> {
    let mut view = View::new(board, board.to_move());
    let camera = shot.camera();
    let moves = board.moves();
    if let Some(made) = made.or(moves.get(moves.len() / 2).copied()).filter(|_| shot.hand) {
        view.act(board, made);
        while seconds.is_none() && !view.is_carrying() && view.advance(0.02, &camera) {}
        view.advance(seconds.unwrap_or(0.16), &camera);
    }
    let mut meshes = Meshes::default();
    let mut canvas = Canvas::new(&mut meshes, shot.quality);
    view.draw(&mut canvas, true);
    shot.take(&canvas.finish())
}

/// Where the side to move clicks for a move, in a new window too narrow to list moves. For tests.
pub fn clicks_of<G: OnTable>(board: &G, legal: G::Move, size: [u32; 2]) -> Vec<[i32; 2]> {
    let grid = board.grid(board.to_move());
    let lens = Camera::HOME.lens(size, [TOP_BAR, 0.0, BOTTOM_BAR]);
    let pixel = |cell| lens.project(grid.spot(cell)).as_ivec2().to_array();
    board.clicks(legal).into_iter().map(pixel).collect()
}
