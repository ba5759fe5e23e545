//! The engine's search as a PC runs it: with a table of its own, a clock, and levels.

use std::time::Duration;

use sheshbesh_engine::strategy::{Entry, PROVED, Score, Thought, WIN};

use super::player::searched;
use super::review::share_of;
use super::{Choice, Game, Level, Limit, Network, Player, Record};
use crate::PlayerError;

/// Just enough to vary the highest level's games.
const LEAST_ERROR: u16 = 8;

/// A score in words, for the side to move.
pub fn verdict(score: Score) -> String {
    match (score >= PROVED, score <= -PROVED) {
        (true, _) => format!("wins within {} plies", WIN - score),
        (_, true) => format!("loses within {} plies", WIN + score),
        _ => format!("expects {:.0}% of the points", 100.0 * share_of(score)),
    }
}

/// The strong player.
pub struct Engine<G> {
    network: Network<G>,
    table: Vec<Entry>,
    /// What each move may cost.
    pub limit: Limit,
    /// The most that it misjudges a position by, and the seed of that.
    noise: (u16, u64),
}

impl<G: Game> Engine<G> {
    /// An engine with a table that suits its limit.
    pub fn new(network: Network<G>, limit: Limit) -> Self {
        Self { network, table: vec![Entry::EMPTY; limit.table_entries()], limit, noise: (0, 0) }
    }

    /// An engine at a level. Each misjudges positions by an amount that `seed` fixes.
    pub fn at_level(network: Network<G>, level: Level, seed: u64) -> Self {
        let nodes = G::LEVEL_NODES.get(level as usize);
        let limit = nodes.map_or(Limit::time(Duration::from_secs(1)), |&nodes| Limit::nodes(nodes));
        let most = *G::LEVEL_ERRORS.get(level as usize).unwrap_or(&LEAST_ERROR);
        Self { noise: (most, seed), ..Self::new(network, limit) }
    }

    /// Gives it an empty table of about so many bytes.
    pub fn set_memory(&mut self, bytes: usize) {
        // The old one is freed first, so that the two are never held together.
        self.table = Vec::new();
        self.table = vec![Entry::EMPTY; bytes / size_of::<Entry>()];
    }

    /// Its weights.
    pub fn network(&self) -> &Network<G> {
        &self.network
    }

    /// Empties its table.
    pub fn forget(&mut self) {
        self.table.fill(Entry::EMPTY);
    }

    /// Searches within its limit, and until `stop` says so. `report` is told of each iteration.
    pub fn search(
        &mut self,
        board: &G,
        analysing: bool,
        stop: &dyn Fn() -> bool,
        report: &dyn Fn(&Thought<G::Move>),
    ) -> Option<Thought<G::Move>> {
        let mut valuer = self.network.valuer();
        valuer.misjudge(self.noise.0, self.noise.1);
        self.limit.spend(analysing, stop, report, |budget| {
            board.think(&mut valuer, &mut self.table, budget)
        })
    }

    /// The best move with its score, even where the move is forced.
    pub fn analyse(&mut self, board: &G) -> Option<Thought<G::Move>> {
        self.search(board, true, &|| false, &|_| ())
    }

    /// The moves that it expects after the search that gave `thought`, starting with its own.
    pub fn line(&mut self, board: &G, thought: &Thought<G::Move>) -> Vec<String> {
        let limit = self.limit;
        let mut board = board.clone();
        let mut next = Some(thought.best);
        let length = if thought.score.abs() >= PROVED { 30 } else { thought.depth.clamp(1, 10) };
        self.limit = Limit::nodes((thought.nodes / 100).max(2000));
        let line = (0..length).map_while(|_| {
            let text = board.write_move(next?);
            board.play(next?);
            next = board
                .outcome()
                .is_none()
                .then(|| self.analyse(&board))
                .flatten()
                .map(|thought| thought.best);
            Some(text)
        });
        let line = line.collect();
        self.limit = limit;
        line
    }
}

impl<G: Game> Player<G> for Engine<G> {
    fn choose(&mut self, game: &Record<G>) -> Result<Choice<G::Move>, PlayerError> {
        let thought = self.search(game.now(), false, &|| false, &|_| ());
        searched(thought)
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.forget();
        Ok(())
    }
}
