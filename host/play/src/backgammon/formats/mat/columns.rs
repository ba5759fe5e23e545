//! Whose cell is whose.
//!
//! Two actions in a row are the left player's and then the right's, however they are spaced. A cell
//! by itself is measured against the rows of its own game, and is left open if mail, a web page or
//! an editor may have moved it. The replay then goes by the order of turns and by the score.

use super::cells::{Cell, Content, Row};
use crate::backgammon::formats::transcript::Whose;
use crate::backgammon::game::Seat;

/// How far past the rows' numbers a cell of the left column may start.
const LEFT_SLACK: usize = 5;
/// No left cell starts this far past them.
const NARROWEST_COLUMN: usize = 12;

/// How a line is spaced.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    indent: usize,
    /// Tabs before its first letter, or its first roll.
    leading_tabs: usize,
    /// Whether more than one space stands anywhere between its words.
    has_gap: bool,
}

impl Spacing {
    pub fn of(line: &str, expanded: &str) -> Self {
        let after_number =
            line.split_once(')').filter(|(number, _)| number.trim().parse::<u32>().is_ok());
        let text = after_number.map_or(line, |(_, rest)| rest).trim_start();
        Self {
            indent: expanded.len() - expanded.trim_start().len(),
            leading_tabs: line[..line.len() - text.len()].matches('\t').count(),
            has_gap: expanded.trim().contains("  "),
        }
    }
}

/// Where one game's columns are.
pub(super) struct Layout {
    left: usize,
    right: usize,
    heading: Spacing,
    keeps_gaps: bool,
    keeps_indents: bool,
}

impl Layout {
    /// `second_name` is the column of the right player's name in the heading.
    pub fn of<'g>(
        heading: Spacing,
        second_name: usize,
        rows: impl Iterator<Item = (&'g Row, Spacing)> + Clone,
    ) -> Self {
        let margins = rows.clone().filter_map(|(row, _)| row.margin);
        let right_cells = rows.clone().filter_map(|(row, _)| Some(pair(row)?[1].column));
        let mut spacings = rows.map(|(_, spacing)| spacing);
        Self {
            left: margins.min().unwrap_or(heading.indent + "  1)".len()),
            right: right_cells.min().unwrap_or(second_name),
            heading,
            keeps_gaps: heading.has_gap || spacings.clone().any(|spacing| spacing.has_gap),
            keeps_indents: spacings.any(|spacing| spacing.indent != heading.indent),
        }
    }

    /// Whose a row's cell is, with the left player in the first seat.
    pub fn whose(&self, row: &Row, index: usize, spacing: Spacing) -> Whose {
        let next = row.cells.get(index + 1).map(|cell| &cell.content);
        match (index, &row.cells[index].content, next) {
            (0 | 1, ..) if pair(row).is_some() => Whose::Sure(Seat::BOTH[index]),
            (0, Content::Wins(_), Some(Content::Loses(_))) => Whose::Seems(Seat::First),
            // Backgammon Galaxy starts a line with "Losses", whoever has lost.
            (0, Content::Loses(_), _) if row.margin.is_none() => Some(self.by_place(row, spacing))
                .filter(|whose| whose.seat() == Some(Seat::Second))
                .unwrap_or_default(),
            (0, ..) => self.by_place(row, spacing),
            (1, ..) if self.by_place(row, spacing).seat() != Some(Seat::Second) => {
                Whose::Seems(Seat::Second)
            }
            _ => Whose::Unknown,
        }
    }

    fn by_place(&self, row: &Row, spacing: Spacing) -> Whose {
        let offset = row.cells[0].column.saturating_sub(row.margin.unwrap_or(self.left));
        let width = self.right.saturating_sub(self.left);
        // A single tab may have taken the place of any number of spaces.
        let is_spaced_as_written = self.keeps_gaps
            && (self.keeps_indents || row.margin.is_some())
            && spacing.leading_tabs <= self.heading.leading_tabs;
        if offset >= NARROWEST_COLUMN.max(2 * width / 3) {
            Whose::Seems(Seat::Second)
        } else if offset <= LEFT_SLACK.max(width / 5) && is_spaced_as_written {
            Whose::Seems(Seat::First)
        } else {
            Whose::Unknown
        }
    }
}

pub(super) fn is_action(cell: &Cell) -> bool {
    matches!(cell.content, Content::Action(_) | Content::Double(_) | Content::NoRoll)
}

/// The two actions of a row that has just two.
pub(super) fn pair(row: &Row) -> Option<&[Cell; 2]> {
    let actions = row.cells.iter().filter(|cell| is_action(cell)).count();
    row.cells.first_chunk().filter(|cells| actions == 2 && cells.iter().all(is_action))
}
