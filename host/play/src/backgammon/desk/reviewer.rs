//! Going through a judged match.

use std::sync::Arc;

use crate::backgammon::game::{Record, Seat};
use crate::backgammon::study::{Analysis, Grade, Moment};

/// A match with its analysis.
#[derive(Debug)]
pub struct JudgedMatch {
    /// What was played.
    pub record: Record,
    /// What it was worth.
    pub analysis: Analysis,
    /// What was skipped in its file, or is unusual in it.
    pub notices: Vec<String>,
    /// The day on which it was played, if its file says.
    pub date: Option<String>,
}

/// Which moves are listed, and in what order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Only this player's.
    pub seat: Option<Seat>,
    /// Only mistakes that are at least this bad.
    pub least: Option<Grade>,
    /// By the equity that they lose, instead of in the order of play.
    pub worst_first: bool,
}

/// A step through the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Browse {
    /// To the next move.
    Next,
    /// To the one before.
    Back,
    /// To the next mistake.
    NextMistake,
    /// To the mistake before.
    LastMistake,
    /// To the first move of the next game.
    NextGame,
    /// To the first move of the game before.
    LastGame,
    /// To the moment with this index.
    To(usize),
    /// To another list.
    Filter(Filter),
    /// Puts the other player at the bottom.
    Flip,
}

/// A judged match, open at one move.
#[derive(Clone)]
pub struct Reviewer {
    judged: Arc<JudgedMatch>,
    filter: Filter,
    /// The indices of the moments that pass the filter.
    listed: Vec<usize>,
    index: usize,
    bottom: Seat,
}

impl Reviewer {
    /// Opens at the first move from `game` on, if there is one.
    pub(super) fn new(judged: Arc<JudgedMatch>, game: usize, bottom: Seat) -> Option<Self> {
        let moments = &judged.analysis.moments;
        let filter = Filter::default();
        let listed = list(moments, filter);
        let index = *listed.iter().find(|&&index| moments[index].game >= game)?;
        Some(Self { judged, filter, listed, index, bottom })
    }

    /// The match.
    pub fn judged(&self) -> &Arc<JudgedMatch> {
        &self.judged
    }

    /// Every moment of it.
    pub fn moments(&self) -> &[Moment] {
        &self.judged.analysis.moments
    }

    /// The index of the one on the board.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The one on the board.
    pub fn moment(&self) -> &Moment {
        &self.moments()[self.index]
    }

    /// The indices of those that pass the filter, in its order.
    pub fn listed(&self) -> &[usize] {
        &self.listed
    }

    /// The filter.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// Who sits at the bottom of the board.
    pub fn bottom(&self) -> Seat {
        self.bottom
    }

    pub(super) fn browse(&mut self, step: Browse) {
        let moments = &self.judged.analysis.moments;
        let (earlier, later) = self.around();
        let is_mistake = |index: &&usize| moments[**index].grade().is_some();
        let game = self.moment().game;
        let first_of =
            |game| self.listed.iter().filter(|&&index| moments[index].game == game).min();
        let found = match step {
            Browse::Next => later.first(),
            Browse::Back => earlier.last(),
            Browse::NextMistake => later.iter().find(is_mistake),
            Browse::LastMistake => earlier.iter().rfind(is_mistake),
            Browse::NextGame => (game + 1..=self.judged.record.games().len()).find_map(first_of),
            Browse::LastGame => (1..game).rev().find_map(first_of),
            Browse::To(ref index) => Some(index).filter(|&&index| index < moments.len()),
            Browse::Filter(filter) => return self.refilter(filter),
            Browse::Flip => {
                self.bottom = self.bottom.other();
                return;
            }
        };
        self.index = found.copied().unwrap_or(self.index);
    }

    /// What is listed before the present moment and after it. It need not be listed itself.
    fn around(&self) -> (&[usize], &[usize]) {
        match self.listed.iter().position(|&index| index == self.index) {
            Some(place) => (&self.listed[..place], &self.listed[place + 1..]),
            None if self.filter.worst_first => (&[], &self.listed),
            None => self.listed.split_at(self.listed.partition_point(|&index| index < self.index)),
        }
    }

    fn refilter(&mut self, filter: Filter) {
        self.filter = filter;
        self.listed = list(self.moments(), filter);
        let start = if filter.worst_first { 0 } else { self.index };
        let next = self.listed.iter().find(|&&index| index >= start);
        self.index = next.or(self.listed.last()).copied().unwrap_or(self.index);
    }
}

fn list(moments: &[Moment], filter: Filter) -> Vec<usize> {
    let least = filter.least.max(filter.worst_first.then_some(Grade::Doubtful));
    let passes = |&index: &usize| {
        let moment = &moments[index];
        // A roll is shown with its play, unless not doubling was a mistake.
        let is_move = !moment.action.is_roll() || moment.grade().is_some();
        is_move && moment.grade() >= least && filter.seat.is_none_or(|seat| seat == moment.seat)
    };
    let mut listed: Vec<usize> = (0..moments.len()).filter(passes).collect();
    if filter.worst_first {
        listed.sort_by(|&a, &b| moments[b].loss().total_cmp(&moments[a].loss()));
    }
    listed
}
