//! Weights as they lie in flash, for tools that write them there without the firmware's help.

use ihex::Record;
use sheshbesh_firmware::internal::slots::{Seal, check_weights};
use sheshbesh_firmware::nor::CAPACITY;

use crate::DeviceError;

/// The bytes in a slot, on the boards that come with sheshbesh.
pub const SLOT_SIZE: u32 = CAPACITY as u32 / 2;

/// The start of a slot that holds `file`.
pub(crate) fn sealed(file: &[u8], slot_size: u32) -> Result<Vec<u8>, DeviceError> {
    let slot = [bytemuck::bytes_of(&Seal::new(1, file.len() as u32)), file].concat();
    (slot.len() <= slot_size as usize)
        .then_some(slot)
        .ok_or(DeviceError::Image("the weights do not fit in a slot"))
}

/// Refuses weights that the firmware would refuse, were they sent to it.
pub fn check_runnable(file: &[u8]) -> Result<(), DeviceError> {
    let words: Vec<u32> = bytemuck::pod_collect_to_vec(file);
    check_weights(&bytemuck::cast_slice(&words)[..file.len()]).map_err(DeviceError::Weights)
}

/// A weight file as Intel HEX, to be written at `address`.
///
/// With a `slot_size` it is sealed into the first slot, and the seal of the second is spoilt, so
/// that no earlier update can outrank it. Without one it is the bare file.
pub fn intel_hex(file: &[u8], address: u32, slot_size: Option<u32>) -> Result<String, DeviceError> {
    let parts = match slot_size {
        Some(size) => vec![(0, sealed(file, size)?), (size, vec![0; size_of::<Seal>()])],
        None => vec![(0, file.to_vec())],
    };
    if !(address | slot_size.unwrap_or(0)).is_multiple_of(64) {
        return Err(DeviceError::Image("the address and the slot size must be multiples of 64"));
    }
    let mut records = Vec::new();
    let mut page = None;
    for (start, bytes) in parts {
        for (at, line) in
            (u64::from(address) + u64::from(start)..).step_by(16).zip(bytes.chunks(16))
        {
            let high = u16::try_from(at >> 16)
                .or(Err(DeviceError::Image("the weights pass the end of memory")))?;
            if page.replace(high) != Some(high) {
                records.push(Record::ExtendedLinearAddress(high));
            }
            records.push(Record::Data { offset: at as u16, value: line.to_vec() });
        }
    }
    records.push(Record::EndOfFile);
    Ok(ihex::create_object_file_representation(&records).expect("the records are short, and end"))
}
