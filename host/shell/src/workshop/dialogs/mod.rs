//! The workshop's questions.

mod chip;
mod measure;
mod new_pupil;

use egui::Ui;
use sheshbesh_play::internal::workshop::{Rival, Workshop};

use super::command::{Command, Question, WorkCommand};
use crate::controls::{FilePicker, dialog, pages};
use crate::settings::Preferences;
use crate::words::{say, t};
use chip::Chip;
use new_pupil::NewPupil;

pub enum Dialog {
    NewPupil(NewPupil),
    Open(FilePicker),
    Remove,
    Measure(Rival),
    Chip(Chip),
    Settings,
    Help,
    Trouble(String),
}

impl Dialog {
    pub fn of(question: Question, workshop: &Workshop, game: &'static str) -> Self {
        match question {
            Question::NewPupil => Self::NewPupil(NewPupil::new(workshop, game)),
            Question::Open => Self::Open(FilePicker::opening(&["safetensors"], None)),
            Question::Remove => Self::Remove,
            Question::Measure => Self::Measure(Rival::BuiltIn),
            Question::Round => Self::Chip(Chip::new(workshop)),
            Question::Settings => Self::Settings,
            Question::Help => Self::Help,
        }
    }

    /// Returns whether it is done.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workshop: &Workshop,
        preferences: &Preferences,
        commands: &mut Vec<Command>,
    ) -> bool {
        let answers = match (self, workshop.chosen()) {
            (Self::NewPupil(form), _) => return form.show(ui, workshop, commands),
            (Self::Open(picker), _) => {
                ui.heading(t("open-a-run"));
                return picker.show(ui, commands, |file| Command::Work(WorkCommand::Open(file)));
            }
            (Self::Measure(rival), Some(pupil)) => {
                return measure::show(ui, workshop, pupil, rival, commands);
            }
            (Self::Chip(form), Some(pupil)) => return form.show(ui, workshop, pupil, commands),
            (Self::Remove, Some(pupil)) => {
                ui.heading(say!("remove-pupil", name = pupil.name()));
                ui.label(if workshop.owns(pupil) {
                    t("its-files-are-deleted")
                } else {
                    t("its-files-stay")
                });
                vec![(t("keep-it"), None), (t("remove"), Some(Command::Work(WorkCommand::Remove)))]
            }
            (Self::Measure(_) | Self::Chip(_) | Self::Remove, None) => return true,
            (Self::Settings, _) => {
                commands.extend(pages::settings(ui, preferences, |_, _| ()).map(Command::Change));
                vec![(t("close"), None)]
            }
            (Self::Help, pupil) => {
                let file =
                    pupil.map(|pupil| say!("its-checkpoint-is", file = pupil.file.display()));
                let text = [t("about-the-workshop"), t("how-it-learns"), &file.unwrap_or_default()]
                    .join("\n");
                pages::rules(ui, t("workshop"), &text);
                vec![(t("close"), None)]
            }
            (Self::Trouble(words), _) => {
                dialog::trouble(ui, words);
                vec![(t("go-on"), None)]
            }
        };
        dialog::answers(ui, answers, commands)
    }
}
