//! Ranges of columns.

use std::ops::Range;

pub(super) fn overlap(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    let start = one.start.max(other.start);
    start..one.end.min(other.end).max(start)
}

pub(super) fn widen(range: &mut Range<usize>, by: &Range<usize>) {
    let start = if Range::is_empty(range) { by.start } else { range.start.min(by.start) };
    *range = start..range.end.max(by.end);
}
