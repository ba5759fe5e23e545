use sheshbesh_engine::backgammon::{Dice, Evaluator, Limits, Lookahead, Position, Search, Stakes};
use sheshbesh_engine::net::Kernel;
use sheshbesh_learn::backgammon::{Recipe, Run, quantize};
use sheshbesh_play::backgammon::{Brain, IntegerBrain};

use crate::{opinions, untrained};

/// Between them these reach every size of tile in every kernel, and widths that need padding.
const SHAPES: [&str; 10] = [
    "[32]",
    "[64, 16]",
    "[96, 32, 7]",
    "[128, 48, 64, 80]",
    "[160, 96]",
    "[192, 112, 1]",
    "[224, 128]",
    "[256, 144]",
    "[288, 256, 256]",
    "[2048, 20]",
];

#[test]
fn every_kernel_gives_the_same_integers() {
    let shipped = IntegerBrain::shipped("device").unwrap().bytes().to_vec();
    for file in SHAPES.iter().map(|layers| quantize(untrained(layers).brain())).chain([shipped]) {
        let by = |kernel| opinions(&IntegerBrain::new(&file).unwrap().with_kernel(kernel), 150);
        let plain = by(Kernel::PLAIN);
        for kernel in Kernel::available().skip(1) {
            assert!(by(kernel) == plain, "{kernel} differs on a file of {} bytes", file.len());
        }
    }
}

#[test]
fn a_search_gives_the_same_answers_with_every_kernel_and_however_plays_are_batched() {
    let position: Position = "4HPkASjg2+ABMA".parse().unwrap();
    for layers in SHAPES {
        let recipe = Recipe::parse(&format!("layers = {layers}\npruner = {layers}")).unwrap();
        let file = quantize(Run::new(recipe).brain());
        let verdicts = Kernel::available().map(|kernel| {
            let brain = IntegerBrain::new(&file).unwrap().with_kernel(kernel);
            let mut one_by_one = brain.networks().main;
            let mut search = Search::new(brain.networks(), []);
            for dice in Dice::ALL {
                search.glance(&position, dice, Stakes::MONEY, |play| {
                    let alone = one_by_one.evaluate(play.candidate.result()).turned();
                    assert_eq!(play.chances, alone, "{layers} with {kernel}");
                });
            }
            search.judge_cube(&position, Stakes::MONEY, Limits::ply(1))
        });
        let verdicts = Vec::from_iter(verdicts);
        assert!(verdicts.iter().all(|verdict| *verdict == verdicts[0]), "{layers}: {verdicts:?}");
    }
}

#[test]
fn rounding_keeps_the_float_networks_opinions() {
    for layers in SHAPES {
        let run = untrained(layers);
        let rounded = IntegerBrain::new(&quantize(run.brain())).unwrap();
        for (float, integer) in opinions(run.brain(), 100).into_iter().zip(opinions(&rounded, 100))
        {
            assert!(
                (float.equity() - integer.equity()).abs() < 0.03,
                "{layers}: {float:?} became {integer:?}"
            );
        }
    }
}

#[test]
fn updating_from_the_moved_checkers_equals_starting_afresh() {
    let brain = IntegerBrain::shipped("device").unwrap();
    let mut updating = brain.networks().main;
    let mut afresh = brain.networks().main;
    let blots_everywhere: Position = "4HPkASjg2+ABMA".parse().unwrap();
    updating.prepare(&blots_everywhere);
    for dice in Dice::ALL {
        blots_everywhere.for_each_play(dice, |candidate| {
            assert_eq!(updating.after(candidate), afresh.evaluate(candidate.result()).turned());
        });
    }
}

#[test]
fn memory_that_has_served_a_wide_network_serves_a_narrow_one() {
    use sheshbesh_engine::backgammon::{Evaluator, NetEvaluator, Position};
    use sheshbesh_engine::net::{Game, Role, Workspace};

    let brain = IntegerBrain::shipped("device").unwrap();
    let file = sheshbesh_play::CheckedFile::new(brain.bytes(), Game::Backgammon).unwrap();
    let mut memory = Workspace::<256>::EMPTY;
    for network in [Role::Main, Role::Pruner].map(|role| file.networks().network(role).unwrap()) {
        let mut fresh = NetEvaluator::<256>::new(network.clone(), Kernel::PLAIN).unwrap();
        let mut lent = NetEvaluator::within(network, Kernel::fastest(), &mut memory).unwrap();
        assert_eq!(lent.evaluate(&Position::START), fresh.evaluate(&Position::START));
    }
}
