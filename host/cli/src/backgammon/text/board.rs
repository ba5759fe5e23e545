//! The board in plain characters.

use std::fmt;

use sheshbesh_engine::backgammon::{BAR, OFF, Play};
use sheshbesh_play::backgammon::game::{Seat, Situation};

const TALLEST_STACK: u8 = 5;

/// A situation drawn for `viewer`, who plays X from the bottom.
pub struct Board<'a> {
    pub situation: &'a Situation,
    pub names: &'a [String; 2],
    pub viewer: Seat,
    /// The opponent's last play, whose checkers are marked.
    pub last: Option<Play>,
    /// Whether the home boards are on the left.
    pub mirrored: bool,
}

impl Board<'_> {
    /// The twelve points of one edge, from left to right.
    fn edge(&self, top: bool) -> [u8; 12] {
        let mut points =
            std::array::from_fn(|column| if top { 13 + column as u8 } else { 12 - column as u8 });
        if self.mirrored {
            points.reverse();
        }
        points
    }

    fn cell(&self, seat: Seat, place: u8, height: u8) -> Option<String> {
        let count = self.situation.side(seat).on(place);
        let steps = self.last.iter().filter(|_| seat != self.viewer).flat_map(Play::steps);
        let arrived: i32 =
            steps.map(|step| i32::from(step.to == place) - i32::from(step.from == place)).sum();
        let symbol = match height + 1 {
            TALLEST_STACK if count > TALLEST_STACK => count.to_string(),
            _ => if seat == self.viewer { "X" } else { "O" }.to_owned(),
        };
        let is_new =
            i32::from(count.min(TALLEST_STACK)) - i32::from(height) <= arrived && symbol.len() == 1;
        (height < count)
            .then(|| if is_new { format!("({symbol})") } else { format!("{symbol:>2} ") })
    }

    fn row(&self, top: bool, height: u8) -> String {
        let own = self.viewer;
        let other = self.viewer.other();
        let empty = if height == 0 { " . " } else { "   " };
        let cell =
            |point| self.cell(own, point, height).or_else(|| self.cell(other, BAR - point, height));
        let cells = self.edge(top).map(|point| cell(point).unwrap_or_else(|| empty.into()));
        let bar =
            self.cell(if top { own } else { other }, BAR, height).unwrap_or_else(|| "   ".into());
        format!(" |{}|{bar}|{}|", cells[..6].concat(), cells[6..].concat())
    }

    fn numbers(&self, top: bool) -> String {
        let numbers = self.edge(top).map(|point| format!("{point:>2} "));
        format!("  {}     {}", numbers[..6].concat(), numbers[6..].concat().trim_end())
    }

    /// What stands beside a seat's half of the board.
    fn notes(&self, seat: Seat) -> [String; TALLEST_STACK as usize] {
        let side = self.situation.side(seat);
        let situation = self.situation;
        let score = match (situation.score()[seat.index()], situation.rules().length) {
            (points, 0) => format!("score {points}"),
            (points, length) => format!("score {points} of {length}"),
        };
        let off = if side.on(OFF) > 0 { format!(", {} off", side.on(OFF)) } else { String::new() };
        let cube = (situation.cube_owner() == Some(seat))
            .then(|| format!("owns the cube at {}", situation.cube()));
        let name =
            format!("{} {}", if seat == self.viewer { 'X' } else { 'O' }, self.names[seat.index()]);
        [name, score, format!("{} pips{off}", side.pips()), cube.unwrap_or_default(), String::new()]
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FRAME: &str = " +------------------+---+------------------+";
        let centre = match (self.situation.is_crawford_game(), self.situation.cube_owner()) {
            (true, _) => "Crawford game".into(),
            (false, None) if self.situation.rules().cube => {
                format!("cube {}", self.situation.cube())
            }
            _ => String::new(),
        };
        let half = |top: bool, seat| {
            (0..TALLEST_STACK)
                .zip(self.notes(seat))
                .map(move |(height, note)| format!("{}  {note}", self.row(top, height)))
        };
        let mut lines = vec![self.numbers(true), FRAME.into()];
        lines.extend(half(true, self.viewer.other()));
        lines.push(format!(" |{0:18}|BAR|{0:18}|  {centre}", ""));
        lines.extend(half(false, self.viewer).collect::<Vec<_>>().into_iter().rev());
        lines.extend([FRAME.into(), self.numbers(false)]);
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
