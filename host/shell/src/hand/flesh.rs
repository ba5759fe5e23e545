//! The skin of the hand: tapered capsules melted into one surface, which then follows the bones.

use std::collections::HashMap;
use std::sync::OnceLock;

use glam::{Affine3A, IVec3, Vec3, Vec3A, ivec3, vec3};

use super::skeleton::{BONES, DIGITS, FOREARM, PALM, Pose, THUMB, bone};
use crate::scene::{Mesh, Quality, Vertex};

const LOW_CORNER: Vec3 = vec3(-11.0, -5.2, -7.0);
const HIGH_CORNER: Vec3 = vec3(8.0, 19.5, 3.2);

/// A capsule with a radius at each end, which belongs to a bone.
#[derive(Clone, Copy)]
pub(super) struct Muscle {
    pub(super) bone: usize,
    pub(super) ends: [Vec3; 2],
    pub(super) radii: [f32; 2],
}

impl Muscle {
    fn distance(&self, point: Vec3) -> f32 {
        let [from, to, point] = [self.ends[0], self.ends[1], point].map(Vec3A::from);
        let share = ((point - from).dot(to - from) / (to - from).length_squared()).clamp(0.0, 1.0);
        point.distance(from.lerp(to, share))
            - (self.radii[0] + (self.radii[1] - self.radii[0]) * share)
    }

    pub(super) fn placed(&self, bones: &[Affine3A; BONES]) -> Self {
        Self { ends: self.ends.map(|end| bones[self.bone].transform_point3(end)), ..*self }
    }
}

/// The three bones of each digit, each in its own frame.
pub(super) fn phalanges() -> [[Muscle; 3]; 5] {
    std::array::from_fn(|index| {
        std::array::from_fn(|joint| Muscle {
            bone: bone(index, joint),
            ends: [Vec3::ZERO, Vec3::Y * DIGITS[index].lengths[joint]],
            radii: [DIGITS[index].radii[joint], DIGITS[index].radii[joint + 1]],
        })
    })
}

/// The palm and the wrist, each part in its bone's frame.
fn body() -> Vec<Muscle> {
    let muscle = |bone, from, to, radii| Muscle { bone, ends: [from, to], radii };
    let metacarpal = |digit: usize| {
        let knuckle = DIGITS[digit].base;
        muscle(
            PALM,
            vec3(0.42 * knuckle.x, 1.6, 0.0),
            knuckle,
            [1.3, DIGITS[digit].radii[0] - 0.06],
        )
    };
    let rest = [
        // The heel of the hand, the pad under the knuckles, the ball of the thumb, and its web.
        muscle(PALM, vec3(1.9, 2.2, -0.75), vec3(2.85, 5.9, -0.7), [1.35, 1.0]),
        muscle(PALM, vec3(-2.4, 9.0, -0.55), vec3(2.6, 8.2, -0.7), [0.75, 0.7]),
        muscle(bone(THUMB, 0), vec3(0.0, 0.6, -0.5), vec3(0.0, 2.8, -0.5), [1.45, 1.15]),
        muscle(PALM, vec3(-2.2, 3.4, -0.3), vec3(-3.2, 6.0, -0.55), [1.1, 0.8]),
        muscle(FOREARM, vec3(-0.85, 0.3, -0.1), vec3(-0.9, -3.0, 0.0), [1.5, 1.7]),
        muscle(FOREARM, vec3(0.9, 0.3, -0.1), vec3(0.95, -3.0, 0.0), [1.45, 1.7]),
    ];
    (0..4).map(metacarpal).chain(rest).collect()
}

/// The smaller of two distances, with the crease between them filled over `width`.
fn melt(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0) / width;
    a.min(b) - overlap * overlap * width / 4.0
}

/// The hand in its modelling pose.
struct Shape {
    body: Vec<Muscle>,
    digits: [[Muscle; 3]; 5],
}

impl Shape {
    /// Negative inside. Each digit melts into the body, and not into its neighbours.
    fn distance(&self, point: Vec3) -> f32 {
        let body = self
            .body
            .iter()
            .fold(99.0, |nearest, muscle| melt(nearest, muscle.distance(point), 0.75));
        self.digits.iter().enumerate().fold(body, |nearest, (index, bones)| {
            let digit =
                bones.iter().fold(99.0, |nearest, bone| melt(nearest, bone.distance(point), 0.1));
            nearest.min(melt(body, digit, if index == THUMB { 1.0 } else { 0.45 }))
        })
    }

    fn normal(&self, point: Vec3) -> Vec3 {
        Vec3::from_array(
            Vec3::AXES.map(|axis| {
                self.distance(point + axis * 0.07) - self.distance(point - axis * 0.07)
            }),
        )
        .normalize_or(Vec3::Z)
    }

    /// The three bones that move a point of the skin most, and their shares.
    fn pulls(&self, point: Vec3) -> [(usize, f32); 3] {
        let mut pulls: [(usize, f32); BONES] = std::array::from_fn(|bone| (bone, 0.0));
        let muscles = || self.body.iter().chain(self.digits.as_flattened());
        let nearest = muscles()
            .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
            .unwrap_or(&self.body[0]);
        // Thick parts bend over a longer stretch.
        let least = nearest.distance(point);
        let reach = 0.42 * nearest.radii[0].powi(2);
        for muscle in muscles() {
            let pull = &mut pulls[muscle.bone].1;
            *pull = pull.max((1.0 - (muscle.distance(point) - least) / reach).max(0.0).powi(2));
        }
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f32 = pulls[..3].iter().map(|pull| pull.1).sum();
        std::array::from_fn(|index| (pulls[index].0, pulls[index].1 / total))
    }

    /// Redder at the knuckles and tips, and darker in the creases.
    fn tint(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let joints = self.digits.as_flattened().iter().flat_map(|bone| bone.ends);
        let flush = joints
            .map(|joint| (1.0 - (point.distance(joint) - 0.7) / 0.85).clamp(0.0, 1.0))
            .fold(0.0, f32::max);
        let openness = (self.distance(point + normal * 1.2) / 1.2).clamp(0.0, 1.0);
        Vec3::ONE.lerp(vec3(0.99, 0.83, 0.8), flush)
            * vec3(0.74, 0.56, 0.5).lerp(Vec3::ONE, openness)
    }
}

/// The skin, with what moves each of its vertices.
pub(super) struct Flesh {
    mesh: Mesh,
    pulls: Vec<[(usize, f32); 3]>,
    /// From the modelling pose into each bone's own frame.
    unpose: [Affine3A; BONES],
}

impl Flesh {
    pub(super) fn of(quality: Quality) -> &'static Self {
        static GROWN: [OnceLock<Flesh>; 2] = [OnceLock::new(), OnceLock::new()];
        GROWN[quality as usize]
            .get_or_init(|| Self::grow(if quality == Quality::High { 0.36 } else { 0.6 }))
    }

    /// Surface nets: a vertex in each cell of a grid that the skin passes through, and a quad
    /// across each edge of the grid that it cuts.
    fn grow(cell: f32) -> Self {
        let bones = Pose::MODELLED.bones();
        let body = body().iter().map(|muscle| muscle.placed(&bones)).collect();
        let shape = Shape {
            body,
            digits: phalanges().map(|digit| digit.map(|muscle| muscle.placed(&bones))),
        };
        let size = ((HIGH_CORNER - LOW_CORNER) / cell).as_ivec3();
        let nodes = || {
            (0..size.element_product()).map(|index| {
                ivec3(index % size.x, index / size.x % size.y, index / (size.x * size.y))
            })
        };
        let inside: Vec<bool> =
            nodes().map(|node| shape.distance(LOW_CORNER + node.as_vec3() * cell) < 0.0).collect();
        let is_inside = |node: IVec3| {
            node.cmplt(size).all()
                && inside[(node.x + size.x * (node.y + size.y * node.z)) as usize]
        };

        let mut flesh = Self {
            mesh: Mesh::default(),
            pulls: Vec::new(),
            unpose: bones.map(|bone| bone.inverse()),
        };
        let mut vertices = HashMap::new();
        for (node, axis) in nodes().flat_map(|node| (0..3).map(move |axis| (node, axis))) {
            let [along, u, v] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
            if is_inside(node) != is_inside(node + along) {
                let vertex = |corner: IVec3| {
                    *vertices.entry(corner).or_insert_with(|| {
                        flesh.add_vertex(&shape, LOW_CORNER + (corner.as_vec3() + 0.5) * cell)
                    })
                };
                let [a, b, c, d] = [node - u - v, node - v, node, node - u].map(vertex);
                flesh.mesh.triangles.extend(if is_inside(node) {
                    [[a, b, c], [a, c, d]]
                } else {
                    [[a, c, b], [a, d, c]]
                });
            }
        }
        flesh
    }

    fn add_vertex(&mut self, shape: &Shape, near: Vec3) -> u16 {
        let point =
            (0..3).fold(near, |point, _| point - shape.normal(point) * shape.distance(point));
        let normal = shape.normal(point);
        self.mesh.vertices.push(Vertex {
            tint: shape.tint(point, normal).extend(1.0),
            ..Vertex::new(point, normal)
        });
        self.pulls.push(shape.pulls(point));
        self.pulls.len() as u16 - 1
    }

    pub(super) fn posed(&self, bones: &[Affine3A; BONES]) -> Mesh {
        let moves: [Affine3A; BONES] = std::array::from_fn(|bone| bones[bone] * self.unpose[bone]);
        let mut mesh = self.mesh.clone();
        for (vertex, pulls) in mesh.vertices.iter_mut().zip(&self.pulls) {
            let mut position = Vec3A::ZERO;
            let mut normal = Vec3A::ZERO;
            for &(bone, share) in pulls.iter().take_while(|pull| pull.1 > 0.0) {
                position += moves[bone].transform_point3a(vertex.position.into()) * share;
                normal += moves[bone].transform_vector3a(vertex.normal.into()) * share;
            }
            vertex.position = position.into();
            vertex.normal = normal.into();
        }
        mesh
    }
}
