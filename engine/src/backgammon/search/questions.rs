//! What can be asked of a search: which play, and whether to double.

use core::cmp::Reverse;

use heapless::Vec;

use super::tree::{Branch, Cubes, Node, Outlook, Search};
use super::{CacheEntry, Limits, MAX_PLY};
use crate::backgammon::evaluator::BATCH;
use crate::backgammon::networks::Shortlist;
use crate::backgammon::{
    Basis, Candidate, Chances, CubeVerdict, Dice, Equity, Evaluation, Evaluator, Networks, Play,
    Position, Stakes,
};

/// The most plays that a ranking holds.
pub const SHORTLIST: usize = 10;

/// Into each ply go at most this many plays, no further than this behind the best.
const FILTERS: [(usize, Equity); MAX_PLY as usize] =
    [(10, Equity::lit("0.12")), (4, Equity::lit("0.04")), (3, Equity::lit("0.025"))];

/// A play and what it is worth to the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgedPlay {
    /// The play and its result.
    pub candidate: Candidate,
    /// The equity at the stakes that were asked about.
    pub equity: Equity,
    /// The cubeless chances.
    pub chances: Chances,
    /// How far ahead the search got to look.
    pub ply: u8,
    /// What the equity rests on.
    pub basis: Basis,
}

impl JudgedPlay {
    /// A play as another engine has judged it.
    pub fn reported(candidate: Candidate, equity: Equity, chances: Chances, ply: u8) -> Self {
        Self { candidate, equity, chances, ply, basis: Basis::Search }
    }

    fn new(
        candidate: &Candidate,
        stakes: Stakes,
        ply: u8,
        judge: impl FnOnce(&Node) -> Option<Outlook>,
    ) -> Option<Self> {
        let (contest, cube) = stakes.for_search();
        let reply = Node::reply(contest, &[cube], candidate.result(), ply);
        let Outlook { chances, values } = reply.for_mover(&judge(&reply)?);
        Some(Self::reported(*candidate, contest.normalize(cube, values[0]), chances, ply))
    }

    fn at_a_glance(candidate: &Candidate, stakes: Stakes, evaluation: &Evaluation) -> Self {
        let equity = equity_after(candidate, stakes, evaluation);
        Self::reported(*candidate, equity, evaluation.chances.turned(), 0)
    }

    /// How closely the play was looked at. Equities are comparable where this is equal.
    pub fn depth(&self) -> (u8, bool) {
        (self.ply, self.basis != Basis::Search)
    }

    /// Sorts the best first. Where the score makes plays equal, as when every gammon is lost
    /// anyway, the one that would be best for money looks the least strange.
    pub fn order(&self) -> impl Ord + use<> {
        Reverse((self.depth(), self.equity, self.chances.equity()))
    }
}

/// The questions that a [`Search`] answers. It is for calling, and not for implementing.
pub trait Lookahead {
    /// The kind of network.
    #[doc(hidden)]
    type Evaluator: Evaluator;
    /// The kind of cache.
    #[doc(hidden)]
    type Cache: AsMut<[CacheEntry]>;

    /// The search that does the work which is not shared out.
    #[doc(hidden)]
    fn lead(&mut self) -> &mut Search<Self::Evaluator, Self::Cache>;

    /// Has `work` done for each of [`Dice::ALL`], by any search with the same networks, and hands
    /// the results to `done` in any order.
    #[allow(clippy::type_complexity)]
    #[doc(hidden)]
    fn share(
        &mut self,
        work: &(dyn Fn(&mut Search<Self::Evaluator, Self::Cache>, Dice) -> Branch + Sync),
        done: impl FnMut(Dice, Branch),
    );

    /// Calls `visit` with every legal play, judged at 0-ply.
    fn glance(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        mut visit: impl FnMut(JudgedPlay),
    ) {
        assess_plays(
            &mut self.lead().networks.main,
            position,
            dice,
            &[],
            |candidate, evaluation| {
                visit(JudgedPlay::at_a_glance(candidate, stakes, evaluation));
            },
        );
    }

    /// The play that lookahead assumes for this roll, judged at 0-ply. It relies on the pruner,
    /// which makes it quicker than a 0-ply ranking and very slightly worse.
    fn likely_play(&mut self, position: &Position, dice: Dice, stakes: Stakes) -> JudgedPlay {
        let networks = &mut self.lead().networks;
        let (contest, cube) = stakes.for_search();
        networks.prepare(position);
        let (candidate, evaluation) = networks.likely_best(position, dice, &contest.prices(cube));
        JudgedPlay::at_a_glance(&candidate, stakes, &evaluation)
    }

    /// The best plays, best first; never empty. Those that were looked at deepest come first. At
    /// 0-ply there is only one, unless the limits ask for more.
    fn rank_plays(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        limits: Limits,
    ) -> Vec<JudgedPlay, SHORTLIST> {
        let mut plays = Vec::new();
        self.rank_into(position, dice, stakes, limits, &mut plays);
        plays
    }

    /// The same into an empty list, which spares a chip's stack a copy of it.
    #[doc(hidden)]
    fn rank_into(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        limits: Limits,
        plays: &mut Vec<JudgedPlay, SHORTLIST>,
    ) {
        list_plays(&mut self.lead().networks, position, dice, stakes, limits, plays);
        deepen(self, stakes, limits, plays);
    }

    /// The first of those plays.
    #[inline(never)]
    fn choose_play(
        &mut self,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        limits: Limits,
    ) -> JudgedPlay {
        let mut plays = Vec::new();
        self.rank_into(position, dice, stakes, limits, &mut plays);
        plays[0]
    }

    /// One play of the player at these stakes, judged as deeply as the limits allow.
    fn judge_play(
        &mut self,
        candidate: &Candidate,
        stakes: Stakes,
        mut limits: Limits,
    ) -> JudgedPlay {
        let evaluation = self.lead().networks.main.assess_position(candidate.result());
        let mut play = JudgedPlay::at_a_glance(candidate, stakes, &evaluation);
        for ply in 1..=limits.ply {
            let out_of_time = limits.out_of_time;
            let deeper =
                || JudgedPlay::new(candidate, stakes, ply, |reply| reply.judge(self, out_of_time));
            play = limits.spend(ply).then(deeper).flatten().unwrap_or(play);
        }
        play
    }

    /// The cube decision of the player on roll, judged as deeply as the limits allow. Whether
    /// that player may double at all is for [`Stakes::may_double`] to say.
    fn judge_cube(
        &mut self,
        position: &Position,
        stakes: Stakes,
        mut limits: Limits,
    ) -> CubeVerdict {
        let (contest, cube) = stakes.for_search();
        let cubes = Cubes::from_array([cube, cube.taken()]);
        let mut node = Node { position: *position, contest, cubes, ply: 0 };
        let mut outlook = node.leaf(&self.lead().networks.main.assess_position(position));
        let mut reached = 0;
        while node.ply < limits.ply && limits.spend(node.ply + 1) {
            node.ply += 1;
            let Some(deeper) = node.judge(self, limits.out_of_time) else { break };
            outlook = deeper;
            reached = node.ply;
        }
        CubeVerdict::new(
            contest,
            cube,
            [outlook.values[0], outlook.values[1]],
            outlook.chances,
            reached,
        )
    }
}

/// Lists the best plays at 0-ply.
#[inline(never)]
fn list_plays(
    networks: &mut Networks<impl Evaluator>,
    position: &Position,
    dice: Dice,
    stakes: Stakes,
    limits: Limits,
    plays: &mut Vec<JudgedPlay, SHORTLIST>,
) {
    let wanted = if limits.ply == 0 { limits.compared.clamp(1, SHORTLIST) } else { SHORTLIST };
    let (contest, cube) = stakes.for_search();
    let listed = (limits.ply == 0).then_some(wanted);
    let mut chosen = Shortlist::new();
    networks.worth_judging(position, dice, || contest.prices(cube), listed, &mut chosen);
    assess_plays(&mut networks.main, position, dice, &chosen, |candidate, evaluation| {
        let equity = equity_after(candidate, stakes, evaluation);
        if plays.get(wanted - 1).is_none_or(|last| equity >= last.equity) {
            let play = JudgedPlay::reported(*candidate, equity, evaluation.chances.turned(), 0);
            shortlist(plays, wanted, play);
        }
    });
}

/// Looks further at those of the sorted `plays` that are close to the best, one ply after another.
///
/// A play is held against the best that the new ply has found so far. So when lookahead shows the
/// favourites to be worse than they seemed, plays that were far behind get their turn.
#[inline(never)]
fn deepen<L: Lookahead + ?Sized>(
    team: &mut L,
    stakes: Stakes,
    mut limits: Limits,
    plays: &mut [JudgedPlay],
) {
    let mut in_the_running = plays.len();
    for (ply, (most, margin)) in (1..=limits.ply).zip(FILTERS) {
        let is_close = |plays: &[JudgedPlay], index: usize| {
            index < most.min(in_the_running)
                && plays[index].equity >= plays[0].equity.saturating_sub(margin)
        };
        let least = if is_close(plays, 1) { limits.compared.max(2) } else { limits.compared };
        if least == 0 {
            return;
        }
        let mut judged = 0;
        while judged < least.min(in_the_running) || is_close(plays, judged) {
            let judge = |reply: &Node| reply.judge(team, limits.out_of_time);
            let deeper = || JudgedPlay::new(&plays[judged].candidate, stakes, ply, judge);
            let Some(deeper) = limits.spend(ply).then(deeper).flatten() else { return };
            let place = plays[..judged].partition_point(|play| play.order() <= deeper.order());
            plays[judged] = deeper;
            (place..judged).rev().for_each(|higher| plays.swap(higher, higher + 1));
            judged += 1;
        }
        in_the_running = judged;
    }
}

/// Calls `visit` with each of the `chosen` plays, or else every legal one, and the evaluation of its
/// result.
fn assess_plays(
    evaluator: &mut impl Evaluator,
    position: &Position,
    dice: Dice,
    chosen: &[(Equity, Play)],
    mut visit: impl FnMut(&Candidate, &Evaluation),
) {
    evaluator.prepare(position);
    let mut evaluations = [Evaluation::default(); BATCH];
    let mut assess = |candidates: &[Candidate]| {
        evaluator.assess_all(candidates, &mut evaluations);
        for (candidate, evaluation) in candidates.iter().zip(&evaluations) {
            visit(candidate, evaluation);
        }
    };
    if chosen.is_empty() {
        return position.for_each_batch::<BATCH>(dice, assess);
    }
    for plays in chosen.chunks(BATCH) {
        let candidates = plays.iter().map(|(_, play)| Candidate::new(position, play));
        assess(&candidates.collect::<Vec<_, BATCH>>());
    }
}

/// The mover's equity after a play, without lookahead.
#[inline]
fn equity_after(candidate: &Candidate, stakes: Stakes, evaluation: &Evaluation) -> Equity {
    if stakes == const { Stakes::MONEY.cubeless() } {
        return evaluation.chances.turned().equity();
    }
    let (contest, cube) = stakes.for_search();
    let reply = Node::reply(contest, &[cube], candidate.result(), 0);
    contest.normalize(cube, reply.for_mover(&reply.leaf(evaluation)).values[0])
}

/// Adds `play` to a sorted list that keeps the best `wanted`. Of equal plays the earlier stays first.
fn shortlist(plays: &mut Vec<JudgedPlay, SHORTLIST>, wanted: usize, play: JudgedPlay) {
    if plays.len() == wanted {
        if plays[wanted - 1].order() <= play.order() {
            return;
        }
        plays.pop();
    }
    let place = plays.partition_point(|other| other.order() <= play.order());
    // There is room, since at most `wanted - 1` are left.
    _ = plays.insert(place, play);
}
