//! Breeding trees of IF rules, with a library of the conditions that are most visited.

use std::collections::BTreeMap;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::rules::{Comparison, Condition, HEAVIEST, Terminal, Tree};

pub(super) type Trees = Vec<(usize, Tree)>;

const MOST_TREES: usize = 16;
const DEEPEST: usize = 5;
const LIBRARY: usize = 30;

/// From 1 to about 100,000, with each order of magnitude as likely as the next.
pub(super) fn random_weight(rng: &mut Rng) -> i64 {
    rng.random_range(8..16) << rng.random_range(0..17) >> 3
}

pub(super) fn changed_weight(weight: i64, rng: &mut Rng) -> i64 {
    if weight == 0 {
        random_weight(rng)
    } else {
        (weight * rng.random_range(3..=18) / 8).clamp(1, HEAVIEST)
    }
}

fn random_condition(rng: &mut Rng) -> Condition {
    let terminal = Terminal {
        length: [1, 2, 2, 3, 3, 4, 4, 5][rng.random_range(0..8)],
        is_blocked: rng.random(),
    };
    let comparison =
        [Comparison::AtLeast, Comparison::AtLeast, Comparison::Exactly, Comparison::Below]
            [rng.random_range(0..4)];
    Condition { terminal, comparison, count: [1, 1, 1, 2][rng.random_range(0..4)] }
}

fn random_tree(depth: usize, rng: &mut Rng) -> Tree {
    if depth == 0 {
        return Tree::Add(if rng.random_bool(0.3) { 0 } else { random_weight(rng) });
    }
    let branches = [(); 2].map(|()| random_tree(rng.random_range(0..depth), rng));
    Tree::If(random_condition(rng), Box::new(branches))
}

pub(super) fn random(rng: &mut Rng) -> Trees {
    (0..8).map(|number| (number % 2, random_tree(3, rng))).collect()
}

/// Any node of any tree, with its depth and the depth of its tree.
fn any_node<'t>(trees: &'t mut Trees, rng: &mut Rng) -> (&'t mut Tree, usize, usize) {
    let place = rng.random_range(0..trees.len());
    let number = rng.random_range(0..trees[place].1.nodes());
    let whole = trees[place].1.depth();
    let (node, depth) = trees[place].1.node(number);
    (node, depth, whole)
}

/// Gives a node this condition. A leaf becomes its `else`, unless that is too deep.
fn graft(node: &mut Tree, depth: usize, condition: Condition, rng: &mut Rng) {
    match node {
        Tree::If(old, _) => *old = condition,
        _ if depth < DEEPEST => {
            *node = Tree::If(condition, Box::new([Tree::Add(random_weight(rng)), node.clone()]))
        }
        _ => {}
    }
}

/// The conditions that have led into the most visited subtrees, most used first.
pub(super) fn library(visits: BTreeMap<Condition, u64>) -> Vec<Condition> {
    let mut ranked: Vec<_> = visits.into_iter().collect();
    ranked.sort_by_key(|&(_, visits)| std::cmp::Reverse(visits));
    ranked.into_iter().take(LIBRARY).map(|(condition, _)| condition).collect()
}

/// The rank in the library, in per cent, for a node at `depth` in a tree of depth `whole`.
fn rank_for(depth: usize, whole: usize, rng: &mut Rng) -> usize {
    (100 * depth / whole.max(1)).saturating_add_signed(rng.random_range(-5i8..=5).into()).min(100)
}

/// Takes each tree from either parent; and half the time, grafts in an entry of the library, a much
/// used one near the root and a rare one near the leaves.
pub(super) fn cross(first: &Trees, second: &Trees, library: &[Condition], rng: &mut Rng) -> Trees {
    let either = |(place, own): (usize, &(usize, Tree))| {
        second.get(place).filter(|_| rng.random()).unwrap_or(own).clone()
    };
    let mut child = first.iter().enumerate().map(either).collect();
    if !library.is_empty() && rng.random() {
        let (node, depth, whole) = any_node(&mut child, rng);
        graft(node, depth, library[rank_for(depth, whole, rng) * (library.len() - 1) / 100], rng);
    }
    child
}

pub(super) fn mutate(trees: &mut Trees, rng: &mut Rng) {
    let choice = rng.random_range(0..10);
    let place = rng.random_range(0..trees.len());
    let fresh = (
        rng.random_range(0..2),
        Tree::If(random_condition(rng), Box::new([Tree::Add(random_weight(rng)), Tree::Add(0)])),
    );
    match choice {
        0 | 1 if trees.len() < MOST_TREES => trees.push(fresh),
        0 | 1 => trees[place] = fresh,
        2 => trees[place].1 = Tree::Add(0),
        3 => trees[place].0 ^= 1,
        _ => match any_node(trees, rng) {
            (Tree::Add(weight), ..) if choice > 4 => *weight = changed_weight(*weight, rng),
            (node, depth, _) => graft(node, depth, random_condition(rng), rng),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_s_depth_picks_its_rank_in_the_library() {
        let rng = &mut crate::random::stream(1, 1);
        for (depth, ranks) in [(0, (0, 5)), (2, (45, 55)), (4, (95, 100))] {
            let drawn: Vec<_> = (0..300).map(|_| rank_for(depth, 4, rng)).collect();
            assert_eq!(drawn.iter().min().copied().zip(drawn.iter().max().copied()), Some(ranks));
        }
    }
}
