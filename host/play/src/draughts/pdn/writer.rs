//! Writing a game, with its tags.

use sheshbesh_engine::draughts::{Draughts, Position};

use super::RESULTS;
use crate::draughts::write_fen;
use crate::strategy::{Game, Record};

/// The longest line of moves.
const WIDTH: usize = 79;

pub(crate) fn write(record: &Record<Draughts>) -> String {
    let result =
        RESULTS.iter().find(|result| result.1 == record.outcome()).map_or("*", |result| result.0);
    let [white, black] = record.names.clone();
    let start = record.start().position();
    let own =
        [("White", white), ("Black", black), ("Result", result.into()), ("GameType", "20".into())];
    let own = own.into_iter().chain((*start != Position::START).then(|| ("FEN", write_fen(start))));
    let mut text = String::new();
    for (key, value) in
        record.tags.iter().map(|(key, value)| (key.as_str(), value.clone())).chain(own)
    {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        text += &format!("[{key} \"{value}\"]\n");
    }
    let words = (start.to_move().index()..).zip(record.history()).enumerate().map(
        |(made, (ply, (board, legal)))| match (ply / 2 + 1, ply % 2, made) {
            (number, 0, _) => format!("{number}. {}", board.write_move(legal)),
            (number, _, 0) => format!("{number}... {}", board.write_move(legal)),
            _ => board.write_move(legal),
        },
    );
    // The first word starts a line.
    let mut column = WIDTH;
    for word in words.chain([result.into()]) {
        let fits = column + 1 + word.len() <= WIDTH;
        let start = if fits { column + 1 } else { 0 };
        column = start + word.len();
        text += &format!("{}{word}", if fits { ' ' } else { '\n' });
    }
    text + "\n\n"
}
