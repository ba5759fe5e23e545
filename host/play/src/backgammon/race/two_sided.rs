//! Short bear-offs solved outright: every pair of boards that can follow, with every cube.

use std::collections::BTreeSet;

use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::{
    Basis, Candidate, Chances, Cube, CubeVerdict, Dice, Equity, JudgedPlay, OFF, Owner, Position,
    Stakes,
};

use super::board::Board;

/// Equities are worked on this many at a time, in one vector register.
const LANES: usize = 4;
type Lanes = [f32; LANES];

/// The places of the cubes that are always solved: none, the present one, and that one turned.
const CUBELESS: usize = 0;
const PRESENT: usize = 1;
const TURNED: usize = 2;

/// The boards that one side can come to, from the empty one to the present one.
struct Boards {
    boards: Vec<Board>,
    /// For each board and each of [`Dice::ALL`], the places of the boards that it can lead to.
    results: Vec<[Vec<usize>; 21]>,
}

impl Boards {
    fn from(start: Board) -> Self {
        let mut pending = BTreeSet::from([start]);
        let mut boards = Vec::new();
        while let Some(board) = pending.pop_last() {
            pending.extend((1..=6).flat_map(|die| board.steps(die)));
            boards.push(board);
        }
        boards.reverse();
        let mut side = Self { boards, results: Vec::new() };
        let results = |&board| Dice::ALL.map(|dice| side.results_of(board, dice));
        side.results = side.boards.iter().map(results).collect();
        side
    }

    fn place(&self, board: Board) -> usize {
        self.boards.partition_point(|&other| other < board)
    }

    fn results_of(&self, board: Board, dice: Dice) -> Vec<usize> {
        let play = |boards: BTreeSet<Board>, &die: &u8| match boards.contains(&Board::EMPTY) {
            true => BTreeSet::from([Board::EMPTY]),
            false => boards.into_iter().flat_map(|board| board.steps(die)).collect(),
        };
        let [high, low] = [dice.high(), dice.low()];
        let orders: &[&[u8]] =
            if dice.is_double() { &[&[high; 4]] } else { &[&[high, low], &[low, high]] };
        let results = orders.iter().flat_map(|order| order.iter().fold([board].into(), play));
        BTreeSet::from_iter(results).into_iter().map(|result| self.place(result)).collect()
    }
}

/// What a double that is taken leads to.
#[derive(Clone, Copy)]
struct Take {
    /// The place of the cube then.
    cube: usize,
    /// An equity with that cube is worth `offset + scale * equity` with the one before.
    offset: f32,
    scale: f32,
}

impl Take {
    fn new(stakes: Stakes, cube: usize) -> Self {
        if stakes.away().is_none() {
            return Self { cube, offset: 0.0, scale: 2.0 };
        }
        let chance = |stakes: Stakes, equity| {
            stakes.match_chance(equity).unwrap_or_default().to_num::<f64>()
        };
        let even = |stakes| chance(stakes, Equity::ZERO);
        let swing = |stakes| (chance(stakes, Equity::ONE) - even(stakes)).max(f64::EPSILON);
        let offset = (even(taken(stakes)) - even(stakes)) / swing(stakes);
        let scale = swing(taken(stakes)) / swing(stakes);
        Self { cube, offset: offset as f32, scale: scale as f32 }
    }

    fn worth(self, rolling: &[f32]) -> f32 {
        self.offset + self.scale * rolling[self.cube]
    }
}

/// The stakes after the player on roll has doubled. For money every level of the cube is alike.
fn taken(stakes: Stakes) -> Stakes {
    let value = if stakes.away().is_some() { 2 * stakes.cube().value() } else { 1 };
    stakes.with_cube(Cube::new(value, Owner::Waiting).unwrap_or(stakes.cube()))
}

/// For every cube that can come into play, what each player's double leads to, if it is allowed.
fn takes(stakes: Stakes) -> Vec<[Option<Take>; 2]> {
    // Each is seen by the first player, who is on roll.
    let mut cubes = vec![stakes.cubeless(), stakes, taken(stakes)];
    let mut takes = Vec::new();
    while let Some(&stakes) = cubes.get(takes.len()) {
        let doubles = [(stakes, taken(stakes)), (stakes.turned(), taken(stakes.turned()).turned())];
        takes.push(doubles.map(|(doubler, after)| {
            doubler.may_double().then(|| {
                let known = cubes.iter().position(|&cube| cube == after);
                let place = known.unwrap_or(cubes.len());
                cubes.extend(known.is_none().then_some(after));
                Take::new(doubler, place)
            })
        }));
    }
    takes
}

/// The exact equities of a bear-off, and of all that can follow it.
pub(crate) struct Solution {
    stakes: Stakes,
    /// Those of the player on roll, and then the other's.
    sides: [Boards; 2],
    takes: Vec<[Option<Take>; 2]>,
    /// For each player who has just moved: that player's equity with each cube, by the opponent's
    /// board and then by the mover's.
    equities: [Vec<Lanes>; 2],
}

impl Solution {
    /// Solves a race in which no gammon is possible, if at most so many pairs of boards can follow.
    pub(crate) fn of(position: &Position, stakes: Stakes, most_pairs: usize) -> Option<Self> {
        let sides = [position.on_roll(), position.waiting()];
        let is_racing = position.is_race() && position.ending().is_none();
        if !is_racing || sides.iter().any(|side| side.on(OFF) == 0) {
            return None;
        }
        let boards = sides.map(Board::of);
        let [own, other] = boards.map(|board| board.arrangements_above(OFF));
        // Listing one board's plays costs as much as solving a hundred pairs.
        let is_short =
            own.saturating_mul(other) <= most_pairs && own.max(other) <= most_pairs / 100;
        is_short.then(|| Self::solve(boards, stakes))
    }

    fn solve(boards: [Board; 2], stakes: Stakes) -> Self {
        let sides = boards.map(Boards::from);
        let [own_boards, other_boards] = sides.each_ref().map(|side| side.boards.len());
        let takes = takes(stakes);
        // Whoever has just moved to the empty board has won, and all else is written over.
        let won = vec![[1.0; LANES]; own_boards * other_boards * takes.len().div_ceil(LANES)];
        let mut solution = Self { stakes, sides, takes, equities: [won.clone(), won] };
        let mut rolling = vec![[0.0; LANES]; solution.width()];
        for own in 1..own_boards {
            for other in 1..other_boards {
                solution.solve_turn(0, own, other, &mut rolling);
                solution.solve_turn(1, other, own, &mut rolling);
            }
        }
        solution
    }

    /// The vectors that hold one position's equities.
    fn width(&self) -> usize {
        self.takes.len().div_ceil(LANES)
    }

    /// Where the equities start when `mover` has moved to its board `own`, against `other`.
    fn start(&self, mover: usize, own: usize, other: usize) -> usize {
        (other * self.sides[mover].boards.len() + own) * self.width()
    }

    /// Writes the equities of `player`, who rolls with the board `own` without doubling.
    fn roll(&self, player: usize, own: usize, other: usize, rolling: &mut [Lanes]) {
        let width = self.width();
        let equities = &self.equities[player][self.start(player, 0, other)..];
        for (vector, mean) in rolling.iter_mut().enumerate() {
            let mut sum = [0.0; LANES];
            for (dice, results) in Dice::ALL.iter().zip(&self.sides[player].results[own]) {
                let mut best = [f32::MIN; LANES];
                for result in results {
                    for (best, &equity) in best.iter_mut().zip(&equities[result * width + vector]) {
                        *best = if equity > *best { equity } else { *best };
                    }
                }
                sum = std::array::from_fn(|lane| sum[lane] + f32::from(dice.ways()) * best[lane]);
            }
            *mean = sum.map(|sum| sum / 36.0);
        }
    }

    fn solve_turn(&mut self, player: usize, own: usize, other: usize, rolling: &mut [Lanes]) {
        self.roll(player, own, other, rolling);
        let rolling = rolling.as_flattened();
        let start = self.start(1 - player, other, own);
        let equities = self.equities[1 - player][start..].as_flattened_mut();
        for ((equity, takes), &no_double) in equities.iter_mut().zip(&self.takes).zip(rolling) {
            let doubled = takes[player].map_or(f32::MIN, |take| take.worth(rolling).min(1.0));
            *equity = -no_double.max(doubled);
        }
    }

    /// The cube decision of the player on roll. `ply` is the depth that it stands in for.
    pub(crate) fn verdict(&self, ply: u8) -> CubeVerdict {
        let [own, other] = self.sides.each_ref().map(|side| side.boards.len() - 1);
        let mut rolling = vec![[0.0; LANES]; self.width()];
        self.roll(0, own, other, &mut rolling);
        let rolling = rolling.as_flattened();
        let equities = [rolling[PRESENT], Take::new(self.stakes, TURNED).worth(rolling)];
        let equities = equities.map(Equity::saturating_from_num);
        let mut verdict = CubeVerdict::reported(self.stakes, equities, chances(rolling), ply);
        verdict.basis = Basis::Exact;
        verdict
    }

    /// A play of the player on roll.
    pub(crate) fn judge(&self, candidate: &Candidate, ply: u8) -> JudgedPlay {
        let own = self.sides[0].place(Board::of(candidate.result().waiting()));
        let start = self.start(0, own, self.sides[1].boards.len() - 1);
        let equities = self.equities[0][start..].as_flattened();
        let equity = Equity::saturating_from_num(equities[PRESENT]);
        let mut play = JudgedPlay::reported(*candidate, equity, chances(equities), ply);
        play.basis = Basis::Exact;
        play
    }
}

fn chances(equities: &[f32]) -> Chances {
    let win = Probability::from_num((equities[CUBELESS] + 1.0) / 2.0);
    Chances { win, ..Chances::default() }
}
