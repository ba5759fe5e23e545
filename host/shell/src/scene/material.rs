//! What surfaces are made of.

use glam::Vec3;

use super::Grain;

/// Which shadows fall on a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receives {
    /// All of them: it is a floor.
    All,
    /// Only those of things in the air, since it stands as high as whatever rests beside it.
    Airborne,
    /// None: it is in the air itself.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// In linear light.
    pub colour: Vec3,
    /// The strength of highlights, from 0 to 1.
    pub gloss: f32,
    /// How far light wraps past the terminator, as it does in skin and cloth.
    pub softness: f32,
    /// How much of its colour it shows without any light.
    pub glow: f32,
    /// From 0 to 1, and multiplied by that of each vertex.
    pub opacity: f32,
    /// Whether it is seen through whatever is before it.
    pub in_front: bool,
    pub grain: Option<Grain>,
    pub receives: Receives,
}

/// A colour as a paint program gives it, in linear light.
const fn rgb(hex: u32) -> Vec3 {
    const fn linear(byte: u32) -> f32 {
        let level = (byte & 255) as f32 / 255.0;
        level * level
    }
    Vec3::new(linear(hex >> 16), linear(hex >> 8), linear(hex))
}

impl Material {
    pub const fn matte(hex: u32) -> Self {
        Self {
            colour: rgb(hex),
            gloss: 0.0,
            softness: 0.0,
            glow: 0.0,
            opacity: 1.0,
            in_front: false,
            grain: None,
            receives: Receives::Airborne,
        }
    }

    pub const fn glossy(hex: u32) -> Self {
        Self { gloss: 1.0, ..Self::matte(hex) }
    }

    pub const fn wood(hex: u32) -> Self {
        Self { gloss: 0.3, grain: Some(Grain::Wood), ..Self::matte(hex) }
    }

    /// Wood that is let into a board.
    pub const fn inlay(hex: u32) -> Self {
        Self { gloss: 0.1, receives: Receives::All, ..Self::wood(hex) }
    }

    /// Varnished wood that things are put on.
    pub const fn board(hex: u32) -> Self {
        Self { gloss: 0.12, ..Self::inlay(hex) }
    }

    pub const fn felt(hex: u32) -> Self {
        Self { grain: Some(Grain::Felt), receives: Receives::All, ..Self::matte(hex) }
    }

    /// For marks, which have to be seen in any light, and under a hand.
    pub const fn glowing(hex: u32) -> Self {
        Self { glow: 1.0, in_front: true, receives: Receives::Nothing, ..Self::matte(hex) }
    }

    pub const fn receiving(self, receives: Receives) -> Self {
        Self { receives, ..self }
    }
}
