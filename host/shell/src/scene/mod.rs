//! What is to be drawn, whichever renderer draws it. Lengths are centimetres, and z points up.

mod camera;
mod canvas;
mod digits;
mod grain;
mod light;
mod material;
mod mesh;
mod shade;

use std::sync::Arc;

use glam::Affine3A;

pub use camera::{Camera, Lens};
pub use canvas::{Canvas, Meshes};
pub use grain::{GRAIN_SIZE, Grain};
pub use light::{BACKGROUND, LitVertex, light};
pub use material::{Material, Receives};
pub use mesh::{Mesh, Vertex};
pub use shade::{Caster, SHADE_SIZE, ShadeMaps};

/// How much work a picture gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// Coarser shapes and one sample a pixel; still lit and shadowed.
    Low,
    /// Fine shapes and four samples a pixel.
    #[default]
    High,
}

/// One primitive, placed.
#[derive(Clone)]
pub struct Draw {
    pub mesh: Arc<Mesh>,
    pub placement: Affine3A,
    pub material: Material,
}

impl Draw {
    /// Whether what is behind it shows through. Of such surfaces, only the nearest is seen.
    pub fn is_sheer(&self) -> bool {
        self.material.opacity < 1.0
    }
}

/// Meshes are shared, so the same one is the same pointer.
impl PartialEq for Draw {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mesh, &other.mesh)
            && self.placement == other.placement
            && self.material == other.material
    }
}

/// One frame's worth of primitives and of the things that throw shadows.
#[derive(Clone, Default, PartialEq)]
pub struct Scene {
    pub draws: Vec<Draw>,
    pub resting: Vec<Caster>,
    pub airborne: Vec<Caster>,
}
