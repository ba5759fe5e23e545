//! One trial of a rollout, with the luck of each roll taken out.
//!
//! A roll's luck is the estimate after its likely play, less the mean of that over all rolls. It
//! averages exactly zero however poor the network, so subtracting it adds no bias.

use sheshbesh_engine::backgammon::{
    Candidate, Chances, CubeVerdict, Dice, Equity, JudgedPlay, Limits, Lookahead,
};

use super::{Line, Manner, Terms, dice};
use crate::backgammon::Depth;
use crate::backgammon::game::{Action, Finish, Phase, Situation, dice_for, opening, value_of};
use crate::backgammon::ranking::{Filter, Ranking, Wanted};
use crate::backgammon::team::HostSearch;

/// In the [careful](Manner::Careful) manner, close plays are compared at 1-ply for so many rolls.
const CAREFUL_ROLLS: u32 = 2;
const CLOSE_PLAYS: Filter = Filter { most: 3, margin: 0.03 };
/// Before the first roll, which all trials share, a cube decision that is this close gets 2-ply.
const CLOSE_CUBE: Equity = Equity::lit("0.1");

/// The least that either player would lose by the wrong cube action.
pub(in crate::backgammon) fn closeness(verdict: &CubeVerdict) -> Equity {
    let to_double = verdict.doubled().saturating_dist(verdict.no_double);
    to_double.min(verdict.double_take.saturating_dist(verdict.double_pass))
}

/// What came of a trial, for the player who was on roll where its line branched off.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    /// Normalized as it was there, and without luck.
    pub(super) equity: f64,
    pub(super) plain_equity: f64,
    /// Without luck.
    pub(super) chances: [f64; 5],
}

pub(super) struct Trial<'a, 'b> {
    search: &'a mut HostSearch<'b>,
    line: &'a Line,
    terms: Terms,
    now: Situation,
    rolls: u32,
    /// Minus the luck so far.
    score: Score,
}

impl<'a, 'b> Trial<'a, 'b> {
    pub(super) fn new(search: &'a mut HostSearch<'b>, line: &'a Line, terms: Terms) -> Self {
        Self { search, line, terms, now: line.start, rolls: 0, score: Score::default() }
    }

    /// Plays the trial with this number.
    pub(super) fn play(mut self, number: u64) -> Score {
        let mut likely = None;
        let (equity, chances) = loop {
            let action = match self.now.phase() {
                Phase::Over(_) => break self.ending(),
                Phase::Opening => opening(&mut dice_for(self.terms.seed, number, 0)),
                Phase::ToMove(dice) => Action::Play(self.choose(dice, likely.take())),
                Phase::Doubled => self.answer(),
                Phase::ToRoll if self.doubles() => Action::Double,
                Phase::ToRoll => {
                    let mean = self.one_roll_ahead();
                    if self.terms.truncation == Some(self.rolls) {
                        break (mean.no_double, mean.chances);
                    }
                    let dice = dice::roll(self.terms.seed, number, self.rolls);
                    let play =
                        self.search.likely_play(self.now.position(), dice, self.now.stakes());
                    self.add(1.0, mean.no_double, mean.chances);
                    self.add(-1.0, play.equity, play.chances);
                    self.rolls += 1;
                    likely = Some(play);
                    Action::Roll(dice)
                }
            };
            self.now = self.now.after(action).expect("the engine keeps the rules");
        };
        self.add(1.0, equity, chances);
        Score { plain_equity: self.at_origin(equity), ..self.score }
    }

    /// An equity of the player on roll now, as it counts where the line branched off.
    fn at_origin(&self, equity: Equity) -> f64 {
        let origin = &self.line.origin;
        let sign = if self.now.on_roll() == origin.on_roll() { 1.0 } else { -1.0 };
        let even = value_of(origin, 0.0);
        (sign * value_of(&self.now, equity.to_num()) - even) / (value_of(origin, 1.0) - even)
    }

    /// Adds figures of the player on roll to the score, or takes them away.
    fn add(&mut self, sign: f64, equity: Equity, chances: Chances) {
        self.score.equity += sign * self.at_origin(equity);
        let is_own = self.now.on_roll() == self.line.origin.on_roll();
        let chances = if is_own { chances } else { chances.turned() };
        for (sum, chance) in self.score.chances.iter_mut().zip(chances.to_array()) {
            *sum += sign * chance.to_num::<f64>();
        }
    }

    /// Asking again is nearly free, since the cache has the answer.
    fn one_roll_ahead(&mut self) -> CubeVerdict {
        self.search.judge_cube(self.now.position(), self.now.stakes(), Limits::ply(1))
    }

    fn verdict(&mut self) -> CubeVerdict {
        let near = self.one_roll_ahead();
        let depth = match self.terms.manner {
            Manner::At(depth) if depth.ply > 1 => depth,
            Manner::Careful if self.rolls == 0 && closeness(&near) <= CLOSE_CUBE => Depth::ply(2),
            _ => return near,
        };
        let judge =
            |limits: Limits| self.search.judge_cube(self.now.position(), self.now.stakes(), limits);
        depth.start().with_limits(judge)
    }

    fn doubles(&mut self) -> bool {
        // A line without actions is that of rolling on.
        let must_roll = self.rolls == 0 && self.now == self.line.origin;
        !must_roll && self.now.may_double() && self.verdict().doubles()
    }

    fn answer(&mut self) -> Action {
        let verdict = self.verdict();
        self.now.answer_by(&verdict)
    }

    fn choose(&mut self, dice: Dice, likely: Option<JudgedPlay>) -> Candidate {
        let position = self.now.position();
        let stakes = self.now.stakes();
        let search = &mut *self.search;
        match (self.terms.manner, likely) {
            (Manner::At(depth), Some(likely)) if depth.ply == 0 => likely.candidate,
            (Manner::At(depth), _) => {
                let rank = |limits: Limits| search.rank_plays(position, dice, stakes, limits);
                depth.start().with_limits(rank)[0].candidate
            }
            (Manner::Careful, Some(likely)) if self.rolls > CAREFUL_ROLLS => likely.candidate,
            (Manner::Careful, _) => {
                let mut ranking = Ranking::new(search, position, dice, stakes, Wanted::default());
                ranking.deepen(CLOSE_PLAYS, |play| search.judge_play(play, stakes, Limits::ply(1)));
                ranking.plays[0].candidate
            }
        }
    }

    /// The equity and the chances of the player on roll, when the game is over. One that ends with
    /// a pass counts with the network's estimate of the chances.
    fn ending(&mut self) -> (Equity, Chances) {
        let outcome = self.now.outcome().expect("the game is over");
        let has_won = outcome.winner == self.now.on_roll();
        let stakes = if has_won { self.now.stakes() } else { self.now.stakes().turned() };
        let won = match outcome.finish {
            Finish::BorneOff(win) => stakes.equity_of(win),
            _ => Equity::ONE,
        };
        (if has_won { won } else { -won }, self.one_roll_ahead().chances)
    }
}
