//! A window with whichever renderer works in it.

use std::num::NonZero;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, WindowSurface};
use glutin_winit::GlWindow;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::{Window, WindowAttributes};

use super::gl::GlRenderer;
use super::{CpuRenderer, Overlay, Picture};
use crate::scene::{Lens, Quality, Scene};

/// Drivers that draw on the processor themselves, and more slowly than we do.
const SOFTWARE: [&str; 5] = ["llvmpipe", "softpipe", "software", "basic render", "swiftshader"];

/// Asking a software driver for its name loads over 100 MB of it, which Linux can spare us.
fn lacks_a_card() -> bool {
    let cards = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    cfg!(target_os = "linux") && !cards.iter().any(|card| Path::new(card).exists())
}

/// Which renderer to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Renderer {
    /// OpenGL if a graphics card is behind it, and otherwise the processor.
    #[default]
    Auto,
    /// Any OpenGL 2.1, and the processor only if there is none.
    Gl,
    /// The processor.
    Cpu,
    /// OpenGL with a core profile, which is all that macOS gives.
    Core,
}

enum Backend {
    Gl {
        renderer: Box<GlRenderer>,
        surface: Surface<WindowSurface>,
        context: PossiblyCurrentContext,
    },
    Cpu {
        renderer: Box<CpuRenderer>,
        surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
        /// The version of the overlay that was last shown.
        covered: Option<u64>,
    },
}

pub struct Screen {
    /// Before the window, so that it is dropped first.
    backend: Backend,
    window: Rc<Window>,
    /// Which renderer is at work and, if it is not OpenGL, why not.
    description: String,
}

impl Screen {
    pub fn open(
        events: &ActiveEventLoop,
        attributes: WindowAttributes,
        renderer: Renderer,
        quality: Quality,
    ) -> Result<Self> {
        let description = match renderer {
            Renderer::Cpu => "the processor".into(),
            Renderer::Auto if lacks_a_card() => {
                "the processor, not OpenGL: there is no graphics card".into()
            }
            _ => match Self::with_gl(
                events,
                attributes.clone().with_visible(false),
                renderer,
                quality,
            ) {
                Ok(screen) => {
                    screen.window.set_visible(true);
                    return Ok(screen);
                }
                Err(cause) => format!("the processor, not OpenGL: {cause}"),
            },
        };
        // A new window, since OpenGL may have changed the other for good.
        let window = Rc::new(events.create_window(attributes)?);
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()));
        let surface = surface.map_err(|fault| anyhow!("cannot draw in the window: {fault}"))?;
        Ok(Self {
            backend: Backend::Cpu { renderer: Box::default(), surface, covered: None },
            window,
            description,
        })
    }

    fn with_gl(
        events: &ActiveEventLoop,
        attributes: WindowAttributes,
        wanted: Renderer,
        quality: Quality,
    ) -> Result<Self> {
        // Windows offers its formats only for a window that exists; X11 makes one to fit a format.
        let early = cfg!(windows).then(|| events.create_window(attributes.clone())).transpose()?;
        let early_handle = early
            .as_ref()
            .map(|window| window.window_handle().map(|handle| handle.as_raw()))
            .transpose()?;
        #[cfg(windows)]
        let api = DisplayApiPreference::Wgl(early_handle);
        #[cfg(target_os = "macos")]
        let api = DisplayApiPreference::Cgl;
        #[cfg(not(any(windows, target_os = "macos")))]
        let api = DisplayApiPreference::GlxThenEgl(Box::new(
            winit::platform::x11::register_xlib_error_hook,
        ));
        let template = ConfigTemplateBuilder::new()
            .with_alpha_size(0)
            .with_depth_size(24)
            .with_stencil_size(0);
        let template = early_handle
            .into_iter()
            .fold(template, ConfigTemplateBuilder::compatible_with_native_window);
        let samples = if quality == Quality::High { 4 } else { 0 };
        // SAFETY: the event loop and the window outlive what is made from their handles, since
        // `Screen` drops its backend first; and the context stays current on this thread.
        unsafe {
            let display = Display::new(events.display_handle()?.as_raw(), api)?;
            let configs = display.find_configs(template.build())?;
            let config = configs
                .min_by_key(|config| (config.num_samples().abs_diff(samples), config.alpha_size()));
            let config = config.context("it offers no format for a window")?;
            let window = early
                .map_or_else(|| glutin_winit::finalize_window(events, attributes, &config), Ok)?;
            let context = match wanted {
                Renderer::Core => ContextAttributesBuilder::new()
                    .with_profile(GlProfile::Core)
                    .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 2)))),
                _ => ContextAttributesBuilder::new()
                    .with_context_api(ContextApi::OpenGl(Some(Version::new(2, 1)))),
            };
            let context = display
                .create_context(&config, &context.build(Some(window.window_handle()?.as_raw())))
                .context("there is no OpenGL 2.1")?;
            let surface = display.create_window_surface(
                &config,
                &window.build_surface_attributes(
                    SurfaceAttributesBuilder::new().with_srgb(Some(false)),
                )?,
            )?;
            let context = context.make_current(&surface)?;
            let renderer = GlRenderer::new(glow::Context::from_loader_function_cstr(|name| {
                display.get_proc_address(name)
            }))?;
            let name = renderer.name();
            let is_software = SOFTWARE.iter().any(|driver| name.to_lowercase().contains(driver));
            ensure!(wanted != Renderer::Auto || !is_software, "{name} would be slower");
            let description =
                format!("OpenGL, {name}, samples a pixel: {}", config.num_samples().max(1));
            Ok(Self {
                backend: Backend::Gl { renderer: renderer.into(), surface, context },
                window: Rc::new(window),
                description,
            })
        }
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn is_gl(&self) -> bool {
        matches!(self.backend, Backend::Gl { .. })
    }

    /// Draws a frame and shows it.
    pub fn show(
        &mut self,
        scene: &Scene,
        lens: &Lens,
        quality: Quality,
        overlay: &Overlay,
    ) -> Result<()> {
        let [Some(width), Some(height)] = lens.size.map(NonZero::new) else { return Ok(()) };
        match &mut self.backend {
            Backend::Gl { renderer, surface, context } => {
                surface.resize(context, width, height);
                renderer.render(scene, lens, Some(overlay));
                Ok(surface.swap_buffers(context)?)
            }
            Backend::Cpu { renderer, surface, covered } => {
                let shown = surface.resize(width, height).and_then(|()| {
                    let mut buffer = surface.buffer_mut()?;
                    let is_covered = covered.replace(overlay.version()) == Some(overlay.version());
                    // At that age, the buffer still holds the last frame.
                    let holds_last_frame = is_covered && buffer.age() == 1;
                    renderer.render_into(scene, lens, quality, &mut buffer, holds_last_frame);
                    overlay.cover(&mut buffer, |row| renderer.changes(row));
                    buffer.present()
                });
                shown.map_err(|fault| anyhow!("cannot draw in the window: {fault}"))
            }
        }
    }

    /// Draws a frame to the end without showing it.
    pub fn rehearse(&mut self, scene: &Scene, lens: &Lens, quality: Quality) {
        match &mut self.backend {
            Backend::Gl { renderer, .. } => {
                renderer.render(scene, lens, None);
                renderer.finish();
            }
            Backend::Cpu { renderer, .. } => _ = renderer.render(scene, lens, quality),
        }
    }

    /// Draws a frame and returns it.
    pub fn capture(&mut self, scene: &Scene, lens: &Lens, quality: Quality) -> Picture {
        self.rehearse(scene, lens, quality);
        match &mut self.backend {
            Backend::Gl { renderer, .. } => renderer.picture(lens.size),
            Backend::Cpu { renderer, .. } => renderer.render(scene, lens, quality).clone(),
        }
    }
}
