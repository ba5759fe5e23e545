//! Rounding a pupil, and saving or flashing what comes of it.

use egui::{Button, RichText, TextEdit, Ui};
use sheshbesh_play::internal::DeviceSpec;
use sheshbesh_play::internal::workshop::{Flashing, Pupil, Rounded, Rounding, Workshop};

use super::super::command::{Command, WorkCommand};
use super::super::labels;
use crate::controls::FilePicker;
use crate::controls::dialog::{self, one_of};
use crate::controls::sheet::{self, BAD, GOOD};
use crate::window::{Guest, Request};
use crate::words::{say, t};

pub struct Chip {
    is_simulated: bool,
    port: String,
    ports: Vec<String>,
    picker: Option<FilePicker>,
}

impl Chip {
    pub fn new(workshop: &Workshop) -> Self {
        // No port is chosen unasked: anything at all may be at the other end of one.
        Self {
            is_simulated: true,
            port: String::new(),
            ports: workshop.programmer.ports(),
            picker: None,
        }
    }

    /// Returns whether it is done.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workshop: &Workshop,
        pupil: &Pupil,
        commands: &mut Vec<Command>,
    ) -> bool {
        ui.heading(say!("pupil-in-integers", name = pupil.name()));
        if let Some(picker) = &mut self.picker {
            let is_done = picker.show(ui, commands, |file| Command::Work(WorkCommand::Save(file)));
            self.picker.take_if(|_| is_done);
            return false;
        }
        let ready = workshop
            .rounding
            .as_ref()
            .and_then(|rounding| Some((rounding, rounding.rounded.as_ref()?)));
        let Some((rounding, rounded)) = ready else {
            ui.label(t("rounding-and-comparing"));
            return dialog::answers(ui, vec![(t("cancel"), None)], commands);
        };
        dialog::form(ui, |ui| {
            sheet::compact(ui);
            show_cost(ui, rounded);
            ui.add_space(6.0);
            ui.add_enabled_ui(!rounding.is_sending(), |ui| self.choose_device(ui, workshop));
            show_flashing(ui, rounding);
        });
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| self.buttons(ui, workshop, pupil, rounding, commands)).inner
    }

    fn choose_device(&mut self, ui: &mut Ui, workshop: &Workshop) {
        let kinds = [(true, t("the-simulated-board")), (false, t("a-board-on-a-port"))];
        one_of(ui, t("flash-it-into"), &mut self.is_simulated, &kinds);
        if self.is_simulated {
            return;
        }
        dialog::row(ui, t("port"), |ui| {
            ui.add(TextEdit::singleline(&mut self.port).desired_width(130.0));
            if ui.button(t("look-again")).clicked() {
                self.ports = workshop.programmer.ports();
            }
            for port in &self.ports {
                ui.selectable_value(&mut self.port, port.clone(), port);
            }
            if self.ports.is_empty() {
                ui.weak(t("no-port-is-found"));
            }
        });
    }

    /// Returns whether the dialog is to close.
    fn buttons(
        &mut self,
        ui: &mut Ui,
        workshop: &Workshop,
        pupil: &Pupil,
        rounding: &Rounding,
        commands: &mut Vec<Command>,
    ) -> bool {
        let port = self.port.trim();
        let device = if self.is_simulated {
            workshop.simulated_board()
        } else {
            DeviceSpec::Port(port.into())
        };
        let is_ready = !rounding.is_sending() && (self.is_simulated || !port.is_empty());
        let is_flashed = rounding.flashed.as_ref() == Some(&(device.clone(), Flashing::Done));
        let (words, command) = match is_flashed {
            true => (
                t("play-the-board"),
                Command::Window(Request::Play(pupil.school.game(), Guest::Device(device))),
            ),
            false => (t("flash"), Command::Work(WorkCommand::Flash(device))),
        };
        commands.extend(ui.add_enabled(is_ready, Button::new(words)).clicked().then_some(command));
        if ui.button(t("save-as")).clicked() {
            self.picker = Some(FilePicker::saving(&format!("{}.sbw", pupil.name()), &["sbw"]));
        }
        ui.button(t("close")).clicked()
    }
}

fn show_cost(ui: &mut Ui, rounded: &Rounded) {
    let [before, after] =
        [rounded.float_bytes, rounded.weights.len()].map(|bytes| labels::size(bytes as u64));
    ui.label(say!("rounded-from-to", before = before, after = after));
    let error = format!("{:.4}", rounded.equity_error);
    ui.label(say!("rounding-moves-estimates", positions = rounded.positions, error = error));
    if let Some((changed, rating)) = rounded.plays {
        let percent = format!("{:.1}", 100.0 * changed);
        ui.label(say!(
            "rounding-changes-plays",
            percent = percent,
            rating = format!("{rating:.3}")
        ));
    }
}

fn show_flashing(ui: &mut Ui, rounding: &Rounding) {
    match rounding.flashed.as_ref().map(|(_, flashing)| flashing) {
        None => {}
        Some(Flashing::Sending(share)) => sheet::progress_bar(ui, 14.0, *share),
        Some(Flashing::Done) => {
            _ = ui.label(RichText::new(t("the-board-has-taken-it")).color(GOOD))
        }
        Some(Flashing::Failed(cause)) => {
            ui.label(RichText::new(say!("flashing-has-failed", cause = cause)).color(BAD));
        }
    }
}
