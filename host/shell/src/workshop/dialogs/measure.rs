//! A pupil's duel with another player.

use egui::{RichText, Ui};
use sheshbesh_play::internal::workshop::{Duel, Pupil, Rival, Workshop};

use super::super::command::{Command, WorkCommand};
use super::super::labels;
use crate::controls::dialog::{self, one_of};
use crate::controls::sheet::{self, ACCENT};
use crate::words::{say, t};

/// Returns whether it is done.
pub fn show(
    ui: &mut Ui,
    workshop: &Workshop,
    pupil: &Pupil,
    rival: &mut Rival,
    commands: &mut Vec<Command>,
) -> bool {
    let is_classmate =
        |other: &&Pupil| other.school.game() == pupil.school.game() && other.file != pupil.file;
    let classmates =
        workshop.pupils().iter().filter(is_classmate).map(|other| Rival::Pupil(other.file.clone()));
    let levels = pupil.school.levels().into_iter().map(Rival::Level).collect();
    let networks = [Rival::BuiltIn].into_iter().chain(classmates).collect();
    ui.heading(say!("measure-pupil", name = pupil.name()));
    dialog::form(ui, |ui| {
        sheet::compact(ui);
        for (title, rivals) in [(t("against-a-level"), levels), (t("or-a-network"), networks)] {
            choose(ui, title, rival, rivals);
        }
        if let Some(duel) = &workshop.duel {
            show_duel(ui, pupil, duel);
        }
    });
    let mut chosen = Vec::new();
    let is_pressed = dialog::answers(
        ui,
        vec![(t("start"), Some(rival.clone())), (t("close"), None)],
        &mut chosen,
    );
    let is_done = is_pressed && chosen.is_empty();
    commands.extend(chosen.into_iter().map(|rival| Command::Work(WorkCommand::Measure(rival))));
    is_done
}

fn choose(ui: &mut Ui, title: &str, chosen: &mut Rival, rivals: Vec<Rival>) {
    let names = Vec::from_iter(rivals.iter().map(labels::rival));
    one_of(
        ui,
        title,
        chosen,
        &Vec::from_iter(rivals.into_iter().zip(names.iter().map(String::as_str))),
    );
}

fn show_duel(ui: &mut Ui, pupil: &Pupil, duel: &Duel) {
    ui.add_space(6.0);
    sheet::progress_bar(ui, 14.0, duel.done());
    let Some((score, margin)) = duel.score() else { return };
    let name = pupil.name();
    let rival = labels::rival(&duel.rival);
    let verdict = match score - 0.5 {
        lead if lead > margin => say!("is-stronger-than", name = name, rival = rival),
        lead if lead < -margin => say!("is-weaker-than", name = name, rival = rival),
        _ => say!("is-close-to", name = name, rival = rival),
    };
    ui.label(RichText::new(verdict).size(17.0).color(ACCENT));
    let [score, margin] = [score, margin.max(0.01)].map(|share| format!("{:.0}", 100.0 * share));
    ui.label(say!("scores-in-games", score = score, margin = margin, games = duel.games()));
}
