use proptest::prelude::*;
use sheshbesh_play::backgammon::formats::{read_record, write_mat};
use sheshbesh_play::backgammon::game::{Finish, Phase};
use sheshbesh_play::files::decode;

use crate::{seeded, wild_session};

/// Three games with the habits of several sites and transcribers.
const MATCH: &str = r#"; [Site "The club"]
; [Crawford "On"]

5 point match

 Game 1
 René : 0                          Zoë : 0
  1)                               65: 24/13
  2) 32: 13/11 13/10               64: 24/14*
  3) 66: Cannot Move                Doubles => 2
  4)  Takes                        31: 8/5 6/5
  5) 21: Bar/23 24/23              62: ????
      Wins 4 point

 Game 2
 René : 4                          Zoë : 0
  1) 31: 8/5 6/5 	55: 13/8 13/8 8/3 8/3
  2) 42:
                                    Wins 1 point

 Game 3
 René : 4                          Zoë : 1
  1) 61: 13/7 8/7                   Doubles => 2
  2)  Drops                         Wins 1 point
"#;

/// The start of the same first game, as GNU Backgammon writes it, with a comment and a variation.
const SGF: &str =
    "(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]PW[René]PB[Z\\]oë]RU[Crawford]RE[W+4R]
;B[65aggl]C[a (remark\\] of some kind]
;W[32mkmj]
(;B[64aggk];W[66];B[double];W[take])(;B[11ab]))";

#[test]
fn a_match_is_read_with_its_resignations_and_its_crawford_game() {
    let record = read_record(MATCH).unwrap();
    assert_eq!(record.names(), &["René", "Zoë"]);
    assert_eq!(record.now().score(), [4, 2]);
    let games = record
        .games()
        .iter()
        .map(|game| (game.now().outcome().unwrap().finish, game.now().is_crawford_game()));
    assert_eq!(
        Vec::from_iter(games),
        [(Finish::Resigned, false), (Finish::Resigned, true), (Finish::Passed, false)]
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for text in [MATCH, SGF] {
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{feff}{text}").into_bytes(),
            text.chars().map(|letter| letter as u8).collect(),
            utf16,
            format!("Club night (final): 2 games\n\n{}", text.replace('\n', "  \n\n")).into_bytes(),
        ] {
            assert_eq!(read_record(&decode(&bytes)), read_record(text));
        }
    }
    assert_eq!(read_record(&MATCH.replace(' ', "\u{a0}")), read_record(MATCH));
    assert_eq!(
        read_record(&MATCH.to_uppercase()).unwrap().games(),
        read_record(MATCH).unwrap().games()
    );
}

#[test]
fn sgf_gives_the_same_game_as_mat() {
    let sgf = read_record(SGF).unwrap();
    let mat = read_record(MATCH).unwrap();
    assert_eq!((sgf.names()[1].as_str(), sgf.now().score()), ("Z]oë", [4, 0]));
    assert_eq!(sgf.games()[0].history()[..10], mat.games()[0].history()[..10]);
}

#[test]
fn an_unfinished_match_ends_where_its_file_does() {
    let record = read_record(&MATCH[..MATCH.find("Doubles").unwrap()]).unwrap();
    assert_eq!((record.now().phase(), record.now().score()), (Phase::ToRoll, [0, 0]));
}

#[test]
fn a_fault_is_reported_with_game_move_and_line() {
    for (text, old, new, message) in [
        (
            MATCH,
            "8/3 8/3",
            "8/3 6/1",
            "game 2, move 1, line 17: Zoë cannot play \"13/8 13/8 8/3 6/1\" with 55: point 1 is blocked",
        ),
        (
            MATCH,
            "64: 24/14*",
            "64:",
            "game 1, move 3, line 10: the 64 before this can be played, but no play is given",
        ),
        (MATCH, "64: 24/14*", "74: 24/13", "game 1, move 2, line 9: a die shows 1 to 6, not 7"),
        (
            MATCH,
            "55: 13/8 13/8 8/3 8/3",
            "Doubles => 2",
            "game 2, move 1, line 17: doubling is not allowed: this is the Crawford game",
        ),
        (
            MATCH,
            "Zoë : 1",
            "Zoë : 3",
            "game 3, line 22: the score is given as 4-3, but the games so far make it 4-1",
        ),
        (MATCH, "Takes ", "Thinks", "game 1, move 4, line 11: cannot read \"Thinks\""),
        (
            MATCH,
            "    Wins 1 point\n\n Game 3\n René : 4                          Zoë : 1",
            "\n\n Game 3\n René : 4  Zoë : 0",
            "game 3, line 22: that is not possible now: the last game is not over",
        ),
        (
            MATCH,
            "Wins 4",
            "Wins 3",
            "game 1, line 13: with the cube at 2, a resignation cannot be for 3 points",
        ),
        (
            SGF,
            "32mk",
            "32ml",
            "game 1, move 2, line 3: René cannot play \"13/12 13/10\" with 32: point 12 is blocked",
        ),
        (SGF, "ab]))", "a", "line 4: the file is cut off inside a game"),
    ] {
        assert_eq!(read_record(&text.replace(old, new)).unwrap_err().to_string(), message);
    }
}

#[test]
fn games_past_the_limit_are_refused() {
    let session = |games| read_record(&"(;GM[6]RE[W+1R];W[32mkmj])".repeat(games));
    assert_eq!(session(20_000).unwrap().games().len(), 20_000);
    assert_eq!(session(20_001).unwrap_err().cause, "a file may have 20000 games at most");
}

#[test]
fn deep_nesting_does_no_harm() {
    let nested = format!("(;GM[6]{}{}", "(;".repeat(200_000), ")".repeat(200_001));
    assert_eq!(read_record(&nested).unwrap().games().len(), 1);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_exported_reads_back(seed: u64, steps in 0..900u64) {
        let session = wild_session(seed, steps);
        let text = write_mat(session.record()).unwrap();
        let record = read_record(&text).unwrap();
        // A last roll that cannot be played is written like one that has not been.
        let waits_to_pass = session.situation().forced_play().is_some() && record.now().phase() == Phase::ToRoll;
        prop_assert!(record == *session.record() || waits_to_pass, "{}", text);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_with_a_cause(cut: (prop::sample::Index, u8), junk in "[-0-9a-z:/()\\[\\]; \n]{0,6}", sgf: bool) {
        let letters: Vec<char> = if sgf { SGF } else { MATCH }.chars().collect();
        let start = cut.0.index(letters.len());
        let kept = letters.iter().skip(start + usize::from(cut.1 % 8));
        let text: String = letters[..start].iter().copied().chain(junk.chars()).chain(kept.copied()).collect();
        match read_record(&text) {
            Ok(record) => prop_assert!(write_mat(&record).is_ok()),
            Err(error) => prop_assert!(!error.cause.is_empty()),
        }
    }
}
