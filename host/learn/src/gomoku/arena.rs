//! Games of a strategy against the fixed baseline, and what they are worth.

use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::gomoku::Gomoku;
use sheshbesh_engine::lines::{Point, Run};
use sheshbesh_engine::strategy::{Board, Colour};
use sheshbesh_play::PlayerError;
use sheshbesh_play::internal::strategy::play_at_random;
use sheshbesh_play::internal::strategy::rng_for;
use sheshbesh_play::strategy::{Choice, Game, Player, Record, unsearched};

use super::rules::{Condition, Rules, Runs, Strategy};

/// Random stones in a training game's opening. A duel's openings have more.
const OPENING: usize = 3;

/// How a game is scored, on an n×n board after W moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fitness {
    /// The original's: 2n² - W for a win, and W for a loss.
    Moves,
    /// 2n² for a win, and nothing for a loss.
    Wins,
    /// 2n² - W for a win, and nothing for a loss.
    QuickWins,
}

/// The fixed strategy that evolution has to beat.
#[derive(Clone, Copy, Debug)]
pub struct Baseline {
    /// Fixes its choice among equal points.
    pub seed: u64,
}

fn baseline(runs: &Runs) -> i64 {
    let weight = |run: &Run| {
        [[0, 10, 15, 40, 20_000], [0, 5, 10, 35, 20_000]][usize::from(run.blocked > 0)]
            [usize::from(run.length.min(4))]
    };
    runs.as_flattened().iter().map(weight).sum()
}

fn runs_at(board: &Gomoku, point: Point, mover: Colour) -> Runs {
    [mover, mover.other()].map(|colour| board.lines().runs(point, colour))
}

/// One of the heaviest points.
fn heaviest(
    weights: impl Iterator<Item = (Point, i64)>,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Point> {
    let mut best = Vec::new();
    let mut most = i64::MIN + 1;
    for (point, weight) in weights {
        if weight > most {
            most = weight;
            best.clear();
        }
        best.extend((weight == most).then_some(point));
    }
    best.choose(rng).copied()
}

fn choose(
    game: &Record<Gomoku>,
    seed: u64,
    weight: impl Fn(&Runs) -> i64,
) -> Result<Choice<Point>, PlayerError> {
    let board = game.now();
    let moves =
        if board.lines().stones() == 0 { vec![board.lines().centre()] } else { board.moves() };
    let weights =
        moves.into_iter().map(|point| (point, weight(&runs_at(board, point, board.to_move()))));
    unsearched(heaviest(weights, &mut rng_for(seed, game)))
}

impl Player<Gomoku> for Baseline {
    fn choose(&mut self, game: &Record<Gomoku>) -> Result<Choice<Point>, PlayerError> {
        choose(game, self.seed, baseline)
    }
}

impl Player<Gomoku> for Strategy {
    fn choose(&mut self, game: &Record<Gomoku>) -> Result<Choice<Point>, PlayerError> {
        choose(game, 0, |runs| self.0.weight(runs, &mut |_| ()))
    }
}

/// A game's opening, the strategy's colour, and what settles ties in it.
#[derive(Clone)]
pub(super) struct Fixture(Gomoku, Colour, Xoshiro256PlusPlus);

/// So many games, each opening with both colours.
pub(super) fn fixtures(empty: &Gomoku, games: usize, mut rng: Xoshiro256PlusPlus) -> Vec<Fixture> {
    let pair = |_| {
        let mut board = empty.clone();
        play_at_random(&mut board, OPENING, &mut rng);
        Colour::BOTH
            .map(|colour| Fixture(board.clone(), colour, rand::SeedableRng::from_rng(&mut rng)))
    };
    (0..games.div_ceil(2)).flat_map(pair).collect()
}

/// A game that has been played.
#[derive(PartialEq)]
pub(super) struct Played {
    /// For the strategy: 2 for a win, 1 for a draw.
    pub(super) points: u8,
    /// Each move, whether it was the strategy's, and the runs there as the strategy sees them.
    pub(super) moves: Vec<(Point, bool, Runs)>,
    area: i64,
}

impl Played {
    pub(super) fn fitness(&self, kind: Fitness) -> i64 {
        let moves = (self.moves.len() + OPENING) as i64;
        match (self.points, kind) {
            (2, Fitness::Wins) => 2 * self.area,
            (2, _) => 2 * self.area - moves,
            (0, Fitness::Moves) => moves,
            (0, _) => 0,
            _ => self.area,
        }
    }
}

impl Fixture {
    /// Plays it. A stone changes the runs of eight points at most, so only those are weighed again.
    pub(super) fn play(&self, rules: &Rules, visit: &mut impl FnMut(Condition)) -> Played {
        let Self(mut board, colour, mut rng) = self.clone();
        let mut moves = Vec::new();
        let points = board.lines().points().collect::<Vec<_>>();
        let size = usize::from(board.lines().size());
        let index =
            |point: Point| usize::from(point.place()[1]) * size + usize::from(point.place()[0]);
        let mut weights = vec![[i64::MIN; 2]; points.len()];
        let mut stale = board.moves();
        let far = [baseline(&Runs::default()), rules.weight(&Runs::default(), &mut |_| ())];
        while board.outcome().is_none() {
            for point in stale.drain(..) {
                let runs = runs_at(&board, point, colour);
                let is_far = runs.as_flattened().iter().all(|run| run.length == 0);
                weights[index(point)] =
                    if is_far { far } else { [baseline(&runs), rules.weight(&runs, visit)] };
            }
            let is_own = board.to_move() == colour;
            let weighed = points
                .iter()
                .zip(&weights)
                .map(|(&point, weights)| (point, weights[usize::from(is_own)]));
            let Some(point) = heaviest(weighed, &mut rng) else { break };
            moves.push((point, is_own, runs_at(&board, point, colour)));
            board.play(point);
            weights[index(point)] = [i64::MIN; 2];
            stale.extend(board.lines().run_ends(point));
        }
        Played {
            points: board.outcome().map_or(1, |outcome| outcome.points_for(colour)),
            moves,
            area: points.len() as i64,
        }
    }
}
