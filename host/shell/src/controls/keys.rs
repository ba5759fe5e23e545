//! Every button and menu item answers to the key that it shows.

use std::fmt;

use egui::{Event, Key, TextEdit, Ui};

/// A key, alone or with Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Plain(Key),
    Ctrl(Key),
}

impl Shortcut {
    /// The one that has been pressed. Of a key that is held, only arrows repeat.
    pub fn of(event: &Event) -> Option<Self> {
        let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
        let is_arrow =
            matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
        Some(match (key, modifiers.command) {
            _ if modifiers.shift || modifiers.alt || repeat && !is_arrow => return None,
            // The other ways that people know to undo.
            (Key::Backspace, _) | (Key::Z, true) => Self::Plain(Key::U),
            (Key::Escape, _) | (_, false) => Self::Plain(key),
            (_, true) => Self::Ctrl(key),
        })
    }

    /// What the first offer with this shortcut does.
    pub fn find<Command>(
        self,
        offers: impl IntoIterator<Item = Offer<Command>>,
    ) -> Option<Command> {
        offers
            .into_iter()
            .find(|offer| offer.is_enabled && offer.shortcut == self)
            .map(|offer| offer.command)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(Key::Escape) => write!(f, "Esc"),
            Self::Plain(Key::PageUp) => write!(f, "PgUp"),
            Self::Plain(Key::PageDown) => write!(f, "PgDn"),
            Self::Plain(key) => write!(f, "{}", key.name()),
            Self::Ctrl(key) => write!(f, "Ctrl+{}", key.name()),
        }
    }
}

/// A button or a menu item.
pub struct Offer<Command> {
    pub words: &'static str,
    pub shortcut: Shortcut,
    pub command: Command,
    pub is_enabled: bool,
}

impl<Command> Offer<Command> {
    /// It looks disabled, and does nothing, unless it applies.
    pub fn when(self, applies: bool) -> Self {
        Self { is_enabled: applies, ..self }
    }
}

pub fn offer<Command>(words: &'static str, key: Key, command: Command) -> Offer<Command> {
    Offer { words, shortcut: Shortcut::Plain(key), command, is_enabled: true }
}

pub fn ctrl_offer<Command>(words: &'static str, key: Key, command: Command) -> Offer<Command> {
    Offer { words, shortcut: Shortcut::Ctrl(key), command, is_enabled: true }
}

/// The number on a key.
pub fn digit(key: Key) -> Option<u8> {
    key.name().parse().ok()
}

/// A field that has the keys unless something else has. It says whether Enter was pressed in it.
pub fn field(ui: &mut Ui, field: TextEdit) -> bool {
    let field = ui.add(field);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_free = ui.memory(|memory| memory.focused().is_none());
    // A field that is about to go must not take the focus with it, or the next key would be lost.
    let is_left = is_entered || ui.input(|input| input.key_pressed(Key::Escape));
    if is_free && !is_left && !egui::Popup::is_any_open(ui.ctx()) {
        field.request_focus();
    }
    is_entered
}
