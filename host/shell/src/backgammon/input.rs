//! Moving checkers with the pointer or the arrow keys.

use anyhow::Result;
use glam::Vec2;
use sheshbesh_play::backgammon::game::Phase;

use super::dialogs::Dialog;
use super::layout::{BAR_EDGE, FELT_EDGE, THICKNESS};
use super::table::{Command, Table};
use crate::hand::HOVER;
use crate::scene::Lens;
use crate::window::{Gesture, Tabletop};

/// A checker in a person's hand.
pub struct Holding {
    from: u8,
    pub targets: Vec<u8>,
    /// Whether the button that lifted it is still down.
    dragging: bool,
}

impl Table {
    pub fn follow(&mut self, gesture: Gesture, lens: &Lens) -> Result<()> {
        let seat = self.now().on_roll();
        let (Gesture::Hover(pixel) | Gesture::Press(pixel) | Gesture::Release(pixel)) = gesture
        else {
            self.view.guided.take_if(|_| self.holding.is_none());
            return Ok(());
        };
        (self.view.guided, self.cursor) =
            (Some((seat, lens.point_at(pixel, HOVER).truncate())), None);
        let at = lens.point_at(pixel, THICKNESS).truncate();
        let place = self.view.layout.place_at(seat, at);
        match (gesture, &mut self.holding) {
            // A click lifts a checker and a second one sets it down; a drag does both.
            (Gesture::Release(_), Some(holding))
                if holding.dragging && place == Some(holding.from) =>
            {
                holding.dragging = false
            }
            (Gesture::Release(_), Some(Holding { dragging: true, .. }))
            | (Gesture::Press(_), Some(_)) => self.set_down(place),
            (Gesture::Press(_), None) => return self.press(at, place),
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, at: Vec2, place: Option<u8>) -> Result<()> {
        let in_the_middle = at.y.abs() < 2.6 && (BAR_EDGE..FELT_EDGE).contains(&at.x.abs());
        // A die may lie on a point, and must not keep its checkers from being lifted.
        let is_moving = self.draft.as_ref().is_some_and(|draft| draft.finished().is_none());
        if !self.is_ready() {
        } else if self.view.is_on_cube(at) && self.now().may_double() && !self.needs_dice() {
            self.dialog = Some(Dialog::Double);
        } else if (in_the_middle || self.view.is_on_dice(at))
            && !is_moving
            && !matches!(self.now().phase(), Phase::Over(_))
        {
            return self.play(Command::Proceed);
        } else if let Some(place) = place {
            self.lift(place, true);
        }
        Ok(())
    }

    fn lift(&mut self, from: u8, dragging: bool) {
        let Some(draft) = &self.draft else { return };
        let targets = draft.targets(from);
        if !targets.is_empty() {
            self.view.lift(self.now().on_roll(), from);
            self.holding = Some(Holding { from, targets, dragging });
        } else if draft.position().on_roll().on(from) > 0 && from > 0 {
            self.notice = "That checker cannot move.".into();
        }
    }

    /// Anywhere but on a target, the checker goes back.
    fn set_down(&mut self, place: Option<u8>) {
        let (Some(holding), Some(draft)) = (self.holding.take(), &mut self.draft) else { return };
        let made = place.and_then(|to| Some((to, draft.make(holding.from, to)?)));
        let (to, steps) = made.unwrap_or((holding.from, Vec::new()));
        self.view.let_go(self.sitting.session.situation().on_roll(), to, &steps);
    }

    pub fn put_back(&mut self) {
        self.set_down(None);
    }

    /// Goes round the checkers that can move or, with one in the hand, round its targets.
    pub fn move_cursor(&mut self, by: i32) {
        let Some(draft) = &self.draft else { return };
        let places = self
            .holding
            .as_ref()
            .map_or_else(|| draft.sources(), |holding| holding.targets.clone());
        let index = places
            .iter()
            .position(|&place| Some(place) == self.cursor)
            .map_or(by.min(0), |index| index as i32 + by);
        self.cursor = places.get(index.rem_euclid(places.len().max(1) as i32) as usize).copied();
        let (seat, extra) = (self.now().on_roll(), u8::from(self.holding.is_some()));
        self.view.guided =
            self.cursor.map(|place| (seat, self.view.top(seat, place, extra).truncate()));
    }

    pub fn select(&mut self) {
        match (self.cursor.take(), &self.holding) {
            (Some(place), None) => self.lift(place, false),
            (place, _) => self.set_down(place),
        }
        self.move_cursor(0);
    }
}
