//! Learning a game into a graph, wherever that is kept.

use std::collections::HashMap;
use std::convert::Infallible;

use sheshbesh_engine::pikkpakk::{Move, PikkPakk, Position};
use sheshbesh_play::strategy::Record;

/// What a result loses with each move that it lies ahead.
pub(super) const DISCOUNT: f32 = 0.95;

/// A position's known moves, each by its number, with its q for the mover.
pub(super) type Edges = Vec<(u8, f32)>;

pub(super) fn number(made: Move) -> u8 {
    u64::from(made) as u8
}

pub(super) trait Graph {
    type Error;

    fn edges(&self, position: &Position) -> Result<Edges, Self::Error>;

    /// Adds the position and the edge if they are new.
    fn set(&mut self, position: &Position, made: Move, q: f32) -> Result<(), Self::Error>;

    /// The last edge gets the result, and the others -γ times the best q after them, from the end
    /// backwards. Each cycle is cut out, and backed up after the main line as an episode of its own.
    fn learn(&mut self, game: &Record<PikkPakk>) -> Result<(), Self::Error> {
        let mut steps: Vec<_> = game
            .history()
            .map(|(board, made)| (*board.position(), made, *game.now().position()))
            .collect();
        (1..steps.len()).for_each(|step| steps[step - 1].2 = steps[step].0);
        let (Some((last, made, _)), Some(outcome)) = (steps.pop(), game.outcome()) else {
            return Ok(());
        };
        self.set(&last, made, f32::from(outcome.points_for(last.to_move())) - 1.0)?;
        let mut main_line = Vec::new();
        let mut cycles = Vec::new();
        for step in steps {
            main_line.push(step);
            let start = main_line.iter().position(|earlier| earlier.0 == step.2);
            cycles.extend(main_line.drain(start.unwrap_or(main_line.len())..));
        }
        for (position, made, next) in main_line.into_iter().rev().chain(cycles.into_iter().rev()) {
            let best =
                self.edges(&next)?.into_iter().map(|(_, q)| q).reduce(f32::max).unwrap_or(0.0);
            // Light places the last marble, and then slides first.
            let sign = if next.to_move() == position.to_move() { 1.0 } else { -1.0 };
            self.set(&position, made, sign * DISCOUNT * best)?;
        }
        Ok(())
    }
}

/// A graph in memory, by the packed positions.
#[derive(Clone, Default)]
pub(super) struct Memory(pub(super) HashMap<[u8; 21], Edges>);

impl Graph for Memory {
    type Error = Infallible;

    fn edges(&self, position: &Position) -> Result<Edges, Infallible> {
        Ok(self.0.get(&position.to_bytes()).cloned().unwrap_or_default())
    }

    fn set(&mut self, position: &Position, made: Move, q: f32) -> Result<(), Infallible> {
        let edges = self.0.entry(position.to_bytes()).or_default();
        edges.retain(|edge| edge.0 != number(made));
        edges.reserve_exact(1);
        edges.push((number(made), q));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use sheshbesh_engine::strategy::{Board, Colour, Outcome};
    use sheshbesh_play::strategy::Game;

    use super::*;

    fn first_q(moves: &[Move]) -> f32 {
        let mut game = Record::new(PikkPakk::default());
        let mut graph = Memory::default();
        moves.iter().for_each(|&made| game.push(made).unwrap());
        game.declare(Outcome::Won(Colour::White));
        let Ok(()) = graph.learn(&game);
        let Ok(edges) = graph.edges(&Position::STANDARD);
        edges[0].1
    }

    #[test]
    fn a_result_is_discounted_for_each_move_but_not_for_a_cycle() {
        let mut board = PikkPakk::default();
        let mut play =
            |text: &str| board.read_move(text).inspect(|&made| _ = board.play(made)).unwrap();
        let [first, a, b, c, d, second, third] =
            ["7>", "2>", "3<", "2<", "3>", "8>", "3>"].map(&mut play);
        assert_eq!(first_q(&[first, second, third]), DISCOUNT * DISCOUNT);
        assert_eq!(first_q(&[first, a, b, c, d, second, third]), DISCOUNT * DISCOUNT);
        assert_eq!(first_q(&[first, second]), DISCOUNT);
    }
}
