//! What a player can type in the terminal.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use sheshbesh_engine::backgammon::Win;
use sheshbesh_play::backgammon::game::Action;

pub const HELP: &str = "
  24/18 13/9      move; also 24-18, bar/22, 6/off, 8/5(2), or just 24 18 13 9
  Enter, roll     roll the dice
  double          offer the cube; answer one with take, pass or beaver
  resign [KIND]   offer to give up a single game, a gammon or a backgammon
  hint            the best plays, or the cube action; then its number makes a play
  rollout         play the alternatives out
  undo            take back your last choice; the dice stay the same
  retype          with real dice, take back the last roll and type it again
  tutor           turn warnings before a blunder on or off
  analyze [FILE]  your mistakes so far; with a file name, as a web page
  save FILE       write the match as a .mat file, or as .json to go on with
  board, mirror   draw the board again, or the other way round
  position        the position as a GNUbg ID and an XGID
  quit            leave; the game is saved after every move";

pub enum Request<'a> {
    /// A bare Enter: whatever comes next without a choice.
    Proceed,
    Cube(Action),
    Resign(Win),
    Hint,
    Rollout,
    Undo,
    Retype,
    Tutor,
    Analyze(Option<PathBuf>),
    Save(PathBuf),
    Board,
    Mirror,
    Position,
    Help,
    /// A play, dice, or the number of a hint.
    Numbers(&'a str),
}

impl<'a> Request<'a> {
    pub fn read(line: &'a str) -> Result<Self> {
        let (word, rest) =
            line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let file = crate::terminal::typed_path(rest);
        Ok(match (word.to_ascii_lowercase().as_str(), rest.to_ascii_lowercase().as_str()) {
            ("" | "r" | "roll", "") => Self::Proceed,
            // The whole word, so that nobody doubles or gives up by a slip of the finger.
            ("double" | "redouble", "") => Self::Cube(Action::Double),
            ("t" | "take" | "accept", "") => Self::Cube(Action::Take),
            ("pass" | "drop", "") => Self::Cube(Action::Pass),
            ("beaver", "") => Self::Cube(Action::Beaver),
            ("resign", "" | "1" | "single" | "game") => Self::Resign(Win::Single),
            ("resign", "2" | "gammon") => Self::Resign(Win::Gammon),
            ("resign", "3" | "backgammon") => Self::Resign(Win::Backgammon),
            ("resign", _) => bail!("resign a single, a gammon or a backgammon"),
            ("h" | "hint", "") => Self::Hint,
            ("rollout", "") => Self::Rollout,
            ("u" | "undo", "") => Self::Undo,
            ("retype", "") => Self::Retype,
            ("tutor", "") => Self::Tutor,
            ("analyze" | "analyse", _) => Self::Analyze(file),
            ("save" | "export", _) => {
                Self::Save(file.context("name a file, as in: save match.mat")?)
            }
            ("board", "") => Self::Board,
            ("mirror", "") => Self::Mirror,
            ("position" | "id", "") => Self::Position,
            ("?" | "help", _) => Self::Help,
            _ if line.contains(|c: char| c.is_ascii_digit()) => Self::Numbers(line),
            _ => bail!("{line:?} is not a move or a command; help lists them"),
        })
    }
}
