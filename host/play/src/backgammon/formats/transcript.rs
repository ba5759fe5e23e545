//! What a match file says, whatever its format, before the rules have checked it.

use chrono::NaiveDate;
use sheshbesh_engine::backgammon::{Dice, Position};

use super::{RecordError, Skipped};
use crate::backgammon::game::Seat;

/// Games that are played out would not fit in a text file's 16 MiB.
const MOST_GAMES: usize = 20_000;

/// Each seat's checkers, on its own points and its bar.
pub(super) type Board = [[u8; 26]; 2];

#[derive(Default)]
pub(super) struct Transcript {
    pub names: [String; 2],
    pub date: Option<NaiveDate>,
    pub games: Vec<WrittenGame>,
    /// Whether the format has no way to note an automatic double.
    pub hides_automatic_doubles: bool,
    /// Faults that belong to no game.
    pub skipped: Vec<Skipped>,
    pub remarks: Vec<RecordError>,
}

impl Transcript {
    pub fn add(&mut self, game: WrittenGame) -> Result<(), RecordError> {
        if self.games.len() == MOST_GAMES {
            return Err(RecordError::whole_file(format!(
                "a file may have {MOST_GAMES} games at most"
            )));
        }
        self.games.push(game);
        Ok(())
    }

    /// Whether a double is ever answered by another.
    pub fn has_beaver(&self) -> bool {
        let mut neighbours = self.games.iter().flat_map(|game| game.entries.windows(2));
        neighbours.any(|pair| pair.iter().all(|entry| matches!(entry.item, Item::Double)))
    }
}

/// A date that starts with its year. Any other order would be ambiguous.
pub(super) fn read_date(text: &str) -> Option<NaiveDate> {
    let date = text.trim().get(..10)?.replace(['.', '/'], "-");
    date.get(..4)?.parse::<u16>().ok()?;
    NaiveDate::parse_from_str(&date, "%Y-%m-%d").ok()
}

#[derive(Default)]
pub(super) struct WrittenGame {
    /// The file's own number for it.
    pub number: Option<u32>,
    pub score: [u32; 2],
    /// `None` if the format does not say.
    pub crawford_game: Option<bool>,
    pub line: Option<usize>,
    pub entries: Vec<Entry>,
    pub result: Option<WrittenResult>,
}

impl WrittenGame {
    /// Whether the numbers show that games are missing between `earlier` and this one.
    pub fn skips_from(&self, earlier: &Self) -> bool {
        self.number.zip(earlier.number).is_some_and(|(own, other)| own.saturating_sub(other) > 1)
    }

    /// For a game in which the players have changed columns.
    pub fn swap_seats(&mut self) {
        self.score.reverse();
        self.result.iter_mut().for_each(|result| result.winner = result.winner.other());
        for entry in &mut self.entries {
            entry.whose = entry.whose.other();
            match &mut entry.item {
                Item::Edit(Edit::Board(board)) => board.reverse(),
                Item::Edit(Edit::Owner(owner)) => *owner = owner.map(Seat::other),
                _ => {}
            }
        }
    }
}

/// Whom a file credits with something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Whose {
    Sure(Seat),
    /// Only the spacing of a line says so.
    Seems(Seat),
    #[default]
    Unknown,
}

impl Whose {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Sure(seat) | Self::Seems(seat) => Some(seat),
            Self::Unknown => None,
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Sure(seat) => Self::Sure(seat.other()),
            Self::Seems(seat) => Self::Seems(seat.other()),
            Self::Unknown => Self::Unknown,
        }
    }
}

pub(super) struct Entry {
    pub item: Item,
    pub whose: Whose,
    pub move_number: Option<usize>,
    pub line: Option<usize>,
}

#[derive(Clone)]
pub(super) enum Item {
    Turn(Dice, WrittenPlay),
    /// A double, or a beaver or a raccoon if it answers one.
    Double,
    Take,
    Pass,
    Edit(Edit),
    /// Something that should be one of the others, and why it is not.
    Unreadable(String),
}

impl Item {
    pub fn is_action(&self) -> bool {
        matches!(self, Self::Turn(..) | Self::Double | Self::Take | Self::Pass)
    }
}

#[derive(Clone)]
pub(super) enum WrittenPlay {
    /// It is empty if there was no play, or if the file does not give it.
    Text(String),
    /// The file calls it illegal. The position after it may be given, from either side.
    Illegal(Option<Position>),
}

/// A part of the situation that is stated rather than played.
#[derive(Clone, Copy)]
pub(super) enum Edit {
    Board(Board),
    Cube(u32),
    Owner(Option<Seat>),
    /// The entry's own seat is on roll.
    OnRoll,
}

#[derive(Clone, Copy, Default)]
pub(super) struct WrittenResult {
    pub winner: Whose,
    pub points: Option<u32>,
    /// Whether it says that the match is won with these points.
    pub wins_match: bool,
    /// Whether the players agreed on the points, which may then be any number.
    pub is_settlement: bool,
    pub line: Option<usize>,
}
