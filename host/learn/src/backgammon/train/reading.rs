//! Boards that were labelled beforehand, turned into lessons.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::Dice;
use sheshbesh_engine::internal::backgammon::inputs::Encoding;
use sheshbesh_play::backgammon::BoxedEvaluator;

use super::Lessons;
use super::self_play::judge_plays;
use crate::backgammon::lessons::{Example, Ranking, Rivals};
use crate::backgammon::shards::Board;

/// The boards of one file, as groups of rivals.
pub(super) fn groups(boards: &[Board]) -> Vec<Vec<Example>> {
    let example = |board: &Board| {
        Some(Example {
            position: board.position()?,
            chances: board.chances(),
            cubes: <_>::default(),
        })
    };
    // No recipe has more rivals than a lesson holds, and a file that claims more is not believed.
    let rivals = boards.chunk_by(|_, next| next.is_rival());
    let groups = rivals.flat_map(|group| group.chunks(Rivals::MOST));
    groups.filter_map(|group| group.iter().map(example).collect()).collect()
}

/// Shards hold too few plays of a roll for the pruner, so for a share of the boards, `ranked`, dice
/// are rolled and `player` ranks them all.
pub(super) fn lessons(
    groups: &[Vec<Example>],
    encoding: Encoding,
    player: &mut BoxedEvaluator,
    ranked: f64,
    rng: &mut Xoshiro256PlusPlus,
) -> Lessons {
    let mut lessons = Lessons::default();
    for group in groups {
        lessons.main.push(Rivals::new(encoding, group));
        if rng.random_bool(ranked) {
            let plays = judge_plays(player, &group[0].position, Dice::roll(rng));
            lessons.pruner.extend((plays.len() > 1).then(|| Ranking::new(plays, rng)));
        }
    }
    lessons
}
