//! Moves as players and PDN write them: `32-28`, `28x19`, or a capture's every landing.

use sheshbesh_engine::draughts::{Move, Position, Square};

use crate::strategy::{NotationError, excerpt};

/// The squares on which a legal move's piece lands, in order.
pub fn route(position: &Position, legal: Move) -> Vec<Square> {
    let mut first = None;
    position.for_each_route(legal, |route| _ = first.get_or_insert_with(|| route.to_vec()));
    first.unwrap_or_default()
}

fn moves_between(position: &Position, from: Square, to: Square) -> Vec<Move> {
    let mut moves = Vec::new();
    position.for_each_move(|legal| {
        moves.extend(((legal.from(), legal.to()) == (from, to)).then_some(legal))
    });
    moves
}

/// The short form, unless another move has the same.
pub(super) fn write(position: &Position, legal: Move) -> String {
    let joint = if legal.captured().next().is_some() { 'x' } else { '-' };
    let is_ambiguous = moves_between(position, legal.from(), legal.to()).len() > 1;
    let landings = if is_ambiguous { route(position, legal) } else { vec![legal.to()] };
    landings.iter().fold(legal.from().to_string(), |text, square| format!("{text}{joint}{square}"))
}

/// Takes the Hub protocol's list of captured squares as well, where no route fits.
pub(super) fn read(position: &Position, text: &str) -> Result<Move, NotationError> {
    let refuse = |why: String| NotationError(format!("{} {why}", excerpt(text.trim())));
    let squares =
        squares(text).ok_or_else(|| refuse("is not a move such as 32-28 or 28x19".into()))?;
    let [from, ref between @ .., to] = squares[..] else {
        return Err(refuse("needs the square to start from and the one to end on".into()));
    };
    let mut fitting = moves_between(position, from, to);
    fitting.retain(|&legal| {
        let mut fits = false;
        position.for_each_route(legal, |route| {
            let mut landings = route[..route.len() - 1].iter();
            fits |= between.iter().all(|square| landings.any(|landing| landing == square));
        });
        fits
    });
    let listed = |moves: &[Move]| {
        moves.iter().map(|&legal| write(position, legal)).collect::<Vec<_>>().join(" or ")
    };
    match fitting[..] {
        [only] => Ok(only),
        [_, ..] => Err(refuse(format!("is ambiguous: it could be {}", listed(&fitting)))),
        [] => read_hub(position, text).ok_or_else(|| {
            let mut moves = Vec::new();
            position.for_each_move(|legal| moves.push(legal));
            refuse(match position.on(from) {
                _ if position.must_capture() => {
                    format!("is not legal: the longest capture must be made, {}", listed(&moves))
                }
                Some(piece) if piece.colour == position.to_move() => {
                    format!("is not legal: the piece on {from} cannot go to {to}")
                }
                _ => format!("is not legal: {:?} has no piece on {from}", position.to_move()),
            })
        }),
    }
}

/// The origin, the end, and the captured squares in any order.
pub(super) fn read_hub(position: &Position, text: &str) -> Option<Move> {
    let [from, to, ref mut captured @ ..] = squares(text)?[..] else { return None };
    captured.sort();
    moves_between(position, from, to)
        .into_iter()
        .find(|legal| legal.captured().eq(captured.iter().copied()))
}

/// Squares by number, or by letter and row as in `d4`, with or without signs between them.
fn squares(text: &str) -> Option<Vec<Square>> {
    let mut rest = text.trim().as_bytes();
    let mut squares = Vec::new();
    while let [first, after @ ..] = rest {
        let column = first.to_ascii_lowercase().checked_sub(b'a').filter(|&column| column < 10);
        let digits = if column.is_some() { after } else { rest };
        let (digits, after) =
            digits.split_at(digits.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let number: u8 = str::from_utf8(digits).ok()?.parse().ok()?;
        squares.push(column.map_or_else(
            || Square::new(number),
            |column| Square::at(column, 10u8.checked_sub(number)?),
        )?);
        rest = &after[after.iter().take_while(|byte| b"-xX: ".contains(byte)).count()..];
    }
    Some(squares)
}
