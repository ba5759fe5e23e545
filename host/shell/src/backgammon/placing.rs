//! Setting checkers out in the editor, with the pointer or the keys.

use glam::Vec2;
use sheshbesh_engine::backgammon::{BAR, OFF};
use sheshbesh_play::backgammon::game::Seat;
use sheshbesh_play::internal::desk::{Edit, Editor};

use super::command::Placement;
use super::layout::{Layout, NEAR, THICKNESS, side};
use super::view::Stage;
use crate::hand::HOVER;
use crate::scene::Lens;
use crate::window::Gesture;

/// The checkers that lie in a row on a point, and on the bar.
const ROW: u8 = 5;
const BAR_ROW: u8 = 3;

/// A place, as its own seat counts it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Spot {
    seat: Seat,
    place: u8,
}

pub struct Placing {
    /// Whose checkers go onto an empty point.
    pub seat: Seat,
    /// Where the arrow keys are, as that seat counts.
    pub cursor: Option<u8>,
    /// Where the button went down, while it is down.
    pressed: Option<Spot>,
    /// Whether a checker has been dragged away from there.
    pub is_carrying: bool,
}

impl Default for Placing {
    fn default() -> Self {
        Self { seat: NEAR, cursor: None, pressed: None, is_carrying: false }
    }
}

impl Placing {
    /// A click makes a stack as high as where it falls, and a drag moves one checker.
    pub fn follow(
        &mut self,
        gesture: Gesture,
        lens: &Lens,
        editor: &Editor,
        stage: &mut Stage,
    ) -> Option<Edit> {
        let pixel = gesture.pixel()?;
        let at = lens.point_at(pixel, THICKNESS).truncate();
        let Some(from) = self.pressed else {
            if let Gesture::Press(_) = gesture {
                self.pressed = self.spot_at(at, editor, stage.layout);
                self.cursor = None;
            }
            return None;
        };
        let place = stage.layout.place_at(from.seat, at);
        if !self.is_carrying && place != Some(from.place) && count(editor, from) > 0 {
            stage.lift(from.seat, from.place);
            self.is_carrying = true;
        }
        stage.guided =
            self.is_carrying.then(|| (from.seat, lens.point_at(pixel, HOVER).truncate()));
        let Gesture::Release(_) = gesture else { return None };
        self.pressed = None;
        stage.guided = None;
        if std::mem::take(&mut self.is_carrying) {
            stage.empty_hand();
            return Some(Edit::Move(from.seat, from.place, place.unwrap_or(OFF)));
        }
        let wanted = stack_for_click(at, from, count(editor, from), stage.layout);
        (place == Some(from.place)).then_some(Edit::Stack(from.seat, from.place, wanted))
    }

    /// Checkers that are there already decide whose place it is.
    fn spot_at(&self, at: Vec2, editor: &Editor, layout: Layout) -> Option<Spot> {
        let own = Spot { seat: self.seat, place: layout.place_at(self.seat, at)? };
        let nearest = if at.y * side(NEAR) > 0.0 { NEAR } else { NEAR.other() };
        Some(match own.place {
            OFF => Spot { seat: nearest, ..own },
            BAR => Spot { seat: nearest.other(), ..own },
            point => {
                let other = Spot { seat: own.seat.other(), place: BAR - point };
                if count(editor, other) > 0 { other } else { own }
            }
        })
    }

    /// Goes round the points and the bar.
    pub fn move_cursor(&mut self, by: i32) {
        let place = self.cursor.map_or(5, |place| i32::from(place) - 1 - by);
        self.cursor = Some(1 + place.rem_euclid(BAR.into()) as u8);
    }

    pub fn place(&mut self, placement: Placement, editor: &Editor) -> Option<Edit> {
        let present = |place| count(editor, Spot { seat: self.seat, place });
        let wanted = match placement {
            Placement::Add => present(self.cursor?) + 1,
            Placement::Remove => present(self.cursor?).saturating_sub(1),
            Placement::Stack(count) => count,
            Placement::OtherSeat => {
                self.seat = self.seat.other();
                self.cursor = self.cursor.map(|place| if place == BAR { BAR } else { BAR - place });
                return None;
            }
        };
        Some(Edit::Stack(self.seat, self.cursor?, wanted))
    }
}

fn count(editor: &Editor, spot: Spot) -> u8 {
    editor.checkers()[spot.seat.index()][usize::from(spot.place)]
}

/// A click on the last checker takes it away, and one at the end of a full row adds another.
fn stack_for_click(at: Vec2, spot: Spot, present: u8, layout: Layout) -> u8 {
    let row = if spot.place == BAR { BAR_ROW } else { ROW };
    let distance = |height: &u8| (layout.spot(spot.seat, spot.place, height - 1).y - at.y).abs();
    match (1..=row).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1) {
        height if height == row && present >= row => present + 1,
        height if height == present => present - 1,
        height => height,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_sets_the_height_takes_the_last_checker_or_adds_to_a_full_row() {
        let layout = Layout::default();
        for spot in
            Seat::BOTH.into_iter().flat_map(|seat| [3, 20].map(|place| Spot { seat, place }))
        {
            for (height, present, wanted) in [(3, 0, 3), (2, 5, 2), (2, 2, 1), (1, 1, 0), (5, 7, 8)]
            {
                let at = layout.spot(spot.seat, spot.place, height - 1).truncate();
                assert_eq!(stack_for_click(at, spot, present, layout), wanted);
            }
        }
    }
}
