//! Proving wins: by continuous fours, and by threes and slower threats.
//!
//! Nothing here asks the network, and every defence is tried, so what it finds is certain.

use super::Rule;
use super::search::{MOST_PLIES, Search};
use super::shapes::{CLOSED_FOUR, FIVE, FOUR, PROMISING, THREE, UNSTOPPABLE, USEFUL_FOUR};
use crate::lines::Point;
use crate::strategy::{Bound, Colour, Score, Table, WIN};

/// What the threats on the board leave the side to move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ThreatState {
    /// The result is certain, and this point is as good as any if it is legal.
    Decided(Score, Option<Point>),
    /// It has to block a four here.
    Forced(Point),
    /// The other side would make an unstoppable four here.
    Threatened(Point),
    Free,
}

impl Search<'_, '_> {
    #[inline(always)]
    pub(super) fn allows(&self, point: Point, colour: Colour) -> bool {
        !self.rule.forbids(&self.field.lines, point, colour)
    }

    fn unstoppable(&self, colour: Colour) -> Option<Point> {
        let exists = self.field.count_from(UNSTOPPABLE, colour) > 0;
        exists.then(|| {
            self.field.points_of(UNSTOPPABLE, colour).find(|&point| self.allows(point, colour))
        })?
    }

    pub(super) fn threat_state(&self, mover: Colour, ply: usize) -> ThreatState {
        let won = WIN - ply as Score;
        let five = |colour| self.field.points_of(FIVE, colour).next();
        match (self.field.count_from(FIVE, mover), self.field.count_from(FIVE, mover.other())) {
            (1.., _) => ThreatState::Decided(won - 1, five(mover)),
            (_, fives @ 1..) => match five(mover.other()) {
                Some(block) if fives == 1 && self.allows(block, mover) => {
                    ThreatState::Forced(block)
                }
                block => ThreatState::Decided(2 - won, block),
            },
            _ if self.field.lines.is_full() => ThreatState::Decided(0, None),
            _ => match self.unstoppable(mover) {
                None => self
                    .unstoppable(mover.other())
                    .map_or(ThreatState::Free, ThreatState::Threatened),
                point => ThreatState::Decided(won - 3, point),
            },
        }
    }

    /// Lists all that may stop an unstoppable four at `threat`: a stone on one of its lines, or a
    /// four of one's own. It says whether that is surely all, which in renju it is not for White,
    /// whose stone elsewhere may make Black's point forbidden.
    pub(super) fn push_defences(&mut self, mover: Colour, threat: Point) -> bool {
        let first = self.moves.len();
        self.push(threat, mover);
        for direction in 0..4 {
            if self.field.level(threat, direction, mover.other()) >= CLOSED_FOUR {
                for by in self.field.lines.free_steps(threat, direction, 4) {
                    self.push(threat.step(direction, by), mover);
                }
            }
        }
        let lines = self.moves.len();
        self.push_from(FOUR, mover);
        let (blocks, fours) = self.moves.split_at_mut(lines);
        // A four that is a block as well is listed once.
        fours.iter_mut().filter(|four| blocks[first..].contains(four)).for_each(|four| *four = 0);
        (self.rule, mover) != (Rule::Renju, Colour::White)
    }

    /// A win by fours alone. Each after the first lies on a line with the one before.
    pub(super) fn fours(
        &mut self,
        attacker: Colour,
        ply: usize,
        last: Option<Point>,
    ) -> Option<Score> {
        let first = self.moves.len();
        match self.threat_state(attacker, ply) {
            ThreatState::Decided(score, _) => return (score > 0).then_some(score),
            _ if ply + 2 >= MOST_PLIES || self.is_crowded() => return None,
            ThreatState::Forced(block) if self.field.class(block, attacker) >= FOUR => {
                self.push(block, attacker)
            }
            ThreatState::Forced(_) => return None,
            _ if self.field.count_from(USEFUL_FOUR, attacker) == 0 => return None,
            _ => self.push_from(USEFUL_FOUR, attacker),
        }
        let mut won = None;
        let has_choice = self.moves.len() > first + 1;
        for place in first..self.moves.len() {
            let Some(four) = self
                .pick(place, attacker)
                .filter(|&four| !has_choice || last.is_none_or(|last| in_line(last, four)))
            else {
                continue;
            };
            if self.meter.spend() {
                break;
            }
            self.field.place(four, attacker);
            won = match self.threat_state(attacker.other(), ply + 1) {
                ThreatState::Decided(score, _) => (score < 0).then_some(-score),
                ThreatState::Forced(block) => self.with(block, attacker.other(), |search| {
                    search.fours(attacker, ply + 2, Some(four))
                }),
                _ => None,
            };
            self.field.lift(four, attacker);
            if let Some(score) = won {
                self.note_best(ply, four, score);
                break;
            }
        }
        self.moves.truncate(first);
        won
    }

    fn is_out_of_nodes(&mut self) -> bool {
        self.meter.spend() || self.meter.nodes() >= self.proof_ends
    }

    /// A win by threats, of which a three or a four takes one from `depth` and a slower one two.
    pub(super) fn attack(&mut self, attacker: Colour, depth: i32, ply: usize) -> Option<Score> {
        let key = self.field.key ^ Table::PROOF;
        let threat_state = self.threat_state(attacker, ply);
        let first = self.moves.len();
        match (threat_state, self.table.find(key, ply).filter(|_| ply > 0)) {
            (ThreatState::Decided(score, _), _) => return (score > 0).then_some(score),
            (_, Some(entry)) if entry.answers(0, 1).is_some_and(|score| score > 0) => {
                return entry.answers(0, 1);
            }
            (_, Some(entry)) if i32::from(entry.depth) >= depth => return None,
            _ if self.is_out_of_nodes() || ply + 2 >= MOST_PLIES || self.is_crowded() => {
                return None;
            }
            _ => {}
        }
        let mut won = self.fours(attacker, ply, None);
        match threat_state {
            _ if won.is_some() => {}
            ThreatState::Forced(block) => self.push(block, attacker),
            _ if depth > 0 => self.push_from(if depth > 1 { PROMISING } else { THREE }, attacker),
            _ => {}
        }
        for place in first..self.moves.len() {
            let Some(point) = self.pick(place, attacker) else { continue };
            let cost = if threat_state == ThreatState::Forced(point) {
                0
            } else {
                1 + i32::from(self.field.class(point, attacker) < THREE)
            };
            won = self.with(point, attacker, |search| {
                search.defend(attacker.other(), depth - cost, ply + 1)
            });
            if let Some(score) = won {
                self.note_best(ply, point, score);
                break;
            }
        }
        self.moves.truncate(first);
        if won.is_some() || !self.is_out_of_nodes() {
            self.table.store(key, ply, depth, (won.unwrap_or(0), Bound::Exact), 0);
        }
        won
    }

    /// The attacker's score, if every defence fails.
    fn defend(&mut self, defender: Colour, depth: i32, ply: usize) -> Option<Score> {
        let attacker = defender.other();
        let first = self.moves.len();
        let is_all = match self.threat_state(defender, ply) {
            ThreatState::Decided(score, _) => return (score < 0).then_some(-score),
            _ if self.is_out_of_nodes() || self.is_crowded() => return None,
            ThreatState::Forced(block) => {
                self.push(block, defender);
                true
            }
            ThreatState::Threatened(threat) => self.push_defences(defender, threat),
            ThreatState::Free => {
                self.fours(attacker, ply + 1, None)?;
                self.push_candidates(defender);
                false
            }
        };
        let mut score = Some(WIN);
        let mut replies = self.replies(first, is_all);
        while let (Some(so_far), Some(point)) = (score, replies.next(self, defender)) {
            score = self
                .with(point, defender, |search| search.attack(attacker, depth, ply + 1))
                .map(|score| score.min(so_far));
        }
        self.moves.truncate(first);
        score.filter(|&score| score < WIN)
    }
}

fn in_line(one: Point, other: Point) -> bool {
    let [across, down] = [0, 1].map(|axis| one.place()[axis].abs_diff(other.place()[axis]));
    across.max(down) <= 4 && (across == 0 || down == 0 || across == down)
}
