//! A position from the command line, or one on each line of standard input.

use std::io::{self, BufReader, BufWriter, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use sheshbesh_engine::backgammon::Dice;
use sheshbesh_play::formats::read_position;
use sheshbesh_play::game::{Action, Phase, Situation};
use sheshbesh_play::protocols::Lines;

/// Answers wait for others at most this long, and only while more questions have already arrived.
/// Writing each by itself would take longer than working it out.
const LONGEST_WAIT: Duration = Duration::from_micros(500);

#[derive(clap::Args)]
pub struct Question {
    /// A Position ID, PositionID:MatchID, an XGID or "start"; or - for one question a line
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

/// Prints `answer` for a question or, if that is `-`, for every line of standard input. A bad line
/// gets its error in place of an answer, and the others go on.
pub fn answer_each(
    question: &str,
    json: bool,
    mut answer: impl FnMut(&str) -> Result<String>,
) -> Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if question != "-" {
        writeln!(output, "{}", answer(question)?.trim_end())?;
        return Ok(output.flush()?);
    }
    let mut lines = Lines(BufReader::with_capacity(1 << 16, io::stdin()));
    let (mut number, mut failures, mut flushed, mut slow) = (0, 0, Instant::now(), true);
    while let Some(line) = lines.next() {
        let started = Instant::now();
        number += 1;
        let answered = match line {
            Ok(line) if line.is_empty() => Ok(None),
            Ok(line) => answer(&line).map(Some),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.into()),
            Err(error) => return Err(error).context("cannot read the questions"),
        };
        failures += usize::from(answered.is_err());
        match answered.map_err(|error| format!("line {number}: {error:#}")) {
            Ok(None) => {}
            Ok(Some(answer)) => writeln!(output, "{}", answer.trim_end())?,
            Err(error) if json => writeln!(output, "{}", serde_json::json!({ "error": error }))?,
            Err(error) => writeln!(output, "error: {error}")?,
        }
        let now = Instant::now();
        if slow || now - flushed > LONGEST_WAIT || !lines.0.buffer().contains(&b'\n') {
            output.flush()?;
            flushed = now;
        }
        slow = now - started > LONGEST_WAIT;
    }
    output.flush()?;
    if failures > 0 {
        bail!("{failures} of the lines could not be answered");
    }
    Ok(())
}
