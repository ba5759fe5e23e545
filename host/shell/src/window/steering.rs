//! Moving the camera by pointer and keys.

use egui::{InputState, Key, Rect, Ui};
use glam::{Vec2, vec2};

use crate::scene::Camera;

/// The camera, and where it is flying to.
pub struct Steering {
    pub camera: Camera,
    destination: Option<Camera>,
}

impl Steering {
    pub const HOME: Self = Self { camera: Camera::HOME, destination: None };

    pub fn fly_to(&mut self, destination: Camera) {
        self.destination = Some(destination);
    }

    /// Lets time pass, and says whether the camera is still on its way.
    pub fn advance(&mut self, seconds: f32) -> bool {
        if let Some(destination) = self.destination {
            self.camera.approach(destination, 1.0 - (-12.0 * seconds).exp());
            self.destination.take_if(|destination| *destination == self.camera);
        }
        self.destination.is_some()
    }

    /// The right button or Shift and the arrows turn it, and the wheel or + and - zoom.
    pub fn steer(&mut self, ui: &Ui, free: Rect) {
        let is_typing = ui.ctx().egui_wants_keyboard_input();
        let (turn, zoom) = ui.input(|input| movement(input, free, is_typing));
        if turn != Vec2::ZERO || zoom.abs() > 1e-5 {
            self.camera.orbit(turn);
            self.camera.zoom_by(zoom.exp());
            self.destination = None;
        }
    }
}

/// Radians to turn by, and the logarithm of the zoom.
fn movement(input: &InputState, free: Rect, is_typing: bool) -> (Vec2, f32) {
    let has_keys = !is_typing && !input.modifiers.command;
    let presses = |key| if has_keys { input.num_presses(key) as f32 } else { 0.0 };
    let mut turn = Vec2::ZERO;
    if input.pointer.secondary_down() || input.pointer.middle_down() {
        turn += 0.006 * vec2(input.pointer.delta().x, input.pointer.delta().y);
    }
    if input.modifiers.shift {
        turn.x += 0.1 * (presses(Key::ArrowLeft) - presses(Key::ArrowRight));
        turn.y += 0.1 * (presses(Key::ArrowUp) - presses(Key::ArrowDown));
    }
    let mut zoom = 0.1 * (presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus));
    if input.pointer.hover_pos().is_some_and(|at| free.contains(at)) {
        zoom += 0.002 * input.smooth_scroll_delta.y;
    }
    (turn, zoom)
}
