//! The triangles of each primitive. Front faces wind anticlockwise.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

/// Light is worked out at vertices, so a flat face needs one at least this often.
const LONGEST_EDGE: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Centimetres along and across the grain.
    pub grain: Vec2,
    /// Multiplies the material's colour and opacity.
    pub tint: Vec4,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal, grain: vec2(position.y, position.x), tint: Vec4::ONE }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u16; 3]>,
}

impl Mesh {
    /// Adds a sheet whose front is where a row's direction, crossed with a column's, points.
    fn add_grid(&mut self, columns: usize, rows: usize, vertex: impl Fn(usize, usize) -> Vertex) {
        let first = self.vertices.len();
        self.vertices
            .extend((0..columns * rows).map(|index| vertex(index % columns, index / columns)));
        for corner in (0..columns * (rows - 1)).filter(|index| index % columns + 1 < columns) {
            let [a, b, c, d] =
                [0, 1, columns + 1, columns].map(|step| (first + corner + step) as u16);
            self.triangles.extend([[a, b, c], [a, c, d]]);
        }
    }

    /// A profile of radius and height, from the bottom up, turned around the z axis. A point that
    /// is given twice makes a sharp edge.
    pub(super) fn lathe(profile: &[Vec2], segments: usize) -> Self {
        let mut mesh = Self::default();
        mesh.add_grid(segments + 1, profile.len(), |segment, ring| {
            let before = profile[ring.saturating_sub(1)];
            let here = profile[ring];
            let after = profile[(ring + 1).min(profile.len() - 1)];
            let along = (here - before).normalize_or_zero() + (after - here).normalize_or_zero();
            let outwards = if here.x == 0.0 {
                vec2(0.0, -along.x.signum())
            } else {
                -along.perp().normalize_or_zero()
            };
            let around = Vec2::from_angle(TAU * (segment % segments) as f32 / segments as f32);
            Vertex::new((around * here.x).extend(here.y), (around * outwards.x).extend(outwards.y))
        });
        mesh
    }

    /// A box around the origin whose edges are rounded in twice `steps` facets. Its grain runs
    /// along its longest side.
    pub(super) fn rounded_box(size: Vec3, radius: f32, steps: usize) -> Self {
        let inner = size / 2.0 - radius;
        let cuts = inner.to_array().map(|half| {
            let spans = (2.0 * half / LONGEST_EDGE).ceil().max(1.0) as usize;
            let flat = (0..=spans).map(|span| half * (2.0 * span as f32 / spans as f32 - 1.0));
            let curve = (1..=steps).map(|step| half + radius * step as f32 / steps as f32);
            curve.clone().rev().map(|cut| -cut).chain(flat).chain(curve).collect::<Vec<_>>()
        });
        let mut mesh = Self::default();
        let longest = size.max_position();
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let across = (axis + 1) % 3;
            let up = (axis + 2) % 3;
            mesh.add_grid(cuts[across].len(), cuts[up].len(), |column, row| {
                let mut sharp = Vec3::ZERO;
                sharp[axis] = side * size[axis] / 2.0;
                sharp[across] = side * cuts[across][column];
                sharp[up] = cuts[up][row];
                let core = sharp.clamp(-inner, inner);
                let normal = (sharp - core).normalize();
                let grain = vec2(sharp[longest], sharp.element_sum() - sharp[longest]);
                Vertex { grain, ..Vertex::new(core + normal * radius, normal) }
            });
        }
        mesh
    }

    /// A convex polygon in the plane z = 0, facing up, with its corners in either order.
    pub(super) fn polygon(corners: &[Vec2]) -> Self {
        let vertices =
            corners.iter().map(|corner| Vertex::new(corner.extend(0.0), Vec3::Z)).collect();
        let clockwise = (corners[1] - corners[0]).perp_dot(corners[2] - corners[1]) < 0.0;
        let fan = (2..corners.len() as u16)
            .map(|last| if clockwise { [0, last, last - 1] } else { [0, last - 1, last] });
        Self { vertices, triangles: fan.collect() }
    }

    /// A rectangle around the origin, facing up, with its grain along x.
    pub(super) fn sheet(size: Vec2) -> Self {
        let mut mesh = Self::default();
        let spans = (size / LONGEST_EDGE).ceil();
        mesh.add_grid(spans.x as usize + 1, spans.y as usize + 1, |column, row| {
            let at = (vec2(column as f32, row as f32) / spans - 0.5) * size;
            Vertex { grain: at, ..Vertex::new(at.extend(0.0), Vec3::Z) }
        });
        mesh
    }

    /// Flat lines through each list of points, facing up.
    pub(super) fn strokes(lines: &[Vec<Vec2>], width: f32) -> Self {
        let mut mesh = Self::default();
        for line in lines {
            mesh.add_grid(line.len(), 2, |index, side| {
                let before = line[index.saturating_sub(1)];
                let here = line[index];
                let after = line[(index + 1).min(line.len() - 1)];
                let along = ((here - before).normalize_or_zero()
                    + (after - here).normalize_or_zero())
                .normalize_or_zero();
                let at = here + along.perp() * width * (side as f32 - 0.5);
                Vertex::new(vec3(at.x, at.y, 0.0), Vec3::Z)
            });
        }
        mesh
    }
}
