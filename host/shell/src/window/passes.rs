//! Taking a frame's input in the order in which it came.
//!
//! On a slow PC one frame can bring a whole drag and several keys. The panels read keys, and the
//! table reads the pointer, each against the state at the start of a pass. So every press and
//! release gets a pass of its own, and sees what the ones before it have done.

use egui::Event;

/// The events for each pass, of which there is always one. An empty pass follows each press and
/// release, because a dialog or a field that has just been opened takes keys only once it is laid out.
pub fn split(events: Vec<Event>) -> Vec<Vec<Event>> {
    let mut passes = vec![Vec::new()];
    for event in events {
        match passes.last_mut() {
            Some(pass) if !is_decisive(&event) || !pass.iter().any(is_decisive) => pass.push(event),
            _ => passes.extend([Vec::new(), vec![event]]),
        }
    }
    if passes.iter().flatten().any(is_decisive) {
        passes.push(Vec::new());
    }
    passes
}

fn is_decisive(event: &Event) -> bool {
    matches!(
        event,
        Event::PointerButton { .. }
            | Event::Key { pressed: true, .. }
            | Event::Paste(_)
            | Event::Copy
    )
}

#[cfg(test)]
mod tests {
    use egui::{Key, Modifiers, PointerButton, Pos2};

    use super::*;

    #[test]
    fn a_key_after_a_drag_comes_in_a_later_pass_together_with_its_text() {
        let modifiers = Modifiers::NONE;
        let button = |pressed| Event::PointerButton {
            pos: Pos2::ZERO,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        let key =
            Event::Key { key: Key::U, physical_key: None, pressed: true, repeat: false, modifiers };
        let moved = Event::PointerMoved(Pos2::ZERO);
        let wanted = [
            vec![moved.clone(), button(true), moved],
            vec![],
            vec![button(false)],
            vec![],
            vec![key, Event::Text("u".into())],
            vec![],
        ];
        assert_eq!(split(wanted.concat()), wanted);
        assert_eq!(split(Vec::new()), [[]]);
    }
}
