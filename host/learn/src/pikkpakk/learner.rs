//! Choosing a move by the graph, by short tactics, and by the network.

use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::pikkpakk::{Move, PikkPakk, Position};
use sheshbesh_engine::strategy::{Board, LOGIT, WIN};
use sheshbesh_play::PlayerError;
use sheshbesh_play::internal::strategy::rng_for;
use sheshbesh_play::strategy::{Choice, Engine, Game, Limit, Network, Player, Record, unsearched};

use super::graph::{DISCOUNT, Edges, number};
use super::store::Store;
use crate::DatabaseError;

/// What the strong learner searches for a move, and how much a q of 1 adds to a score.
const NODES: u64 = 60_000;
const TRUST: f32 = 2.0 * LOGIT as f32;

/// What a learner has to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Temper {
    /// Empty-headed: only what it has seen in people's games.
    Learner,
    /// That, what it has learned in self-play, and a look three plies ahead.
    Schooled,
    /// What it has seen in people's games, and else search over the network.
    Strong,
}

/// A move's q as far as it shows within `plies`: 1 for a win at once, -1 for a loss at once or on
/// the reply, and a little less than 1 for a win that is forced on the next turn.
fn tactic(before: &Position, next: &Position, plies: u8) -> Option<f32> {
    let mover = before.to_move();
    let can_win = |position: &Position| {
        let mut wins = false;
        position
            .for_each_result(|_, next| wins = wins || next.winner() == Some(position.to_move()));
        wins
    };
    match next.winner() {
        Some(winner) if winner == mover => return (plies >= 1).then_some(1.0),
        _ if plies < 2 || next.to_move() == mover => return None,
        Some(_) => return Some(-1.0),
        None if can_win(next) => return Some(-1.0),
        None => {}
    }
    let mut is_forced = true;
    next.for_each_result(|_, reply| {
        is_forced = is_forced
            && (reply.winner() == Some(mover) || reply.to_move() == mover && can_win(&reply))
    });
    is_forced.then_some(DISCOUNT * DISCOUNT)
}

/// The moves whose q shows within `plies`.
pub(super) fn tactics(position: &Position, plies: u8) -> Vec<(Move, f32)> {
    let mut found = Vec::new();
    position.for_each_result(|legal, next| {
        found.extend(tactic(position, &next, plies).map(|q| (legal, q)))
    });
    found
}

pub(super) fn q_of(edges: &Edges, legal: Move) -> Option<f32> {
    edges.iter().find(|edge| edge.0 == number(legal)).map(|edge| edge.1.clamp(-1.0, 1.0))
}

/// The edge with the highest q; but if that is below zero or there is none, a move not yet tried.
/// What the tactics show overrules the graph.
pub(super) fn choose(
    board: &PikkPakk,
    edges: &Edges,
    seen: &[(Move, f32)],
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Move> {
    let worth = |legal: Move| match seen.iter().find(|tactic| tactic.0 == legal) {
        Some((_, q)) => 2.0 * q,
        None => q_of(edges, legal).unwrap_or(-f32::MIN_POSITIVE),
    };
    let mut moves = board.moves();
    let best = moves.iter().map(|&legal| worth(legal)).reduce(f32::max)?;
    moves.retain(|&legal| worth(legal) == best);
    moves.choose(rng).copied()
}

/// An opponent that keeps what it learns in a store.
#[derive(Clone)]
pub struct Learner {
    store: Store,
    kind: Temper,
    network: Network<PikkPakk>,
    seed: u64,
    /// Whether it learns from the games that it is told the end of.
    pub learns: bool,
}

impl Learner {
    /// The schooled one is first given its schooling, if the store has none.
    pub fn new(
        store: Store,
        kind: Temper,
        network: Network<PikkPakk>,
        seed: u64,
    ) -> Result<Self, DatabaseError> {
        if kind == Temper::Schooled {
            store.ensure_schooled()?;
        }
        Ok(Self { store, kind, network, seed, learns: true })
    }

    /// Each legal move, with its q if it has one.
    pub fn opinions(&self, board: &PikkPakk) -> Result<Vec<(Move, Option<f32>)>, DatabaseError> {
        let edges = self.store.edges(self.kind, board.position())?;
        Ok(board.moves().into_iter().map(|legal| (legal, q_of(&edges, legal))).collect())
    }

    /// Where the graph has an opinion, it is added to each move's score.
    fn search(&self, board: &PikkPakk, edges: &Edges) -> Option<Move> {
        let moves = board.moves();
        if edges.iter().all(|edge| edge.1 == 0.0) {
            return Engine::new(self.network.clone(), Limit::nodes(NODES))
                .search(board, false, &|| false, &|_| ())
                .map(|thought| thought.best);
        }
        let mut engine =
            Engine::new(self.network.clone(), Limit::nodes(NODES / moves.len().max(1) as u64));
        moves.into_iter().max_by_key(|&legal| {
            let mut next = board.clone();
            next.play(legal);
            let sign = if next.to_move() == board.to_move() { 1 } else { -1 };
            let ended = next
                .outcome()
                .map(|outcome| WIN * (i32::from(outcome.points_for(board.to_move())) - 1));
            let score = ended.or_else(|| Some(sign * engine.analyse(&next)?.score)).unwrap_or(0);
            if score.abs() > WIN / 2 {
                score
            } else {
                score + (TRUST * q_of(edges, legal).unwrap_or(0.0)) as i32
            }
        })
    }
}

impl Player<PikkPakk> for Learner {
    fn choose(&mut self, game: &Record<PikkPakk>) -> Result<Choice<Move>, PlayerError> {
        let board = game.now();
        let rng = &mut rng_for(self.seed, game);
        let edges = self.store.edges(self.kind, board.position())?;
        unsearched(match self.kind {
            Temper::Learner => choose(board, &edges, &[], rng),
            Temper::Schooled => choose(board, &edges, &tactics(board.position(), 3), rng),
            Temper::Strong => self.search(board, &edges),
        })
    }

    fn game_over(&mut self, game: &Record<PikkPakk>) -> Result<(), PlayerError> {
        Ok(if self.learns { self.store.learn(None, game) } else { Ok(()) }?)
    }
}
