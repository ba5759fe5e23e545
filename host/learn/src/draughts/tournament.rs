//! Games between agents, what they are worth, and the Swiss system.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use sheshbesh_engine::draughts::{Draughts, Move, Position};
use sheshbesh_engine::strategy::{Board, Colour, Outcome};
use sheshbesh_play::draughts::MaterialPlayer;

use super::Agent;

/// What a game is worth to the player of `colour`: to the winner 250, 3 a man and 7 a king, less 1
/// for each of its moves. The loser gets the same below zero, and a draw is worth nothing.
fn play(colour: Colour, mut choose: impl FnMut(bool, &[Position]) -> Option<Move>) -> i64 {
    let mut board = Draughts::default();
    let mut positions = vec![Position::START];
    while let Some(chosen) =
        board.outcome().is_none().then(|| choose(board.to_move() == colour, &positions)).flatten()
    {
        board.play(chosen);
        positions.push(*board.position());
    }
    let Some(Outcome::Won(winner)) = board.outcome() else { return 0 };
    let [men, kings] = board.position().material(winner).map(i64::from);
    (250 + 3 * men + 7 * kings - positions.len() as i64 / 2) * if winner == colour { 1 } else { -1 }
}

/// What an agent gets from `pairs` pairs of games against alpha-beta over material.
pub(super) fn spar(agent: &Agent, depth: u8, pairs: u32, rng: &mut Xoshiro256PlusPlus) -> i64 {
    let partner = MaterialPlayer { depth, seed: 0 };
    let mut choose = |is_agent, positions: &[Position]| match is_agent {
        true => agent.best_move(positions),
        false => partner.favourites(positions.last()?).choose(rng).copied(),
    };
    (0..pairs).flat_map(|_| Colour::BOTH).map(|colour| play(colour, &mut choose)).sum()
}

/// Each agent's score after ⌈log₂ n⌉ + 2 rounds, in each of which it plays both colours.
pub(super) fn swiss(agents: &[&Agent]) -> Vec<i64> {
    let mut scores = vec![0; agents.len()];
    let mut met = HashSet::new();
    for _ in 0..agents.len().next_power_of_two().ilog2() + 2 {
        let mut order: Vec<usize> = (0..agents.len()).collect();
        order.sort_by_key(|&agent| -scores[agent]);
        // A small field runs out of opponents before it runs out of rounds.
        let Some(pairs) = pair(&order, &met, &mut 100_000) else { break };
        let result = |&[one, other]: &[usize; 2]| -> i64 {
            let choose = |is_one, positions: &[Position]| {
                agents[if is_one { one } else { other }].best_move(positions)
            };
            Colour::BOTH.into_iter().map(|colour| play(colour, choose)).sum()
        };
        for (&[one, other], result) in
            pairs.iter().zip(pairs.par_iter().map(result).collect::<Vec<_>>())
        {
            scores[one] += result;
            scores[other] -= result;
            met.extend([[one, other], [other, one]]);
        }
    }
    scores
}

/// Pairs the top half with the bottom half, as nearly as it can be done without a rematch. Of an
/// odd number, one of the last sits out.
fn pair(order: &[usize], met: &HashSet<[usize; 2]>, patience: &mut u32) -> Option<Vec<[usize; 2]>> {
    let [first, _, ..] = *order else { return Some(Vec::new()) };
    let half = order.len() / 2;
    (half..order.len())
        .chain((1..half).rev())
        .filter(|&place| !met.contains(&[first, order[place]]))
        .find_map(|place| {
            *patience = patience.checked_sub(1)?;
            let mut pairs = pair(&[&order[1..place], &order[place + 1..]].concat(), met, patience)?;
            pairs.insert(0, [first, order[place]]);
            Some(pairs)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_half_meets_the_bottom_half_and_nobody_twice() {
        let order = [0, 1, 2, 3, 4, 5];
        let mut met = HashSet::new();
        assert_eq!(pair(&order, &met, &mut 100), Some(vec![[0, 3], [1, 4], [2, 5]]));
        for _ in 0..3 {
            for [one, other] in pair(&order, &met, &mut 100).unwrap() {
                assert!(met.insert([one, other]) && met.insert([other, one]));
            }
        }
        assert_eq!(pair(&[0, 3], &met, &mut 100), None);
    }

    #[test]
    fn a_win_is_worth_250_and_the_pieces_left_less_the_moves() {
        let mut game = sheshbesh_play::strategy::Record::new(Draughts::default());
        let mut choose = |is_white, positions: &[Position]| {
            let chosen = MaterialPlayer { depth: if is_white { 4 } else { 1 }, seed: 0 }
                .favourites(positions.last()?)[0];
            game.push(chosen).ok().map(|()| chosen)
        };
        let worth = play(Colour::White, &mut choose);
        let [men, kings] = game.now().position().material(Colour::White);
        let moves = game.moves().len().div_ceil(2);
        assert_eq!(game.outcome(), Some(Outcome::Won(Colour::White)));
        assert_eq!(worth, 250 + i64::from(3 * men + 7 * kings) - moves as i64);
    }
}
