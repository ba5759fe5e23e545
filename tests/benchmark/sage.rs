//! Open Sage's `benchmark.json.gz` files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use serde::Deserialize;
use sheshbesh_engine::backgammon::game::Setup;
use sheshbesh_engine::backgammon::{BAR, Dice, Position};
use sheshbesh_play::backgammon::game::{Phase, Rules, Seat};

use crate::decision::{Choice, CubeEquities, Decision};

#[derive(Deserialize)]
struct Benchmark {
    meta: Meta,
    decisions: Vec<Entry>,
}

#[derive(Deserialize)]
struct Meta {
    match_length: Option<u32>,
}

#[derive(Deserialize)]
struct Entry {
    board: Board,
    cube_value: u32,
    cube_owner: Owner,
    /// The points that the side on roll needs in a match.
    #[serde(default)]
    away1: u32,
    #[serde(default)]
    away2: u32,
    #[serde(default)]
    is_crawford: bool,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Owner {
    Centered,
    Player,
    Opponent,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Question {
    Checker { dice: [u8; 2], moves: Vec<Move> },
    Cube { has_double: bool, has_take: bool, equity_nd: f64, equity_dt: f64, equity_dp: f64 },
}

#[derive(Deserialize)]
struct Move {
    /// Still as the mover sees it.
    board: Board,
    equity: f64,
    cubeless_equity: f64,
}

/// The mover's points, with the opponent's checkers negative. Its bar is first and the mover's
/// last, and both are positive.
#[derive(Deserialize)]
struct Board([i8; 26]);

impl Board {
    fn position(&self) -> Result<Position> {
        let bar = usize::from(BAR);
        let mut mover = self.0.map(|count| count.max(0).unsigned_abs());
        let mut opponent = self.0.map(|count| count.min(0).unsigned_abs());
        opponent.reverse();
        opponent[bar] = std::mem::take(&mut mover[0]);
        Ok(Position::new(mover, opponent)?)
    }
}

impl Entry {
    fn setup(&self, rules: Rules) -> Result<Setup> {
        let score = [self.away1, self.away2].map(|away| rules.length.saturating_sub(away));
        let mut setup = Setup::new(rules, score, self.is_crawford && rules.is_match());
        setup.position = self.board.position()?;
        setup.on_roll = Seat::First;
        if rules.cube {
            setup.cube = self.cube_value;
            setup.owner = match self.cube_owner {
                Owner::Centered => None,
                Owner::Player => Some(Seat::First),
                Owner::Opponent => Some(Seat::Second),
            };
        }
        Ok(setup)
    }

    /// A cube position may count for the doubler, for the taker, or for both.
    fn choices(&self, rules: Rules) -> Result<Vec<(Phase, Choice)>> {
        let mut choices = Vec::new();
        match self.question {
            Question::Checker { dice: [first, second], ref moves } => {
                let dice = Dice::new(first, second)?;
                let mut results = Vec::new();
                for play in moves {
                    let equity = if rules.cube { play.equity } else { play.cubeless_equity };
                    results.push((play.board.position()?.turned(), equity));
                }
                choices.push((Phase::ToMove(dice), Choice::Play { dice, results }));
            }
            Question::Cube { has_double, has_take, equity_nd, equity_dt, equity_dp } => {
                let cube = CubeEquities { no_double: equity_nd, take: equity_dt, pass: equity_dp };
                if has_double && rules.cube {
                    choices.push((Phase::ToRoll, Choice::Double(cube)));
                }
                if has_take && rules.cube {
                    choices.push((Phase::Doubled, Choice::Take(cube)));
                }
            }
        }
        Ok(choices)
    }

    fn decisions(&self, rules: Rules) -> Result<Vec<Decision>> {
        let mut setup = self.setup(rules)?;
        let mut decisions = Vec::new();
        for (phase, choice) in self.choices(rules)? {
            setup.phase = phase;
            decisions.push(Decision { situation: setup.checked()?, choice });
        }
        Ok(decisions)
    }
}

/// The rules and the decisions of a file. `cubeless` keeps only the plays, as for money without
/// a cube.
pub fn read(path: &Path, cubeless: bool) -> Result<(Rules, Vec<Decision>)> {
    let text = BufReader::new(GzDecoder::new(File::open(path)?));
    let benchmark: Benchmark = serde_json::from_reader(text)?;
    let mut money = Rules::MONEY;
    money.jacoby = true;
    let rules = match benchmark.meta.match_length {
        _ if cubeless => Rules::CUBELESS,
        Some(length) => Rules::match_to(length)?,
        None => money,
    };
    let mut decisions = Vec::new();
    for (number, entry) in (1..).zip(&benchmark.decisions) {
        decisions.extend(entry.decisions(rules).with_context(|| format!("entry {number}"))?);
    }
    Ok((rules, decisions))
}
