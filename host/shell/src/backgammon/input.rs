//! Moving checkers with the pointer or the arrow keys.

use glam::Vec2;
use sheshbesh_engine::backgammon::OFF;
use sheshbesh_play::backgammon::game::{Draft, Seat};
use sheshbesh_play::internal::backgammon::Prompt;

use super::command::{Command, GameCommand, Question};
use super::layout::{BAR_EDGE, FELT_EDGE, THICKNESS};
use super::shortcuts;
use super::view::Stage;
use crate::hand::HOVER;
use crate::scene::Lens;
use crate::window::Gesture;
use crate::words::t;

/// Half the depth of the strip between the two rows of points, where a click counts as on the dice.
const MIDDLE: f32 = 2.6;

/// Whose checkers move, in a game or in a problem.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub seat: Seat,
    pub draft: Option<&'a Draft>,
}

/// A checker in a person's hand.
struct Holding {
    from: u8,
    targets: Vec<u8>,
    /// Whether the button that lifted it is still down.
    is_dragged: bool,
}

/// What a person is doing with the checkers.
#[derive(Default)]
pub struct Input {
    holding: Option<Holding>,
    /// The place that the arrow keys have reached.
    pub cursor: Option<u8>,
    /// Whether a click plays the lower die first.
    is_swapped: bool,
}

impl Input {
    /// Where the checker in the hand can go, if there is one.
    pub fn targets(&self) -> Option<&[u8]> {
        self.holding.as_ref().map(|holding| holding.targets.as_slice())
    }

    /// Follows the pointer. Nothing is lifted or clicked unless there is a `prompt`.
    pub fn follow(
        &mut self,
        gesture: Gesture,
        lens: &Lens,
        prompt: Option<Prompt>,
        turn: Turn,
        stage: &mut Stage,
    ) -> Option<Command> {
        let Some(pixel) = gesture.pixel() else {
            stage.guided.take_if(|_| self.holding.is_none());
            return None;
        };
        let seat = turn.seat;
        stage.guided = Some((seat, lens.point_at(pixel, HOVER).truncate()));
        self.cursor = None;
        let at = lens.point_at(pixel, THICKNESS).truncate();
        let place = stage.layout.place_at(seat, at);
        match (gesture, &self.holding) {
            (Gesture::Release(_), Some(holding)) if holding.is_dragged => {
                // Without a drag, it is a click on the checker.
                let step = turn
                    .draft
                    .and_then(|draft| shortcuts::step_from(draft, holding.from, self.is_swapped));
                self.set_down(if place == Some(holding.from) { step } else { place }, turn, stage)
            }
            (Gesture::Press(_), Some(_)) => self.set_down(place, turn, stage),
            (Gesture::Press(_), None) => self.press(at, prompt?, turn, stage),
            _ => None,
        }
    }

    /// The number that a click on a checker would play, while there is a choice.
    pub fn next_die(&self, draft: &Draft) -> Option<u8> {
        match shortcuts::in_order(draft, self.is_swapped)[..] {
            _ if draft.finished().is_some() => None,
            [first, second, ..] if first == second => None,
            ref dice => dice.first().copied(),
        }
    }

    fn press(
        &mut self,
        at: Vec2,
        prompt: Prompt,
        turn: Turn,
        stage: &mut Stage,
    ) -> Option<Command> {
        let is_in_the_middle = at.y.abs() < MIDDLE && (BAR_EDGE..FELT_EDGE).contains(&at.x.abs());
        let is_on_dice = is_in_the_middle || stage.is_on_dice(at);
        let Some(draft) = turn.draft else {
            let is_rolling = prompt == Prompt::RollOrDouble;
            let double = stage.is_on_cube(at).then_some(Command::Ask(Question::Double));
            return double.or(is_on_dice.then_some(Command::Proceed)).filter(|_| is_rolling);
        };
        if is_on_dice && draft.finished().is_some() {
            return Some(Command::Proceed);
        } else if is_on_dice {
            self.is_swapped ^= true;
            stage.swap_dice();
            return None;
        }
        let place = stage.layout.place_at(turn.seat, at)?;
        if place != OFF && draft.position().on_roll().on(place) > 0 {
            return self.lift(place, true, turn, stage);
        }
        Some(Command::Gather(shortcuts::sources_for(draft, place), place))
    }

    fn lift(
        &mut self,
        from: u8,
        is_dragged: bool,
        turn: Turn,
        stage: &mut Stage,
    ) -> Option<Command> {
        let draft = turn.draft?;
        let targets = draft.targets(from);
        if targets.is_empty() {
            return Some(Command::Tell(t("checker-is-stuck")));
        }
        stage.lift(turn.seat, from);
        self.holding = Some(Holding { from, targets, is_dragged });
        None
    }

    /// Anywhere but on a target, the checker goes back.
    fn set_down(&mut self, place: Option<u8>, turn: Turn, stage: &mut Stage) -> Option<Command> {
        let Holding { from, targets, .. } = self.holding.take()?;
        let Some(to) = place.filter(|place| targets.contains(place)) else {
            stage.let_go(turn.seat, from, &[]);
            return None;
        };
        Some(Command::Game(GameCommand::Move { from, to }))
    }

    pub fn put_back(&mut self, turn: Turn, stage: &mut Stage) {
        self.set_down(None, turn, stage);
    }

    /// Goes round the checkers that can move or, with one in the hand, round its targets.
    pub fn move_cursor(&mut self, by: i32, turn: Turn, stage: &mut Stage) {
        let Some(draft) = turn.draft else { return };
        let places = self.targets().map_or_else(|| draft.sources(), <[u8]>::to_vec);
        let present = places.iter().position(|&place| Some(place) == self.cursor);
        let index = present.map_or(by.min(0), |index| index as i32 + by);
        self.cursor = places.get(index.rem_euclid(places.len().max(1) as i32) as usize).copied();
        let seat = turn.seat;
        let extra = u8::from(self.holding.is_some());
        stage.guided = self.cursor.map(|place| (seat, stage.top(seat, place, extra).truncate()));
    }

    /// Lifts the checker at the cursor, or sets down there the one in the hand.
    pub fn select(&mut self, turn: Turn, stage: &mut Stage) -> Option<Command> {
        match (self.cursor.take(), &self.holding) {
            (Some(place), None) => self.lift(place, false, turn, stage),
            (place, _) => self.set_down(place, turn, stage),
        }
    }
}
