//! Ranks the plays of a roll and judges the cube: `cargo run --example hint -- 4HPwATDgc/ABMA 31`.

use std::error::Error;
use std::io::{Write, stdout};

use sheshbesh_engine::backgammon::{
    CacheEntry, Dice, Limits, Lookahead, NetEvaluator, Networks, Position, Search, Stakes,
};
use sheshbesh_engine::net::{Game, Kernel, Role, WeightFile};

/// The first layer of the `device` network has this many neurons.
const WIDTH: usize = 224;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let position: Position = arguments.next().map_or(Ok(Position::START), |id| id.parse())?;
    let dice: Dice = arguments.next().as_deref().unwrap_or("31").parse()?;

    let file = WeightFile::read(sheshbesh_weights::DEVICE, Game::Backgammon)?;
    let evaluator = |role| NetEvaluator::<WIDTH>::new(file.network(role)?, Kernel::fastest());
    let networks =
        Networks { main: evaluator(Role::Main)?, pruner: Some(evaluator(Role::Pruner)?) };
    let mut search = Search::new(networks, [CacheEntry::EMPTY; 256]);

    let verdict = search.judge_cube(&position, Stakes::MONEY, Limits::ply(2));
    writeln!(stdout(), "Before the roll: {}", verdict.action())?;
    for play in search.rank_plays(&position, dice, Stakes::MONEY, Limits::ply(2)) {
        writeln!(stdout(), "{:+.3} at {}-ply  {}", play.equity, play.ply, play.candidate.play())?;
    }
    Ok(())
}
