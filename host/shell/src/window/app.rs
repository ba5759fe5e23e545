//! Opening the window, and drawing each frame of it.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use egui::{Event, FullOutput, PointerButton, RawInput, Ui, ViewportId};
use glam::vec2;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};

use super::clipboard::Clipboard;
use super::display::event_loop;
use super::steering::Steering;
use super::tabletop::{Gesture, Prepared, Program, Request, Tabletop};
use super::{House, Wake, memory, passes, theme};
use crate::render::{Overlay, Renderer, Screen};
use crate::scene::{Canvas, Lens, Meshes};
use crate::settings::Settings;
use crate::sound::Speaker;
use crate::words::{bidi, fonts};

const FRAME: Duration = Duration::from_micros(16_667);
/// In one frame.
const MOST_SOUNDS: usize = 3;

impl Prepared {
    /// Opens the window, and returns when it is closed. The player can go over to other tables in it.
    ///
    /// # Errors
    /// If there is no display, or the table cannot be set.
    pub fn open(self, renderer: Renderer, program: Program) -> Result<()> {
        let events = event_loop()?;
        memory::return_large_blocks();
        let proxy = events.create_proxy();
        let wake: Wake = Arc::new(move || _ = proxy.send_event(()));
        let mut house = House::new(wake, program.workshop);
        let mut app = App {
            game: (self.0)(&mut house)?,
            house,
            program,
            renderer,
            open: None,
            steering: Steering::HOME,
            meshes: Meshes::default(),
            overlay: Overlay::default(),
            moving_since: None,
            title: "sheshbesh".into(),
            clipboard: Clipboard::open(),
            speaker: Speaker::default(),
            fonts: fonts::Finder::default(),
            failure: None,
        };
        events.run_app(&mut app).map_err(|fault| anyhow!("the window failed: {fault}"))?;
        app.failure.map_or(Ok(()), Err)
    }
}

struct App {
    game: Box<dyn Tabletop>,
    house: House,
    program: Program,
    renderer: Renderer,
    open: Option<(egui_winit::State, Screen)>,
    steering: Steering,
    meshes: Meshes,
    overlay: Overlay,
    /// When the last frame began, if it left something moving.
    moving_since: Option<Instant>,
    title: String,
    clipboard: Clipboard,
    speaker: Speaker,
    fonts: fonts::Finder,
    failure: Option<anyhow::Error>,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let room = events
            .primary_monitor()
            .map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
        let (width, height) = room.map_or((1100.0, 780.0), |room| {
            ((room.width - 24.0).min(1100.0), (room.height - 68.0).min(780.0))
        });
        let attributes = Window::default_attributes()
            .with_title(&self.title)
            .with_inner_size(LogicalSize::new(width.max(480.0), height.max(360.0)));
        #[cfg(windows)]
        let attributes = {
            use winit::platform::windows::IconExtWindows;
            attributes.with_window_icon(winit::window::Icon::from_resource(1, None).ok())
        };
        let quality = self.game.preferences().settings.quality;
        let screen = Screen::open(
            events,
            attributes.with_min_inner_size(LogicalSize::new(480, 360)),
            self.renderer,
            quality,
        )?;
        self.game.preferences().renderer = screen.description().into();
        _ = writeln!(std::io::stderr(), "Drawing with {}.", screen.description());
        #[cfg(windows)]
        super::console::close_own_console();
        let context = egui::Context::default();
        theme::apply(&context);
        let scale = Some(screen.window().scale_factor() as f32);
        self.open = Some((
            egui_winit::State::new(
                context,
                ViewportId::ROOT,
                screen.window(),
                scale,
                None,
                Some(2048),
            ),
            screen,
        ));
        Ok(())
    }

    /// Draws a frame, and returns how soon the next is needed.
    fn frame(&mut self) -> Result<Option<Duration>> {
        let Some((mut input, mut screen)) = self.open.take() else { return Ok(None) };
        let started = Instant::now();
        let size = <[u32; 2]>::from(screen.window().inner_size());
        let seconds =
            self.moving_since.map_or(FRAME, |since| started - since).as_secs_f32().min(0.25);
        let context = input.egui_ctx().clone();
        let (mut output, margins) =
            self.take_input(&context, input.take_egui_input(screen.window()), screen.window());
        self.clipboard.keep_what_was_copied(&mut output.platform_output);
        input.handle_platform_output(screen.window(), output.platform_output);
        self.fonts.watch(&context, &output.shapes, &self.house.wake);
        bidi::reorder(&context, &mut output.shapes);
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        self.overlay.update(output.textures_delta, shapes, output.pixels_per_point, size);

        let is_flying = self.steering.advance(seconds);
        let moving = self.game.advance(seconds, &self.steering.camera) || is_flying;
        self.moving_since = moving.then_some(started);
        self.retitle(screen.window());
        let Settings { quality, volume, .. } = self.game.preferences().settings;
        let mut sounds = self.game.sounds();
        // Without animation, all the sounds of a turn come in one frame.
        sounds.dedup_by_key(|sound| std::mem::discriminant(sound));
        sounds.into_iter().take(MOST_SOUNDS).for_each(|sound| self.speaker.play(sound, volume));
        let mut canvas = Canvas::new(&mut self.meshes, quality);
        self.game.draw(&mut canvas);
        screen.show(
            &canvas.finish(),
            &self.steering.camera.lens(size, margins),
            quality,
            &self.overlay,
        )?;
        self.open = Some((input, screen));

        let for_panels =
            output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        let wait = if moving {
            Some(FRAME)
        } else {
            for_panels.filter(|delay| *delay < Duration::from_secs(60))
        };
        Ok(wait.map(|wait| wait.max(FRAME).saturating_sub(started.elapsed())))
    }

    /// Gives the input to the panels and the table, and returns the panels' shapes and margins.
    fn take_input(
        &mut self,
        context: &egui::Context,
        mut input: RawInput,
        window: &Window,
    ) -> (FullOutput, [f32; 3]) {
        let size = window.inner_size().into();
        let mut output = FullOutput::default();
        let mut margins = [0.0; 3];
        for (pass, events) in
            passes::split(std::mem::take(&mut input.events)).into_iter().enumerate()
        {
            if pass > 0 {
                self.game.advance(0.0, &self.steering.camera);
            }
            let dropped_files = std::mem::take(&mut input.dropped_files);
            let input = RawInput { events, dropped_files, ..input.clone() };
            output.append(context.run_ui(input, |ui| margins = self.lay_out(ui, size)));
            // The passes of one slow frame can take the game through the opponent's whole turn.
            self.retitle(window);
        }
        (output, margins)
    }

    fn retitle(&mut self, window: &Window) {
        let title = format!("sheshbesh {}", self.game.title()).replace(bidi::is_isolate, "");
        if std::mem::replace(&mut self.title, title) != self.title {
            window.set_title(&self.title);
        }
    }

    fn switch(&mut self, table: Result<Prepared>) {
        match table.and_then(|prepared| (prepared.0)(&mut self.house)) {
            Ok(mut table) => {
                table.preferences().renderer =
                    std::mem::take(&mut self.game.preferences().renderer);
                self.game = table;
            }
            Err(fault) => self.game.complain(format!("{fault:#}.")),
        }
    }

    /// One pass. It returns the pixels that the panels take at the top, the right and the bottom.
    fn lay_out(&mut self, ui: &mut Ui, size: [u32; 2]) -> [f32; 3] {
        self.house.advance();
        let was_covered = self.game.is_covered() || egui::Popup::is_any_open(ui.ctx());
        match self.game.panels(ui) {
            Some(Request::Look(destination)) => self.steering.fly_to(destination),
            Some(Request::Switch(game)) => self.switch((self.program.table)(game, None)),
            Some(Request::Play(game, guest)) => {
                self.switch((self.program.table)(game, Some(&guest)))
            }
            Some(Request::Workshop(game)) => {
                let folder = self.game.preferences().folder.clone();
                self.switch(Ok(Prepared::workshop(game.into(), folder)));
            }
            None => {}
        }
        let free = ui.available_rect_before_wrap();
        let whole = ui.ctx().content_rect();
        let margins = [free.top(), whole.right() - free.right(), whole.bottom() - free.bottom()]
            .map(|points| points * ui.pixels_per_point());
        if !was_covered {
            self.steering.steer(ui, free);
            self.point(ui, free, &self.steering.camera.lens(size.map(|side| side.max(1)), margins));
        }
        margins
    }

    fn point(&mut self, ui: &Ui, free: egui::Rect, lens: &Lens) {
        let pixel = |at: egui::Pos2| vec2(at.x, at.y) * ui.pixels_per_point();
        for event in ui.input(|input| input.events.clone()) {
            let gesture = match event {
                Event::PointerMoved(at) if free.contains(at) => Gesture::Hover(pixel(at)),
                Event::PointerMoved(_) | Event::PointerGone => Gesture::Leave,
                Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed: true, ..
                } if free.contains(pos) => Gesture::Press(pixel(pos)),
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => Gesture::Release(pixel(pos)),
                _ => continue,
            };
            self.game.gesture(gesture, lens);
        }
    }

    fn redraw(&self) {
        if let Some((_, screen)) = &self.open {
            screen.window().request_redraw();
        }
    }

    fn check(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if let Err(failure) = result {
            self.failure = Some(failure);
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(events);
            self.check(events, opened);
            self.redraw();
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            events.set_control_flow(ControlFlow::Wait);
            self.redraw();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.redraw();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        // A window in which OpenGL was tried and given up may still send its last events.
        let Some((input, screen)) =
            self.open.as_mut().filter(|(_, screen)| screen.window().id() == window)
        else {
            return;
        };
        if let Some(text) = self.clipboard.text_for(&event) {
            input.set_clipboard_text(text);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                let next = |wait: Option<Duration>| {
                    wait.map_or(ControlFlow::Wait, ControlFlow::wait_duration)
                };
                let drawn = self.frame().map(|wait| events.set_control_flow(next(wait)));
                self.check(events, drawn);
            }
            // While something moves, the next frame is on its way already.
            event
                if input.on_window_event(screen.window(), &event).repaint
                    && self.moving_since.is_none() =>
            {
                self.redraw()
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
