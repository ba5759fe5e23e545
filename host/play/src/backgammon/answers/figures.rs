//! The figures of a play and of a cube decision.

use std::fmt::Display;
use std::ops::Not;

use serde::{Serialize, Serializer};
use sheshbesh_engine::backgammon::{
    Basis, Chances, CubeVerdict, Equity, JudgedPlay, Play, Position,
};

/// Six decimals hold all that the fixed point means.
fn decimal(value: Equity) -> f64 {
    let half = 1 << (Equity::FRAC_NBITS - 1);
    let millionths = (i64::from(value.to_bits()) * 1_000_000 + half) >> Equity::FRAC_NBITS;
    millionths as f64 / 1e6
}

#[derive(Serialize)]
struct ChancesJson {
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

pub(super) fn as_text<S: Serializer>(
    value: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn trials(basis: Basis) -> Option<u16> {
    if let Basis::Rollout(trials) = basis { Some(trials) } else { None }
}

#[derive(Serialize)]
pub(super) struct PlayJson {
    #[serde(serialize_with = "as_text")]
    play: Play,
    #[serde(serialize_with = "as_text")]
    position_id: Position,
    equity: f64,
    ply: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    trials: Option<u16>,
    #[serde(skip_serializing_if = "Not::not")]
    exact: bool,
    chances: ChancesJson,
}

impl From<&JudgedPlay> for PlayJson {
    fn from(judged: &JudgedPlay) -> Self {
        Self {
            play: *judged.candidate.play(),
            position_id: *judged.candidate.result(),
            equity: decimal(judged.equity),
            ply: judged.ply,
            trials: trials(judged.basis),
            exact: judged.basis == Basis::Exact,
            chances: judged.chances.into(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct CubeJson {
    no_double: f64,
    double_take: f64,
    double_pass: f64,
    action: String,
    ply: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    trials: Option<u16>,
    #[serde(skip_serializing_if = "Not::not")]
    exact: bool,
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
            trials: trials(verdict.basis),
            exact: verdict.basis == Basis::Exact,
            chances: verdict.chances.into(),
        }
    }
}
