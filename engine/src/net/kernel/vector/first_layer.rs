//! A first layer's sums, for as many neurons as fit in registers.

use super::Vector;
use crate::net::kernel::Rows;

/// `N` vectors of first-layer sums, from neuron `first` on.
///
/// # Safety
/// Those neurons must exist in `rows` and `start`.
#[inline(always)]
pub(super) unsafe fn first_layer<V: Vector, const N: usize>(
    rows: &Rows,
    start: &[i16],
    moved: &[[u16; 2]],
    added: &[u16],
    first: usize,
) -> [V; N] {
    let lanes = 2 * V::PAIRS;
    // SAFETY: `Rows::start` gives the start of a whole row, and the caller keeps within its width.
    unsafe {
        let weights = rows.weights().as_ptr().add(first);
        let mut sums = [V::zero(); N];
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = V::load(start.as_ptr().add(first + index * lanes));
        }
        for &[out, into] in moved {
            let out = weights.add(rows.start(out));
            let into = weights.add(rows.start(into));
            for (index, sum) in sums.iter_mut().enumerate() {
                let at = index * lanes;
                *sum = sum.add16(V::widen(into.add(at)).sub16(V::widen(out.add(at))));
            }
        }
        for &row in added {
            let row = weights.add(rows.start(row));
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum = sum.add16(V::widen(row.add(index * lanes)));
            }
        }
        sums
    }
}
