//! Looking into one position: its alternatives, deeper, rolled out, at other scores and by roll.

use std::sync::Arc;

use sheshbesh_engine::backgammon::{CubeVerdict, Dice, JudgedPlay, MAX_PLY};

use super::findings::{CubeFindings, Findings, Row, Verdict};
use super::surveys::{AtScore, RollWorth, ScoreGrid};
use crate::backgammon::controller::{ADVISER_DEPTH, HINTS};
use crate::backgammon::game::{Action, Phase, Situation};
use crate::backgammon::study::{Decision, Rollout, RolloutPlan};
use crate::backgammon::{Analyst, Brain, Depth};
use crate::job::{Job, Pending, Task, Watch};

/// A rollout that is asked for again is this many times as long, which halves its error.
const LONGER: u64 = 4;

/// A decision, and what was made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    /// The position.
    pub situation: Situation,
    /// What was done there, or is about to be.
    pub made: Option<Decision>,
}

impl Subject {
    /// It is `None` before the opening roll and after the end of a game.
    pub fn new(situation: Situation, made: Option<Decision>) -> Option<Self> {
        let is_alternative = |made: &Decision| match made.as_action() {
            Action::Resign(..) | Action::Raccoon => false,
            Action::Pass => situation.phase() == Phase::Doubled,
            _ => true,
        };
        let is_open = !matches!(situation.phase(), Phase::Opening | Phase::Over(_));
        is_open.then_some(Self { situation, made: made.filter(is_alternative) })
    }
}

/// A side of the position to look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aspect {
    /// The plays, or the cube action.
    #[default]
    Decision,
    /// The same at every score.
    Scores,
    /// What each roll would be worth.
    Rolls,
}

/// What can be asked about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    /// To see this aspect.
    Turn(Aspect),
    /// To list more plays.
    More,
    /// To look one roll further ahead.
    Deeper,
    /// To tick the play in this row for the next rollout, or to clear its tick.
    Tick(usize),
    /// To play out the ticked plays, or the cube decision.
    Rollout,
    /// To stop, and keep the figures so far.
    Stop,
}

enum News {
    Plays { plays: Vec<JudgedPlay>, depth: Depth, top: usize },
    Cube(CubeVerdict, Depth),
    Rollout(Arc<Vec<Vec<Action>>>, Vec<Rollout>),
    Score(AtScore),
    Rolls(Vec<RollWorth>),
}

/// All that has been found out about one position.
pub struct Inquiry {
    subject: Subject,
    adviser: Arc<dyn Brain>,
    aspect: Aspect,
    /// That of the findings.
    depth: Depth,
    /// How many of the best plays they were to list.
    top: usize,
    findings: Option<Findings>,
    grid: ScoreGrid,
    rolls: Vec<RollWorth>,
    /// Whether a rollout was asked for before there was anything to roll out.
    is_rollout_due: bool,
    judging: Option<Pending<News>>,
    surveying: Option<Pending<News>>,
}

impl Inquiry {
    pub(super) fn new(subject: Subject, adviser: Arc<dyn Brain>) -> Self {
        Self {
            subject,
            adviser,
            aspect: Aspect::Decision,
            depth: ADVISER_DEPTH,
            top: HINTS,
            findings: None,
            grid: ScoreGrid::new(subject.situation),
            rolls: Vec::new(),
            is_rollout_due: false,
            judging: None,
            surveying: None,
        }
    }

    /// What it is about.
    pub fn subject(&self) -> Subject {
        self.subject
    }

    /// What is being looked at.
    pub fn aspect(&self) -> Aspect {
        self.aspect
    }

    /// The alternatives, once the first search is done.
    pub fn findings(&self) -> Option<&Findings> {
        self.findings.as_ref()
    }

    /// The plays among them.
    pub fn rows(&self) -> &[Row] {
        self.findings().map_or(&[], Findings::rows)
    }

    /// How good the decision that was made is, by all that is known now.
    pub fn verdict(&self) -> Option<Verdict> {
        self.findings()?.verdict(&self.subject.situation, self.subject.made?)
    }

    /// It is filled while [`Aspect::Scores`] is looked at.
    pub fn grid(&self) -> &ScoreGrid {
        &self.grid
    }

    /// The 21 rolls, best first, once [`Aspect::Rolls`] has been looked at.
    pub fn rolls(&self) -> &[RollWorth] {
        &self.rolls
    }

    /// The search or rollout that is under way, and how far it has got from 0 to 1.
    pub fn work(&self) -> Option<(Task, f32)> {
        self.judging.as_ref().map(|pending| (pending.task, pending.share_done()))
    }

    /// Whether the search can go deeper.
    pub fn may_deepen(&self) -> bool {
        self.depth.ply < MAX_PLY
    }

    /// Whether there may be plays that are not listed.
    pub fn may_list_more(&self) -> bool {
        self.rows().len() >= self.top
    }

    pub(super) fn is_working(&self) -> bool {
        self.judging.is_some() || self.surveying.is_some()
    }

    pub(super) fn has_gone_further(&self) -> bool {
        let is_rolled_out = match &self.findings {
            Some(Findings::Cube(cube)) => !cube.rollouts.is_empty(),
            _ => self.rows().iter().any(|row| row.rollout.is_some()),
        };
        is_rolled_out || self.depth != ADVISER_DEPTH
    }

    pub(super) fn obey(&mut self, ask: Ask) -> Option<Job> {
        match ask {
            Ask::Turn(aspect) => {
                self.aspect = aspect;
                self.surveying = None;
            }
            Ask::More => return Some(self.search(self.depth, self.top + HINTS)),
            Ask::Deeper => return Some(self.search(Depth::ply(self.depth.ply + 1), self.top)),
            Ask::Tick(index) => {
                if let Some(Findings::Plays(rows)) = &mut self.findings {
                    rows.get_mut(index)?.is_ticked ^= true;
                }
            }
            Ask::Rollout => {
                self.aspect = Aspect::Decision;
                self.is_rollout_due = true;
            }
            Ask::Stop => {
                self.is_rollout_due = false;
                self.judging = None;
                self.surveying = None;
            }
        }
        None
    }

    /// Takes in what has been found, and starts whatever is still missing.
    pub(super) fn advance(&mut self) -> Vec<Job> {
        let judged = Pending::take_answers(&mut self.judging);
        let surveyed = Pending::take_answers(&mut self.surveying);
        judged.into_iter().chain(surveyed).for_each(|news| self.learn(news));
        let mut jobs = Vec::new();
        if self.findings.is_none() && self.judging.is_none() {
            jobs.push(self.search(self.depth, self.top));
        } else if self.findings.is_some() && std::mem::take(&mut self.is_rollout_due) {
            jobs.extend(self.roll_out());
        }
        if self.surveying.is_none() {
            jobs.extend(self.survey());
        }
        jobs
    }

    fn learn(&mut self, news: News) {
        match news {
            News::Plays { plays, depth, top } => {
                let made = self.subject.made.as_ref().and_then(Decision::play);
                self.findings = Some(Findings::of_plays(&plays, made, self.rows()));
                self.top = top;
                self.depth = depth;
            }
            News::Cube(verdict, depth) => {
                self.findings =
                    Some(Findings::Cube(CubeFindings { verdict, rollouts: Vec::new() }));
                self.depth = depth;
            }
            News::Rollout(lines, results) => {
                if let Some(findings) = &mut self.findings {
                    findings.update(&self.subject.situation, &lines, results);
                }
            }
            News::Score(cell) => self.grid.cells.push(cell),
            News::Rolls(rolls) => self.rolls = rolls,
        }
    }

    fn search(&mut self, depth: Depth, top: usize) -> Job {
        let Subject { situation, made } = self.subject;
        let adviser = self.adviser.clone();
        let (pending, job) = Pending::start(Task::Hint, move |watch| {
            let mut analyst = Analyst::new(&adviser, depth);
            let Phase::ToMove(dice) = situation.phase() else {
                return Some(News::Cube(
                    analyst.cube(situation.position(), situation.stakes()),
                    depth,
                ));
            };
            let made = made.as_ref().and_then(Decision::play);
            let plays =
                analyst.rank_evenly(&situation, dice, top, made, |plays| watch.step(plays))?;
            Some(News::Plays { plays, depth, top })
        });
        self.judging = Some(pending);
        job
    }

    fn roll_out(&mut self) -> Option<Job> {
        let findings = self.findings()?;
        let situation = match findings {
            Findings::Plays(_) => self.subject.situation,
            Findings::Cube(_) => self.subject.situation.before_roll(),
        };
        let lines = Arc::new(findings.lines(&situation));
        lines.first()?;
        let mut plan = RolloutPlan::USUAL;
        while plan.trials <= findings.trials() {
            plan.trials *= LONGER;
        }
        let adviser = self.adviser.clone();
        let (pending, job) = Pending::stream(Task::Rollout, move |watch, tell| {
            let go_on = || watch.step(plan.trials * lines.len() as u64);
            let show = |results| tell(News::Rollout(lines.clone(), results));
            plan.watched(&situation, &lines, &adviser, &go_on, show);
        });
        self.judging = Some(pending);
        Some(job)
    }

    fn survey(&mut self) -> Option<Job> {
        let adviser = self.adviser.clone();
        let (pending, job) = match self.aspect {
            Aspect::Scores if self.grid.cells.len() < self.grid.scores().count() => {
                let grid = self.grid.clone();
                Pending::stream(Task::Hint, move |watch, tell| fill(&grid, &adviser, watch, tell))
            }
            Aspect::Rolls if self.rolls.is_empty() => {
                let situation = self.subject.situation;
                Pending::start(Task::Hint, move |_| {
                    Some(News::Rolls(every_roll(&situation, &adviser)))
                })
            }
            _ => return None,
        };
        self.surveying = Some(pending);
        Some(job)
    }
}

fn fill(grid: &ScoreGrid, brain: &dyn Brain, watch: &Watch, tell: &dyn Fn(News)) {
    let mut analyst = Analyst::new(brain, ADVISER_DEPTH);
    for score in grid.scores().skip(grid.cells.len()) {
        tell(News::Score(grid.judge(&mut analyst, score)));
        if !watch.step(grid.reach().pow(2).into()) {
            return;
        }
    }
}

/// One ply less than the cube decision, which is the mean of just these equities.
fn every_roll(situation: &Situation, brain: &dyn Brain) -> Vec<RollWorth> {
    let mut analyst = Analyst::new(brain, Depth::ply(ADVISER_DEPTH.ply - 1));
    let mut rolls = Dice::ALL.map(|dice| RollWorth::of(&mut analyst, situation, dice));
    rolls.sort_by(|a, b| b.equity.total_cmp(&a.equity));
    rolls.into()
}
