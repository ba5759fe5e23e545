//! A play being made one checker at a time, as on a real board.

use heapless::Vec;

use super::{Action, Phase, Situation};
use crate::backgammon::{BAR, Candidate, Dice, Position, Step};

/// A double gives four steps.
const MOST_STEPS: usize = 4;
/// The points and the bar.
const MOST_SOURCES: usize = BAR as usize;

/// The steps of a turn so far, each with its die, and the position that they leave.
#[derive(Clone, Debug)]
struct Route {
    steps: Vec<(Step, u8), MOST_STEPS>,
    position: Position,
}

impl Route {
    fn then(&self, from: u8, die: u8) -> Option<Self> {
        let (step, position) = self.position.step(from, die)?;
        let mut steps = self.steps.clone();
        steps.push((step, die)).ok()?;
        Some(Self { steps, position })
    }

    fn dice_left(&self, dice: Dice) -> Vec<u8, MOST_STEPS> {
        if dice.is_double() {
            return (self.steps.len()..MOST_STEPS).map(|_| dice.high()).collect();
        }
        let is_unplayed = |die: &u8| self.steps.iter().all(|(_, played)| played != die);
        [dice.high(), dice.low()].into_iter().filter(is_unplayed).collect()
    }

    /// This route with one more step from a place, for each different die that allows one.
    fn longer(&self, from: u8, dice: Dice) -> impl Iterator<Item = Self> {
        let different = if dice.is_double() { 1 } else { 2 };
        self.dice_left(dice).into_iter().take(different).filter_map(move |die| self.then(from, die))
    }

    fn hits(&self) -> usize {
        self.steps.iter().filter(|(step, _)| step.hits).count()
    }
}

/// The steps made so far in a turn. It allows only those from which a legal play can be finished.
#[derive(Clone, Debug)]
pub struct Draft {
    start: Position,
    dice: Dice,
    made: Route,
    /// What had been made before each call of `make`.
    earlier: Vec<Route, MOST_STEPS>,
}

impl Draft {
    /// An empty draft, if dice are waiting to be played.
    pub fn new(situation: &Situation) -> Option<Self> {
        let Phase::ToMove(dice) = situation.phase() else { return None };
        let start = *situation.position();
        let made = Route { steps: Vec::new(), position: start };
        Some(Self { start, dice, made, earlier: Vec::new() })
    }

    /// The checkers as they now stand, with the mover on roll.
    pub fn position(&self) -> &Position {
        &self.made.position
    }

    /// Whether no checker has been moved.
    pub fn is_empty(&self) -> bool {
        self.made.steps.is_empty()
    }

    /// The steps made so far.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.made.steps.iter().map(|&(step, _)| step)
    }

    /// The dice that have not been played.
    pub fn dice_left(&self) -> Vec<u8, MOST_STEPS> {
        self.made.dice_left(self.dice)
    }

    /// The places from which a checker can move, from the highest down.
    pub fn sources(&self) -> Vec<u8, MOST_SOURCES> {
        let can_move =
            |&from: &u8| self.made.longer(from, self.dice).any(|route| self.can_finish(&route));
        (1..=BAR).rev().filter(can_move).collect()
    }

    /// The places that a checker can reach with one die or several, from the highest down.
    pub fn targets(&self, from: u8) -> Vec<u8, MOST_STEPS> {
        let mut reached = 0u32;
        self.for_each_route(&self.made, from, &mut |to, _| reached |= 1 << to);
        (0..BAR).rev().filter(|to| reached >> to & 1 == 1).collect()
    }

    /// Moves a checker, if it can go there, and returns its steps. Of several routes it takes the
    /// shortest, and one that hits nothing on the way.
    pub fn make(&mut self, from: u8, to: u8) -> Option<Vec<Step, MOST_STEPS>> {
        let known = self.made.steps.len();
        let cost = |route: &Route| (route.steps.len(), route.hits(), route.steps[known].1);
        let mut best: Option<Route> = None;
        self.for_each_route(&self.made, from, &mut |end, route| {
            if end == to && best.as_ref().is_none_or(|best| cost(route) < cost(best)) {
                best = Some(route.clone());
            }
        });
        let before = core::mem::replace(&mut self.made, best?);
        self.earlier.push(before).ok()?;
        Some(self.steps().skip(known).collect())
    }

    /// Takes back the last [`make`](Self::make), and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(before) = self.earlier.pop() else { return false };
        self.made = before;
        true
    }

    /// The play, once it is whole.
    pub fn finished(&self) -> Option<Action> {
        self.legal_play(&self.made).map(Action::Play)
    }

    /// The legal play that has the same result as a route, and uses as many dice.
    fn legal_play(&self, route: &Route) -> Option<Candidate> {
        let result = route.position.turned();
        let ends_the_game = result.ending().is_some();
        let mut found = None;
        self.start.for_each_play(self.dice, |candidate| {
            let is_as_long = candidate.play().steps().len() == route.steps.len();
            if *candidate.result() == result && (is_as_long || ends_the_game) {
                found = Some(*candidate);
            }
        });
        found
    }

    /// Whether a route is a legal play, or the beginning of one.
    fn can_finish(&self, route: &Route) -> bool {
        let mut longer = (1..=BAR).rev().flat_map(|from| route.longer(from, self.dice)).peekable();
        if longer.peek().is_none() {
            return self.legal_play(route).is_some();
        }
        longer.any(|route| self.can_finish(&route))
    }

    /// Visits `route` followed by each journey of one checker from a place, with where that ends.
    fn for_each_route(&self, route: &Route, from: u8, visit: &mut dyn FnMut(u8, &Route)) {
        for longer in route.longer(from, self.dice).filter(|longer| self.can_finish(longer)) {
            let (step, _) = longer.steps[route.steps.len()];
            visit(step.to, &longer);
            self.for_each_route(&longer, step.to, visit);
        }
    }
}
