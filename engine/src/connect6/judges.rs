//! The original's two evaluations: by a table of values, and by a small network over the shapes.

use super::Shape;
use super::shapes::SHAPES;
use crate::lines::{Lines, View};
use crate::net::{LayeredNetwork, WeightFile, WeightsError};
use crate::strategy::{Colour, bits};

/// An evaluation for [`Connect6::search`](super::Connect6::search).
pub trait Judge {
    /// What the stones are worth to a side that is about to place two.
    fn value(&mut self, lines: &Lines, to_move: Colour) -> i32;
}

/// One colour's shapes by [`Shape`], and then its windows by their stones, from 0 to 6.
type Counts = [i16; 21];

/// How many shapes and windows each side has. It looks again only at lines that have changed.
#[derive(Clone, Debug)]
pub struct Census {
    seen: [[u32; 3]; 160],
    counts: [Counts; 2],
}

impl Default for Census {
    fn default() -> Self {
        Self { seen: [[0, 0, !0]; _], counts: [[0; _]; 2] }
    }
}

impl Census {
    /// The number that names the network's inputs in a weight file.
    pub const ENCODING: u16 = 2;
    /// How many inputs there are.
    pub const INPUTS: usize = 64;

    /// Counts these stones.
    pub fn take(&mut self, lines: &Lines) {
        for (seen, now) in self.seen.iter_mut().zip(lines.all()).filter(|(seen, now)| seen != now) {
            for (colour, counts) in self.counts.iter_mut().enumerate() {
                count(counts, seen[colour], seen[1 - colour] | seen[2], -1);
                count(counts, now[colour], now[1 - colour] | now[2], 1);
            }
            *seen = *now;
        }
    }

    /// How many groups of stones have this shape.
    pub fn shapes(&self, colour: Colour, shape: Shape) -> u16 {
        self.counts[colour.index()][shape as usize] as u16
    }

    /// The sixteen inputs that are on: for the side to move and then the other, whether it has 0, 1,
    /// 2, or 3 and more of each of eight kinds of shape.
    pub fn inputs(&self, to_move: Colour) -> impl Iterator<Item = usize> {
        use Shape::*;
        const KINDS: [&[Shape]; 8] =
            [&[L4, L5, Dw], &[D4, D5], &[L3], &[S3], &[D3], &[L2], &[D2], &[L1]];
        let kinds = [to_move, to_move.other()]
            .into_iter()
            .flat_map(|colour| KINDS.map(|kind| (colour, kind)));
        (0..).step_by(4).zip(kinds).map(|(first, (colour, kind))| {
            first
                + usize::from(
                    kind.iter().map(|&shape| self.shapes(colour, shape)).sum::<u16>().min(3),
                )
        })
    }
}

/// Stones that share a window with the one before are one group, whose shape is its best.
fn count(counts: &mut Counts, own: u32, blocked: u32, sign: i16) {
    let mut group = None;
    for bit in bits(own.into()) {
        let view = View::at(own, blocked, bit);
        let shape = SHAPES[view.index()];
        let follows = !(view.0 >> 6).is_power_of_two();
        if let Some(best) = group.take_if(|_| !follows) {
            counts[usize::from(best)] += sign;
        }
        group = group.max(Some(shape));
    }
    if let Some(best) = group {
        counts[usize::from(best)] += sign;
    }
    let spread = |set: u32| (0..6).fold(0, |starts, step| starts | set >> step);
    for start in bits((spread(own) & !spread(blocked)).into()) {
        counts[14 + (own >> start & 63).count_ones() as usize] += sign;
    }
}

/// The static evaluation: the sum of the values of a side's shapes and windows, less the other's.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// By [`Shape`].
    pub shapes: [i32; 14],
    /// By the stones in a window, from 1 to 6.
    pub windows: [i32; 6],
    census: Census,
}

impl Judge for Values {
    fn value(&mut self, lines: &Lines, to_move: Colour) -> i32 {
        self.census.take(lines);
        let [own, other] =
            [to_move, to_move.other()].map(|colour| &self.census.counts[colour.index()]);
        let values = self.shapes.iter().chain(&[0]).chain(&self.windows).zip(own.iter().zip(other));
        let sum: i64 =
            values.map(|(&value, (own, other))| i64::from(value) * i64::from(own - other)).sum();
        sum.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32
    }
}

/// The learned evaluation: a logistic 64-18-1 network, in integers.
#[derive(Clone, Debug)]
pub struct ShapeNetwork<'w>(LayeredNetwork<'w>, Census);

impl<'w> ShapeNetwork<'w> {
    /// The network of a file that holds one.
    pub fn of(file: &WeightFile<'w>) -> Result<Self, WeightsError> {
        match file.layered_network()? {
            network if network.encoding() != Census::ENCODING => {
                Err(WeightsError::UnknownEncoding(network.encoding()))
            }
            network if network.inputs() == Census::INPUTS => {
                Ok(Self(network.clone(), Census::default()))
            }
            _ => Err(WeightsError::Malformed("its inputs do not fit its encoding")),
        }
    }
}

impl Judge for ShapeNetwork<'_> {
    fn value(&mut self, lines: &Lines, to_move: Colour) -> i32 {
        self.1.take(lines);
        self.0.forward(self.1.inputs(to_move).map(|input| (input, 1))).saturating_mul(128)
    }
}
