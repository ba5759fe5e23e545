//! One game of a job, turned into labelled boards. Every choice is made in integers, so that it
//! comes out the same on every machine.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::{Dice, Evaluator, Position, Stakes};
use sheshbesh_play::backgammon::game::Situation;
use sheshbesh_play::backgammon::study::rollout;
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};

use super::Board;
use super::job::{JobRecipe, Labeller};
use super::playouts::play_out;
use crate::backgammon::brain::{OUTPUTS, floats};
use crate::backgammon::train::{MOST_TURNS, odd_start};
use crate::random::stream;

pub(super) fn game(recipe: &JobRecipe, brain: &dyn Brain, number: u64) -> Vec<Board> {
    let rng = &mut stream(recipe.seed, number);
    match recipe.labels {
        Labeller::Dummy => dummy_game(recipe.playouts, rng),
        _ => network_game(recipe, brain, rng),
    }
}

fn dummy_game(playouts: u32, rng: &mut Xoshiro256PlusPlus) -> Vec<Board> {
    let first = Position::START.after_dummy(Dice::opening(rng));
    let game = std::iter::successors(Some(first), |last| Some(last.after_dummy(Dice::roll(rng))));
    let positions: Vec<_> = game.take_while(|position| position.ending().is_none()).collect();
    let label = |(position, counts): (&Position, [f32; OUTPUTS])| {
        Board::new(position, counts.map(|count| count / playouts as f32), false)
    };
    positions.iter().zip(play_out(&positions, playouts, rng)).map(label).collect()
}

fn network_game(recipe: &JobRecipe, brain: &dyn Brain, rng: &mut Xoshiro256PlusPlus) -> Vec<Board> {
    let mut player = brain.networks().main;
    let depth = Depth::ply(recipe.ply);
    let mut analyst = Analyst::alone(brain, depth);
    let mut position =
        if rng.random_bool(recipe.odd_starts) { odd_start(rng) } else { Position::START };
    let mut boards = Vec::new();
    let mut plays = Vec::new();
    for _ in 0..MOST_TURNS {
        plays.clear();
        player.prepare(&position);
        position.for_each_play(Dice::roll(rng), |play| {
            plays.push((-player.after(play).equity(), *play.result()));
        });
        plays.sort_by_key(|(loss, result)| (*loss, result.key()));
        if rng.random_bool(recipe.explore) {
            let other = rng.random_range(0..plays.len().min(4) as u32);
            plays.swap(0, other as usize);
        }
        position = plays[0].1;
        if position.ending().is_some() {
            break;
        } else if !rng.random_bool(recipe.studied) {
            continue;
        }
        // Rivals are rolled out with the same dice, so that their luck is much the same.
        let trials = (recipe.playouts.into(), rng.random());
        let unfinished = plays.iter().map(|play| play.1).filter(|result| result.ending().is_none());
        for (place, position) in unfinished.take(1 + recipe.rivals).enumerate() {
            let chances = if recipe.labels == Labeller::Rollout {
                let start = Situation::from(position).cubeless();
                let rolled = rollout(&start, &[], brain, depth, trials, &|| true);
                rolled.expect("no action is given").chances.map(|chance| chance.mean as f32)
            } else {
                floats(analyst.cube(&position, Stakes::MONEY.cubeless()).chances)
            };
            boards.push(Board::new(&position, chances, place > 0));
        }
    }
    boards
}
