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

/// Erases by the sector, and writes aligned units in which bits can only be cleared.
pub struct StrictNor<C> {
    cells: C,
    cut: Option<PowerCut>,
    operations: u32,
}

impl<C: Cells> StrictNor<C> {
    /// After a `cut`, every write and erase fails.
    pub fn new(cells: C, cut: Option<PowerCut>) -> Self {
        Self { cells, cut, operations: 0 }
    }

    /// Whether the cut is still to come.
    fn has_power(&self) -> bool {
        self.cut.is_none_or(|cut| self.operations <= cut.after)
    }

    fn change(
        &mut self,
        range: Range<usize>,
        wanted: impl Iterator<Item = u8>,
    ) -> Result<(), NorFlashErrorKind> {
        if !self.has_power() {
            return Err(NorFlashErrorKind::Other);
        }
        self.operations += 1;
        let torn = self.cut.filter(|_| !self.has_power());
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(self.operations.into());
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(self.cells.as_mut());
        for (byte, wanted) in bytes[range.clone()].iter_mut().zip(wanted) {
            let reached = torn.map_or(0xff, |cut| {
                (0..8).fold(0, |bits, _| {
                    bits << 1 | u8::from(rng.next_u32() >> 24 < u32::from(cut.progress))
                })
            });
            *byte ^= (*byte ^ wanted) & reached;
        }
        if self.cells.keep(range) && torn.is_none() {
            Ok(())
        } else {
            Err(NorFlashErrorKind::Other)
        }
    }
}

impl<C> ErrorType for StrictNor<C> {
    type Error = NorFlashErrorKind;
}

impl<C: Cells> MappedFlash for StrictNor<C> {
    fn contents(&self) -> &[u8] {
        bytemuck::cast_slice(self.cells.as_ref())
    }
}

impl<C: Cells> ReadNorFlash for StrictNor<C> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.contents()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.contents().len()
    }
}

impl<C: Cells> NorFlash for StrictNor<C> {
    const WRITE_SIZE: usize = 32;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        let mut sectors = (from as usize..to as usize).step_by(Self::ERASE_SIZE);
        sectors.try_for_each(|start| {
            self.change(start..start + Self::ERASE_SIZE, core::iter::repeat(0xff))
        })
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        let range = offset as usize..offset as usize + bytes.len();
        if self.contents()[range.clone()].iter().zip(bytes).any(|(old, new)| new & !old != 0) {
            return Err(NorFlashErrorKind::Other);
        }
        self.change(range, bytes.iter().copied())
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
}
