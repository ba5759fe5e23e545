//! The PC's end of the line to a device, whether that is simulated, under QEMU or real.

mod connect;
mod device;
mod error;
mod image;
mod link;
mod remote;
mod thinker;

pub use device::{Description, Device};
pub use error::DeviceError;
pub use image::{SLOT_SIZE, intel_hex};
pub use remote::Remote;
pub use sheshbesh_firmware::nor::PowerCut;
pub use sheshbesh_firmware::{TABLE_ENTRIES, protocol};
pub use thinker::Thinker;
