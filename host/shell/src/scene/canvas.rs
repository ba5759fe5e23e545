//! Writing a scene in immediate style: move the matrix, name a primitive, repeat.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2};

use super::{Caster, Draw, Material, Mesh, Quality, Scene, digits};

/// The kind of a primitive and the bits of its measurements.
type Recipe = (&'static str, Vec<u32>);

/// The meshes of the last frame, so that the same primitive is not built again.
#[derive(Default)]
pub struct Meshes {
    built: HashMap<Recipe, Arc<Mesh>>,
    quality: Quality,
}

pub struct Canvas<'m> {
    meshes: &'m mut Meshes,
    scene: Scene,
    matrix: Affine3A,
    saved: Vec<Affine3A>,
}

impl<'m> Canvas<'m> {
    pub fn new(meshes: &'m mut Meshes, quality: Quality) -> Self {
        if meshes.quality != quality {
            *meshes = Meshes { quality, ..Meshes::default() };
        }
        Self { meshes, scene: Scene::default(), matrix: Affine3A::IDENTITY, saved: Vec::new() }
    }

    pub fn finish(self) -> Scene {
        self.meshes.built.retain(|_, mesh| Arc::strong_count(mesh) > 1);
        self.scene
    }

    pub fn quality(&self) -> Quality {
        self.meshes.quality
    }

    pub fn push(&mut self) -> &mut Self {
        self.saved.push(self.matrix);
        self
    }

    pub fn pop(&mut self) -> &mut Self {
        self.matrix = self.saved.pop().unwrap_or(Affine3A::IDENTITY);
        self
    }

    pub fn transform(&mut self, by: Affine3A) -> &mut Self {
        self.matrix *= by;
        self
    }

    pub fn translate(&mut self, by: Vec3) -> &mut Self {
        self.transform(Affine3A::from_translation(by))
    }

    pub fn rotate(&mut self, by: Quat) -> &mut Self {
        self.transform(Affine3A::from_quat(by))
    }

    pub fn scale(&mut self, by: Vec3) -> &mut Self {
        self.transform(Affine3A::from_scale(by))
    }

    /// A mesh that was made elsewhere.
    pub fn mesh(&mut self, mesh: Arc<Mesh>, material: Material) -> &mut Self {
        self.scene.draws.push(Draw { mesh, placement: self.matrix, material });
        self
    }

    fn primitive(
        &mut self,
        kind: &'static str,
        measures: &[f32],
        material: Material,
        build: impl FnOnce() -> Mesh,
    ) -> &mut Self {
        let recipe = (kind, bytemuck::cast_slice(measures).to_vec());
        let mesh = self.meshes.built.entry(recipe).or_insert_with(|| Arc::new(build())).clone();
        self.mesh(mesh, material)
    }

    /// Facets around a circle of this radius.
    fn segments(&self, radius: f32) -> usize {
        let fineness = if self.quality() == Quality::High { 22.0 } else { 11.0 };
        ((fineness * radius.sqrt()) as usize).clamp(8, 40)
    }

    /// A box around the origin, with its edges rounded by `radius`.
    pub fn cuboid(&mut self, size: Vec3, radius: f32, material: Material) -> &mut Self {
        let steps = if self.quality() == Quality::High { 2 } else { 1 };
        self.primitive("box", &size.extend(radius).to_array(), material, || {
            Mesh::rounded_box(size, radius, steps)
        })
    }

    /// A profile of radius and height, from the bottom up, turned around the z axis.
    pub fn lathe(&mut self, profile: &[Vec2], material: Material) -> &mut Self {
        let segments = self.segments(profile.iter().fold(0.0, |widest, point| point.x.max(widest)));
        self.primitive("lathe", bytemuck::cast_slice(profile), material, || {
            Mesh::lathe(profile, segments)
        })
    }

    /// A cylinder that stands on the origin.
    pub fn cylinder(&mut self, radius: f32, height: f32, material: Material) -> &mut Self {
        let foot = vec2(radius, 0.0);
        let rim = vec2(radius, height);
        self.lathe(&[Vec2::ZERO, foot, foot, rim, rim, vec2(0.0, height)], material)
    }

    /// All that is within `radius` of the line from the origin up to `length`.
    pub fn capsule(&mut self, radius: f32, length: f32, material: Material) -> &mut Self {
        let steps = self.segments(radius) / 4;
        let quarter = (0..=steps).map(|step| {
            Vec2::from_angle(FRAC_PI_2 * step as f32 / steps as f32).max(Vec2::ZERO) * radius
        });
        let foot = quarter.clone().rev().map(|point| vec2(point.x, -point.y));
        self.lathe(
            &foot.chain(quarter.map(|point| point + vec2(0.0, length))).collect::<Vec<_>>(),
            material,
        )
    }

    pub fn sphere(&mut self, radius: f32, material: Material) -> &mut Self {
        self.capsule(radius, 0.0, material)
    }

    /// A flat convex polygon, facing up.
    pub fn polygon(&mut self, corners: &[Vec2], material: Material) -> &mut Self {
        self.primitive("polygon", bytemuck::cast_slice(corners), material, || {
            Mesh::polygon(corners)
        })
    }

    /// A flat disc, facing up.
    pub fn disc(&mut self, radius: f32, material: Material) -> &mut Self {
        let segments = self.segments(radius) + 4;
        let corner = |segment| Vec2::from_angle(TAU * segment as f32 / segments as f32) * radius;
        self.primitive("disc", &[radius], material, || {
            Mesh::polygon(&(0..segments).map(corner).collect::<Vec<_>>())
        })
    }

    /// A flat ring, facing up.
    pub fn ring(&mut self, inner: f32, outer: f32, material: Material) -> &mut Self {
        self.lathe(&[vec2(outer, 0.0), vec2(inner, 0.0)], material)
    }

    /// A large flat rectangle around the origin, facing up.
    pub fn sheet(&mut self, size: Vec2, material: Material) -> &mut Self {
        self.primitive("sheet", &size.to_array(), material, || Mesh::sheet(size))
    }

    /// A number written flat, centred on the origin.
    pub fn number(&mut self, number: u32, height: f32, material: Material) -> &mut Self {
        let build = || Mesh::strokes(&digits::strokes(number), 0.16);
        self.push()
            .scale(Vec3::splat(height))
            .primitive("number", &[number as f32], material, build)
            .pop()
    }

    /// A letter from `a` to `t`, written flat as a capital and centred on the origin.
    pub fn letter(&mut self, letter: u8, height: f32, material: Material) -> &mut Self {
        let build = || Mesh::strokes(&digits::letter(letter), 0.16);
        self.push()
            .scale(Vec3::splat(height))
            .primitive("letter", &[letter.into()], material, build)
            .pop()
    }

    /// Throws the shadow of a capsule that lies on the table or in the case.
    pub fn resting_shadow(&mut self, from: Vec3, to: Vec3, radius: f32) -> &mut Self {
        let caster = self.caster(from, to, radius);
        self.scene.resting.push(caster);
        self
    }

    /// Throws the shadow of a capsule that is in the air, which falls on resting things as well.
    pub fn airborne_shadow(&mut self, from: Vec3, to: Vec3, radius: f32) -> &mut Self {
        let caster = self.caster(from, to, radius);
        self.scene.airborne.push(caster);
        self
    }

    fn caster(&self, from: Vec3, to: Vec3, radius: f32) -> Caster {
        Caster { ends: [from, to].map(|end| self.matrix.transform_point3(end)), radius }
    }
}
