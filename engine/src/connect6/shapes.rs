//! The fourteen shapes that a line can have, matched as bit patterns.
//!
//! A *window* is six points in a row without an enemy stone. One with four stones is a *threat*,
//! since the next turn would fill it.

use crate::lines::{Class, Levels, VIEWS, View, class_of};

/// What some stones on a line amount to, from the least to the most. A live shape needs two stones
/// to stop, or grows into the next live one with one more; a sleeping one does with two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Shape {
    /// There is no room for six.
    V,
    D1,
    L1,
    D2,
    L2,
    D3,
    S3,
    L3,
    D4,
    L4,
    D5,
    L5,
    /// Two stones cannot stop it.
    Dw,
    /// Six.
    C6,
}

use Shape::*;

impl Shape {
    /// From the least to the most.
    pub const ALL: [Self; 14] = [V, D1, L1, D2, L2, D3, S3, L3, D4, L4, D5, L5, Dw, C6];
}

/// The most stones in any window through the middle, and the stones that it takes to stop the threats.
const fn windows(view: View) -> (i32, u8) {
    let mut most = 0;
    let mut needed = 0;
    let mut stopped = -6;
    let mut start = -view.room()[0];
    while start <= 0 && start + 5 <= view.room()[1] {
        let mut stones = 6;
        let mut last_free = start;
        let mut step = start;
        while step < start + 6 {
            if view.is_free(step) {
                stones -= 1;
                last_free = step;
            }
            step += 1;
        }
        // A threat's last free point stops the most of those after it.
        if stones >= 4 && stopped < start {
            needed += 1;
            stopped = last_free;
        }
        most = if stones > most { stones } else { most };
        start += 1;
    }
    (most, needed)
}

/// The shape of each view, with a stone in its middle.
#[allow(long_running_const_eval, reason = "it takes a second or two")]
pub(super) static SHAPES: [u8; VIEWS] = {
    let mut table = [0; VIEWS];
    let mut needs = [[0; 2]; VIEWS];
    let mut index = VIEWS;
    while index > 0 {
        index -= 1;
        let view = View(index as u16);
        if !view.is_possible() {
            continue;
        }
        // `needs` has the stones needed against it now, and against the best that one more makes.
        let (stones, needed) = windows(view);
        let mut grown = 0;
        let mut twice = 0;
        let mut step = -5;
        while step <= 5 {
            if view.is_free(step) {
                let next = view.with(step).index();
                grown = if table[next] > grown { table[next] } else { grown };
                twice = if needs[next][1] > twice { needs[next][1] } else { twice };
                needs[index][1] =
                    if needs[next][0] > needs[index][1] { needs[next][0] } else { needs[index][1] };
            }
            step += 1;
        }
        needs[index][0] = needed;
        table[index] = match (stones, needed) {
            (6, _) => C6,
            (_, 3..) => Dw,
            (5, 2) => L5,
            (5, _) => D5,
            (4, 2) => L4,
            (4, _) => D4,
            (3, _) if needs[index][1] >= 2 => L3,
            (3, _) if twice >= 2 => S3,
            (3, _) => D3,
            (2, _) if grown == L3 as u8 => L2,
            (2, _) => D2,
            (1, _) if grown == L2 as u8 => L1,
            (1, _) => D1,
            _ => V,
        } as u8;
    }
    table
};

/// Level 6 is a point of a threat, and 7 one that makes six. Where it takes three stones to stop a
/// shape, a window has five.
pub(super) const LEVELS: Levels = (&SHAPES, &[0, 0, 0, 0, 1, 2, 2, 3, 4, 5, 6, 6, 6, 7, 0, 0]);

/// The lowest classes of points that make a three; a threat; two threats; five; and six.
pub(super) const THREE: Class = class_of([2, 0, 0]);
pub(super) const FOUR: Class = class_of([4, 0, 0]);
pub(super) const TWO_THREATS: Class = class_of([4, 4, 0]);
pub(super) const FIVE: Class = class_of([6, 0, 0]);
pub(super) const SIX: Class = class_of([7, 0, 0]);
