//! `duel`: one player against another.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use sheshbesh_learn::internal::{DEFAULT_WEIGHTS, Weights};
use sheshbesh_play::Estimate;
use sheshbesh_play::backgammon::duel::{Duel, DuelResult};
use sheshbesh_play::backgammon::formats;
use sheshbesh_play::backgammon::game::{Rules, Variant};
use sheshbesh_play::internal::DeviceSpec;
use sheshbesh_play::internal::backgammon::PlayerSpec;

use super::options::{MoneyRules, match_lengths, plies, variant};
use super::players::Contestant;
use super::text::narration;
use crate::connection::Image;
use crate::options::{claim_any, game_counts};
use crate::output::{progress_bar, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// Weights, gnubg, or a device (qemu, sim:FLASHFILE, port:PORT), which may end in a ply, as in
    /// gnubg:0; or random, dummy, or a level
    #[arg(value_name = "A")]
    first: String,
    /// The opponent, likewise
    #[arg(value_name = "B")]
    second: String,
    /// The ply of a player that names none
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = plies())]
    ply: u8,
    /// Games, or matches, to play; each set of dice is used twice, with the seats swapped
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = game_counts())]
    games: u64,
    /// Play for money with the cube, instead of without
    #[arg(long)]
    cube: bool,
    /// Play matches to this many points
    #[arg(long = "match", value_name = "POINTS", value_parser = match_lengths(), conflicts_with_all = ["cube", "jacoby", "beavers"])]
    length: Option<u32>,
    #[command(flatten)]
    money: MoneyRules,
    /// backgammon, nackgammon, or tavla, which has no cube and no triple win
    #[arg(long, default_value_t, value_parser = variant)]
    variant: Variant,
    /// Also give the result with the luck taken out, which is slower and several times sharper
    #[arg(long)]
    luck: bool,
    /// Write one match, or all the money games, as a .mat file, with dice that are not mirrored
    #[arg(long, value_name = "FILE", conflicts_with = "luck")]
    save: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    image: Image,
    /// Fixes the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments, json: bool) -> Result<()> {
    let wants_cube = arguments.cube || arguments.money.jacoby || arguments.money.beavers;
    ensure!(!wants_cube || arguments.variant != Variant::Tavla, "tavla has no cube");
    let mut rules = match arguments.length {
        Some(length) => Rules::match_to(length)?,
        None if wants_cube => arguments.money.rules(),
        None => Rules::CUBELESS,
    };
    rules.variant = arguments.variant;
    let rules = rules.checked()?;
    let first_spec = PlayerSpec::parse(&arguments.first, arguments.ply)?;
    let second_spec = PlayerSpec::parse(&arguments.second, arguments.ply)?;
    let names = [first_spec.to_string(), second_spec.to_string()];
    let is_emulated = |spec| matches!(spec, &PlayerSpec::Device(DeviceSpec::Qemu, _));
    let image = arguments.image.path(is_emulated(&first_spec) || is_emulated(&second_spec))?;
    let first = Contestant::new(&first_spec, arguments.seed, image)?;
    let second = Contestant::new(&second_spec, !arguments.seed, image)?;
    let first = || first.player(rules);
    let second = || second.player(rules);
    let judge = Weights::load(DEFAULT_WEIGHTS)?;
    let mut duel = Duel::new(rules, arguments.games, arguments.seed);
    duel.judge = arguments.luck.then_some(&judge);

    if let Some(file) = claim_any(&arguments.save, arguments.force)? {
        let bar = if rules.is_match() {
            indicatif::ProgressBar::hidden()
        } else {
            progress_bar(2 * duel.pairs, "games")
        };
        let record = duel.record([&first, &second], names, &|| bar.inc(1))?;
        bar.finish_and_clear();
        file.save(formats::write_mat(&record)?)?;
        let data = json!({ "games": record.games().len(), "score": record.now().score() });
        return report(json, &data, || narration::score(record.names(), record.now()));
    }
    let count = 2 * duel.pairs;
    let bar = progress_bar(count, if rules.is_match() { "matches" } else { "games" });
    let result = duel.run([&first, &second], &|| bar.inc(1))?;
    bar.finish_and_clear();
    let mut data = serde_json::to_value(result)?;
    data["names"] = json!(names);
    data["games"] = json!(count);
    data["rules"] = json!(rules);
    report(json, &data, || describe(&names, rules, count, &result))
}

fn describe(
    [first, second]: &[String; 2],
    rules: Rules,
    count: u64,
    result: &DuelResult,
) -> String {
    let interval = |estimate: Estimate| match rules.is_match() {
        true => format!(
            "{:.1}% ± {:.1}% of the matches",
            50.0 + 50.0 * estimate.mean,
            50.0 * estimate.margin()
        ),
        false => format!("{:+.4} ± {:.4} points a game", estimate.mean, estimate.margin()),
    };
    let kind = match rules.length {
        0 => format!("{} games", if rules.cube { "cubeful money" } else { "cubeless" }),
        length => format!("matches to {length}"),
    };
    let mut text =
        format!("{first} against {second}: {count} {kind}, mirrored dice, 95% intervals\n");
    text += &format!("  result          {}\n", interval(result.plain));
    if let Some(adjusted) = result.luck_adjusted {
        text += &format!("  without luck    {}\n", interval(adjusted));
    }
    if !rules.is_match() {
        text += &format!("  games won       {:.1}%\n", 100.0 * result.win_rate);
    }
    text + &format!(
        "  time thinking   {:.1} s against {:.1} s",
        result.seconds[0], result.seconds[1]
    )
}
