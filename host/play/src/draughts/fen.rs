//! FEN for draughts, such as `W:W31-50,K4:B1-20`.

use sheshbesh_engine::draughts::{Piece, Position, Square};
use sheshbesh_engine::strategy::Colour;

use crate::strategy::{NotationError, excerpt};

/// Reads a FEN, bare or as a PDN tag, or the word `start`. A mover of `?` is taken to be White.
pub fn read_fen(text: &str) -> Result<Position, NotationError> {
    let bare = text.split('"').nth(1).unwrap_or(text);
    let mut bare = bare.trim().trim_end_matches('.').to_ascii_uppercase();
    bare.retain(|letter| !letter.is_whitespace());
    if bare == "START" {
        return Ok(Position::START);
    }
    read(&bare).map_err(|fault| NotationError(format!("bad FEN {}: {fault}", excerpt(text))))
}

fn read(text: &str) -> Result<Position, String> {
    let mut fields = text.split(':');
    let to_move = match fields.next() {
        Some("W" | "?") if text.contains(':') => Colour::White,
        Some("B") if text.contains(':') => Colour::Black,
        _ => {
            return Err(
                "it must start with W: or B: for the side to move, as in W:W31-50:B1-20".into()
            );
        }
    };
    let mut pieces = Vec::new();
    for field in fields {
        let (colour, list) = match field.split_at_checked(1) {
            Some(("W", list)) => (Colour::White, list),
            Some(("B", list)) => (Colour::Black, list),
            // Lidraughts adds its counts of moves.
            Some(("H" | "F", count)) if count.parse::<u32>().is_ok() => continue,
            _ => return Err(format!("the list {} must start with W or B", excerpt(field))),
        };
        for item in list.split(',').filter(|item| !item.is_empty()).take(100) {
            let (is_king, range) =
                item.strip_prefix('K').map_or((false, item), |range| (true, range));
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let square = |number: &str| {
                let square = number.parse().ok().and_then(Square::new);
                square.ok_or_else(|| {
                    format!("{} is not a square from 1 to 50, or K and a square", excerpt(item))
                })
            };
            let range = square(first)?..=square(last)?;
            if range.is_empty() {
                return Err(format!("the range {item} runs backwards"));
            }
            pieces.extend(
                Square::all()
                    .filter(|square| range.contains(square))
                    .map(|square| (square, Piece { colour, is_king })),
            );
        }
        if pieces.len() > 50 {
            break;
        }
    }
    Position::new(to_move, pieces).map_err(|fault| fault.to_string())
}

/// Writes every square out, which all programs read.
pub fn write_fen(position: &Position) -> String {
    let [white, black] = Colour::BOTH.map(|colour| {
        let own = position.pieces().filter(|(_, piece)| piece.colour == colour);
        own.map(|(square, piece)| format!("{}{square}", if piece.is_king { "K" } else { "" }))
            .collect::<Vec<_>>()
            .join(",")
    });
    format!("{}:W{white}:B{black}", ["W", "B"][position.to_move().index()])
}
