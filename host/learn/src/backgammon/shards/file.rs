//! A file of labelled boards. `docs/many-machines.md` gives the bytes.

use std::path::Path;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use sheshbesh_engine::backgammon::Position;
use sheshbesh_engine::internal::backgammon::classic;
use sheshbesh_play::files;

use super::ShardError;
use crate::backgammon::brain::OUTPUTS;

/// Boards in every file of a shard but the last.
pub(super) const BOARDS: usize = 500;
pub(super) const EXTENSION: &str = "boards";
const MAGIC: [u8; 4] = *b"SBL\x1a";
const VERSION: u16 = 1;
/// A multiple of 30, so that shares of 30 playouts are stored exactly.
const CERTAIN: f32 = 60_000.0;

/// A position and the chances of the player on roll, as they are stored.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Board {
    /// In the classic network's form, which its trainer reads without making a position of it.
    pub(crate) checkers: [i8; 26],
    flags: u8,
    chances: [u16; OUTPUTS],
}

impl Board {
    /// A rival comes from another play of the same roll as the board before it.
    pub(super) fn new(position: &Position, chances: [f32; OUTPUTS], is_rival: bool) -> Self {
        Self {
            checkers: classic::board(position),
            flags: u8::from(is_rival) | u8::from(position.is_race()) << 1,
            chances: chances.map(|chance| (chance.clamp(0.0, 1.0) * CERTAIN).round() as u16),
        }
    }

    pub(crate) fn is_rival(&self) -> bool {
        self.flags & 1 != 0
    }

    pub(crate) fn is_race(&self) -> bool {
        self.flags & 2 != 0
    }

    pub(crate) fn chances(&self) -> [f32; OUTPUTS] {
        { self.chances }.map(|chance| (f32::from(chance) / CERTAIN).min(1.0))
    }

    /// `None` only for a board that this program did not write.
    pub(crate) fn position(&self) -> Option<Position> {
        let mut on_roll = [0; 26];
        let mut waiting = [0; 26];
        for (point, checkers) in (1..).zip(self.checkers) {
            let (side, place) = match (point, checkers > 0) {
                (25.., true) => (&mut waiting, 25),
                (25.., false) => (&mut on_roll, 25),
                (_, true) => (&mut waiting, point),
                (_, false) => (&mut on_roll, 25 - point),
            };
            side[place] |= checkers.unsigned_abs();
        }
        Position::new(on_roll, waiting).ok()
    }
}

/// What all files of a job have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct JobMark {
    /// Of the recipe and the weights.
    pub(super) fingerprint: u32,
    pub(super) shards: u32,
    pub(super) games: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    magic: [u8; 4],
    version: u16,
    /// 1 in a shard's last file.
    pub(super) is_last: u16,
    pub(super) job: JobMark,
    /// Counted from 1, like the file.
    pub(super) shard: u32,
    pub(super) file: u32,
}

pub(super) fn name(file: u32) -> String {
    format!("{file:06}.{EXTENSION}")
}

pub(super) fn write(
    job: JobMark,
    [shard, file]: [u32; 2],
    is_last: bool,
    boards: &[Board],
) -> Vec<u8> {
    let header =
        Header { magic: MAGIC, version: VERSION, is_last: is_last.into(), job, shard, file };
    let mut bytes = [bytes_of(&header), cast_slice(boards)].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// A file whose checksum is right.
pub(super) struct BoardFile {
    pub(super) header: Header,
    bytes: Vec<u8>,
}

impl BoardFile {
    pub(super) fn read(path: &Path) -> Result<Self, ShardError> {
        let damaged = |why| ShardError::Damaged(path.to_owned(), why);
        let mut bytes = files::read(path, 1 << 20)?;
        let (body, checksum) =
            bytes.split_last_chunk().ok_or_else(|| damaged("it is cut short"))?;
        let header = body.get(..size_of::<Header>()).ok_or_else(|| damaged("it is cut short"))?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        if header.magic != MAGIC {
            return Err(damaged("it is not a file of boards"));
        } else if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(damaged("its checksum is wrong"));
        } else if header.version > VERSION {
            return Err(ShardError::Newer(path.to_owned()));
        }
        bytes.truncate(body.len());
        let JobMark { shards, games, .. } = header.job;
        let whole = (bytes.len() - size_of::<Header>()).is_multiple_of(size_of::<Board>());
        if !whole
            || shards > super::Job::MOST_SHARDS
            || !(1..=shards).contains(&header.shard)
            || games == 0
        {
            return Err(damaged("its header is impossible"));
        }
        Ok(Self { header, bytes })
    }

    pub(super) fn boards(&self) -> &[Board] {
        cast_slice(&self.bytes[size_of::<Header>()..])
    }
}
