//! The third program: each snapshot of a run plays the dummy.

use std::path::Path;

use serde::Serialize;
use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::duel::Duel;
use sheshbesh_play::backgammon::game::Rules;
use sheshbesh_play::backgammon::players::{Dummy, EnginePlayer, Player};
use sheshbesh_play::backgammon::{Analyst, Depth};

use super::trainer::{Terms, snapshots};
use super::{ClassicBrain, ClassicError};
use crate::chart::{Axis, Chart, Series};

/// How one snapshot did.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The games that it had learned from, counted again in each pass.
    pub games_seen: f64,
    /// The share of its games against the dummy that it won.
    pub win_rate: f64,
    /// Half the width of that share's 95% interval.
    pub margin: f64,
}

/// Has every snapshot so far play `games` games, all with the same dice. The run may be going on.
/// `advance` is told how many snapshots are done, and how many there are.
pub fn test_snapshots(
    folder: &Path,
    games: u64,
    seed: u64,
    advance: &dyn Fn(usize, usize),
) -> Result<Vec<Mark>, ClassicError> {
    let terms = Terms::read(folder)?;
    let snapshots = snapshots(folder);
    let mut marks = Vec::new();
    let one_game = Rules::match_to(1).expect("a match may have one point");
    for (learned, path) in &snapshots {
        type Seated<'a> = Result<Box<dyn Player + Send + 'a>, PlayerError>;
        let brain = ClassicBrain::read(path)?;
        let network =
            || -> Seated { Ok(Box::new(EnginePlayer::new(Analyst::alone(&brain, Depth::ply(0))))) };
        let dummy = || -> Seated { Ok(Box::new(Dummy)) };
        let result = Duel::new(one_game, games, seed).run([&network, &dummy], &|| ());
        let result = result.expect("both players keep the rules");
        let games_seen = *learned as f64 * terms.games as f64 / terms.files as f64;
        marks.push(Mark {
            games_seen,
            win_rate: result.win_rate,
            margin: result.plain.margin() / 2.0,
        });
        advance(marks.len(), snapshots.len());
    }
    Ok(marks)
}

/// Draws the win rate against the games seen, as SVG.
pub fn win_rate_chart(marks: &[Mark], games: u64) -> String {
    let last = marks.last().map_or(0.0, |mark| mark.win_rate);
    let chart = Chart {
        title: format!(
            "The classic network wins {:.1}% of its games against the dummy",
            100.0 * last
        ),
        method: format!(
            "{games} games for each point, with mirrored dice; the band is the 95% interval"
        ),
    };
    let points =
        marks.iter().map(|mark| [mark.games_seen, 100.0 * mark.win_rate, 100.0 * mark.margin]);
    let seen = Axis::logarithmic("games seen, over all passes");
    let won = Axis::percent("games won");
    chart.lines(&seen, &won, &[Series { name: String::new(), points: points.collect() }])
}
