//! How closely something was judged, in a word for a table.

use sheshbesh_engine::backgammon::Basis;

/// `2-ply`, `144 trials` or `exact`.
pub fn depth_label(ply: u8, basis: Basis) -> String {
    match basis {
        Basis::Rollout(trials) => format!("{trials} trials"),
        Basis::Exact => "exact".into(),
        _ => format!("{ply}-ply"),
    }
}
