//! Text and pictures for other programs. egui's own bridge would bring Wayland along.

use arboard::ImageData;
use egui::{OutputCommand, PlatformOutput};
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{Key, KeyCode, NamedKey};

/// Without a system clipboard, copying and pasting still work within the window.
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn open() -> Self {
        Self(arboard::Clipboard::new().ok())
    }

    /// The system's text, if this event may be a request to paste.
    pub fn text_for(&mut self, event: &WindowEvent) -> Option<String> {
        let WindowEvent::KeyboardInput { event, .. } = event else { return None };
        let KeyEvent { physical_key, logical_key, state, .. } = event;
        let may_paste = *physical_key == KeyCode::KeyV
            || matches!(logical_key.as_ref(), Key::Character("v") | Key::Named(NamedKey::Insert));
        self.0.as_mut().filter(|_| may_paste && state.is_pressed())?.get_text().ok()
    }

    pub fn keep_what_was_copied(&mut self, output: &mut PlatformOutput) {
        for command in &output.commands {
            match (command, &mut self.0) {
                (OutputCommand::CopyText(text), Some(system)) => _ = system.set_text(text),
                (OutputCommand::CopyImage(image), Some(system)) => {
                    let [width, height] = image.resolution();
                    _ = system.set_image(ImageData { width, height, bytes: image.as_raw().into() });
                }
                _ => {}
            }
        }
        // egui would complain that it cannot copy a picture itself.
        output.commands.retain(|command| !matches!(command, OutputCommand::CopyImage(_)));
    }
}
