//! The commands of backgammon, a file for each, and the game in a terminal.

mod analyze;
mod audit;
mod bench;
mod classic;
mod clients;
mod dice;
mod duel;
pub mod hint;
mod history;
mod label;
mod moves;
pub mod options;
pub mod play;
mod players;
mod quantize;
mod question;
mod replay;
mod rollout;
mod serve;
mod show;
#[cfg(feature = "table")]
mod table;
mod text;
mod train;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a match or for money
    Play(play::Arguments),
    /// List the legal plays of a roll
    Moves(question::Question),
    /// Rank the plays of a roll or, without dice, judge the cube
    Hint(hint::Arguments),
    /// Draw a position, and give its GNUbg ID and XGID
    Show(question::Question),
    /// Play a position out many times
    Rollout(rollout::Arguments),
    /// Find the mistakes and the luck in match files
    Analyze(analyze::Arguments),
    /// Keep your matches, and see how your play changes and where it loses
    History(history::Arguments),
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
    Screenshot(table::Screenshot),
    /// Time the drawing of the 3D table
    #[cfg(feature = "table")]
    BenchTable(table::Bench),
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
    /// Speak the UBGI protocol on standard input and output
    Ubgi(serve::Ubgi),
    /// Serve as GNU Backgammon's external player
    External(serve::External),
}

pub fn run(command: Command, json: bool) -> anyhow::Result<()> {
    match command {
        Command::Play(arguments) => play::run(arguments),
        Command::Moves(arguments) => moves::run(&arguments, json),
        Command::Hint(arguments) => hint::run(&arguments, json),
        Command::Show(arguments) => show::run(&arguments, json),
        Command::Rollout(arguments) => rollout::run(&arguments, json),
        Command::Analyze(arguments) => analyze::run(&arguments, json),
        Command::History(arguments) => history::run(&arguments, json),
        Command::Replay(arguments) => replay::run(&arguments, json),
        Command::Dice(arguments) => dice::run(&arguments, json),
        Command::Duel(arguments) => duel::run(&arguments, json),
        Command::Bench(arguments) => bench::run(&arguments, json),
        #[cfg(feature = "table")]
        Command::Screenshot(arguments) => table::screenshot(&arguments, json),
        #[cfg(feature = "table")]
        Command::BenchTable(arguments) => table::bench(&arguments, json),
        Command::Train(arguments) => train::run(&arguments, json),
        Command::Quantize(arguments) => quantize::run(&arguments, json),
        Command::Audit(arguments) => audit::run(&arguments, json),
        Command::Label(arguments) => label::run(&arguments, json),
        Command::Shards(arguments) => label::check(&arguments, json),
        Command::Classic(command) => classic::run(&command, json),
        Command::Ubgi(arguments) => serve::ubgi(&arguments),
        Command::External(arguments) => serve::external(&arguments),
    }
}
