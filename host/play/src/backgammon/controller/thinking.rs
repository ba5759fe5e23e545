//! The slow questions of a game, each as work for a job.

use std::sync::Arc;

use parking_lot::Mutex;
use sheshbesh_engine::backgammon::Win;

use super::messages::Event;
use crate::PlayerError;
use crate::backgammon::game::{Action, Phase, Record, Seat, Situation};
use crate::backgammon::players::{EnginePlayer, Level, Player, decide};
use crate::backgammon::study::{Decision, RolloutPlan, analyze, review};
use crate::backgammon::{Analyst, Brain, Depth};
use crate::job::Watch;

/// How far the tutor, hints and analysis look ahead.
pub const ADVISER_DEPTH: Depth = Depth::ply(2);
/// The plays that a hint lists, besides the person's own.
pub(crate) const HINTS: usize = 6;

/// What a job comes back with.
pub(super) enum Answer {
    /// The opponent's decision, or a person's that the tutor lets pass.
    Perform(Decision),
    Tell(Event),
    Failure(PlayerError),
}

/// Who advises a person, and who plays against one.
#[derive(Clone)]
pub struct Players {
    /// The network behind hints, the tutor, rollouts and analysis.
    pub adviser: Arc<dyn Brain>,
    /// The network that the levels play with.
    pub opponent: Arc<dyn Brain>,
    /// Fixes a weak level's mistakes.
    pub seed: u64,
    guest: Option<Arc<Mutex<Box<dyn Player + Send>>>>,
}

impl Players {
    /// One network for advice and for the levels.
    pub fn new(brain: Arc<dyn Brain>, seed: u64) -> Self {
        Self { adviser: brain.clone(), opponent: brain, seed, guest: None }
    }

    /// Has a guest, such as a device, play in place of any level; or with `None` sends it away.
    pub fn seat_guest(&mut self, guest: Option<Box<dyn Player + Send>>) {
        self.guest = guest.map(|guest| Arc::new(Mutex::new(guest)));
    }

    /// Whether a guest plays in place of the level.
    pub fn has_guest(&self) -> bool {
        self.guest.is_some()
    }

    /// Asks the opponent. A guest may still be busy with an earlier question, and one that is
    /// dropped while it waits is never asked.
    fn ask_opponent(
        &self,
        level: Level,
        watch: &Watch,
        ask: impl FnOnce(&mut dyn Player) -> Answer,
    ) -> Option<Answer> {
        if let Some(guest) = &self.guest {
            let mut guest = guest.lock();
            return watch.is_wanted().then(|| ask(guest.as_mut()));
        }
        let brain = level.cloud(self.opponent.clone(), self.seed);
        Some(ask(&mut EnginePlayer::new(Analyst::new(&brain, level.depth()))))
    }

    fn analyst(&self) -> Analyst<'_> {
        Analyst::new(&self.adviser, ADVISER_DEPTH)
    }

    pub(super) fn reply(&self, level: Level, now: &Situation, watch: &Watch) -> Option<Answer> {
        self.ask_opponent(level, watch, |opponent| match decide(opponent, now) {
            Ok(action) => Answer::Perform(action.map_or(Decision::Roll, Decision::Act)),
            Err(fault) => Answer::Failure(fault),
        })
    }

    pub(super) fn judge_resignation(
        &self,
        level: Level,
        now: &Situation,
        loser: Seat,
        win: Win,
        watch: &Watch,
    ) -> Option<Answer> {
        self.ask_opponent(level, watch, |opponent| {
            if opponent.accepts_resignation(now, loser, win) {
                Answer::Perform(Decision::Act(Action::Resign(loser, now.points_for(win))))
            } else {
                Answer::Tell(Event::Declined(win))
            }
        })
    }

    pub(super) fn tutor(&self, now: &Situation, decision: Decision, threshold: f64) -> Answer {
        match review(&mut self.analyst(), now, decision.as_action()) {
            Some(review) if review.loss >= threshold => {
                Answer::Tell(Event::Blunder(decision, review.into()))
            }
            _ => Answer::Perform(decision),
        }
    }

    pub(super) fn hint(&self, now: &Situation, proposal: Option<Decision>) -> Option<Answer> {
        let mut analyst = self.analyst();
        let own = proposal.as_ref().and_then(Decision::play);
        Some(Answer::Tell(match now.phase() {
            Phase::ToMove(dice) => {
                Event::Plays(dice, analyst.rank_evenly(now, dice, HINTS, own, |_| true)?)
            }
            _ => Event::Cube(analyst.cube(now.position(), now.stakes())),
        }))
    }

    pub(super) fn rollout(&self, now: &Situation, watch: &Watch) -> Answer {
        let go_on = |trials| watch.step(trials);
        let lines = RolloutPlan::USUAL.lines(now, RolloutPlan::USUAL_PLAYS, &self.adviser, &go_on);
        Answer::Tell(Event::Rollouts(lines))
    }

    pub(super) fn analysis(&self, record: Record, watch: &Watch) -> Answer {
        let actions = record.actions() as u64;
        let go_on = || watch.step(actions);
        let analysis = analyze(&record, &self.adviser, ADVISER_DEPTH, &go_on);
        Answer::Tell(Event::Analysis(record, analysis.into()))
    }
}
