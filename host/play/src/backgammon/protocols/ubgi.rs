//! The Universal Backgammon Interface, in its versions 0.1 and 0.2 at once.

use std::io::{self, BufRead, Write};

use sheshbesh_engine::backgammon::{Dice, MAX_PLY, Position};

use crate::backgammon::formats::read_position;
use crate::backgammon::game::{Phase, Situation};
use crate::backgammon::{Analyst, Brain, Depth};
use crate::lines::Lines;

enum Refusal {
    UnknownCommand(String),
    Malformed(String),
    BadValue(String),
    BadState(&'static str),
    Unsupported(String),
}

impl Refusal {
    /// Its code in each of the two versions, and its text.
    fn parts(&self) -> ([&str; 2], &str) {
        match self {
            Self::UnknownCommand(text) => (["unknown_command", "bad_command"], text),
            Self::Malformed(text) => (["bad_argument", "bad_command"], text),
            Self::BadValue(text) => (["bad_argument", "bad_value"], text),
            Self::BadState(text) => (["missing_context", "bad_state"], text),
            Self::Unsupported(text) => (["unsupported_feature", "unsupported"], text),
        }
    }
}

struct Engine<'b> {
    brain: &'b dyn Brain,
    depth: Depth,
    analyst: Analyst<'b>,
    cubeful: bool,
    /// Nothing after a position that was refused.
    situation: Option<Situation>,
    dice: Option<Dice>,
    /// The handshake is the same in both versions, so only a later command shows the controller's.
    has_heard_version_2: bool,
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
    let mut engine = Engine {
        brain,
        depth,
        analyst: Analyst::new(brain, depth),
        cubeful: true,
        situation: Some(Position::START.into()),
        dice: None,
        has_heard_version_2: false,
    };
    for line in Lines(input) {
        let reply = match line {
            Ok(line) if line.eq_ignore_ascii_case("quit") => break,
            Ok(line) => engine.obey(&line),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                // It may have been a position.
                engine.set_up(None);
                Err(Refusal::Malformed(error.to_string()))
            }
            Err(error) => return Err(error),
        };
        match reply {
            Ok(None) => {}
            Ok(Some(reply)) => writeln!(output, "{reply}")?,
            Err(refusal) => {
                let (codes, text) = refusal.parts();
                writeln!(
                    output,
                    "error {} {text}",
                    codes[usize::from(engine.has_heard_version_2)]
                )?;
            }
        }
        output.flush()?;
    }
    Ok(())
}

fn bad_value(cause: impl ToString) -> Refusal {
    Refusal::BadValue(cause.to_string())
}

impl Engine<'_> {
    fn obey(&mut self, line: &str) -> Result<Option<String>, Refusal> {
        let lower = line.to_ascii_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        self.has_heard_version_2 |=
            matches!(words[..], ["set" | "get" | "keys", ..] | ["go", "chequer" | "cube" | "turn"]);
        let reply = match words[..] {
            ["ubgi"] => self.introduction(),
            ["isready"] => "readyok".into(),
            ["keys"] => self.keys(),
            ["get", key] => format!("value {key} {}", self.get(key)?),
            ["go"] | ["go", "chequer" | "checker"] | ["go", "role", "chequer" | "checker"] => {
                format!("bestmove {}", self.best_move()?)
            }
            ["go", "cube"] | ["go", "role", "cube"] => format!("bestcube {}", self.best_cube()?),
            ["go", "turn"] => {
                format!("bestturn cube={} move={}", self.best_cube()?, self.best_move()?)
            }
            _ => return self.note(&words, line).map(|()| None),
        };
        Ok(Some(reply))
    }

    /// The commands that get no reply.
    fn note(&mut self, words: &[&str], line: &str) -> Result<(), Refusal> {
        let malformed = || Refusal::Malformed(format!("cannot read {line:?}"));
        match *words {
            [] | ["stop"] => {}
            ["newgame"] | ["position", "startpos"] => self.set_up(Some(Position::START.into())),
            ["position", "gnubgid" | "xgid", _, ..] => {
                let id = Vec::from_iter(line.split_whitespace().skip(2)).join(" ");
                let read = read_position(&id);
                self.set_up(read.as_ref().ok().copied());
                read.map_err(bad_value)?;
            }
            ["position", ..] => {
                self.set_up(None);
                return Err(malformed());
            }
            ["dice", ref faces @ ..] => {
                self.dice = None;
                self.dice = Some(faces.concat().parse().map_err(bad_value)?);
            }
            ["setoption", "name", name, "value", value] | ["set", name, value] => {
                self.set(name, value)?
            }
            ["setoption" | "set" | "get" | "go", ..] => return Err(malformed()),
            [word, ..] => return Err(Refusal::UnknownCommand(format!("{word:?}"))),
        }
        Ok(())
    }

    fn set_up(&mut self, situation: Option<Situation>) {
        self.situation = situation;
        self.dice = match situation.map(|situation| situation.phase()) {
            Some(Phase::ToMove(dice)) => Some(dice),
            _ => None,
        };
    }

    fn introduction(&self) -> String {
        format!(
            "id name sheshbesh\nid version {}\nproto 0.2\n\
             option name Ply type spin default {} min 0 max {MAX_PLY}\n\
             option name Cubeful type check default true\n\
             option name Variant type combo default backgammon var backgammon\n{}\nubgiok",
            env!("CARGO_PKG_VERSION"),
            self.depth.ply,
            self.keys(),
        )
    }

    /// Version 0.2 counts the play itself as a ply.
    fn keys(&self) -> String {
        format!(
            "key engine.ply int 1..{} {} root-inclusive decision depth\n\
             key engine.cubeful bool {} whether plays allow for the cube\n\
             key game.variant enum backgammon backgammon",
            MAX_PLY + 1,
            self.depth.ply + 1,
            self.cubeful,
        )
    }

    fn get(&self, key: &str) -> Result<String, Refusal> {
        match key {
            "engine.ply" => Ok((self.depth.ply + 1).to_string()),
            "engine.cubeful" => Ok(self.cubeful.to_string()),
            "game.variant" => Ok("backgammon".into()),
            _ => Err(Refusal::Unsupported(format!("there is no key {key:?}"))),
        }
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let refusal = || bad_value(format!("{name} cannot be {value:?}"));
        match name {
            "ply" | "engine.ply" => {
                let ply = value
                    .parse::<u8>()
                    .ok()
                    .and_then(|ply| ply.checked_sub((name != "ply").into()));
                self.depth.ply = ply.filter(|&ply| ply <= MAX_PLY).ok_or_else(refusal)?;
                self.analyst = Analyst::new(self.brain, self.depth);
            }
            "cubeful" | "engine.cubeful" => self.cubeful = value.parse().map_err(|_| refusal())?,
            "variant" | "game.variant" if value == "backgammon" => {}
            "variant" | "game.variant" => return Err(refusal()),
            _ => return Err(Refusal::Unsupported(format!("there is no option {name:?}"))),
        }
        Ok(())
    }

    fn situation(&self) -> Result<Situation, Refusal> {
        self.situation.ok_or(Refusal::BadState("the last position was refused"))
    }

    fn best_move(&mut self) -> Result<String, Refusal> {
        let situation = self.situation()?;
        let dice = self.dice.ok_or(Refusal::BadState("no dice have been given"))?;
        let stakes = if self.cubeful { situation.stakes() } else { situation.stakes().cubeless() };
        let best = self.analyst.choose(situation.position(), dice, stakes).candidate;
        let steps = best.play().steps().iter().map(|step| step.to_string().replace('*', ""));
        let steps = steps.collect::<Vec<_>>().join(" ");
        Ok(if steps.is_empty() { "pass".into() } else { steps })
    }

    fn best_cube(&mut self) -> Result<&'static str, Refusal> {
        let situation = self.situation()?;
        let verdict = self.analyst.cube(situation.position(), situation.stakes());
        Ok(match situation.phase() {
            Phase::Doubled if verdict.takes() => "take",
            Phase::Doubled => "pass",
            _ if situation.before_roll().may_double() && verdict.doubles() => "double",
            _ => "nodouble",
        })
    }
}
