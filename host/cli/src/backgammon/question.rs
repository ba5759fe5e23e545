//! A position and its dice, as the command line gives them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use sheshbesh_engine::backgammon::Dice;
use sheshbesh_play::backgammon::formats::{MatchFile, read_position};
use sheshbesh_play::backgammon::game::{Action, Phase, Situation};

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

/// Words after an ID that are no longer than this are meant as dice.
const LONGEST_DICE: usize = 8;

/// The position in an ID, or in a file that holds one.
pub fn position(text: &str) -> Result<Situation> {
    let path = Path::new(text);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xgp")) {
        return Ok(read_position(text)?);
    }
    let position = MatchFile::open(path)?.position();
    position.with_context(|| format!("{text} holds a game, and not one position: analyze it"))
}

/// A position, and perhaps dice after it. Either may have spaces in it.
fn read_line(line: &str) -> Result<Situation> {
    let first_word = line.split_once(char::is_whitespace);
    let short_rest =
        first_word.filter(|(_, rest)| rest.trim().len() <= LONGEST_DICE && !rest.contains('.'));
    let ends_in_dice = || {
        let mut gaps = line.rmatch_indices(' ').take(2).map(|(at, _)| line.split_at(at));
        gaps.find(|(id, dice)| {
            !id.ends_with(':') && !id.contains('\n') && dice.trim().parse::<Dice>().is_ok()
        })
    };
    match short_rest.or_else(ends_in_dice) {
        Some((id, dice)) => read(id, Some(dice.trim())),
        None => read(line, None),
    }
}

/// A position, rolled if dice come with it.
pub fn read(id: &str, dice: Option<&str>) -> Result<Situation> {
    let situation = position(id)?;
    let Some(dice) = dice else { return Ok(situation) };
    let dice: Dice = dice.parse().with_context(|| format!("bad dice {dice:?}"))?;
    Ok(situation.before_roll().after(Action::Roll(dice))?)
}

/// The dice that are waiting to be played.
pub fn dice_of(situation: &Situation) -> Result<Option<Dice>> {
    match situation.phase() {
        Phase::ToMove(dice) => Ok(Some(dice)),
        Phase::Over(_) => bail!("the game is over"),
        _ => Ok(None),
    }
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
        } else if self.position != "-" {
            let line = format!("{} {}", self.position, self.dice.join(" "));
            return answer_each("", json, |_| answer(&read_line(line.trim())?));
        }
        answer_each("-", json, |line| answer(&read_line(line)?))
    }
}
