//! A device as an adviser, and so as a player.

use std::sync::Arc;

use parking_lot::Mutex;
use sheshbesh_engine::backgammon::{CubeVerdict, Dice, JudgedPlay, Position, Stakes};
use sheshbesh_firmware::protocol::{MOST_PLAYS, Question};
use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::Depth;
use sheshbesh_play::backgammon::players::Adviser;

use crate::{Device, DeviceError};

/// A device that looks ahead to some depth. Its clones take turns at the same device.
#[derive(Clone)]
pub struct Remote {
    device: Arc<Mutex<Device>>,
    depth: Depth,
}

impl Remote {
    /// A device obeys a depth's ply and rolls. It knows no time limit and no bear-off table.
    pub fn new(device: Device, depth: Depth) -> Self {
        Self { device: Arc::new(Mutex::new(device)), depth }
    }

    fn question(&self, position: &Position, stakes: Stakes) -> Question {
        // On the line, 0 stands for no limit. One roll buys no more lookahead than none does.
        let work = self.depth.rolls.map_or(0, |rolls| rolls.max(1));
        Question { ply: self.depth.ply, work, ..Question::new(position, stakes) }
    }
}

impl Adviser for Remote {
    fn plays(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        top: usize,
    ) -> Result<Vec<JudgedPlay>, PlayerError> {
        let faces = [dice.high(), dice.low()];
        let top = top.min(MOST_PLAYS) as u8;
        let moves = self.device.lock().plays(&Question {
            dice: faces,
            top,
            ..self.question(position, stakes)
        })?;
        let plays: Option<_> = moves.iter().map(|judged| judged.legal_in(position, dice)).collect();
        Ok(plays.ok_or(DeviceError::Nonsense)?)
    }

    fn verdict(&mut self, position: &Position, stakes: Stakes) -> Result<CubeVerdict, PlayerError> {
        Ok(self.device.lock().cube(&self.question(position, stakes))?.at(stakes))
    }
}
