//! The chances of a race, from the rolls that each side needs.

use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::{
    Candidate, Chances, Ending, Evaluator, OFF, Position, Side, Win,
};

use super::board::{Board, HOME};
use super::one_sided::{Goal, Rolls, Within};

/// The most arrangements of one side's checkers outside its home board: enough for two anywhere,
/// or for five on the 8-point. That many take about as long as a 2-ply search.
const MOST_ARRANGEMENTS: usize = 1500;
/// The lowest point of the opponent's home board, where a checker is left for a backgammon.
const FAR_HOME: usize = 19;

/// Judges a race in which both sides are home or nearly so.
pub(crate) struct RaceEvaluator {
    all_off: Rolls,
    first_off: Rolls,
}

impl RaceEvaluator {
    pub(crate) fn new() -> Self {
        Self { all_off: Rolls::new(Goal::AllOff), first_off: Rolls::new(Goal::FirstOff) }
    }

    /// Whether it can judge this position, and so every one that follows, in good time.
    pub(crate) fn covers(position: &Position) -> bool {
        let is_near = |side| Board::of(side).arrangements_above(HOME) <= MOST_ARRANGEMENTS;
        position.is_race() && is_near(position.on_roll()) && is_near(position.waiting())
    }

    fn chances(&mut self, position: &Position) -> Chances {
        if let Some(ending) = position.ending() {
            return ending.into();
        }
        let own = self.all_off.within(Board::of(position.on_roll()));
        let other = self.all_off.within(Board::of(position.waiting()));
        let win = gets_there_first(&own, &other);
        let [win_gammon, win_backgammon] =
            self.escapes(position.waiting()).map(|escape| gets_there_first(&own, &escape));
        let [lose_gammon, lose_backgammon] =
            self.escapes(position.on_roll()).map(|escape| 1.0 - gets_there_first(&escape, &other));
        let chances = [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon];
        let fixed = chances.map(|chance| Probability::from_num(chance.clamp(0.0, 1.0)));
        Chances::from_array(fixed).within_rules(position)
    }

    /// The rolls that a side needs to be safe from a gammon, and from a backgammon.
    fn escapes(&mut self, side: &Side) -> [Within; 2] {
        if side.on(OFF) > 0 {
            return [[1.0; _]; 2];
        }
        // Leaving the opponent's home board is much like bearing off from one's own.
        let stragglers = Board::new(&side.counts()[FAR_HOME..]);
        [self.first_off.within(Board::of(side)), self.all_off.within(stragglers)]
    }
}

/// The chance that the side on roll needs no more rolls than the other.
fn gets_there_first(on_roll: &Within, waiting: &Within) -> f32 {
    let needs = waiting.windows(2).map(|pair| pair[1] - pair[0]);
    let sum: f32 = needs.zip(&on_roll[1..]).map(|(other, own)| other * own).sum();
    waiting[0] * on_roll[0] + sum
}

impl Evaluator for RaceEvaluator {
    fn prepare(&mut self, _: &Position) {}

    /// Moving inside the home board while checkers are outside is seldom right, and leads to boards
    /// that all need solving afresh. Lookahead is kept from such plays by counting them as lost.
    /// Their results can still be [evaluated](Self::evaluate).
    fn after(&mut self, candidate: &Candidate) -> Chances {
        let moves_inside = candidate.play().steps().iter().any(|step| step.from <= HOME);
        if moves_inside && candidate.result().waiting().rearmost() > HOME {
            return Ending::Lost(Win::Backgammon).into();
        }
        self.chances(candidate.result()).turned()
    }
}
