//! The primitives of one frame.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::{Material, Mesh};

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

/// A capsule that throws a shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caster {
    pub ends: [Vec3; 2],
    pub radius: f32,
}

/// One frame's worth of primitives and of the things that throw shadows.
#[derive(Clone, Default, PartialEq)]
pub struct Scene {
    pub draws: Vec<Draw>,
    pub resting: Vec<Caster>,
    pub airborne: Vec<Caster>,
}
