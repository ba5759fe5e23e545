//! What is to be drawn, whichever renderer draws it. Lengths are centimetres, and z points up.

mod camera;
mod canvas;
mod digits;
mod frame;
mod grain;
mod light;
mod material;
mod mesh;
mod quality;
mod shade;

pub use camera::{Camera, Lens};
pub use canvas::{Canvas, Meshes};
pub use frame::{Caster, Draw, Scene};
pub use grain::{GRAIN_SIZE, Grain};
pub use light::{BACKGROUND, LitVertex, light};
pub use material::{Material, Receives};
pub use mesh::{Mesh, Vertex};
pub use quality::Quality;
pub use shade::{SHADE_SIZE, ShadeMap, ShadeMaps, texel};
