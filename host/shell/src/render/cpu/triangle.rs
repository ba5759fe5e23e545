//! A triangle on the screen, ready to be filled and shaded.

use std::ops::Range;

use glam::{Vec2, Vec4, vec2, vec4};

use crate::scene::{Lens, LitVertex};

pub(super) struct Triangle {
    /// At the top corner, and then the change for a pixel right and a pixel down: three weights of
    /// the vertices, each divided by its distance, and their sum, which is greater when nearer.
    weights: [Vec4; 3],
    /// From the top down.
    corners: [Vec2; 3],
    pub(super) vertices: [u16; 3],
}

/// Replaces `triangles` with those that face the lens and are in its picture.
///
/// One that reaches behind the lens is left out whole. Nothing large comes so near.
pub(super) fn set_up(
    vertices: &[LitVertex],
    indices: &[[u16; 3]],
    lens: &Lens,
    triangles: &mut Vec<Triangle>,
) {
    let size = vec2(lens.size[0] as f32, lens.size[1] as f32);
    let on_screen = |vertex: &LitVertex| {
        let nearness = if vertex.clip.w > Lens::NEAR { vertex.clip.w.recip() } else { f32::NAN };
        ((vec2(vertex.clip.x, -vertex.clip.y) * nearness + 1.0) * size / 2.0, nearness)
    };
    let screen: Vec<(Vec2, f32)> = vertices.iter().map(on_screen).collect();
    triangles.clear();
    triangles.extend(indices.iter().filter_map(|&vertices| {
        let [(a, near_a), (b, near_b), (c, near_c)] =
            vertices.map(|index| screen[usize::from(index)]);
        // Rows count downwards, so a front face has a negative area. That of a NaN is not.
        let area = (b - a).perp_dot(c - a);
        let faces_the_lens = area < -1e-6;
        if !faces_the_lens {
            return None;
        }
        if a.max(b).max(c).min_element() < 0.0 || a.min(b).min(c).cmpgt(size).any() {
            return None;
        }
        let mut corners = [a, b, c];
        for (upper, lower) in [(0, 1), (1, 2), (0, 1)] {
            if corners[upper].y > corners[lower].y {
                corners.swap(upper, lower);
            }
        }
        let with_sum = |weights: Vec4| weights.with_w(weights.element_sum());
        let nearness = vec4(near_a, near_b, near_c, 0.0);
        let right = vec4(b.y - c.y, c.y - a.y, a.y - b.y, 0.0) * nearness / area;
        let down = vec4(c.x - b.x, a.x - c.x, b.x - a.x, 0.0) * nearness / area;
        let top = vec4(near_a, 0.0, 0.0, 0.0)
            + right * (corners[0].x - a.x)
            + down * (corners[0].y - a.y);
        Some(Triangle { weights: [top, right, down].map(with_sum), corners, vertices })
    }));
}

/// The first whole number that is not below `value`, kept within `range`.
#[inline(always)]
fn ceiling(value: f32, range: &Range<f32>) -> usize {
    let value = if value > range.start { value } else { range.start };
    let value = if value < range.end { value } else { range.end };
    // Adding 2^23 rounds to the nearest and leaves the result in the low bits, without SSE4.
    let rounded = value + 8_388_608.0;
    (rounded.to_bits() & 0x7f_ffff) as usize + usize::from(rounded - 8_388_608.0 < value)
}

impl Triangle {
    pub(super) fn bounds(&self) -> [Vec2; 2] {
        let [a, b, c] = self.corners;
        [a.min(b).min(c), a.max(b).max(c)]
    }

    #[inline(always)]
    pub(super) fn weights_at(&self, pixel: Vec2) -> Vec4 {
        let [top, right, down] = self.weights;
        let offset = pixel - self.corners[0];
        top + right * offset.x + down * offset.y
    }

    /// Calls `span` with each row, the columns whose `sample` is inside, the nearness at column 0,
    /// and its change for a column. Neighbours work a shared edge out alike, so nothing shows
    /// between them.
    #[inline(always)]
    pub(super) fn scan(
        &self,
        samples: &[Vec2],
        [columns, rows]: &[Range<f32>; 2],
        mut span: impl FnMut(usize, usize, Range<usize>, f32, f32),
    ) {
        let [top, middle, bottom] = self.corners;
        let slope = |from: Vec2, to: Vec2| (to.x - from.x) / (to.y - from.y);
        let long = slope(top, bottom);
        let upper = slope(top, middle);
        let lower = slope(middle, bottom);
        let [nearness, right, down] = self.weights.map(|weights| weights.w);
        for (index, sample) in samples.iter().enumerate() {
            let at_column_zero = nearness + right * (sample.x - top.x);
            for row in ceiling(top.y - sample.y, rows)..ceiling(bottom.y - sample.y, rows) {
                let y = row as i32 as f32 + sample.y;
                let one = top.x + (y - top.y) * long;
                let other = if y < middle.y {
                    top.x + (y - top.y) * upper
                } else {
                    middle.x + (y - middle.y) * lower
                };
                let [one, other] = [one, other].map(|x| ceiling(x - sample.x, columns));
                if one != other {
                    span(
                        index,
                        row,
                        one.min(other)..one.max(other),
                        at_column_zero + down * (y - top.y),
                        right,
                    );
                }
            }
        }
    }
}
