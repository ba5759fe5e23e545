//! Soft shadows, painted onto two small maps that lie flat on the table.
//!
//! Everything throws the shadow of a few capsules, whose blur can be worked out directly and grows
//! with height. That costs far less than a depth map, and looks softer.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles, vec2};

use super::{Caster, Scene};

/// Towards the lamp, which hangs high, to the left and a little behind. Shadows then fall where
/// the near player can see them.
pub(super) const LAMP: Vec3A = Vec3A::new(-0.42, 0.26, 0.8695);
/// Texels along each side of a map. Its outermost texels are never shaded.
pub const SHADE_SIZE: usize = 512;
const TEXELS_PER_CM: f32 = 3.2;
/// The length, in texels, of the pieces in which a slanting shadow is boxed.
const PIECE: f32 = 24.0;
/// How much of the displayed brightness a full shadow takes, and how much nearness alone does.
const DEPTH: f32 = 0.43;
const CONTACT: f32 = 0.3;

/// The texel that lies behind a point, as the lamp sees it.
#[inline]
pub fn texel(point: Vec3A) -> Vec2 {
    (point.xy() - LAMP.xy() * (point.z / LAMP.z)) * TEXELS_PER_CM + SHADE_SIZE as f32 / 2.0
}

fn inside(at: f32) -> usize {
    usize::from((at as u16).clamp(1, SHADE_SIZE as u16 - 1))
}

/// A blurred line on a map, in texels.
struct Smudge {
    ends: [Vec2; 2],
    /// Where it has faded out, and over what distance it fades.
    reach: f32,
    blur: f32,
    depth: f32,
}

impl Caster {
    fn shadow(&self) -> Smudge {
        let height = (self.ends[0].z + self.ends[1].z).max(0.0) / 2.0;
        let blur = (0.5 + 0.16 * height.min(14.0)) * TEXELS_PER_CM;
        let reach = self.radius * TEXELS_PER_CM + blur / 2.0;
        Smudge {
            ends: self.ends.map(|end| texel(end.into())),
            reach,
            blur,
            depth: DEPTH * (1.0 - 0.018 * height.min(20.0)),
        }
    }

    /// The darkening all round something that keeps the room's light out.
    fn contact(&self) -> Smudge {
        let ends = self.ends.map(|end| texel(end.with_z(0.0).into()));
        Smudge {
            ends,
            reach: (self.radius + 0.9) * TEXELS_PER_CM,
            blur: 1.5 * TEXELS_PER_CM,
            depth: CONTACT,
        }
    }

    /// The corners of boxes that enclose everything its shadows can fall on.
    pub fn bounds(&self) -> impl Iterator<Item = [Vec3; 8]> {
        let is_grounded = self.ends[0].z.min(self.ends[1].z) < 3.0;
        let smudges = [self.shadow()].into_iter().chain(is_grounded.then(|| self.contact()));
        smudges.flat_map(Smudge::pieces).map(|[low, high]| {
            std::array::from_fn(|corner| {
                let texel = vec2([low, high][corner & 1].x, [low, high][corner >> 1 & 1].y);
                let on_floor = ((texel - SHADE_SIZE as f32 / 2.0) / TEXELS_PER_CM).extend(0.0);
                on_floor + Vec3::from(LAMP) * ([-2.0, 4.0][corner >> 2] / LAMP.z)
            })
        })
    }
}

impl Smudge {
    /// The corners of what it darkens between two shares of its length.
    fn bounds(&self, shares: [f32; 2]) -> [Vec2; 2] {
        let [from, to] = shares.map(|share| self.ends[0].lerp(self.ends[1], share));
        let margin = self.reach + 2.0;
        [from.min(to) - margin, from.max(to) + margin]
    }

    fn rows(&self) -> Range<usize> {
        let [top, bottom] = self.bounds([0.0, 1.0]).map(|corner| inside(corner.y));
        top..bottom
    }

    fn pieces(self) -> impl Iterator<Item = [Vec2; 2]> {
        let count = 1 + (self.ends[0].distance(self.ends[1]) / PIECE) as u16;
        let share = move |end: u16| f32::from(end) / f32::from(count);
        (0..count).map(move |piece| self.bounds([share(piece), share(piece + 1)]))
    }

    /// Darkens `map` to this smudge, wherever it is not darker already.
    fn paint(&self, map: &mut ShadeMap) {
        let along = self.ends[1] - self.ends[0];
        let per_length = along / along.length_squared().max(1e-6);
        let per_blur = self.blur.recip();
        let per_rise = along.y.abs().max(1e-3).copysign(along.y).recip();
        for row in self.rows() {
            let y = row as f32 + 0.5 - self.ends[0].y;
            let near =
                [-self.reach, self.reach].map(|rise| ((y + rise) * per_rise).clamp(0.0, 1.0));
            let [left, right] = self.bounds(near).map(|corner| inside(corner.x));
            // Whole vectors cost less than the texels that would be left over.
            let right = (left + (right - left).next_multiple_of(8)).min(SHADE_SIZE - 1);
            for (column, texel) in (left as i32..).zip(&mut map[row * SHADE_SIZE..][left..right]) {
                let x = column as f32 + 0.5 - self.ends[0].x;
                let share = (x * per_length.x + y * per_length.y).clamp(0.0, 1.0);
                let across = x - share * along.x;
                let up = y - share * along.y;
                let within =
                    ((self.reach - (across * across + up * up).sqrt()) * per_blur).clamp(0.0, 1.0);
                let level = 255.0 - 255.0 * self.depth * within * within * (3.0 - 2.0 * within);
                // Adding 2^23 leaves the rounded value in the low bits, which vectorizes.
                *texel = (*texel).min((level + 8_388_608.0).to_bits() as u8);
            }
        }
    }
}

/// Brightness from 0 to 255, row by row.
pub type ShadeMap = [u8; SHADE_SIZE * SHADE_SIZE];

/// The shadows of what rests, and of what is in the air.
pub struct ShadeMaps {
    resting: Box<ShadeMap>,
    airborne: Box<ShadeMap>,
    /// What `resting` and `airborne` show.
    painted: [Vec<Caster>; 2],
}

impl Default for ShadeMaps {
    fn default() -> Self {
        Self { resting: unshaded(), airborne: unshaded(), painted: Default::default() }
    }
}

fn unshaded() -> Box<ShadeMap> {
    vec![255; SHADE_SIZE * SHADE_SIZE].try_into().expect("that is its size")
}

impl ShadeMaps {
    /// Brings the maps up to date, and says whether they changed.
    pub fn update(&mut self, scene: &Scene) -> bool {
        let changed = [self.painted[0] != scene.resting, self.painted[1] != scene.airborne];
        if changed[0] {
            let mut contact = unshaded();
            self.resting.fill(255);
            for caster in &scene.resting {
                caster.shadow().paint(&mut self.resting);
                caster.contact().paint(&mut contact);
            }
            self.resting
                .iter_mut()
                .zip(contact.iter())
                .for_each(|(level, &contact)| *level = both(*level, contact));
        }
        if changed[1] {
            let rows = self.painted[1].iter().map(|caster| caster.shadow().rows());
            let rows = rows.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end));
            let rows = rows.unwrap_or_default();
            self.airborne[rows.start * SHADE_SIZE..rows.end * SHADE_SIZE].fill(255);
            scene.airborne.iter().for_each(|caster| caster.shadow().paint(&mut self.airborne));
        }
        if changed.contains(&true) {
            self.painted = [scene.resting.clone(), scene.airborne.clone()];
        }
        changed.contains(&true)
    }

    pub fn resting(&self) -> &ShadeMap {
        &self.resting
    }

    pub fn airborne(&self) -> &ShadeMap {
        &self.airborne
    }

    /// What falls on a surface that receives both.
    pub fn combined(&self) -> Vec<u8> {
        let pairs = self.resting.iter().zip(self.airborne.iter());
        pairs.map(|(&resting, &airborne)| both(resting, airborne)).collect()
    }
}

fn both(one: u8, other: u8) -> u8 {
    ((u16::from(one) * (u16::from(other) + 1)) >> 8) as u8
}
