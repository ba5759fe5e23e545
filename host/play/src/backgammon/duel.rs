//! Measuring one player against another.
//!
//! Every set of dice is played twice, with the seats swapped, and the pair is one sample. A judge
//! can also take the luck out of each result.

use std::time::Instant;

use parking_lot::Mutex;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::Serialize;
use sheshbesh_engine::backgammon::Dice;

use super::game::{Action, GameError, Phase, Record, Rules, Seat, Situation, dice_for, opening};
use super::players::{Player, decide};
use super::study::Luck;
use super::{Analyst, Brain, Depth};
use crate::statistics::Tally;
use crate::{Estimate, PlayerError};

/// Pairs that are added up at a time, which keeps memory flat and the order of adding fixed.
const BATCH: u64 = 256;

/// Makes a player. Each thread has its own.
pub type Entrant<'a> = &'a (dyn Fn() -> Result<Box<dyn Player + Send + 'a>, PlayerError> + Sync);

/// The terms of a duel.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Duel<'a> {
    /// Money games, or matches.
    pub rules: Rules,
    /// Half the number of games or matches.
    pub pairs: u64,
    /// Fixes the dice.
    pub seed: u64,
    /// The network that measures luck, if it is to be taken out.
    pub judge: Option<&'a dyn Brain>,
}

/// How the first player did: in points a game, or from -1 for losing every match to 1.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct DuelResult {
    /// The bare results.
    pub plain: Estimate,
    /// The results with the luck taken out, if there was a judge.
    pub luck_adjusted: Option<Estimate>,
    /// The share of games or matches won.
    pub win_rate: f64,
    /// The time that each player spent deciding.
    pub seconds: [f64; 2],
}

struct Table<'a> {
    players: [Box<dyn Player + Send + 'a>; 2],
    judge: Option<Analyst<'a>>,
    seconds: [f64; 2],
}

/// One game or match, for the first player.
struct Played {
    value: f64,
    luck: f64,
}

impl<'a> Duel<'a> {
    /// A duel of at least `count` games or matches, with no judge.
    pub fn new(rules: Rules, count: u64, seed: u64) -> Self {
        Self { rules, pairs: count.div_ceil(2), seed, judge: None }
    }

    /// Plays on the threads of the rayon pool. `advance` is told of each game or match done.
    ///
    /// # Errors
    /// If a player cannot be started, or fails to answer.
    pub fn run(
        &self,
        entrants: [Entrant<'a>; 2],
        advance: &(dyn Fn() + Sync),
    ) -> Result<DuelResult, PlayerError> {
        let threads = rayon::current_num_threads().min(self.pairs.max(1) as usize);
        let idle =
            Mutex::new((0..threads).map(|_| self.table(entrants)).collect::<Result<Vec<_>, _>>()?);
        let idle_tables = || idle.lock();
        let play_pair = |round| {
            let spare = idle_tables().pop();
            let mut table = spare.map_or_else(|| self.table(entrants), Ok)?;
            let mut play = |seat| self.play(&mut table, round, seat).inspect(|_| advance());
            let pair = [play(Seat::First)?, play(Seat::Second)?];
            idle_tables().push(table);
            Ok(pair)
        };
        let [mut plain, mut adjusted, mut wins] = [Tally::default(); 3];
        for first in (0..self.pairs).step_by(BATCH as usize) {
            let rounds = (first..self.pairs.min(first + BATCH)).into_par_iter();
            for [one, other] in rounds.map(play_pair).collect::<Result<Vec<_>, PlayerError>>()? {
                plain.add((one.value + other.value) / 2.0);
                adjusted.add((one.value - one.luck + other.value - other.luck) / 2.0);
                wins.add(f64::from(u8::from(one.value > 0.0) + u8::from(other.value > 0.0)) / 2.0);
            }
        }
        let seconds =
            [0, 1].map(|player| idle_tables().iter().map(|table| table.seconds[player]).sum());
        let luck_adjusted = self.judge.map(|_| adjusted.estimate());
        Ok(DuelResult {
            plain: plain.estimate(),
            luck_adjusted,
            win_rate: wins.estimate().mean,
            seconds,
        })
    }

    /// One money session of all the games, or one match, with the first player in the first seat.
    /// Its dice are not mirrored, so it is for study and not for measuring.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn record(
        &self,
        entrants: [Entrant<'a>; 2],
        names: [String; 2],
        advance: &dyn Fn(),
    ) -> Result<Record, PlayerError> {
        let mut table = Self { judge: None, ..*self }.table(entrants)?;
        let mut record = Record::new(names, Situation::start(self.rules));
        for game in 0.. {
            let mut rng = dice_for(self.seed, 0, game);
            while record.now().outcome().is_none() {
                let action = table.act(record.now(), Seat::First, &mut rng)?;
                record.current().push(action).map_err(broke_the_rules)?;
            }
            advance();
            if !self.rules.is_match() && game + 1 >= 2 * self.pairs || record.next_game().is_err() {
                break;
            }
        }
        Ok(record)
    }

    fn table(&self, [first, second]: [Entrant<'a>; 2]) -> Result<Table<'a>, PlayerError> {
        let judge = self.judge.map(|brain| Analyst::alone(brain, Depth::ply(0)));
        Ok(Table { players: [first()?, second()?], judge, seconds: [0.0; 2] })
    }

    /// One game or match, with the first player in `seat`.
    fn play(&self, table: &mut Table, round: u64, seat: Seat) -> Result<Played, PlayerError> {
        let mut now = Situation::start(self.rules);
        let mut luck = 0.0;
        for game in 0.. {
            let mut rng = dice_for(self.seed, round, game);
            while now.outcome().is_none() {
                let action = table.act(&now, seat, &mut rng)?;
                let measured = table.judge.as_mut().and_then(|judge| Luck::of(judge, &now, action));
                luck += measured.map_or(0.0, |luck| luck.value_to(seat));
                now = now.after(action).map_err(broke_the_rules)?;
            }
            match now.next_game().filter(|_| self.rules.is_match()) {
                Some(next) => now = next,
                None => break,
            }
        }
        let [own, other] = [seat, seat.other()].map(|seat| f64::from(now.score()[seat.index()]));
        Ok(Played {
            value: if self.rules.is_match() { (own - other).signum() } else { own - other },
            luck,
        })
    }
}

impl Table<'_> {
    /// The next action, with the first player in `seat`.
    fn act(
        &mut self,
        now: &Situation,
        seat: Seat,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<Action, PlayerError> {
        let player = usize::from(now.to_act() != seat);
        let started = Instant::now();
        let decision = decide(self.players[player].as_mut(), now)?;
        self.seconds[player] += started.elapsed().as_secs_f64();
        Ok(decision.unwrap_or_else(|| {
            if now.phase() == Phase::Opening { opening(rng) } else { Action::Roll(Dice::roll(rng)) }
        }))
    }
}

fn broke_the_rules(cause: GameError) -> PlayerError {
    PlayerError(format!("a player broke the rules: {cause}"))
}
