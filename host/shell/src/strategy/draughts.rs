//! The draughts board. A king is two men, and captured men are stacked beside the board.

use glam::{Vec2, Vec3, vec2, vec3};
use sheshbesh_engine::draughts::{Draughts, Move, Square};
use sheshbesh_engine::strategy::{Board, Colour};
use sheshbesh_play::draughts::route;
use sheshbesh_play::strategy::Game;

use super::equipment::{Act, Cell, Equipment, Grid, Piece};
use crate::pieces::{RADIUS, THICKNESS, draw_checker};
use crate::room::TABLE_HEIGHT;
use crate::scene::{Canvas, Material, Receives};
use crate::sound::Sound;
use crate::words::t;

const ON_TOP: Vec3 = vec3(0.0, 0.0, THICKNESS);
const STACK: u32 = 4;

/// How many of a colour's twenty men are off the board.
fn spare(board: &Draughts, colour: Colour) -> u32 {
    let [men, kings] = board.position().material(colour);
    20u32.saturating_sub(men + 2 * kings)
}

/// Where a man lies that has so many of its colour before it, on the right of whoever took it.
fn beside(grid: &Grid, colour: Colour, before: u32) -> Vec3 {
    let across = vec2(grid.reach() + 6.2, 4.3 * (before / STACK) as f32 - 12.0)
        * grid.right_of(colour.other());
    across.extend(TABLE_HEIGHT) + ON_TOP * (before % STACK) as f32
}

impl Equipment for Draughts {
    const SHADES: [u32; 2] = [0xf3ead6, 0x2e2523];
    const SOUND: Sound = Sound::Checker;

    fn rules() -> &'static str {
        t("rules-draughts")
    }

    fn reminder(&self) -> Option<&'static str> {
        let moves = self.moves();
        moves.first()?.captured().next()?;
        Some(t("you-must-capture-and-as"))
    }

    fn grid(&self, near: Colour) -> Grid {
        Grid { cells: 10, pitch: 4.3, near, is_turned: near == Colour::Black }
    }

    fn size(_: &Grid) -> Vec2 {
        vec2(RADIUS, THICKNESS)
    }

    fn draw_board(grid: &Grid, canvas: &mut Canvas) {
        let inlay = Material::inlay;
        grid.draw_slab(canvas, 2.2, Material::wood(0x6f4127).receiving(Receives::All));
        for (height, rim, colour) in
            [(0.02, 0.45, 0xd9bb85), (0.04, 0.2, 0x2c1d14), (0.06, 0.0, 0xe6c995)]
        {
            canvas
                .push()
                .translate(Vec3::Z * height)
                .sheet(Vec2::splat(2.0 * (grid.reach() + rim)), inlay(colour))
                .pop();
        }
        for square in Square::all() {
            canvas
                .push()
                .translate(grid.spot(square.place()) + Vec3::Z * 0.08)
                .sheet(Vec2::splat(grid.pitch), inlay(0x8a5634));
            canvas
                .translate(vec3(-1.55, -1.68, 0.02))
                .number(square.number().into(), 0.56, Material::matte(0xe6c995))
                .pop();
        }
    }

    fn draw_piece(
        _: &Grid,
        canvas: &mut Canvas,
        Piece { colour, spot }: Piece,
        receives: Receives,
    ) {
        let colour = Self::SHADES[usize::from(colour != Some(Colour::White))];
        draw_checker(canvas, spot, 0.0, Material::glossy(colour).receiving(receives));
    }

    fn pieces(&self, grid: &Grid) -> Vec<Piece> {
        let standing = self.position().pieces().flat_map(|(square, piece)| {
            (0..=u8::from(piece.is_king)).map(move |under| {
                (piece.colour, grid.spot(square.place()) + ON_TOP * f32::from(under))
            })
        });
        let taken = |colour| {
            (0..spare(self, colour)).map(move |before| (colour, beside(grid, colour, before)))
        };
        standing
            .chain(Colour::BOTH.into_iter().flat_map(taken))
            .map(|(colour, spot)| Piece { colour: Some(colour), spot })
            .collect()
    }

    fn clicks(&self, legal: Move) -> Vec<Cell> {
        [legal.from()].into_iter().chain(route(self.position(), legal)).map(Square::place).collect()
    }

    fn script(&self, grid: &Grid, legal: Move) -> Vec<Act> {
        let mover = self.to_move();
        let spot = |square: Square| grid.spot(square.place());
        let carry = |colour, from, to| Act::Carry(Piece { colour: Some(colour), spot: from }, to);
        let is_king =
            |board: &Self, square| board.position().on(square).is_some_and(|piece| piece.is_king);
        let mut acts = vec![carry(
            mover,
            spot(legal.from()),
            route(self.position(), legal).into_iter().map(spot).collect(),
        )];
        // The captured pieces stay until the capture is over.
        let mut off = spare(self, mover.other());
        for square in legal.captured() {
            acts.push(carry(mover.other(), spot(square), vec![beside(grid, mover.other(), off)]));
            off += 1 + u32::from(is_king(self, square));
        }
        let mut after = self.clone();
        if after.play(legal) && is_king(&after, legal.to()) && !is_king(self, legal.from()) {
            acts.push(carry(
                mover,
                beside(grid, mover, spare(self, mover).saturating_sub(1)),
                vec![spot(legal.to()) + ON_TOP],
            ));
        }
        acts
    }
}
