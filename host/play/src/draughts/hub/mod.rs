//! The Hub protocol, from both ends.

mod client;
mod level;
mod server;

use sheshbesh_engine::draughts::{Piece, Position, Square};
use sheshbesh_engine::strategy::Colour;

use super::LETTERS;

pub use client::HubEngine;
pub use server::serve;

/// A line's command, and then its fields. A flag has an empty value.
struct Line<'t> {
    command: &'t str,
    fields: Vec<(&'t str, &'t str)>,
}

impl<'t> Line<'t> {
    fn read(text: &'t str) -> Self {
        let word = |text: &'t str| text.split_at(text.find([' ', '\t', '=']).unwrap_or(text.len()));
        let (command, mut rest) = word(text.trim());
        let mut fields = Vec::new();
        while !rest.trim().is_empty() {
            let (key, after) = word(rest.trim_start());
            let value;
            (value, rest) = match (after.strip_prefix("=\""), after.strip_prefix('=')) {
                (Some(quoted), _) => quoted.split_once('"').unwrap_or((quoted, "")),
                (_, Some(bare)) => word(bare),
                _ => ("", after),
            };
            fields.push((key, value));
        }
        Self { command, fields }
    }

    fn get(&self, key: &str) -> Option<&'t str> {
        self.fields.iter().find(|field| field.0 == key).map(|field| field.1)
    }
}

fn write_position(position: &Position) -> String {
    let letter = |piece: Piece| LETTERS[piece.colour.index()][usize::from(piece.is_king)];
    let squares = Square::all().map(|square| position.on(square).map_or('e', letter));
    [LETTERS[position.to_move().index()][1]].into_iter().chain(squares).collect()
}

fn read_position(text: &str) -> Option<Position> {
    let piece = |letter: char| {
        let colour =
            Colour::BOTH.into_iter().find(|colour| LETTERS[colour.index()].contains(&letter))?;
        Some(Piece { colour, is_king: letter.is_uppercase() })
    };
    let pieces = Square::all()
        .zip(text.chars().skip(1))
        .filter_map(|(square, letter)| Some((square, piece(letter)?)));
    let position = Position::new(piece(text.chars().next()?)?.colour, pieces).ok()?;
    (write_position(&position) == text).then_some(position)
}
