//! The rules, for a newcomer.

use egui::Ui;
use sheshbesh_play::backgammon::game::Variant;

use super::super::labels;
use crate::controls::pages;
use crate::words::t;

pub fn show(ui: &mut Ui, variant: Variant) {
    let own: &[&str] = match variant {
        Variant::Tavla => &[t("rules-tavla")],
        Variant::Nackgammon => &[t("rules-nackgammon"), t("rules-cube")],
        _ => &[t("rules-cube")],
    };
    pages::rules(
        ui,
        labels::variant(variant),
        &[&[t("rules-backgammon")], own].concat().join("\n"),
    );
}
