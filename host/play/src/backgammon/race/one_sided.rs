//! How many rolls one side needs, if each is played to make the mean number least.
//!
//! Every home board is solved at once. That takes a few hundredths of a second, so it is never
//! stored. A board with checkers outside is solved when it is asked about.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use sheshbesh_engine::backgammon::{CHECKERS, Dice};
use sheshbesh_engine::heapless;
use sheshbesh_engine::internal::backgammon::bearoff::{Home, Record, fewest_rolls, index};

use super::board::Board;

/// More rolls than any board that is solved here needs, but for a chance too small to count.
const MOST_ROLLS: usize = 32;
/// The home boards from which a checker has been borne off. They come first in [`index`].
const STARTED: usize = 38_760;
/// A memory of more boards than this is emptied, which keeps it under 10 MB.
const MOST_REMEMBERED: usize = 25_000;

/// The chance of needing at most 0 rolls, at most 1, and so on.
pub(super) type Within = [f32; MOST_ROLLS];

static ALL_OFF: LazyLock<Vec<Solved>> = LazyLock::new(|| Goal::AllOff.solve_homes());
static FIRST_OFF: LazyLock<Vec<Solved>> = LazyLock::new(|| Goal::FirstOff.solve_homes());

/// The bear-off table in the engine's form.
pub(crate) static RECORDS: LazyLock<Vec<Record>> = LazyLock::new(|| {
    let record = |(home, solved): (Home, &Solved)| {
        let within = &solved.within[fewest_rolls(home.iter().sum())..];
        std::array::from_fn(|extra| (within[extra] * 65535.0 + 0.5) as u16)
    };
    homes().zip(&ALL_OFF[..STARTED]).map(record).collect()
});

/// What the rolls are needed for.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// To win.
    AllOff,
    /// To save the gammon, with fifteen checkers.
    FirstOff,
}

impl Goal {
    /// How many home boards beside the empty one have reached the goal. They share its place, 0.
    fn reached(self) -> usize {
        match self {
            Self::AllOff => 0,
            Self::FirstOff => STARTED - 1,
        }
    }

    fn place(self, board: Board) -> Place {
        index(&board.home()).saturating_sub(self.reached()) as Place
    }

    fn homes(self) -> &'static [Solved] {
        match self {
            Self::AllOff => &ALL_OFF,
            Self::FirstOff => &FIRST_OFF,
        }
    }

    fn solve_homes(self) -> Vec<Solved> {
        let mut solved = Vec::with_capacity(homes().count() - self.reached());
        solved.push(Solved { mean_rolls: 0.0, within: [1.0; MOST_ROLLS], best: [[0; 3]; 6] });
        for home in homes().skip(1 + self.reached()) {
            let steps = steps(Board::new(&home), |next| self.place(next));
            solved.push(solve(&steps, |place| &solved[place as usize]));
        }
        solved
    }
}

/// The rolls that any board needs for one goal.
pub(super) struct Rolls {
    goal: Goal,
    /// The boards with checkers outside, whose places follow those of the home boards.
    outside: Vec<Solved>,
    places: FxHashMap<Board, Place>,
}

impl Rolls {
    pub(super) fn new(goal: Goal) -> Self {
        Self { goal, outside: Vec::new(), places: FxHashMap::default() }
    }

    /// The time that this takes grows with the arrangements of the checkers outside.
    pub(super) fn within(&mut self, board: Board) -> Within {
        if self.outside.len() > MOST_REMEMBERED {
            self.outside.clear();
            self.places.clear();
        }
        let place = self.place(board);
        self.at(place).within
    }

    fn at(&self, place: Place) -> &Solved {
        let homes = self.goal.homes();
        homes.get(place as usize).unwrap_or_else(|| &self.outside[place as usize - homes.len()])
    }

    fn place(&mut self, board: Board) -> Place {
        if board.is_home() {
            return self.goal.place(board);
        } else if let Some(&place) = self.places.get(&board) {
            return place;
        }
        let steps = steps(board, |next| self.place(next));
        let place = (self.goal.homes().len() + self.outside.len()) as Place;
        self.outside.push(solve(&steps, |place| self.at(place)));
        self.places.insert(board, place);
        place
    }
}

/// Where a solved board is kept.
type Place = u32;
/// For each die, the boards that it can lead to.
type Steps = [heapless::Vec<Place, { CHECKERS as usize }>; 6];

/// What is known about a board once all that it leads to are done.
struct Solved {
    mean_rolls: f32,
    within: Within,
    /// For each die, the best board that playing it once, twice and three times can reach.
    best: [[Place; 3]; 6],
}

/// Every home board, in the order of [`index`].
fn homes() -> impl Iterator<Item = Home> {
    std::iter::successors(Some([0; 6]), next_board)
}

/// The board whose [`index`] is one higher.
fn next_board(home: &Home) -> Option<Home> {
    let mut next = *home;
    let on_six = std::mem::take(&mut next[5]);
    match next.iter().rposition(|&count| count > 0) {
        Some(point) => {
            next[point] -= 1;
            next[point + 1] = on_six + 1;
        }
        None => next[0] = on_six + 1,
    }
    (next.iter().sum::<u8>() <= CHECKERS).then_some(next)
}

fn steps(board: Board, mut place: impl FnMut(Board) -> Place) -> Steps {
    std::array::from_fn(|die| board.homeward_steps(die as u8 + 1).map(&mut place).collect())
}

fn solve<'s>(steps: &Steps, solved: impl Fn(Place) -> &'s Solved) -> Solved {
    let quicker =
        |a: Place, b: Place| if solved(b).mean_rolls < solved(a).mean_rolls { b } else { a };
    // The best board after playing die `first` once, and then die `second` some `times`.
    let best = |first: usize, second: usize, times: usize| {
        let onwards = |&next: &Place| match times {
            0 => next,
            _ => solved(next).best[second][times - 1],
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
        let after = solved(if dice.is_double() {
            best(high, high, 3)
        } else {
            quicker(best(high, low, 1), best(low, high, 1))
        });
        let ways = f32::from(dice.ways());
        board.mean_rolls += ways / 36.0 * after.mean_rolls;
        for (within, earlier) in board.within[1..].iter_mut().zip(&after.within) {
            *within += ways * earlier;
        }
    }
    // Dividing last keeps what is certain at exactly 1.
    board.within = board.within.map(|ways| ways / 36.0);
    board
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_rolls(home: Home) -> f64 {
        let still_on = RECORDS[index(&home)].map(|within| 1.0 - f64::from(within) / 65535.0);
        fewest_rolls(home.iter().sum()) as f64 + still_on.iter().sum::<f64>()
    }

    #[test]
    fn boards_are_listed_in_the_order_of_their_index() {
        for (place, home) in homes().enumerate() {
            assert_eq!(index(&home), place);
        }
        assert_eq!(index(&[15, 0, 0, 0, 0, 0]), STARTED);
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
                (f64::from(RECORDS[index(&home)][0]) / 65535.0 * 36.0).round(),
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
