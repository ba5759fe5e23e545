//! The menus and panels as pixels. They are drawn here for both renderers, and only when they change.

use std::ops::Range;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, Rect, TexturesDelta};
use glam::{Vec2, Vec4, vec2};

use super::spans::{overlap, widen};

/// A layer that lies over the table.
#[derive(Default)]
pub struct Overlay {
    size: [u32; 2],
    /// As `0xAARRGGBB`, with the colours multiplied by their alpha.
    pixels: Vec<u32>,
    /// For each row, the columns outside which it is clear. Most rows are never touched.
    covered: Vec<Range<usize>>,
    /// Goes up whenever the pixels change.
    version: u64,
    font: ColorImage,
    drawn: Vec<(Rect, egui::Mesh)>,
}

impl Overlay {
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// Takes egui's output for a frame. The font is its only texture.
    pub fn update(
        &mut self,
        mut textures: TexturesDelta,
        shapes: Vec<ClippedPrimitive>,
        scale: f32,
        size: [u32; 2],
    ) {
        let font_changed = !textures.set.is_empty();
        for change in textures.set.values().flatten() {
            let ImageData::Color(image) = &change.image;
            let Some([left, top]) = change.pos else {
                self.font = ColorImage::clone(image);
                continue;
            };
            let width = image.width();
            let font_width = self.font.width();
            for (row, pixels) in (top..).zip(image.pixels().chunks(width)) {
                self.font.pixels_mut()[row * font_width + left..][..width].copy_from_slice(pixels);
            }
        }
        textures.clear();
        let meshes = shapes.into_iter().filter_map(|shape| match shape.primitive {
            Primitive::Mesh(mesh) => Some((shape.clip_rect * scale, mesh)),
            _ => None,
        });
        let meshes: Vec<_> = meshes.collect();
        if !font_changed && size == self.size && meshes == self.drawn {
            return;
        }
        self.version += 1;
        self.clear(size);
        for (clip, mesh) in &meshes {
            for corners in mesh.indices.as_chunks::<3>().0 {
                self.fill(corners.map(|index| &mesh.vertices[index as usize]), scale, clip);
            }
        }
        self.drawn = meshes;
    }

    fn clear(&mut self, size: [u32; 2]) {
        let [width, height] = size.map(|pixels| pixels as usize);
        if std::mem::replace(&mut self.size, size) != size {
            self.pixels = vec![0; width * height];
            self.covered = vec![0..0; height];
        }
        for (row, columns) in self.covered.iter_mut().enumerate() {
            self.pixels[row * width..][std::mem::take(columns)].fill(0);
        }
    }

    fn fill(&mut self, vertices: [&Vertex; 3], scale: f32, clip: &Rect) {
        let corners = vertices.map(|vertex| vec2(vertex.pos.x, vertex.pos.y) * scale);
        let area = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]);
        let lanes = |colour: Color32| Vec4::from_array(colour.to_array().map(f32::from));
        let colours = vertices.map(|vertex| lanes(vertex.color));
        let font = &self.font;
        let texels = vertices.map(|vertex| {
            vec2(vertex.uv.x * font.width() as f32, vertex.uv.y * font.height() as f32)
        });
        let colour_at = |pixel: Vec2| {
            let [a, b] = [0, 1].map(|corner| {
                (corners[corner + 1] - pixel).perp_dot(corners[(corner + 2) % 3] - pixel) / area
            });
            let texel = (texels[0] * a + texels[1] * b + texels[2] * (1.0 - a - b)).as_usizevec2();
            let ink =
                font.pixels().get(texel.y * font.width() + texel.x).copied().unwrap_or_default();
            let colour =
                (colours[0] * a + colours[1] * b + colours[2] * (1.0 - a - b)) * lanes(ink) / 255.0
                    + 0.5;
            let [red, green, blue, alpha] = colour.to_array().map(|lane| lane as u8);
            u32::from_be_bytes([alpha, red.min(alpha), green.min(alpha), blue.min(alpha)])
        };
        let is_plain = vertices
            .iter()
            .all(|vertex| (vertex.color, vertex.uv) == (vertices[0].color, vertices[0].uv));
        let plain = is_plain.then(|| colour_at(corners[0]));

        let mut sorted = corners;
        sorted.sort_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = sorted;
        let pixel = |at: f32, axis: usize| {
            ((at.max(clip.min[axis]).min(clip.max[axis]) - 0.5).ceil() as u32).min(self.size[axis])
                as usize
        };
        for row in pixel(top.y, 1)..pixel(bottom.y, 1) {
            let y = row as f32 + 0.5;
            let cross = |from: Vec2, to: Vec2| {
                pixel(from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y), 0)
            };
            let one = cross(top, bottom);
            let other = if y < middle.y { cross(top, middle) } else { cross(middle, bottom) };
            let columns = one.min(other)..one.max(other);
            widen(&mut self.covered[row], &columns);
            for column in columns {
                let below = &mut self.pixels[row * self.size[0] as usize + column];
                *below =
                    over(plain.unwrap_or_else(|| colour_at(vec2(column as f32 + 0.5, y))), *below);
            }
        }
    }

    /// Lays this layer over a picture of its size, in those `columns` of each row that lack it.
    pub fn cover(&self, picture: &mut [u32], columns: impl Fn(usize) -> Range<usize>) {
        for (row, covered) in self.covered.iter().enumerate() {
            let first = row * self.size[0] as usize;
            let columns = overlap(covered, &columns(row));
            let layer = &self.pixels[first..][columns.clone()];
            for (below, &above) in picture[first..][columns].iter_mut().zip(layer) {
                *below = over(above, *below) & 0xff_ffff;
            }
        }
    }
}

/// Two channels at a time, each in its own half of a word.
#[inline(always)]
fn over(above: u32, below: u32) -> u32 {
    let clear = 256 - (above >> 24);
    let dim = |pair: u32| (((pair & 0x00ff_00ff) * clear) >> 8) & 0x00ff_00ff;
    above + (dim(below) | dim(below >> 8) << 8)
}
