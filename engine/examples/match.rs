//! Two levels play a match to three points, with nothing but the engine: `cargo run --example match`.

use std::error::Error;
use std::io::{Write, stdout};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::game::{Action, Level, Phase, Rules, Seat, Situation};
use sheshbesh_engine::backgammon::{CacheEntry, Dice, Limits, NetEvaluator, Networks, Search};
use sheshbesh_engine::net::{Game, Kernel, Role, WeightFile};

/// The first layer of the `device` network has this many neurons.
const WIDTH: usize = 224;
const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let file = WeightFile::read(sheshbesh_weights::DEVICE, Game::Backgammon)?;
    let seat = |name| -> Result<_, Box<dyn Error>> {
        let level = Level::named(name).ok_or("there is no such level")?;
        let network = NetEvaluator::<WIDTH>::new(file.network(Role::Main)?, Kernel::fastest())?;
        let networks = Networks { main: level.misjudging(network, SEED), pruner: None };
        Ok((level, Search::new(networks, [CacheEntry::EMPTY; 64])))
    };
    let mut seats = [seat("casual")?, seat("expert")?];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED);

    let mut game = Some(Situation::start(Rules::match_to(3)?));
    while let Some(mut now) = game {
        while now.outcome().is_none() {
            let (level, search) = &mut seats[now.to_act().index()];
            let decided = now.decide(search, Limits::ply(level.ply()));
            let action = decided.unwrap_or_else(|| throw(&now, &mut rng));
            writeln!(stdout(), "{level:8}{action}")?;
            now = now.after(action)?;
        }
        let [casual, expert] = now.score();
        writeln!(stdout(), "casual {casual}, expert {expert}\n")?;
        game = now.next_game();
    }
    Ok(())
}

/// The engine never throws dice: they are the caller's.
fn throw(now: &Situation, rng: &mut Xoshiro256PlusPlus) -> Action {
    if now.phase() == Phase::Opening {
        let winner = if rng.random() { Seat::First } else { Seat::Second };
        Action::Open(winner, Dice::opening(rng))
    } else {
        Action::Roll(Dice::roll(rng))
    }
}
