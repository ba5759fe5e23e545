//! The `sheshbesh` program: arguments and printing. The work is done by the other crates.

mod commands;
mod connect6;
mod connection;
mod draughts;
mod gomoku;
mod options;
mod output;
mod pikkpakk;
mod questions;
mod strategy;
mod text;
mod training;

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    analyze, audit, bench, classic, device, dice, duel, hint, label, moves, play, quantize, replay,
    rollout, serve, show, train,
};

/// A backgammon player that teaches itself and runs in integers. Without a command, it opens the
/// 3D table.
#[derive(Parser)]
#[command(name = "sheshbesh", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print results as JSON, one object a line
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 101)]
    threads: Option<NonZero<u8>>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match or for money
    Play(play::Arguments),
    /// List the legal plays of a roll
    Moves(moves::Arguments),
    /// Rank the plays of a roll or, without dice, judge the cube
    Hint(hint::Arguments),
    /// Draw a position, and give its GNUbg ID and XGID
    Show(show::Arguments),
    /// Play a position out many times
    Rollout(rollout::Arguments),
    /// Find the mistakes and the luck in a match file
    Analyze(analyze::Arguments),
    /// Check every move of a match file and give the score, or convert it to .mat
    Replay(replay::Arguments),
    /// List the rolls that a game's seed fixed
    Dice(dice::Arguments),
    /// Measure one player against another
    Duel(duel::Arguments),
    /// Time every kernel, and print a fingerprint of its decisions
    Bench(bench::Arguments),
    /// Picture a position on the 3D table
    #[cfg(feature = "table")]
    Screenshot(commands::table::Screenshot),
    /// Time the drawing of the 3D table
    #[cfg(feature = "table")]
    BenchTable(commands::table::Bench),
    /// Teach a network by self-play
    Train(train::Arguments),
    /// Round a checkpoint into a .sbw file for the engine
    Quantize(quantize::Arguments),
    /// Find the kinds of position in which a network loses its equity
    Audit(audit::Arguments),
    /// Write labelled boards for training, as shards that many machines can share out
    Label(label::Arguments),
    /// Check a folder of shards, and name those that are missing, damaged or duplicated
    Shards(label::Check),
    /// Teach the network of 2002, as it was done then
    #[command(subcommand)]
    Classic(classic::Command),
    /// Flash weights into a chip, and ask it questions
    #[command(subcommand)]
    Device(device::Command),
    /// Speak the UBGI protocol on standard input and output
    Ubgi(serve::Ubgi),
    /// Serve as GNU Backgammon's external player
    External(serve::External),
    /// International draughts. Without a command, it opens the 3D table
    Draughts(strategy::Group<draughts::Command>),
    /// Gomoku, or five in a row. Without a command, it opens the 3D table
    Gomoku(strategy::Group<gomoku::Command>),
    /// Connect6. Without a command, it opens the 3D table
    Connect6(strategy::Group<connect6::Command>),
    /// Pikk Pakk, also in the browser. Without a command, it opens the 3D table
    Pikkpakk(strategy::Group<pikkpakk::Command>),
    /// Print a script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

fn run(Arguments { command, json, threads }: Arguments) -> anyhow::Result<()> {
    if let Some(threads) = threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.get().into()).build_global()?;
    }
    match command.unwrap_or_else(|| Command::Play(play::Arguments::parse_from(["play"]))) {
        Command::Play(arguments) => play::run(arguments),
        Command::Moves(arguments) => moves::run(&arguments, json),
        Command::Hint(arguments) => hint::run(&arguments, json),
        Command::Show(arguments) => show::run(&arguments, json),
        Command::Rollout(arguments) => rollout::run(&arguments, json),
        Command::Analyze(arguments) => analyze::run(&arguments, json),
        Command::Replay(arguments) => replay::run(&arguments, json),
        Command::Dice(arguments) => dice::run(&arguments, json),
        Command::Duel(arguments) => duel::run(&arguments, json),
        Command::Bench(arguments) => bench::run(&arguments, json),
        #[cfg(feature = "table")]
        Command::Screenshot(arguments) => commands::table::screenshot(&arguments, json),
        #[cfg(feature = "table")]
        Command::BenchTable(arguments) => commands::table::bench(&arguments, json),
        Command::Train(arguments) => train::run(&arguments, json),
        Command::Quantize(arguments) => quantize::run(&arguments, json),
        Command::Audit(arguments) => audit::run(&arguments, json),
        Command::Label(arguments) => label::run(&arguments, json),
        Command::Shards(arguments) => label::check(&arguments, json),
        Command::Classic(command) => classic::run(&command, json),
        Command::Device(command) => device::run(&command, json),
        Command::Ubgi(arguments) => serve::ubgi(&arguments),
        Command::External(arguments) => serve::external(&arguments),
        Command::Draughts(group) => draughts::run(group.command(), json),
        Command::Gomoku(group) => gomoku::run(group.command(), json),
        Command::Connect6(group) => connect6::run(group.command(), json),
        Command::Pikkpakk(group) => pikkpakk::run(group.command(), json),
        Command::Completions { shell } => {
            // Into memory first, since the library panics at a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "sheshbesh", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn main() -> ExitCode {
    // Gomocup's managers start an engine by such a name, and give it no arguments.
    let mut words: Vec<_> = std::env::args_os().collect();
    let name = words.first().and_then(|program| std::path::Path::new(program).file_name());
    if words.len() == 1
        && name.is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"))
    {
        words.extend(["gomoku".into(), "gomocup".into()]);
    }
    let Err(error) = run(Arguments::parse_from(words)) else { return ExitCode::SUCCESS };
    // A reader that has seen enough, as `head` does, needs no complaint.
    if error
        .downcast_ref::<io::Error>()
        .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
    {
        eprintln!("error: {error:#}");
    }
    ExitCode::FAILURE
}
