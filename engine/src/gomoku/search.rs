//! A search, in which `alpha_beta` and the proofs of `threats` take turns, and its lists of moves.

use heapless::Vec;

use super::history::History;
use super::pruning::PLY;
use super::threats::ThreatState;
use super::{Gomoku, Rule};
use crate::lines::{Class, Field, Point, worths};
use crate::strategy::{Colour, Evaluator, Meter, PROVED, Score, Searcher, Table, Thought};

pub(super) const MOST_PLIES: usize = 72;
/// Room for one position's moves, and for those of a whole line of ordinary ones.
const MOST_MOVES: usize = 440;
const STACK: usize = 3072;
/// Proofs get one node for so many of the rest.
const PROOF_SHARE: u64 = 8;
static WORTH: [u16; 64] = worths([0, 1, 5, 5, 19, 18, 600, 3000]);

pub(super) struct Search<'a, 'w> {
    pub(super) field: Field,
    pub(super) rule: Rule,
    pub(super) valuer: &'a mut Evaluator<'w>,
    pub(super) table: Table<'a>,
    pub(super) meter: Meter<'a, Point>,
    /// Points in the low half and their worth in the high one; zero for one that is struck out.
    pub(super) moves: Vec<u32, STACK>,
    /// The count of nodes at which the search for a proof gives way.
    pub(super) proof_ends: u64,
    pub(super) best: (Point, Score),
    /// The network's estimate at each ply of the line in hand.
    pub(super) values: [i16; MOST_PLIES],
    pub(super) history: History,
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
        values: [0; _],
        history: History::EMPTY,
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
        let score = search.root(mover, PLY * i32::from(depth), thought.score);
        let before = search.meter.nodes();
        let mut is_won = score >= PROVED;
        search.proof_ends =
            before + ((before - proof_nodes) / PROOF_SHARE).saturating_sub(proof_nodes);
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
    /// How many have been given from the list.
    pub(super) fn given(&self) -> usize {
        self.next - self.first
    }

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
        u32::from(field.promise(point, mover, &WORTH) + field.company(point) * 3 / 4) << 16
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
}
