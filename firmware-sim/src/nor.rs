//! NOR flash imitated in ordinary memory, as strictly as the real thing, for boards that have none.

use core::ops::Range;

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::slots::MappedFlash;

/// The bytes of flash on the boards that come with sheshbesh: two slots of 512 KiB.
pub const CAPACITY: usize = 1 << 20;

/// What holds the flash's bits. It is made of words, so that it is aligned.
pub trait Cells: AsRef<[u32]> + AsMut<[u32]> {
    /// Is told which bytes have changed, and says whether they have been kept.
    fn keep(&mut self, _changed: Range<usize>) -> bool {
        true
    }
}

impl Cells for &mut [u32] {}

/// A loss of power in the middle of a write or an erase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PowerCut {
    /// How many of them come before it.
    pub after: u32,
    /// How many of every 256 bits have changed by then.
    pub progress: u16,
}

/// The unit of writing, to which an error-correcting code belongs.
const WORD: usize = 32;
/// What stands for a word whose code does not match its bits. Being kept in the word itself, it lasts
/// as long as the flash does.
const TORN: &[u8; WORD] = b"torn: the code of the word fails";

/// Erases by the `SECTOR`, and writes aligned words in which bits can only be cleared.
pub struct StrictNor<C, const SECTOR: usize = 4096> {
    cells: C,
    cut: Option<PowerCut>,
    operations: u32,
    has_ecc: bool,
}

impl<C: Cells> StrictNor<C> {
    /// After a `cut`, every write and erase fails.
    pub fn new(cells: C, cut: Option<PowerCut>) -> Self {
        Self { cells, cut, operations: 0, has_ecc: false }
    }
}

impl<C: Cells, const SECTOR: usize> StrictNor<C, SECTOR> {
    /// The same with sectors of another size.
    pub fn with_sectors<const BYTES: usize>(self) -> StrictNor<C, BYTES> {
        let Self { cells, cut, operations, has_ecc } = self;
        StrictNor { cells, cut, operations, has_ecc }
    }

    /// The same with an error-correcting code, as an STM32H7 has. A word can be written only once
    /// between erases. One that was torn makes `read` fail, and panics if it is read as memory.
    #[must_use]
    pub fn with_ecc(self) -> Self {
        Self { has_ecc: true, ..self }
    }

    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.cells.as_ref())
    }

    fn is_torn(&self, range: Range<usize>) -> bool {
        let (words, _) = self.bytes().as_chunks::<WORD>();
        self.has_ecc && words[range.start / WORD..range.end.div_ceil(WORD)].contains(TORN)
    }

    /// Whether the cut is still to come.
    fn has_power(&self) -> bool {
        self.cut.is_none_or(|cut| self.operations <= cut.after)
    }

    /// Gives each word of a range what `wanted` has for it, counted from the first.
    fn change(
        &mut self,
        range: Range<usize>,
        wanted: &dyn Fn(usize) -> [u8; WORD],
    ) -> Result<(), NorFlashErrorKind> {
        if !self.has_power() {
            return Err(NorFlashErrorKind::Other);
        }
        self.operations += 1;
        let cut = self.cut.filter(|_| !self.has_power());
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(self.operations.into());
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(self.cells.as_mut());
        for (index, word) in bytes[range.clone()].as_chunks_mut().0.iter_mut().enumerate() {
            *word = match cut {
                Some(cut) => {
                    let is_reached = || rng.next_u32() >> 24 < u32::from(cut.progress);
                    tear(*word, wanted(index), self.has_ecc, is_reached)
                }
                None => wanted(index),
            };
        }
        let is_done = self.cells.keep(range) && cut.is_none();
        is_done.then_some(()).ok_or(NorFlashErrorKind::Other)
    }
}

/// What a power cut leaves of a word on its way from `old` to `new`.
fn tear(
    old: [u8; WORD],
    new: [u8; WORD],
    has_ecc: bool,
    mut is_reached: impl FnMut() -> bool,
) -> [u8; WORD] {
    if has_ecc {
        // Its bits and its code each get there or not.
        return match (is_reached(), is_reached()) {
            (false, false) => old,
            (true, true) => new,
            _ => *TORN,
        };
    }
    core::array::from_fn(|byte| {
        let reached = (0..8).fold(0, |bits, _| bits << 1 | u8::from(is_reached()));
        old[byte] ^ (old[byte] ^ new[byte]) & reached
    })
}

impl<C, const SECTOR: usize> ErrorType for StrictNor<C, SECTOR> {
    type Error = NorFlashErrorKind;
}

impl<C: Cells, const SECTOR: usize> MappedFlash for StrictNor<C, SECTOR> {
    fn contents(&self) -> &[u8] {
        self.mapped(0..self.capacity())
    }

    fn mapped(&self, range: Range<usize>) -> &[u8] {
        assert!(!self.is_torn(range.clone()), "bus fault: a torn word was read as memory");
        &self.bytes()[range]
    }
}

impl<C: Cells, const SECTOR: usize> ReadNorFlash for StrictNor<C, SECTOR> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        let range = offset as usize..offset as usize + bytes.len();
        if self.is_torn(range.clone()) {
            return Err(NorFlashErrorKind::Other);
        }
        bytes.copy_from_slice(&self.bytes()[range]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes().len()
    }
}

impl<C: Cells, const SECTOR: usize> NorFlash for StrictNor<C, SECTOR> {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        let mut sectors = (from as usize..to as usize).step_by(Self::ERASE_SIZE);
        sectors
            .try_for_each(|start| self.change(start..start + Self::ERASE_SIZE, &|_| [0xff; WORD]))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        let range = offset as usize..offset as usize + bytes.len();
        let allows = |(&old, &new): (&u8, &u8)| old == 0xff || !self.has_ecc && new & !old == 0;
        if !self.bytes()[range.clone()].iter().zip(bytes).all(allows) {
            return Err(NorFlashErrorKind::Other);
        }
        self.change(range, &|word| bytes.as_chunks().0[word])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_refuses_what_real_flash_cannot_do_and_tears_when_the_power_goes() {
        let cut = PowerCut { after: 2, progress: 128 };
        let mut cells = vec![0; 2048];
        let mut flash = StrictNor::new(&mut cells[..], Some(cut));
        assert_eq!(flash.write(0, &[1; 32]), Err(NorFlashErrorKind::Other));
        assert_eq!(flash.erase(0, 2048), Err(NorFlashErrorKind::NotAligned));
        assert_eq!(flash.erase(4096, 12_288), Err(NorFlashErrorKind::OutOfBounds));
        assert_eq!((flash.erase(0, 4096), flash.write(0, &[7; 32])), (Ok(()), Ok(())));
        assert_eq!(flash.write(48, &[0; 32]), Err(NorFlashErrorKind::NotAligned));

        assert!(flash.write(32, &[0; 32]).is_err() && flash.erase(0, 4096).is_err());
        let left: u32 = flash.contents()[32..64].iter().map(|byte| byte.count_ones()).sum();
        assert!((100..156).contains(&left) && flash.contents()[..32] == [7; 32], "{left}");
    }

    #[test]
    #[should_panic = "bus fault"]
    fn with_a_code_a_torn_word_cannot_be_read() {
        let mut cells = vec![u32::MAX; 2048];
        let cut = PowerCut { after: 1, progress: 128 };
        let mut flash = StrictNor::new(&mut cells[..], Some(cut)).with_ecc();
        flash.write(0, &[7; 32]).unwrap();
        assert!(flash.write(0, &[3; 32]).is_err() && flash.write(32, &[0; 512]).is_err());
        assert!(flash.read(0, &mut [0; 32]).is_ok() && flash.read(0, &mut [0; 544]).is_err());
        assert_eq!(flash.mapped(0..32), [7; 32]);
        flash.mapped(0..544);
    }
}
