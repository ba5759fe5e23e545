//! The `.sbw` file: a header, then networks, everything in blocks of 64 bytes.
//!
//! The headers are public so that a quantizer can write them.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::{
    FloatNetwork, LayeredNetwork, LogisticNetwork, MAX_DENSE_LAYERS, Network, WeightsError,
};

#[cfg(target_endian = "big")]
compile_error!("weights are little-endian and are used in place");

/// The first bytes of every file.
pub const MAGIC: [u8; 4] = *b"SBW\x1a";
/// The newest format version that this engine reads.
pub const VERSION: u16 = 1;
/// Headers and arrays are padded to a multiple of this many bytes.
pub const BLOCK: usize = 64;
const UNKNOWN_OPTIONS: WeightsError =
    WeightsError::Malformed("it has options that this program lacks");

/// The game that a file's networks play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Game {
    Backgammon = 1,
    Draughts = 2,
    Gomoku = 3,
    Connect6 = 4,
    PikkPakk = 5,
}

impl Game {
    /// The game that a file says it is for. Nothing else about the file is checked.
    pub fn of(file: &[u8]) -> Option<Self> {
        Self::from_code(bytemuck::pod_read_unaligned::<FileHeader>(file.get(..BLOCK)?).game)
    }

    /// The game with this number.
    pub fn from_code(code: u16) -> Option<Self> {
        let games =
            [Self::Backgammon, Self::Draughts, Self::Gomoku, Self::Connect6, Self::PikkPakk];
        games.into_iter().find(|&game| game as u16 == code)
    }

    pub(super) fn name_of(code: u16) -> &'static str {
        match Self::from_code(code) {
            Some(Self::Backgammon) => "backgammon",
            Some(Self::Draughts) => "draughts",
            Some(Self::Gomoku) => "gomoku",
            Some(Self::Connect6) => "Connect6",
            Some(Self::PikkPakk) => "Pikk Pakk",
            None => "another game",
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::name_of(*self as u16))
    }
}

/// The bytes that a file's opening book takes up at its end, if it has one.
pub fn book_bytes(file: &WeightFile) -> Option<usize> {
    Some(BLOCK + size_of_val(file.book()?).next_multiple_of(BLOCK))
}

/// What a network in a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It judges positions.
    Main = 1,
    /// It is small and quick, and picks the moves that are worth the main network's time.
    Pruner = 2,
    /// It judges positions in place of the main one, and is not quantized.
    Float = 3,
    /// It is logistic, and judges positions in place of the main one while there is contact.
    Contact = 4,
    /// It is logistic, and judges races.
    Race = 5,
    /// It is layered, and was made by one of the original methods.
    Layered = 6,
    /// It is no network, but an opening book.
    Book = 7,
    /// Nor is this: it is the endgame tables of draughts.
    Endgames = 8,
}

impl Role {
    fn from_code(code: u16) -> Option<Self> {
        use Role::*;
        let roles = [Main, Pruner, Float, Contact, Race, Layered, Book, Endgames];
        roles.into_iter().find(|&role| role as u16 == code)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Main => "main",
            Self::Pruner => "pruning",
            Self::Float => "unquantized",
            Self::Contact => "contact",
            Self::Race => "race",
            Self::Layered => "layered",
            Self::Book => "book",
            Self::Endgames => "endgames",
        })
    }
}

/// The first block of a file.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct FileHeader {
    /// [`MAGIC`].
    pub magic: [u8; 4],
    /// The format version.
    pub version: u16,
    /// A [`Game`].
    pub game: u16,
    /// Bytes in the whole file.
    pub length: u32,
    /// See [`checksum`].
    pub checksum: u32,
    /// How many networks follow.
    pub networks: u16,
    /// Zero.
    pub reserved: [u8; 46],
}

/// The first block of a network.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct NetworkHeader {
    /// A [`Role`].
    pub role: u16,
    /// Which of the game's sets of inputs it reads.
    pub encoding: u16,
    /// How many inputs, and so rows, there are.
    pub inputs: u16,
    /// The most rows that are ever added together.
    pub active: u16,
    /// Neurons in the first layer.
    pub width: u16,
    /// How many of `dense` are used. The last gives the outputs.
    pub layers: u16,
    /// The layers after the first.
    pub dense: [DenseHeader; MAX_DENSE_LAYERS],
    /// Zero.
    pub reserved: [u8; 36],
}

/// A dense layer's part of a [`NetworkHeader`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DenseHeader {
    /// Neurons in the layer. Its arrays are padded to a multiple of 16.
    pub width: u16,
    /// Bits by which each sum is shifted right.
    pub shift: u16,
}

/// One move of an opening book. A book's entries are in the order of their keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct BookEntry {
    /// The hash of a position, the high half first.
    pub key: [u32; 2],
    /// The number of the move to make there.
    pub chosen: u32,
}

/// The CRC-32 of zip files.
pub static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The CRC-32 of a whole file, leaving out the four bytes that store it.
pub fn checksum(file: &[u8]) -> u32 {
    let field = core::mem::offset_of!(FileHeader, checksum);
    let mut digest = CRC.digest();
    digest.update(file.get(..field).unwrap_or(file));
    digest.update(file.get(field + 4..).unwrap_or_default());
    digest.finalize()
}

/// A checked weight file, whose networks borrow its bytes where they lie.
#[derive(Clone, Debug)]
pub struct WeightFile<'w> {
    /// The main one, and the pruner.
    integer: [Option<Network<'w>>; 2],
    float: Option<FloatNetwork<'w>>,
    /// For contact, and for the race.
    logistic: [Option<LogisticNetwork<'w>>; 2],
    layered: Option<LayeredNetwork<'w>>,
    book: Option<&'w [BookEntry]>,
    /// Empty if it has none.
    pub(crate) endgames: &'w [u8],
}

impl<'w> WeightFile<'w> {
    /// Checks everything about `bytes`, so that no later use of them can fail or overflow.
    ///
    /// They must be aligned to 4 bytes, and vector kernels are fastest when they are to 64.
    ///
    /// # Errors
    /// If they are misaligned, damaged, of a newer version or for another game, or if a sum
    /// could overflow.
    #[inline(never)]
    pub fn read(bytes: &'w [u8], game: Game) -> Result<Self, WeightsError> {
        let header = whole_file(bytes)?;
        if header.game != game as u16 {
            return Err(WeightsError::WrongGame { wanted: game, found: header.game });
        }
        let mut blocks = Blocks(&bytes[BLOCK..]);
        let integer = [None, None];
        let logistic = [None; 2];
        let mut file =
            Self { integer, float: None, logistic, layered: None, book: None, endgames: &[] };
        let mut last_role = 0;
        for _ in 0..header.networks {
            let header = &blocks.take::<NetworkHeader>(1)?[0];
            let role =
                Role::from_code(header.role).ok_or(WeightsError::UnknownRole(header.role))?;
            if core::mem::replace(&mut last_role, header.role) >= header.role {
                return Err(WeightsError::Malformed("its roles are repeated or out of order"));
            } else if header.reserved != [0; 36] {
                return Err(UNKNOWN_OPTIONS);
            }
            match role {
                Role::Main | Role::Pruner => {
                    file.integer[usize::from(role == Role::Pruner)] =
                        Some(Network::read(header, &mut blocks)?)
                }
                Role::Float => file.float = Some(FloatNetwork::read(header, &mut blocks)?),
                Role::Contact | Role::Race => {
                    file.logistic[usize::from(role == Role::Race)] =
                        Some(LogisticNetwork::read(header, &mut blocks)?)
                }
                Role::Layered => file.layered = Some(LayeredNetwork::read(header, &mut blocks)?),
                Role::Book => file.book = Some(blocks.take(header.inputs.into())?),
                Role::Endgames => {
                    let bytes = u32::from(header.inputs) | u32::from(header.active) << 16;
                    file.endgames = blocks.take(bytes as usize)?;
                }
            }
        }
        if !blocks.0.is_empty() {
            return Err(WeightsError::Malformed("its networks are smaller than its length"));
        }
        Ok(file)
    }

    /// The unquantized network, if the file has one.
    pub fn float_network(&self) -> Option<FloatNetwork<'w>> {
        self.float.clone()
    }

    /// The opening book, which is the last thing in a file that has one.
    pub(crate) fn book(&self) -> Option<&'w [BookEntry]> {
        self.book
    }

    /// The layered network.
    pub(crate) fn layered_network(&self) -> Result<&LayeredNetwork<'w>, WeightsError> {
        self.layered.as_ref().ok_or(WeightsError::Missing(Role::Layered))
    }

    /// The logistic network with this role.
    pub(crate) fn logistic_network(&self, role: Role) -> Result<LogisticNetwork<'w>, WeightsError> {
        let place = [Role::Contact, Role::Race].iter().position(|&known| known == role);
        place.and_then(|place| self.logistic[place]).ok_or(WeightsError::Missing(role))
    }

    /// The integer network with this role.
    ///
    /// # Errors
    /// If the file has none.
    pub fn network(&self, role: Role) -> Result<Network<'w>, WeightsError> {
        let place = [Role::Main, Role::Pruner].iter().position(|&known| known == role);
        place.and_then(|place| self.integer[place].clone()).ok_or(WeightsError::Missing(role))
    }
}

/// The header of a file that is all there, undamaged, and of a version that can be read.
fn whole_file(bytes: &[u8]) -> Result<FileHeader, WeightsError> {
    let found = bytes.len();
    if !MAGIC.starts_with(&bytes[..found.min(MAGIC.len())]) {
        return Err(WeightsError::NotWeights);
    }
    let first = bytes.get(..BLOCK).ok_or(WeightsError::Truncated { expected: BLOCK, found })?;
    let header: FileHeader = bytemuck::pod_read_unaligned(first);
    let expected = header.length as usize;
    if header.version > VERSION {
        return Err(WeightsError::Newer(header.version));
    } else if found < expected {
        return Err(WeightsError::Truncated { expected, found });
    } else if found > expected {
        return Err(WeightsError::Trailing(found - expected));
    }
    match (header.checksum, checksum(bytes)) {
        (stored, computed) if stored != computed => Err(WeightsError::Corrupt { stored, computed }),
        _ if header.version == 0 => Err(WeightsError::Malformed("its format version is 0")),
        _ if header.reserved != [0; 46] => Err(UNKNOWN_OPTIONS),
        _ => Ok(header),
    }
}

/// The part of a file that is still to be read.
pub(super) struct Blocks<'w>(&'w [u8]);

impl<'w> Blocks<'w> {
    pub(super) fn take<T: Pod>(&mut self, count: usize) -> Result<&'w [T], WeightsError> {
        let size = count.saturating_mul(size_of::<T>());
        let short = WeightsError::Malformed("its networks are larger than its length");
        let padded = size.checked_next_multiple_of(BLOCK).ok_or(short)?;
        let (taken, rest) = self.0.split_at_checked(padded).ok_or(short)?;
        self.0 = rest;
        bytemuck::try_cast_slice(&taken[..size]).map_err(|_| WeightsError::Misaligned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A header can ask for this much where `usize` has 32 bits.
    #[test]
    fn a_part_as_large_as_the_address_space_is_refused() {
        assert!(Blocks(&[0; BLOCK]).take::<u8>(usize::MAX).is_err());
        assert!(Blocks(&[0; BLOCK]).take::<[u8; 4]>(usize::MAX / 4 + 1).is_err());
    }
}
