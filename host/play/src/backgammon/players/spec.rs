//! A player as a command line names it.

use std::fmt;

use sheshbesh_engine::backgammon::MAX_PLY;

use super::Level;
use crate::PlayerError;
use crate::player::DeviceSpec;

/// Who is to play. Those that look ahead come with their ply.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayerSpec {
    /// Any legal play.
    Random,
    /// The yardstick of 2002.
    Dummy,
    /// The built-in network at a level.
    Level(Level),
    /// GNU Backgammon.
    Gnubg(u8),
    /// Our firmware.
    Device(DeviceSpec, u8),
    /// A built-in network by its name, or a file or folder of weights.
    Weights(String, u8),
}

impl PlayerSpec {
    /// Reads `NAME` or `NAME:PLY`. Any name that it does not know stands for weights.
    ///
    /// # Errors
    /// If the ply is too high, or is given to a player that has none.
    pub fn parse(text: &str, usual_ply: u8) -> Result<Self, PlayerError> {
        let suffixed =
            text.rsplit_once(':').and_then(|(name, ply)| Some((name, ply.parse().ok()?)));
        let (name, ply) = suffixed.unwrap_or((text, usual_ply));
        if ply > MAX_PLY {
            return Err(PlayerError(format!("{text}: the ply is at most {MAX_PLY}")));
        }
        let spec = match name.to_ascii_lowercase().as_str() {
            "random" => Self::Random,
            "dummy" => Self::Dummy,
            "gnubg" => Self::Gnubg(ply),
            _ => match (Level::named(name), DeviceSpec::parse(name)) {
                (Some(level), _) => Self::Level(level),
                (_, Some(device)) => Self::Device(device, ply),
                _ => Self::Weights(name.into(), ply),
            },
        };
        if suffixed.is_some() && matches!(spec, Self::Random | Self::Dummy | Self::Level(_)) {
            let why = "only weights, gnubg and devices can be given a ply";
            return Err(PlayerError(format!("{text}: {why}")));
        }
        Ok(spec)
    }
}

/// Its name in a duel's results.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => write!(f, "random"),
            Self::Dummy => write!(f, "dummy"),
            Self::Level(level) => write!(f, "{level}"),
            Self::Gnubg(ply) => write!(f, "gnubg {ply}-ply"),
            Self::Device(device, ply) => write!(f, "{device} {ply}-ply"),
            Self::Weights(name, ply) => write!(f, "{name} {ply}-ply"),
        }
    }
}
