//! Lighting, which is done at vertices and is the same for both renderers.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3A, Vec4, vec3};

use super::shade::{self, LAMP};
use super::{Draw, Lens};

/// The dark of the room, as it is displayed.
pub const BACKGROUND: Vec3 = vec3(0.045, 0.035, 0.03);
const LAMP_COLOUR: Vec3A = Vec3A::new(0.86, 0.82, 0.74);
const ROOM_COLOUR: Vec3A = Vec3A::new(0.2, 0.2, 0.215);
/// Where the lamp's pool of light has fallen to half, and where it is gone.
const POOL: f32 = 52.0;
const DARK: f32 = 105.0;

/// A vertex that is ready for a rasteriser.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LitVertex {
    pub clip: Vec4,
    /// As it is displayed, from 0 to 1, and multiplied by its opacity, which is the fourth lane.
    pub colour: Vec4,
    /// The texel of the grain, then that of the shade map.
    pub texels: Vec4,
}

/// Replaces `lit` with the vertices of `draw`, as `lens` sees them.
pub fn light(draw: &Draw, lens: &Lens, lit: &mut Vec<LitVertex>) {
    let material = &draw.material;
    let eye = Vec3A::from(lens.eye);
    let turn_normal = draw.placement.matrix3.inverse().transpose();
    let density = material.grain.map_or(Vec2::ZERO, |grain| grain.density());
    // Each piece is cut from a different part of the plank. The constant keeps texels positive.
    let offcut =
        2048.0 + 13.7 * Vec2::new(draw.placement.translation.y, draw.placement.translation.x);
    let towards_the_eye = if material.in_front { 0.5 } else { 0.0 };
    lit.clear();
    lit.extend(draw.mesh.vertices.iter().map(|vertex| {
        let point = draw.placement.transform_point3a(vertex.position.into());
        let normal = (turn_normal * Vec3A::from(vertex.normal)).normalize();
        let to_eye = (eye - point).normalize();
        let facing = normal.dot(to_eye).clamp(0.0, 1.0);

        let lamp = ((normal.dot(LAMP) + material.softness) / (1.0 + material.softness)).max(0.0);
        let room = 0.75 + 0.35 * normal.z + 0.9 * facing * (1.0 - 0.75 * normal.z.max(0.0));
        let albedo = Vec3A::from(material.colour) * Vec3A::from_vec4(vertex.tint);
        let mut colour = albedo * (LAMP_COLOUR * lamp + ROOM_COLOUR * room);
        if material.gloss > 0.0 {
            let aligned = normal.dot((LAMP + to_eye).normalize()).max(0.0);
            let power = |times: u32| (0..times).fold(aligned, |value, _| value * value);
            let grazing = (1.0 - facing).powi(3) * (0.5 + 0.5 * normal.z);
            colour +=
                LAMP_COLOUR * material.gloss * (0.5 * power(6) + 0.035 * power(3) + 0.06 * grazing);
        }
        let distance = point.x * point.x + point.y * point.y;
        let pool =
            (1.0 - distance / (DARK * DARK)).max(0.0) / (1.0 + (distance / (POOL * POOL)).powi(2));
        let colour =
            (colour * pool).lerp(albedo, material.glow) + Vec3A::from(BACKGROUND * BACKGROUND);
        let grain = vertex.grain * density + offcut;
        let shade = shade::texel(point);
        LitVertex {
            clip: lens.to_clip * point.lerp(eye, towards_the_eye).extend(1.0),
            colour: colour.min(Vec3A::ONE).sqrt().extend(1.0) * material.opacity * vertex.tint.w,
            texels: Vec4::new(grain.x, grain.y, shade.x, shade.y),
        }
    }));
}
