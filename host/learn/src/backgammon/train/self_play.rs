//! One game of the network against itself, turned into examples.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::{BAR, Chances, Dice, Evaluator, Networks, Position};
use sheshbesh_play::backgammon::BoxedEvaluator;

use crate::backgammon::brain::{OUTPUTS, floats};
use crate::backgammon::example::Example;
use crate::backgammon::recipe::{Labels, Stage};

/// A network that knows nothing can hit back and forth for thousands of turns.
pub(crate) const MOST_TURNS: usize = 600;
/// Turns are studied or skipped in stretches of this mean length, for corrections to run along.
const STRETCH: u32 = 3;

/// A position that a play leaves, with the network's own estimate for the side then on roll.
#[derive(Clone, Copy)]
struct Seen {
    position: Position,
    estimate: Chances,
}

/// The position that was played into, then its rivals, each with a better estimate. A turn that
/// is not studied has none.
struct Turn {
    estimate: Chances,
    labelled: Vec<(Position, Chances)>,
}

pub(super) struct SelfPlay<'a> {
    pub(super) stage: &'a Stage,
    pub(super) networks: Networks<BoxedEvaluator<'a>>,
    pub(super) teacher: Option<BoxedEvaluator<'a>>,
}

impl SelfPlay<'_> {
    /// Plays a game, and returns a group of examples for each turn.
    pub(super) fn game(&mut self, rng: &mut Xoshiro256PlusPlus) -> Vec<Vec<Example>> {
        let odd = rng.random_bool(self.stage.odd_starts);
        let position = if odd { odd_start(rng) } else { Position::START };
        let mut plays = vec![Seen { position, estimate: self.networks.main.evaluate(&position) }];
        let mut turns = Vec::new();
        let mut studying = false;
        while plays[0].position.ending().is_none() && turns.len() < MOST_TURNS {
            let played = plays[0];
            if turns.is_empty() || rng.random_ratio(1, STRETCH) {
                studying = rng.random_bool(self.share_studied(&played.position));
            }
            let studied = plays.iter().take(if studying { 1 + self.stage.rivals } else { 0 });
            let mut labelled: Vec<_> =
                studied.map(|seen| (seen.position, self.label(seen))).collect();
            let best = self.judge_plays(&played.position, Dice::roll(rng), &mut plays);
            if let (Labels::PlayedRoll, [(_, label)]) = (self.stage.labels, &mut labelled[..]) {
                *label = best;
            }
            turns.push(Turn { estimate: played.estimate, labelled });
            self.choose(&mut plays, rng);
        }
        examples(turns, self.stage.lambda)
    }

    /// Turns of one game are much alike, so dear labels go further when spread over more games.
    /// Races are easy, and get a smaller share still.
    fn share_studied(&self, position: &Position) -> f64 {
        self.stage.studied.powf(if position.is_race() { 1.6 } else { 1.0 })
    }

    fn label(&mut self, seen: &Seen) -> Chances {
        match (self.stage.labels, &mut self.teacher) {
            (Labels::AllRolls, _) => self.networks.one_roll_ahead(&seen.position),
            (Labels::Teacher, Some(teacher)) => teacher.evaluate(&seen.position),
            _ => seen.estimate,
        }
    }

    /// Lists every play of the roll, and returns the mover's chances after the best.
    fn judge_plays(&mut self, position: &Position, dice: Dice, plays: &mut Vec<Seen>) -> Chances {
        plays.clear();
        self.networks.main.prepare(position);
        position.for_each_play(dice, |candidate| {
            let estimate = self.networks.main.after(candidate).turned();
            plays.push(Seen { position: *candidate.result(), estimate });
        });
        bring_best_forward(plays, || 0.0);
        plays[0].estimate.turned()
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
}

fn bring_best_forward(plays: &mut [Seen], mut bonus: impl FnMut() -> f32) {
    let merits = plays.iter().map(|seen| bonus() - seen.estimate.equity().to_num::<f32>());
    let best = merits.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    plays.swap(0, best.map_or(0, |(index, _)| index));
}

/// Adds to each label `lambda` times what the next turn showed its estimate to be short by.
fn examples(turns: Vec<Turn>, lambda: f32) -> Vec<Vec<Example>> {
    let mut shortfall = [0.0; OUTPUTS];
    let groups = turns.iter().rev().filter_map(|turn| {
        let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] =
            std::mem::take(&mut shortfall);
        let carried = [-win, lose_gammon, lose_backgammon, win_gammon, win_backgammon];
        let target = |label: Chances| -> [f32; OUTPUTS] {
            let label = floats(label);
            std::array::from_fn(|output| label[output] + lambda * carried[output])
        };
        let (played, estimate) = (target(turn.labelled.first()?.1), floats(turn.estimate));
        shortfall = std::array::from_fn(|output| played[output] - estimate[output]);
        let example =
            |(position, label): &(Position, Chances)| Example::new(position, target(*label));
        Some(turn.labelled.iter().map(example).collect())
    });
    groups.collect()
}

/// The opening position with checkers sent back, which leads to the back games and containment
/// that ordinary self-play seldom reaches.
pub(crate) fn odd_start(rng: &mut Xoshiro256PlusPlus) -> Position {
    let most = [rng.random_range(1..=7), rng.random_range(0..=2)];
    let mut sides = most.map(|sent_back| {
        let mut counts = Position::START.on_roll().counts();
        for _ in 0..sent_back {
            let from = [6, 8, 13, 13][rng.random_range(0..4)];
            // The other side has nothing on its own five lowest points.
            let to = rng.random_range(20..=usize::from(BAR));
            if counts[from] > 0 {
                counts[from] -= 1;
                counts[to] += 1;
            }
        }
        counts
    });
    sides.rotate_left(rng.random_range(0..2));
    Position::new(sides[0], sides[1]).unwrap_or(Position::START)
}
