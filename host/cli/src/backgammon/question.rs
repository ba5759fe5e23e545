//! A position and its dice, as the command line gives them.

use anyhow::{Context, Result, bail};
use sheshbesh_engine::backgammon::Dice;
use sheshbesh_play::backgammon::formats::read_position;
use sheshbesh_play::backgammon::game::{Action, Phase, Situation};

use crate::questions::answer_each;

#[derive(clap::Args)]
pub struct Question {
    /// A Position ID, PositionID:MatchID, an XGID or "start"; or - for one question a line
    #[arg(default_value = "start")]
    position: String,
    /// A roll such as 31, if the position does not hold one
    dice: Option<String>,
}

/// A position, rolled if dice come with it.
pub fn read(position: &str, dice: Option<&str>) -> Result<Situation> {
    let situation = read_position(position)?;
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
        if self.position == "-" && self.dice.is_some() {
            bail!("with -, the dice go on each line after the position");
        } else if self.position != "-" {
            return answer_each("", json, |_| answer(&read(&self.position, self.dice.as_deref())?));
        }
        answer_each("-", json, |line| {
            let (position, dice) = line.split_once(char::is_whitespace).unzip();
            answer(&read(position.unwrap_or(line), dice)?)
        })
    }
}
