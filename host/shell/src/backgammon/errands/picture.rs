//! A position as a picture to share, with its score above it.

use egui::{Panel, RawInput, Rect, Ui, pos2};
use sheshbesh_play::backgammon::game::Situation;

use super::super::view::View;
use crate::controls::bars;
use crate::controls::sheet::{INK, Ink, Line};
use crate::render::{CpuRenderer, Overlay, Picture};
use crate::scene::{Camera, Canvas, Meshes, Quality};
use crate::settings::Settings;
use crate::window::theme;
use crate::words::bidi;

const SIZE: [u32; 2] = [1000, 760];
const CAPTION: f32 = 44.0;

pub struct Portrait {
    /// With the player at the bottom in the near seat.
    pub situation: Situation,
    pub is_flipped: bool,
    pub caption: String,
    pub settings: Settings,
}

impl Portrait {
    pub fn draw(&self) -> Picture {
        let mut view = View::default();
        view.stage.layout.mirrored = self.settings.mirrored;
        view.stage.is_flipped = self.is_flipped;
        view.stage.settle(&self.situation, self.situation.position(), self.situation.on_roll());
        let mut meshes = Meshes::default();
        let mut canvas = Canvas::new(&mut meshes, Quality::High);
        view.draw_without_hands(&mut canvas, &self.settings);
        let lens = Camera { zoom: 1.08, ..Camera::ABOVE }.lens(SIZE, [CAPTION, 0.0, 0.0]);
        let mut renderer = CpuRenderer::default();
        let board = renderer.render(&canvas.finish(), &lens, Quality::High);
        let mut picture = board.clone();
        self.caption().cover(&mut picture.pixels, |_| 0..SIZE[0] as usize);
        picture
    }

    fn caption(&self) -> Overlay {
        let context = egui::Context::default();
        theme::apply(&context);
        let screen = Rect::from_min_max(pos2(0.0, 0.0), pos2(SIZE[0] as f32, SIZE[1] as f32));
        let words = |ui: &mut Ui| Line::add(ui, CAPTION).centre(&self.caption, Ink(19.0, INK));
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let mut output =
            context.run_ui(input, |ui| bars::fixed(ui, Panel::top("caption"), CAPTION, 0, words));
        bidi::reorder(&context, &mut output.shapes);
        let mut overlay = Overlay::default();
        overlay.update(output.textures_delta, context.tessellate(output.shapes, 1.0), 1.0, SIZE);
        overlay
    }
}
