use sheshbesh_engine::backgammon::{Dice, Evaluator, Limits, Lookahead, Position, Search, Stakes};
use sheshbesh_learn::Training;
use sheshbesh_learn::backgammon::{Examiner, FloatBrain, Recipe, Run, curve_chart, quantize};
use sheshbesh_learn::{CheckpointError, TrainError};
use sheshbesh_play::backgammon::{Brain, Depth, IntegerBrain};

use crate::{opinions, untrained};

const BRIEF: &str = r#"
layers = [32, 16]
[[stage]]
games = 12
labels = "played-roll"
rivals = 0
round = 5
batch = 128
[[stage]]
games = 6
player = "integer"
round = 3
batch = 256
average = 4
"#;

fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

fn finish(mut run: Run, teacher: Option<&dyn Brain>) -> Run {
    while run.done() < 1.0 {
        run.round(teacher).unwrap();
    }
    run
}

#[test]
fn one_seed_repeats_exactly_even_when_stopped_after_every_round() {
    let recipe = Recipe::parse(BRIEF).unwrap();
    on_one_thread(|| {
        let straight = finish(Run::new(recipe.clone()), None);
        let mut stopped = Run::new(recipe.clone());
        while stopped.done() < 1.0 {
            stopped.round(None).unwrap();
            stopped = Run::resume(&stopped.state()).unwrap();
        }
        assert_eq!(straight.progress().games, 18);
        assert!(straight.checkpoint() == stopped.checkpoint());
        assert!(finish(Run::new(recipe.with_seed(2)), None).brain() != straight.brain());
    });
}

/// The loss per decision at the start of a run and at its end, and the chart of it.
fn losses(recipe: &str, teacher: Option<&dyn Brain>) -> (f64, f64, String) {
    let judge = IntegerBrain::shipped("device").unwrap();
    let run = finish(Run::new(Recipe::parse(recipe).unwrap()).with_exam(&judge), teacher);
    let curve = run.curve(&judge, Depth::ply(0));
    (curve[0].loss, curve[curve.len() - 1].loss, curve_chart(&curve, "device"))
}

#[test]
fn self_play_learns_the_game_from_nothing() {
    let stage =
        "[[stage]]\nlabels = 'played-roll'\nrivals = 0\nstudied = 1.0\npasses = 1\nbatch = 512";
    let recipe = format!(
        "layers = [64, 16]\n{stage}\ngames = 700\nlambda = 0.95\nround = 20\nrate = [0.01, 0.01]\n\
         {stage}\ngames = 2000\nround = 40\nrate = [0.01, 0.0]"
    );
    let (first, last, chart) = losses(&recipe, None);
    assert!(first > 0.15 && last < 0.07, "from {first} to {last}");
    assert!(chart.contains("after 2700 games"));
}

#[test]
fn a_student_learns_from_its_teacher() {
    let recipe = "layers = [64, 16]\n[[stage]]\nlabels = 'teacher'\ngames = 2000\nround = 30\npasses = 1\nbatch = 512\nlambda = 0.0";
    let (first, last, _) = losses(recipe, Some(&IntegerBrain::shipped("device").unwrap()));
    assert!(first > 0.1 && last < 0.05, "from {first} to {last}");
    assert!(matches!(
        Run::new(Recipe::parse(recipe).unwrap()).round(None),
        Err(TrainError::NoTeacher)
    ));
}

fn shipped_checkpoint() -> FloatBrain {
    FloatBrain::from_checkpoint(include_bytes!("../../../../weights/device.safetensors")).unwrap()
}

#[test]
fn a_network_that_is_widened_and_deepened_keeps_its_estimates_and_cannot_shrink() {
    let small = shipped_checkpoint();
    let grow = |shape: &str| Run::growing(Recipe::parse(shape).unwrap(), small.clone());
    for shape in ["layers = [480, 48, 40]", "layers = [256, 100, 32, 24]\npruner = [96, 16, 16]"] {
        let grown = grow(shape).unwrap();
        assert!(quantize(grown.brain()).len() > quantize(&small).len());
        for (before, after) in opinions(&small, 60).into_iter().zip(opinions(grown.brain(), 60)) {
            assert!(
                (before.equity() - after.equity()).abs() < 0.001,
                "{shape}: {before:?}, {after:?}"
            );
        }
    }
    for shape in ["layers = [192, 48, 32]", "layers = [224, 48]", "layers = [224, 48, 32, 8]"] {
        assert!(matches!(grow(shape), Err(TrainError::CannotGrow(_))), "{shape}");
    }
}

#[test]
fn a_pruner_learns_to_pass_on_the_best_play_while_the_main_network_stays() {
    let loss = |brain: &FloatBrain| {
        let mut search = Search::new(brain.networks(), []);
        let position = "4HPkASjg2+ABMA".parse().unwrap();
        let stakes = Stakes::MONEY.cubeless();
        let losses = Dice::ALL.map(|dice| {
            let best = search.rank_plays(&position, dice, stakes, Limits::ply(0))[0];
            (best.equity - search.likely_play(&position, dice, stakes).equity).to_num::<f64>()
        });
        losses.iter().sum::<f64>() / 21.0
    };
    let recipe = "layers = [32]\n[[stage]]\nlabels = 'none'\nranked = 1.0\ngames = 600\nround = 20\nbatch = 1024\nrate = [0.02, 0.0]";
    let run = Run::new(Recipe::parse(recipe).unwrap());
    let before = run.brain().clone();
    let run = finish(run, None);
    assert!(loss(run.brain()) < loss(&before) / 3.0, "{} to {}", loss(&before), loss(run.brain()));
    let estimate = |brain: &FloatBrain| brain.networks().main.evaluate(&Position::START);
    assert_eq!(estimate(run.brain()), estimate(&before));
}

#[test]
fn an_extended_run_ends_where_a_longer_one_would() {
    let recipe = |games| {
        let last = format!("games = {games}\nrate = [0.005, 0.005]");
        Recipe::parse(&BRIEF.replace("games = 6", &last)).unwrap()
    };
    on_one_thread(|| {
        let mut extended = finish(Run::new(recipe(6)), None);
        assert!(extended.extend(&recipe(3)).is_err());
        extended.extend(&recipe(12)).unwrap();
        assert_eq!(extended.done(), 0.75);
        let straight = finish(Run::new(recipe(12)), None);
        assert!(finish(extended, None).checkpoint() == straight.checkpoint());
    });
}

#[test]
fn a_network_that_has_outgrown_its_judge_marks_its_own_curve() {
    let weak = untrained("[32]");
    let strong = IntegerBrain::shipped("desktop").unwrap();
    let recipe = Recipe::parse("[[stage]]\ngames = 2\nround = 1\nrate = [0.0, 0.0]").unwrap();
    let run = Run::growing(recipe, shipped_checkpoint()).unwrap();
    let run = finish(run.with_exam(&strong), None);
    let marked_by = |judge: &dyn Brain| {
        let mut examiner = Examiner::new(judge);
        let curve = run.examine(&mut examiner).unwrap();
        (examiner.describe("the judge"), curve[curve.len() - 1].loss)
    };
    assert_eq!(marked_by(&strong).0, "the judge at 1-ply");
    let (judge, loss) = marked_by(weak.brain());
    assert_eq!(judge, "itself after 2 games at 1-ply");
    assert!(loss < 0.005, "{loss}");
}

#[test]
fn a_run_can_be_stretched_to_any_number_of_games() {
    for games in [1, 2, 7, 1000, 999_999_937] {
        assert_eq!(Recipe::default().with_games(games).unwrap().games(), games);
    }
}

#[test]
fn a_bad_recipe_is_refused_with_the_setting_at_fault() {
    for (text, words) in [
        ("seed = 1\nlayer = [32]", "line 2"),
        ("layers = [33]", "`layers` must start with a multiple of 32"),
        ("pruner = [32, 300]", "`pruner` may have 1 to 256"),
        ("stage = []", "at least one game"),
        ("[[stage]]\n[[stage]]\nlambda = nan", "stage 2: `lambda`"),
        ("[[stage]]\nlabels = 'rollouts'", "all-rolls"),
        ("[[stage]]\nranked = 1.5", "stage 1: `ranked`"),
        ("minutes = -1.0", "minutes"),
        (&"\n".repeat((1 << 20) + 1), "1 MiB at most"),
    ] {
        let message = Recipe::parse(text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_checkpoint_reads_back_and_a_damaged_one_is_refused() {
    let run = untrained("[32, 16]");
    let bytes = run.checkpoint();
    assert!(FloatBrain::from_checkpoint(&bytes).unwrap() == *run.brain());

    let refusal = |bytes: &[u8]| FloatBrain::from_checkpoint(bytes).unwrap_err();
    let replaced = |old: &str, new: &str| {
        let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        [&bytes[..at], new.as_bytes(), &bytes[at + old.len()..]].concat()
    };
    assert!(matches!(refusal(&bytes[..bytes.len() - 1]), CheckpointError::Container(_)));
    assert!(matches!(refusal(&replaced("sheshbesh", "othertool")), CheckpointError::Foreign));
    assert!(matches!(
        refusal(&replaced(r#"version\":1"#, r#"version\":9"#)),
        CheckpointError::Newer(9)
    ));
    assert!(matches!(refusal(&replaced("main.1", "main.7")), CheckpointError::Malformed(_)));
    let not_a_number = [&bytes[..bytes.len() - 4], &f32::NAN.to_le_bytes()].concat();
    assert!(matches!(refusal(&not_a_number), CheckpointError::Malformed(_)));
    assert!(matches!(
        Run::continuing(Recipe::default(), run.brain().clone()),
        Err(TrainError::OtherShape(..))
    ));
}
