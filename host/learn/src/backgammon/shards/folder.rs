//! A folder of shards: what is wrong with it, and its boards a file at a time.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rand::seq::SliceRandom;
use rayon::prelude::*;
use sheshbesh_play::files::FileError;

use super::file::{self, BoardFile, JobMark};
use super::{Board, ShardError};
use crate::random::stream;

/// A shard that is whole.
pub(super) struct Shard {
    path: PathBuf,
    pub(super) job: JobMark,
    pub(super) number: u32,
    files: u32,
    pub(super) boards: u64,
}

/// Checks every byte of a shard.
pub(super) fn read_shard(path: &Path) -> Result<Shard, ShardError> {
    let first = BoardFile::read(&path.join(file::name(1)))?.header;
    let mut shard =
        Shard { path: path.to_owned(), job: first.job, number: first.shard, files: 0, boards: 0 };
    loop {
        shard.files += 1;
        let read = shard.file(shard.files)?;
        shard.boards += read.boards().len() as u64;
        if read.header.is_last != 0 {
            return Ok(shard);
        }
    }
}

impl Shard {
    fn file(&self, number: u32) -> Result<BoardFile, ShardError> {
        let path = self.path.join(file::name(number));
        let read = BoardFile::read(&path)?;
        if (read.header.job, read.header.shard, read.header.file) != (self.job, self.number, number)
        {
            return Err(ShardError::Damaged(path, "it is a copy of another file"));
        }
        Ok(read)
    }
}

/// Something that is wrong with a folder of shards.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault {
    /// These shards are not there, or not whole.
    Missing(Vec<RangeInclusive<u32>>),
    /// A shard cannot be read.
    Damaged(ShardError),
    /// The shard with this number is in both of these places.
    Duplicated(u32, [PathBuf; 2]),
    /// This shard belongs to another job than most.
    Foreign(PathBuf),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(ranges) => {
                // Written as Slurm's --array takes them.
                let range = |range: &RangeInclusive<u32>| match range.start() == range.end() {
                    true => range.start().to_string(),
                    false => format!("{}-{}", range.start(), range.end()),
                };
                write!(
                    f,
                    "missing shards: {}",
                    ranges.iter().map(range).collect::<Vec<_>>().join(",")
                )
            }
            Self::Damaged(cause) => cause.fmt(f),
            Self::Duplicated(number, [one, other]) => {
                write!(f, "shard {number} is duplicated: {} and {}", one.display(), other.display())
            }
            Self::Foreign(path) => write!(f, "{} is a shard of another job", path.display()),
        }
    }
}

/// The whole shards of one job, each once. Only their names are kept in memory.
pub struct Shards {
    job: JobMark,
    shards: Vec<Shard>,
    faults: Vec<Fault>,
}

impl Shards {
    /// Checks every shard in `folder`, whatever it is called there.
    pub fn open(folder: &Path) -> Result<Self, ShardError> {
        let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut paths: Vec<_> = entries
            .map_err(FileError::on("read", folder))?
            .iter()
            .map(|entry| entry.path())
            .collect();
        paths.retain(|path| holds_boards(path));
        paths.sort();
        let mut whole = Vec::new();
        let mut faults = Vec::new();
        let mut votes = BTreeMap::<_, u32>::new();
        for read in paths.par_iter().map(|path| read_shard(path)).collect::<Vec<_>>() {
            match read {
                Ok(shard) => whole.push(shard),
                Err(newer @ ShardError::Newer(_)) => return Err(newer),
                Err(cause) => faults.push(Fault::Damaged(cause)),
            }
        }
        whole
            .iter()
            .filter(|shard| shard.boards > 0)
            .for_each(|shard| *votes.entry(shard.job).or_default() += 1);
        let Some((job, _)) = votes.into_iter().max_by_key(|&(_, votes)| votes) else {
            return Err(match faults.pop() {
                Some(Fault::Damaged(cause)) => cause,
                _ => ShardError::Empty(folder.to_owned()),
            });
        };
        whole.sort_by_key(|shard| shard.number);
        let mut shards = Vec::<Shard>::new();
        for shard in whole {
            match shards.last() {
                _ if shard.job != job => faults.push(Fault::Foreign(shard.path)),
                Some(last) if last.number == shard.number => {
                    faults.push(Fault::Duplicated(shard.number, [last.path.clone(), shard.path]));
                }
                _ => shards.push(shard),
            }
        }
        let numbers = || shards.iter().map(|shard| shard.number);
        let gaps = [0].into_iter().chain(numbers()).zip(numbers().chain([job.shards + 1]));
        let missing: Vec<_> = gaps
            .map(|(before, after)| before + 1..=after - 1)
            .filter(|gap| !gap.is_empty())
            .collect();
        faults.extend((!missing.is_empty()).then_some(Fault::Missing(missing)));
        Ok(Self { job, shards, faults })
    }

    /// What is missing, damaged or duplicated. Nothing of it is learned from.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// How many shards are whole, and how many the job has.
    pub fn count(&self) -> [u32; 2] {
        [self.shards.len() as u32, self.job.shards]
    }

    /// The games in the whole shards.
    pub fn games(&self) -> u64 {
        (self.job.games.saturating_mul(self.shards.len() as u64) / u64::from(self.job.shards))
            .max(1)
    }

    /// The boards in them.
    pub fn boards(&self) -> u64 {
        self.shards.iter().map(|shard| shard.boards).sum()
    }

    /// The files in them.
    pub fn files(&self) -> u64 {
        self.shards.iter().map(|shard| u64::from(shard.files)).sum()
    }

    /// Differs between jobs, and between two choices of one job's shards.
    pub fn contents(&self) -> u32 {
        let numbers = self.shards.iter().map(|shard| shard.number);
        crc32fast::hash(bytemuck::cast_slice(&Vec::from_iter(numbers.chain([self.fingerprint()]))))
    }

    /// Differs between jobs.
    pub(crate) fn fingerprint(&self) -> u32 {
        crc32fast::hash(bytemuck::bytes_of(&self.job))
    }

    /// Reads some of an endless series of passes over the files, each pass in another order, and
    /// gives what `convert` makes of each file's boards.
    pub(crate) fn read<T: Send>(
        &self,
        order: &mut Order,
        places: std::ops::Range<u64>,
        convert: impl Fn(&[Board]) -> T + Sync,
    ) -> Result<Vec<T>, ShardError> {
        let files: Vec<_> = places.map(|place| order.file_at(self, place)).collect();
        let read = |(shard, number): (u32, u32)| {
            Ok(convert(self.shards[shard as usize].file(number)?.boards()))
        };
        files.into_par_iter().map(read).collect()
    }
}

/// Hidden folders are drafts.
fn holds_boards(folder: &Path) -> bool {
    let is_hidden =
        folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    !is_hidden
        && entries.any(|entry| entry.path().extension().is_some_and(|end| end == file::EXTENSION))
}

/// The order of the files in the pass that was last read from.
pub(crate) struct Order {
    seed: u64,
    pass: Option<u64>,
    files: Vec<(u32, u32)>,
}

impl Order {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, pass: None, files: Vec::new() }
    }

    fn file_at(&mut self, shards: &Shards, place: u64) -> (u32, u32) {
        let count = if self.files.is_empty() { shards.files() } else { self.files.len() as u64 };
        let pass = place / count;
        if self.pass != Some(pass) {
            self.pass = Some(pass);
            let files =
                |(index, shard): (u32, &Shard)| (1..=shard.files).map(move |file| (index, file));
            self.files = (0..).zip(&shards.shards).flat_map(files).collect();
            self.files.shuffle(&mut stream(!self.seed, pass));
        }
        self.files[(place % count) as usize]
    }
}
