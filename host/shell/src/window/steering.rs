//! Moving the camera by pointer and keys.

use egui::{Key, Ui};
use glam::vec2;

use super::{App, Tabletop};

impl<T: Tabletop> App<T> {
    /// The right button or Shift and the arrows turn it, and the wheel or + and - zoom.
    pub(super) fn steer(&mut self, ui: &Ui, free: egui::Rect) {
        let (before, typing) = (self.camera, ui.ctx().egui_wants_keyboard_input());
        ui.input(|input| {
            let pressed = |key| {
                if typing || input.modifiers.command { 0.0 } else { input.num_presses(key) as f32 }
            };
            if input.pointer.secondary_down() || input.pointer.middle_down() {
                self.camera.orbit(0.006 * vec2(input.pointer.delta().x, input.pointer.delta().y));
            }
            if input.modifiers.shift {
                self.camera.orbit(
                    0.1 * vec2(
                        pressed(Key::ArrowLeft) - pressed(Key::ArrowRight),
                        pressed(Key::ArrowUp) - pressed(Key::ArrowDown),
                    ),
                );
            }
            let wheel = if input.pointer.hover_pos().is_some_and(|at| free.contains(at)) {
                input.smooth_scroll_delta.y
            } else {
                0.0
            };
            self.camera.zoom_by(
                (0.002 * wheel
                    + 0.1 * (pressed(Key::Plus) + pressed(Key::Equals) - pressed(Key::Minus)))
                .exp(),
            );
            let steered = !vec2(self.camera.turn, self.camera.tilt + self.camera.zoom)
                .abs_diff_eq(vec2(before.turn, before.tilt + before.zoom), 1e-5);
            if steered {
                self.destination = None;
            } else {
                self.camera = before;
            }
        });
    }
}
