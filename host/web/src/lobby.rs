//! The open games. A game's random name is all that gives access to it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::pikkpakk::{Cell, Move, PikkPakk, Position, SIZE};
use sheshbesh_engine::strategy::{Board, Colour};
use sheshbesh_learn::pikkpakk::{Knowledge, Learner, Store, Temper};
use sheshbesh_play::pikkpakk::{letters, winning_ring};
use sheshbesh_play::strategy::{Network, Player, Record};

use crate::Refusal;

const MOST_GAMES: usize = 10_000;
/// A game is forgotten this long after it was last looked at.
const LIFETIME: Duration = Duration::from_secs(2 * 3600);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Light,
    Dark,
}

fn side_of(colour: Colour) -> Side {
    [Side::Light, Side::Dark][colour.index()]
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewGame {
    opponent: Temper,
    you: Side,
    #[serde(default)]
    placing: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Turn {
    #[serde(rename = "move")]
    name: String,
    /// How many moves the game has had, so that a move that is sent twice is not made twice.
    ply: usize,
}

#[derive(Serialize)]
struct MoveView {
    name: String,
    side: Side,
    /// The marbles that slide and then the cell that they enter, or the cell for a new marble.
    cells: Vec<u8>,
    q: Option<f32>,
}

#[derive(Serialize)]
pub(crate) struct GameView {
    id: String,
    opponent: Temper,
    you: Side,
    cells: String,
    ply: usize,
    placing: bool,
    /// `playing`, `lost`, `drawn` or `won`.
    status: &'static str,
    /// The legal moves.
    moves: Vec<MoveView>,
    /// Those that this request has made; or when it has made none, the last.
    played: Vec<MoveView>,
    /// The four cells that have won the game, if any have.
    ring: Vec<u8>,
    knowledge: Knowledge,
}

struct Open {
    record: Record<PikkPakk>,
    opponent: (Temper, Learner),
    you: Colour,
}

struct Entry {
    game: Arc<Mutex<Open>>,
    touched: Instant,
    is_over: bool,
}

pub(crate) struct Lobby {
    store: Store,
    network: Network<PikkPakk>,
    seed: Option<u64>,
    games: Mutex<HashMap<String, Entry>>,
    most_games: usize,
    lifetime: Duration,
}

fn failed(fault: impl ToString) -> Refusal {
    Refusal(StatusCode::INTERNAL_SERVER_ERROR, fault.to_string())
}

fn numbers(cells: Vec<Cell>) -> Vec<u8> {
    cells.into_iter().map(Cell::place).map(|[column, row]| SIZE * row + column).collect()
}

fn move_view(board: &PikkPakk, legal: Move, q: Option<f32>) -> MoveView {
    let cells =
        legal.placed().map_or_else(|| board.position().slid(legal).to_vec(), |cell| vec![cell]);
    let cells = numbers(cells);
    MoveView { name: legal.to_string(), side: side_of(board.to_move()), cells, q }
}

impl Lobby {
    pub(crate) fn new(store: Store, seed: Option<u64>) -> Self {
        Self {
            store,
            network: Network::shipped(),
            seed,
            games: Mutex::default(),
            most_games: MOST_GAMES,
            lifetime: LIFETIME,
        }
    }

    pub(crate) fn knowledge(&self) -> Result<HashMap<&'static str, Knowledge>, Refusal> {
        let graphs = [("learner", Temper::Learner), ("schooled", Temper::Schooled)];
        graphs
            .into_iter()
            .map(|(name, kind)| Ok((name, self.store.knowledge(kind).map_err(failed)?)))
            .collect()
    }

    pub(crate) fn begin(&self, terms: &NewGame) -> Result<GameView, Refusal> {
        let [high, low, seed] = [(); 3].map(|()| getrandom::u64().map_err(failed));
        let id = format!("{:016x}{:016x}", high?, low?);
        let learner = Learner::new(
            self.store.clone(),
            terms.opponent,
            self.network.clone(),
            self.seed.unwrap_or(seed?),
        );
        let record =
            Record::new(if terms.placing { Position::PLACING } else { Position::STANDARD }.into());
        let you = if terms.you == Side::Light { Colour::White } else { Colour::Black };
        let game = Arc::new(Mutex::new(Open {
            record: record.clone(),
            opponent: (terms.opponent, learner.map_err(failed)?),
            you,
        }));
        let mut games = self.games.lock();
        // Finished games are kept for a reload, but give way to new ones.
        if games.len() >= self.most_games {
            games.retain(|_, entry| !entry.is_over);
        }
        games.retain(|_, entry| entry.touched.elapsed() < self.lifetime);
        if games.len() >= self.most_games {
            return Err(Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many games are open: try again later".into(),
            ));
        }
        games.insert(
            id.clone(),
            Entry { game: game.clone(), touched: Instant::now(), is_over: false },
        );
        drop(games);
        self.go_on(&id, &mut game.lock(), record)
    }

    fn find(&self, id: &str) -> Result<Arc<Mutex<Open>>, Refusal> {
        let mut games = self.games.lock();
        let entry = games.get_mut(id).filter(|entry| entry.touched.elapsed() < self.lifetime);
        let entry = entry.ok_or(Refusal(
            StatusCode::NOT_FOUND,
            "there is no such game, or it has expired".into(),
        ))?;
        entry.touched = Instant::now();
        Ok(entry.game.clone())
    }

    pub(crate) fn look(&self, id: &str) -> Result<GameView, Refusal> {
        let game = self.find(id)?;
        let game = game.lock();
        self.view(id, &game, game.record.moves().len().saturating_sub(1))
    }

    pub(crate) fn play(&self, id: &str, turn: &Turn) -> Result<GameView, Refusal> {
        let game = self.find(id)?;
        let mut game = game.lock();
        if game.record.outcome().is_some() || turn.ply != game.record.moves().len() {
            return Err(Refusal(StatusCode::CONFLICT, "the game has moved on, or is over".into()));
        }
        let mut record = game.record.clone();
        record
            .push_text(&turn.name)
            .map_err(|fault| Refusal(StatusCode::UNPROCESSABLE_ENTITY, fault.0))?;
        self.go_on(id, &mut game, record)
    }

    /// Adds the opponent's replies to `record`, and has a finished game learned. Only then does it
    /// become the game, so that a failure changes nothing.
    fn go_on(
        &self,
        id: &str,
        game: &mut Open,
        mut record: Record<PikkPakk>,
    ) -> Result<GameView, Refusal> {
        while record.outcome().is_none() && record.now().to_move() != game.you {
            record.push(game.opponent.1.choose(&record).map_err(failed)?.chosen).map_err(failed)?;
        }
        if record.outcome().is_some() {
            self.store.learn(Some(id), &record).map_err(failed)?;
            if let Some(entry) = self.games.lock().get_mut(id) {
                entry.is_over = true;
            }
        }
        let before = std::mem::replace(&mut game.record, record).moves().len();
        self.view(id, game, before)
    }

    fn view(
        &self,
        id: &str,
        Open { record, opponent: (kind, learner), you }: &Open,
        since: usize,
    ) -> Result<GameView, Refusal> {
        let board = record.now();
        let outcome = record.outcome();
        let opinions =
            learner.opinions(board).map_err(failed)?.into_iter().filter(|_| outcome.is_none());
        Ok(GameView {
            id: id.into(),
            opponent: *kind,
            you: side_of(*you),
            cells: letters(board.position()),
            ply: record.moves().len(),
            placing: board.position().is_placing(),
            status: outcome.map_or("playing", |outcome| {
                ["lost", "drawn", "won"][usize::from(outcome.points_for(*you))]
            }),
            moves: opinions.map(|(legal, q)| move_view(board, legal, q)).collect(),
            played: record
                .history()
                .skip(since)
                .map(|(before, made)| move_view(&before, made, None))
                .collect(),
            ring: numbers(winning_ring(board.position())),
            knowledge: self.store.knowledge(*kind).map_err(failed)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn open_games_are_limited_and_abandoned_ones_expire() {
        let folder = tempfile::tempdir().unwrap();
        let mut lobby = Lobby {
            most_games: 2,
            ..Lobby::new(Store::open(&folder.path().join("known")).unwrap(), None)
        };
        let terms = NewGame { opponent: Temper::Learner, you: Side::Light, placing: false };
        let [first, _] = [(); 2].map(|()| lobby.begin(&terms).unwrap().id);
        assert_eq!(lobby.begin(&terms).err().unwrap().0, StatusCode::SERVICE_UNAVAILABLE);
        assert!(lobby.look(&first).is_ok());
        lobby.lifetime = Duration::ZERO;
        assert_eq!(lobby.look(&first).err().unwrap().0, StatusCode::NOT_FOUND);
        assert!(lobby.begin(&terms).is_ok());
    }
}
