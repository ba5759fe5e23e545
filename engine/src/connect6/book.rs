//! Looking a position up in an opening book, however it is turned or mirrored.

use super::{Connect6, SIZE};
use crate::lines::{Field, Point};
use crate::net::format::BookEntry;

impl Connect6 {
    /// A book holds the first six turns, which place this many stones.
    pub const BOOK_STONES: u16 = 11;

    /// The lowest key among the eight reflections of the position, and a way that gives it.
    fn least_reflection(&self) -> ([u32; 2], u8) {
        let key = |way| {
            let stones =
                self.lines.points().filter_map(|point| Some((point, self.lines.on(point)?)));
            let key = stones.fold(0, |key, (point, colour)| {
                key ^ Field::key_of(point.reflected(SIZE, way), colour)
            });
            ([(key >> 32) as u32, key as u32], way)
        };
        (1..8).map(key).fold(key(0), Ord::min)
    }

    pub(super) fn look_up(&self, book: &[BookEntry]) -> Option<Point> {
        let (key, way) = (!book.is_empty() && self.lines.stones() < Self::BOOK_STONES)
            .then(|| self.least_reflection())?;
        let entry = book[book.binary_search_by_key(&key, |entry| entry.key).ok()?];
        let is_meant = |point: &Point| u32::from(point.reflected(SIZE, way).0) == entry.chosen;
        self.lines
            .points()
            .find(is_meant)
            .filter(|&point| self.winner.is_none() && self.lines.is_free(point))
    }
}

/// The entry of a book that has `point` played on `board`.
pub fn book_entry(board: &Connect6, point: Point) -> BookEntry {
    let (key, way) = board.least_reflection();
    BookEntry { key, chosen: point.reflected(SIZE, way).0.into() }
}
