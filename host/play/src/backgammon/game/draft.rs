//! A play being made one checker at a time, as on a real board.

use sheshbesh_engine::backgammon::{BAR, Candidate, Dice, Position, Step};

use super::{Action, Phase, Situation};

/// One die played, and the position that it left.
#[derive(Clone, Copy, Debug)]
struct Made {
    step: Step,
    die: u8,
    position: Position,
}

/// The steps made so far in a turn. It allows only those from which a legal play can be finished.
#[derive(Clone, Debug)]
pub struct Draft {
    start: Position,
    dice: Dice,
    legal: Vec<Candidate>,
    made: Vec<Made>,
    /// How many steps there were before each call of `make`.
    marks: Vec<usize>,
}

impl Draft {
    /// An empty draft, if dice are waiting to be played.
    pub fn new(situation: &Situation) -> Option<Self> {
        let Phase::ToMove(dice) = situation.phase() else { return None };
        let mut legal = Vec::new();
        situation.position().for_each_play(dice, |candidate| legal.push(*candidate));
        Some(Self {
            start: *situation.position(),
            dice,
            legal,
            made: Vec::new(),
            marks: Vec::new(),
        })
    }

    /// The checkers as they now stand, with the mover on roll.
    pub fn position(&self) -> &Position {
        self.after(&self.made)
    }

    /// Whether no checker has been moved.
    pub fn is_empty(&self) -> bool {
        self.made.is_empty()
    }

    /// The steps made so far.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.made.iter().map(|made| made.step)
    }

    /// The dice that have not been played.
    pub fn dice_left(&self) -> Vec<u8> {
        self.left(&self.made)
    }

    /// The places from which a checker can move, from the highest down.
    pub fn sources(&self) -> Vec<u8> {
        (1..=BAR).rev().filter(|&from| !self.onwards(&self.made, from).is_empty()).collect()
    }

    /// The places that a checker can reach with one die or several, from the highest down.
    pub fn targets(&self, from: u8) -> Vec<u8> {
        let mut targets: Vec<u8> = self
            .routes(&self.made, from)
            .iter()
            .map(|route| route[route.len() - 1].step.to)
            .collect();
        targets.sort_by(|a, b| b.cmp(a));
        targets.dedup();
        targets
    }

    /// Moves a checker, if it can go there, and returns its steps. Of several routes it takes the
    /// shortest, and one that hits nothing on the way.
    pub fn make(&mut self, from: u8, to: u8) -> Option<Vec<Step>> {
        let routes = self
            .routes(&self.made, from)
            .into_iter()
            .filter(|route| route[route.len() - 1].step.to == to);
        let route = routes.min_by_key(|route| {
            (
                route.len(),
                route.iter().filter(|made| made.step.hits).count(),
                route[self.made.len()].die,
            )
        })?;
        let steps = route[self.made.len()..].iter().map(|made| made.step).collect();
        self.marks.push(std::mem::replace(&mut self.made, route).len());
        Some(steps)
    }

    /// Takes back the last [`make`](Self::make), and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.marks.pop().map(|length| self.made.truncate(length)).is_some()
    }

    /// The play, once it is whole.
    pub fn finished(&self) -> Option<Action> {
        self.whole(&self.made).map(Action::Play)
    }

    fn after<'a>(&'a self, made: &'a [Made]) -> &'a Position {
        made.last().map_or(&self.start, |last| &last.position)
    }

    fn left(&self, made: &[Made]) -> Vec<u8> {
        let all =
            [self.dice.high(), self.dice.low()].repeat(if self.dice.is_double() { 2 } else { 1 });
        match made {
            [first] if !self.dice.is_double() => {
                all.into_iter().filter(|&die| die != first.die).collect()
            }
            _ => all[made.len()..].to_vec(),
        }
    }

    fn whole(&self, made: &[Made]) -> Option<Candidate> {
        let result = self.after(made).turned();
        let candidate = self.legal.iter().find(|candidate| *candidate.result() == result)?;
        (made.len() == candidate.play().steps().len() || result.ending().is_some())
            .then_some(*candidate)
    }

    /// `made` with each single step from `from` that still leads to a whole play.
    fn onwards(&self, made: &[Made], from: u8) -> Vec<Vec<Made>> {
        let mut dice = self.left(made);
        dice.dedup();
        let longer = dice.into_iter().filter_map(|die| {
            let (step, position) = self.after(made).step(from, die)?;
            Some([made, &[Made { step, die, position }]].concat())
        });
        longer
            .filter(|made| {
                self.whole(made).is_some()
                    || (1..=BAR).rev().any(|from| !self.onwards(made, from).is_empty())
            })
            .collect()
    }

    /// `made` with each journey of one checker from `from`.
    fn routes(&self, made: &[Made], from: u8) -> Vec<Vec<Made>> {
        let further = |route: Vec<Made>| {
            let mut routes = self.routes(&route, route[route.len() - 1].step.to);
            routes.push(route);
            routes
        };
        self.onwards(made, from).into_iter().flat_map(further).collect()
    }
}
