//! Pictures and timings of the table, without a game being played on it.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use glam::vec2;
use sheshbesh_play::backgammon::game::Situation;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowId};

use crate::backgammon::Display;
use crate::render::{CpuRenderer, Picture, Renderer, Screen};
use crate::scene::{Camera, Lens, Meshes, Quality, Scene};

/// How to picture the table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// Only [`Renderer::Gl`] needs a display.
    pub renderer: Renderer,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The fineness of shapes and edges.
    pub quality: Quality,
    /// Degrees around the table, degrees above it, and the zoom, where 1 takes in the board.
    pub view: [f32; 3],
    /// Whether a hand is shown, lifting a checker.
    pub hand: bool,
}

impl Default for Shot {
    fn default() -> Self {
        let view = [0.0, Camera::HOME.tilt.to_degrees(), 1.0];
        Self {
            renderer: Renderer::Cpu,
            size: [1280, 860],
            quality: Quality::High,
            view,
            hand: false,
        }
    }
}

impl Shot {
    pub(crate) fn take(&self, scene: &Scene) -> Result<Picture> {
        let lens = self.camera().lens(self.size, [0.0; 3]);
        match self.renderer {
            Renderer::Gl => self.with_gl(|screen| screen.capture(scene, &lens, self.quality)),
            _ => Ok(CpuRenderer::default().render(scene, &lens, self.quality).clone()),
        }
    }

    pub(crate) fn camera(&self) -> Camera {
        let mut camera = Camera { turn: 0.0, tilt: 0.0, zoom: 1.0 };
        camera.orbit(vec2(-self.view[0].to_radians(), self.view[1].to_radians()));
        camera.zoom_by(self.view[2]);
        camera
    }

    /// Opens a window of the shot's size with OpenGL, for as long as `work` takes.
    fn with_gl<T>(&self, work: impl FnOnce(&mut Screen) -> T) -> Result<T> {
        struct Once<F, T>(Shot, Option<F>, Option<Result<T>>);
        impl<F: FnOnce(&mut Screen) -> T, T> ApplicationHandler for Once<F, T> {
            fn resumed(&mut self, events: &ActiveEventLoop) {
                let (Self(shot, work, result), size) = (self, PhysicalSize::<u32>::from);
                let attributes = Window::default_attributes()
                    .with_title("sheshbesh")
                    .with_inner_size(size(shot.size));
                *result = work.take().map(|work| {
                    let mut screen = Screen::open(events, attributes, Renderer::Gl, shot.quality)?;
                    ensure!(
                        screen.is_gl(),
                        "OpenGL was asked for, but here the table is drawn with {}",
                        screen.description()
                    );
                    ensure!(
                        screen.window().inner_size() == size(shot.size),
                        "the display has no room for a window of that size"
                    );
                    Ok(work(&mut screen))
                });
                events.exit();
            }

            fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
        }
        let mut once = Once(*self, Some(work), None);
        crate::window::event_loop()?.run_app(&mut once).ok();
        once.2.context("the window never opened")?
    }
}

/// A picture of a situation, from the side of the player on roll.
pub fn screenshot(situation: &Situation, shot: &Shot) -> Result<Picture> {
    let scene = Display::new(situation, shot.hand, &shot.camera())
        .scene(&mut Meshes::default(), shot.quality);
    shot.take(&scene)
}

/// One renderer's speed.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// What drew.
    pub renderer: String,
    /// Frames built, lit and drawn in a second, without being shown.
    pub frames_per_second: f64,
}

/// Times `frames` frames of a hand playing checkers. With [`Renderer::Gl`], OpenGL is timed as well
/// as the processor, on the same frames.
pub fn benchmark(
    situation: &Situation,
    shot: &Shot,
    frames: u32,
    orbiting: bool,
) -> Result<Vec<Timing>> {
    let time = |renderer: &str, draw: &mut dyn FnMut(&Scene, &Lens)| {
        let (mut display, mut meshes, mut camera) =
            (Display::new(situation, false, &shot.camera()), Meshes::default(), shot.camera());
        let mut started = Instant::now();
        // The first frame grows the hand and compiles the shaders, and is not counted.
        for frame in 0..=frames {
            display.keep_moving(1.0 / 30.0, &camera);
            if orbiting {
                camera.orbit(vec2(0.03, 0.0));
            }
            draw(&display.scene(&mut meshes, shot.quality), &camera.lens(shot.size, [0.0; 3]));
            if frame == 0 {
                started = Instant::now();
            }
        }
        Timing {
            renderer: renderer.into(),
            frames_per_second: f64::from(frames) / started.elapsed().as_secs_f64(),
        }
    };
    let mut cpu = CpuRenderer::default();
    let mut timings =
        vec![time("the processor", &mut |scene, lens| _ = cpu.render(scene, lens, shot.quality))];
    if shot.renderer == Renderer::Gl {
        timings.push(shot.with_gl(|screen| {
            let name = screen.description().to_owned();
            time(&name, &mut |scene, lens| screen.rehearse(scene, lens, shot.quality))
        })?);
    }
    Ok(timings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawing_only_what_changed_gives_the_same_picture_as_drawing_everything() {
        let situation = sheshbesh_play::backgammon::formats::read_position(
            "XGID=-aa---EBB---dDa--c-e----B-:1:1:1:61:0:0:0:0:10",
        )
        .unwrap();
        for quality in [Quality::Low, Quality::High] {
            let (mut display, mut meshes, mut kept) = (
                Display::new(&situation, false, &Camera::HOME),
                Meshes::default(),
                CpuRenderer::default(),
            );
            let (lens, mut pictures) = (Camera::HOME.lens([322, 243], [0.0; 3]), Vec::new());
            for frame in 0..40 {
                display.keep_moving(0.09, &Camera::HOME);
                let scene = display.scene(&mut meshes, quality);
                pictures.push(kept.render(&scene, &lens, quality).clone());
                assert!(
                    pictures[frame] == *CpuRenderer::default().render(&scene, &lens, quality),
                    "frame {frame}"
                );
            }
            pictures.dedup();
            assert!(pictures.len() > 30, "the hand should move");
        }
    }
}
