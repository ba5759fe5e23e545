//! Cutting a line of a game into cells. A cell starts at a roll or a keyword, however it is spaced.

use sheshbesh_engine::backgammon::{BAR, Dice, Position};

use crate::backgammon::formats::transcript::{Item, WrittenPlay};
use crate::patterns::patterns;
use crate::strategy::excerpt;

const TAB_STOP: usize = 8;
const NO_PLAY: [&str; 6] =
    ["cannot move", "can't move", "can’t move", "no move", "no play", "dances"];

patterns! {
    /// A row's number, the start of a cell, or a comment. An illegal play's board is stepped over.
    MARK = concat!(
        r"(?i)(?:^|\s)(\d+)\)",
        r"|\b(\d-?\d:|double\s*=|(?:(?:re)?doubles|beavers|raccoons|takes?|accepts|drops?|pass(?:es)?",
        r"|rejects|wins|loss?es|resign(?:s|ed)?)\b)",
        r"|(;)|illegal play\s*\([^)]*\)",
    );
    POINTS = r"^\w+\s+(\d+)\s*(?:$|points?|pts?)";
    NEW_CUBE = r"^\D*(\d+)";
}

pub(super) struct Cell {
    pub content: Content,
    /// Where it starts, with tabs expanded as an editor shows them.
    pub column: usize,
}

pub(super) enum Content {
    Action(Item),
    /// With the value that the cube is offered at, if that is given.
    Double(Option<u32>),
    Wins(Points),
    Loses(Points),
    /// A resignation. Programs differ on whose column it goes in.
    Resigns {
        gives_up_match: bool,
    },
    /// The place of a roll that was never made.
    NoRoll,
}

#[derive(Clone, Copy)]
pub(super) struct Points {
    pub count: Option<u32>,
    pub and_the_match: bool,
}

/// A numbered row, or a line without a number. One line can hold two rows.
#[derive(Default)]
pub(super) struct Row {
    pub number: Option<usize>,
    /// The column after the number.
    pub margin: Option<usize>,
    /// Words before the first cell.
    pub prose: String,
    pub cells: Vec<Cell>,
}

pub(super) fn expand_tabs(line: &str) -> String {
    let mut expanded = String::new();
    for (index, piece) in line.split('\t').enumerate() {
        let stop = if index == 0 { 0 } else { (expanded.len() + 1).next_multiple_of(TAB_STOP) };
        expanded.extend(std::iter::repeat_n(' ', stop - expanded.len()));
        expanded += piece;
    }
    expanded
}

/// The rows of a line that has no tabs.
pub(super) fn rows(line: &str) -> Vec<Row> {
    let mut marks = MARK
        .captures_iter(line)
        .filter(|mark| (1..=3).any(|group| mark.get(group).is_some()))
        .peekable();
    let start_of = |mark: Option<&regex_lite::Captures>| {
        mark.and_then(|mark| mark.get(0)).map_or(line.len(), |mark| mark.start())
    };
    let mut rows =
        vec![Row { prose: line[..start_of(marks.peek())].trim().into(), ..Row::default() }];
    while let Some(mark) = marks.next().filter(|mark| mark.get(3).is_none()) {
        let end = start_of(marks.peek());
        if let Some(number) = mark.get(1) {
            let margin = number.end() + 1;
            let prose = line[margin..end].trim().into();
            rows.push(Row {
                number: number.as_str().parse().ok(),
                margin: Some(margin),
                prose,
                cells: Vec::new(),
            });
        } else if let Some(row) = rows.last_mut() {
            let column = start_of(Some(&mark));
            row.cells.push(Cell { content: content(line[column..end].trim()), column });
        }
    }
    rows.retain(|row| row.margin.is_some() || !row.prose.is_empty() || !row.cells.is_empty());
    rows
}

fn content(written: &str) -> Content {
    let text = written.to_lowercase();
    let number = |pattern: &regex_lite::Regex| {
        pattern.captures(&text).map(|found| found[1].parse().unwrap_or(u32::MAX))
    };
    let points = || Points { count: number(&POINTS), and_the_match: text.contains("match") };
    match text.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default() {
        "" => turn(&text),
        _ if text.contains('/') => Content::Action(unreadable(written)),
        "takes" | "take" | "accepts" => Content::Action(Item::Take),
        "drops" | "drop" | "passes" | "pass" | "rejects" => Content::Action(Item::Pass),
        "wins" => Content::Wins(points()),
        "loses" | "losses" => Content::Loses(points()),
        "resign" | "resigns" | "resigned" => {
            Content::Resigns { gives_up_match: text.contains("match") }
        }
        _ => Content::Double(number(&NEW_CUBE)),
    }
}

pub(super) fn unreadable(text: &str) -> Item {
    Item::Unreadable(format!("cannot read {}", excerpt(text)))
}

fn turn(text: &str) -> Content {
    let (dice, play) = text.split_once(':').unwrap_or((text, ""));
    let play = play.trim();
    let is_blank = NO_PLAY.contains(&play) || play.chars().all(|letter| "?.-".contains(letter));
    let dice: Dice = match dice.replace('-', "").parse() {
        Ok(dice) => dice,
        Err(_) if is_blank && dice.contains('0') => return Content::NoRoll,
        Err(fault) => return Content::Action(Item::Unreadable(format!("{fault}"))),
    };
    let play = match play.strip_prefix("illegal play") {
        Some(board) => WrittenPlay::Illegal(snowie_position(board)),
        None if is_blank => WrittenPlay::Text(String::new()),
        // "0/0" stands for a die that has no checker left to move.
        None => WrittenPlay::Text(
            Vec::from_iter(play.split_whitespace().filter(|step| *step != "0/0")).join(" "),
        ),
    };
    Content::Action(Item::Turn(dice, play))
}

/// Of Snowie's 40 fields, the last 28 are a bar, the points, the other bar and two dice. One side's
/// checkers are negative.
fn snowie_position(text: &str) -> Option<Position> {
    let fields: Vec<_> = text.trim_matches(['(', ')', ';', ' ']).split(';').collect();
    let places = fields.get(12..38).filter(|_| fields.len() == 40)?;
    let mut sides = [[0; 26]; 2];
    for (place, field) in (0..=BAR).zip(places) {
        let count: i8 = field.trim().parse().ok()?;
        let own_place = if count < 0 { BAR - place } else { place };
        let own_place = if own_place == 0 { BAR } else { own_place };
        sides[usize::from(count < 0)][usize::from(own_place)] |= count.unsigned_abs();
    }
    Position::new(sides[0], sides[1]).ok()
}
