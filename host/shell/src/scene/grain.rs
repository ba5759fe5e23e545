//! Wood grain and felt, computed from noise.

use std::sync::LazyLock;

use glam::{Vec2, vec2};

/// Texels along each side of a grain, which repeats.
pub const GRAIN_SIZE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    Wood,
    Felt,
}

impl Grain {
    pub const ALL: [Self; 2] = [Self::Wood, Self::Felt];

    /// Texels to the centimetre, along the grain and across it.
    pub fn density(self) -> Vec2 {
        match self {
            Self::Wood => vec2(2.4, 8.0),
            Self::Felt => Vec2::splat(9.0),
        }
    }

    /// Brightness from 0 to 255, row by row.
    pub fn texels(self) -> &'static [u8; GRAIN_SIZE * GRAIN_SIZE] {
        static TEXELS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| [wood, felt].map(weave));
        TEXELS[self as usize].as_slice().try_into().expect("`weave` fills a square")
    }
}

fn weave(brightness: fn(Vec2) -> f32) -> Vec<u8> {
    let place = |texel: usize| {
        vec2((texel % GRAIN_SIZE) as f32, (texel / GRAIN_SIZE) as f32) / GRAIN_SIZE as f32
    };
    (0..GRAIN_SIZE * GRAIN_SIZE).map(|texel| (255.0 * brightness(place(texel))) as u8).collect()
}

/// Growth rings that wander along the plank, with pores between them.
fn wood(at: Vec2) -> f32 {
    let wander = 3.2 * noise(at, [3, 5]) + 0.7 * noise(at, [7, 13]);
    let ring = (26.0 * at.y + wander).fract();
    let late_wood = (4.0 * ring * ring * (1.0 - ring) * 1.69).powi(2);
    1.0 - 0.17 * late_wood * (0.35 + noise(at, [4, 17]))
        - 0.13 * noise(at, [2, 9])
        - 0.1 * noise(at, [24, 128])
}

fn felt(at: Vec2) -> f32 {
    1.0 - 0.075 * noise(at, [128, 128]) - 0.03 * noise(at, [40, 40]) - 0.03 * noise(at, [7, 7])
}

/// Smooth noise from 0 to 1 that repeats across the unit square, with this many cells each way.
fn noise(at: Vec2, cells: [u32; 2]) -> f32 {
    let scaled = at * vec2(cells[0] as f32, cells[1] as f32);
    let corner = |right: u32, up: u32| {
        let x = (scaled.x as u32 + right) % cells[0];
        let y = (scaled.y as u32 + up) % cells[1];
        let mixed = (x + 257 * y + 66_049 * cells[1]).wrapping_mul(0x9e37_79b1);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca77) >> 16) as f32 / 65_535.0
    };
    let ease = scaled.fract() * scaled.fract() * (3.0 - 2.0 * scaled.fract());
    let row = |up| corner(0, up) + (corner(1, up) - corner(0, up)) * ease.x;
    row(0) + (row(1) - row(0)) * ease.y
}
