//! Backgammon in the workshop.

use std::path::Path;

use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::duel::Duel;
use sheshbesh_play::backgammon::game::Rules;
use sheshbesh_play::backgammon::players::{EnginePlayer, Level, Player};
use sheshbesh_play::backgammon::{Analyst, Brain, Depth, IntegerBrain};
use sheshbesh_play::files;
use sheshbesh_play::internal::backgammon::rating;
use sheshbesh_play::internal::workshop::{
    BOUTS, Bout, Curve, Fault, Lesson, News, Rival, Rounded, Scale, School, Size,
};

use super::Teacher;
use crate::backgammon::{Examiner, FloatBrain, Recipe, RoundingCost, Run, quantize};
use crate::driver::training::{Strength, TrainingRun};
use crate::weights::DEFAULT_WEIGHTS;
use crate::{CHECKPOINT_LIMIT, Training};

const GAMES_IN_A_BOUT: u64 = 100;

pub(super) struct BackgammonSchool;

fn built_in() -> IntegerBrain {
    IntegerBrain::shipped(DEFAULT_WEIGHTS).expect("it is built in")
}

fn recipe(size: Size) -> Recipe {
    match size {
        Size::Small => Recipe::quick(),
        Size::Medium => Recipe::default(),
        Size::Large => {
            Recipe { layers: vec![640, 96, 48], pruner: vec![64, 16], ..Recipe::default() }
        }
    }
}

fn seat(brain: &dyn Brain, depth: Depth) -> Result<Box<dyn Player + Send + '_>, PlayerError> {
    Ok(Box::new(EnginePlayer::new(Analyst::alone(brain, depth))))
}

impl School for BackgammonSchool {
    fn game(&self) -> &'static str {
        "backgammon"
    }

    fn levels(&self) -> Vec<String> {
        let quick = Level::LADDER
            .iter()
            .filter(|level| level.depth() == Depth::ply(0) || **level == Level::USUAL);
        quick.map(Level::to_string).collect()
    }

    fn bytes(&self, size: Size) -> u64 {
        recipe(size).bytes()
    }

    fn knows(&self, checkpoint: &[u8]) -> bool {
        FloatBrain::from_checkpoint(checkpoint).is_ok()
    }

    fn teach(
        &self,
        file: &Path,
        lesson: Lesson,
        go_on: &dyn Fn() -> bool,
        tell: &dyn Fn(News),
    ) -> Result<(), Fault> {
        let judge = &built_in();
        let teacher = BackgammonTeacher { judge, examiner: Examiner::new(judge), strength: None };
        super::teach(teacher, file, lesson, go_on, tell)
    }

    fn duel(
        &self,
        weights: &[u8],
        rival: &Rival,
        go_on: &dyn Fn(Bout) -> bool,
    ) -> Result<(), Fault> {
        let own = IntegerBrain::new(weights)?;
        let mut depth = Depth::ply(0);
        let other: Box<dyn Brain> = match rival {
            Rival::Level(name) => {
                let level = Level::named(name).ok_or("there is no such level")?;
                depth = level.depth();
                Box::new(level.cloud(built_in(), 0))
            }
            Rival::BuiltIn => Box::new(built_in()),
            Rival::Pupil(file) => {
                let float = FloatBrain::from_checkpoint(&files::read(file, CHECKPOINT_LIMIT)?)?;
                Box::new(IntegerBrain::new(&quantize(&float))?)
            }
        };
        let first = || seat(&own, Depth::ply(0));
        let second = || seat(&*other, depth);
        for seed in 0..BOUTS {
            let result =
                Duel::new(Rules::CUBELESS, GAMES_IN_A_BOUT, seed).run([&first, &second], &|| ())?;
            if !go_on(Bout { games: GAMES_IN_A_BOUT, score: result.win_rate }) {
                break;
            }
        }
        Ok(())
    }

    fn round(&self, checkpoint: &[u8]) -> Result<Rounded, Fault> {
        let float = FloatBrain::from_checkpoint(checkpoint)?;
        let weights = quantize(&float);
        let cost = RoundingCost::measure(&float, &IntegerBrain::new(&weights)?);
        Ok(Rounded {
            weights: weights.into(),
            float_bytes: checkpoint.len(),
            positions: cost.decisions,
            equity_error: cost.equity_error,
            plays: Some((cost.plays_changed, rating(cost.loss, 1))),
        })
    }

    fn remove(&self, file: &Path) -> Result<(), Fault> {
        super::remove(file)
    }
}

struct BackgammonTeacher<'j> {
    judge: &'j IntegerBrain,
    examiner: Examiner<'j>,
    strength: Option<Strength>,
}

impl Teacher for BackgammonTeacher<'_> {
    type Run = Run;

    fn start(&self, size: Size, minutes: f64) -> Result<Run, Fault> {
        Ok(Run::new(recipe(size).with_minutes(minutes)?).with_exam(self.judge))
    }

    fn double(&self, run: &mut Run) -> Result<(), Fault> {
        let recipe = run.recipe().clone();
        let games = recipe.games();
        let longer = match recipe.minutes {
            Some(minutes) => recipe.with_minutes(2.0 * minutes)?,
            None => recipe.with_games(2 * games)?,
        };
        Ok(run.extend(&longer)?)
    }

    fn round(&self, run: &mut Run) -> Result<(), Fault> {
        Ok(run.round(None)?)
    }

    fn weights(&self, run: &Run) -> Vec<u8> {
        quantize(run.brain())
    }

    fn curve(&mut self, run: &Run) -> Result<Curve, Fault> {
        let points = run.examine(&mut self.examiner)?;
        self.strength = Strength::of(&points, self.examiner.describe(DEFAULT_WEIGHTS));
        // The exam is sat without lookahead, so the levels that have any cannot be marked on it.
        let levels = Level::LADDER.iter().filter(|level| level.depth().ply == 0);
        let mark = |level: &Level| {
            let loss = self.examiner.loss_of(&level.cloud(built_in(), 0))?;
            Some((level.to_string(), rating(loss, 1)))
        };
        Ok(Curve {
            scale: Scale::Rating,
            levels: levels.filter_map(mark).collect(),
            points: points
                .iter()
                .map(|point| [point.games as f64, rating(point.loss, 1)])
                .collect(),
        })
    }

    fn record(&self, saved: &mut TrainingRun<Run>) -> Result<(), Fault> {
        Ok(saved.record(self.strength.as_ref())?)
    }
}
