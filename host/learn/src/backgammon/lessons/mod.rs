//! What backgammon's two networks learn from.

mod ranking;
mod rivals;

use sheshbesh_engine::backgammon::Position;
use sheshbesh_engine::internal::backgammon::inputs::{Encoding, Rows};

pub(crate) use ranking::Ranking;
pub(crate) use rivals::{Example, Rivals};

use super::brain::OUTPUTS;

/// What each output adds to the equity.
const WORTH: [f32; OUTPUTS] = [2.0, 1.0, 1.0, -1.0, -1.0];

/// The inputs of some positions that are much alike: the first one's, and how the others differ.
#[derive(Clone, Debug)]
struct Alike {
    rows: Rows,
    swaps: Vec<[u16; 2]>,
    /// Where each position's end in `swaps`.
    ends: Vec<u16>,
}

impl Alike {
    fn new<'p>(encoding: Encoding, positions: impl Iterator<Item = &'p Position>) -> Self {
        let mut all = positions.map(|position| encoding.rows(position));
        let rows = all.next().expect("a lesson has a position");
        let mut alike = Self { rows, swaps: Vec::new(), ends: vec![0] };
        let mut counts = vec![0; encoding.inputs()];
        for other in all {
            let removed = difference(&alike.rows, &other, &mut counts);
            let added = difference(&other, &alike.rows, &mut counts);
            alike.swaps.extend(removed.into_iter().zip(added).map(<[u16; 2]>::from));
            alike.ends.push(alike.swaps.len() as u16);
        }
        alike
    }

    fn swaps(&self, position: usize) -> &[[u16; 2]] {
        let start = self.ends[position.saturating_sub(1)];
        &self.swaps[start.into()..self.ends[position].into()]
    }
}

/// The `rows` that `others` lack, counting repeats. It works in `counts`, which it leaves at zero.
fn difference(rows: &Rows, others: &Rows, counts: &mut [i8]) -> Rows {
    others.iter().for_each(|&row| counts[usize::from(row)] += 1);
    let mut left = rows.clone();
    left.retain(|&row| {
        counts[usize::from(row)] -= 1;
        counts[usize::from(row)] < 0
    });
    rows.iter().chain(others).for_each(|&row| counts[usize::from(row)] = 0);
    left
}
