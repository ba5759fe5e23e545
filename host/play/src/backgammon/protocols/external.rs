//! Serving as GNU Backgammon's external player.

use std::io::{self, BufRead, Write};

use super::fibs::{self, Question};
use crate::backgammon::game::{Action, Rules};
use crate::backgammon::players::{Player, decide};
use crate::lines::Lines;

/// Answers gnubg's boards until it hangs up. Its boards do not name the Jacoby rule or beavers,
/// so `money` does.
///
/// A board that cannot be read ends the connection with an error, because gnubg would take any
/// reply for a move and silently forfeit it.
///
/// # Errors
/// If reading or writing fails, a board cannot be read, or the player fails.
pub fn serve_external(
    input: impl BufRead,
    mut output: impl Write,
    player: &mut dyn Player,
    money: Rules,
) -> io::Result<()> {
    for line in Lines(input) {
        let line = line?;
        if line.is_empty() {
            continue;
        }
        let unreadable =
            |cause| io::Error::other(format!("cannot read the board {line:?}: {cause}"));
        let action = match fibs::read(&line, money).map_err(unreadable)? {
            Question::Decide(situation) => decide(player, &situation).map_err(io::Error::other)?,
            // A pass would be right only at an equity far below any at which the cube is turned.
            Question::Redoubled => Some(Action::Take),
        };
        let reply = match action {
            Some(Action::Play(candidate)) => {
                let steps = candidate
                    .play()
                    .steps()
                    .iter()
                    .map(|step| format!("{}/{}", step.from, step.to));
                steps.collect::<Vec<_>>().join(" ")
            }
            Some(Action::Double) => "double".into(),
            Some(Action::Take) => "take".into(),
            Some(Action::Beaver) => "beaver".into(),
            Some(Action::Pass) => "drop".into(),
            _ => "roll".into(),
        };
        output.write_all((reply + "\n").as_bytes())?;
        output.flush()?;
    }
    Ok(())
}
