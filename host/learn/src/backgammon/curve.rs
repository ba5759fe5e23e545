//! The learning curve: the network sits the same exam again and again, and a judge marks it.
//!
//! The answers are kept, not the marks, so that the chart can be drawn again by a better judge.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sheshbesh_engine::backgammon::{Candidate, Dice, Evaluator, Position, Stakes};
use sheshbesh_play::backgammon::{Analyst, Brain, Depth};

use crate::chart::{Axis, Chart, Series};

const QUESTIONS: usize = 2000;
/// The exam takes one decision in this many, so that it spans many games.
const STRIDE: usize = 5;

/// An exam and every sitting of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Curve {
    /// A Position ID and dice each.
    questions: Vec<(String, String)>,
    sittings: Vec<Sitting>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Sitting {
    /// The share of the run that was done.
    done: f64,
    games: u64,
    cpu_seconds: f64,
    /// For each question, the place of the chosen play in [`plays`].
    answers: Vec<u16>,
}

/// One marked sitting.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// Games played by then.
    pub games: u64,
    /// Processor time spent by then.
    pub cpu_seconds: f64,
    /// The equity lost per decision without lookahead, as the judge sees it.
    pub loss: f64,
}

/// The plays in an order that no change to the generator can disturb.
fn plays(position: &Position, dice: Dice) -> Vec<Candidate> {
    let mut plays = Vec::new();
    position.for_each_play(dice, |candidate| plays.push(*candidate));
    plays.sort_by_cached_key(|candidate| candidate.result().key());
    plays
}

/// The unforced decisions of endless games that `brain` plays against itself.
pub(crate) fn decisions(brain: &dyn Brain) -> impl Iterator<Item = (Position, Dice)> {
    let (mut player, mut rng) = (brain.networks().main, Xoshiro256PlusPlus::seed_from_u64(0));
    let mut position = Position::START;
    let turns = std::iter::repeat_with(move || {
        let (before, dice) = (position, Dice::roll(&mut rng));
        let after = *player.best_play(&before, dice).0.result();
        position = if after.ending().is_some() { Position::START } else { after };
        (before, dice)
    });
    turns.filter(|(position, dice)| plays(position, *dice).len() > 1)
}

impl Curve {
    /// An exam of unforced decisions from the games of `setter`.
    pub(crate) fn new(setter: &dyn Brain) -> Self {
        let questions = decisions(setter).step_by(STRIDE).take(QUESTIONS);
        let questions = questions.map(|(position, dice)| (position.to_string(), dice.to_string()));
        Self { questions: questions.collect(), sittings: Vec::new() }
    }

    fn questions(&self) -> Vec<(Position, Dice)> {
        let read = |(position, dice): &(String, String)| {
            Some((position.parse().ok()?, dice.parse().ok()?))
        };
        self.questions.iter().filter_map(read).collect()
    }

    /// Whether a sitting is due: often at first, when most changes, and about 50 times in all.
    pub(crate) fn is_due(&self, done: f64) -> bool {
        let last = self.sittings.last().map_or(0.0, |sitting| sitting.done);
        done >= (last + (0.2 * last).clamp(0.002, 0.035)).min(1.0) && done > last
    }

    pub(crate) fn sit(&mut self, brain: &dyn Brain, done: f64, games: u64, cpu_seconds: f64) {
        let answer = |network: &mut sheshbesh_play::backgammon::BoxedEvaluator,
                      (position, dice): (Position, Dice)| {
            let (chosen, _) = network.best_play(&position, dice);
            plays(&position, dice).iter().position(|play| *play == chosen).unwrap_or(0) as u16
        };
        let answers =
            self.questions().into_par_iter().map_init(|| brain.networks().main, answer).collect();
        self.sittings.push(Sitting { done, games, cpu_seconds, answers });
    }

    pub(crate) fn mark(&self, judge: &dyn Brain, depth: Depth) -> Vec<CurvePoint> {
        let stakes = Stakes::MONEY.cubeless();
        let losses = |analyst: &mut Analyst,
                      (number, (position, dice)): (usize, (Position, Dice))| {
            let plays = plays(&position, dice);
            let mut equities = vec![None; plays.len()];
            let mut equity = |sitting: &Sitting| {
                let place = usize::from(sitting.answers.get(number).copied().unwrap_or(0))
                    .min(plays.len() - 1);
                *equities[place].get_or_insert_with(|| analyst.judge(&plays[place], stakes).equity)
            };
            let answers: Vec<_> = self.sittings.iter().map(&mut equity).collect();
            let best = answers
                .iter()
                .copied()
                .fold(analyst.rank(&position, dice, stakes, 1)[0].equity, Ord::max);
            answers.into_iter().map(|equity| (best - equity).to_num()).collect()
        };
        let questions = self.questions().into_par_iter().enumerate();
        let losses: Vec<Vec<f64>> =
            questions.map_init(|| Analyst::alone(judge, depth), losses).collect();
        let point = |(index, sitting): (usize, &Sitting)| CurvePoint {
            games: sitting.games,
            cpu_seconds: sitting.cpu_seconds,
            loss: losses.iter().map(|question| question[index]).sum::<f64>()
                / losses.len().max(1) as f64,
        };
        self.sittings.iter().enumerate().map(point).collect()
    }
}

/// Draws a learning curve as SVG. `judge` says who marked it.
pub fn curve_chart(points: &[CurvePoint], judge: &str) -> String {
    let (seconds, games, last) =
        points.last().map_or((1.0, 0, 0.0), |last| (last.cpu_seconds, last.games, last.loss));
    let units = [(3600.0, "hours"), (60.0, "minutes")]
        .into_iter()
        .find(|(length, _)| seconds > 3.0 * length);
    let (length, unit) = units.unwrap_or((1.0, "seconds"));
    let points = points.iter().map(|point| [point.cpu_seconds / length, point.loss.max(1e-4), 0.0]);
    let chart = Chart {
        title: format!("{last:.4} lost per decision after {games} games"),
        method: format!(
            "{QUESTIONS} unforced decisions played without lookahead, judged by {judge}"
        ),
    };
    let (time, loss) =
        (Axis::linear(format!("CPU {unit}")), Axis::logarithmic("equity lost per decision"));
    chart.lines(&time, &loss, &[Series { name: String::new(), points: points.collect() }])
}
