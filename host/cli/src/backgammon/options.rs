//! Options and inputs that several of its commands share.

use std::time::Duration;

use sheshbesh_engine::backgammon::{LONGEST_MATCH, MAX_PLY};
use sheshbesh_learn::internal::DEFAULT_WEIGHTS;
use sheshbesh_play::backgammon::Depth;
use sheshbesh_play::backgammon::game::{Rules, Variant};

#[derive(clap::Args)]
pub struct Search {
    /// Rolls to look ahead; 0 is the network alone
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = plies())]
    ply: u8,
    /// Stop looking ahead after this many rolls a decision, which repeats exactly
    #[arg(long, value_name = "ROLLS")]
    work: Option<u32>,
    /// Stop looking ahead after this many milliseconds a decision
    #[arg(long, value_name = "N")]
    ms: Option<u64>,
}

pub fn plies() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(..=i64::from(MAX_PLY))
}

impl Search {
    pub fn depth(&self) -> Depth {
        let mut depth = Depth::ply(self.ply);
        depth.rolls = self.work;
        depth.time = self.ms.map(Duration::from_millis);
        depth
    }
}

#[derive(clap::Args)]
pub struct Engine {
    /// A built-in network, a .sbw file, a float checkpoint or a folder of classic text weights
    #[arg(long, value_name = "WEIGHTS", default_value = DEFAULT_WEIGHTS)]
    pub weights: String,
    #[command(flatten)]
    search: Search,
    /// Settle close decisions by truncated rollouts, which takes some 25 times as long
    #[arg(long, conflicts_with_all = ["ply", "work"])]
    deep: bool,
    /// Leave races and bear-offs to the network, exactly as a chip does
    #[arg(long)]
    no_bearoff: bool,
}

impl Engine {
    pub fn depth(&self) -> Depth {
        let mut depth = self.search.depth();
        depth.bearoff = !self.no_bearoff;
        depth.deep = self.deep;
        depth
    }
}

#[derive(clap::Args)]
pub struct MoneyRules {
    /// For money: gammons count only once the cube has been turned
    #[arg(long)]
    pub jacoby: bool,
    /// For money: a player who is doubled may redouble at once and keep the cube
    #[arg(long)]
    pub beavers: bool,
}

impl MoneyRules {
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::MONEY;
        rules.jacoby = self.jacoby;
        rules.beavers = self.beavers;
        rules
    }
}

pub fn match_lengths() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(LONGEST_MATCH))
}

pub fn variant(name: &str) -> Result<Variant, String> {
    let names: Vec<String> = Variant::ALL.iter().map(Variant::to_string).collect();
    Variant::named(name).ok_or_else(|| format!("the variants are {}", names.join(", ")))
}
