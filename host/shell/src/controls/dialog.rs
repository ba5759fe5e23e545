//! The frame and the parts of a dialog.

use egui::{Context, Grid, Label, Modal, Ui};
use sheshbesh_play::files::FileError;

use crate::scene::Quality;
use crate::settings::{Preferences, Settings, Speed};

const HELP: [(&str, &str); 4] = [
    ("Turn the board", "Drag with the right button, or Shift and the arrows"),
    ("Zoom", "The wheel, or + and -"),
    ("Home view, from above", "Home, V"),
    ("In a dialog", "Tab goes round, Space chooses, Esc leaves"),
];

/// Shows a dialog, whose `contents` say whether they are done. It returns whether it has closed.
pub fn show(context: &Context, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let modal = Modal::new(egui::Id::unique("dialog"))
        .frame(egui::Frame::window(&context.global_style()).inner_margin(18));
    let shown = modal.show(context, |ui| {
        ui.set_max_width(520.0);
        contents(ui)
    });
    let closed = shown.inner || shown.should_close();
    if closed {
        context.memory_mut(|memory| {
            memory.focused().into_iter().for_each(|widget| memory.surrender_focus(widget))
        });
        context.request_repaint();
    }
    closed
}

/// The buttons that end a dialog, of which Enter presses the first. It says whether one was pressed.
pub fn answers<Command>(
    ui: &mut Ui,
    answers: Vec<(&str, Option<Command>)>,
    commands: &mut Vec<Command>,
) -> bool {
    ui.add_space(8.0);
    let buttons = |ui: &mut Ui| answers.iter().map(|(words, _)| ui.button(*words)).collect();
    let buttons: Vec<egui::Response> = ui.horizontal(buttons).inner;
    if ui.memory(|memory| memory.focused().is_none()) {
        buttons[0].request_focus();
    }
    let pressed = answers.into_iter().zip(buttons).find(|(_, button)| button.clicked());
    pressed.map(|((_, command), _)| commands.extend(command)).is_some()
}

/// One line of a grid.
pub fn row<T>(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui) -> T) {
    ui.weak(title);
    ui.horizontal(contents);
    ui.end_row();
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

/// A list of opponents, and then "another person".
pub fn opponent<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut Option<T>,
    offered: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) {
    let words = |opponent: &Option<T>| opponent.as_ref().map_or("another person".into(), &name);
    let list = egui::ComboBox::from_id_salt("opponent").height(400.0).width(150.0);
    row(ui, "Opponent", |ui| {
        list.selected_text(words(chosen)).show_ui(ui, |ui| {
            for opponent in offered.into_iter().map(Some).chain([None]) {
                let words = words(&opponent);
                ui.selectable_value(chosen, opponent, words);
            }
        })
    });
}

/// A game's own ways to move, and then what holds for all.
pub fn help(ui: &mut Ui, own: &[(&str, &str)]) {
    ui.heading("Pointer and keys");
    Grid::new("help").num_columns(2).show(ui, |ui| {
        for (what, how) in own.iter().chain(&HELP) {
            ui.weak(*what);
            ui.add(Label::new(*how).wrap());
            ui.end_row();
        }
    });
}

pub fn trouble(ui: &mut Ui, words: &str) {
    ui.heading("Something went wrong");
    ui.label(words);
}

/// The settings of every game, and then its `own`. It gives them if they have been changed.
pub fn settings(
    ui: &mut Ui,
    preferences: &Preferences,
    own: impl FnOnce(&mut Ui, &mut Settings),
) -> Option<Settings> {
    let before = &preferences.settings;
    let mut settings = before.clone();
    let speeds = [
        (Speed::Slow, "Slow"),
        (Speed::Normal, "Normal"),
        (Speed::Fast, "Fast"),
        (Speed::Instant, "None"),
    ];
    ui.heading("Settings");
    Grid::new("settings").show(ui, |ui| {
        one_of(ui, "Animation", &mut settings.speed, &speeds);
        one_of(
            ui,
            "Picture",
            &mut settings.quality,
            &[(Quality::High, "Fine"), (Quality::Low, "Quick")],
        );
        own(ui, &mut settings);
    });
    ui.small(format!("Drawn with {}.", preferences.renderer));
    (settings != *before).then_some(settings)
}

/// What to tell the player of a failure to save the game.
pub fn unsaved(fault: &FileError) -> String {
    format!("The game is not being saved: {fault}.\n\nGame > Save as can keep it elsewhere.")
}
