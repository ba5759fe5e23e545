//! The original's weight files: one number a line, layer by layer, and for each neuron its outgoing
//! weights. A folder holds one for each network.

use std::path::Path;

use sheshbesh_play::files::{self, FileError};

use super::network::{LARGEST_WEIGHT, Network, WEIGHTS};
use super::{ClassicBrain, ClassicError};

pub(super) const NAMES: [&str; 2] = ["contact.txt", "race.txt"];

impl ClassicBrain {
    /// Reads `contact.txt` and `race.txt` in a folder, in any letter case.
    pub fn read(folder: &Path) -> Result<Self, ClassicError> {
        let read = |name: &str| {
            let mut entries = folder.read_dir().into_iter().flatten().flatten();
            let other_case = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name));
            let path = other_case.map_or(folder.join(name), |entry| entry.path());
            parse(&files::read_text(&path)?).map_err(|fault| ClassicError::Unreadable(path, fault))
        };
        Ok(Self(Box::new([read(NAMES[0])?, read(NAMES[1])?])))
    }

    /// Hands the name and the contents of each file to `save`. They read back exactly.
    pub(super) fn write(
        &self,
        save: impl Fn(&str, &[u8]) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        NAMES.iter().zip(self.0.iter()).try_for_each(|(name, network)| {
            let text: String =
                network.weights().iter().map(|weight| format!("{weight}\n")).collect();
            save(name, text.as_bytes())
        })
    }
}

fn parse(text: &str) -> Result<Network, String> {
    let mut weights = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        // DOS ended a file with Ctrl-Z, and much of Europe writes a decimal comma.
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\x1a');
        match line.replace(',', ".").parse::<f32>() {
            Ok(weight) if weight.abs() <= LARGEST_WEIGHT => weights.push(weight),
            Ok(_) => {
                return Err(format!("line {number}: a weight must be between -32767 and 32767"));
            }
            // A title may stand on top.
            Err(_)
                if line.is_empty() || weights.is_empty() && line.contains(char::is_alphabetic) => {}
            Err(_) => {
                let start: String = line.chars().take(30).collect();
                return Err(format!("line {number}: {start:?} is not one number"));
            }
        }
    }
    bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(&weights)).map_err(|_| {
        format!(
            "it has {} weights, and a 200-20-1 network without biases has {WEIGHTS}",
            weights.len()
        )
    })
}
