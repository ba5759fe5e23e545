//! Working out the one-sided bear-off table. It takes a few hundredths of a second, so it is
//! never stored.

use std::sync::LazyLock;

use sheshbesh_engine::backgammon::Dice;
use sheshbesh_engine::backgammon::bearoff::{Home, MOST_CHECKERS, Record, fewest_rolls, index};

pub(crate) static TABLE: LazyLock<Vec<Record>> = LazyLock::new(generate);

/// No board needs more rolls than this, even with 21 every time.
const MOST_ROLLS: usize = 32;

/// What is known about a board once all earlier ones are done.
struct Solved {
    mean_rolls: f32,
    /// The chance of being off within each number of rolls.
    within: [f32; MOST_ROLLS],
    /// For each die, the best board that playing it once, twice and three times can reach.
    best: [[u16; 3]; 6],
}

fn generate() -> Vec<Record> {
    let mut solved = vec![Solved { mean_rolls: 0.0, within: [1.0; MOST_ROLLS], best: [[0; 3]; 6] }];
    let mut table = vec![[u16::MAX; 16]];
    for home in std::iter::successors(Some([0; 6]), next_board).skip(1) {
        let board = solve(&home, &solved);
        let first = fewest_rolls(home.iter().sum());
        table.push(std::array::from_fn(|extra| {
            (board.within[first + extra] * 65535.0 + 0.5) as u16
        }));
        solved.push(board);
    }
    table
}

/// The board whose [`index`] is one higher.
fn next_board(home: &Home) -> Option<Home> {
    let mut next = *home;
    let on_six = std::mem::take(&mut next[5]);
    match next.iter().rposition(|&count| count > 0) {
        Some(point) => (next[point], next[point + 1]) = (next[point] - 1, on_six + 1),
        None => next[0] = on_six + 1,
    }
    (next.iter().sum::<u8>() <= MOST_CHECKERS).then_some(next)
}

/// The boards that one die can lead to. With no opponent in the way, there always is one.
fn steps(home: &Home, die: usize) -> Vec<u16> {
    let highest = home.iter().rposition(|&count| count > 0).unwrap_or(0);
    let sources = (highest.min(die - 1)..=highest).filter(|&point| home[point] > 0);
    let step = |point: usize| {
        let mut next = *home;
        next[point] -= 1;
        if let Some(landing) = point.checked_sub(die) {
            next[landing] += 1;
        }
        index(&next) as u16
    };
    sources.map(step).collect()
}

fn solve(home: &Home, solved: &[Solved]) -> Solved {
    let steps: [_; 6] = std::array::from_fn(|die| steps(home, die + 1));
    let quicker = |a: u16, b: u16| {
        if solved[usize::from(b)].mean_rolls < solved[usize::from(a)].mean_rolls { b } else { a }
    };
    // The best board after playing die `first` once, and then die `second` some `times`.
    let best = |first: usize, second: usize, times: usize| {
        let onwards = |&next: &u16| match times {
            0 => next,
            _ => solved[usize::from(next)].best[second][times - 1],
        };
        steps[first].iter().map(onwards).reduce(quicker).unwrap_or(0)
    };
    let mut board = Solved {
        mean_rolls: 1.0,
        within: [0.0; MOST_ROLLS],
        best: std::array::from_fn(|die| std::array::from_fn(|times| best(die, die, times))),
    };
    for dice in Dice::ALL {
        let [high, low] = [dice.high(), dice.low()].map(|die| usize::from(die) - 1);
        let after = if dice.is_double() {
            best(high, high, 3)
        } else {
            quicker(best(high, low, 1), best(low, high, 1))
        };
        let (after, chance) = (&solved[usize::from(after)], f32::from(dice.ways()) / 36.0);
        board.mean_rolls += chance * after.mean_rolls;
        for (within, earlier) in board.within[1..].iter_mut().zip(after.within) {
            *within += chance * earlier;
        }
    }
    board
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_rolls(home: Home) -> f64 {
        let still_on = TABLE[index(&home)].map(|within| 1.0 - f64::from(within) / 65535.0);
        fewest_rolls(home.iter().sum()) as f64 + still_on.iter().sum::<f64>()
    }

    #[test]
    fn boards_are_listed_in_the_order_of_their_index() {
        for (place, home) in std::iter::successors(Some([0; 6]), next_board).enumerate() {
            assert_eq!(index(&home), place);
        }
        assert_eq!(TABLE.len(), 38_760);
    }

    #[test]
    fn two_checkers_come_off_in_one_roll_as_often_as_the_books_say() {
        for (home, throws) in [
            ([0, 2, 0, 0, 0, 0], 26),
            ([0, 1, 0, 0, 1, 0], 19),
            ([0, 0, 2, 0, 0, 0], 17),
            ([0, 0, 0, 0, 0, 2], 4),
            ([0, 0, 0, 0, 0, 1], 27),
        ] {
            assert_eq!(
                (f64::from(TABLE[index(&home)][0]) / 65535.0 * 36.0).round(),
                f64::from(throws)
            );
        }
    }

    #[test]
    fn a_stack_on_the_ace_point_follows_the_rule_of_seven_pips_a_roll_and_one() {
        let effective_pips = mean_rolls([14, 0, 0, 0, 0, 0]) * 49.0 / 6.0;
        assert!((effective_pips - 50.0).abs() < 0.01, "{effective_pips}");
    }
}
