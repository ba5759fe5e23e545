//! The Universal Backgammon Interface, draft 0.1.

use std::io::{self, BufRead, Write};

use sheshbesh_engine::backgammon::{Dice, MAX_PLY, Position};

use crate::backgammon::formats::read_position;
use crate::backgammon::game::{Phase, Situation};
use crate::backgammon::{Analyst, Brain, Depth};
use crate::lines::Lines;

/// An error's code and text.
type Refusal = (&'static str, String);

struct Engine<'b> {
    brain: &'b dyn Brain,
    depth: Depth,
    analyst: Analyst<'b>,
    cubeful: bool,
    situation: Situation,
    dice: Option<Dice>,
}

/// Answers commands until `quit` or the end of the input.
///
/// # Errors
/// If reading or writing fails.
pub fn serve_ubgi(
    input: impl BufRead,
    mut output: impl Write,
    brain: &dyn Brain,
    depth: Depth,
) -> io::Result<()> {
    let analyst = Analyst::new(brain, depth);
    let situation = Position::START.into();
    let mut engine = Engine { brain, depth, analyst, cubeful: true, situation, dice: None };
    for line in Lines(input) {
        let reply = match line {
            Ok(line) if line.eq_ignore_ascii_case("quit") => break,
            Ok(line) => engine.obey(&line),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(bad_argument(error)),
            Err(error) => return Err(error),
        };
        match reply {
            Ok(None) => {}
            Ok(Some(reply)) => writeln!(output, "{reply}")?,
            Err((code, text)) => writeln!(output, "error {code} {text}")?,
        }
        output.flush()?;
    }
    Ok(())
}

fn bad_argument(cause: impl ToString) -> Refusal {
    ("bad_argument", cause.to_string())
}

impl Engine<'_> {
    fn obey(&mut self, line: &str) -> Result<Option<String>, Refusal> {
        let lower = line.to_ascii_lowercase();
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["stop"] => {}
            ["ubgi"] => return Ok(Some(self.introduction())),
            ["isready"] => return Ok(Some("readyok".into())),
            ["newgame"] | ["position", "startpos"] => {
                self.situation = Position::START.into();
                self.dice = None;
            }
            ["position", "gnubgid" | "xgid", _] => {
                self.situation = read_position(line.split_whitespace().last().unwrap_or_default())
                    .map_err(bad_argument)?;
                self.dice = if let Phase::ToMove(dice) = self.situation.phase() {
                    Some(dice)
                } else {
                    None
                };
            }
            ["dice", ref faces @ ..] => {
                self.dice = Some(faces.concat().parse().map_err(bad_argument)?)
            }
            ["setoption", "name", name, "value", value] => self.set(name, value)?,
            ["go"] | ["go", "role", "chequer" | "checker"] => return self.best_move().map(Some),
            ["go", "role", "cube"] => return Ok(Some(format!("bestcube {}", self.best_cube()))),
            ["position" | "setoption" | "go", ..] => {
                return Err(bad_argument(format!("cannot read {line:?}")));
            }
            [word, ..] => return Err(("unknown_command", format!("{word:?}"))),
        }
        Ok(None)
    }

    fn introduction(&self) -> String {
        format!(
            "id name sheshbesh\nid version {}\n\
             option name Ply type spin default {} min 0 max {MAX_PLY}\n\
             option name Cubeful type check default true\n\
             option name Variant type combo default backgammon var backgammon\nubgiok",
            env!("CARGO_PKG_VERSION"),
            self.depth.ply,
        )
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        match (name, value, value.parse()) {
            ("ply", _, Ok(ply @ 0..=MAX_PLY)) => {
                self.depth.ply = ply;
                self.analyst = Analyst::new(self.brain, self.depth);
            }
            ("cubeful", "true" | "false", _) => self.cubeful = value == "true",
            ("variant", "backgammon", _) => {}
            ("ply" | "cubeful" | "variant", ..) => {
                return Err(bad_argument(format!("{name} cannot be {value:?}")));
            }
            _ => return Err(("unsupported_feature", format!("there is no option {name:?}"))),
        }
        Ok(())
    }

    fn best_move(&mut self) -> Result<String, Refusal> {
        let dice = self.dice.ok_or(("missing_context", "no dice have been given".to_owned()))?;
        let stakes = self.situation.stakes();
        let stakes = if self.cubeful { stakes } else { stakes.cubeless() };
        let best = self.analyst.choose(self.situation.position(), dice, stakes).candidate;
        let steps = best.play().steps().iter().map(|step| step.to_string().replace('*', ""));
        let steps = steps.collect::<Vec<_>>().join(" ");
        Ok(format!("bestmove {}", if steps.is_empty() { "pass" } else { &steps }))
    }

    fn best_cube(&mut self) -> &'static str {
        let verdict = self.analyst.cube(self.situation.position(), self.situation.stakes());
        match self.situation.phase() {
            Phase::Doubled if verdict.takes() => "take",
            Phase::Doubled => "pass",
            _ if self.situation.before_roll().may_double() && verdict.doubles() => "double",
            _ => "nodouble",
        }
    }
}
