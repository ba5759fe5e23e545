//! What gomoku and Connect6 share on a PC: points as text, the diagram, and SGF.

mod sgf;

use rand::{Rng, RngExt};
use sheshbesh_engine::lines::{Lines, Point};

pub(crate) use sgf::{read_sgf, write_sgf};

use crate::strategy::{Game, NotationError, Record, excerpt};

/// The points in a text: `h8`, or two letters for column and row as in SGF, with or without spaces.
pub(crate) fn points(text: &str) -> Option<Vec<Point>> {
    let text = text.to_ascii_lowercase();
    let mut points = Vec::new();
    for word in text.split([' ', '\t', ',', ';']) {
        let mut rest = word.as_bytes();
        while let [column, after @ ..] = rest {
            let digits = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let row = match digits {
                0 => after.first()?.checked_sub(b'a')?,
                _ => str::from_utf8(&after[..digits]).ok()?.parse::<u8>().ok()?.checked_sub(1)?,
            };
            points.push(Point::new(column.checked_sub(b'a')?, row)?);
            rest = &after[digits.max(1)..];
        }
    }
    Some(points)
}

/// Two letters, for the column and the row.
pub(crate) fn letters(point: Point) -> String {
    point.place().map(|place| char::from(b'a' + place)).iter().collect()
}

/// One free point of the board.
pub(crate) fn read_point(lines: &Lines, text: &str) -> Result<Point, NotationError> {
    let last = Point::new(lines.size() - 1, lines.size() - 1)
        .map(|last| last.to_string())
        .unwrap_or_default();
    match points(text).as_deref() {
        Some(&[point]) if lines.is_free(point) => Ok(point),
        Some(&[point]) if lines.on(point).is_some() => {
            Err(NotationError(format!("{point} is taken")))
        }
        _ => {
            Err(NotationError(format!("{} is not a point from a1 to {last}", excerpt(text.trim()))))
        }
    }
}

/// A game from its moves; or from a line of an opening file, whose numbers are offsets from the centre.
pub(crate) fn read_moves<G: Game>(
    start: &G,
    lines: &Lines,
    text: &str,
) -> Result<Record<G>, NotationError> {
    let offset =
        |number: &str| lines.centre().place()[0].checked_add_signed(number.trim().parse().ok()?);
    let offsets = text
        .split(',')
        .map(offset)
        .collect::<Option<Vec<u8>>>()
        .filter(|offsets| offsets.len() % 2 == 0);
    let listed = match offsets {
        _ if text.trim().eq_ignore_ascii_case("start") => Some(Vec::new()),
        Some(offsets) => offsets.chunks(2).map(|place| Point::new(place[0], place[1])).collect(),
        None => points(text),
    };
    let listed = listed.ok_or_else(|| {
        NotationError(format!("{} is not a list of moves such as \"h8 i9\"", excerpt(text)))
    })?;
    let mut game = Record::new(start.clone());
    for (number, point) in (1..).zip(listed) {
        game.push_text(&point.to_string())
            .map_err(|fault| NotationError(format!("move {number}: {fault}")))?;
    }
    Ok(game)
}

pub(crate) fn write_moves(moves: &[Point]) -> String {
    if moves.is_empty() {
        "start".into()
    } else {
        moves.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
    }
}

/// A point within two steps of a stone, or near the centre of an empty board; failing that, any.
pub(crate) fn random_point(lines: &Lines, legal: Vec<Point>, rng: &mut impl Rng) -> Option<Point> {
    let mut anchors: Vec<_> = lines.points().filter(|&point| lines.on(point).is_some()).collect();
    anchors.extend(anchors.is_empty().then(|| lines.centre()));
    let is_near = |point: &Point| {
        anchors.iter().any(|anchor| {
            (0..2).all(|axis| anchor.place()[axis].abs_diff(point.place()[axis]) <= 2)
        })
    };
    let near = Some(legal.iter().copied().filter(is_near).collect::<Vec<_>>())
        .filter(|near| !near.is_empty())
        .unwrap_or(legal);
    near.get(rng.random_range(0..near.len().max(1))).copied()
}

pub(crate) fn diagram(lines: &Lines, last: Option<Point>) -> String {
    let mut text = (0..lines.size())
        .fold("  ".into(), |text: String, column| format!("{text} {}", char::from(b'a' + column)));
    for point in lines.points() {
        let [column, row] = point.place();
        if column == 0 {
            text += &format!("\n{:2}", row + 1);
        }
        text.push(if last == Some(point) { '>' } else { ' ' });
        text.push(lines.on(point).map_or('.', |colour| ['O', 'X'][colour.index()]));
    }
    text + "\n"
}
