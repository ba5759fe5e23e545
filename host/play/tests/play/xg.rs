#[path = "../../../../tests/fuzz/xg_file.rs"]
mod xg_file;

use proptest::prelude::*;
use sheshbesh_play::backgammon::formats::{Extent, MatchFile, xgid};
use sheshbesh_play::backgammon::game::{Action, Phase, Record, Seat, Situation};

use crate::{at, seeded, wild_session};
use xg_file::{RECORD, put, wrap};

type Records = Vec<[u8; RECORD]>;

fn blank(kind: u8) -> [u8; RECORD] {
    let mut record = [0; RECORD];
    record[8] = kind;
    record
}

fn sign(seat: Seat) -> i32 {
    [1, -1][seat.index()]
}

fn board(record: &mut [u8], at: usize, now: &Situation) -> i32 {
    for place in 0..26 {
        let own = if place > 0 { now.side(Seat::First).on(place) } else { 0 };
        let other = if place < 25 { now.side(Seat::Second).on(25 - place) } else { 0 };
        record[at + usize::from(place)] = own.wrapping_sub(other);
    }
    now.cube_owner().map_or(0, sign) * now.cube().ilog2() as i32
}

fn headers(start: &Situation, number: i32) -> Records {
    let rules = start.rules();
    let mut header = blank(0);
    header[9..13].copy_from_slice(b"\x03Ann");
    header[50..54].copy_from_slice(b"\x03B\xe9n");
    put(&mut header, 92, &[if rules.is_match() { rules.length as i32 } else { 99_999 }]);
    header[100..103].copy_from_slice(&[rules.crawford, rules.jacoby, rules.beavers].map(u8::from));
    put(&mut header, 552, &[30]);
    put(&mut header, 612, &[10]);
    let mut game = blank(1);
    put(&mut game, 12, &start.score().map(|points| points as i32));
    game[20] = start.is_crawford_game().into();
    put(&mut game, 48, &[number]);
    if number == 1 { vec![header, game] } else { vec![game] }
}

/// `answers` are whether it is doubled, and then the three answers.
fn cube_action(now: &Situation, answers: [i32; 4]) -> [u8; RECORD] {
    let mut record = blank(2);
    let cube = board(&mut record, 36, now);
    put(&mut record, 12, &[sign(now.on_roll())]);
    put(&mut record, 16, &answers);
    put(&mut record, 32, &[cube]);
    record
}

fn checker_play(now: &Situation, steps: Option<Vec<[u8; 2]>>) -> [u8; RECORD] {
    let Phase::ToMove(dice) = now.phase() else { panic!("{now:?}") };
    let mut record = blank(3);
    let cube = board(&mut record, 9, now);
    record[2308] = steps.is_some().into();
    let places = steps.iter().flatten().flatten().map(|&place| i32::from(place) - 1);
    put(&mut record, 64, &[sign(now.on_roll())]);
    put(&mut record, 68, &Vec::from_iter(places.chain([-1; 8]).take(8)));
    put(&mut record, 100, &[dice.high().into(), dice.low().into(), cube]);
    record
}

fn footer(winner: Seat, points: i32, termination: i32) -> [u8; RECORD] {
    let mut record = blank(4);
    put(&mut record, 24, &[sign(winner), points, termination]);
    record
}

fn records_of(played: &Record) -> Records {
    let mut records = Records::new();
    for (number, game) in (1..).zip(played.games()) {
        records.extend(headers(game.start(), number));
        for (before, action) in game.history() {
            records.extend(match action {
                Action::Play(made) => {
                    let steps = made.play().steps().iter().map(|step| [step.from, step.to]);
                    Some(checker_play(before, Some(steps.collect())))
                }
                Action::Pass => Some(cube_action(before, [1, 0, -1, -1])),
                Action::Take => Some(cube_action(before, [1, 1, -1, -1])),
                Action::Beaver => Some(cube_action(before, [1, 2, 1, -1])),
                _ => None,
            });
        }
        records.extend(game.now().outcome().map(|won| footer(won.winner, won.points as i32, 1)));
    }
    records
}

fn file(records: &Records) -> Vec<u8> {
    wrap(records.as_flattened(), records.len() * RECORD)
}

fn read(start: &Situation, rest: &[[u8; RECORD]]) -> MatchFile {
    MatchFile::from_bytes(&file(&[headers(start, 1), rest.to_vec()].concat())).unwrap()
}

const RACE: &str = "XGID=-BBB------------------bbb-:1:-1:-1:00:2:3:0:7:10";
const MONEY: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10";

#[test]
fn a_position_file_gives_its_cube_decision_or_its_roll() {
    for id in [RACE, MONEY] {
        let now = at(id);
        let asked = cube_action(&now, [0, -1, -1, -1]);
        assert_eq!(
            read(&now, &[asked]).position().map(|read| xgid(&read)).as_deref(),
            Some(id).filter(|_| id == RACE)
        );
        let rolled = now.after(Action::Roll("66".parse().unwrap())).unwrap();
        assert_eq!(read(&now, &[asked, checker_play(&rolled, None)]).position(), Some(rolled));
    }
}

#[test]
fn raccoons_automatic_doubles_and_settlements_pay_what_the_file_says() {
    let now = at(MONEY);
    let score = |rest: &[_]| read(&now, rest).whole().unwrap().now().score();
    assert_eq!(score(&[cube_action(&now, [1, 2, 0, -1]), footer(Seat::First, 2, 0)]), [2, 0]);
    assert_eq!(score(&[cube_action(&now, [1, 2, 2, 0]), footer(Seat::Second, 4, 0)]), [0, 4]);
    assert_eq!(score(&[cube_action(&now, [1, 2, 2, 1]), footer(Seat::First, 8, 101)]), [8, 0]);
    assert_eq!(score(&[cube_action(&now, [1, 1, -1, -1]), footer(Seat::First, 3, 1001)]), [3, 0]);

    let mut records = headers(&now, 1);
    put(&mut records[1], 64, &[2]);
    records.extend([cube_action(&now, [1, 0, -1, -1]), footer(Seat::Second, 4, 0)]);
    assert_eq!(
        MatchFile::from_bytes(&file(&records)).unwrap().whole().unwrap().now().score(),
        [0, 4]
    );
}

#[test]
fn play_goes_on_from_the_position_after_an_illegal_play() {
    let now = at(RACE);
    let rolled = now.after(Action::Roll("21".parse().unwrap())).unwrap();
    let after = at("XGID=-BBB-----------------abba-:1:-1:1:21:2:3:0:7:10");
    let read = read(&now, &[checker_play(&rolled, Some(vec![[1, 4]])), checker_play(&after, None)]);
    assert_eq!(Vec::from_iter(read.skipped.iter().map(|skipped| skipped.extent)), [Extent::Play]);
    assert_eq!((read.record.now(), read.remarks.len()), (&after, 0));
}

#[test]
fn a_damaged_or_oversized_archive_is_refused() {
    let records = records_of(wild_session(1, 50).record());
    let whole = file(&records);
    let mut flipped = whole.clone();
    flipped[8400] ^= 1;
    for (bytes, words) in [
        (whole[..whole.len() - 9].to_vec(), "damaged or cut off"),
        (whole[..100].to_vec(), "damaged or cut off"),
        (flipped, "damaged or cut off"),
        (wrap(records.as_flattened(), 3 * RECORD), "damaged or cut off"),
        (wrap(records.as_flattened(), 300 << 20), "more than 256 MiB"),
        (wrap(&[0; 3 * RECORD], 3 * RECORD), "a second header"),
    ] {
        let message = MatchFile::from_bytes(&bytes).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_match_reads_back(seed: u64, steps in 300..700u64) {
        let session = wild_session(seed, steps);
        let finished = |record: &Record| {
            Vec::from_iter(record.games().iter().filter(|game| game.now().outcome().is_some()).cloned())
        };
        let read = MatchFile::from_bytes(&file(&records_of(session.record()))).unwrap();
        prop_assert_eq!(read.notices(), [""; 0]);
        prop_assert_eq!(read.record.names(), session.record().names());
        prop_assert!(finished(&read.record) == finished(session.record()));
    }
}
