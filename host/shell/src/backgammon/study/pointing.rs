//! Which of the listed plays is shown on the board.

use egui::{Key, Response};
use sheshbesh_engine::backgammon::{Candidate, Dice};
use sheshbesh_play::backgammon::game::Action;
use sheshbesh_play::internal::desk::{Aspect, Inquiry, Subject};

use super::super::command::Command;
use crate::controls::keys::{Offer, offer};
use crate::controls::sheet::is_pointed_at;
use crate::words::t;

#[derive(Clone, Copy, PartialEq)]
pub struct Pointed {
    pub play: Candidate,
    /// Its roll, if that is not the position's own.
    pub dice: Option<Dice>,
}

#[derive(Default)]
pub struct Pointing {
    /// Under the pointer, in this frame.
    pub(super) hovered: Option<Pointed>,
    /// By a click or a key.
    pub(super) chosen: Option<Pointed>,
    /// Whether a key has chosen it since its row was last shown.
    pub(super) is_fresh: bool,
    /// What they belong to.
    about: Option<(Subject, Aspect)>,
}

impl Pointing {
    pub fn shown(&self, inquiry: &Inquiry) -> Option<Pointed> {
        self.hovered.or(self.chosen(inquiry)).filter(|_| self.about == Some(about(inquiry)))
    }

    fn chosen(&self, inquiry: &Inquiry) -> Option<Pointed> {
        self.chosen.filter(|_| self.about == Some(about(inquiry)))
    }

    /// Makes the play that has been chosen in a hint, or else the best.
    pub fn hint_offer(&self, inquiry: &Inquiry) -> Option<Offer<Command>> {
        let chosen = self.chosen(inquiry).filter(|chosen| chosen.dice.is_none());
        let words = if chosen.is_some() { t("make-this-play") } else { t("make-the-best-play") };
        let play = chosen.map_or(*inquiry.rows().first()?.candidate(), |chosen| chosen.play);
        Some(offer(words, Key::J, Command::act(Action::Play(play))))
    }

    pub fn begin_frame(&mut self, inquiry: Option<&Inquiry>) {
        self.hovered = None;
        if std::mem::replace(&mut self.about, inquiry.map(about)) != self.about {
            self.chosen = None;
        }
    }

    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn choose(&mut self, inquiry: &Inquiry, row: usize) {
        self.chosen = listed(inquiry).get(row).copied();
        self.is_fresh = true;
    }

    /// After the last comes none.
    pub fn choose_next(&mut self, inquiry: &Inquiry) {
        let present = listed(inquiry).into_iter().position(|play| Some(play) == self.chosen);
        self.choose(inquiry, present.map_or(0, |row| row + 1));
    }

    /// Follows what the pointer does to a row. A second click lets go of it.
    pub(super) fn follow(&mut self, play: Pointed, response: &Response) {
        if is_pointed_at(response) {
            self.hovered = Some(play);
        }
        if response.clicked() {
            self.chosen = Some(play).filter(|&play| self.chosen != Some(play));
        }
    }
}

fn about(inquiry: &Inquiry) -> (Subject, Aspect) {
    (inquiry.subject(), inquiry.aspect())
}

/// The plays in the tab that is open.
pub(super) fn listed(inquiry: &Inquiry) -> Vec<Pointed> {
    match inquiry.aspect() {
        Aspect::Rolls => inquiry
            .rolls()
            .iter()
            .map(|roll| Pointed { play: roll.play, dice: Some(roll.dice) })
            .collect(),
        _ => inquiry
            .rows()
            .iter()
            .map(|row| Pointed { play: *row.candidate(), dice: None })
            .collect(),
    }
}
