//! The device's one loop: a request comes, and a reply goes.

mod advice;
mod line;
mod rules;
mod upkeep;

use core::convert::Infallible;

use embedded_io::{Read, Write};

use crate::protocol::{Footprint, Kind, Unit};
use crate::slots::{MappedFlash, Slots};
use crate::{Adviser, Memory, Refusal};
use line::{Line, Silence};

/// What a board supplies besides its serial port and its flash.
pub trait Board {
    /// For people to read.
    const NAME: &str;
    /// What the clock counts.
    const UNIT: Unit;

    /// What it counts in a millisecond, for deadlines. The default is for a 400 MHz chip.
    const PER_MILLISECOND: u32 =
        if matches!(Self::UNIT, Unit::Nanoseconds) { 1_000_000 } else { 400_000 };

    /// A count that only goes up.
    fn clock(&mut self) -> u64;

    /// The firmware's size.
    fn footprint(&self) -> Footprint {
        Footprint::default()
    }

    /// Whether a backgammon search should answer at once, as when a button is pressed.
    fn is_cancelled(&mut self) -> bool {
        false
    }
}

/// What it takes to carry out a request.
#[derive(PartialEq)]
enum Need {
    /// A backgammon network.
    Advice,
    /// Backgammon's rules alone.
    Rules,
    /// The slots of flash.
    Upkeep,
}

fn need(kind: Kind) -> Need {
    use Kind::*;
    match kind {
        Play | Cube | Evaluate | Benchmark | Decide | Review | Accepts => Need::Advice,
        Start | Act | Look | LegalPlays | Targets | ReadId | WriteId => Need::Rules,
        _ => Need::Upkeep,
    }
}

/// Runs the device. It returns only if the serial line closes or cannot be written to.
pub fn serve(serial: impl Read + Write, flash: impl MappedFlash, mut board: impl Board) {
    let mut line = Line::new(serial);
    let mut slots = Slots::new(flash);
    let mut run = || -> Result<Infallible, Silence> {
        line.receive()?;
        loop {
            match need(line.kind()) {
                Need::Upkeep => line.answer(&mut |request, reply| {
                    upkeep::carry_out(request, reply, &mut slots, &mut board)
                })?,
                Need::Rules => line.answer(&mut rules::carry_out)?,
                Need::Advice => advise(&mut line, slots.weights(), &mut board)?,
            }
        }
    };
    let Err(Silence) = run();
}

/// Answers until a request comes that may change the flash which the adviser is reading. Not inlined,
/// so that its memory is then free.
#[inline(never)]
fn advise(
    line: &mut Line<impl Read + Write>,
    weights: Option<&[u8]>,
    board: &mut impl Board,
) -> Result<(), Silence> {
    let mut memory = Memory::EMPTY;
    let mut adviser = Adviser::new(weights.unwrap_or_default(), &mut memory);
    loop {
        match need(line.kind()) {
            Need::Upkeep => return Ok(()),
            Need::Rules => line.answer(&mut rules::carry_out)?,
            Need::Advice => line.answer(&mut |request, reply| match &mut adviser {
                Ok(adviser) => advice::carry_out(request, reply, adviser, board),
                Err(fault) => Err(weights.map_or(Refusal::NoWeights, |_| (*fault).into())),
            })?,
        }
    }
}
