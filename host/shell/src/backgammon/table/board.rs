//! Keeping the view in line with the game, or with the room that has the board.

use sheshbesh_engine::backgammon::game::Setup;
use sheshbesh_play::backgammon::game::{Draft, Phase, Situation};
use sheshbesh_play::backgammon::study::Decision;
use sheshbesh_play::internal::desk::{Aspect, Inquiry, Room};

use super::super::layout::NEAR;
use super::super::staging;
use super::super::study::Pointed;
use super::super::view::Marks;
use super::{Table, turn};
use crate::scene::Camera;

impl Table {
    /// A situation with the player at the bottom in the near seat.
    pub(super) fn as_seen(&self, situation: Situation) -> Situation {
        let on_roll = situation.on_roll();
        situation.with_on_roll(if self.desk.bottom() == NEAR { on_roll } else { on_roll.other() })
    }

    fn pointed(&self) -> Option<Pointed> {
        self.panels.pointing.shown(self.desk.inquiry()?)
    }

    /// All but the checkers of the room that has the board.
    fn terms_of_room(&self) -> Option<Setup> {
        let situation = match self.desk.room_on_board()? {
            Room::Editor(editor) => return Some(editor.terms()),
            room => room.situation().unwrap_or(Situation::start(self.controller.now().rules())),
        };
        let mut terms = self.as_seen(situation).setup();
        terms.phase =
            self.pointed().and_then(|pointed| pointed.dice).map_or(terms.phase, Phase::ToMove);
        Some(terms)
    }

    pub(super) fn update_view(&mut self) {
        let terms = self.terms_of_room();
        if std::mem::replace(&mut self.staged, terms) != terms {
            self.view.interrupt();
        }
        self.view.stage.layout.mirrored = self.preferences.settings.mirrored;
        self.view.stage.is_flipped = self.desk.bottom() != NEAR;
        if let (Some(Room::Editor(editor)), Some(terms)) = (self.desk.room(), terms) {
            if !self.placing.is_carrying {
                self.view.stage.set_out(&terms, *editor.checkers(), terms.on_roll);
            }
            self.view.marks = Marks {
                seat: Some(self.placing.seat),
                cursor: self.placing.cursor,
                ..Marks::default()
            };
            return;
        }
        let in_room = terms.and_then(|terms| terms.checked().ok());
        let now = in_room.unwrap_or(self.controller.now());
        let targets = self.input.targets();
        let pointed = self.pointed().filter(|_| targets.is_none());
        // A play's arrows start from where the checkers were before the turn.
        let draft = turn(&self.controller, &self.desk).draft.filter(|_| pointed.is_none());
        if self.view.is_idle() && targets.is_none() {
            let counted_by =
                in_room.map_or(staging::counted_by(&self.controller), |shown| shown.on_roll());
            self.view.stage.settle(&now, draft.map_or(now.position(), Draft::position), counted_by);
        }
        let is_unmoved = draft.is_none_or(Draft::is_empty);
        let inquiry = self.desk.inquiry().filter(|_| is_unmoved && targets.is_none());
        self.view.marks = Marks {
            seat: Some(now.on_roll()),
            targets: targets.unwrap_or_default().to_vec(),
            cursor: self.input.cursor,
            next_die: draft
                .and_then(|draft| self.input.next_die(draft))
                .filter(|_| self.view.is_idle()),
            last: self
                .controller
                .session()
                .record()
                .last_play()
                .filter(|_| is_unmoved && in_room.is_none()),
            ..inquiry.map(|inquiry| arrows(inquiry, pointed)).unwrap_or_default()
        };
    }

    /// Moves the hands. One follows the pointer only while a person has something to do with it.
    pub(super) fn animate(&mut self, seconds: f32, camera: &Camera) -> bool {
        let pointer = self.view.stage.guided;
        let to_act = self.controller.now().to_act();
        let follower = match self.desk.room_on_board() {
            _ if self.panels.dialog.is_some() => None,
            None => Some(to_act).filter(|&seat| self.controller.is_person(seat)),
            Some(Room::Editor(_)) => {
                pointer.map(|(seat, _)| seat).filter(|_| self.placing.is_carrying)
            }
            Some(_) => self.prompt().map(|_| NEAR),
        };
        self.view.stage.guided = follower.zip(pointer.map(|(_, at)| at));
        let is_moving = self.view.advance(self.preferences.settings.speed.apply(seconds), camera);
        self.view.stage.guided = pointer;
        is_moving
    }
}

/// The play that is pointed at alone, or else the best and the one that was made.
fn arrows(inquiry: &Inquiry, pointed: Option<Pointed>) -> Marks {
    let made = inquiry.subject().made;
    let made = made.as_ref().and_then(Decision::play);
    let best = inquiry.rows().first();
    let is_best = |play| best.is_some_and(|best| best.is(Some(play)));
    let mut marks = Marks::default();
    match &pointed {
        Some(Pointed { play, .. }) if is_best(play) => marks.best = Some(*play.play()),
        Some(Pointed { play, .. }) if made.is_some_and(|made| made.result() == play.result()) => {
            marks.mistake = Some(*play.play())
        }
        Some(Pointed { play, .. }) => marks.rival = Some(*play.play()),
        None if inquiry.aspect() == Aspect::Rolls => {}
        None => {
            marks.best = best.map(|best| *best.candidate().play());
            marks.mistake =
                made.filter(|made| best.is_some() && !is_best(made)).map(|made| *made.play());
        }
    }
    marks
}
