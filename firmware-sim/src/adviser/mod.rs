//! The engine with its working memory, answering questions.

mod benchmark;
mod judge;

use core::sync::atomic::{AtomicBool, Ordering};

use heapless::Vec;
use sheshbesh_engine::backgammon::{CacheEntry, Dice, Limits, Lookahead, Networks, Search};
use sheshbesh_engine::internal::backgammon::WIDEST_ON_A_CHIP;
use sheshbesh_engine::net::{WeightsError, Workspace};

use crate::Refusal;
use crate::game::{NO_MORE_GAMES, Referee, review, written};
use crate::protocol::{
    Action, JudgedMove, MOST_PLAYS, Match, Odds, Question, Review, Strength, Verdict,
};
use judge::{AtWork, Judge};

/// What an adviser works in, with a network whose first layer has up to 256 neurons.
pub struct Memory([Workspace<WIDEST_ON_A_CHIP>; 2]);

impl Memory {
    /// Memory that has not been used.
    pub const EMPTY: Self = Self([Workspace::EMPTY; 2]);
}

/// The same for any network.
#[cfg(feature = "wide")]
pub struct WideMemory([Workspace<{ sheshbesh_engine::net::MAX_WIDTH }>; 2]);

#[cfg(feature = "wide")]
impl WideMemory {
    /// Memory that has not been used.
    pub const EMPTY: Self = Self([Workspace::EMPTY; 2]);
}

/// Answers questions with weights that stay where they are.
pub struct Adviser<'w>(Networks<Judge<'w>>);

impl<'w> Adviser<'w> {
    /// Checks a `.sbw` file, which must start at a multiple of 4.
    #[inline(never)]
    pub fn new(weights: &'w [u8], memory: &'w mut Memory) -> Result<Self, WeightsError> {
        Judge::open(weights, &mut memory.0, Judge::Integer).map(Self)
    }

    /// The same for a network of any width.
    #[cfg(feature = "wide")]
    pub fn wide(weights: &'w [u8], memory: &'w mut WideMemory) -> Result<Self, WeightsError> {
        Judge::open(weights, &mut memory.0, Judge::Wide).map(Self)
    }

    /// The best plays of the question's dice, best first; never none.
    pub fn plays(&mut self, question: &Question) -> Result<Vec<JudgedMove, MOST_PLAYS>, Refusal> {
        let mut plays = Vec::new();
        // No list is longer.
        let mut keep = |play| _ = plays.push(play);
        self.at(question.strength(), &mut || false).plays(question, &mut keep)?;
        Ok(plays)
    }

    /// The cube decision of the player on roll.
    pub fn cube(&mut self, question: &Question) -> Result<Verdict, Refusal> {
        self.at(question.strength(), &mut || false).cube(question)
    }

    /// The chances of the player on roll, before rolling.
    pub fn evaluate(&mut self, question: &Question) -> Result<Odds, Refusal> {
        Ok(self.cube(question)?.odds)
    }

    /// For one search at this strength. It asks `should_stop` at least once in 21 rolls, and once
    /// that says yes, gives the best answer that it has. The 0-ply answer is always worked out.
    pub fn at<'a>(
        &'a mut self,
        strength: Strength,
        should_stop: &'a mut dyn FnMut() -> bool,
    ) -> Consultation<'a, 'w> {
        Consultation { networks: &mut self.0, strength, should_stop }
    }
}

/// An adviser that is about to search.
pub struct Consultation<'a, 'w> {
    networks: &'a mut Networks<Judge<'w>>,
    strength: Strength,
    should_stop: &'a mut dyn FnMut() -> bool,
}

type ChipSearch<'a, 'w> = Search<AtWork<'a, 'w>, [CacheEntry; 0]>;

impl Consultation<'_, '_> {
    /// The same without a level's mistakes, which have no place in judging a person.
    fn fair(mut self) -> Result<Self, Refusal> {
        self.strength.ply = self.strength.read()?.1;
        self.strength.level = 0;
        Ok(self)
    }

    /// Hands `ask` a search, its ply, and the limits at any ply.
    #[inline(always)]
    fn search<T>(
        self,
        ask: impl for<'a> FnOnce(&mut ChipSearch, u8, &dyn Fn(u8) -> Limits<'a>) -> T,
    ) -> Result<T, Refusal> {
        let Self { networks, strength, should_stop } = self;
        let (level, ply) = strength.read()?;
        let is_stopped = AtomicBool::new(false);
        let out_of_time = || is_stopped.load(Ordering::Relaxed);
        let main = AtWork {
            judge: &mut networks.main,
            noise: level.filter(|level| level.is_noisy()).map(|level| (level, strength.seed)),
            watch: Some((should_stop, &is_stopped)),
        };
        let pruner =
            networks.pruner.as_mut().map(|judge| AtWork { judge, noise: None, watch: None });
        let limits = |ply| strength.limits(ply).until(&out_of_time);
        Ok(ask(&mut Search::new(Networks { main, pruner }, []), ply, &limits))
    }

    /// Calls `visit` with each of [`Adviser::plays`]. The question's ply and work are not used.
    #[inline(never)]
    pub fn plays(
        self,
        question: &Question,
        visit: &mut dyn FnMut(JudgedMove),
    ) -> Result<(), Refusal> {
        let (position, stakes) = question.read()?;
        let dice = Dice::new(question.dice[0], question.dice[1])?;
        let top = usize::from(question.top);
        self.search(|search, ply, limits| {
            let mut plays = Vec::new();
            search.rank_into(&position, dice, stakes, limits(ply).listing(top), &mut plays);
            plays.iter().take(top.max(1)).for_each(|play| visit(play.into()));
        })
    }

    /// As [`Adviser::cube`], likewise.
    #[inline(never)]
    pub fn cube(self, question: &Question) -> Result<Verdict, Refusal> {
        let (position, stakes) = question.read()?;
        self.search(|search, ply, limits| {
            Verdict::new(&search.judge_cube(&position, stakes, limits(ply)), stakes)
        })
    }

    /// What it would do next in a match, for whichever seat is to act. That may be to roll, or to go
    /// on to the next game. It accepts every beaver by rolling.
    #[inline(never)]
    pub fn decide(self, game: &Match) -> Result<Action, Refusal> {
        let now = Referee::open(game)?.now()?;
        if now.match_winner().is_some() {
            return Err(NO_MORE_GAMES);
        }
        self.search(|search, ply, limits| written(now.decide(search, limits(ply)), &now))
    }

    /// What an action would lose, if it were taken now. A roll stands for not doubling. A play takes two
    /// searches at each ply, and the limit of work is for each.
    #[inline(never)]
    pub fn review(self, game: &Match, action: &Action) -> Result<Review, Refusal> {
        let referee = Referee::open(game)?;
        let now = referee.now()?;
        let action = referee.read(action)?;
        now.after(action)?;
        self.fair()?.search(|search, ply, limits| review(search, &now, action, ply, limits))
    }

    /// Whether a resignation pays as much as playing on would.
    #[inline(never)]
    pub fn accepts(self, game: &Match, resignation: &Action) -> Result<bool, Refusal> {
        let now = Referee::open(game)?.now()?;
        let (loser, win) = resignation.resignation()?;
        self.fair()?
            .search(|search, ply, limits| now.accepts_resignation(search, limits(ply), loser, win))
    }
}
