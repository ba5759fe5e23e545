//! All that the panels may read of the table.

use egui::Color32;
use sheshbesh_play::backgammon::game::{Draft, Seat, Situation};
use sheshbesh_play::internal::backgammon::{Controller, Prompt};
use sheshbesh_play::internal::desk::{Desk, Room};

use super::case::Palette;
use super::layout::NEAR;
use crate::controls::sheet::rgb;
use crate::settings::Preferences;
use crate::words::t;

pub struct Glance<'a> {
    pub controller: &'a Controller,
    pub desk: &'a Desk,
    pub preferences: &'a Preferences,
    /// The last thing that happened, or went wrong.
    pub notice: &'a str,
    /// What a person can do now, in the game or in a problem. There is nothing while a hand moves,
    /// or something is worked out.
    pub prompt: Option<Prompt>,
    /// The play that is being made there.
    pub draft: Option<&'a Draft>,
    pub is_throwing: bool,
    /// While files are being added to the history: how many are done, and how many there are.
    pub adding: Option<[usize; 2]>,
    /// Whose checkers the editor adds.
    pub placing: Seat,
}

impl Glance<'_> {
    /// The situation on the board, unless it has none or an impossible one.
    pub fn shown(&self) -> Option<Situation> {
        self.desk.room_on_board().map_or(Some(self.controller.now()), Room::situation)
    }

    /// Whether a person has a play or a cube action to choose.
    pub fn is_deciding(&self) -> bool {
        matches!(self.prompt, Some(Prompt::RollOrDouble | Prompt::Answer | Prompt::Play(_)))
    }

    /// What a player on the board is called.
    pub fn name(&self, seat: Seat) -> &str {
        let is_near = seat == NEAR;
        match self.desk.room_on_board() {
            None => self.controller.name(seat),
            Some(Room::Review(review)) => &review.judged().record.names()[seat.index()],
            Some(Room::Mistakes(_) | Room::Practice(_)) if is_near => t("you"),
            Some(Room::Mistakes(mistakes)) => &mistakes.current().opponent,
            Some(Room::Practice(_)) => t("opponent"),
            Some(_) if is_near => t("bottom"),
            Some(_) => t("top"),
        }
    }

    /// The colour of a player's checkers.
    pub fn colour(&self, seat: Seat) -> Color32 {
        let settings = &self.preferences.settings;
        let is_dark = (seat == NEAR) == settings.dark_checkers;
        rgb(Palette::from(settings.colours).checker_colours[usize::from(is_dark)])
    }
}
