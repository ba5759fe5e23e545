//! Checks a person's play checker by checker, as an electronic board would from its sensors:
//! `cargo run --example sensors`.

use std::error::Error;
use std::io::{Write, stdout};

use sheshbesh_engine::backgammon::game::{Action, Draft, Rules, Seat, Situation};

/// Where each checker was lifted, and where it was set down.
const SENSED: [(u8, u8); 3] = [(24, 19), (24, 18), (18, 13)];

fn main() -> Result<(), Box<dyn Error>> {
    let rolled = Situation::start(Rules::MONEY).after(Action::Open(Seat::First, "65".parse()?))?;
    let mut draft = Draft::new(&rolled).ok_or("there are no dice to play")?;
    for (from, to) in SENSED {
        let targets = draft.targets(from);
        match draft.make(from, to) {
            Some(_) => writeln!(stdout(), "{from}/{to}: dice left {:?}", draft.dice_left())?,
            None => writeln!(stdout(), "{from}/{to}: put it back, or on one of {targets:?}")?,
        }
    }
    let play = draft.finished().ok_or("the play is not whole")?;
    writeln!(stdout(), "{play} leaves {}", rolled.after(play)?.position())?;
    Ok(())
}
