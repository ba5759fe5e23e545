//! The rules of Connect6, MTD(f), the static evaluation and Cloudict's protocol.

use sheshbesh_engine::connect6::{Connect6, Method};
use sheshbesh_engine::internal::connect6::{Census, Shape};
use sheshbesh_engine::strategy::{Board, Colour, Outcome, PROVED, WIN};
use sheshbesh_play::connect6::{Evaluation, Original, USUAL_VALUES, read_values, serve};
use sheshbesh_play::strategy::{Game, Limit, random_openings};

use crate::boards::{at, engine, random_game};

#[test]
fn black_places_one_stone_and_then_each_side_two_until_six() {
    let mut game =
        Connect6::default().read_position("j10 a1 c1 k10 l10 e1 g1 m10 n10 a3 c3").unwrap();
    let movers: Vec<_> = game.history().map(|(board, _)| board.to_move().index()).collect();
    assert_eq!((&movers[..7], game.outcome()), (&[1, 0, 0, 1, 1, 0, 0][..], None));
    game.push_text("i10").unwrap();
    assert_eq!((game.outcome(), game.now().moves().len()), (Some(Outcome::Won(Colour::Black)), 0));
}

#[test]
fn mtdf_at_step_0_finds_the_value_of_plain_alpha_beta() {
    let mut limit = Limit::default();
    limit.depth = Some(2);
    for opening in random_openings(&Connect6::default(), None, 12, 1) {
        let search = |method| {
            Original::new(Evaluation::usual(), method, limit).search(opening.now(), true).unwrap()
        };
        let [plain, stepped, windowed] =
            [Method::Plain, Method::Step(0), Method::AlphaBeta].map(search);
        assert_eq!(
            [stepped.value, windowed.value],
            [plain.value; 2],
            "{}",
            Connect6::write_position(&opening)
        );
        assert!(stepped.passes > plain.passes);
    }
}

#[test]
fn the_census_knows_shapes_and_is_the_same_kept_up_as_taken_afresh() {
    let mut census = Census::default();
    for (moves, shape) in [
        ("j10 a1 s1 k10 l10", Shape::L3),
        ("j10 a1 s1 k10 l10 a19 s19 m10", Shape::L4),
        ("j10 i10 s1 k10 l10 a19 s19 m10", Shape::D4),
    ] {
        census.take(at::<Connect6>(moves).lines());
        assert_eq!(census.shapes(Colour::Black, shape), 1, "{shape:?}");
    }
    for (board, _) in random_game(Connect6::default(), 1).history() {
        let mut fresh = Census::default();
        [&mut census, &mut fresh].into_iter().for_each(|census| census.take(board.lines()));
        assert!(census.inputs(Colour::Black).eq(fresh.inputs(Colour::Black)));
    }
}

/// Every pair of stones would be too many, so the defender is the engine too.
#[test]
fn a_claimed_win_is_never_taken_back() {
    let mut player = engine::<Connect6>(3000);
    let mut longest = 0;
    for mut game in random_openings(&Connect6::default(), None, 8, 2) {
        let mut claimant = None;
        while let Some(thought) =
            game.outcome().is_none().then(|| player.analyse(game.now())).flatten()
        {
            if thought.score >= PROVED {
                assert_eq!(*claimant.get_or_insert(game.now().to_move()), game.now().to_move());
                longest = longest.max(WIN - thought.score);
            }
            game.push(thought.best).unwrap();
        }
        assert_eq!(
            game.outcome(),
            Some(claimant.map_or(Outcome::Drawn, Outcome::Won)),
            "{}",
            Connect6::write_position(&game)
        );
    }
    assert!(longest >= 10, "{longest}");
}

#[test]
fn a_mistake_in_a_value_file_is_reported_by_line() {
    let edited =
        format!("My values\n{}", USUAL_VALUES.to_lowercase().replace("l3  260000", "l3 = 7"));
    assert_eq!(read_values(&edited).unwrap().shapes[Shape::L3 as usize], 7);
    for (old, new, fault) in [
        ("L5  520000", "L5 lots", "line 7: L5 needs"),
        ("D5 ", "L5 ", "line 8: L5 is given twice"),
        ("D5 ", "Q5 ", "line 8: \"Q5\""),
        ("W6  0", "", "it has no line for W6"),
    ] {
        let refusal = read_values(&USUAL_VALUES.replace(old, new)).unwrap_err().0;
        assert!(refusal.starts_with(fault), "{refusal}");
    }
}

#[test]
fn a_cloudict_session_opens_in_the_centre_and_takes_a_win() {
    let input = "name\r\nnew black\nmove JJKK\nnew xxx\ndepth 2\nblack JJJJ\nwhite IJAA\nblack KJLJ\nwhite ACAE\nblack MJSS\nwhite CASA\nnext\nquit\nname\n";
    let mut output = Vec::new();
    serve(engine(1000), input.as_bytes(), &mut output).unwrap();
    let said: Vec<_> = str::from_utf8(&output).unwrap().lines().collect();
    assert_eq!(said, ["name sheshbesh", "move JJ", "That is not a legal turn.", "move NJOJ"]);
}

#[test]
fn a_won_board_is_unpacked_though_its_six_comes_first() {
    let game =
        Connect6::default().read_position("j10 a19 c19 a1 b1 e19 g19 c1 d1 i19 k19 e1 f1").unwrap();
    assert!(game.outcome().is_some());
    assert_eq!(Connect6::unpack(&game.now().pack()).as_ref(), Some(game.now()));
}

#[test]
fn a_turn_without_a_move_is_refused() {
    let mut record = Connect6::default().read_position("j10").unwrap();
    assert!(record.push_turn("").is_err() && record.push_turn(" ").is_err());
}
