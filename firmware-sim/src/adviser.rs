//! The engine with its working memory, answering questions.

use heapless::Vec;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use sheshbesh_engine::backgammon::classic::ClassicEvaluator;
use sheshbesh_engine::backgammon::{
    CacheEntry, Candidate, Chances, Dice, Equity, Evaluation, Evaluator, Lookahead, NetEvaluator,
    Networks, Play, Position, Search,
};
use sheshbesh_engine::internal::backgammon::Prices;
use sheshbesh_engine::net::{Game, Kernel, Role, WeightFile, WeightsError, Workspace};

use crate::Refusal;
use crate::protocol::{Benchmark, CRC, JudgedMove, MOST_PLAYS, Odds, Question, Timing, Verdict};

/// The most first-layer neurons for which there is memory.
const WIDEST: usize = 256;

/// What an adviser works in.
pub struct Memory(Workspace<WIDEST>, Workspace<WIDEST>);

impl Memory {
    /// Memory that has not been used.
    pub const EMPTY: Self = Self(Workspace::EMPTY, Workspace::EMPTY);
}

#[allow(clippy::large_enum_variant, reason = "there is no heap")]
enum Judge<'w> {
    Integer(NetEvaluator<'w, WIDEST, &'w mut Workspace<WIDEST>>),
    Classic(ClassicEvaluator<'w>),
    #[cfg(feature = "float")]
    Float(sheshbesh_engine::backgammon::FloatEvaluator<'w, WIDEST>),
}

impl Judge<'_> {
    fn evaluator(&mut self) -> &mut dyn Evaluator {
        match self {
            Self::Integer(evaluator) => evaluator,
            Self::Classic(evaluator) => evaluator,
            #[cfg(feature = "float")]
            Self::Float(evaluator) => evaluator,
        }
    }
}

impl Evaluator for Judge<'_> {
    fn prepare(&mut self, position: &Position) {
        self.evaluator().prepare(position);
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.evaluator().after(candidate)
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        self.evaluator().assess(candidate)
    }

    fn score(&mut self, prepared: &Position, plays: &[Play], prices: &Prices, out: &mut [Equity]) {
        self.evaluator().score(prepared, plays, prices, out);
    }
}

/// Answers questions with weights that stay where they are.
pub struct Adviser<'w>(Search<Judge<'w>, [CacheEntry; 0]>);

impl<'w> Adviser<'w> {
    /// Checks a `.sbw` file, which must start at a multiple of 4.
    pub fn new(
        weights: &'w [u8],
        Memory(for_main, for_pruner): &'w mut Memory,
    ) -> Result<Self, WeightsError> {
        let file = WeightFile::read(weights, Game::Backgammon)?;
        let integer = |network, memory| {
            NetEvaluator::within(network, Kernel::fastest(), memory).map(Judge::Integer)
        };
        let main = match file.float_network() {
            None => match ClassicEvaluator::of(&file)? {
                Some(classic) => Judge::Classic(classic),
                None => integer(file.network(Role::Main)?, for_main)?,
            },
            #[cfg(feature = "float")]
            Some(network) => {
                Judge::Float(sheshbesh_engine::backgammon::FloatEvaluator::new(network)?)
            }
            #[cfg(not(feature = "float"))]
            Some(_) => return Err(WeightsError::Unquantized),
        };
        let pruner = file
            .network(Role::Pruner)
            .ok()
            .map(|network| integer(network, for_pruner))
            .transpose()?;
        Ok(Self(Search::new(Networks { main, pruner }, [])))
    }

    /// The best plays of the question's dice, best first; never none.
    pub fn plays(&mut self, question: &Question) -> Result<Vec<JudgedMove, MOST_PLAYS>, Refusal> {
        let (position, stakes, limits) = question.read()?;
        let dice = Dice::new(question.dice[0], question.dice[1])?;
        let plays = self.0.rank_plays(&position, dice, stakes, limits);
        Ok(plays.iter().take(question.top.max(1).into()).map(JudgedMove::from).collect())
    }

    /// The cube decision of the player on roll.
    pub fn cube(&mut self, question: &Question) -> Result<Verdict, Refusal> {
        let (position, stakes, limits) = question.read()?;
        Ok(Verdict::new(&self.0.judge_cube(&position, stakes, limits), stakes))
    }

    /// The chances of the player on roll, before rolling.
    pub fn evaluate(&mut self, question: &Question) -> Result<Odds, Refusal> {
        Ok(self.cube(question)?.odds)
    }

    /// Times whole decisions, from the question as it arrives to the answer.
    pub(crate) fn benchmark(
        &mut self,
        benchmark: &Benchmark,
        clock: &mut dyn FnMut() -> u64,
    ) -> Result<Timing, Refusal> {
        let mut question = benchmark.question;
        let mut timing = Timing::default();
        let crc = CRC;
        let (start, ..) = question.read()?;
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(benchmark.seed.into());
        let mut position = start;
        let mut digest = crc.digest();
        let mut unforced = 0;
        let period = u32::from(benchmark.skip) + 1;
        // From some starts no roll ever leaves a choice.
        for _ in 0..8 * u64::from(period) * u64::from(benchmark.decisions) + 64 {
            if timing.decisions >= u32::from(benchmark.decisions) {
                break;
            }
            let dice = Dice::roll(&mut rng);
            let mut plays = 0;
            position.for_each_play(dice, |_| plays += 1);
            question.on_roll = position.on_roll().counts();
            question.waiting = position.waiting().counts();
            question.dice = [dice.high(), dice.low()];
            unforced += u32::from(plays > 1);
            let is_timed = plays > 1 && unforced.is_multiple_of(period);
            let asked = if is_timed { question } else { Question { ply: 0, ..question } };
            let started = clock();
            let best = self.plays(&asked)?[0];
            if is_timed {
                let taken = clock().wrapping_sub(started);
                timing.total = timing.total.wrapping_add(taken);
                timing.worst = timing.worst.max(taken);
                timing.decisions += 1;
                digest.update(bytemuck::bytes_of(&best));
            }
            let next = best.legal_in(&position, dice).map(|play| *play.candidate.result());
            position = next.filter(|next| next.ending().is_none()).unwrap_or(start);
        }
        Ok(Timing { fingerprint: digest.finalize(), ..timing })
    }
}
