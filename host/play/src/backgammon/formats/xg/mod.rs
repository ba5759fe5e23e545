//! Reading eXtreme Gammon's `.xg` matches and `.xgp` positions, which share one format.
//!
//! The offsets follow from `xg_format.pas`, the description that its maker has published. Player 1
//! has the first seat and the positive numbers. The file's own analysis is never read.

mod archive;
mod fields;

use encoding_rs::WINDOWS_1252;
use sheshbesh_engine::backgammon::{BAR, Dice};
use sheshbesh_engine::internal::backgammon::xgid::cube_limit;

use super::replay::replay;
use super::transcript::{
    Edit, Entry, Item, Transcript, Whose, WrittenGame, WrittenPlay, WrittenResult,
};
use super::{MatchFile, RecordError};
use crate::backgammon::game::{Rules, Seat, Variant};
use crate::files::Decoder;
use archive::Unpacking;
use fields::Fields;

pub(super) const MAGIC: &[u8] = b"RGMH";
/// A match with its analysis takes about 15 KiB a game.
pub(super) const LARGEST_FILE: u64 = 64 << 20;
/// The length that stands for money play.
pub(super) const UNLIMITED: u32 = 99_999;
const RECORD_SIZE: usize = 2560;
const KIND: usize = 8;

mod match_header {
    pub const KIND: u8 = 0;
    pub const SHORT_NAMES: [usize; 2] = [9, 50];
    pub const LENGTH: usize = 92;
    pub const VARIATION: usize = 96;
    pub const CRAWFORD: usize = 100;
    pub const JACOBY: usize = 101;
    pub const BEAVERS: usize = 102;
    pub const DATE: usize = 128;
    pub const VERSION: usize = 552;
    pub const CUBE_LIMIT: usize = 612;
    pub const NAMES: [usize; 2] = [880, 1138];
}

/// The versions that brought each field, and the last that keeps this layout.
mod version {
    pub const CUBE_LIMIT: u32 = 8;
    pub const UNICODE_NAMES: u32 = 24;
    pub const AUTOMATIC_DOUBLES: u32 = 26;
    pub const LAST: u32 = 40;
}

mod game_header {
    pub const KIND: u8 = 1;
    pub const SCORE: [usize; 2] = [12, 16];
    pub const IS_CRAWFORD: usize = 20;
    pub const NUMBER: usize = 48;
    pub const AUTOMATIC_DOUBLES: usize = 64;
}

mod cube_action {
    pub const KIND: u8 = 2;
    pub const PLAYER: usize = 12;
    pub const DOUBLES: usize = 16;
    /// To the double, to a beaver and to a raccoon: 0 passes, 1 takes and 2 turns the cube again.
    pub const ANSWERS: [usize; 3] = [20, 24, 28];
    pub const CUBE: usize = 32;
    pub const BOARD: usize = 36;
}

mod checker_play {
    pub const KIND: u8 = 3;
    pub const BOARD: usize = 9;
    pub const PLAYER: usize = 64;
    /// Four pairs of places, counted from 0, and ended early by -1.
    pub const STEPS: usize = 68;
    pub const DICE: [usize; 2] = [100, 104];
    pub const CUBE: usize = 108;
    pub const IS_PLAYED: usize = 2308;
}

mod game_footer {
    pub const KIND: u8 = 4;
    pub const WINNER: usize = 24;
    pub const POINTS: usize = 28;
    pub const TERMINATION: usize = 32;
    pub const SETTLED: i32 = 1000;
}

pub(super) fn read(file: &[u8], decoder: Decoder) -> Result<MatchFile, RecordError> {
    let reader = Reader::of(file, decoder).map_err(RecordError::whole_file)?;
    replay(&reader.transcript, reader.rules)
}

struct Reader {
    transcript: Transcript,
    rules: Rules,
    version: u32,
    /// Those of the current game. Its records count the cube without them.
    automatic_doubles: u32,
    /// The rolls and doubles of the current game so far.
    moves: usize,
}

impl Reader {
    fn of(file: &[u8], decoder: Decoder) -> Result<Self, String> {
        let mut records = Unpacking::of(file)?;
        let mut record = [0; RECORD_SIZE];
        if !records.read(&mut record)? || record[KIND] != match_header::KIND {
            return Err("it does not start with the header of a match".into());
        }
        let mut reader = Self::headed(Fields(&record), decoder)?;
        while records.read(&mut record)? {
            let fields = Fields(&record);
            match record[KIND] {
                match_header::KIND => return Err("it has a second header of a match".into()),
                game_header::KIND => reader.begin_game(fields)?,
                cube_action::KIND => reader.cube_action(fields)?,
                checker_play::KIND => reader.checker_play(fields)?,
                game_footer::KIND => reader.game()?.result = result(fields),
                _ => {}
            }
        }
        reader.rules.beavers |= reader.transcript.has_beaver();
        Ok(reader)
    }

    fn headed(header: Fields, decoder: Decoder) -> Result<Self, String> {
        let version = header.unsigned(match_header::VERSION);
        if version > version::LAST {
            return Err(format!(
                "it has version {version}, and this program reads up to {}",
                version::LAST
            ));
        }
        let name = |seat: usize| {
            let name = header.unicode_string(match_header::NAMES[seat], decoder);
            let is_given = version >= version::UNICODE_NAMES && !name.is_empty();
            if is_given {
                name
            } else {
                decoder(WINDOWS_1252, header.short_string(match_header::SHORT_NAMES[seat]))
            }
        };
        let mut rules = Rules::MONEY;
        rules.variant = match header.integer(match_header::VARIATION) {
            0 => Variant::Backgammon,
            1 => Variant::Nackgammon,
            _ => return Err("it is of a variation that is not played here".into()),
        };
        rules.length = Some(header.unsigned(match_header::LENGTH))
            .filter(|&length| length != UNLIMITED)
            .unwrap_or(0);
        rules.crawford = header.flag(match_header::CRAWFORD) || !rules.is_match();
        rules.jacoby = header.flag(match_header::JACOBY);
        rules.beavers = header.flag(match_header::BEAVERS);
        rules.cube_limit = cube_limit(header.unsigned(match_header::CUBE_LIMIT))
            .filter(|_| version >= version::CUBE_LIMIT);
        let date = header.date(match_header::DATE);
        let transcript = Transcript { names: [0, 1].map(name), date, ..Transcript::default() };
        Ok(Self { transcript, rules, version, automatic_doubles: 0, moves: 0 })
    }

    fn game(&mut self) -> Result<&mut WrittenGame, String> {
        self.transcript.games.last_mut().ok_or_else(|| "a move comes before the first game".into())
    }

    fn begin_game(&mut self, header: Fields) -> Result<(), String> {
        let has_count = self.version >= version::AUTOMATIC_DOUBLES;
        self.automatic_doubles =
            if has_count { header.unsigned(game_header::AUTOMATIC_DOUBLES) } else { 0 };
        self.moves = 0;
        let game = WrittenGame {
            number: Some(header.unsigned(game_header::NUMBER)),
            score: game_header::SCORE.map(|at| header.unsigned(at)),
            crawford_game: Some(header.flag(game_header::IS_CRAWFORD)),
            ..WrittenGame::default()
        };
        self.transcript.add(game).map_err(|fault| fault.cause)
    }

    fn push(&mut self, item: Item, whose: Whose) -> Result<(), String> {
        self.moves += usize::from(item.is_action());
        let move_number = (self.moves > 0).then_some(self.moves);
        self.game()?.entries.push(Entry { item, whose, move_number, line: None });
        Ok(())
    }

    /// Every record gives the whole situation, which is how a position is set up or edited.
    fn set_up(&mut self, board: &[u8], cube: i32, player: Whose) -> Result<(), String> {
        let mut sides = [[0; 26]; 2];
        for (place, count) in (0..=BAR).zip(board.iter().map(|byte| byte.cast_signed())) {
            sides[0][usize::from(place)] = count.max(0).unsigned_abs();
            sides[1][usize::from(BAR - place)] = count.min(0).unsigned_abs();
        }
        let doublings = cube.unsigned_abs().saturating_add(self.automatic_doubles);
        let value = 1u32.checked_shl(doublings).unwrap_or(0);
        let edits =
            [Edit::Board(sides), Edit::Cube(value), Edit::Owner(whose(cube).seat()), Edit::OnRoll];
        edits.into_iter().try_for_each(|edit| self.push(Item::Edit(edit), player))
    }

    fn cube_action(&mut self, record: Fields) -> Result<(), String> {
        let mut player = whose(record.integer(cube_action::PLAYER));
        self.set_up(&record.0[cube_action::BOARD..], record.integer(cube_action::CUBE), player)?;
        if record.integer(cube_action::DOUBLES) != 1 {
            return Ok(());
        }
        self.push(Item::Double, player)?;
        for at in cube_action::ANSWERS {
            player = player.other();
            match record.integer(at) {
                0 => return self.push(Item::Pass, player),
                1 => return self.push(Item::Take, player),
                2 => self.push(Item::Double, player)?,
                _ => break,
            }
        }
        Ok(())
    }

    fn checker_play(&mut self, record: Fields) -> Result<(), String> {
        let player = whose(record.integer(checker_play::PLAYER));
        let [one, other] =
            checker_play::DICE.map(|at| u8::try_from(record.integer(at)).unwrap_or(0));
        let is_played = record.flag(checker_play::IS_PLAYED);
        let item = match Dice::new(one, other) {
            Ok(dice) => Item::Turn(
                dice,
                WrittenPlay::Text(if is_played { steps(record) } else { String::new() }),
            ),
            Err(_) if !is_played => return Ok(()),
            Err(fault) => Item::Unreadable(fault.to_string()),
        };
        self.set_up(&record.0[checker_play::BOARD..], record.integer(checker_play::CUBE), player)?;
        self.push(item, player)
    }
}

fn whose(sign: i32) -> Whose {
    match sign {
        1.. => Whose::Sure(Seat::First),
        0 => Whose::Unknown,
        _ => Whose::Sure(Seat::Second),
    }
}

fn steps(record: Fields) -> String {
    let place = |index: usize| i64::from(record.integer(checker_play::STEPS + 4 * index)) + 1;
    let steps = (0..4).map(|step| [place(2 * step), place(2 * step + 1).max(0)]);
    let steps = steps.take_while(|&[from, to]| from > 0 && from != to);
    Vec::from_iter(steps.map(|[from, to]| format!("{from}/{to}"))).join(" ")
}

fn result(footer: Fields) -> Option<WrittenResult> {
    let winner = whose(footer.integer(game_footer::WINNER));
    winner.seat().map(|_| WrittenResult {
        winner,
        points: Some(footer.unsigned(game_footer::POINTS)),
        is_settlement: footer.integer(game_footer::TERMINATION) >= game_footer::SETTLED,
        ..WrittenResult::default()
    })
}
