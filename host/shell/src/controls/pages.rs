//! The dialogs that every game has: settings, help, the rules, and About.

use egui::{RichText, Slider, Ui};

use super::dialog::{form, one_of, row};
use super::sheet::ACCENT;
use crate::scene::Quality;
use crate::settings::{Preferences, Settings, Speed};
use crate::words::{Language, say, t};

const NOTICES: &str = include_str!("notices.txt");
/// A packaged crate holds nothing from outside its folder, so this is a copy. `.ci/run` compares it.
const LICENCE: &str = include_str!("../../LICENSE-MIT");

/// A game's own ways to move, and then what holds for all.
pub fn help(ui: &mut Ui, own: &[(&str, &str)]) {
    let common = [
        (t("turn-the-board"), t("drag-with-the-right-button")),
        (t("zoom"), t("the-wheel-or-and")),
        (t("any-control"), t("tab-goes-round-space-presses")),
    ];
    ui.heading(t("pointer-and-keys"));
    form(ui, |ui| {
        for (what, how) in own.iter().chain(&common) {
            ui.label(RichText::new(*what).small().color(ACCENT));
            ui.add_space(-5.0);
            ui.label(*how);
        }
    });
}

/// Each line of the text is a paragraph, and the first is the goal.
pub fn rules(ui: &mut Ui, game: &str, text: &str) {
    ui.heading(game);
    form(ui, |ui| {
        let mut paragraphs = text.lines();
        ui.label(RichText::new(paragraphs.next().unwrap_or_default()).color(ACCENT));
        paragraphs.for_each(|paragraph| _ = ui.label(paragraph));
    });
}

pub fn about(ui: &mut Ui) {
    ui.heading(concat!("sheshbesh ", env!("CARGO_PKG_VERSION")));
    form(ui, |ui| {
        ui.label(t("about-the-program"));
        ui.label(t("about-translations"));
        ui.vertical(|ui| {
            for paragraph in [NOTICES, LICENCE].into_iter().flat_map(|text| text.split("\n\n")) {
                ui.small(paragraph.trim().replace('\n', " "));
            }
        });
    });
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
        (Speed::Slow, t("slow")),
        (Speed::Normal, t("normal")),
        (Speed::Fast, t("fast")),
        (Speed::Instant, t("none")),
    ];
    let languages =
        Language::all().iter().map(|language| (Some(language.code.to_owned()), language.name()));
    let languages: Vec<_> = [(None, t("the-systems"))].into_iter().chain(languages).collect();
    ui.heading(t("settings"));
    form(ui, |ui| {
        one_of(ui, t("language"), &mut settings.language, &languages);
        row(ui, t("volume"), |ui| ui.add(Slider::new(&mut settings.volume, 0..=100).step_by(10.0)));
        one_of(ui, t("animation"), &mut settings.speed, &speeds);
        one_of(ui, t("hands"), &mut settings.hands, &[(true, t("shown")), (false, t("hidden"))]);
        one_of(
            ui,
            t("picture"),
            &mut settings.quality,
            &[(Quality::High, t("fine")), (Quality::Low, t("quick"))],
        );
        own(ui, &mut settings);
        ui.small(say!("drawn-with", renderer = preferences.renderer));
    });
    (settings != *before).then_some(settings)
}
