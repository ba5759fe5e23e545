//! The three rules of gomoku, proved wins, and the Gomocup protocol.

use proptest::prelude::*;
use sheshbesh_engine::gomoku::{Gomoku, Rule};
use sheshbesh_engine::lines::Point;
use sheshbesh_engine::strategy::{Board, Colour, Outcome, PROVED, WIN};
use sheshbesh_play::gomoku::serve;
use sheshbesh_play::strategy::{Game, Network, random_openings};

use crate::boards::{engine, random_game, wins_as_claimed};
use crate::seeded;

/// Black's stones and White's, with Black to move.
fn stones(rule: Rule, black: &str, white: &str) -> Gomoku {
    let side = |text: &str, colour| {
        Vec::from_iter(text.split_whitespace().map(|name| (point(name), colour)))
    };
    Gomoku::new(15, rule)
        .unwrap()
        .with_stones(
            [side(black, Colour::Black), side(white, Colour::White)].concat(),
            Colour::Black,
        )
        .unwrap()
}

fn point(name: &str) -> Point {
    Gomoku::default().read_move(name).unwrap()
}

fn outcome(mut board: Gomoku, name: &str) -> Option<Outcome> {
    assert!(board.play(point(name)));
    board.outcome()
}

/// The longest line through a stone, counted point by point.
fn longest(board: &Gomoku, through: Point) -> usize {
    let on = |[across, down]: [i8; 2], by: i8| {
        let [column, row] = through.place();
        board.lines().on(Point::new(
            column.checked_add_signed(across * by)?,
            row.checked_add_signed(down * by)?,
        )?)
    };
    let run = |way, sign: i8| {
        (1..20).take_while(|by| on(way, sign * by) == board.lines().on(through)).count()
    };
    let lines = [[1, 0], [0, 1], [1, 1], [1, -1]].map(|way| 1 + run(way, 1) + run(way, -1));
    if lines.contains(&5) { 5 } else { lines.into_iter().max().unwrap() }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_game_ends_when_counting_stones_says_so(seed: u64, size in 9u8..=20, rule in 0..3usize) {
        let rule = Rule::ALL[rule];
        for (mut board, made) in random_game(Gomoku::new(size, rule).unwrap(), seed).history() {
            let mover = board.to_move();
            board.play(made);
            let line = longest(&board, made);
            let is_bound = (rule, mover) == (Rule::Renju, Colour::Black);
            prop_assert!(line <= 5 || !is_bound);
            prop_assert_eq!(board.outcome() == Some(Outcome::Won(mover)), line == 5 || line > 5 && rule != Rule::ExactlyFive);
        }
    }
}

#[test]
fn six_in_a_row_wins_only_in_freestyle() {
    let six = |rule| stones(rule, "a1 b1 c1 e1 f1", "");
    assert_eq!(outcome(six(Rule::Freestyle), "d1"), Some(Outcome::Won(Colour::Black)));
    assert_eq!(outcome(six(Rule::ExactlyFive), "d1"), None);
    assert!(!six(Rule::Renju).allows(point("d1")));
}

#[test]
fn five_on_the_anti_diagonal_from_the_edge_wins() {
    assert_eq!(
        outcome(stones(Rule::Freestyle, "g1 f2 e3 d4", ""), "c5"),
        Some(Outcome::Won(Colour::Black))
    );
}

#[test]
fn renju_forbids_black_two_real_threes_or_two_fours_short_of_five() {
    for (black, white, is_allowed) in [
        ("f8 g8 h6 h7", "", false),
        ("f8 g8 h6 h7", "e8", true),
        ("f8 g8 h6 h7", "d8 j8", true),
        ("e8 f8 g8 h6 h7", "", true),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", false),
        ("e8 g8 i8 k8", "", false),
        ("d8 e8 f8 g8 h6 h7 f6 g7", "", true),
        // The row's only way to an open four is i8, which makes six in its column.
        ("f8 g8 h6 h7 i5 i6 i7 i9 i10", "d8", true),
    ] {
        assert_eq!(
            stones(Rule::Renju, black, white).allows(point("h8")),
            is_allowed,
            "{black} / {white}"
        );
    }
}

#[test]
fn there_is_an_answer_when_the_only_defence_is_forbidden() {
    let game = Gomoku::new(15, Rule::Renju)
        .unwrap()
        .read_position("h8 g6 f6 g5 f7 g4 h7 g3 g2 a1")
        .unwrap();
    let thought = engine(1000).analyse(game.now()).unwrap();
    assert!(
        !game.now().allows(point("g7"))
            && game.now().allows(thought.best)
            && thought.score <= -PROVED
    );
}

#[test]
fn without_any_time_it_still_plays_next_to_the_stones() {
    let game = Gomoku::default().read_position("h8").unwrap();
    let best = engine(0).analyse(game.now()).unwrap().best;
    assert!(best.place().iter().all(|place| (6..=8).contains(place)), "{best}");
}

#[test]
fn every_claim_of_a_win_holds_against_every_defence() {
    for rule in Rule::ALL {
        let mut player = engine(1500);
        let mut longest = 0;
        for mut game in random_openings(&Gomoku::new(9, rule).unwrap(), None, 30, 3) {
            if longest >= 9 {
                break;
            }
            while let Some(thought) =
                game.outcome().is_none().then(|| player.analyse(game.now())).flatten()
            {
                if thought.score >= PROVED {
                    assert!(
                        wins_as_claimed(&mut engine(200_000), game.now(), game.now().to_move()),
                        "{rule:?}: {}",
                        Gomoku::write_position(&game)
                    );
                    longest = longest.max(WIN - thought.score);
                    break;
                }
                game.push(thought.best).unwrap();
            }
        }
        assert!(longest >= 9, "{rule:?}: {longest}");
    }
}

#[test]
fn a_gomocup_session_takes_any_case_and_any_order_of_stones() {
    let input = "INFO timeout_turn 0\r\ninfo colour blue\r\nTURN 1,1\r\nSTART 8\r\nstart 20\r\nbegin\r\nTURN 10,10\r\nTAKEBACK 10,10\r\nDANCE\r\n\
        BOARD\r\n0,0,2\r\n5,5,2\r\n7,5,2\r\n9,5,2\r\n1,0,1\r\n2,0,1\r\n3,0,1\r\n4,0,1\r\nDONE\r\nINFO rule 8\r\nRESTART\r\nBEGIN\r\nEND\r\nABOUT\r\n";
    let mut output = Vec::new();
    serve(Network::shipped(), input.as_bytes(), &mut output).unwrap();
    let said: Vec<_> = str::from_utf8(&output)
        .unwrap()
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(
        said,
        ["ERROR", "ERROR", "OK", "10,10", "ERROR", "OK", "UNKNOWN", "5,0", "OK", "ERROR"]
    );
}

#[test]
fn a_fault_in_an_sgf_file_is_reported_with_its_game_move_and_line() {
    let games: Vec<_> = Gomoku::read_games(
        "(;GM[4]SZ[9];B[ee]C[a \\] note](;W[ff])(;W[dd]))\n(;GM[4];B[hh]\n;W[hh])",
    )
    .collect();
    assert_eq!(Gomoku::write_position(games[0].as_ref().unwrap()), "e5 f6");
    assert_eq!(games[1].as_ref().unwrap_err().0, "game 2, move 2, line 3: h8 is taken");
}

#[test]
fn the_files_of_other_programs_are_read() {
    let read = |text: &str| Gomoku::read_games(text).next().unwrap();
    let wanted = Gomoku::default().read_position("h8 h9 i8").unwrap();
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n8,9,10\n9,8\nAnn.zip\nBen.zip\n-1\n";
    for text in
        ["(;GM[1]SZ[15];B[hh];W[hi];B[ih])", "(;GaMe[5]SiZe[15];b[hh];w[hi];Black[ih])", psq]
    {
        assert_eq!(read(text).unwrap().moves(), wanted.moves(), "{text}");
    }
    assert_eq!(read(psq).unwrap().names, ["Ben.zip", "Ann.zip"]);
    for (text, words) in [
        ("(;GM[1]SZ[19];B[hh])".into(), "not gomoku"),
        (psq.replace("8,9,10", "8;9;10"), "line 3"),
        (psq.replace("8,9,10", "0,9,10"), "off the board"),
        (psq.replace("15x15", "15x20"), "square"),
    ] {
        assert!(read(&text).unwrap_err().0.contains(words), "{text}");
    }
}

#[test]
fn an_sgf_is_decoded_by_its_own_label() {
    // The second byte of the first letter is a backslash.
    let text = sheshbesh_play::files::decode(b"(;GM[4]CA[Shift_JIS]PB[\x95\x5c\x93\x63];B[hh])");
    assert_eq!(Gomoku::read_games(&text).next().unwrap().unwrap().names[1], "表田");
}
