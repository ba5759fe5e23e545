//! The Pikk Pakk board: grooves that cross at 81 hollows, and marbles that a finger pushes along them.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use sheshbesh_engine::pikkpakk::{self, Marble, Move, PikkPakk, Position, SIZE};
use sheshbesh_engine::strategy::{Board, Colour};
use sheshbesh_play::pikkpakk::winning_ring;

use super::equipment::{Act, Cell, Equipment, Grid, Piece};
use crate::room::TABLE_HEIGHT;
use crate::scene::{Canvas, Material, Receives};
use crate::sound::Sound;
use crate::words::t;

const RADIUS: f32 = 1.95;
/// A marble sits a little way down in its hollow.
const SUNK: Vec3 = vec3(0.0, 0.0, -0.5);

fn unplaced(position: &Position, colour: Colour) -> usize {
    24 - pikkpakk::Cell::all().filter(|&cell| position.on(cell) == Some(Marble::Of(colour))).count()
}

/// Where a marble waits to be placed that has so many before it.
fn waiting(grid: &Grid, colour: Colour, before: usize) -> Vec3 {
    let across =
        vec2(grid.reach() + 5.5 + 4.0 * (before % 3) as f32, 14.0 - 4.0 * (before / 3) as f32);
    (across * grid.right_of(colour)).extend(TABLE_HEIGHT)
}

impl Equipment for PikkPakk {
    const SHADES: [u32; 2] = [0xf3ead6, 0x27405f];
    const SOUND: Sound = Sound::Marbles;

    fn rules() -> &'static str {
        t("rules-pikkpakk")
    }

    fn colour_name(colour: Colour) -> &'static str {
        if colour == Colour::White { t("light") } else { t("dark") }
    }

    fn reminder(&self) -> Option<&'static str> {
        self.position().is_placing().then_some(t("place-a-marble"))
    }

    /// Those round the target, back to the first.
    fn winning_cells(&self, _: Move) -> Vec<Cell> {
        let ring = winning_ring(self.position());
        ring.iter().chain(ring.first()).map(|cell| cell.place()).collect()
    }

    fn grid(&self, near: Colour) -> Grid {
        Grid { cells: SIZE, pitch: 4.3, near, is_turned: false }
    }

    fn size(_: &Grid) -> Vec2 {
        vec2(RADIUS, 2.0 * RADIUS)
    }

    fn draw_board(grid: &Grid, canvas: &mut Canvas) {
        let wood = Material::board;
        let ink = Material::matte(0x4a2e18);
        let length = 2.0 * grid.reach() - grid.pitch;
        grid.draw_slab(canvas, 2.2, wood(0xcf9f62));
        for (line, turn) in (0..SIZE).flat_map(|line| [(line, 0.0), (line, FRAC_PI_2)]) {
            canvas.push().rotate(Quat::from_rotation_z(turn)).translate(vec3(
                0.0,
                grid.spot([0, line]).y,
                0.03,
            ));
            canvas.sheet(vec2(length, 0.9), wood(0xa0703f)).pop();
        }
        for cell in pikkpakk::Cell::all() {
            canvas
                .push()
                .translate(grid.spot(cell.place()) + Vec3::Z * 0.06)
                .disc(1.35, wood(0x7d532c))
                .pop();
        }
        for line in 0..SIZE {
            canvas
                .push()
                .translate(grid.spot([0, line]) + vec3(-3.1, 0.0, 0.03))
                .number(u32::from(line) + 1, 0.95, ink)
                .pop();
            canvas
                .push()
                .translate(grid.spot([line, SIZE - 1]) + vec3(0.0, -3.1, 0.03))
                .letter(b'a' + line, 0.95, ink)
                .pop();
        }
    }

    fn draw_piece(
        _: &Grid,
        canvas: &mut Canvas,
        Piece { colour, spot }: Piece,
        receives: Receives,
    ) {
        let colour = colour.map_or(0xe0392b, |colour| Self::SHADES[colour.index()]);
        canvas
            .push()
            .translate(spot + Vec3::Z * RADIUS)
            .sphere(RADIUS, Material::glossy(colour).receiving(receives))
            .pop();
    }

    fn pieces(&self, grid: &Grid) -> Vec<Piece> {
        let lying = pikkpakk::Cell::all().filter_map(|cell| {
            let colour = if let Marble::Of(colour) = self.position().on(cell)? {
                Some(colour)
            } else {
                None
            };
            Some(Piece { colour, spot: grid.spot(cell.place()) + SUNK })
        });
        let beside = |colour| {
            (0..unplaced(self.position(), colour)).map(move |before| Piece {
                colour: Some(colour),
                spot: waiting(grid, colour, before),
            })
        };
        lying.chain(Colour::BOTH.into_iter().flat_map(beside)).collect()
    }

    fn clicks(&self, legal: Move) -> Vec<Cell> {
        legal
            .placed()
            .map_or_else(|| self.position().slid(legal)[6..].to_vec(), |cell| vec![cell])
            .into_iter()
            .map(pikkpakk::Cell::place)
            .collect()
    }

    fn script(&self, grid: &Grid, legal: Move) -> Vec<Act> {
        let mover = self.to_move();
        let spot = |cell: pikkpakk::Cell| grid.spot(cell.place()) + SUNK;
        if let Some(cell) = legal.placed() {
            let marble = Piece {
                colour: Some(mover),
                spot: waiting(grid, mover, unplaced(self.position(), mover) - 1),
            };
            return vec![Act::Carry(marble, vec![spot(cell)])];
        }
        let spots = self.position().slid(legal).map(spot);
        vec![Act::Push(spots[..7].to_vec(), spots[1] - spots[0])]
    }

    fn arrow(&self, grid: &Grid, legal: Move) -> Option<[Vec3; 2]> {
        if legal.placed().is_some() {
            return None;
        }
        let [.., last, empty] = self.position().slid(legal).map(|cell| grid.spot(cell.place()));
        Some([last.lerp(empty, 0.62), last.lerp(empty, 1.25)])
    }

    fn variants() -> Vec<(&'static str, Self)> {
        vec![
            (t("the-standard-start"), Self::default()),
            (t("place-the-marbles"), Position::PLACING.into()),
        ]
    }
}
