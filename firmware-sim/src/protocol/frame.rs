//! Frames: a kind, a sequence number, a payload and a CRC-32, COBS-encoded between zeros.
//!
//! No zero occurs inside a frame, so whatever noise or half a frame came before, the next zero
//! starts afresh.

use sheshbesh_engine::internal::format::CRC;

/// The most bytes of weights in one request.
pub const CHUNK: usize = 512;
const LONGEST_PAYLOAD: usize = 4 + CHUNK;
/// The most bytes that a frame takes on the line.
pub const LONGEST_FRAME: usize = cobs::max_encoding_length(3 + LONGEST_PAYLOAD + 4) + 2;

/// What a frame asks or answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Kind {
    Info = 1,
    Begin = 2,
    Write = 3,
    Commit = 4,
    Play = 5,
    Cube = 6,
    Evaluate = 7,
    Benchmark = 8,
    Move = 9,
    Start = 10,
    Act = 11,
    Look = 12,
    LegalPlays = 13,
    Targets = 14,
    ReadId = 15,
    WriteId = 16,
    Decide = 17,
    Review = 18,
    Accepts = 19,
    /// A request that this version does not know.
    Unknown = 0x7f,
    Done = 0x80,
    Refused = 0x81,
}

impl Kind {
    fn from_code(code: u8) -> Self {
        use Kind::*;
        let known = [
            Info, Begin, Write, Commit, Play, Cube, Evaluate, Benchmark, Move, Start, Act, Look,
            LegalPlays, Targets, ReadId, WriteId, Decide, Review, Accepts, Done, Refused,
        ];
        known.into_iter().find(|&kind| kind as u8 == code).unwrap_or(Unknown)
    }
}

/// A request or a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    /// What it is.
    pub kind: Kind,
    /// Chosen by the asker, and repeated in the reply.
    pub sequence: u16,
    /// At most four bytes more than a [`CHUNK`].
    pub payload: &'a [u8],
}

impl Frame<'_> {
    fn head(&self) -> [u8; 3] {
        let [low, high] = self.sequence.to_le_bytes();
        [self.kind as u8, low, high]
    }

    pub(crate) fn checksum(&self) -> u32 {
        let mut digest = CRC.digest();
        digest.update(&self.head());
        digest.update(self.payload);
        digest.finalize()
    }

    /// Writes the bytes to send, and returns how many they are; 0 if the payload is too long.
    pub fn encode(&self, line: &mut [u8; LONGEST_FRAME]) -> usize {
        let mut encoder = cobs::CobsEncoder::new(&mut line[1..LONGEST_FRAME - 1]);
        let parts = [&self.head(), self.payload, &self.checksum().to_le_bytes()];
        if self.payload.len() > LONGEST_PAYLOAD
            || parts.iter().any(|part| encoder.push(part).is_err())
        {
            return 0;
        }
        let end = 1 + encoder.finalize();
        line[0] = 0;
        line[end] = 0;
        end + 1
    }
}

/// Finds the good frames among the bytes of a line.
#[derive(Clone, Debug)]
pub struct Receiver {
    bytes: [u8; LONGEST_FRAME],
    /// Since the last zero, including those for which there was no room.
    count: usize,
    /// The length of the last decoded frame, without its checksum.
    decoded: usize,
}

impl Default for Receiver {
    fn default() -> Self {
        Self { bytes: [0; LONGEST_FRAME], count: 0, decoded: 3 }
    }
}

impl Receiver {
    /// Takes a byte, and says whether it ends a good frame.
    pub fn push(&mut self, byte: u8) -> bool {
        if byte != 0 {
            if let Some(place) = self.bytes.get_mut(self.count) {
                *place = byte;
            }
            self.count = self.count.saturating_add(1);
            return false;
        }
        let count = core::mem::take(&mut self.count);
        let Some(Ok(length @ 7..)) = self.bytes.get_mut(..count).map(cobs::decode_in_place) else {
            return false;
        };
        self.decoded = length - 4;
        let (body, checksum) = self.bytes[..length].split_at(self.decoded);
        CRC.checksum(body).to_le_bytes() == checksum
    }

    /// The frame that [`push`](Self::push) has just found.
    pub fn frame(&self) -> Frame<'_> {
        let [kind, low, high, ..] = self.bytes;
        let kind = Kind::from_code(kind);
        let sequence = u16::from_le_bytes([low, high]);
        Frame { kind, sequence, payload: &self.bytes[3..self.decoded] }
    }
}

#[cfg(test)]
mod tests {
    use rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_bytes_are_those_of_the_manual() {
        let mut line = [0; LONGEST_FRAME];
        let length = Frame { kind: Kind::Info, sequence: 1, payload: &[] }.encode(&mut line);
        assert_eq!(line[..length], [0, 3, 1, 1, 5, 0x64, 0x82, 0x98, 0xe7, 0]);
    }

    #[test]
    fn a_frame_is_found_after_any_noise_and_a_damaged_one_never_is() {
        let rng = &mut rand_xoshiro::Xoshiro128PlusPlus::seed_from_u64(1);
        let mut receiver = Receiver::default();
        for length in 0..=LONGEST_PAYLOAD {
            let mut payload = vec![0; length];
            let mut noise = vec![0; 3 * length];
            rng.fill_bytes(&mut payload);
            rng.fill_bytes(&mut noise);
            payload.iter_mut().for_each(|byte| *byte = [0, *byte, *byte | 1][length % 3]);
            noise.iter_mut().for_each(|byte| *byte |= length as u8 % 2);
            let frame = Frame { kind: Kind::Write, sequence: length as u16, payload: &payload };
            let mut line = [0; LONGEST_FRAME];
            let end = frame.encode(&mut line);
            let mut damaged = line[..end].to_vec();
            damaged[1 + rng.next_u32() as usize % (end - 2)] ^= 1 << (length % 8);
            let before = [&noise, &damaged, &line[..end / 2], &line[..end - 1]].concat();
            assert!(before.into_iter().all(|byte| !receiver.push(byte)), "{length}");
            assert!(receiver.push(0) && receiver.frame() == frame, "{length}");
        }
    }
}
