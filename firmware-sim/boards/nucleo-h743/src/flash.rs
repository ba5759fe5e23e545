//! The second bank of flash: eight sectors of 128 KiB, written in words of 32 bytes that each have an
//! error-correcting code. The program runs on from the first bank while this one is changed.
//!
//! The HAL erases and writes. It lacks three things, which are added here: a read that survives a
//! torn word, care of the data cache, and clearing the error flags. It writes those back to the status
//! register, but this chip clears them through another, and while one is set every write fails.

use core::arch::asm;

use cortex_m::peripheral::SCB;
use embassy_stm32::flash::{BANK2_REGION, Bank2Region, Blocking, Error, Flash};
use embassy_stm32::{Peri, pac, peripherals};
use sheshbesh_firmware::MappedFlash;
use sheshbesh_firmware::embedded_storage::nor_flash::{self, ErrorType, NorFlash, ReadNorFlash};

/// `BFHFNMIGN` in the processor's `CCR`: while faults are masked, a load that fails is ignored.
const IGNORE_BUS_FAULTS: u32 = 1 << 8;
/// Bits 16 to 27 of the flash's `CCR`, but for 20, which is reserved.
const EVERY_FLAG: u32 = 0x0fef_0000;

pub struct SecondBank {
    bank: Bank2Region<'static, Blocking>,
    scb: SCB,
}

impl SecondBank {
    pub fn new(flash: Peri<'static, peripherals::FLASH>, scb: SCB) -> Self {
        Self { bank: Flash::new_blocking(flash).into_blocking_regions().bank2_region, scb }
    }

    /// Makes the next read of these bytes go to the flash itself.
    fn forget(&mut self, offset: u32, length: usize) {
        // SAFETY: the cache writes flash through, so no line of it holds anything unwritten.
        unsafe { self.scb.invalidate_dcache_by_address(address(offset), length) };
    }
}

fn address(offset: u32) -> usize {
    (BANK2_REGION.base() + offset) as usize
}

fn clear_flags() {
    pac::FLASH.bank(1).ccr().write(|flags| flags.0 = EVERY_FLAG);
}

impl ErrorType for SecondBank {
    type Error = Error;
}

impl MappedFlash for SecondBank {
    fn contents(&self) -> &[u8] {
        // SAFETY: `memory.x` keeps the program out of it, and it changes only through `&mut self`.
        unsafe { core::slice::from_raw_parts(address(0) as *const u8, self.capacity()) }
    }
}

impl ReadNorFlash for SecondBank {
    const READ_SIZE: usize = 1;

    /// A torn word is a bus fault, which is ignored here, and sets a flag, which is not.
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Error> {
        nor_flash::check_read(self, offset, bytes.len()).or(Err(Error::Size))?;
        self.forget(offset, bytes.len());
        clear_flags();
        // SAFETY: the check has kept the loads within the bank. No interrupt is in use, and the
        // processor is left as it was found.
        unsafe {
            asm!("cpsid f");
            self.scb.ccr.modify(|bits| bits | IGNORE_BUS_FAULTS);
            asm!("dsb", "isb");
            for (from, byte) in (address(offset)..).zip(bytes.iter_mut()) {
                *byte = (from as *const u8).read_volatile();
            }
            asm!("dsb");
            self.scb.ccr.modify(|bits| bits & !IGNORE_BUS_FAULTS);
            asm!("dsb", "isb", "cpsie f");
        }
        if pac::FLASH.bank(1).sr().read().dbeccerr() {
            self.forget(offset, bytes.len());
            return Err(Error::Prog);
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bank.capacity()
    }
}

impl NorFlash for SecondBank {
    const WRITE_SIZE: usize = Bank2Region::<Blocking>::WRITE_SIZE;
    const ERASE_SIZE: usize = Bank2Region::<Blocking>::ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Error> {
        clear_flags();
        let erased = self.bank.erase(from, to);
        self.forget(from, (to - from) as usize);
        erased
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Error> {
        clear_flags();
        let written = self.bank.write(offset, bytes);
        self.forget(offset, bytes.len());
        written
    }
}
