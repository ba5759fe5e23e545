//! Measuring one opponent against another. Every opening is played with both colours, and the pair
//! is one sample.

use std::collections::HashSet;
use std::time::Instant;

use parking_lot::Mutex;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use serde::Serialize;
use sheshbesh_engine::strategy::{Colour, LOGIT, Outcome};

use super::{Engine, Game, Limit, Network, Player, Record};
use crate::statistics::Tally;
use crate::{Estimate, PlayerError};

/// Makes an opponent. Each thread has its own, and one that fails is made afresh.
pub type Entrant<'a, G> = &'a (dyn Fn() -> Result<Box<dyn Player<G> + 'a>, PlayerError> + Sync);

/// Up to `count` different openings of random moves, in which `judge` gives neither side more than
/// about two thirds of the points.
pub fn random_openings<G: Game>(
    start: &G,
    judge: Option<Network<G>>,
    count: usize,
    seed: u64,
) -> Vec<Record<G>> {
    let mut judge = judge.map(|network| Engine::new(network, Limit::nodes(3000)));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut seen = HashSet::new();
    let attempts = (0..200 * count).filter_map(|attempt| {
        let mut opening = Record::new(start.clone());
        // Longer ones are tried once the short ones may have run out.
        for _ in 0..G::OPENING_MOVES + attempt / (40 * count) * 2 {
            opening.push(opening.now().random_move(&mut rng)?).ok()?;
        }
        let is_new = opening.outcome().is_none() && seen.insert(opening.now().pack());
        let is_even = |judge: &mut Engine<G>| {
            judge.analyse(opening.now()).is_some_and(|thought| thought.score.abs() < 3 * LOGIT / 4)
        };
        (is_new && judge.as_mut().is_none_or(is_even)).then_some(opening)
    });
    attempts.take(count).collect()
}

/// What one opponent's moves have cost.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Effort {
    pub moves: u64,
    pub seconds: f64,
    /// As the opponent itself counts them.
    pub nodes: u64,
}

/// How the first opponent did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct DuelResult {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Its share of the points, from 0 to 1.
    pub score: Estimate,
    /// Half the width of its 95% interval.
    pub margin: f64,
    /// The same as a difference in Elo, and the ends of the 95% interval; within ±1200.
    pub elo: [f64; 3],
    /// For each opponent, why it forfeited each game that it did.
    pub forfeits: [Vec<String>; 2],
    pub effort: [Effort; 2],
    /// The games that were played to their end, if some were and some were not.
    pub without_forfeits: Option<Standing>,
}

/// How the first opponent did in some of the games, with the figures of a [`DuelResult`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Standing {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: Estimate,
    pub margin: f64,
    pub elo: [f64; 3],
}

impl Standing {
    /// Each sample is as many games as the others.
    fn of<'p>(samples: impl Iterator<Item = &'p [Played]>) -> Self {
        let mut tally = Tally::default();
        let mut counts = [0; 3];
        for games in samples {
            let points: u8 = games.iter().map(|game| game.points).sum();
            tally.add(f64::from(points) / (2 * games.len()) as f64);
            games.iter().for_each(|game| counts[usize::from(game.points)] += 1);
        }
        let score = tally.estimate();
        let [losses, draws, wins] = counts;
        // Where all samples have ended much alike, the rule of three still leaves room for doubt.
        let margin = score.margin().max(1.5 / score.samples as f64).min(1.0);
        let elo = [0.0, -margin, margin].map(|offset| {
            let share = (score.mean + offset).clamp(0.001, 0.999);
            // Adding zero turns -0 into 0.
            (400.0 * (share / (1.0 - share)).log10()).round() + 0.0
        });
        Self { wins, draws, losses, score, margin, elo }
    }
}

/// The terms of a duel.
pub struct Duel<'a, G: Game> {
    /// Each is played twice.
    pub openings: &'a [Record<G>],
    /// Is given each game as it ends, with the colour of the first opponent.
    pub played: &'a (dyn Fn(&Record<G>, Colour) + Sync),
}

#[derive(Default)]
struct Played {
    points: u8,
    forfeit: Option<(usize, String)>,
    effort: [Effort; 2],
}

type Seats<'a, G> = [Option<Box<dyn Player<G> + 'a>>; 2];

impl<G: Game> Duel<'_, G> {
    /// Plays on the threads of the rayon pool. An opponent that hangs, dies or moves illegally
    /// loses that game. It is an error only if one cannot be started.
    pub fn run(&self, entrants: [Entrant<G>; 2]) -> Result<DuelResult, PlayerError> {
        let idle = Mutex::new(Vec::new());
        let play_pair = |opening| {
            let spare = idle.lock().pop();
            let mut seats = spare.unwrap_or([None, None]);
            let pair = Colour::BOTH.map(|colour| self.play(opening, colour, &mut seats, entrants));
            idle.lock().push(seats);
            pair.into_iter().collect::<Result<Vec<_>, _>>()
        };
        let pairs: Vec<_> =
            self.openings.par_iter().with_max_len(1).map(play_pair).collect::<Result<_, _>>()?;
        let games = pairs.iter().flatten();
        let mut forfeits = [Vec::new(), Vec::new()];
        let mut effort = [Effort::default(); 2];
        for game in games.clone() {
            game.forfeit.iter().for_each(|(player, why)| forfeits[*player].push(why.clone()));
            for (sum, more) in effort.iter_mut().zip(game.effort) {
                sum.moves += more.moves;
                sum.seconds += more.seconds;
                sum.nodes = sum.nodes.saturating_add(more.nodes);
            }
        }
        // Forfeits break pairs up, so here each game is a sample.
        let played_out = games.clone().filter(|game| game.forfeit.is_none());
        let is_mixed = (1..games.count()).contains(&played_out.clone().count());
        let without_forfeits = is_mixed.then(|| Standing::of(played_out.map(std::slice::from_ref)));
        let Standing { wins, draws, losses, score, margin, elo } =
            Standing::of(pairs.iter().map(Vec::as_slice));
        Ok(DuelResult {
            wins,
            draws,
            losses,
            score,
            margin,
            elo,
            forfeits,
            effort,
            without_forfeits,
        })
    }

    fn play<'a>(
        &self,
        opening: &Record<G>,
        colour: Colour,
        seats: &mut Seats<'a, G>,
        entrants: [Entrant<'a, G>; 2],
    ) -> Result<Played, PlayerError> {
        let mut game = opening.clone();
        let mut played = Played::default();
        let ready = |player: usize| match seats[player].take() {
            Some(mut seated) => seated.new_game().map(|()| seated).or_else(|_| entrants[player]()),
            None => entrants[player](),
        };
        let [first, second] = [0, 1].map(ready);
        let mut players = [first?, second?];
        while game.outcome().is_none() {
            let mover = game.now().to_move();
            let started = Instant::now();
            let player = usize::from(mover != colour);
            let choice = players[player].choose(&game);
            let effort = &mut played.effort[player];
            effort.moves += 1;
            effort.seconds += started.elapsed().as_secs_f64();
            effort.nodes =
                effort.nodes.saturating_add(choice.as_ref().map_or(0, |choice| choice.nodes));
            if let Err(why) = choice
                .map_err(|why| why.0)
                .and_then(|choice| game.push(choice.chosen).map_err(|why| why.0))
            {
                game.declare(Outcome::Won(mover.other()));
                played.forfeit = Some((player, why));
            }
        }
        for (player, mut seated) in players.into_iter().enumerate() {
            let is_sound = played.forfeit.as_ref().is_none_or(|forfeit| forfeit.0 != player);
            seats[player] = (is_sound && seated.game_over(&game).is_ok()).then_some(seated);
        }
        (self.played)(&game, colour);
        Ok(Played {
            points: game.outcome().map_or(1, |outcome| outcome.points_for(colour)),
            ..played
        })
    }
}
