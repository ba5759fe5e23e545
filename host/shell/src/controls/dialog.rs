//! The frame and the parts of a dialog.

use egui::{Context, Modal, ScrollArea, Sense, Ui, vec2};
use sheshbesh_play::files::FileError;

use super::bars;
use super::sheet::{self, DETAIL, FAINT, INK, Ink, Line};
use crate::words::{say, t};

pub const USUAL_WIDTH: f32 = 500.0;
/// Of the titles in a form.
const TITLES: f32 = 128.0;
/// What a dialog needs of the window's height besides its form.
const AROUND_FORM: f32 = 150.0;

/// Shows a dialog, whose `contents` say whether they are done. It returns whether it has closed.
pub fn show(context: &Context, width: f32, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let id = egui::Id::unique("dialog");
    let modal = Modal::new(id).frame(egui::Frame::window(&context.global_style()).inner_margin(18));
    let width = width.min(context.content_rect().width() - 60.0);
    let shown = modal.show(context, |ui| {
        ui.set_width(width);
        ui.with_layout(bars::column(), contents).inner
    });
    // It is placed by the size that it had before. If that has changed, this pass is not drawn.
    let size = shown.response.rect.size();
    let before = context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), size));
    if before != size {
        context.request_discard("a dialog has changed its size");
    }
    let closed = shown.inner || shown.should_close();
    if closed {
        context.memory_mut(|memory| {
            if let Some(widget) = memory.focused() {
                memory.surrender_focus(widget);
            }
        });
        context.request_repaint();
    }
    closed
}

/// What is between the heading and the buttons. It scrolls in a small window.
pub fn form(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - AROUND_FORM;
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, contents);
}

/// The buttons that end a dialog, of which Enter presses the first. It says whether one was pressed.
pub fn answers<Command>(
    ui: &mut Ui,
    answers: Vec<(&str, Option<Command>)>,
    commands: &mut Vec<Command>,
) -> bool {
    ui.add_space(8.0);
    let buttons = |ui: &mut Ui| answers.iter().map(|(words, _)| ui.button(*words)).collect();
    let buttons: Vec<egui::Response> = ui.horizontal_wrapped(buttons).inner;
    if ui.memory(|memory| memory.focused().is_none()) {
        buttons[0].request_focus();
    }
    let pressed = answers.into_iter().zip(buttons).find(|(_, button)| button.clicked());
    pressed.map(|((_, command), _)| commands.extend(command)).is_some()
}

/// One line of a form. A narrow one has less room for its title.
pub fn row<T>(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui) -> T) {
    let size = vec2(TITLES.min(0.42 * ui.available_width() - 62.0), ui.spacing().interact_size.y);
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        Line { ui, rect }.left(
            [0.0, size.x],
            title,
            Ink(egui::TextStyle::Body.resolve(ui.style()).size - 1.0, FAINT),
        );
        ui.horizontal_wrapped(contents);
    });
}

pub fn one_of<T: PartialEq + Clone>(
    ui: &mut Ui,
    title: &str,
    value: &mut T,
    options: &[(T, &str)],
) {
    row(ui, title, |ui| {
        for (option, words) in options {
            ui.selectable_value(value, option.clone(), *words);
        }
    });
}

/// A list of opponents, each with its name and what it is like, and then another person.
pub fn opponent<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut Option<T>,
    offered: impl IntoIterator<Item = T>,
    describe: impl Fn(&T) -> [String; 2],
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for opponent in offered.into_iter().map(Some).chain([None]) {
            let person = || [t("another-person").into(), t("the-two-of-you-share").into()];
            let [name, description] = opponent.as_ref().map_or_else(person, &describe);
            let is_chosen = *chosen == opponent;
            let (line, response) = sheet::row(ui, 22.0, is_chosen);
            line.left([6.0, TITLES + 6.0], &name, Ink(14.5, INK));
            line.left(
                [TITLES + 10.0, -4.0],
                &description,
                if is_chosen { Ink(13.0, INK) } else { Ink(13.0, DETAIL.1) },
            );
            if response.clicked() {
                *chosen = opponent;
            }
        }
    });
}

pub fn trouble(ui: &mut Ui, words: &str) {
    ui.heading(t("something-went-wrong"));
    form(ui, |ui| _ = ui.label(words));
}

/// What to tell the player of a failure to save the game.
pub fn unsaved(fault: &FileError) -> String {
    say!("not-being-saved", fault = fault)
}
