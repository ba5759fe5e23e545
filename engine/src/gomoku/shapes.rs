//! What a stone makes along a line, and what the rules say of that.

use super::Rule;
use crate::lines::{Class, Levels, Lines, Point, VIEWS, View, class_of};
use crate::strategy::Colour;

// An open shape can grow into the next open one, and a closed one only into the next closed one.
// A closed two is 1, and anything less is 0.
const OPEN_TWO: u8 = 2;
const CLOSED_THREE: u8 = 3;
const OPEN_THREE: u8 = 4;
pub(super) const CLOSED_FOUR: u8 = 5;
const OPEN_FOUR: u8 = 6;
const FIVE_IN_A_ROW: u8 = 7;
/// Two fours on one line, as in `x.xxx.x`.
const TWO_FOURS: u8 = 8;
const OVERLINE: u8 = 9;

/// The lowest classes of points that make a closed three and an open two; an open three; a four; a
/// four and an open two; an open four or two fours; and five.
pub(super) const PROMISING: Class = class_of([CLOSED_THREE, OPEN_TWO, 0]);
pub(super) const THREE: Class = class_of([OPEN_THREE, 0, 0]);
pub(super) const FOUR: Class = class_of([CLOSED_FOUR, 0, 0]);
pub(super) const USEFUL_FOUR: Class = class_of([CLOSED_FOUR, OPEN_TWO, 0]);
pub(super) const UNSTOPPABLE: Class = class_of([CLOSED_FOUR, CLOSED_FOUR, 0]);
pub(super) const FIVE: Class = class_of([FIVE_IN_A_ROW, 0, 0]);

/// Each view's shape follows from those of the views with one stone more.
const fn shapes(is_exact: bool) -> [u8; VIEWS] {
    let mut table = [0; VIEWS];
    let mut index = VIEWS;
    while index > 0 {
        index -= 1;
        let view = View(index as u16);
        if !view.is_possible() {
            continue;
        }
        let mut fives = 0;
        let mut best = 0;
        let mut step = -4;
        while step <= 4 {
            match if view.is_free(step) { table[view.with(step).index()] } else { 0 } {
                FIVE_IN_A_ROW => fives += 1,
                TWO_FOURS if !is_exact => best = OPEN_FOUR,
                shape @ ..=OPEN_FOUR if shape > best => best = shape,
                _ => {}
            }
            step += 1;
        }
        table[index] = match (1 + view.adjoining()[0] + view.adjoining()[1], fives) {
            (6.., _) if is_exact => OVERLINE,
            (5.., _) => FIVE_IN_A_ROW,
            (4, 2) => OPEN_FOUR,
            (_, 2..) => TWO_FOURS,
            (_, 1) => CLOSED_FOUR,
            _ => best.saturating_sub(2),
        };
    }
    table
}

static FIVE_OR_MORE: [u8; VIEWS] = shapes(false);
static EXACTLY_FIVE: [u8; VIEWS] = shapes(true);

fn shapes_at(table: &[u8; VIEWS], lines: &Lines, point: Point, colour: Colour) -> [u8; 4] {
    [0, 1, 2, 3].map(|direction| table[lines.view(point, direction, colour).index()])
}

impl Rule {
    pub(super) fn levels(self, colour: Colour) -> Levels {
        const FREE: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, OPEN_FOUR, 0, 0, 0, 0, 0, 0, 0];
        const BOUND: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 0, 0, 0, 0, 0, 0, 0, 0];
        match (self, colour) {
            (Self::ExactlyFive, _) => (&EXACTLY_FIVE, &FREE),
            (Self::Renju, Colour::Black) => (&EXACTLY_FIVE, &BOUND),
            _ => (&FIVE_OR_MORE, &FREE),
        }
    }

    /// Whether a stone on this point is part of a winning line.
    pub(super) fn wins(self, lines: &Lines, point: Point, colour: Colour) -> bool {
        shapes_at(self.levels(colour).0, lines, point, colour).contains(&FIVE_IN_A_ROW)
    }

    /// Whether `colour` may not play on a free point.
    #[inline(always)]
    pub(super) fn forbids(self, lines: &Lines, point: Point, colour: Colour) -> bool {
        (self, colour) == (Self::Renju, Colour::Black)
            && foul(lines, point).unwrap_or_else(|| is_double_three(lines, point))
    }
}

/// Whether a black stone here is forbidden, unless that depends on whether its threes are real.
fn foul(lines: &Lines, point: Point) -> Option<bool> {
    let shapes = shapes_at(&EXACTLY_FIVE, lines, point, Colour::Black);
    let count = |kinds: &[u8]| shapes.iter().filter(|shape| kinds.contains(shape)).count();
    match (count(&[FIVE_IN_A_ROW]), count(&[TWO_FOURS, OVERLINE]), count(&[CLOSED_FOUR, OPEN_FOUR]))
    {
        (1.., ..) => Some(false),
        (_, 1.., _) | (.., 2..) => Some(true),
        _ => (count(&[OPEN_THREE]) < 2).then_some(false),
    }
}

/// Not inlined, or every ply of a search would keep room on the stack for the copy of the board.
#[inline(never)]
fn is_double_three(lines: &Lines, point: Point) -> bool {
    has_two_threes(&mut lines.clone(), point, 0)
}

/// A three is real only if Black may make an open four of it, without that stone making five. Each
/// level of that question needs four more stones, and it is asked ten deep at most.
fn has_two_threes(lines: &mut Lines, point: Point, depth: u8) -> bool {
    let shapes = shapes_at(&EXACTLY_FIVE, lines, point, Colour::Black);
    lines.place(point, Colour::Black);
    let is_real = |&direction: &usize| {
        let view = lines.view(point, direction, Colour::Black);
        [-view.adjoining()[0] - 1, view.adjoining()[1] + 1]
            .into_iter()
            .filter(|&step| view.is_free(step))
            .any(|step| {
                let end = point.step(direction, step);
                let made = shapes_at(&EXACTLY_FIVE, lines, end, Colour::Black);
                made[direction] == OPEN_FOUR
                    && !made.contains(&FIVE_IN_A_ROW)
                    && !foul(lines, end)
                        .unwrap_or_else(|| depth < 10 && has_two_threes(lines, end, depth + 1))
            })
    };
    let threes =
        (0..4).filter(|&direction| shapes[direction] == OPEN_THREE).filter(is_real).count();
    lines.lift(point, Colour::Black);
    threes >= 2
}
