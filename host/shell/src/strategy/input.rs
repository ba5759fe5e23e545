//! Choosing a move with the pointer, a cell at a time.

use super::equipment::{Cell, Equipment, Grid};
use super::view::Marks;

/// The most moves for which the pieces that can make them are pointed out.
const FEW_MOVES: usize = 4;

/// The cells of a move that have been clicked so far.
#[derive(Default)]
pub struct Selection(Vec<Cell>);

impl Selection {
    /// The legal moves that begin with the cells chosen so far, each with all of its cells.
    fn candidates<G: Equipment>(&self, board: &G) -> Vec<(G::Move, Vec<Cell>)> {
        let moves = board.moves().into_iter().map(|legal| (legal, board.clicks(legal)));
        moves.filter(|(_, cells)| cells.starts_with(&self.0)).collect()
    }

    /// Points out what has been chosen, and what may come next.
    pub fn mark<G: Equipment>(&self, board: &G, grid: &Grid, marks: &mut Marks) {
        let candidates = self.candidates(board);
        let next = self.0.len();
        marks.arrows =
            candidates.iter().filter_map(|(legal, _)| board.arrow(grid, *legal)).collect();
        marks.targets =
            candidates.iter().filter_map(|(_, cells)| cells.get(next).copied()).collect();
        // Where there is a choice of a few pieces only, as when a capture is due, they are shown.
        if next == 0 && (candidates.len() > FEW_MOVES || !marks.arrows.is_empty()) {
            marks.targets.clear();
        }
        marks.chosen.clone_from(&self.0);
    }

    /// A click, which may also start afresh. It gives the move once there is no doubt about it.
    pub fn press<G: Equipment>(&mut self, board: &G, cell: Cell) -> Option<G::Move> {
        let before = self.0.len();
        let legal = self.extend(board, cell);
        let was_no_use = legal.is_none() && self.0.len() == before;
        if was_no_use && before > 0 {
            let was_chosen = std::mem::take(&mut self.0) == [cell];
            let starts_a_move = self.candidates(board).iter().any(|(_, cells)| cells[0] == cell);
            if starts_a_move && !was_chosen {
                self.0.push(cell);
            }
        }
        legal
    }

    /// The end of a drag counts as a second click.
    pub fn release<G: Equipment>(&mut self, board: &G, cell: Cell) -> Option<G::Move> {
        let has_dragged = self.0.last().is_some_and(|&last| last != cell);
        if has_dragged { self.extend(board, cell) } else { None }
    }

    /// A cell may be a move's next, or its last if that leaves no doubt.
    fn extend<G: Equipment>(&mut self, board: &G, cell: Cell) -> Option<G::Move> {
        let candidates = self.candidates(board);
        let next = self.0.len();
        let only = |fits: &dyn Fn(&[Cell]) -> bool| {
            let mut fitting = candidates.iter().filter(|(_, cells)| fits(cells));
            match (fitting.next(), fitting.next()) {
                (Some((legal, _)), None) => Some(*legal),
                _ => None,
            }
        };
        let leads_on = candidates.iter().any(|(_, cells)| cells.get(next) == Some(&cell));
        let whole = only(&|cells| cells[next..] == [cell]);
        let by_its_end = only(&|cells| cells.last() == Some(&cell)).filter(|_| !leads_on);
        let legal = whole.or(by_its_end);
        if legal.is_none() && leads_on {
            self.0.push(cell);
        }
        legal
    }
}
