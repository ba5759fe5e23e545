//! How closely something was judged, in words.

use sheshbesh_engine::backgammon::Basis;

use super::Analysis;

/// `2-ply`, `144 trials` or `exact`.
pub fn depth_label(ply: u8, basis: Basis) -> String {
    match basis {
        Basis::Rollout(trials) => format!("{trials} trials"),
        Basis::Exact => "exact".into(),
        _ => format!("{ply}-ply"),
    }
}

/// How an analysis was made, to follow the word "analysed".
pub fn analysis_method(analysis: &Analysis) -> String {
    let rollouts = if analysis.deep { ", with rollouts of close decisions" } else { "" };
    format!("at {}-ply{rollouts}", analysis.ply)
}
