//! Every button and menu item answers to the key that it shows.

use egui::{Event, Key, TextEdit, Ui};

/// Something on offer: its words, its key, and what it does.
pub type Offer<Command> = (&'static str, &'static str, Command);

/// The key that has been pressed, as an offer names it. Of a key that is held, only arrows repeat.
pub fn name(event: &Event) -> Option<String> {
    let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
    let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
    Some(match (key, modifiers.command) {
        _ if modifiers.shift || modifiers.alt || repeat && !is_arrow => return None,
        (Key::Escape, _) => "Esc".into(),
        (Key::Backspace, _) | (Key::Z, true) => "U".into(),
        (_, true) => format!("Ctrl+{}", key.name()),
        _ => key.name().into(),
    })
}

/// What the first offer with this key does.
pub fn find<Command>(
    key: &str,
    offers: impl IntoIterator<Item = Offer<Command>>,
) -> Option<Command> {
    offers.into_iter().find(|offer| offer.1 == key).map(|(.., command)| command)
}

/// A field that has the keys unless something else has. It says whether Enter was pressed in it.
pub fn field(ui: &mut Ui, field: TextEdit) -> bool {
    let field = ui.add(field);
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_free = ui.memory(|memory| memory.focused().is_none());
    if is_free && !is_entered && !egui::Popup::is_any_open(ui.ctx()) {
        field.request_focus();
    }
    is_entered
}
