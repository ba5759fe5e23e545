//! The same picture from OpenGL 2.1.

use anyhow::{Result, anyhow, ensure};
use glow::{HasContext, PixelPackData, PixelUnpackData};

use super::{Overlay, Picture};
use crate::scene::{
    BACKGROUND, Draw, GRAIN_SIZE, Grain, Lens, LitVertex, SHADE_SIZE, Scene, ShadeMaps, light,
};

const ATTRIBUTES: [&str; 3] = ["clip", "colour", "texels"];
const VERTEX_SHADER: &str = "
    attribute vec4 clip, colour, texels;
    varying vec4 lit;
    varying vec4 places;
    void main() { gl_Position = clip; lit = colour; places = texels * SCALE; }";
const SURFACE_SHADER: &str = "
    uniform sampler2D grain, shade;
    varying vec4 lit;
    varying vec4 places;
    void main() {
        float light = 1.0;
        if (GRAINED) light *= texture2D(grain, places.xy).r;
        if (SHADED) light *= texture2D(shade, places.zw).r;
        PIXEL = vec4(lit.rgb * light, lit.a);
    }";
const OVERLAY_SHADER: &str = "
    uniform sampler2D grain;
    varying vec4 places;
    void main() { PIXEL = texture2D(grain, places.xy / SCALE.xy); }";

/// The shaders are written in GLSL 1.20, which a core profile, such as that of macOS, refuses.
const OLD_DIALECT: &str = "#version 120\n#define PIXEL gl_FragColor";
const CORE_VERTEX_DIALECT: &str = "#version 150\n#define attribute in\n#define varying out";
const CORE_FRAGMENT_DIALECT: &str =
    "#version 150\n#define varying in\n#define texture2D texture\nout vec4 PIXEL;";

/// Draws into the context that was current when it was made, which must stay current.
pub(super) struct GlRenderer {
    gl: glow::Context,
    /// By whether a surface has grain, and whether it is shaded.
    programs: [[glow::Program; 2]; 2],
    overlay_program: glow::Program,
    grains: [glow::Texture; 2],
    /// For [`Receives::All`] and [`Receives::Airborne`].
    shades: [glow::Texture; 2],
    overlay: (glow::Texture, Option<u64>),
    shade: ShadeMaps,
    /// The scene and lens that the buffers hold, and where each draw's indices end.
    buffered: Option<(Scene, Lens, Vec<usize>)>,
}

impl GlRenderer {
    /// # Safety
    /// `gl` must be current on this thread for as long as the renderer is used.
    pub(super) unsafe fn new(gl: glow::Context) -> Result<Self> {
        let version = gl.version();
        // Calling anything newer than the context would be a crash.
        ensure!(
            (version.major, version.minor) >= (2, 1) && !version.is_embedded,
            "it has only OpenGL {}.{}",
            version.major,
            version.minor
        );
        // SAFETY: the context is current and has OpenGL 2.1, and every object named is its own.
        unsafe {
            let surface = |grained, shaded| {
                program(
                    &gl,
                    SURFACE_SHADER,
                    &format!("#define GRAINED {grained}\n#define SHADED {shaded}"),
                )
            };
            let programs = [
                [surface(false, false)?, surface(false, true)?],
                [surface(true, false)?, surface(true, true)?],
            ];
            let grains = [texture(&gl, glow::REPEAT)?, texture(&gl, glow::REPEAT)?];
            for (texture, grain) in grains.into_iter().zip(Grain::ALL) {
                upload_map(&gl, texture, GRAIN_SIZE, grain.texels());
            }
            if is_core(&gl) {
                gl.bind_vertex_array(Some(
                    gl.create_vertex_array().map_err(|fault| anyhow!(fault))?,
                ));
            }
            for target in [glow::ARRAY_BUFFER, glow::ELEMENT_ARRAY_BUFFER] {
                gl.bind_buffer(target, Some(gl.create_buffer().map_err(|fault| anyhow!(fault))?));
            }
            for attribute in 0..ATTRIBUTES.len() as u32 {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_pointer_f32(
                    attribute,
                    4,
                    glow::FLOAT,
                    false,
                    size_of::<LitVertex>() as i32,
                    16 * attribute as i32,
                );
            }
            gl.enable(glow::MULTISAMPLE);
            gl.enable(glow::CULL_FACE);
            gl.depth_func(glow::LEQUAL);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            gl.clear_color(BACKGROUND.x, BACKGROUND.y, BACKGROUND.z, 1.0);
            Ok(Self {
                programs,
                overlay_program: program(&gl, OVERLAY_SHADER, "")?,
                grains,
                shades: [texture(&gl, glow::CLAMP_TO_EDGE)?, texture(&gl, glow::CLAMP_TO_EDGE)?],
                overlay: (texture(&gl, glow::CLAMP_TO_EDGE)?, None),
                shade: ShadeMaps::default(),
                buffered: None,
                gl,
            })
        }
    }

    /// The driver's name for itself.
    pub(super) fn name(&self) -> String {
        // SAFETY: the context is current, by the condition on `new`.
        unsafe { self.gl.get_parameter_string(glow::RENDERER) }
    }

    pub(super) fn render(&mut self, scene: &Scene, lens: &Lens, overlay: Option<&Overlay>) {
        let [width, height] = lens.size.map(|pixels| pixels as i32);
        let ends = self.buffer(scene, lens);
        let gl = &self.gl;
        // SAFETY: the context is current; `buffer` has put every index drawn into the buffers; and
        // each image uploaded has the size that is given for it.
        unsafe {
            gl.viewport(0, 0, width, height);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::DEPTH_TEST);
            gl.disable(glow::BLEND);
            self.draw(scene, &ends, false);
            // Sheer surfaces set the depth first, so that only the nearest is then blended.
            gl.color_mask(false, false, false, false);
            self.draw(scene, &ends, true);
            gl.color_mask(true, true, true, true);
            gl.enable(glow::BLEND);
            self.draw(scene, &ends, true);
            let Some(overlay) =
                overlay.filter(|overlay| overlay.pixels().len() == (width * height) as usize)
            else {
                return;
            };
            gl.bind_texture(glow::TEXTURE_2D, Some(self.overlay.0));
            if self.overlay.1.replace(overlay.version()) != Some(overlay.version()) {
                let pixels = PixelUnpackData::Slice(Some(bytemuck::cast_slice(overlay.pixels())));
                gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    glow::RGBA as i32,
                    width,
                    height,
                    0,
                    glow::BGRA,
                    glow::UNSIGNED_BYTE,
                    pixels,
                );
            }
            gl.disable(glow::DEPTH_TEST);
            gl.use_program(Some(self.overlay_program));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }

    /// Draws either the sheer surfaces or the others.
    ///
    /// # Safety
    /// `ends` must be what [`Self::buffer`] last returned, for this scene.
    unsafe fn draw(&self, scene: &Scene, ends: &[usize], sheer: bool) {
        let kind = |draw: &Draw| (draw.material.grain, draw.material.receives, draw.is_sheer());
        let gl = &self.gl;
        let mut draws = 0;
        let mut end = 0;
        for run in scene.draws.chunk_by(|a, b| kind(a) == kind(b)) {
            draws += run.len();
            let first = std::mem::replace(&mut end, ends[draws - 1] as i32);
            let (grain, receives, is_sheer) = kind(&run[0]);
            if is_sheer != sheer {
                continue;
            }
            let grain = grain.map(|grain| self.grains[grain as usize]);
            let shade = self.shades.get(receives as usize).copied();
            let program = self.programs[usize::from(grain.is_some())][usize::from(shade.is_some())];
            // SAFETY: the context is current, and the buffers hold these indices.
            unsafe {
                gl.use_program(Some(program));
                for (unit, texture) in [(glow::TEXTURE1, shade), (glow::TEXTURE0, grain)] {
                    gl.active_texture(unit);
                    gl.bind_texture(glow::TEXTURE_2D, texture);
                }
                gl.draw_elements(glow::TRIANGLES, end - first, glow::UNSIGNED_INT, 4 * first);
            }
        }
    }

    /// Uploads whatever has changed, and returns where each draw's indices end.
    fn buffer(&mut self, scene: &Scene, lens: &Lens) -> Vec<usize> {
        if let Some((_, _, ends)) =
            self.buffered.as_ref().filter(|(held, through, _)| held == scene && through == lens)
        {
            return ends.clone();
        }
        // The first triangle covers the screen, for the overlay.
        let corner = |(x, y): (f32, f32)| LitVertex {
            clip: glam::vec4(x, y, 0.0, 1.0),
            colour: glam::Vec4::ONE,
            texels: glam::vec4((x + 1.0) / 2.0, (1.0 - y) / 2.0, 0.0, 0.0),
        };
        let mut vertices = [(-1.0, -1.0), (3.0, -1.0), (-1.0, 3.0)].map(corner).to_vec();
        let mut lit = Vec::new();
        let mut indices = Vec::new();
        let mut ends = Vec::new();
        for draw in &scene.draws {
            light(draw, lens, &mut lit);
            indices.extend(
                draw.mesh
                    .triangles
                    .as_flattened()
                    .iter()
                    .map(|&index| vertices.len() as u32 + u32::from(index)),
            );
            vertices.append(&mut lit);
            ends.push(indices.len());
        }
        let shade_changed = self.shade.update(scene) || self.buffered.is_none();
        // SAFETY: the context is current, and the buffers have been bound since `new`.
        unsafe {
            self.gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(&vertices),
                glow::STREAM_DRAW,
            );
            self.gl.buffer_data_u8_slice(
                glow::ELEMENT_ARRAY_BUFFER,
                bytemuck::cast_slice(&indices),
                glow::STREAM_DRAW,
            );
            if shade_changed {
                let [combined, airborne] = self.shades;
                upload_map(&self.gl, combined, SHADE_SIZE, &self.shade.combined());
                upload_map(&self.gl, airborne, SHADE_SIZE, &self.shade.airborne()[..]);
            }
        }
        self.buffered = Some((scene.clone(), *lens, ends.clone()));
        ends
    }

    /// Waits until everything has been drawn.
    pub(super) fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.finish() }
    }

    /// What has been drawn since the buffers were last swapped.
    pub(super) fn picture(&self, size: [u32; 2]) -> Picture {
        let mut pixels = vec![0u32; (size[0] * size[1]) as usize];
        let data = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut pixels)));
        // SAFETY: the context is current, and `pixels` has four bytes for each pixel read.
        unsafe {
            self.gl.read_pixels(
                0,
                0,
                size[0] as i32,
                size[1] as i32,
                glow::BGRA,
                glow::UNSIGNED_BYTE,
                data,
            )
        };
        Picture {
            size,
            pixels: pixels
                .rchunks(size[0] as usize)
                .flatten()
                .map(|pixel| pixel & 0xff_ffff)
                .collect(),
        }
    }
}

/// # Safety
/// `gl` must be current, and have OpenGL 2.1. So it must for the functions below.
unsafe fn program(
    gl: &glow::Context,
    fragment_shader: &str,
    definitions: &str,
) -> Result<glow::Program> {
    let scale = format!("(1.0 / vec4({GRAIN_SIZE}, {GRAIN_SIZE}, {SHADE_SIZE}, {SHADE_SIZE}))");
    // SAFETY: by the caller's promise.
    unsafe {
        let program = gl.create_program().map_err(|fault| anyhow!(fault))?;
        for (kind, source) in
            [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, fragment_shader)]
        {
            let dialect = match (is_core(gl), kind) {
                (false, _) => OLD_DIALECT,
                (true, glow::VERTEX_SHADER) => CORE_VERTEX_DIALECT,
                (true, _) => CORE_FRAGMENT_DIALECT,
            };
            let shader = gl.create_shader(kind).map_err(|fault| anyhow!(fault))?;
            gl.shader_source(
                shader,
                &format!("{dialect}\n#define SCALE {scale}\n{definitions}\n{source}"),
            );
            gl.compile_shader(shader);
            ensure!(
                gl.get_shader_compile_status(shader),
                "a shader does not compile: {}",
                gl.get_shader_info_log(shader)
            );
            gl.attach_shader(program, shader);
        }
        (0..)
            .zip(ATTRIBUTES)
            .for_each(|(index, name)| gl.bind_attrib_location(program, index, name));
        gl.link_program(program);
        ensure!(
            gl.get_program_link_status(program),
            "the shaders do not link: {}",
            gl.get_program_info_log(program)
        );
        gl.use_program(Some(program));
        gl.uniform_1_i32(gl.get_uniform_location(program, "shade").as_ref(), 1);
        Ok(program)
    }
}

unsafe fn is_core(gl: &glow::Context) -> bool {
    let version = gl.version();
    // SAFETY: by the caller's promise, and profiles came with OpenGL 3.2.
    (version.major, version.minor) >= (3, 2)
        && unsafe { gl.get_parameter_i32(glow::CONTEXT_PROFILE_MASK) as u32 }
            & glow::CONTEXT_CORE_PROFILE_BIT
            != 0
}

unsafe fn texture(gl: &glow::Context, wrap: u32) -> Result<glow::Texture> {
    // SAFETY: by the caller's promise.
    unsafe {
        let texture = gl.create_texture().map_err(|fault| anyhow!(fault))?;
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        for (setting, value) in [
            (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
            (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
        ] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, setting, value as i32);
        }
        Ok(texture)
    }
}

unsafe fn upload_map(gl: &glow::Context, texture: glow::Texture, size: usize, texels: &[u8]) {
    let side = size as i32;
    let texels = PixelUnpackData::Slice(Some(&texels[..size * size]));
    // SAFETY: by the caller's promise, and there is a byte for each texel.
    unsafe {
        let format = if is_core(gl) { glow::RED } else { glow::LUMINANCE };
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            format as i32,
            side,
            side,
            0,
            format,
            glow::UNSIGNED_BYTE,
            texels,
        );
    }
}
