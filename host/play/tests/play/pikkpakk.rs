//! The rules of Pikk Pakk.

use sheshbesh_engine::pikkpakk::{Cell, MOST_SLIDES, Marble, PikkPakk, Position};
use sheshbesh_engine::strategy::{Board, Colour, Outcome};
use sheshbesh_play::strategy::Game;

use crate::boards::{at, random_game};

#[test]
fn perft_counts_the_lines_from_the_standard_start() {
    assert_eq!(
        [1, 2, 3, 4, 5].map(|depth| PikkPakk::default().perft(depth)),
        [14, 180, 1948, 19_240, 171_728]
    );
}

#[test]
fn dark_places_first_and_light_slides_first() {
    let mut games = (0..20).map(|seed| random_game(PikkPakk::from(Position::PLACING), seed));
    let game = games.find(|game| game.moves().len() >= 50).unwrap();
    let turns: Vec<_> =
        game.history().map(|(board, made)| (board.to_move(), made.placed().is_some())).collect();
    assert_eq!((turns[0], game.start().moves().len()), ((Colour::Black, true), 48));
    assert_eq!(
        turns[47..50],
        [(Colour::White, true), (Colour::White, false), (Colour::Black, false)]
    );
}

#[test]
fn every_game_ends_by_the_rules_and_a_ring_wins_whoever_closes_it() {
    let mut own_goals = 0;
    for game in (0..300).map(|seed| random_game(PikkPakk::default(), seed)) {
        let end = game.now().position();
        let last_mover = game.history().last().unwrap().0.to_move();
        let ringed = Colour::BOTH.into_iter().find(|&colour| end.neighbours(colour) == 4);
        let repeats = game.history().filter(|(board, _)| board.position() == end).count();
        let expected = match ringed {
            Some(colour) => Outcome::Won(colour),
            None if end.slides(end.to_move()) == 0 => Outcome::Won(last_mover),
            None => {
                assert!(repeats == 2 || game.moves().len() == MOST_SLIDES);
                Outcome::Drawn
            }
        };
        assert_eq!(game.outcome(), Some(expected));
        assert_eq!(
            Cell::all().filter(|&cell| end.on(cell) == Some(Marble::Of(Colour::White))).count(),
            24
        );
        own_goals += usize::from(ringed == Some(last_mover.other()));
    }
    assert!(own_goals > 0);
}

#[test]
fn the_third_repetition_is_a_draw() {
    let there_and_back = "7> 2> 7< 2< ";
    assert_eq!(at::<PikkPakk>(&format!("{there_and_back} 7> 2> 7<")).outcome(), None);
    assert_eq!(at::<PikkPakk>(&there_and_back.repeat(2)).outcome(), Some(Outcome::Drawn));
    assert!(
        PikkPakk::default()
            .read_position("2>")
            .unwrap_err()
            .0
            .starts_with("move 1: \"2>\" is not legal")
    );
}
