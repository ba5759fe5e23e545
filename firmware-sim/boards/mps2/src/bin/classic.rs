//! The least that plays backgammon: the `classic` weights, built in, behind a serial line. A line
//! with a Position ID and a roll, such as `4HPwATDgc/ABMA 31`, is answered with a play.

#![no_std]
#![no_main]

use sheshbesh_engine::backgammon::classic::ClassicEvaluator;
use sheshbesh_engine::backgammon::{Evaluator, Play};
use sheshbesh_engine::net::{Game, WeightFile};
use sheshbesh_firmware::embedded_io::{Read, Write};

#[cortex_m_rt::entry]
fn main() -> ! {
    let file = WeightFile::read(sheshbesh_weights::CLASSIC, Game::Backgammon);
    let player = file.and_then(|file| ClassicEvaluator::of(&file)).ok().flatten();
    let mut player = player.expect("the weights are built in");
    let mut uart = sheshbesh_mps2::uart::open();
    let mut line = [0; 32];
    let mut length = 0;
    loop {
        let mut byte = [0];
        _ = uart.read(&mut byte);
        if !b"\r\n".contains(&byte[0]) {
            length = line.len().min(length + 1);
            line[length - 1] = byte[0];
        } else if length > 0 {
            _ = match answer(&mut player, &line[..core::mem::take(&mut length)]) {
                Some(play) => write!(uart, "{play}\r\n"),
                None => write!(uart, "error: give a Position ID, a space and a roll\r\n"),
            };
        }
    }
}

fn answer(player: &mut ClassicEvaluator, line: &[u8]) -> Option<Play> {
    let (position, dice) = str::from_utf8(line).ok()?.split_once(' ')?;
    Some(*player.best_play(&position.parse().ok()?, dice.parse().ok()?).0.play())
}
