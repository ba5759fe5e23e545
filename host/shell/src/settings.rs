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

    /// Takes on what the player has changed, but not what the command line set for one sitting.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        let pick = |changed: bool| if changed { after } else { &*self };
        *self = Self {
            tutor: pick(before.tutor != after.tutor).tutor,
            mirrored: pick(before.mirrored != after.mirrored).mirrored,
            weights: pick(before.weights != after.weights).weights.clone(),
            ..after.clone()
        };
    }

    pub fn save(&self, file: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(&Stored { version: VERSION, settings: self })?;
        Ok(files::save(file, text.as_bytes())?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_command_line_set_is_not_remembered() {
        let sitting =
            Settings { tutor: true, weights: Some("mine.sbw".into()), ..Settings::default() };
        let mut remembered = Settings::default();
        remembered
            .follow(&sitting, &Settings { mirrored: true, speed: Speed::Fast, ..sitting.clone() });
        assert_eq!(
            remembered,
            Settings { mirrored: true, speed: Speed::Fast, ..Settings::default() }
        );
    }

    #[test]
    fn settings_of_version_1_open_whole() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/settings-v1.json");
        let Settings { speed, colours, dark_checkers, quality, .. } =
            Settings::load(file.as_ref()).unwrap();
        assert_eq!(
            (speed, colours, dark_checkers, quality),
            (Speed::Instant, Colours::Blue, true, Quality::Low)
        );
    }
}
