//! One game of the network against itself, turned into lessons.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::{CacheEntry, Chances, Dice, Evaluator, Position, Search};
use sheshbesh_engine::internal::backgammon::Label;
use sheshbesh_engine::internal::backgammon::inputs::Encoding;
use sheshbesh_play::backgammon::{BoxedEvaluator, Brain};

use super::Lessons;
use super::starts::odd_start;
use crate::backgammon::brain::{OUTPUTS, floats};
use crate::backgammon::lessons::{Example, Ranking, Rivals};
use crate::backgammon::recipe::{Labels, Stage};

/// A network that knows nothing can hit back and forth for thousands of turns.
pub(crate) const MOST_TURNS: usize = 600;
/// Turns are studied or skipped in stretches of this mean length, for corrections to run along.
const STRETCH: u32 = 3;

/// A position that a play leaves, with the network's own estimate for the side then on roll.
type Seen = (Position, Chances);

type Labeller<'a> = Search<BoxedEvaluator<'a>, [CacheEntry; 0]>;

/// The position that was played into, then its rivals, each with a better estimate. A turn that
/// is not studied has none.
struct Turn {
    estimate: Chances,
    labelled: Vec<(Position, Label)>,
}

pub(super) struct SelfPlay<'a> {
    stage: &'a Stage,
    /// Of the network that is learning.
    encoding: Encoding,
    player: BoxedEvaluator<'a>,
    /// The player's own networks, or the teacher's.
    labeller: Labeller<'a>,
}

impl<'a> SelfPlay<'a> {
    pub(super) fn new(
        stage: &'a Stage,
        encoding: Encoding,
        player: &'a dyn Brain,
        labeller: &'a dyn Brain,
    ) -> Self {
        let labeller = Search::new(labeller.networks(), []);
        Self { stage, encoding, player: player.networks().main, labeller }
    }

    /// Plays a game, and returns what it teaches.
    pub(super) fn game(&mut self, rng: &mut Xoshiro256PlusPlus) -> Lessons {
        let odd = rng.random_bool(self.stage.odd_starts);
        let start = if odd { odd_start(rng) } else { Position::START };
        let mut plays = vec![(start, self.player.evaluate(&start))];
        let mut turns = Vec::new();
        let mut pruner = Vec::new();
        let mut studying = false;
        while plays[0].0.ending().is_none() && turns.len() < MOST_TURNS {
            let (position, estimate) = plays[0];
            if turns.is_empty() || rng.random_ratio(1, STRETCH) {
                studying = rng.random_bool(self.share_studied(&position));
            }
            let studied = plays.iter().take(if studying { 1 + self.stage.rivals } else { 0 });
            let mut labelled: Vec<_> = studied.map(|seen| (seen.0, self.label(seen))).collect();
            plays = judge_plays(&mut self.player, &position, Dice::roll(rng));
            if let (Labels::PlayedRoll, [(_, label)]) = (self.stage.labels, &mut labelled[..]) {
                label.chances = plays[0].1.turned();
            }
            if plays.len() > 1 && rng.random_bool(self.stage.ranked) {
                pruner.push(Ranking::new(plays.clone(), rng));
            }
            turns.push(Turn { estimate, labelled });
            self.choose(&mut plays, rng);
        }
        Lessons { main: self.corrected(&turns), pruner }
    }

    /// Turns of one game are much alike, so dear labels go further when spread over more games.
    /// Races are easy, and get a smaller share still.
    fn share_studied(&self, position: &Position) -> f64 {
        match self.stage.labels {
            Labels::None => 0.0,
            _ => self.stage.studied.powf(if position.is_race() { 1.6 } else { 1.0 }),
        }
    }

    fn label(&mut self, (position, estimate): &Seen) -> Label {
        match self.stage.labels {
            Labels::AllRolls => Label::of(&mut self.labeller, position, 1),
            Labels::Teacher => Label::of(&mut self.labeller, position, 0),
            _ => Label { chances: *estimate, ..Label::default() },
        }
    }

    /// Puts the play to be made first and its rivals next. Noise brings in plays that the network
    /// dislikes, since it can only learn that it is wrong about them by looking at them.
    fn choose(&self, plays: &mut [Seen], rng: &mut Xoshiro256PlusPlus) {
        let first = usize::from(!rng.random_bool(self.stage.explore));
        for place in first..plays.len().min(1 + self.stage.rivals) {
            let spread = 0.01 * 16f32.powf(rng.random());
            bring_best_forward(&mut plays[place..], || -spread * (1.0 - rng.random::<f32>()).ln());
        }
    }

    /// This is TD(λ): target = label + λ × (the next turn's target − the next turn's estimate).
    /// Rivals get the correction of the play that was made.
    fn corrected(&self, turns: &[Turn]) -> Vec<Rivals> {
        let mut shortfall = [0.0; OUTPUTS];
        let lessons = turns.iter().rev().filter_map(|turn| {
            let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] =
                std::mem::take(&mut shortfall);
            let carried = [-win, lose_gammon, lose_backgammon, win_gammon, win_backgammon];
            let example = |&(position, label): &(Position, Label)| {
                let own = floats(label.chances);
                let chances = std::array::from_fn(|k| own[k] + self.stage.lambda * carried[k]);
                Example { position, chances, cubes: label.cubes }
            };
            let examples: Vec<_> = turn.labelled.iter().map(example).collect();
            let target = examples.first()?.chances;
            let estimate = floats(turn.estimate);
            shortfall = std::array::from_fn(|k| target[k] - estimate[k]);
            Some(Rivals::new(self.encoding, &examples))
        });
        lessons.collect()
    }
}

/// Every play of the roll, with the best first.
pub(super) fn judge_plays(
    player: &mut BoxedEvaluator,
    position: &Position,
    dice: Dice,
) -> Vec<Seen> {
    let mut plays = Vec::with_capacity(32);
    player.prepare(position);
    position.for_each_play(dice, |candidate| {
        plays.push((*candidate.result(), player.after(candidate).turned()));
    });
    bring_best_forward(&mut plays, || 0.0);
    plays
}

fn bring_best_forward(plays: &mut [Seen], mut bonus: impl FnMut() -> f32) {
    let merits = plays.iter().map(|(_, estimate)| bonus() - estimate.equity().to_num::<f32>());
    let best = merits.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    plays.swap(0, best.map_or(0, |(index, _)| index));
}
