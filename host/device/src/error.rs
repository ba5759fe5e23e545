//! What can go wrong with a device.

use sheshbesh_play::PlayerError;
use sheshbesh_play::files::FileError;

/// What can go wrong with a device.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum DeviceError {
    #[error("{0}")]
    Connect(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the device refused: {cause}")]
    Refused { code: u8, cause: String },
    #[error("the device has not answered in {0} seconds: check its power, firmware and baud rate")]
    Silent(u64),
    #[error("the line to the device has closed")]
    Closed,
    #[error("the device's answer makes no sense: its firmware may be of another version")]
    Nonsense,
    #[error("the device's firmware is too old for levels, deadlines and whole matches: update it")]
    OldFirmware,
    #[error("a device cannot play as {0}, who needs the rollouts of a PC")]
    Level(String),
    #[error("the firmware cannot run them: {0}")]
    Weights(sheshbesh_firmware::Refusal),
    #[error("{0}")]
    Image(&'static str),
}

impl From<DeviceError> for PlayerError {
    fn from(error: DeviceError) -> Self {
        Self(error.to_string())
    }
}
