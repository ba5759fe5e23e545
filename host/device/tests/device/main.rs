//! The firmware's logic and the PC's end of the line, together.

mod game;
mod line;
mod slots;

use sheshbesh_engine::internal::format;
use sheshbesh_weights::DEVICE;

/// A small network, unlike `device`.
const SMALL: &[u8] = include_bytes!("../../../../tests/fixtures/weights-v1.sbw");

/// `device` with one byte changed, and a checksum that is right again.
fn altered(place: usize, byte: u8) -> Vec<u8> {
    let mut file = DEVICE.to_vec();
    file[place] = byte;
    let checksum = format::checksum(&file);
    file[12..16].copy_from_slice(&checksum.to_le_bytes());
    file
}
