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
/// A memory of more boards than this is emptied, which keeps it to a few megabytes.
const MOST_REMEMBERED: usize = 6_000;
/// What stands for certainty in a table.
const CERTAIN: u16 = u16::MAX;

/// The chance of needing at most 0 rolls, at most 1, and so on.
pub(super) type Within = [f32; MOST_ROLLS];

static ALL_OFF: LazyLock<Vec<SolvedHome>> = LazyLock::new(|| Goal::AllOff.solve_homes());
static FIRST_OFF: LazyLock<Vec<SolvedHome>> = LazyLock::new(|| Goal::FirstOff.solve_homes());

/// The bear-off table in the engine's form.
pub(crate) static RECORDS: LazyLock<Vec<Record>> = LazyLock::new(|| {
    let record = |(home, solved): (Home, &SolvedHome)| {
        let within = &solved.needs.within[fewest_rolls(home.iter().sum())..];
        std::array::from_fn(|extra| within[extra])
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

    fn homes(self) -> &'static [SolvedHome] {
        match self {
            Self::AllOff => &ALL_OFF,
            Self::FirstOff => &FIRST_OFF,
        }
    }

    fn solve_homes(self) -> Vec<SolvedHome> {
        let mut solved = Vec::with_capacity(homes().count() - self.reached());
        let needs = Needs { mean_rolls: 0.0, within: [CERTAIN; MOST_ROLLS] };
        solved.push(SolvedHome { needs, best: [[0; 3]; 6] });
        for home in homes().skip(1 + self.reached()) {
            let steps = steps(Board::new(&home), |next| self.place(next));
            let Solved { needs, best } = solve(&steps, &solved[..]);
            let best = best.map(|places| places.map(|place| place as u16));
            solved.push(SolvedHome { needs, best });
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
        self.needs(place).within.map(|chance| f32::from(chance) / f32::from(CERTAIN))
    }

    fn place(&mut self, board: Board) -> Place {
        if board.is_home() {
            return self.goal.place(board);
        } else if let Some(&place) = self.places.get(&board) {
            return place;
        }
        let steps = steps(board, |next| self.place(next));
        let place = (self.goal.homes().len() + self.outside.len()) as Place;
        self.outside.push(solve(&steps, self));
        self.places.insert(board, place);
        place
    }
}

/// Where a solved board is kept.
type Place = u32;
/// For each die, the boards that it can lead to.
type Steps = [heapless::Vec<Place, { CHECKERS as usize }>; 6];

/// The rolls that a board needs.
struct Needs {
    mean_rolls: f32,
    /// As [`Within`], in half the memory.
    within: [u16; MOST_ROLLS],
}

/// What is known about a board once all that it leads to are done.
struct Solved<P = Place> {
    needs: Needs,
    /// For each die, the best board that playing it once, twice and three times can reach.
    best: [[P; 3]; 6],
}

/// A home board leads only to others, whose places fit in 16 bits.
type SolvedHome = Solved<u16>;

/// The boards that are solved.
trait Table {
    fn needs(&self, place: Place) -> &Needs;

    /// The best board that playing a die 1 to 3 `times` can reach.
    fn best(&self, place: Place, die: usize, times: usize) -> Place;
}

impl<P: Copy + Into<Place>> Table for [Solved<P>] {
    fn needs(&self, place: Place) -> &Needs {
        &self[place as usize].needs
    }

    fn best(&self, place: Place, die: usize, times: usize) -> Place {
        self[place as usize].best[die][times - 1].into()
    }
}

impl Table for Rolls {
    fn needs(&self, place: Place) -> &Needs {
        let homes = self.goal.homes();
        match place.checked_sub(homes.len() as Place) {
            Some(outside) => self.outside.needs(outside),
            None => homes.needs(place),
        }
    }

    fn best(&self, place: Place, die: usize, times: usize) -> Place {
        let homes = self.goal.homes();
        match place.checked_sub(homes.len() as Place) {
            Some(outside) => self.outside.best(outside, die, times),
            None => homes.best(place, die, times),
        }
    }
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

fn solve(steps: &Steps, table: &(impl Table + ?Sized)) -> Solved {
    let mean_at = |place| table.needs(place).mean_rolls;
    let quicker = |a: Place, b: Place| if mean_at(b) < mean_at(a) { b } else { a };
    // The best board after playing die `first` once, and then die `second` some `times`.
    let best = |first: usize, second: usize, times: usize| {
        let onwards = |&next: &Place| match times {
            0 => next,
            _ => table.best(next, second, times),
        };
        steps[first].iter().map(onwards).reduce(quicker).unwrap_or(0)
    };
    let mut mean_rolls = 1.0;
    let mut within = [0; MOST_ROLLS];
    for dice in Dice::ALL {
        let [high, low] = [dice.high(), dice.low()].map(|die| usize::from(die) - 1);
        let after = table.needs(if dice.is_double() {
            best(high, high, 3)
        } else {
            quicker(best(high, low, 1), best(low, high, 1))
        });
        mean_rolls += f32::from(dice.ways()) / 36.0 * after.mean_rolls;
        for (within, &earlier) in within[1..].iter_mut().zip(&after.within) {
            *within += u32::from(dice.ways()) * u32::from(earlier);
        }
    }
    Solved {
        needs: Needs { mean_rolls, within: within.map(|ways| ((ways + 18) / 36) as u16) },
        best: std::array::from_fn(|die| std::array::from_fn(|times| best(die, die, times))),
    }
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
