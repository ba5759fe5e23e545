//! How to picture the table, without a game being played on it.

use anyhow::{Context, Result, ensure};
use glam::vec2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowId};

use crate::render::{CpuRenderer, Picture, Renderer, Screen};
use crate::scene::{Camera, Quality, Scene};

/// How to picture the table.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// Only OpenGL needs a display.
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
        if self.uses_gl() {
            return self.with_gl(|screen| screen.capture(scene, &lens, self.quality));
        }
        Ok(CpuRenderer::default().render(scene, &lens, self.quality).clone())
    }

    pub(crate) fn uses_gl(&self) -> bool {
        matches!(self.renderer, Renderer::Gl | Renderer::Core)
    }

    pub(crate) fn camera(&self) -> Camera {
        let mut camera = Camera { turn: 0.0, tilt: 0.0, zoom: 1.0 };
        camera.orbit(vec2(-self.view[0].to_radians(), self.view[1].to_radians()));
        camera.zoom_by(self.view[2]);
        camera
    }

    /// Opens a window of the shot's size with OpenGL, for as long as `work` takes.
    pub(crate) fn with_gl<T>(&self, work: impl FnOnce(&mut Screen) -> T) -> Result<T> {
        struct Once<F, T>(Shot, Option<F>, Option<Result<T>>);
        impl<F: FnOnce(&mut Screen) -> T, T> ApplicationHandler for Once<F, T> {
            fn resumed(&mut self, events: &ActiveEventLoop) {
                let Self(shot, work, result) = self;
                let size = PhysicalSize::<u32>::from;
                let attributes = Window::default_attributes()
                    .with_title("sheshbesh")
                    .with_inner_size(size(shot.size));
                *result = work.take().map(|work| {
                    let mut screen = Screen::open(events, attributes, shot.renderer, shot.quality)?;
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
