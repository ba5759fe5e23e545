//! The PC's end of the line to a device, whether that is simulated, under QEMU or real.
//!
//! ```
//! use sheshbesh_device::Device;
//! use sheshbesh_device::protocol::Question;
//! use sheshbesh_engine::backgammon::{Position, Stakes};
//!
//! let folder = tempfile::tempdir()?;
//! let mut device = Device::simulated(&folder.path().join("board.flash"), None)?;
//! device.flash(sheshbesh_weights::DEVICE, |_| ())?;
//! let question = Question { dice: [3, 1], ..Question::new(&Position::START, Stakes::MONEY) };
//! assert_eq!(device.plays(&question)?[0].to[..2], [5, 5]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod connect;
mod device;
mod emulator;
mod error;
mod game;
mod image;
mod link;
mod remote;
mod thinker;
mod wire;

pub use connect::serial_ports;
pub use device::{Description, Device};
pub use emulator::Machine;
pub use error::DeviceError;
pub use image::{SLOT_SIZE, check_runnable, intel_hex};
pub use remote::Remote;
pub use sheshbesh_firmware::nor::PowerCut;
pub use sheshbesh_firmware::{TABLE_ENTRIES, protocol};
pub use thinker::Thinker;
