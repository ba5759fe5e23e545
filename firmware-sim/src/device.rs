//! The device's one loop: a request comes, and a reply goes.

use core::convert::Infallible;
use core::fmt::Write as _;

use bytemuck::{Pod, bytes_of, cast_slice};
use embedded_io::{Read, Write};
use sheshbesh_engine::internal::format::{BLOCK, FileHeader};
use sheshbesh_engine::net::{Game, Kernel};

use crate::protocol::{
    Footprint, Frame, Info, Kind, LONGEST_FRAME, MoveQuestion, Receiver, Unit, VERSION,
};
use crate::slots::{MappedFlash, Slots};
use crate::thinker::think;
use crate::{Adviser, Memory, Refusal};

/// What a board supplies besides its serial port and its flash.
pub trait Board {
    /// For people to read.
    const NAME: &str;
    /// What the clock counts.
    const UNIT: Unit;

    /// A count that only goes up.
    fn clock(&mut self) -> u64;

    /// The firmware's size.
    fn footprint(&self) -> Footprint {
        Footprint::default()
    }
}

/// The line has closed or failed.
struct Silence;

struct Line<S> {
    serial: S,
    receiver: Receiver,
    /// The checksum of the request that `reply` answers.
    answered: Option<u32>,
    reply: [u8; LONGEST_FRAME],
    reply_length: usize,
}

impl<S: Read + Write> Line<S> {
    /// Waits for a new request. One that comes again, because its reply was lost or slow, gets the
    /// same reply and is not carried out twice.
    fn receive(&mut self) -> Result<(), Silence> {
        loop {
            let mut byte = [0];
            match self.serial.read(&mut byte) {
                Ok(0) => return Err(Silence),
                // A framing error or an overrun spoils one frame, which its checksum will show.
                Err(_) => continue,
                Ok(_) if !self.receiver.push(byte[0]) => continue,
                Ok(_) => {}
            }
            let request = self.receiver.frame();
            if self.answered == Some(request.checksum()) {
                self.send()?;
            } else if !matches!(request.kind, Kind::Done | Kind::Refused) {
                return Ok(());
            }
        }
    }

    fn send(&mut self) -> Result<(), Silence> {
        let sent = self.serial.write_all(&self.reply[..self.reply_length]);
        sent.and_then(|()| self.serial.flush()).or(Err(Silence))
    }

    /// Answers the request in hand, and waits for the next.
    fn answer(
        &mut self,
        carry_out: impl FnOnce(Frame, &mut Reply) -> Result<(), Refusal>,
    ) -> Result<(), Silence> {
        let request = self.receiver.frame();
        let mut reply = Reply::new();
        let kind = match carry_out(request, &mut reply) {
            Ok(()) => Kind::Done,
            Err(refusal) => {
                reply = Reply::from_array([refusal.code()]);
                _ = write!(reply, "{refusal}");
                Kind::Refused
            }
        };
        self.reply_length =
            Frame { kind, sequence: request.sequence, payload: &reply }.encode(&mut self.reply);
        self.answered = Some(request.checksum());
        self.send()?;
        self.receive()
    }

    fn has_question(&self) -> bool {
        matches!(
            self.receiver.frame().kind,
            Kind::Play | Kind::Cube | Kind::Evaluate | Kind::Benchmark
        )
    }
}

/// Room for the longest reply, which is ten plays.
type Reply = heapless::Vec<u8, 360>;

/// Runs the device. It returns only if the serial line closes or cannot be written to.
pub fn serve(serial: impl Read + Write, flash: impl MappedFlash, mut board: impl Board) {
    let receiver = Receiver::default();
    let reply = [0; LONGEST_FRAME];
    let mut line = Line { serial, receiver, answered: None, reply, reply_length: 0 };
    let mut slots = Slots::new(flash);
    let mut run = || -> Result<Infallible, Silence> {
        line.receive()?;
        loop {
            match slots.weights().filter(|_| line.has_question()) {
                Some(weights) => advise(&mut line, weights, &mut board)?,
                None => {
                    line.answer(|request, reply| manage(request, reply, &mut slots, &mut board))?
                }
            }
        }
    };
    let Err(Silence) = run();
}

/// Answers questions until another request comes, which may change the flash that the adviser is
/// reading. Not inlined, so that its memory is then free.
#[inline(never)]
fn advise(
    line: &mut Line<impl Read + Write>,
    weights: &[u8],
    board: &mut impl Board,
) -> Result<(), Silence> {
    let mut memory = Memory::EMPTY;
    let mut adviser = Adviser::new(weights, &mut memory);
    while line.has_question() {
        line.answer(|Frame { kind, payload, .. }, reply| {
            let adviser = adviser.as_mut().map_err(|fault| *fault)?;
            _ = match kind {
                Kind::Play => reply.extend_from_slice(cast_slice(&adviser.plays(&read(payload)?)?)),
                Kind::Cube => reply.extend_from_slice(bytes_of(&adviser.cube(&read(payload)?)?)),
                Kind::Evaluate => {
                    reply.extend_from_slice(bytes_of(&adviser.evaluate(&read(payload)?)?))
                }
                _ => reply.extend_from_slice(bytes_of(
                    &adviser.benchmark(&read(payload)?, &mut || board.clock())?,
                )),
            };
            Ok(())
        })?;
    }
    Ok(())
}

fn manage<B: Board>(
    request: Frame,
    reply: &mut Reply,
    slots: &mut Slots<impl MappedFlash>,
    board: &mut B,
) -> Result<(), Refusal> {
    match request.kind {
        Kind::Info => {
            let room = slots.room();
            let footprint = board.footprint();
            let mut info =
                Info { version: VERSION, unit: B::UNIT as u8, room, footprint, ..Info::default() };
            if let Some((installed, weights)) = slots.installed().zip(slots.weights()) {
                let FileHeader { game, length, checksum, .. } = read(&weights[..BLOCK])?;
                let slot = installed.slot as u8 + 1;
                let generation = installed.generation;
                info = Info { slot, generation, length, checksum, game: game.into(), ..info };
            }
            for part in
                [bytes_of(&info), B::NAME.as_bytes(), b"\n", Kernel::fastest().name().as_bytes()]
            {
                _ = reply.extend_from_slice(part);
            }
            Ok(())
        }
        Kind::Begin => slots.begin(read(request.payload)?),
        Kind::Write => {
            let (offset, bytes) = request.payload.split_first_chunk().ok_or(Refusal::Unreadable)?;
            slots.write(u32::from_le_bytes(*offset), bytes)
        }
        Kind::Commit => slots.commit(),
        Kind::Move => {
            let (question, position) = request
                .payload
                .split_at_checked(size_of::<MoveQuestion>())
                .ok_or(Refusal::Unreadable)?;
            let question: MoveQuestion = read(question)?;
            let weights = slots.weights().ok_or(Refusal::NoWeights)?;
            let answer = think(
                Game::from_code(question.game),
                weights,
                Some((question, position, &mut || board.clock())),
            )?;
            reply.extend_from_slice(bytes_of(&answer)).or(Err(Refusal::Unreadable))
        }
        Kind::Play | Kind::Cube | Kind::Evaluate | Kind::Benchmark => Err(Refusal::NoWeights),
        _ => Err(Refusal::Unreadable),
    }
}

fn read<T: Pod>(payload: &[u8]) -> Result<T, Refusal> {
    bytemuck::try_pod_read_unaligned(payload).or(Err(Refusal::Unreadable))
}
