//! The games without dice in the workshop.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use sheshbesh_engine::internal::format::BLOCK;
use sheshbesh_play::PlayerError;
use sheshbesh_play::internal::workshop::{
    BOUTS, Bout, Curve, Fault, Lesson, News, PUPIL_NODES, Rival, Rounded, Scale, School, Size,
};
use sheshbesh_play::strategy::{
    Duel, Engine, Entrant, Game, Level, Limit, Network, Player, RandomPlayer, Record,
    random_openings,
};

use super::Teacher;
use crate::Training;
use crate::driver::training::TrainingRun;
use crate::quantize::network_bytes;
use crate::strategy::{FloatNetwork, Recipe, Run, rating_chart};
use crate::weights::read_network;

const OPENINGS_IN_A_BOUT: usize = 10;
/// Against each of the opponents behind a point of the curve.
const OPENINGS_IN_A_TEST: usize = 16;
/// For each point of the chart that a finished run leaves.
const CHART_GAMES: usize = 100;

type Seated<G> = Result<Box<dyn Player<G>>, PlayerError>;

pub(super) struct StrategySchool<G: Game> {
    /// That of the chip's network.
    recipe: &'static str,
    test: OnceLock<Test<G>>,
}

fn pupil<G: Game>(network: &Network<G>) -> Seated<G> {
    Ok(Box::new(Engine::new(network.clone(), Limit::nodes(PUPIL_NODES))))
}

fn at_level<G: Game>(level: Level) -> Seated<G> {
    Ok(Box::new(Engine::at_level(Network::shipped(), level, 0)))
}

fn openings<G: Game>(count: usize) -> Vec<Record<G>> {
    random_openings(&G::default(), Some(Network::shipped()), count, 0)
}

fn score<G: Game>(openings: &[Record<G>], players: [Entrant<G>; 2]) -> f64 {
    let result = Duel { openings, played: &|_, _| () }.run(players);
    result.expect("our own players always start").score.mean
}

/// Games against a random player and the two lowest levels, which are quick to play.
struct Test<G: Game> {
    openings: Vec<Record<G>>,
    /// How the levels themselves do.
    levels: Vec<(String, f64)>,
}

impl<G: Game> Test<G> {
    fn new() -> Self {
        let test = Self { openings: openings(OPENINGS_IN_A_TEST), levels: Vec::new() };
        let mark = |level: Level| (level.to_string(), test.percentage(&|| at_level(level)));
        Self { levels: [Level::Beginner, Level::Casual, Level::Club].map(mark).into(), ..test }
    }

    fn percentage(&self, player: Entrant<G>) -> f64 {
        let opponents: [Entrant<G>; 3] =
            [&|| Ok(Box::new(RandomPlayer { seed: 0 })), &|| at_level(Level::Beginner), &|| {
                at_level(Level::Casual)
            }];
        let scores = opponents.map(|opponent| score(&self.openings, [player, opponent]));
        100.0 * scores.iter().sum::<f64>() / scores.len() as f64
    }
}

impl<G: Game> StrategySchool<G> {
    pub(super) fn new(recipe: &'static str) -> Self {
        Self { recipe, test: OnceLock::new() }
    }

    fn recipe(&self, size: Size) -> Recipe {
        let mut recipe = Recipe::parse(self.recipe).expect("the tests read every built-in recipe");
        recipe.layers = match size {
            Size::Small => vec![32, 16],
            Size::Medium => vec![128, 16],
            Size::Large => vec![256, 32],
        };
        recipe
    }
}

impl<G: Game> School for StrategySchool<G> {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn levels(&self) -> Vec<String> {
        Level::ALL[..G::LEVEL_NODES.len()].iter().map(Level::to_string).collect()
    }

    fn bytes(&self, size: Size) -> u64 {
        let widths = [self.recipe(size).layers, vec![1]].concat();
        (BLOCK + network_bytes(G::ENCODING.inputs, &widths)) as u64
    }

    fn knows(&self, checkpoint: &[u8]) -> bool {
        FloatNetwork::<G>::from_checkpoint(checkpoint).is_ok()
    }

    fn teach(
        &self,
        file: &Path,
        lesson: Lesson,
        go_on: &dyn Fn() -> bool,
        tell: &dyn Fn(News),
    ) -> Result<(), Fault> {
        super::teach(
            StrategyTeacher { school: self, points: BTreeMap::new() },
            file,
            lesson,
            go_on,
            tell,
        )
    }

    fn duel(
        &self,
        weights: &[u8],
        rival: &Rival,
        go_on: &dyn Fn(Bout) -> bool,
    ) -> Result<(), Fault> {
        let own = Network::<G>::new(weights)?;
        let other = match rival {
            Rival::Pupil(file) => read_network(file)?,
            _ => Network::shipped(),
        };
        let level = match rival {
            Rival::Level(name) => Some(Level::named(name).ok_or("there is no such level")?),
            _ => None,
        };
        let first = || pupil(&own);
        let second = || level.map_or_else(|| pupil(&other), at_level);
        for openings in
            openings::<G>(BOUTS as usize * OPENINGS_IN_A_BOUT).chunks(OPENINGS_IN_A_BOUT)
        {
            let score = score(openings, [&first, &second]);
            if !go_on(Bout { games: 2 * openings.len() as u64, score }) {
                break;
            }
        }
        Ok(())
    }

    fn round(&self, checkpoint: &[u8]) -> Result<Rounded, Fault> {
        let float = FloatNetwork::<G>::from_checkpoint(checkpoint)?;
        let weights = float.quantize();
        let (positions, equity_error) = float.rounding_error(&Network::new(&weights)?);
        let float_bytes = checkpoint.len();
        Ok(Rounded { weights: weights.into(), float_bytes, positions, equity_error, plays: None })
    }

    fn remove(&self, file: &Path) -> Result<(), Fault> {
        super::remove(file)
    }
}

struct StrategyTeacher<'s, G: Game> {
    school: &'s StrategySchool<G>,
    /// The percentage after so many games.
    points: BTreeMap<u64, f64>,
}

impl<G: Game> Teacher for StrategyTeacher<'_, G> {
    type Run = Run<G>;

    fn start(&self, size: Size, minutes: f64) -> Result<Run<G>, Fault> {
        Ok(Run::new(self.school.recipe(size).with_minutes(minutes)?, None)?)
    }

    fn double(&self, run: &mut Run<G>) -> Result<(), Fault> {
        Ok(run.double()?)
    }

    fn round(&self, run: &mut Run<G>) -> Result<(), Fault> {
        Ok(run.round()?)
    }

    fn weights(&self, run: &Run<G>) -> Vec<u8> {
        run.network().quantize()
    }

    fn curve(&mut self, run: &Run<G>) -> Result<Curve, Fault> {
        let test = self.school.test.get_or_init(Test::new);
        for (progress, network) in run.selves()? {
            self.points
                .entry(progress.games)
                .or_insert_with(|| test.percentage(&|| pupil(&network)));
        }
        let points = self.points.iter().map(|(&games, &score)| [games as f64, score]).collect();
        Ok(Curve { scale: Scale::Score, points, levels: test.levels.clone() })
    }

    fn record(&self, saved: &mut TrainingRun<Run<G>>) -> Result<(), Fault> {
        if saved.run.done() >= 1.0 {
            saved.save_chart(&rating_chart::<G>(&saved.run.curve(CHART_GAMES)?, CHART_GAMES))?;
        }
        Ok(saved.record(None)?)
    }
}
