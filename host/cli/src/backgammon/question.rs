//! A position and its dice, as the command line gives them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use sheshbesh_play::backgammon::formats::{MatchFile, read_position};
use sheshbesh_play::backgammon::game::Situation;
use sheshbesh_play::internal::answers::{rolled, split_dice};

use crate::questions::answer_each;

#[derive(clap::Args)]
pub struct Question {
    /// An XGID, a GNUbg ID, a Position ID, an .xgp file or "start"; or - for one question a line
    #[arg(default_value = "start")]
    position: String,
    /// A roll such as 31, if the position does not hold one
    #[arg(num_args = 0..)]
    dice: Vec<String>,
}

/// The position in an ID, or in a file that holds one.
pub fn position(text: &str) -> Result<Situation> {
    let path = Path::new(text);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xgp")) {
        return Ok(read_position(text)?);
    }
    let position = MatchFile::open(path)?.position();
    position.with_context(|| format!("{text} holds a game, and not one position: analyze it"))
}

fn read_line(line: &str) -> Result<Situation> {
    let (id, dice) = split_dice(line);
    read(id, dice)
}

/// A position, rolled if dice come with it.
pub fn read(id: &str, dice: Option<&str>) -> Result<Situation> {
    Ok(rolled(position(id)?, dice)?)
}

impl Question {
    /// Prints `answer` for the one question or for every line.
    pub fn answer_with(
        &self,
        json: bool,
        mut answer: impl FnMut(&Situation) -> Result<String>,
    ) -> Result<()> {
        if self.position == "-" && !self.dice.is_empty() {
            bail!("with -, the dice go on each line after the position");
        }
        let line = format!("{} {}", self.position, self.dice.join(" "));
        answer_each(line.trim(), json, |line| answer(&read_line(line)?))
    }
}
