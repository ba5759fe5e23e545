//! Two slots of flash for weights, so that an update can never leave a device without any.
//!
//! A slot is a *seal* and then a weight file. An update goes into the slot that is not in use, and
//! its seal is written last, once the file has been checked where it lies. At the start, the slot
//! with a whole seal, a sound file and the higher generation is used.
//!
//! Where flash has an error-correcting code, a word whose write or erase was cut short stops the
//! processor that reads it as memory. So nothing is read that way before `read` has accepted it.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use embedded_storage::nor_flash::NorFlash;
use sheshbesh_engine::internal::format::{BLOCK, CRC};
use sheshbesh_engine::net::Game;

use crate::protocol::CHUNK;
use crate::thinker::think;
use crate::{Adviser, Memory, Refusal};

/// Flash that the processor can also read as memory, at a multiple of 4.
///
/// Each half is a slot, and must be whole sectors. Its units of reading and writing must divide 64.
/// Its `read` must return an error for a word that cannot be read as memory.
pub trait MappedFlash: NorFlash {
    /// All of it.
    fn contents(&self) -> &[u8];

    /// The part that is about to be read as memory.
    fn mapped(&self, range: Range<usize>) -> &[u8] {
        &self.contents()[range]
    }
}

/// The first 64 bytes of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Seal {
    magic: [u8; 4],
    generation: u32,
    length: u32,
    /// Of the twelve bytes before it.
    checksum: u32,
    reserved: [u8; 48],
}

impl Seal {
    /// For a weight file of this length.
    pub fn new(generation: u32, length: u32) -> Self {
        let seal = Self { magic: *b"SBS1", generation, length, checksum: 0, reserved: [0xff; 48] };
        Self { checksum: CRC.checksum(&bytemuck::bytes_of(&seal)[..12]), ..seal }
    }
}

/// The weights in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Installed {
    /// 0 or 1.
    pub slot: usize,
    /// How many updates led to them.
    pub generation: u32,
    length: u32,
}

/// The weights in a device's flash, and any update of them that is under way.
pub struct Slots<F> {
    flash: F,
    installed: Option<Installed>,
    /// The highest generation under any seal, even of weights that this firmware cannot run.
    generation: u32,
    /// The update's length, and how much of it has been written.
    update: Option<(u32, u32)>,
}

impl<F: MappedFlash> Slots<F> {
    /// Finds the newest weights that are whole.
    pub fn new(flash: F) -> Self {
        const { assert!(BLOCK.is_multiple_of(F::WRITE_SIZE) && BLOCK.is_multiple_of(F::READ_SIZE)) };
        let mut slots = Self { flash, installed: None, generation: 0, update: None };
        let [first, second] = [0, 1].map(|slot| slots.sealed(slot));
        let age = |found: Option<Installed>| found.map(|found| found.generation);
        slots.generation = age(first).max(age(second)).unwrap_or(0);
        let newest_first = if age(second) > age(first) { [second, first] } else { [first, second] };
        slots.installed =
            newest_first.into_iter().flatten().find(|found| slots.check(found).is_ok());
        slots
    }

    /// Gives the flash back.
    pub fn into_flash(self) -> F {
        self.flash
    }

    /// Which weights are in use.
    pub fn installed(&self) -> Option<Installed> {
        self.installed
    }

    /// Their file.
    pub fn weights(&self) -> Option<&[u8]> {
        self.installed.map(|installed| self.file(&installed))
    }

    /// The longest file that a slot holds.
    pub fn room(&self) -> u32 {
        self.start(1).saturating_sub(BLOCK as u32)
    }

    /// Starts an update, giving up any other that is under way.
    pub fn begin(&mut self, length: u32) -> Result<(), Refusal> {
        self.update = None;
        if !self.flash.capacity().is_multiple_of(2 * F::ERASE_SIZE) {
            return Err(Refusal::Sectors);
        } else if length > self.room() {
            return Err(Refusal::TooLarge { length, room: self.room() });
        }
        self.erase(0, BLOCK as u32)?;
        self.update = Some((length, 0));
        Ok(())
    }

    /// Writes the next part, which is a multiple of 64 bytes unless it is the last.
    pub fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Refusal> {
        let (length, written) = self.update.take().ok_or(Refusal::OutOfOrder)?;
        let in_order = offset == written && bytes.len() <= CHUNK.min((length - written) as usize);
        if !in_order || !(offset as usize).is_multiple_of(BLOCK) {
            return Err(Refusal::OutOfOrder);
        }
        let mut padded = [0xff; CHUNK];
        padded[..bytes.len()].copy_from_slice(bytes);
        let from = BLOCK as u32 + offset;
        let padded = &padded[..bytes.len().next_multiple_of(BLOCK)];
        self.erase(from, from + padded.len() as u32)?;
        self.flash.write(self.start(self.spare()) + from, padded).or(Err(Refusal::Flash))?;
        self.update = Some((length, written + bytes.len() as u32));
        Ok(())
    }

    /// Checks what has been written and, if it is sound, puts it into use.
    pub fn commit(&mut self) -> Result<(), Refusal> {
        let whole = self.update.take().filter(|(length, written)| length == written);
        let (length, _) = whole.ok_or(Refusal::OutOfOrder)?;
        let generation = self.generation.saturating_add(1);
        let new = Installed { slot: self.spare(), generation, length };
        self.check(&new)?;
        let seal = Seal::new(generation, length);
        self.flash
            .write(self.start(new.slot), bytemuck::bytes_of(&seal))
            .or(Err(Refusal::Flash))?;
        self.installed = Some(self.sealed(new.slot).ok_or(Refusal::Flash)?);
        self.generation = generation;
        Ok(())
    }

    fn start(&self, slot: usize) -> u32 {
        (slot * self.flash.capacity() / 2) as u32
    }

    fn spare(&self) -> usize {
        self.installed.map_or(0, |installed| 1 - installed.slot)
    }

    /// Erases each sector of the spare slot that begins between two offsets.
    fn erase(&mut self, from: u32, to: u32) -> Result<(), Refusal> {
        let start = self.start(self.spare());
        let [from, to] =
            [from, to].map(|offset| start + offset.next_multiple_of(F::ERASE_SIZE as u32));
        if from == to { Ok(()) } else { self.flash.erase(from, to).or(Err(Refusal::Flash)) }
    }

    fn sealed(&mut self, slot: usize) -> Option<Installed> {
        let mut seal = Seal::zeroed();
        self.flash.read(self.start(slot), bytemuck::bytes_of_mut(&mut seal)).ok()?;
        let Seal { generation, length, .. } = seal;
        let whole = seal == Seal::new(generation, length) && length <= self.room();
        whole.then_some(Installed { slot, generation, length })
    }

    fn file(&self, installed: &Installed) -> &[u8] {
        let start = self.start(installed.slot) as usize + BLOCK;
        self.flash.mapped(start..start + installed.length as usize)
    }

    /// An erase that was cut short may have torn the file and spared its seal.
    fn check(&mut self, installed: &Installed) -> Result<(), Refusal> {
        let start = self.start(installed.slot) + BLOCK as u32;
        for offset in (start..start + installed.length).step_by(BLOCK) {
            self.flash.read(offset, &mut [0; BLOCK]).or(Err(Refusal::Flash))?;
        }
        check_weights(self.file(installed))
    }
}

/// Whether this firmware can run a weight file, which must start at a multiple of 4.
pub fn check_weights(file: &[u8]) -> Result<(), Refusal> {
    match Game::of(file) {
        None | Some(Game::Backgammon) => check_backgammon(file),
        game => think(game, file, None).map(drop),
    }
}

/// Not inlined, so that the adviser's memory is on the stack only while it is needed.
#[inline(never)]
fn check_backgammon(file: &[u8]) -> Result<(), Refusal> {
    let mut memory = Memory::EMPTY;
    Ok(Adviser::new(file, &mut memory).map(drop)?)
}
