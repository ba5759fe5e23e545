//! The upper half of the chip's flash, through its controller. The processor halts while that works.

use sheshbesh_bare::registers;
use sheshbesh_firmware::MappedFlash;
use sheshbesh_firmware::embedded_storage::nor_flash::{
    self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash,
};

const START: u32 = 0x2_0000;
const SIZE: usize = 128 << 10;

const READING: u32 = 0;
const WRITING: u32 = 1;
const ERASING: u32 = 2;

registers!(unsafe {
    IS_READY: u32 = 0x4001_e400;
    MODE: u32 = 0x4001_e504;
    ERASE_PAGE: u32 = 0x4001_e508;
});

/// The non-volatile memory controller.
pub struct Nvmc;

fn set_mode(mode: u32) {
    while IS_READY.read() == 0 {}
    MODE.write(mode);
}

impl ErrorType for Nvmc {
    type Error = NorFlashErrorKind;
}

impl MappedFlash for Nvmc {
    fn contents(&self) -> &[u8] {
        // SAFETY: `memory.x` keeps the program out of it, and it changes only through `&mut self`.
        unsafe { core::slice::from_raw_parts(START as *const u8, SIZE) }
    }
}

impl ReadNorFlash for Nvmc {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.contents()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        SIZE
    }
}

impl NorFlash for Nvmc {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        for page in (from..to).step_by(Self::ERASE_SIZE) {
            set_mode(ERASING);
            ERASE_PAGE.write(START + page);
        }
        set_mode(READING);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        for (address, &word) in (START + offset..).step_by(4).zip(bytes.as_chunks().0) {
            set_mode(WRITING);
            // SAFETY: the check has kept it within this half of the flash, and aligned.
            unsafe { (address as *mut u32).write_volatile(u32::from_le_bytes(word)) };
        }
        set_mode(READING);
        Ok(())
    }
}
