//! The wooden case: two hinged halves, each with twelve inlaid points and a tray; and the cube.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use sheshbesh_engine::backgammon::{BAR, OFF};
use sheshbesh_play::backgammon::game::Seat;

use super::layout::{
    BAR_EDGE, CASE_DEPTH, CASE_EDGE, CUBE_SIZE, FELT_DEPTH, FELT_EDGE, Layout, NEAR, POINT_WIDTH,
    TRAY_END, TRAY_START, WALL_HEIGHT,
};
use crate::room::TABLE_HEIGHT;
use crate::scene::{Canvas, Material};
use crate::settings::Colours;

const BRASS: Material = Material::glossy(0xd2ab55);
const POINT_LENGTH: f32 = 17.4;
/// Half the gap between the two halves.
const SEAM: f32 = 0.07;

pub struct Palette {
    wood: Material,
    field: Material,
    points: [Material; 2],
    /// The light checkers, and the dark.
    pub checkers: [Material; 2],
    /// The same as `0xRRGGBB`.
    pub checker_colours: [u32; 2],
}

impl From<Colours> for Palette {
    fn from(colours: Colours) -> Self {
        let inlay = Material::inlay;
        let (wood, field, points, dark) = match colours {
            Colours::Green => {
                (0xa56c40, Material::felt(0x2f7353), [0xe9d3a4, 0xb0492f].map(inlay), 0x2e2523)
            }
            Colours::Blue => {
                (0xc79f6b, Material::felt(0x35598a), [0xeadfc8, 0x93a3b5].map(inlay), 0x8f2226)
            }
            Colours::Maple => {
                (0x84492c, inlay(0xdcb784), [0x9c4b2d, 0x4d3526].map(inlay), 0x262223)
            }
        };
        let checker_colours = [0xf3ead6, dark];
        Self {
            wood: Material::wood(wood),
            field,
            points,
            checkers: checker_colours.map(Material::glossy),
            checker_colours,
        }
    }
}

/// Draws the case, with the points numbered for `counted_by`.
pub fn draw(canvas: &mut Canvas, palette: &Palette, layout: Layout, counted_by: Seat) {
    for turn in [0.0, PI] {
        draw_half(canvas.push().rotate(Quat::from_rotation_z(turn)), palette);
        draw_hinge(canvas.translate(vec3(0.0, 16.8, WALL_HEIGHT)));
        canvas.pop();
    }
    for point in 1..BAR {
        let base = layout.base(NEAR, point);
        canvas.push().translate(base.extend(0.0)).rotate(Quat::from_rotation_z(if base.y > 0.0 {
            PI
        } else {
            0.0
        }));
        let outline = |inset: f32| {
            [
                vec2(inset - POINT_WIDTH / 2.0, 0.0),
                vec2(POINT_WIDTH / 2.0 - inset, 0.0),
                vec2(0.0, POINT_LENGTH - 9.0 * inset),
            ]
        };
        // A dark line of stringing shows round each inlay.
        canvas.translate(Vec3::Z * 0.02).polygon(
            &outline(0.06),
            Material { colour: palette.field.colour * 0.25, ..palette.points[0] },
        );
        canvas
            .translate(Vec3::Z * 0.02)
            .polygon(&outline(0.17), palette.points[usize::from(point % 2)])
            .pop();
    }
    for point in 1..BAR {
        let base = layout.base(counted_by, point);
        let on_the_rim =
            vec3(base.x, base.y.signum() * FELT_DEPTH.midpoint(CASE_DEPTH), WALL_HEIGHT + 0.03);
        canvas
            .push()
            .translate(on_the_rim)
            .number(point.into(), 1.05, Material::matte(0xf4e3bd))
            .pop();
    }
}

fn draw_half(canvas: &mut Canvas, palette: &Palette) {
    let mut floor = |left: f32, right: f32, material| {
        // Turned, so that a wooden field's grain runs with the points.
        canvas
            .push()
            .translate(Vec3::X * left.midpoint(right))
            .rotate(Quat::from_rotation_z(FRAC_PI_2));
        canvas.sheet(vec2(2.0 * FELT_DEPTH + 1.0, right - left + 1.0), material).pop();
    };
    floor(BAR_EDGE, FELT_EDGE, palette.field);
    floor(TRAY_START, TRAY_END, Material { colour: palette.field.colour * 0.55, ..palette.field });
    for (left, right) in [(SEAM, BAR_EDGE), (FELT_EDGE, TRAY_START), (TRAY_END, CASE_EDGE)] {
        draw_wall(
            canvas,
            vec2(left, -FELT_DEPTH - 0.1),
            vec2(right, FELT_DEPTH + 0.1),
            palette.wood,
        );
    }
    for end in [-1.0, 1.0] {
        draw_wall(
            canvas,
            vec2(SEAM, end * FELT_DEPTH),
            vec2(CASE_EDGE, end * CASE_DEPTH),
            palette.wood,
        );
        // A brass pin through each joint, and the catch that holds the case shut.
        for x in [SEAM.midpoint(BAR_EDGE), TRAY_END.midpoint(CASE_EDGE)] {
            canvas.push().translate(vec3(x, end * FELT_DEPTH.midpoint(CASE_DEPTH), WALL_HEIGHT));
            canvas.scale(vec3(1.0, 1.0, 0.4)).sphere(0.3, BRASS).pop();
        }
        canvas
            .push()
            .translate(vec3(CASE_EDGE, end * 11.0, 0.4))
            .cuboid(vec3(0.4, 2.8, 1.4), 0.15, BRASS)
            .pop();
    }
}

fn draw_wall(canvas: &mut Canvas, corner: Vec2, opposite: Vec2, wood: Material) {
    let middle = corner.midpoint(opposite);
    let size = (opposite - corner).abs();
    canvas.push().translate(middle.extend(WALL_HEIGHT.midpoint(TABLE_HEIGHT)));
    let along = ((size - size.min_element()) / 2.0).extend(0.0);
    for height in [-0.9, 0.0, 1.1] {
        canvas.resting_shadow(
            Vec3::Z * height - along,
            Vec3::Z * height + along,
            size.min_element() / 2.0 + 0.1,
        );
    }
    canvas.cuboid(size.extend(WALL_HEIGHT - TABLE_HEIGHT), 0.22, wood).pop();
}

fn draw_hinge(canvas: &mut Canvas) {
    canvas.cuboid(vec3(2.8, 4.2, 0.14), 0.06, BRASS);
    for screw in [vec2(0.9, 1.4), vec2(0.9, -1.4), vec2(-0.9, 1.4), vec2(-0.9, -1.4)] {
        canvas
            .push()
            .translate(screw.extend(0.0))
            .cylinder(0.2, 0.11, Material::glossy(0x8a6c2e))
            .pop();
    }
    canvas
        .translate(vec3(0.0, 1.9, 0.08))
        .rotate(Quat::from_rotation_x(FRAC_PI_2))
        .capsule(0.26, 3.8, BRASS);
}

/// The doubling cube, with `value` on top and bare sides. At 1 it shows 64, as real ones do.
pub fn draw_cube(canvas: &mut Canvas, centre: Vec3, value: u32) {
    canvas.resting_shadow(centre - Vec3::Z, centre + Vec3::Z, 0.58 * CUBE_SIZE);
    canvas.push().translate(centre).cuboid(
        Vec3::splat(CUBE_SIZE),
        0.32,
        Material::glossy(0xf3ead6),
    );
    let top = if value == 1 { 64 } else { value };
    let height = (3.2 / (top.ilog10() + 1) as f32).min(1.9);
    canvas
        .translate(Vec3::Z * (CUBE_SIZE / 2.0 + 0.02))
        .number(top, height, Material::matte(0x2a211c))
        .pop();
}

/// An arrow in a player's colour on that player's rim, which points the way home.
pub fn draw_direction(canvas: &mut Canvas, layout: Layout, seat: Seat, colour: Material) {
    let tray = layout.spot(seat, OFF, 0);
    let on_the_rim =
        vec3(tray.x, tray.y.signum() * FELT_DEPTH.midpoint(CASE_DEPTH), WALL_HEIGHT + 0.03);
    let inlay = Material { gloss: 0.0, ..colour };
    canvas.push().translate(on_the_rim).rotate(Quat::from_rotation_z(if tray.x > 0.0 {
        0.0
    } else {
        PI
    }));
    canvas
        .polygon(&[vec2(-2.2, -0.22), vec2(0.6, -0.22), vec2(0.6, 0.22), vec2(-2.2, 0.22)], inlay);
    canvas.polygon(&[vec2(0.5, -0.75), vec2(2.0, 0.0), vec2(0.5, 0.75)], inlay).pop();
}
