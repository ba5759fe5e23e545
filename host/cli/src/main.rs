//! The `sheshbesh` program. It reads arguments, joins the other crates together for each command,
//! and puts their results and the terminal game into words.

#[macro_use]
mod output;

mod backgammon;
mod connect6;
mod connection;
mod device;
mod draughts;
mod gomoku;
mod options;
mod pikkpakk;
mod questions;
mod sitting;
mod strategy;
#[cfg(feature = "table")]
mod table;
mod terminal;
mod training;
#[cfg(feature = "table")]
mod workshop;

use std::ffi::OsString;
use std::io;
use std::num::NonZero;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use sheshbesh_play::internal::printable;

/// A backgammon player that teaches itself and runs in integers. Without a command, it opens the
/// 3D table; with the name of a match file, it opens that there.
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
    threads: Option<NonZero<u16>>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Usual(Box<backgammon::Command>),
    /// Teach an opponent at the 3D table, watch it learn, and put it into a chip
    #[cfg(feature = "table")]
    Workshop(workshop::Arguments),
    /// Flash weights into a chip, and ask it questions
    #[command(subcommand)]
    Device(device::Command),
    /// The commands above, for scripts that name their game
    Backgammon(Box<Group<backgammon::Command>>),
    /// International draughts. Without a command, it opens the 3D table
    Draughts(Group<draughts::Command>),
    /// Gomoku, or five in a row. Without a command, it opens the 3D table
    Gomoku(Group<gomoku::Command>),
    /// Connect6. Without a command, it opens the 3D table
    Connect6(Group<connect6::Command>),
    /// Pikk Pakk, also in the browser. Without a command, it opens the 3D table
    Pikkpakk(Group<pikkpakk::Command>),
    /// Print a script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

/// The commands of one game.
#[derive(clap::Args)]
struct Group<C: Subcommand> {
    #[command(subcommand)]
    command: Option<C>,
}

impl<C: Subcommand> Group<C> {
    fn command(self) -> C {
        self.command.unwrap_or_else(Self::usual)
    }

    /// Without a command, the game is played.
    fn usual() -> C {
        #[derive(Parser)]
        struct Alone<C: Subcommand> {
            #[command(subcommand)]
            command: C,
        }
        Alone::parse_from(["", "play"]).command
    }
}

fn run(Arguments { command, json, threads }: Arguments) -> anyhow::Result<()> {
    if let Some(threads) = threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.get().into()).build_global()?;
    }
    match command.unwrap_or_else(|| Command::Usual(Box::new(Group::usual()))) {
        Command::Usual(command) => backgammon::run(*command, json),
        Command::Backgammon(group) => backgammon::run(group.command(), json),
        #[cfg(feature = "table")]
        Command::Workshop(arguments) => workshop::run(arguments),
        Command::Device(command) => device::run(&command, json),
        Command::Draughts(group) => draughts::run(group.command(), json),
        Command::Gomoku(group) => gomoku::run(group.command(), json),
        Command::Connect6(group) => connect6::run(group.command(), json),
        Command::Pikkpakk(group) => pikkpakk::run(group.command(), json),
        Command::Completions { shell } => {
            // Into memory first, since the library panics at a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "sheshbesh", &mut script);
            output::print(String::from_utf8_lossy(&script))
        }
    }
}

fn parse(words: Vec<OsString>) -> Arguments {
    // An XGID without its prefix starts with a hyphen, and would be taken for an option.
    let words =
        words.into_iter().map(|word| match word.to_str().and_then(|text| text.split_once(':')) {
            Some((board, _))
                if board.len() == 26 && board.starts_with('-') && !board.contains('=') =>
            {
                OsString::from_iter(["XGID=".into(), word])
            }
            _ => word,
        });
    let words: Vec<_> = words.collect();
    Arguments::try_parse_from(&words).unwrap_or_else(|error| {
        // The message quotes the word that is wrong, which may be the name of anyone's file.
        let shown = words.iter().map(|word| printable(&word.to_string_lossy()).into_owned());
        Arguments::try_parse_from(shown).err().unwrap_or(error).exit()
    })
}

/// Whether a lone argument is meant as a file, and not as a command, an option or a mistyped one.
#[cfg(feature = "table")]
fn is_file_name(word: &std::ffi::OsStr) -> bool {
    let path = std::path::Path::new(word);
    let is_command = Arguments::command().find_subcommand(word).is_some() || word == "help";
    let is_option = word.as_encoded_bytes().starts_with(b"-");
    !is_command && !is_option && (path.is_file() || path.extension().is_some())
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
    #[cfg(feature = "table")]
    if words.len() == 2 && is_file_name(&words[1]) {
        words.splice(1..1, ["play".into(), "--open".into()]);
    }
    let Err(error) = run(parse(words)) else { return ExitCode::SUCCESS };
    // A reader that has seen enough, as `head` does, needs no complaint.
    if error
        .downcast_ref::<io::Error>()
        .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
    {
        note!("error: {error:#}");
        #[cfg(feature = "table")]
        sheshbesh_shell::internal::alert(&format!("{error:#}"));
    }
    ExitCode::FAILURE
}
