//! What the table remembers between sittings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sheshbesh_play::files;

use crate::Quality;

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    /// No animation at all.
    Instant,
}

impl Speed {
    /// Seconds of animation that pass in `seconds` of real time.
    pub fn apply(self, seconds: f32) -> f32 {
        match self {
            Self::Slow => 0.6 * seconds,
            Self::Normal => seconds,
            Self::Fast => 2.2 * seconds,
            Self::Instant => 1000.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colours {
    #[default]
    Green,
    Blue,
    Maple,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub speed: Speed,
    pub colours: Colours,
    /// Whether the near player has the dark checkers.
    pub dark_checkers: bool,
    /// Whether the home boards are on the left.
    pub mirrored: bool,
    pub quality: Quality,
    pub tutor: bool,
    /// The player's own network, in place of the built-in one.
    pub weights: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    version: u32,
    #[serde(flatten)]
    settings: S,
}

impl Settings {
    /// The defaults, if there is no such file.
    pub fn load(file: &Path) -> Result<Self> {
        if !file.exists() {
            return Ok(Self::default());
        }
        let read = |text: String| {
            let version = serde_json::from_str::<Stored<serde_json::Value>>(&text)?.version;
            ensure!(version <= VERSION, "it is from a later release");
            Ok(serde_json::from_str::<Stored<Self>>(&text)?.settings)
        };
        read(files::read_text(file)?).with_context(|| format!("cannot use {}", file.display()))
    }

    pub fn save(&self, file: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(&Stored { version: VERSION, settings: self })?;
        Ok(files::save(file, text.as_bytes())?)
    }
}
