//! What the table remembers between sittings.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sheshbesh_play::backgammon::study::Grade;
use sheshbesh_play::files;
use sheshbesh_play::internal::set_aside;

use crate::scene::Quality;
use crate::words;

const FILE: &str = "settings.json";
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The least loss of equity that it warns of, if not that of a blunder.
    pub tutor_threshold: Option<f64>,
    /// The player's own network, in place of the built-in one.
    pub weights: Option<PathBuf>,
    /// Whether the hands are drawn.
    pub hands: bool,
    /// From 0 to 100.
    pub volume: u8,
    /// The code of a language, in place of the system's.
    pub language: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed: Speed::default(),
            colours: Colours::default(),
            dark_checkers: false,
            mirrored: false,
            quality: Quality::default(),
            tutor: false,
            tutor_threshold: None,
            weights: None,
            hands: true,
            volume: 70,
            language: None,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    version: u32,
    #[serde(flatten)]
    settings: S,
}

impl Settings {
    pub fn tutor_threshold(&self) -> f64 {
        self.tutor_threshold.unwrap_or(Grade::Blunder.least_loss())
    }

    /// Those in the data folder, or else the defaults. A damaged file is set aside, which is an error
    /// this once.
    fn load(folder: &Path) -> Result<Self> {
        let file = &folder.join(FILE);
        if !file.exists() {
            return Ok(Self::default());
        }
        let text = files::read_text(file)?;
        let version = serde_json::from_str(&text)
            .map_or(VERSION, |any: Stored<serde_json::Value>| any.version);
        ensure!(version <= VERSION, "cannot use {}: it is from a later release", file.display());
        match serde_json::from_str::<Stored<Self>>(&text) {
            Ok(stored) => Ok(stored.settings),
            Err(fault) => {
                let aside = set_aside(file)?;
                bail!(
                    "The settings were damaged ({fault}). They are kept as {}, and the usual ones apply",
                    aside.display()
                )
            }
        }
    }

    /// Stores what is different `after` a change, and nothing else: the command line may have set
    /// the rest for one sitting, or another table may have changed it since.
    fn remember(&self, after: &Self, folder: &Path) -> Result<()> {
        let stored = Stored { version: VERSION, settings: Self::load(folder)? };
        let mut stored = serde_json::to_value(stored)?;
        let before = serde_json::to_value(self)?;
        for (key, value) in serde_json::to_value(after)?.as_object().into_iter().flatten() {
            if before[key] != *value {
                stored[key] = value.clone();
            }
        }
        Ok(files::save(&folder.join(FILE), &serde_json::to_vec_pretty(&stored)?)?)
    }
}

/// The settings in force at one table, with where they are kept and what is drawing it.
pub struct Preferences {
    pub settings: Settings,
    /// For settings and saved games.
    pub folder: PathBuf,
    pub renderer: String,
}

impl Preferences {
    /// Those of a data folder, or else the usual ones and a sentence on what was wrong.
    pub fn load(folder: PathBuf) -> (Self, Option<String>) {
        let stored = Settings::load(&folder);
        let trouble = stored.as_ref().err().map(|fault| format!("{fault:#}."));
        let settings = stored.unwrap_or_default();
        words::choose(settings.language.as_deref());
        (Self { settings, folder, renderer: String::new() }, trouble)
    }

    /// The change holds for this sitting even if it cannot be stored.
    pub fn change(&mut self, settings: Settings) -> Result<()> {
        words::choose(settings.language.as_deref());
        let before = std::mem::replace(&mut self.settings, settings);
        before.remember(&self.settings, &self.folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_player_has_changed_is_remembered_whichever_table_that_was_at() {
        let folder = tempfile::tempdir().unwrap();
        let sitting = Settings { tutor: true, ..Settings::default() };
        sitting.remember(&Settings { mirrored: true, ..sitting.clone() }, folder.path()).unwrap();
        sitting
            .remember(&Settings { speed: Speed::Fast, ..sitting.clone() }, folder.path())
            .unwrap();
        let wanted = Settings { mirrored: true, speed: Speed::Fast, ..Settings::default() };
        assert_eq!(Settings::load(folder.path()).unwrap(), wanted);
    }

    #[test]
    fn a_damaged_file_is_set_aside_but_one_from_a_later_release_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(FILE);
        std::fs::write(&file, r#"{"version": 1, "spe"#).unwrap();
        let message = Settings::load(folder.path()).unwrap_err().to_string();
        assert!(message.contains("settings.json.damaged"), "{message}");
        let wanted = Settings { tutor: true, ..Settings::default() };
        Settings::default().remember(&wanted, folder.path()).unwrap();
        assert_eq!(Settings::load(folder.path()).unwrap(), wanted);

        std::fs::write(&file, r#"{"version": 2, "speed": 3}"#).unwrap();
        assert!(Settings::load(folder.path()).is_err() && file.exists());
    }

    #[test]
    fn settings_of_version_1_open_whole() {
        let folder = tempfile::tempdir().unwrap();
        let stored = include_bytes!("../../../tests/fixtures/settings-v1.json");
        std::fs::write(folder.path().join(FILE), stored).unwrap();
        let Settings { speed, colours, dark_checkers, quality, .. } =
            Settings::load(folder.path()).unwrap();
        assert_eq!(
            (speed, colours, dark_checkers, quality),
            (Speed::Instant, Colours::Blue, true, Quality::Low)
        );
    }
}
