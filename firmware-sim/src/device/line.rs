//! The device's end of the serial line.

use core::fmt::Write as _;

use bytemuck::Pod;
use embedded_io::{Read, Write};

use crate::Refusal;
use crate::protocol::{Frame, Kind, LONGEST_FRAME, Receiver};

/// The line has closed or failed.
pub(super) struct Silence;

pub(super) struct Line<S> {
    serial: S,
    receiver: Receiver,
    /// The checksum of the request that `reply` answers.
    answered: Option<u32>,
    reply: Reply,
    outcome: Kind,
}

impl<S: Read + Write> Line<S> {
    pub(super) fn new(serial: S) -> Self {
        let receiver = Receiver::default();
        Self { serial, receiver, answered: None, reply: Reply::new(), outcome: Kind::Done }
    }

    /// Waits for a new request. One that comes again, because its reply was lost or slow, gets the
    /// same reply and is not carried out twice.
    pub(super) fn receive(&mut self) -> Result<(), Silence> {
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

    /// Not inlined, so that the frame is on the stack only while it is sent.
    #[inline(never)]
    fn send(&mut self) -> Result<(), Silence> {
        let sequence = self.receiver.frame().sequence;
        let mut frame = [0; LONGEST_FRAME];
        let length =
            Frame { kind: self.outcome, sequence, payload: &self.reply }.encode(&mut frame);
        let sent = self.serial.write_all(&frame[..length]);
        sent.and_then(|()| self.serial.flush()).or(Err(Silence))
    }

    /// Answers the request in hand, and waits for the next.
    pub(super) fn answer(
        &mut self,
        carry_out: &mut dyn FnMut(Frame, &mut Reply) -> Result<(), Refusal>,
    ) -> Result<(), Silence> {
        let request = self.receiver.frame();
        self.reply.clear();
        self.outcome = Kind::Done;
        if let Err(refusal) = carry_out(request, &mut self.reply) {
            self.reply.clear();
            _ = self.reply.push(refusal.code());
            _ = write!(self.reply, "{refusal}");
            self.outcome = Kind::Refused;
        }
        self.answered = Some(request.checksum());
        self.send()?;
        self.receive()
    }

    /// What the request in hand asks for.
    pub(super) fn kind(&self) -> Kind {
        self.receiver.frame().kind
    }
}

/// Room for the longest reply, which is ten plays.
pub(super) type Reply = heapless::Vec<u8, 360>;

/// The part of a request that is still to be read.
pub(super) struct Payload<'a>(pub(super) &'a [u8]);

impl Payload<'_> {
    pub(super) fn next<T: Pod>(&mut self) -> Result<T, Refusal> {
        let bytes = self.0.split_off(..size_of::<T>()).ok_or(Refusal::Unreadable)?;
        Ok(bytemuck::pod_read_unaligned(bytes))
    }

    pub(super) fn last<T: Pod>(self) -> Result<T, Refusal> {
        bytemuck::try_pod_read_unaligned(self.0).or(Err(Refusal::Unreadable))
    }
}

/// Adds to a reply, which always has room.
pub(super) fn put<T: Pod>(reply: &mut Reply, values: &[T]) -> Result<(), Refusal> {
    reply.extend_from_slice(bytemuck::cast_slice(values)).or(Err(Refusal::Unreadable))
}
