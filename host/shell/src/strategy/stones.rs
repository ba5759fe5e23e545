//! The board of gomoku and Connect6, and a bowl of stones at each player's right.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use sheshbesh_engine::connect6::Connect6;
use sheshbesh_engine::gomoku::{Gomoku, Rule};
use sheshbesh_engine::lines::{Lines, Point};
use sheshbesh_engine::strategy::Colour;
use sheshbesh_play::strategy::Game;

use super::equipment::{Act, Cell, Equipment, Grid, Piece};
use crate::room::TABLE_HEIGHT;
use crate::scene::{Canvas, Material, Quality, Receives};
use crate::sound::Sound;
use crate::words::t;

const INK: Material = Material::matte(0x3a2814).receiving(Receives::All);
/// Radius and height, up the outside and down the inside.
const BOWL: [Vec2; 11] = [
    vec2(2.8, 0.0),
    vec2(4.2, 0.7),
    vec2(5.0, 1.9),
    vec2(5.15, 3.0),
    vec2(4.9, 3.9),
    vec2(4.65, 4.15),
    vec2(4.4, 3.9),
    vec2(4.5, 3.0),
    vec2(4.3, 2.2),
    vec2(3.0, 1.9),
    vec2(0.0, 1.9),
];

/// A game that is played with stones on lines.
pub trait Stones: Game<Move = Point> {
    /// The stones in a row that win.
    const ROW: usize;

    fn stones(&self) -> &Lines;

    fn goal_and_rules() -> &'static str;

    fn note(&self) -> Option<&'static str> {
        None
    }

    fn starts() -> Vec<(&'static str, Self)> {
        Vec::new()
    }
}

impl Stones for Gomoku {
    const ROW: usize = 5;

    fn goal_and_rules() -> &'static str {
        t("rules-gomoku")
    }

    fn stones(&self) -> &Lines {
        self.lines()
    }

    fn starts() -> Vec<(&'static str, Self)> {
        let starts = [
            (t("freestyle"), 15, Rule::Freestyle),
            (t("exactly-five"), 15, Rule::ExactlyFive),
            (t("renju"), 15, Rule::Renju),
            (t("freestyle-small"), 9, Rule::Freestyle),
            (t("freestyle-large"), 20, Rule::Freestyle),
        ];
        starts
            .into_iter()
            .filter_map(|(name, size, rule)| Some((name, Self::new(size, rule)?)))
            .collect()
    }
}

impl Stones for Connect6 {
    const ROW: usize = 6;

    fn goal_and_rules() -> &'static str {
        t("rules-connect6")
    }

    fn note(&self) -> Option<&'static str> {
        Some(match (self.lines().stones(), self.stones_left()) {
            (0, _) => t("the-first-turn-has-one"),
            (_, 1) => t("second-stone"),
            _ => t("first-of-two-stones"),
        })
    }

    fn stones(&self) -> &Lines {
        self.lines()
    }
}

fn bowl(grid: &Grid, colour: Colour) -> Vec3 {
    (vec2(grid.reach() + 8.2, -6.0) * grid.right_of(colour)).extend(TABLE_HEIGHT)
}

/// The stones of one colour that lie in a row with this one, in order.
fn row_through(stones: &Lines, point: Point, [right, down]: [i8; 2]) -> Vec<Cell> {
    let [column, row] = point.place();
    let own = |steps: i8| {
        let other = Point::new(
            column.checked_add_signed(steps * right)?,
            row.checked_add_signed(steps * down)?,
        )?;
        let is_on_board = other.place().iter().all(|&place| place < stones.size());
        (is_on_board && stones.on(other) == stones.on(point)).then(|| other.place())
    };
    let before = (1..).map_while(|steps| own(-steps)).count() as i8;
    (-before..).map_while(own).collect()
}

impl<G: Stones> Equipment for G {
    const SHADES: [u32; 2] = [0xf4f1e8, 0x232326];
    const SOUND: Sound = Sound::Stone;

    fn rules() -> &'static str {
        G::goal_and_rules()
    }

    fn reminder(&self) -> Option<&'static str> {
        self.note()
    }

    /// Under some rules a longer row wins nothing, so the shortest that is long enough counts.
    fn winning_cells(&self, last: Point) -> Vec<Cell> {
        let rows =
            [[1, 0], [0, 1], [1, 1], [1, -1]].map(|way| row_through(self.stones(), last, way));
        rows.into_iter().filter(|row| row.len() >= G::ROW).min_by_key(Vec::len).unwrap_or_default()
    }

    fn grid(&self, near: Colour) -> Grid {
        let cells = self.stones().size();
        Grid { cells, pitch: (44.0 / f32::from(cells)).min(3.6), near, is_turned: false }
    }

    fn size(grid: &Grid) -> Vec2 {
        vec2(0.48, 0.42) * grid.pitch
    }

    fn draw_board(grid: &Grid, canvas: &mut Canvas) {
        let last = grid.cells - 1;
        let wood = Material::board(0xe0b268);
        grid.draw_slab(canvas, 1.5, wood);
        let half = grid.reach() - grid.pitch / 2.0;
        for (line, turn) in (0..grid.cells).flat_map(|line| [(line, 0.0), (line, PI / 2.0)]) {
            let width = if line % last == 0 { 0.17 } else { 0.1 };
            let across = grid.spot([0, line]).y;
            canvas.push().rotate(Quat::from_rotation_z(turn)).translate(vec3(0.0, across, 0.03));
            canvas.sheet(vec2(2.0 * half + width, width), INK).pop();
        }
        for row in 0..grid.cells {
            canvas
                .push()
                .translate(grid.spot([0, row]) + vec3(-0.5 * grid.pitch - 0.6, 0.0, 0.03))
                .number(u32::from(row) + 1, 0.62, INK)
                .pop();
            canvas
                .push()
                .translate(grid.spot([row, last]) + vec3(0.0, -0.5 * grid.pitch - 0.6, 0.03))
                .letter(b'a' + row, 0.66, INK)
                .pop();
        }
        let edge = if grid.cells > 11 { 3 } else { 2 };
        let stars =
            [[edge, edge], [edge, last - edge], [last - edge, edge], [last - edge, last - edge]];
        for star in stars.into_iter().chain((last.is_multiple_of(2)).then_some([last / 2; 2])) {
            canvas.push().translate(grid.spot(star) + Vec3::Z * 0.04).disc(0.26, INK).pop();
        }
        for colour in Colour::BOTH {
            let foot = bowl(grid, colour);
            let radius = Self::size(grid).x;
            canvas
                .push()
                .translate(foot)
                .lathe(&BOWL, Material::wood(0x8a4a26))
                .resting_shadow(Vec3::Z, Vec3::Z * 2.4, 4.7)
                .pop();
            // A sunflower's spiral heaps them without a pattern that the eye can find.
            let count = (1.9 * (4.2 / radius).powi(2)) as u32;
            let drawn = if canvas.quality() == Quality::High { count } else { count / 2 };
            for stone in 0..drawn {
                let out = ((stone * 7 % count) as f32 / count as f32).sqrt();
                let at = Vec2::from_angle(2.4 * stone as f32) * out * (4.3 - radius);
                let spot =
                    foot + at.extend(2.0 + 1.1 * (1.0 - out * out) + 0.25 * (stone % 3) as f32);
                canvas
                    .push()
                    .translate(spot)
                    .rotate(Quat::from_rotation_z(stone as f32) * Quat::from_rotation_x(0.35));
                Self::draw_piece(
                    grid,
                    canvas,
                    Piece { colour: Some(colour), spot: Vec3::ZERO },
                    Receives::Airborne,
                );
                canvas.pop();
            }
        }
    }

    fn draw_piece(
        grid: &Grid,
        canvas: &mut Canvas,
        Piece { colour, spot }: Piece,
        receives: Receives,
    ) {
        let size = Self::size(grid);
        let colour = Self::SHADES[usize::from(colour != Some(Colour::White))];
        let lens = [
            vec2(0.6, 0.1),
            vec2(0.92, 0.3),
            vec2(1.0, 0.5),
            vec2(0.92, 0.7),
            vec2(0.7, 0.86),
            vec2(0.38, 0.96),
            vec2(0.0, 1.0),
        ];
        canvas
            .push()
            .translate(spot)
            .lathe(&lens.map(|point| point * size), Material::glossy(colour).receiving(receives))
            .pop();
    }

    fn pieces(&self, grid: &Grid) -> Vec<Piece> {
        let stone = |point: Point| {
            self.stones()
                .on(point)
                .map(|colour| Piece { colour: Some(colour), spot: grid.spot(point.place()) })
        };
        self.stones().points().filter_map(stone).collect()
    }

    fn clicks(&self, legal: Point) -> Vec<Cell> {
        vec![legal.place()]
    }

    fn script(&self, grid: &Grid, legal: Point) -> Vec<Act> {
        let stone = Piece {
            colour: Some(self.to_move()),
            spot: bowl(grid, self.to_move()) + Vec3::Z * 3.9,
        };
        vec![Act::Carry(stone, vec![grid.spot(legal.place())])]
    }

    fn variants() -> Vec<(&'static str, Self)> {
        G::starts()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winning_row_is_found_from_a_stone_in_its_middle_and_at_the_edge() {
        let game = Gomoku::default().read_position("a5 h8 b4 h9 d2 h10 e1 h12 c3").unwrap();
        let row = game.now().winning_cells(*game.moves().last().unwrap());
        assert_eq!(row, [[0, 4], [1, 3], [2, 2], [3, 1], [4, 0]]);
    }
}
