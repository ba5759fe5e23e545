//! Negamax over the most promising stones, deepened a turn at a time, by alpha-beta or by MTD(f).
//!
//! With a [`Method`], which stones are tried depends on the position alone, and a stored score serves
//! only its own depth. So every method finds the same value. The strong player gives that up: it
//! tries more stones, and spends less on those that look poor.

use heapless::Vec;

use super::shapes::{FIVE, SIX};
use super::threats::Threats;
use super::{Connect6, turn};
use crate::lines::{Field, Point, worths};
use crate::strategy::{
    Board, Bound, Budget, Colour, Entry, Meter, PROVED, Score, Table, Thought, WIN,
};

/// The value of a game that is won, in the units of this search.
pub const INFINITY: i32 = 1_000_000_000;
const CERTAIN: i32 = INFINITY - 1000;
/// A loss that is only likely, since not every defence was tried. No estimate is as large.
const LIKELY: i32 = INFINITY / 2;
/// Units of this search for each of a [`Score`]'s.
pub(super) const SCALE: i32 = 2048;
pub(super) const MOST_PLIES: usize = 64;
const WIDEST: usize = 20;
/// By how much an estimate has to beat beta, for each turn that it stands in for.
const FUTILITY_MARGIN: i32 = 25 * SCALE;
const DEEPEST_FUTILITY: i32 = 4;
/// How far below alpha an estimate has to be, a turn from the horizon, for only a proof to help.
const RAZOR_MARGIN: i32 = 100 * SCALE;
static WORTH: [u16; 64] = worths([0, 3, 5, 11, 12, 22, 40, 40]);

/// How the value of the root is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// One pass with a full window.
    AlphaBeta,
    /// The same without a table or any narrower window, to check the others against.
    Plain,
    /// MTD(f), moving its bound by this much more than it has to, and stopping within as much.
    Step(u32),
    /// MTD(f), whose step is the size of the last iteration's value.
    Adaptive,
}

/// What a search has found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Its depth is in turns.
    pub thought: Thought<Point>,
    /// The score in the evaluation's own units.
    pub value: i32,
    /// How often the root was searched, over all iterations.
    pub passes: u32,
}

type Stones = Vec<Point, WIDEST>;

pub(super) struct Search<'a> {
    pub(super) field: Field,
    value: &'a mut dyn FnMut(&Field, Colour) -> i32,
    pub(super) table: Table<'a>,
    pub(super) meter: Meter<'a, Point>,
    is_plain: bool,
    is_selective: bool,
    /// The count of nodes at which the search for a proof gives way.
    pub(super) proof_ends: u64,
    pub(super) best: (Point, i32),
    passes: u32,
}

/// Without a `method` it is the strong player's selective alpha-beta.
pub(super) fn think<'a>(
    game: &Connect6,
    value: &'a mut dyn FnMut(&Field, Colour) -> i32,
    method: Option<Method>,
    table: &'a mut [Entry],
    budget: Budget<'a, Point>,
) -> Option<Verdict> {
    if game.outcome().is_some() {
        return None;
    }
    let is_selective = method.is_none();
    let method = method.unwrap_or(Method::AlphaBeta);
    let is_plain = method == Method::Plain;
    let field = game.field();
    let table = Table::proving_from(if is_plain { &mut [] } else { table }, CERTAIN);
    let best = (game.lines.centre(), 0);
    let mut search = Search {
        field,
        value,
        table,
        meter: Meter::new(budget),
        is_plain,
        is_selective,
        proof_ends: 0,
        best,
        passes: 0,
    };
    let (stones, decided) = match search.choices(0) {
        Ok((stones, _)) => (stones, None),
        Err((value, point)) => (Stones::from_iter(point), Some(value)),
    };
    search.best = (*stones.first()?, decided.unwrap_or(0));
    let mut thought = search.thought(0);
    let mut proof_depth = 1;
    let mut proof_nodes = 0;
    while let Some(depth) = search
        .meter
        .next_depth(&mut thought, stones.len() == 1)
        .filter(|_| decided.is_none() && game.lines.stones() > 0)
    {
        search.proof_ends = u64::MAX;
        search.root(method, depth.into());
        // Proofs get as many nodes as the rest, and a few to start with.
        let before = search.meter.nodes();
        search.proof_ends = before + (before + 200).saturating_sub(2 * proof_nodes);
        while search.best.1 < CERTAIN
            && !search.is_out_of_nodes()
            && proof_depth <= 4 * i32::from(depth)
        {
            search.attack(proof_depth, 0);
            proof_depth += i32::from(!search.is_out_of_nodes());
        }
        proof_nodes += search.meter.nodes() - before;
        thought = search.thought(search.meter.reached(depth));
        if search.best.1.abs() >= CERTAIN {
            break;
        }
    }
    Some(Verdict { thought, value: search.best.1, passes: search.passes })
}

impl Search<'_> {
    fn thought(&self, depth: u8) -> Thought<Point> {
        let (best, value) = self.best;
        let score: Score = match value.abs() {
            CERTAIN.. => value.signum() * (WIN - INFINITY + value.abs()),
            _ => (value / SCALE).clamp(-PROVED / 2, PROVED / 2),
        };
        Thought::new(best, score, depth, self.meter.nodes())
    }

    fn root(&mut self, method: Method, depth: i32) {
        let mut lower = -INFINITY;
        let mut upper = INFINITY;
        let mut guess = self.best.1;
        let step = match method {
            Method::Step(step) => step.min(LIKELY as u32 / 2) as i32,
            Method::Adaptive => guess.abs().min(LIKELY / 2),
            Method::AlphaBeta | Method::Plain => {
                self.node(depth, 0, lower, upper);
                self.passes += 1;
                return;
            }
        };
        while upper - lower > step && !self.meter.is_stopped() {
            let beta = if guess == lower {
                guess + 1 + step
            } else if guess == upper {
                guess - step
            } else {
                guess
            };
            let beta = beta.clamp(lower + 1, upper);
            guess = self.node(depth, 0, beta - 1, beta);
            self.passes += 1;
            if guess < beta {
                upper = guess;
            } else {
                lower = guess;
            }
        }
    }

    /// The `width` best of the points at which White or Black has its class in `lowest`.
    pub(super) fn best_points(&self, mover: Colour, lowest: [u8; 2], width: usize) -> Stones {
        let mut best = [0; WIDEST];
        for point in self.field.points_from(lowest) {
            let worth = self.field.promise(point, mover, &WORTH);
            // No company counts for more than 24.
            if u32::from(worth + 24) << 16 > best[width - 1] {
                let mut entry =
                    u32::from(worth + self.field.company(point)) << 16 | u32::from(point.0);
                best[..width]
                    .iter_mut()
                    .for_each(|kept| (*kept, entry) = (entry.max(*kept), entry.min(*kept)));
            }
        }
        best.into_iter().take_while(|&entry| entry != 0).map(|entry| Point(entry as u16)).collect()
    }

    /// The stones to try and whether they are forced; or a certain value, with a stone that is as
    /// good as any.
    pub(super) fn choices(&self, ply: usize) -> Result<(Stones, bool), (i32, Option<Point>)> {
        let (mover, left) = turn(&self.field.lines);
        let won = INFINITY - ply as i32;
        if self.field.count_from(if left == 2 { FIVE } else { SIX }, mover) > 0 {
            let nearest = Threats::of(&self.field, mover).nearest();
            let six = self.field.points_of(SIX, mover).next();
            return Err((won - 2 + i32::from(six.is_some()), six.or(nearest.map(|pair| pair[0]))));
        }
        let threats = Threats::of(&self.field, mover.other());
        match threats.needed() {
            0 => {}
            needed if needed > left => {
                return Err((i32::from(left) + 2 - won, threats.nearest().map(|pair| pair[0])));
            }
            needed => {
                return Ok((threats.blocks().into_iter().take(WIDEST).collect(), needed == left));
            }
        }
        let widths = if self.is_selective { [WIDEST, 16, 14] } else { [14, 8, 6] };
        let width = match (ply, left) {
            (0 | 1, _) => widths[0],
            (_, 2) => widths[1],
            _ => widths[2],
        };
        let mut stones = self.best_points(mover, [1; 2], width);
        if stones.is_empty() {
            let lines = &self.field.lines;
            let best = lines
                .points()
                .filter(|&point| lines.is_free(point))
                .max_by_key(|&point| (self.field.company(point), point == lines.centre()));
            stones.extend(best);
        }
        if stones.is_empty() { Err((0, None)) } else { Ok((stones, false)) }
    }

    #[inline(always)]
    pub(super) fn with<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        let mover = turn(&self.field.lines).0;
        self.field.place(point, mover);
        let seen = look(self);
        self.field.lift(point, mover);
        seen
    }

    /// The value of a win by up to so many turns of threats.
    fn win_by_threats(&mut self, turns: i32, ply: usize) -> Option<i32> {
        self.attack(turns, ply).map(|_| INFINITY - ply as i32 - 4 * turns - 2)
    }

    /// The answer to a zero window below `beta`, if the estimate is so far from it that the turn is
    /// not worth searching.
    fn prune(&mut self, depth: i32, ply: usize, beta: i32) -> Option<i32> {
        let mover = turn(&self.field.lines).0;
        let is_threatened = self.field.count_from(FIVE, mover.other()) > 0;
        if is_threatened || depth > DEEPEST_FUTILITY || beta.abs() >= LIKELY / 2 {
            return None;
        }
        let estimate = (self.value)(&self.field, mover);
        if estimate - FUTILITY_MARGIN * depth >= beta {
            return Some(beta);
        }
        let alpha = beta - 1;
        let is_hopeless = depth == 1 && estimate + RAZOR_MARGIN < alpha;
        is_hopeless.then(|| self.win_by_threats(1, ply).unwrap_or(alpha))
    }

    /// `depth` is in turns. One whose stones are all forced takes none, unless it is the root's.
    fn node(&mut self, depth: i32, ply: usize, alpha: i32, beta: i32) -> i32 {
        let (mover, left) = turn(&self.field.lines);
        let key = self.field.key;
        if self.meter.spend() && ply > 0 {
            return 0;
        } else if left == 2
            && (ply + 2 >= MOST_PLIES || depth <= 0 && super::threats::is_quiet(&self.field, mover))
        {
            return (self.value)(&self.field, mover).clamp(1 - LIKELY, LIKELY - 1);
        }
        let known = self.table.find(key, ply);
        let depths = depth..=if self.is_selective { i32::MAX } else { depth };
        let usable = known.filter(|entry| depths.contains(&i32::from(entry.depth)) && ply > 0);
        if let Some(value) = usable.and_then(|entry| entry.answers(alpha, beta)) {
            return value;
        }
        let (mut stones, is_forced) = match self.choices(ply) {
            Ok(choices) => choices,
            Err((value, _)) => return value,
        };
        let may_prune = self.is_selective && left == 2 && ply > 0 && beta - alpha == 1;
        if may_prune && let Some(value) = self.prune(depth, ply, beta) {
            return value;
        }
        let may_reduce = self.is_selective && depth >= 2 && !is_forced;
        let favourite = if ply == 0 { Some(self.best.0.0) } else { known.map(|entry| entry.best) };
        if let Some(place) = stones.iter().position(|point| Some(point.0) == favourite) {
            stones[..=place].rotate_right(1);
        }
        let deeper = if left == 1 && (!is_forced || ply <= 1) { depth - 1 } else { depth };
        let mut value = -INFINITY;
        let mut best = stones[0];
        for (tried, &point) in stones.iter().enumerate() {
            let alpha = alpha.max(value);
            let scouts = tried > 0 && !self.is_plain;
            let found = self.with(point, |search| {
                let mut look = |depth: i32, beta: i32| match left {
                    2 => search.node(depth, ply + 1, alpha, beta),
                    _ => -search.node(depth, ply + 1, -beta, -alpha),
                };
                let reduced = (scouts && may_reduce).then(|| look(deeper - 1, alpha + 1));
                if let Some(found) = reduced.filter(|&found| found <= alpha) {
                    return found;
                }
                let scouted = (scouts && beta - alpha > 1).then(|| look(deeper, alpha + 1));
                scouted
                    .filter(|&found| found <= alpha || found >= beta)
                    .unwrap_or_else(|| look(deeper, beta))
            });
            if self.meter.is_stopped() {
                self.best.1 = self.best.1.max(-LIKELY);
                return 0;
            }
            // A loss is certain only if there was nothing else to try.
            let found = if found <= -CERTAIN && !is_forced {
                found + INFINITY - LIKELY - 1000
            } else {
                found
            };
            if found > value {
                value = found;
                best = point;
                self.best = if ply == 0 && value > alpha { (point, value) } else { self.best };
            }
            if value >= beta {
                break;
            }
        }
        // So few stones can miss a win by threats. The reply to the root's turn looks furthest.
        let turns = if ply <= 2 { 2 * depth + 2 } else { depth };
        let may_attack = left == 2 && ply > 0 && !is_forced && value < beta;
        if may_attack && let Some(won) = self.win_by_threats(turns, ply) {
            value = value.max(won);
        } else if self.meter.is_stopped() {
            return 0;
        }
        self.table.store(key, ply, depth, (value, Bound::of(value, alpha, beta)), best.0);
        value
    }
}
