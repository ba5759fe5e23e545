//! Plays and cube decisions as `--json` prints them.

use serde::Serialize;
use sheshbesh_engine::backgammon::{Chances, CubeVerdict, Equity, JudgedPlay};

/// Six decimals hold all that the fixed point means.
pub fn decimal(value: Equity) -> f64 {
    (value.to_num::<f64>() * 1e6).round() / 1e6
}

#[derive(Serialize)]
pub struct ChancesJson {
    win: f64,
    win_gammon: f64,
    win_backgammon: f64,
    lose_gammon: f64,
    lose_backgammon: f64,
}

impl From<Chances> for ChancesJson {
    fn from(chances: Chances) -> Self {
        let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] =
            chances.to_array().map(decimal);
        Self { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }
}

#[derive(Serialize)]
pub struct PlayJson {
    play: String,
    position_id: String,
    equity: f64,
    ply: u8,
    chances: ChancesJson,
}

impl From<&JudgedPlay> for PlayJson {
    fn from(judged: &JudgedPlay) -> Self {
        Self {
            play: judged.candidate.play().to_string(),
            position_id: judged.candidate.result().to_string(),
            equity: decimal(judged.equity),
            ply: judged.ply,
            chances: judged.chances.into(),
        }
    }
}

#[derive(Serialize)]
pub struct CubeJson {
    no_double: f64,
    double_take: f64,
    double_pass: f64,
    action: String,
    ply: u8,
    chances: ChancesJson,
}

impl From<&CubeVerdict> for CubeJson {
    fn from(verdict: &CubeVerdict) -> Self {
        Self {
            no_double: decimal(verdict.no_double),
            double_take: decimal(verdict.double_take),
            double_pass: decimal(verdict.double_pass),
            action: verdict.action().to_string(),
            ply: verdict.ply,
            chances: verdict.chances.into(),
        }
    }
}
