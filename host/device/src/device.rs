//! What can be asked of a device.

use std::io::{self, Read, Write};
use std::time::Duration;

use bytemuck::{Pod, bytes_of};
use sheshbesh_engine::net::Game;
use sheshbesh_firmware::protocol::{
    Benchmark, CHUNK, Effort, Info, JudgedMove, Kind, MoveAnswer, MoveQuestion, Odds, Question,
    Timing, Verdict,
};

use crate::DeviceError;
use crate::link::{Link, printable};
use crate::wire::{Streams, Wire};

/// For a request that takes no thought. Erasing a large sector of real flash takes seconds.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);
/// For a decision at each ply: several times the longest that a 100 MHz chip would need.
const THOUGHT: [Duration; 4] = [
    Duration::from_millis(100),
    Duration::from_secs(10),
    Duration::from_secs(120),
    Duration::from_secs(1200),
];

/// For each node of a search, likewise.
const NODE: Duration = Duration::from_millis(2);

/// What a device says about itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// The board's name.
    pub board: String,
    /// The kernel's.
    pub kernel: String,
    /// Its weights and its size.
    pub info: Info,
}

impl Description {
    /// The game that its weights play, if it has any.
    pub fn game(&self) -> Option<Game> {
        Game::from_code(self.info.game.try_into().ok()?)
    }

    /// The most bytes of RAM that it has used since it started; 0 if it cannot tell.
    pub fn ram(&self) -> u64 {
        u64::from(self.info.footprint.statics) + u64::from(self.info.footprint.stack)
    }
}

/// A device at the other end of a line.
pub struct Device {
    link: Link,
    pub(crate) far_end: Option<Box<dyn FarEnd>>,
}

/// Whatever has to end when the line closes.
pub(crate) trait FarEnd: Send {
    /// Is told of weights that the device has accepted.
    fn has_flashed(&mut self, _weights: &[u8]) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn read<T: Pod>(reply: &[u8]) -> Result<T, DeviceError> {
    // A later version may add to a reply.
    reply.get(..size_of::<T>()).map(bytemuck::pod_read_unaligned).ok_or(DeviceError::Nonsense)
}

fn thought(question: &Question) -> Duration {
    THOUGHT[usize::from(question.ply.min(3))]
}

/// How long to wait for the answer to a search.
pub(crate) fn patience_for(effort: &Effort) -> Duration {
    let ply = if effort.strength.level > 0 { 3 } else { effort.strength.ply };
    // A review searches for two plays.
    PATIENCE + 2 * THOUGHT[usize::from(ply.min(3))]
}

impl Device {
    /// The device that is reached through any pair of streams.
    pub fn over(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> Self {
        Self::on(Streams::new(input, output))
    }

    pub(crate) fn on(wire: impl Wire + 'static) -> Self {
        Self { link: Link::new(wire), far_end: None }
    }

    /// A request that came with the second version of the protocol.
    pub(crate) fn ask_newer(
        &mut self,
        kind: Kind,
        parts: &[&[u8]],
        patience: Duration,
    ) -> Result<Vec<u8>, DeviceError> {
        match self.link.ask(kind, &parts.concat(), patience) {
            Err(DeviceError::Refused { code: 1, .. }) if self.describe()?.info.version < 2 => {
                Err(DeviceError::OldFirmware)
            }
            answer => answer,
        }
    }

    /// Its board, weights and size.
    pub fn describe(&mut self) -> Result<Description, DeviceError> {
        let reply = self.link.ask(Kind::Info, &[], PATIENCE)?;
        let info = read(&reply)?;
        let mut names = reply[size_of::<Info>()..].split(|&byte| byte == b'\n').map(printable);
        let [board, kernel] = [(); 2].map(|()| names.next().unwrap_or_default());
        Ok(Description { board, kernel, info })
    }

    /// Replaces its weights, if it finds the new ones sound. `sent` is told of each part's length.
    pub fn flash(&mut self, file: &[u8], mut sent: impl FnMut(usize)) -> Result<(), DeviceError> {
        let length = u32::try_from(file.len()).unwrap_or(u32::MAX);
        self.link.ask(Kind::Begin, &length.to_le_bytes(), PATIENCE)?;
        for (offset, part) in (0u32..).step_by(CHUNK).zip(file.chunks(CHUNK)) {
            self.link.ask(Kind::Write, &[&offset.to_le_bytes(), part].concat(), PATIENCE)?;
            sent(part.len());
        }
        self.link.ask(Kind::Commit, &[], PATIENCE)?;
        let kept = self.far_end.as_mut().map_or(Ok(()), |end| end.has_flashed(file));
        kept.map_err(|fault| DeviceError::Connect(format!("cannot keep the flash: {fault}")))
    }

    fn consult(
        &mut self,
        kind: Kind,
        question: &Question,
        effort: Option<Effort>,
    ) -> Result<Vec<u8>, DeviceError> {
        let asked = bytes_of(question);
        match effort {
            Some(effort) => {
                self.ask_newer(kind, &[asked, bytes_of(&effort)], patience_for(&effort))
            }
            None => self.link.ask(kind, asked, PATIENCE + thought(question)),
        }
    }

    /// The best plays of the question's dice, best first; never none.
    pub fn plays(&mut self, question: &Question) -> Result<Vec<JudgedMove>, DeviceError> {
        self.plays_with(question, None)
    }

    /// The same with any `effort` in place of the question's ply and work.
    pub fn plays_with(
        &mut self,
        question: &Question,
        effort: Option<Effort>,
    ) -> Result<Vec<JudgedMove>, DeviceError> {
        let reply = self.consult(Kind::Play, question, effort)?;
        read::<JudgedMove>(&reply)?;
        reply.chunks(size_of::<JudgedMove>()).map(read).collect()
    }

    /// The cube decision of the player on roll.
    pub fn cube(&mut self, question: &Question) -> Result<Verdict, DeviceError> {
        self.cube_with(question, None)
    }

    /// The same with any `effort` in place of the question's ply and work.
    pub fn cube_with(
        &mut self,
        question: &Question,
        effort: Option<Effort>,
    ) -> Result<Verdict, DeviceError> {
        read(&self.consult(Kind::Cube, question, effort)?)
    }

    /// The chances of the player on roll, before rolling.
    pub fn evaluate(&mut self, question: &Question) -> Result<Odds, DeviceError> {
        read(&self.consult(Kind::Evaluate, question, None)?)
    }

    /// Its move in a game without dice, on a board that `Board::pack` has written.
    pub fn think(
        &mut self,
        question: &MoveQuestion,
        board: &[u8],
    ) -> Result<MoveAnswer, DeviceError> {
        let patience = PATIENCE + NODE * question.nodes;
        read(&self.link.ask(Kind::Move, &[bytes_of(question), board].concat(), patience)?)
    }

    /// Has it time decisions by its own clock.
    pub fn benchmark(&mut self, benchmark: &Benchmark) -> Result<Timing, DeviceError> {
        let each = thought(&benchmark.question) + THOUGHT[0] * benchmark.skip.into();
        read(&self.link.ask(
            Kind::Benchmark,
            bytes_of(benchmark),
            PATIENCE + each * benchmark.decisions.into(),
        )?)
    }
}
