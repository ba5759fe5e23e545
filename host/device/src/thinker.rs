//! A device as an opponent in a game without dice.

use std::sync::Arc;

use parking_lot::Mutex;
use sheshbesh_engine::strategy::Thought;
use sheshbesh_firmware::protocol::MoveQuestion;
use sheshbesh_play::PlayerError;
use sheshbesh_play::strategy::{Choice, Game, Limit, Player, Record};

use crate::{Device, DeviceError};

/// A second's work, more or less, for a 400 MHz chip.
const USUAL_NODES: u64 = 20_000;

/// A device that searches within a limit. Its clones take turns at the same device.
#[derive(Clone)]
pub struct Thinker {
    device: Arc<Mutex<Device>>,
    limit: Limit,
}

impl Thinker {
    /// A device obeys a limit's depth and nodes, and searches 20,000 nodes if it has neither. It
    /// knows no limit of time.
    pub fn new(device: Device, limit: Limit) -> Self {
        Self { device: Arc::new(Mutex::new(device)), limit }
    }

    /// Its [`Description::ram`](crate::Description::ram).
    pub fn ram(&self) -> Result<u64, DeviceError> {
        Ok(self.device.lock().describe()?.ram())
    }

    /// Its move, and what the search took by its own clock.
    pub fn think<G: Game>(
        &self,
        board: &G,
        analysing: bool,
    ) -> Result<(Thought<G::Move>, u64), DeviceError> {
        let usual_nodes = if self.limit.depth.is_some() { u64::MAX } else { USUAL_NODES };
        let question = MoveQuestion {
            game: G::GAME as u16,
            depth: self.limit.depth.unwrap_or(u8::MAX),
            analysing: analysing.into(),
            nodes: self.limit.nodes.unwrap_or(usual_nodes).min(u32::MAX.into()) as u32,
        };
        let answer = self.device.lock().think(&question, &board.pack())?;
        let best = board.move_of(answer.chosen).ok_or(DeviceError::Nonsense)?;
        Ok((
            Thought::new(best, answer.score.into(), answer.depth as u8, answer.nodes.into()),
            answer.taken,
        ))
    }
}

impl<G: Game> Player<G> for Thinker {
    fn choose(&mut self, game: &Record<G>) -> Result<Choice<G::Move>, PlayerError> {
        let (thought, _) = self.think(game.now(), false)?;
        Ok(Choice { chosen: thought.best, nodes: thought.nodes })
    }
}
