//! A player at several depths, and how well and how fast it decides at each.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use sheshbesh_engine::backgammon::MAX_PLY;
use sheshbesh_learn::internal::Weights;
use sheshbesh_play::Estimate;
use sheshbesh_play::backgammon::game::Rules;
use sheshbesh_play::backgammon::players::{EnginePlayer, Gnubg, Player};
use sheshbesh_play::backgammon::{Analyst, Depth};
use sheshbesh_play::internal::backgammon::rating;

use crate::decision::Decision;

const GNUBG: &str = "gnubg";

#[derive(Clone)]
pub struct Contestant {
    pub name: String,
    pub depths: Vec<Depth>,
}

pub struct Rating {
    pub pr: Estimate,
    pub cpu_milliseconds: f64,
}

impl FromStr for Contestant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, depths) = text.rsplit_once(':').context("its depths are missing")?;
        let depth = |depth: &str| {
            if depth == "deep" {
                ensure!(name != GNUBG, "gnubg has only plies");
                return Ok(Depth::DEEP);
            }
            let ply = depth.parse().ok().filter(|&ply| ply <= MAX_PLY);
            ply.map(Depth::ply).with_context(|| format!("a depth is 0 to {MAX_PLY}, or deep"))
        };
        Ok(Self { name: name.into(), depths: depths.split(',').map(depth).collect::<Result<_>>()? })
    }
}

impl Contestant {
    /// On one thread. The time that it takes to start is left out.
    pub fn rate(&self, depth: Depth, rules: Rules, decisions: &[Decision]) -> Result<Rating> {
        let before = cpu_milliseconds()?;
        self.losses(depth, rules, &[])?;
        let between = cpu_milliseconds()?;
        let losses = self.losses(depth, rules, decisions)?;
        let starting = between - before;
        let deciding = cpu_milliseconds()? - between - starting;
        Ok(Rating {
            pr: Estimate::of(losses.iter().map(|&loss| rating(loss, 1))),
            cpu_milliseconds: deciding / losses.len() as f64,
        })
    }

    fn losses(&self, depth: Depth, rules: Rules, decisions: &[Decision]) -> Result<Vec<f64>> {
        let ask = |player: &mut dyn Player| {
            decisions.iter().map(|decision| decision.loss(player)).collect()
        };
        if self.name == GNUBG {
            return ask(&mut Gnubg::start(depth.ply, rules)?);
        }
        let weights = Weights::load(&self.name)?;
        ask(&mut EnginePlayer::new(Analyst::alone(&weights, depth)))
    }
}

/// Of this process, and of those that it has started and that have ended.
fn cpu_milliseconds() -> Result<f64> {
    let mut microseconds = 0;
    for who in [UsageWho::RUSAGE_SELF, UsageWho::RUSAGE_CHILDREN] {
        let usage = getrusage(who)?;
        microseconds += (usage.user_time() + usage.system_time()).num_microseconds();
    }
    Ok(microseconds as f64 / 1e3)
}
