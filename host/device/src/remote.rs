//! A device as an adviser, and so as a player.

use std::sync::Arc;

use parking_lot::Mutex;
use sheshbesh_engine::backgammon::game;
use sheshbesh_engine::backgammon::{CubeVerdict, Dice, JudgedPlay, Position, Stakes};
use sheshbesh_firmware::protocol::{Effort, MOST_PLAYS, Question, Strength};
use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::Depth;
use sheshbesh_play::backgammon::players::{Adviser, Level};

use crate::{Device, DeviceError};

/// A device that looks ahead to some depth. Its clones take turns at the same device.
#[derive(Clone)]
pub struct Remote {
    device: Arc<Mutex<Device>>,
    depth: Depth,
    /// A level that makes mistakes.
    level: Option<Strength>,
}

impl Remote {
    /// A device obeys a depth's ply, rolls and time. It has no bear-off table.
    pub fn new(device: Device, depth: Depth) -> Self {
        Self { device: Arc::new(Mutex::new(device)), depth, level: None }
    }

    /// A device that plays at a level. The seed fixes its mistakes.
    pub fn at_level(device: Device, level: Level, seed: u32) -> Result<Self, DeviceError> {
        let name = level.to_string();
        let own = game::Level::named(&name);
        let strength =
            own.and_then(|own| Strength::of(own, seed)).ok_or(DeviceError::Level(name))?;
        let noisy = own.is_some_and(game::Level::is_noisy).then_some(strength);
        let remote = Self { level: noisy, ..Self::new(device, level.depth()) };
        if noisy.is_some() && remote.device.lock().describe()?.info.version < 2 {
            return Err(DeviceError::OldFirmware);
        }
        Ok(remote)
    }

    /// What a question cannot say by itself. Older firmware is asked nothing that it need not be.
    fn effort(&self, question: &Question) -> Option<Effort> {
        let milliseconds = self.depth.time.map(|time| time.as_millis().clamp(1, u32::MAX.into()));
        (self.level.is_some() || milliseconds.is_some()).then(|| Effort {
            strength: self.level.unwrap_or(question.strength()),
            milliseconds: milliseconds.unwrap_or(0) as u32,
        })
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
        let question = Question { dice: faces, top, ..self.question(position, stakes) };
        let moves = self.device.lock().plays_with(&question, self.effort(&question))?;
        let plays: Option<_> = moves.iter().map(|judged| judged.legal_in(position, dice)).collect();
        Ok(plays.ok_or(DeviceError::Nonsense)?)
    }

    fn verdict(&mut self, position: &Position, stakes: Stakes) -> Result<CubeVerdict, PlayerError> {
        let question = self.question(position, stakes);
        Ok(self.device.lock().cube_with(&question, self.effort(&question))?.at(stakes))
    }
}
