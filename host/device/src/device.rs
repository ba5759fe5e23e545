//! What can be asked of a device.

use std::io::{Read, Write};
use std::time::Duration;

use bytemuck::{Pod, bytes_of};
use sheshbesh_engine::net::Game;
use sheshbesh_firmware::protocol::{
    Benchmark, CHUNK, Info, JudgedMove, Kind, MoveAnswer, MoveQuestion, Odds, Question, Timing,
    Verdict,
};

use crate::DeviceError;
use crate::link::{Link, printable};

/// For a request that takes no thought. Erasing a large sector of real flash takes seconds.
const PATIENCE: Duration = Duration::from_secs(10);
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
    /// Whatever has to end when the line closes.
    pub(crate) _far_end: Option<Box<dyn Send>>,
}

fn read<T: Pod>(reply: &[u8]) -> Result<T, DeviceError> {
    // A later version may add to a reply.
    reply.get(..size_of::<T>()).map(bytemuck::pod_read_unaligned).ok_or(DeviceError::Nonsense)
}

fn thought(question: &Question) -> Duration {
    THOUGHT[usize::from(question.ply.min(3))]
}

impl Device {
    /// The device that is reached through any pair of streams.
    pub fn over(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> Self {
        Self { link: Link::new(input, output), _far_end: None }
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
        self.link.ask(Kind::Commit, &[], PATIENCE).map(drop)
    }

    fn consult(&mut self, kind: Kind, question: &Question) -> Result<Vec<u8>, DeviceError> {
        self.link.ask(kind, bytes_of(question), PATIENCE + thought(question))
    }

    /// The best plays of the question's dice, best first; never none.
    pub fn plays(&mut self, question: &Question) -> Result<Vec<JudgedMove>, DeviceError> {
        let reply = self.consult(Kind::Play, question)?;
        read::<JudgedMove>(&reply)?;
        reply.chunks(size_of::<JudgedMove>()).map(read).collect()
    }

    /// The cube decision of the player on roll.
    pub fn cube(&mut self, question: &Question) -> Result<Verdict, DeviceError> {
        read(&self.consult(Kind::Cube, question)?)
    }

    /// The chances of the player on roll, before rolling.
    pub fn evaluate(&mut self, question: &Question) -> Result<Odds, DeviceError> {
        read(&self.consult(Kind::Evaluate, question)?)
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
