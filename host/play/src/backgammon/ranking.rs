//! Narrowing down the plays of a roll, by judging the close ones more closely.

use sheshbesh_engine::backgammon::{Candidate, Dice, JudgedPlay, Lookahead, Position, Stakes};

/// At most so many plays, no further than this behind the best.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    pub(super) most: usize,
    pub(super) margin: f64,
}

/// The plays that are taken to full depth however far behind they are.
#[derive(Clone, Copy, Default)]
pub(super) struct Wanted<'a> {
    /// So many of the best. With none, a play that has no close rival is not looked at further.
    pub(super) best: usize,
    pub(super) play: Option<&'a Candidate>,
}

impl Wanted<'_> {
    pub(super) fn is(self, play: &JudgedPlay) -> bool {
        self.play.is_some_and(|wanted| wanted.result() == play.candidate.result())
    }
}

/// Every play of a roll. Those that are still in the running come first, the best at the head.
pub(super) struct Ranking<'a> {
    pub(super) plays: Vec<JudgedPlay>,
    running: usize,
    wanted: Wanted<'a>,
}

impl<'a> Ranking<'a> {
    /// Judges them all without lookahead.
    pub(super) fn new(
        search: &mut impl Lookahead,
        position: &Position,
        dice: Dice,
        stakes: Stakes,
        wanted: Wanted<'a>,
    ) -> Self {
        let mut plays = Vec::with_capacity(32);
        search.glance(position, dice, stakes, |play| plays.push(play));
        plays.sort_by_key(JudgedPlay::order);
        Self { running: plays.len(), plays, wanted }
    }

    /// Keeps in the running only the plays that pass the filter, `at_least` so many of the best,
    /// and the play that is wanted. It gives them.
    pub(super) fn narrow(&mut self, filter: Filter, at_least: usize) -> &mut [JudgedPlay] {
        let best: f64 = self.plays[0].equity.to_num();
        let is_close = |play: &&JudgedPlay| play.equity >= best - filter.margin;
        let running = &mut self.plays[..self.running];
        let close = running.iter().take(filter.most).take_while(is_close).count();
        self.running = close.max(at_least).min(running.len());
        if let Some(place) = running[self.running..].iter().position(|play| self.wanted.is(play)) {
            running[self.running..=self.running + place].rotate_right(1);
            self.running += 1;
        }
        &mut running[..self.running]
    }

    /// Has the plays that pass the filter judged again.
    pub(super) fn deepen(
        &mut self,
        filter: Filter,
        mut judge: impl FnMut(&Candidate) -> JudgedPlay,
    ) {
        let is_shown = self.wanted.best > 0;
        let running = self.narrow(filter, self.wanted.best);
        if running.len() > 1 || is_shown {
            running.iter_mut().for_each(|play| *play = judge(&play.candidate));
            running.sort_by_key(JudgedPlay::order);
        }
    }
}
