//! Timing an adviser in games against itself.

use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use sheshbesh_engine::backgammon::Dice;
use sheshbesh_engine::internal::format::CRC;

use super::Adviser;
use crate::Refusal;
use crate::protocol::{Benchmark, Question, Timing};

impl Adviser<'_> {
    /// Times whole decisions, from the question as it arrives to the answer.
    #[inline(never)]
    pub(crate) fn benchmark(
        &mut self,
        benchmark: &Benchmark,
        clock: &mut dyn FnMut() -> u64,
    ) -> Result<Timing, Refusal> {
        let mut question = benchmark.question;
        let mut timing = Timing::default();
        let (start, _) = question.read()?;
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(benchmark.seed.into());
        let mut position = start;
        let mut digest = CRC.digest();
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
            let mut best = None;
            self.at(asked.strength(), &mut || false)
                .plays(&asked, &mut |play| _ = best.get_or_insert(play))?;
            let best = best.unwrap_or_default();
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
