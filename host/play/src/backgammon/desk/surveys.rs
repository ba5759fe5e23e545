//! One position at every score, and after every roll.

use sheshbesh_engine::backgammon::{Candidate, CubeVerdict, Dice};

use crate::backgammon::Analyst;
use crate::backgammon::game::{Action, Phase, Situation, value_of};

/// A grid reaches to the length of the match, and at least this far.
const LEAST_REACH: u32 = 7;

/// The right action at one score.
#[derive(Clone, Copy, Debug)]
pub enum AtScore {
    /// The best play.
    Play(Candidate),
    /// The cube decision.
    Cube(CubeVerdict),
    /// The player on roll has nothing to gain by doubling, or may not.
    NoCubeAction,
}

/// The right action at every score, as far as that has been worked out.
#[derive(Clone, Debug)]
pub struct ScoreGrid {
    origin: Situation,
    /// Row after row.
    pub(super) cells: Vec<AtScore>,
}

impl ScoreGrid {
    pub(super) fn new(origin: Situation) -> Self {
        Self { origin, cells: Vec::new() }
    }

    /// The most points that a player needs anywhere in it.
    pub fn reach(&self) -> u32 {
        self.origin.rules().length.max(LEAST_REACH)
    }

    /// Those that have been worked out.
    pub fn cells(&self) -> &[AtScore] {
        &self.cells
    }

    /// The action when the player on roll needs `own` points and the other player `other`.
    pub fn at(&self, own: u32, other: u32) -> Option<AtScore> {
        self.cells.get(((own - 1) * self.reach() + other - 1) as usize).copied()
    }

    /// The position at that score. With a player at match point, a play is judged for the Crawford
    /// game if the cube has not been turned, and a cube decision for the games after it.
    pub fn situation(&self, own: u32, other: u32) -> Option<Situation> {
        let mut setup = self.origin.setup();
        let is_play = matches!(setup.phase, Phase::ToMove(_));
        setup.rules.length = self.reach();
        setup.score[setup.on_roll.index()] = self.reach() - own;
        setup.score[setup.on_roll.other().index()] = self.reach() - other;
        setup.crawford_game = is_play && setup.cube == 1 && (own == 1) != (other == 1);
        setup.checked().ok()
    }

    pub(super) fn scores(&self) -> impl Iterator<Item = [u32; 2]> + use<> {
        let reach = self.reach();
        (1..=reach).flat_map(move |own| (1..=reach).map(move |other| [own, other]))
    }

    pub(super) fn judge(&self, analyst: &mut Analyst, [own, other]: [u32; 2]) -> AtScore {
        let Some(situation) = self.situation(own, other) else { return AtScore::NoCubeAction };
        let stakes = situation.stakes();
        match situation.phase() {
            Phase::ToMove(dice) => {
                AtScore::Play(analyst.choose(situation.position(), dice, stakes).candidate)
            }
            _ if stakes.may_double() => AtScore::Cube(analyst.cube(situation.position(), stakes)),
            _ => AtScore::NoCubeAction,
        }
    }
}

/// What one roll would be worth to the player on roll.
#[derive(Clone, Copy, Debug)]
pub struct RollWorth {
    /// The roll.
    pub dice: Dice,
    /// Its best play.
    pub play: Candidate,
    /// The equity after that, with the cube where it is.
    pub equity: f64,
    /// The equity on the same scale, if the cube had been turned and taken first.
    pub taken: Option<f64>,
}

impl RollWorth {
    pub(super) fn of(analyst: &mut Analyst, situation: &Situation, dice: Dice) -> Self {
        let before = situation.before_roll();
        let mut best = |at: &Situation| analyst.rank(at.position(), dice, at.stakes(), 1)[0];
        let played = best(&before);
        let doubled = before.after(Action::Double).and_then(|offer| offer.after(Action::Take));
        let taken = doubled.ok().filter(|_| before.may_double()).map(|taken| {
            let value = value_of(&taken, best(&taken).equity.to_num());
            let even = value_of(&before, 0.0);
            (value - even) / (value_of(&before, 1.0) - even)
        });
        Self { dice, play: played.candidate, equity: played.equity.to_num(), taken }
    }
}
