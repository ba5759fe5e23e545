//! Making a strategy short enough to read.

use rayon::prelude::*;
use sheshbesh_engine::gomoku::Gomoku;
use sheshbesh_engine::lines::Run;

use super::arena::fixtures;
use super::rules::{HEAVIEST, LONGEST_RUN, Rules, Strategy, Tree};
use crate::random::stream;

/// A strategy made shorter in two ways.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pruned {
    /// It gives every possible point the weight that it had, so its moves are always the same.
    pub exact: Strategy,
    /// It has also lost whatever made no difference to any move of some games against the baseline.
    pub short: Strategy,
}

impl Strategy {
    /// Merges branches with the same condition, and drops those that cannot be reached or make no
    /// difference; for the short form, in `games` games on this board.
    pub fn pruned(&self, board: &Gomoku, games: usize, seed: u64) -> Pruned {
        let runs: Vec<_> = (1..=LONGEST_RUN)
            .flat_map(|length| (0..3).map(move |blocked| Run { length, blocked }))
            .chain([Run::default()])
            .collect();
        let fours = (0..1 << 16)
            .map(|digits: usize| [0, 4, 8, 12].map(|shift| digits >> shift & 15))
            .filter(|four| four.is_sorted());
        // Each side's runs add their own weight, so the two can be tried apart.
        let points: Vec<_> = fours
            .map(|four| four.map(|digit| runs[digit]))
            .flat_map(|four| [[four, Default::default()], [Default::default(), four]])
            .collect();
        let weights = |rules: &Rules| {
            points.iter().map(|runs| rules.weight(runs, &mut |_| ())).collect::<Vec<_>>()
        };
        let before = weights(&self.0);
        let fixtures = fixtures(board, games, stream(seed, u64::MAX - 1));
        let exact = shorten(self.0.clone(), |rules| {
            points
                .iter()
                .zip(&before)
                .all(|(runs, &weight)| rules.weight(runs, &mut |_| ()) == weight)
        });
        let played: Vec<_> =
            fixtures.par_iter().map(|fixture| fixture.play(&exact, &mut |_| ())).collect();
        let short = shorten(exact.clone(), |rules| {
            fixtures
                .par_iter()
                .zip(&played)
                .all(|(fixture, game)| fixture.play(rules, &mut |_| ()) == *game)
        });
        Pruned { exact: Self(exact), short: Self(short) }
    }
}

/// Takes each shorter form that `is_as_good`, until there is none.
fn shorten(mut rules: Rules, is_as_good: impl Fn(&Rules) -> bool) -> Rules {
    let mut refused = 0;
    loop {
        // What was refused a moment ago is tried last.
        let mut forms = shorter(&rules);
        let start = refused.min(forms.len());
        forms.rotate_left(start);
        let Some(place) = forms.iter().position(&is_as_good) else { return rules };
        refused = (start + place) % forms.len();
        rules = forms.swap_remove(place);
    }
}

fn without<T: Clone>(list: &[T], place: usize) -> Vec<T> {
    [&list[..place], &list[place + 1..]].concat()
}

/// Every way to be one step shorter.
fn shorter(rules: &Rules) -> Vec<Rules> {
    let trees = match rules {
        Rules::Switch(cases) => {
            return (0..cases.len())
                .filter(|_| cases.len() > 1)
                .map(|place| Rules::Switch(without(cases, place)))
                .collect();
        }
        Rules::Trees(trees) => trees,
    };
    let mut forms = Vec::new();
    for (place, (side, tree)) in trees.iter().enumerate() {
        forms.extend((trees.len() > 1).then(|| without(trees, place)));
        for (earlier, other) in
            trees[..place].iter().enumerate().filter(|(_, other)| other.0 == *side)
        {
            forms.extend(sum(&other.1, tree).map(|sum| {
                let mut merged = without(trees, place);
                merged[earlier].1 = sum;
                merged
            }));
        }
        // This also merges a parent and a child that test the same terminal.
        for (number, branch) in (0..tree.nodes()).flat_map(|number| [(number, 0), (number, 1)]) {
            let mut form = trees.clone();
            let (node, _) = form[place].1.node(number);
            if let Tree::If(_, branches) = node {
                *node = branches[branch].clone();
                forms.push(form);
            }
        }
    }
    forms.into_iter().map(Rules::Trees).collect()
}

/// One tree that adds what two do, if they ask the same questions.
fn sum(one: &Tree, other: &Tree) -> Option<Tree> {
    Some(match (one, other) {
        (Tree::Add(one), Tree::Add(other)) => {
            Tree::Add(Some(one + other).filter(|sum| sum.abs() <= HEAVIEST)?)
        }
        (Tree::If(condition, branches), leaf @ Tree::Add(_))
        | (leaf @ Tree::Add(_), Tree::If(condition, branches)) => {
            Tree::If(*condition, Box::new([sum(&branches[0], leaf)?, sum(&branches[1], leaf)?]))
        }
        (Tree::If(condition, one), Tree::If(same, other)) if condition == same => {
            Tree::If(*condition, Box::new([sum(&one[0], &other[0])?, sum(&one[1], &other[1])?]))
        }
        _ => return None,
    })
}
