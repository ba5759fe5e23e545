//! The look of the menus and panels.

use std::num::NonZero;

use egui::{Color32, TextStyle};

use crate::words::fonts;

pub fn apply(context: &egui::Context) {
    fonts::add_built_in(context);
    // A new dialog is measured before it is first drawn.
    context.options_mut(|options| options.max_passes = NonZero::new(4).expect("it is not zero"));
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        for (kind, size) in [
            (TextStyle::Body, 15.0),
            (TextStyle::Button, 15.0),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 20.0),
        ] {
            style.text_styles.entry(kind).and_modify(|font| font.size = size);
        }
        style.spacing.button_padding = egui::vec2(10.0, 4.0);
        style.spacing.item_spacing = egui::vec2(10.0, 6.0);
        style.spacing.interact_size.y = 25.0;
        style.spacing.scroll =
            egui::style::ScrollStyle { bar_width: 7.0, ..egui::style::ScrollStyle::solid() };
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        // Fades and a blinking cursor would keep an idle table drawing.
        style.animation_time = 0.0;
        style.visuals.text_cursor.blink = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(26, 21, 18);
        visuals.window_fill = Color32::from_rgb(36, 30, 26);
        visuals.selection.bg_fill = Color32::from_rgb(150, 106, 40);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.popup_shadow = egui::Shadow::NONE;
        visuals.window_shadow = egui::Shadow::NONE;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(222, 212, 196);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_rgb(238, 230, 216);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(70, 57, 47);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(70, 57, 47);
    });
}
