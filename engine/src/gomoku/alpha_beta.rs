//! Alpha-beta over the most promising points.
//!
//! Moves are left out only while some move is not known to lose. So a proved score here is as
//! certain as one from `threats`.

use super::pruning::{Frame, PLY};
use super::search::{MOST_PLIES, Search};
use super::shapes::FOUR;
use super::threats::ThreatState;
use crate::lines::Point;
use crate::strategy::{Bound, Colour, PROVED, Score, WIN};

/// How far the score is expected to stay from that of the last iteration.
const WINDOW: Score = 68;
/// Is added to every move's worth, so that its history can take some away.
const USUAL_WORTH: i32 = 1024;
/// Is taken from a four that only puts off a threat.
const DELAY: i32 = 51;
/// As a table's best move.
const NO_MOVE: u16 = u16::MAX;

impl Search<'_, '_> {
    /// Searches within a window around the last score, which is widened as long as it fails.
    pub(super) fn root(&mut self, mover: Colour, depth: i32, guess: Score) -> Score {
        let mut window = if depth < 5 * PLY { 2 * WIN } else { WINDOW };
        let mut alpha = guess - window;
        let mut beta = guess + window;
        loop {
            let score = self.node(mover, depth, 0, alpha.max(-WIN), beta.min(WIN));
            window *= 3;
            match Bound::of(score, alpha, beta) {
                _ if self.meter.is_stopped() => return score,
                Bound::AtMost => alpha = score - window,
                Bound::AtLeast => beta = score + window,
                _ => return score,
            }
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
        let known = self.table.find(key, ply);
        let deep_enough = known.filter(|entry| !is_pv && i32::from(entry.depth) >= depth);
        if let Some(score) = deep_enough.and_then(|entry| entry.answers(alpha, beta)) {
            return score;
        }
        let mut frame = Frame { threat_state, depth, ply, is_pv, is_improving: true };
        let earlier = self.values[ply.saturating_sub(2)];
        self.values[ply] = earlier;
        let is_at_the_end = ply + 2 >= MOST_PLIES || self.is_crowded();
        if is_at_the_end || !matches!(threat_state, ThreatState::Forced(_)) {
            // A position that is in the table has been searched for fours already.
            let is_new = known.is_none() || is_pv;
            if let Some(score) = is_new.then(|| self.fours(mover, ply, None)).flatten() {
                return score;
            }
            let value = self.field.value(self.valuer, mover);
            self.values[ply] = value as i16;
            frame.is_improving = value >= Score::from(earlier);
            if depth <= 0 && !self.meter.is_stopped() {
                self.table.store(key, ply, 0, (value, Bound::Exact), NO_MOVE);
            }
            if depth <= 0 || is_at_the_end || frame.is_hopeless_to_search(value, alpha, beta) {
                return value;
            }
        }
        let first = self.moves.len();
        let favourite = if ply == 0 && depth > PLY {
            Some(self.best.0.0)
        } else {
            known.map(|entry| entry.best)
        };
        let is_all = self.push_moves(mover, threat_state, favourite);
        let (score, mut best) = self.try_moves(mover, frame, (first, is_all), alpha, beta);
        if score <= alpha {
            best = favourite.unwrap_or(best);
        } else if !self.meter.is_stopped() {
            let listed = self.moves[first..].iter().map(|&entry| Point(entry as u16));
            self.history.learn(mover, listed, Point(best), depth);
        }
        self.moves.truncate(first);
        if depth > 0 && !self.meter.is_stopped() {
            self.table.store(key, ply, depth, (score, Bound::of(score, alpha, beta)), best);
        }
        score
    }

    /// Lists the moves with their worth, and says whether no other can matter.
    fn push_moves(
        &mut self,
        mover: Colour,
        threat_state: ThreatState,
        favourite: Option<u16>,
    ) -> bool {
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
        for entry in self.moves[first..].iter_mut().filter(|entry| **entry != 0) {
            let point = Point(*entry as u16);
            let delays =
                threat_state != ThreatState::Free && self.field.class(point, mover) >= FOUR;
            let worth = (*entry >> 16) as i32 + USUAL_WORTH + self.history.of(mover, point)
                - DELAY * i32::from(delays);
            let worth = if Some(point.0) == favourite { 0xffff } else { worth.min(0xfffe) };
            *entry = (worth as u32) << 16 | u32::from(point.0);
        }
        is_all
    }

    /// Searches the moves from `first` on, and returns the best score and its point.
    fn try_moves(
        &mut self,
        mover: Colour,
        frame: Frame,
        (first, is_all): (usize, bool),
        alpha: Score,
        beta: Score,
    ) -> (Score, u16) {
        let mut replies = self.replies(first, is_all);
        let depth = frame.depth - frame.cost();
        let mut score = -WIN;
        let mut best = NO_MOVE;
        let mut tried = 0;
        while score < beta {
            let has_more = tried < frame.most_moves() && first + replies.given() < self.moves.len();
            let next = (has_more || score <= -PROVED).then(|| replies.next(self, mover));
            let Some(point) = next.flatten() else { break };
            let alpha = alpha.max(score);
            let worth =
                self.moves[first..][..replies.given()].last().map_or(0, |entry| entry >> 16);
            let reduction =
                frame.reduction(tried, self.field.class(point, mover), worth as i32 - USUAL_WORTH);
            let found = self.with(point, mover, |search| {
                let mut look = |depth, beta: Score| {
                    -search.node(mover.other(), depth, frame.ply + 1, -beta, -alpha)
                };
                let scouts = reduction > 0 || frame.is_pv && tried > 0;
                let scouted = scouts.then(|| look(depth - reduction, alpha + 1));
                scouted.filter(|&found| found <= alpha).unwrap_or_else(|| look(depth, beta))
            });
            if self.meter.is_stopped() {
                // A loss that was all but proved is not proved.
                self.best.1 = self.best.1.max(1 - PROVED);
                return (0, NO_MOVE);
            } else if found > score {
                if found > alpha || score <= -PROVED {
                    self.note_best(frame.ply, point, found);
                }
                score = found;
                best = point.0;
            }
            tried += 1;
        }
        (if tried == 0 { 0 } else { score }, best)
    }
}
