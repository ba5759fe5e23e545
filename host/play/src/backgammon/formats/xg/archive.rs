//! The wrapping of an `.xg` file: a header, a thumbnail, and an archive of zlib streams with its
//! list at the end.

use std::io::{self, Read};

use flate2::CrcReader;
use flate2::bufread::ZlibDecoder;

use super::fields::Fields;

/// About 100,000 records, or a thousand games.
const LARGEST_UNPACKED: u32 = 256 << 20;
const HEADER_SIZE: usize = 8232;
const THUMBNAIL_SIZE: usize = 20;
const MOST_MEMBERS: usize = 16;

/// The archive's last bytes.
mod trailer {
    pub const SIZE: usize = 36;
    pub const MEMBERS: usize = 4;
    pub const LIST_START: usize = 16;
    pub const IS_LIST_PACKED: usize = 20;
}

/// A line of its list.
mod member {
    pub const SIZE: usize = 532;
    pub const NAME: usize = 0;
    pub const UNPACKED_SIZE: usize = 512;
    pub const START: usize = 520;
    pub const CHECKSUM: usize = 524;
    pub const IS_STORED: usize = 528;
}

const DAMAGED: &str = "its archive is damaged or cut off";

/// The match within the archive, which is unpacked as it is read.
pub(super) struct Unpacking<'f> {
    stream: CrcReader<io::Take<Box<dyn Read + 'f>>>,
    checksum: u32,
}

impl<'f> Unpacking<'f> {
    pub fn of(file: &'f [u8]) -> Result<Self, String> {
        let header = Fields(file.get(..HEADER_SIZE).ok_or(DAMAGED)?);
        let archive = file[HEADER_SIZE..].get(header.size(THUMBNAIL_SIZE)..).ok_or(DAMAGED)?;
        let list = list_of(archive).ok_or(DAMAGED)?;
        let mut members = list.chunks_exact(member::SIZE).map(Fields);
        let found = members
            .find(|member| member.short_string(member::NAME).eq_ignore_ascii_case(b"temp.xg"));
        let found = found.ok_or("its archive holds no match")?;
        let size = found.unsigned(member::UNPACKED_SIZE);
        if size > LARGEST_UNPACKED {
            return Err(format!("it unpacks to more than {} MiB", LARGEST_UNPACKED >> 20));
        }
        let packed = archive.get(found.size(member::START)..).ok_or(DAMAGED)?;
        let stream = unpacked(packed, !found.flag(member::IS_STORED)).take(size.into());
        Ok(Self { stream: CrcReader::new(stream), checksum: found.unsigned(member::CHECKSUM) })
    }

    /// Fills `record` and says so, or says that the last one has been read and all were sound.
    pub fn read(&mut self, record: &mut [u8]) -> Result<bool, String> {
        if self.stream.get_ref().limit() > 0 {
            self.stream.read_exact(record).map(|()| true).map_err(|_| DAMAGED.into())
        } else if self.stream.crc().sum() == self.checksum {
            Ok(false)
        } else {
            Err(DAMAGED.into())
        }
    }
}

fn unpacked(bytes: &[u8], is_packed: bool) -> Box<dyn Read + '_> {
    if is_packed { Box::new(ZlibDecoder::new(bytes)) } else { Box::new(bytes) }
}

fn list_of(archive: &[u8]) -> Option<Vec<u8>> {
    let (contents, trailer) = archive.split_last_chunk::<{ trailer::SIZE }>()?;
    let trailer = Fields(trailer);
    let members =
        Some(trailer.size(trailer::MEMBERS)).filter(|count| (1..=MOST_MEMBERS).contains(count))?;
    let mut list = vec![0; members * member::SIZE];
    let packed = contents.get(trailer.size(trailer::LIST_START)..)?;
    unpacked(packed, trailer.flag(trailer::IS_LIST_PACKED)).read_exact(&mut list).ok()?;
    Some(list)
}
