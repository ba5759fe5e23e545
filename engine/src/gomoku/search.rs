//! Alpha-beta over the most promising points, taking turns with the search for a proved win.
//!
//! Moves are left out only while some move is not known to lose. So a proved score here is as
//! certain as one from `threats`.

use heapless::Vec;

use super::shapes::{FOUR, THREE};
use super::threats::ThreatState;
use super::{Gomoku, Rule};
use crate::lines::{Class, Field, Point, worths};
use crate::strategy::{
    Bound, Colour, Evaluator, Meter, PROVED, Score, Searcher, Table, Thought, WIN,
};

pub(super) const MOST_PLIES: usize = 72;
/// Room for one position's moves, and for those of a whole line of ordinary ones.
const MOST_MOVES: usize = 440;
const STACK: usize = 3072;
/// Depth is counted in parts of a ply, since a reply to a threat costs less than a free move.
const PLY: i32 = 4;
/// By how much a search of one ply less may be wrong.
const MARGIN: Score = 110;
static WORTH: [u16; 64] = worths([0, 2, 6, 7, 18, 13, 600, 3000]);

pub(super) struct Search<'a, 'w> {
    pub(super) field: Field,
    pub(super) rule: Rule,
    valuer: &'a mut Evaluator<'w>,
    pub(super) table: Table<'a>,
    pub(super) meter: Meter<'a, Point>,
    /// Points in the low half and their worth in the high one; zero for one that is struck out.
    pub(super) moves: Vec<u32, STACK>,
    /// The count of nodes at which the search for a proof gives way.
    pub(super) proof_ends: u64,
    best: (Point, Score),
}

pub(super) fn think(
    game: &Gomoku,
    Searcher { valuer, table, budget }: Searcher<Point>,
) -> Option<Thought<Point>> {
    let mover = game.to_move;
    let centre = game.lines.centre();
    let any = [centre].into_iter().chain(game.lines.points()).find(|&point| game.allows(point))?;
    let field = game.field();
    let table = Table::new(table);
    let meter = Meter::new(budget);
    let mut search = Search {
        field,
        rule: game.rule,
        valuer,
        table,
        meter,
        moves: Vec::new(),
        proof_ends: 0,
        best: (any, 0),
    };
    let threat_state = search.threat_state(mover, 0);
    match threat_state {
        ThreatState::Decided(score, point) => {
            return Some(Thought::new(
                point.filter(|&point| game.allows(point)).unwrap_or(any),
                score,
                1,
                1,
            ));
        }
        ThreatState::Free if game.lines.stones() == 0 => return Some(Thought::new(any, 0, 1, 1)),
        ThreatState::Forced(point) | ThreatState::Threatened(point) if game.allows(point) => {
            search.best.0 = point
        }
        // The most promising point is the answer if there is no time even for one ply.
        _ => {
            search.push_candidates(mover);
            search.best.0 = search.replies(0, true).next(&mut search, mover).unwrap_or(any);
            search.moves.clear();
        }
    }
    let mut thought = Thought::new(search.best.0, 0, 0, 0);
    let mut proof_depth = 0;
    let mut proof_nodes = 0;
    while let Some(depth) =
        search.meter.next_depth(&mut thought, matches!(threat_state, ThreatState::Forced(_)))
    {
        let score = search.node(mover, PLY * i32::from(depth), 0, -WIN, WIN);
        let before = search.meter.nodes();
        let mut is_won = score >= PROVED;
        // Proofs get up to half as many nodes as the rest.
        search.proof_ends = before + ((before - proof_nodes) / 2).saturating_sub(proof_nodes);
        while !is_won
            && search.meter.nodes() < search.proof_ends
            && !search.meter.is_stopped()
            && proof_depth <= 2 * i32::from(depth)
        {
            is_won = search.attack(mover, proof_depth, 0).is_some();
            proof_depth += i32::from(search.meter.nodes() < search.proof_ends);
        }
        proof_nodes += search.meter.nodes() - before;
        let (best, score) = search.best;
        thought = Thought::new(best, score, search.meter.reached(depth), search.meter.nodes());
        if score.abs() >= PROVED {
            break;
        }
    }
    Some(thought)
}

/// The moves that are listed from some place on, best first; and then, if they may not be all, the
/// other legal ones.
pub(super) struct Replies {
    first: usize,
    next: usize,
    /// The number of the next point to consider once the list is used up.
    other: u16,
}

impl Replies {
    pub(super) fn next(&mut self, search: &mut Search, mover: Colour) -> Option<Point> {
        while self.next < search.moves.len() {
            self.next += 1;
            if let Some(point) = search.pick(self.next - 1, mover) {
                return Some(point);
            }
        }
        let lines = &search.field.lines;
        let listed = &search.moves[self.first..];
        let is_new = |point: &Point| {
            point.place()[0] < lines.size()
                && lines.is_free(*point)
                && listed.iter().all(|&entry| entry == 0 || entry as u16 != point.0)
        };
        let point = (self.other..32 * u16::from(lines.size()))
            .map(Point)
            .filter(is_new)
            .find(|&point| search.allows(point, mover))?;
        self.other = point.0 + 1;
        Some(point)
    }
}

impl Search<'_, '_> {
    pub(super) fn is_crowded(&self) -> bool {
        self.moves.len() + MOST_MOVES > STACK
    }

    #[inline(always)]
    fn entry(field: &Field, point: Point, mover: Colour) -> u32 {
        u32::from(field.promise(point, mover, &WORTH) + field.company(point)) << 16
            | u32::from(point.0)
    }

    pub(super) fn push(&mut self, point: Point, mover: Colour) {
        _ = self.moves.push(Self::entry(&self.field, point, mover));
    }

    pub(super) fn push_from(&mut self, lowest: Class, mover: Colour) {
        self.field
            .points_of(lowest, mover)
            .for_each(|point| _ = self.moves.push(Self::entry(&self.field, point, mover)));
    }

    /// Lists the points that make an open two or better for either side; failing those, anything.
    pub(super) fn push_candidates(&mut self, mover: Colour) {
        let first = self.moves.len();
        let lowest = crate::lines::class_of([2, 0, 0]);
        for lowest in [lowest, 1] {
            self.moves.truncate(first);
            self.field
                .points_from([lowest; 2])
                .for_each(|point| _ = self.moves.push(Self::entry(&self.field, point, mover)));
            if self.moves.len() >= first + 8 {
                break;
            }
        }
    }

    /// Brings the best of the rest to this place, and gives it if it is legal.
    #[inline(always)]
    pub(super) fn pick(&mut self, place: usize, mover: Colour) -> Option<Point> {
        let rest = &mut self.moves[place..];
        let highest = rest.iter().fold(0, |highest, &entry| entry.max(highest));
        rest.swap(0, rest.iter().position(|&entry| entry == highest)?);
        Some(Point(highest as u16)).filter(|&point| highest != 0 && self.allows(point, mover))
    }

    pub(super) fn replies(&self, first: usize, is_all: bool) -> Replies {
        Replies { first, next: first, other: if is_all { u16::MAX } else { 0 } }
    }

    #[inline(always)]
    pub(super) fn with<T>(
        &mut self,
        point: Point,
        colour: Colour,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.field.place(point, colour);
        let seen = look(self);
        self.field.lift(point, colour);
        seen
    }

    pub(super) fn note_best(&mut self, ply: usize, point: Point, score: Score) {
        if ply == 0 {
            self.best = (point, score);
        }
    }

    fn node(&mut self, mover: Colour, depth: i32, ply: usize, alpha: Score, beta: Score) -> Score {
        let threat_state = self.threat_state(mover, ply);
        let is_pv = beta - alpha > 1;
        let key = self.field.key;
        if let ThreatState::Decided(score, _) = threat_state {
            return score;
        } else if self.meter.spend() && ply > 0 {
            return 0;
        }
        let known = if depth > 0 { self.table.find(key, ply) } else { None };
        let deep_enough = known.filter(|entry| !is_pv && i32::from(entry.depth) >= depth);
        if let Some(score) = deep_enough.and_then(|entry| entry.answers(alpha, beta)) {
            return score;
        }
        let is_at_the_end = ply + 2 >= MOST_PLIES || self.is_crowded();
        if is_at_the_end || !matches!(threat_state, ThreatState::Forced(_)) {
            if let Some(score) = self.fours(mover, ply, None) {
                return score;
            }
            let value = self.valuer.value(mover, &self.field.inputs(mover));
            let is_far_ahead = !is_pv
                && threat_state == ThreatState::Free
                && beta > -PROVED
                && value - MARGIN * (depth + PLY) / PLY >= beta;
            if depth <= 0 || is_at_the_end || is_far_ahead {
                return value;
            }
        }
        let first = self.moves.len();
        let is_all = match threat_state {
            ThreatState::Forced(block) => {
                self.push(block, mover);
                true
            }
            ThreatState::Threatened(threat) => self.push_defences(mover, threat),
            _ => {
                self.push_candidates(mover);
                false
            }
        };
        let favourite = if ply == 0 && depth > PLY {
            Some(self.best.0.0)
        } else {
            known.map(|entry| entry.best)
        };
        let favoured = self.moves[first..]
            .iter_mut()
            .filter(|entry| **entry != 0 && Some(**entry as u16) == favourite);
        favoured.for_each(|entry| *entry |= 0xffff << 16);
        let replies = self.replies(first, is_all);
        let (score, best) =
            self.try_moves(mover, (threat_state, replies), (depth, ply), (alpha, beta));
        self.moves.truncate(first);
        if depth > 0 && !self.meter.is_stopped() {
            self.table.store(key, ply, depth, (score, Bound::of(score, alpha, beta)), best);
        }
        score
    }

    fn try_moves(
        &mut self,
        mover: Colour,
        (threat_state, mut replies): (ThreatState, Replies),
        (depth, ply): (i32, usize),
        (alpha, beta): (Score, Score),
    ) -> (Score, u16) {
        let cost = match threat_state {
            ThreatState::Forced(_) => 0,
            ThreatState::Threatened(_) => PLY * 3 / 4,
            _ => PLY,
        };
        let is_pv = beta - alpha > 1;
        let mut score = -WIN;
        let mut best = u16::MAX;
        let mut tried = 0;
        let most =
            if ply == 0 { 30 } else { (if is_pv { 7 } else { 4 } + 2 * depth / PLY).min(20) };
        while score < beta && (score <= -PROVED || tried < most && replies.next < self.moves.len())
        {
            let Some(point) = replies.next(self, mover) else { break };
            let alpha = alpha.max(score);
            let class = self.field.class(point, mover);
            // A four that only puts off a threat is seldom the answer to it.
            let is_late =
                tried >= 2 && (class < THREE || class >= FOUR && threat_state != ThreatState::Free);
            let reduction =
                if is_late && depth > PLY { (PLY / 2 + tried / 2).min(2 * PLY) } else { 0 };
            let found = self.with(point, mover, |search| {
                let mut look =
                    |depth, beta: Score| -search.node(mover.other(), depth, ply + 1, -beta, -alpha);
                let scouted = (reduction > 0 || is_pv && tried > 0)
                    .then(|| look(depth - cost - reduction, alpha + 1));
                scouted.filter(|&found| found <= alpha).unwrap_or_else(|| look(depth - cost, beta))
            });
            if self.meter.is_stopped() {
                // A loss that was all but proved is not proved.
                self.best.1 = self.best.1.max(1 - PROVED);
                return (0, 0);
            } else if found > score {
                score = found;
                best = point.0;
                self.note_best(ply, point, found);
            }
            tried += 1;
        }
        (if tried == 0 { 0 } else { score }, best)
    }
}
