//! Everything around the table: the bars, the side panel, the field for typing, and any dialog.

use egui::{Key, TextEdit, Ui};
use sheshbesh_play::internal::backgammon::Prompt;

use super::command::Command;
use super::dialogs::Dialog;
use super::errands::Errand;
use super::glance::Glance;
use super::study::{self, Pointing};
use super::{menus, status};
use crate::controls::{bars, dialog, keys};

/// As the command line calls the game.
pub const GAME: &str = "backgammon";

#[derive(Default)]
pub struct Panels {
    pub dialog: Option<Dialog>,
    /// A move or a roll being typed.
    pub typing: Option<String>,
    pub pointing: Pointing,
}

impl Panels {
    /// Lays them out, and returns what the person has asked for.
    pub fn show(&mut self, ui: &mut Ui, glance: &Glance) -> Vec<Command> {
        self.pointing.begin_frame(glance.desk.inquiry());
        let mut commands = self.read_keys(ui, glance);
        commands.extend(dropped(ui).map(Command::Errand));
        commands.extend(bars::top(ui, Some(GAME), menus::menus(glance), |line| {
            status::show_players(line, glance)
        }));
        bars::bottom(ui, status::status(glance), |ui| {
            for offer in menus::buttons(glance) {
                let button =
                    bars::button(&offer).selected(matches!(offer.command, Command::Proceed));
                commands.extend(ui.add(button).clicked().then_some(offer.command));
            }
            commands.extend(self.entry(ui, glance));
        });
        if let Some(room) = glance.desk.room() {
            study::show(ui, room, glance, &mut self.pointing, &mut commands);
        }
        let is_over = matches!(glance.prompt, Some(Prompt::NextGame | Prompt::MatchOver));
        if let Some(headline) = status::headline(glance.controller).filter(|_| is_over) {
            bars::banner(ui, &headline);
        }
        self.dialog.take_if(|open| {
            dialog::show(ui.ctx(), open.width(), |ui| open.show(ui, glance, &mut commands))
        });
        commands
    }

    fn read_keys(&self, ui: &Ui, glance: &Glance) -> Vec<Command> {
        let is_typing = ui.ctx().egui_wants_keyboard_input();
        // The field for real dice takes digits alone, so the menus' keys go on working beside it.
        let is_typing_a_move = is_typing && glance.prompt != Some(Prompt::Dice);
        if self.dialog.is_some() || is_typing_a_move || egui::Popup::is_any_open(ui.ctx()) {
            return Vec::new();
        }
        let events = ui.input(|input| input.events.clone());
        events
            .iter()
            .flat_map(|event| menus::commands_for(event, glance, &self.pointing, is_typing))
            .collect()
    }

    /// The field for a typed move or real dice, when one is wanted.
    fn entry(&mut self, ui: &mut Ui, glance: &Glance) -> Option<Command> {
        let for_dice = glance.prompt? == Prompt::Dice;
        if self.dialog.is_some() || self.typing.is_none() && !for_dice {
            return None;
        }
        let text = self.typing.get_or_insert_default();
        text.retain(|letter| !for_dice || letter.is_ascii_digit());
        let example = if for_dice { "31" } else { "24/18 13/9" };
        if keys::field(ui, TextEdit::singleline(text).hint_text(example).desired_width(150.0)) {
            return Some(Command::Typed(std::mem::take(text)));
        }
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        (is_escaped && !for_dice).then_some(Command::Cancel)
    }
}

/// One file that is dropped on the window is opened. Several, or a folder, are for the history.
fn dropped(ui: &Ui) -> Option<Errand> {
    let paths: Vec<_> = ui
        .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
    match &paths[..] {
        [] => None,
        [file] if !file.is_dir() => Some(Errand::Open(file.clone())),
        _ => Some(Errand::ListPlayers(paths)),
    }
}
