//! Choosing a move with the pointer, a cell at a time.

use anyhow::Result;

use super::furniture::{Cell, Furniture};
use super::table::Table;
use crate::hand::HOVER;
use crate::scene::Lens;
use crate::window::Gesture;

impl<G: Furniture> Table<G> {
    pub(super) fn follow(&mut self, gesture: Gesture, lens: &Lens) -> Result<()> {
        let (Gesture::Hover(pixel) | Gesture::Press(pixel) | Gesture::Release(pixel)) = gesture
        else {
            self.view.guided = None;
            return Ok(());
        };
        self.view.guided = Some((self.sitting.person(), lens.point_at(pixel, HOVER).truncate()));
        let cell = self
            .view
            .grid
            .cell_at(lens.point_at(pixel, 0.4 * G::size(&self.view.grid).y).truncate());
        match (gesture, cell.filter(|_| self.view.is_idle())) {
            (Gesture::Press(_), Some(cell)) => self.click(cell, true),
            // The end of a drag counts as a second click.
            (Gesture::Release(_), Some(cell))
                if self.chosen.last().is_some_and(|&last| last != cell) =>
            {
                self.click(cell, false)
            }
            _ => Ok(()),
        }
    }

    /// The legal moves that begin with the cells chosen so far, each with all of its cells.
    fn candidates(&self) -> Vec<(G::Move, Vec<Cell>)> {
        let board = self.sitting.record.now();
        let moves = board
            .moves()
            .into_iter()
            .filter(|_| self.may_move())
            .map(|legal| (legal, board.clicks(legal)));
        moves.filter(|(_, cells)| cells.starts_with(&self.chosen)).collect()
    }

    pub(super) fn offer(&mut self) {
        let (candidates, board, next) =
            (self.candidates(), self.sitting.record.now(), self.chosen.len());
        let marks = &mut self.view.marks;
        marks.arrows = candidates
            .iter()
            .filter_map(|(legal, _)| board.arrow(&self.view.grid, *legal))
            .collect();
        // Where there is a choice of a few pieces only, as when a capture is due, they are shown.
        marks.targets =
            candidates.iter().filter_map(|(_, cells)| cells.get(next).copied()).collect();
        if next == 0 && (candidates.len() > 4 || !marks.arrows.is_empty()) {
            marks.targets.clear();
        }
        marks.chosen.clone_from(&self.chosen);
    }

    /// A cell may be a move's next, or its last if that leaves no doubt; or it may start afresh.
    fn click(&mut self, cell: Cell, may_start: bool) -> Result<()> {
        let (candidates, next) = (self.candidates(), self.chosen.len());
        let only = |fits: &dyn Fn(&[Cell]) -> bool| {
            let mut fitting = candidates.iter().filter(|(_, cells)| fits(cells));
            fitting.next().filter(|_| fitting.next().is_none()).map(|(legal, _)| *legal)
        };
        let leads_on = candidates.iter().any(|(_, cells)| cells.get(next) == Some(&cell));
        let whole = only(&|cells| cells[next.min(cells.len())..] == [cell]);
        let by_its_end = only(&|cells| cells.last() == Some(&cell)).filter(|_| !leads_on);
        if let Some(legal) = whole.or(by_its_end) {
            return self.make(legal);
        } else if leads_on {
            self.chosen.push(cell);
        } else if may_start && next > 0 {
            let was_chosen = std::mem::take(&mut self.chosen) == [cell];
            self.chosen.extend(
                (!was_chosen && self.candidates().iter().any(|(_, cells)| cells[0] == cell))
                    .then_some(cell),
            );
        }
        self.offer();
        Ok(())
    }
}
