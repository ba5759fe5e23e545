//! What a game has to tell the table about its board and its pieces.

use glam::{Vec2, Vec3, vec2};
use sheshbesh_engine::strategy::Colour;
use sheshbesh_play::strategy::Game;

use crate::room::TABLE_HEIGHT;
use crate::scene::{Canvas, Material};
use crate::sound::Sound;
use crate::words::t;

/// A column from the left and a row from the far side, as White sees the board.
pub type Cell = [u8; 2];

/// Where a square board's cells lie on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub cells: u8,
    /// From one cell's centre to the next.
    pub pitch: f32,
    /// The colour on the camera's side.
    pub near: Colour,
    /// Whether the board is seen from Black's side.
    pub is_turned: bool,
}

impl Grid {
    fn axes(&self) -> Vec2 {
        vec2(self.pitch, -self.pitch) * if self.is_turned { -1.0 } else { 1.0 }
    }

    /// The centre of a cell.
    pub fn spot(&self, cell: Cell) -> Vec3 {
        ((Vec2::from(cell.map(f32::from)) - f32::from(self.cells - 1) / 2.0) * self.axes())
            .extend(0.0)
    }

    pub fn cell_at(&self, at: Vec2) -> Option<Cell> {
        let cell = (at / self.axes() + f32::from(self.cells - 1) / 2.0).round().to_array();
        cell.iter()
            .all(|place| (0.0..f32::from(self.cells)).contains(place))
            .then(|| cell.map(|place| place as u8))
    }

    /// 1 for the near player's right hand, and -1 for the far one's.
    pub fn right_of(&self, colour: Colour) -> f32 {
        if colour == self.near { 1.0 } else { -1.0 }
    }

    /// Half the width of the cells together.
    pub fn reach(&self) -> f32 {
        self.pitch * f32::from(self.cells) / 2.0
    }

    /// A slab whose top is the playing surface, with a `rim` around the cells.
    pub fn draw_slab(&self, canvas: &mut Canvas, rim: f32, material: Material) {
        let half = self.reach() + rim;
        let middle = TABLE_HEIGHT / 2.0;
        let corners =
            [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)];
        canvas
            .push()
            .translate(Vec3::Z * middle)
            .cuboid(Vec2::splat(2.0 * half).extend(-TABLE_HEIGHT), 0.25, material)
            .pop();
        for edge in corners.map(|corner| (corner * (half + 0.25)).extend(middle - 0.3)).windows(2) {
            canvas.resting_shadow(edge[0], edge[1], 0.2);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// None for Pikk Pakk's target.
    pub colour: Option<Colour>,
    /// Its underside.
    pub spot: Vec3,
}

/// Something that a hand does.
#[derive(Clone, Debug)]
pub enum Act {
    /// Lifts this piece with any that lie on it, and sets them down at each spot in turn. If there
    /// is no such piece, it comes from a supply that is not counted.
    Carry(Piece, Vec<Vec3>),
    /// Slides the pieces at these spots by this much, pushing the first.
    Push(Vec<Vec3>, Vec3),
}

/// The board and the pieces of a game.
pub trait Equipment: Game {
    /// Of White's pieces and Black's, as `0xRRGGBB`.
    const SHADES: [u32; 2];
    /// Of a piece that is set down.
    const SOUND: Sound;

    /// The goal on the first line, and then a paragraph on each.
    fn rules() -> &'static str;

    /// The first line of the rules.
    fn goal() -> &'static str {
        Self::rules().lines().next().unwrap_or_default()
    }

    /// What White or Black is called.
    fn colour_name(colour: Colour) -> &'static str {
        if colour == Colour::White { t("white") } else { t("black") }
    }

    /// What the side to move has to know, if anything.
    fn reminder(&self) -> Option<&'static str> {
        None
    }

    /// The cells that have won the game with this last move, in order.
    fn winning_cells(&self, _last: Self::Move) -> Vec<Cell> {
        Vec::new()
    }

    fn grid(&self, near: Colour) -> Grid;

    /// The radius and the height of a piece.
    fn size(grid: &Grid) -> Vec2;

    fn draw_board(grid: &Grid, canvas: &mut Canvas);

    /// Draws a piece in a material that receives these shadows.
    fn draw_piece(grid: &Grid, canvas: &mut Canvas, piece: Piece, receives: crate::scene::Receives);

    fn pieces(&self, grid: &Grid) -> Vec<Piece>;

    /// The cells that a person clicks, in order, to make a legal move.
    fn clicks(&self, legal: Self::Move) -> Vec<Cell>;

    /// What the hand does to make it.
    fn script(&self, grid: &Grid, legal: Self::Move) -> Vec<Act>;

    /// Where to draw an arrow, from and to, that offers a legal move.
    fn arrow(&self, _grid: &Grid, _legal: Self::Move) -> Option<[Vec3; 2]> {
        None
    }

    /// The starts that a new game may have, by name.
    fn variants() -> Vec<(&'static str, Self)> {
        Vec::new()
    }
}

/// A game that the table has a board for. It cannot be implemented outside this crate.
pub trait OnTable: Equipment {}

impl<G: Equipment> OnTable for G {}
