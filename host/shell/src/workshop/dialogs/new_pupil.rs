//! Starting an opponent from nothing.

use egui::{RichText, TextEdit, Ui};
use sheshbesh_play::internal::workshop::{Size, Workshop};

use super::super::command::{Command, WorkCommand};
use super::super::labels;
use crate::controls::bars::{GAMES, game_name};
use crate::controls::dialog::{self, one_of};
use crate::controls::sheet::{self, BAD};
use crate::words::{say, t};

/// The lengths on offer.
const MINUTES: [u32; 5] = [2, 10, 30, 120, 480];

pub struct NewPupil {
    game: &'static str,
    name: String,
    size: Size,
    minutes: u32,
}

impl NewPupil {
    pub fn new(workshop: &Workshop, game: &'static str) -> Self {
        let mut names = (1..).map(|number: u32| format!("{} {number}", t("pupil")));
        let is_free = |name: &String| workshop.pupils().iter().all(|pupil| pupil.name() != *name);
        let name = names.find(is_free).unwrap_or_default();
        Self { game, name, size: Size::Small, minutes: MINUTES[0] }
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, workshop: &Workshop, commands: &mut Vec<Command>) -> bool {
        ui.heading(t("a-new-pupil"));
        dialog::form(ui, |ui| {
            sheet::compact(ui);
            ui.label(t("about-the-workshop"));
            ui.add_space(6.0);
            one_of(ui, t("game"), &mut self.game, &GAMES.map(|game| (game, game_name(game))));
            dialog::row(ui, t("name"), |ui| {
                ui.add(TextEdit::singleline(&mut self.name).desired_width(180.0))
            });
            self.choose_size(ui, workshop);
            let lengths = MINUTES.map(|minutes| labels::duration(60.0 * f64::from(minutes)));
            let lengths =
                Vec::from_iter(MINUTES.into_iter().zip(lengths.iter().map(String::as_str)));
            one_of(ui, t("learns-for"), &mut self.minutes, &lengths);
        });
        if let Err(refusal) = workshop.check_name(self.game, &self.name) {
            ui.label(RichText::new(labels::refusal(&refusal)).color(BAD));
            return dialog::answers(ui, vec![(t("cancel"), None)], commands);
        }
        let &mut Self { game, size, minutes, .. } = self;
        let start =
            WorkCommand::Enrol { game, name: self.name.clone(), size, minutes: minutes.into() };
        dialog::answers(
            ui,
            vec![(t("start"), Some(Command::Work(start))), (t("cancel"), None)],
            commands,
        )
    }

    fn choose_size(&mut self, ui: &mut Ui, workshop: &Workshop) {
        let sizes =
            [(Size::Small, t("small")), (Size::Medium, t("medium")), (Size::Large, t("large"))];
        one_of(ui, t("size"), &mut self.size, &sizes);
        let school = workshop.schools.iter().find(|school| school.game() == self.game);
        let bytes = labels::size(school.map_or(0, |school| school.bytes(self.size)));
        let words = match self.size {
            Size::Small => say!("a-small-network", size = bytes),
            Size::Medium => say!("a-medium-network", size = bytes),
            Size::Large => say!("a-large-network", size = bytes),
        };
        dialog::row(ui, "", |ui| ui.weak(words));
    }
}
