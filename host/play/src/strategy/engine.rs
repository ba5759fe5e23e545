//! The engine's search as a PC runs it: with a table of its own, a clock, and levels.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sheshbesh_engine::net::{Kernel, WeightsError};
use sheshbesh_engine::strategy::{Budget, Entry, LOGIT, Mind, PROVED, Score, Thought, Valuer, WIN};

use super::{Choice, Game, Opponent, Record, unsearched};
use crate::{CheckedFile, PlayerError};

/// What a move may cost. Whichever runs out first ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Limit {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

impl Limit {
    /// So many nodes, which gives the same move on every machine.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// So much time.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// Slots for a table that suits it. A larger one would only miss the processor's cache.
    pub(crate) fn table_entries(self) -> usize {
        let by_time = self.time.map(|time| time.as_micros().min(1 << 30) as u64);
        let by_depth = self.depth.map(|depth| 256 << (2 * depth.min(5)));
        let nodes = self.nodes.into_iter().chain(by_time).chain(by_depth).min().unwrap_or(1 << 18);
        nodes.saturating_mul(2).clamp(1 << 10, 1 << 21) as usize
    }

    /// Runs a search within the limit, and until `stop` says so. `report` is told of each iteration.
    pub(crate) fn spend<Move, T>(
        self,
        analysing: bool,
        stop: &dyn Fn() -> bool,
        report: &dyn Fn(&Thought<Move>),
        search: impl FnOnce(Budget<Move>) -> T,
    ) -> T {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline) || stop();
        let go_on = |thought: &Thought<Move>| {
            report(thought);
            true
        };
        let mut budget = Budget::nodes(self.nodes.unwrap_or(u64::MAX));
        (budget.depth, budget.analysing) = (self.depth.unwrap_or(u8::MAX), analysing);
        (budget.stop, budget.go_on) = (&is_late, &go_on);
        search(budget)
    }
}

/// How strongly the engine plays a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Level {
    Beginner,
    Casual,
    Club,
    Expert,
    Master,
}

impl Level {
    /// Weakest first.
    pub const ALL: [Self; 5] =
        [Self::Beginner, Self::Casual, Self::Club, Self::Expert, Self::Master];

    /// The level of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["beginner", "casual", "club", "expert", "master"][*self as usize])
    }
}

/// Weights that value the boards of the game `G`. Clones share them.
pub struct Network<G>(Arc<CheckedFile>, PhantomData<G>);

impl<G> Clone for Network<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<G: Game> Network<G> {
    /// Checks the bytes of a `.sbw` file.
    pub fn new(bytes: &[u8]) -> Result<Self, WeightsError> {
        let file = CheckedFile::new(bytes, G::GAME)?;
        Valuer::new::<G>(file.networks(), Kernel::PLAIN)?;
        Ok(Self(Arc::new(file), PhantomData))
    }

    /// The one that is built in.
    pub fn shipped() -> Self {
        Self::new(G::WEIGHTS).expect("the tests load every shipped network")
    }

    /// The bytes of its file.
    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// The network with working memory of its own.
    pub fn valuer(&self) -> Valuer<'_> {
        Valuer::new::<G>(self.0.networks(), Kernel::fastest()).expect("`new` has made the same one")
    }
}

/// A score in words, for the side to move.
pub fn verdict(score: Score) -> String {
    match (score >= PROVED, score <= -PROVED) {
        (true, _) => format!("wins within {} plies", WIN - score),
        (_, true) => format!("loses within {} plies", WIN + score),
        _ => format!(
            "expects {:.0}% of the points",
            100.0 / (1.0 + (-f64::from(score) / f64::from(LOGIT)).exp())
        ),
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

    /// An engine at a level. Each misjudges positions by an amount that `seed` fixes, which for the
    /// highest is just enough to vary its games.
    pub fn at_level(network: Network<G>, level: Level, seed: u64) -> Self {
        let nodes = G::LEVEL_NODES.get(level as usize);
        let limit = nodes.map_or(Limit::time(Duration::from_secs(1)), |&nodes| Limit::nodes(nodes));
        let most = [6 * LOGIT, 2 * LOGIT, LOGIT / 2, LOGIT / 8, LOGIT / 32][level as usize];
        Self { noise: (most as u16, seed), ..Self::new(network, limit) }
    }

    /// Gives it an empty table of about so many bytes.
    pub fn set_memory(&mut self, bytes: usize) {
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
            board.think(Mind { valuer: &mut valuer, table: &mut self.table, budget })
        })
    }

    /// The best move with its score, even where the move is forced.
    pub fn analyse(&mut self, board: &G) -> Option<Thought<G::Move>> {
        self.search(board, true, &|| false, &|_| ())
    }

    /// The moves that it expects after the search that gave `thought`, starting with its own.
    pub fn line(&mut self, board: &G, thought: &Thought<G::Move>) -> Vec<String> {
        let (limit, mut board, mut next) = (self.limit, board.clone(), Some(thought.best));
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

impl<G: Game> Opponent<G> for Engine<G> {
    fn choose(&mut self, game: &Record<G>) -> Result<Choice<G::Move>, PlayerError> {
        let thought = self.search(game.now(), false, &|| false, &|_| ());
        thought.map_or_else(
            || unsearched(None),
            |thought| Ok(Choice { chosen: thought.best, nodes: thought.nodes }),
        )
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.forget();
        Ok(())
    }
}
