//! What a strategy is, and the weight that it gives a point.

use sheshbesh_engine::lines::Run;

/// The runs that meet at a point: the mover's own, and the other side's.
pub(super) type Runs = [[Run; 4]; 2];

pub(super) const LONGEST_RUN: u8 = 5;
pub(super) const HEAVIEST: i64 = 1_000_000_000;

/// L1 to L5 and D1 to D5: how many directions have an open, or a blocked, run of a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Terminal {
    pub(super) length: u8,
    pub(super) is_blocked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Comparison {
    AtLeast,
    Exactly,
    Below,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Condition {
    pub(super) terminal: Terminal,
    pub(super) comparison: Comparison,
    pub(super) count: u8,
}

impl Condition {
    fn holds(self, runs: &[Run; 4]) -> bool {
        let Terminal { length, is_blocked } = self.terminal;
        let found = runs
            .iter()
            .filter(|run| run.length.min(LONGEST_RUN) == length && (run.blocked > 0) == is_blocked)
            .count() as u8;
        match self.comparison {
            Comparison::AtLeast => found >= self.count,
            Comparison::Exactly => found == self.count,
            Comparison::Below => found < self.count,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tree {
    Add(i64),
    /// With the tree for when it holds, and the one for when it does not.
    If(Condition, Box<[Tree; 2]>),
}

impl Tree {
    /// `visit` is told of each condition that holds on the way.
    pub(super) fn weight(&self, runs: &[Run; 4], visit: &mut impl FnMut(Condition)) -> i64 {
        match self {
            Self::Add(weight) => *weight,
            Self::If(condition, branches) if condition.holds(runs) => {
                visit(*condition);
                branches[0].weight(runs, visit)
            }
            Self::If(_, branches) => branches[1].weight(runs, visit),
        }
    }

    pub(super) fn nodes(&self) -> usize {
        if let Self::If(_, branches) = self {
            1 + branches[0].nodes() + branches[1].nodes()
        } else {
            1
        }
    }

    pub(super) fn depth(&self) -> usize {
        if let Self::If(_, branches) = self {
            1 + branches[0].depth().max(branches[1].depth())
        } else {
            0
        }
    }

    /// The node with this number in reading order, and its depth.
    pub(super) fn node(&mut self, number: usize) -> (&mut Self, usize) {
        if number == 0 || matches!(self, Self::Add(_)) {
            return (self, 0);
        }
        let Self::If(_, branches) = self else { unreachable!("a leaf has returned") };
        let before = branches[0].nodes();
        let (node, depth) = if number <= before {
            branches[0].node(number - 1)
        } else {
            branches[1].node(number - 1 - before)
        };
        (node, depth + 1)
    }
}

/// Runs in any four directions; `None` is "don't care". It is kept sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    /// 0 for the mover's own runs, and 1 for the other side's.
    pub(super) side: usize,
    slots: [Option<Run>; 4],
}

/// Longer runs count as five, and where there is no run there is nothing to block.
pub(super) fn plain(run: Run) -> Run {
    Run {
        length: run.length.min(LONGEST_RUN),
        blocked: if run.length == 0 { 0 } else { run.blocked },
    }
}

impl Pattern {
    pub(super) fn new(side: usize, slots: [Option<Run>; 4]) -> Self {
        let mut slots = slots.map(|slot| slot.map(plain));
        slots.sort_by(|one, other| other.cmp(one));
        Self { side, slots }
    }

    pub(super) fn slots(&self) -> [Option<Run>; 4] {
        self.slots
    }

    fn matches(&self, runs: &[Run; 4]) -> bool {
        let mut left = runs.map(|run| Some(plain(run)));
        self.slots
            .iter()
            .take_while(|slot| slot.is_some())
            .all(|slot| left.iter_mut().find(|run| *run == slot).and_then(Option::take).is_some())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Case {
    pub(super) pattern: Pattern,
    pub(super) weight: i64,
}

/// For each side, the place of the first case that matches.
pub(super) fn matching(cases: &[Case], runs: &Runs) -> impl Iterator<Item = usize> {
    (0..2).filter_map(|side| {
        cases.iter().position(|case| case.pattern.side == side && case.pattern.matches(&runs[side]))
    })
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Rules {
    /// Every tree adds its weight. Each looks at one side's runs.
    Trees(Vec<(usize, Tree)>),
    /// For each side, the first case that matches adds its weight.
    Switch(Vec<Case>),
}

impl Rules {
    pub(super) fn weight(&self, runs: &Runs, visit: &mut impl FnMut(Condition)) -> i64 {
        match self {
            Self::Trees(trees) => {
                trees.iter().map(|(side, tree)| tree.weight(&runs[*side], visit)).sum()
            }
            Self::Switch(cases) => matching(cases, runs).map(|place| cases[place].weight).sum(),
        }
    }

    pub(super) fn nodes(&self) -> usize {
        match self {
            Self::Trees(trees) => trees.iter().map(|(_, tree)| tree.nodes()).sum(),
            Self::Switch(cases) => cases.len(),
        }
    }
}

/// An evolved or a written strategy. It is shown as, and parsed from, the text of a rule file.
#[derive(Clone, Debug, PartialEq)]
pub struct Strategy(pub(super) Rules);

impl Strategy {
    /// How many conditions and leaves it has, or cases.
    pub fn nodes(&self) -> usize {
        self.0.nodes()
    }
}
