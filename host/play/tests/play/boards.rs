//! What must hold in every game without dice.

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::connect6::Connect6;
use sheshbesh_engine::draughts::Draughts;
use sheshbesh_engine::gomoku::{Gomoku, Rule};
use sheshbesh_engine::net::Kernel;
use sheshbesh_engine::pikkpakk::{PikkPakk, Position};
use sheshbesh_engine::strategy::{Budget, PROVED, Valuer};
use sheshbesh_play::CheckedFile;
use sheshbesh_play::strategy::{
    Duel, Engine, Game, Level, Limit, Network, Record, random_openings,
};

use crate::seeded;

pub fn random_game<G: Game>(start: G, seed: u64) -> Record<G> {
    let mut game = Record::new(start);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while game.outcome().is_none() {
        game.push(game.now().random_move(&mut rng).unwrap()).unwrap();
    }
    game
}

pub fn at<G: Game>(text: &str) -> G {
    G::default().read_position(text).unwrap().now().clone()
}

pub fn engine<G: Game>(nodes: u64) -> Engine<G> {
    Engine::new(Network::shipped(), Limit::nodes(nodes))
}

/// Whether the engine, which has the move, wins against every defence, claiming so at each turn.
pub fn wins_as_claimed<G: Game>(
    engine: &mut Engine<G>,
    board: &G,
    attacker: sheshbesh_engine::strategy::Colour,
) -> bool {
    if let Some(outcome) = board.outcome() {
        return outcome.points_for(attacker) == 2;
    }
    let moves = match board.to_move() == attacker {
        true => Vec::from_iter(
            engine
                .analyse(board)
                .filter(|thought| thought.score >= PROVED)
                .map(|thought| thought.best),
        ),
        false => board.moves(),
    };
    !moves.is_empty()
        && moves.into_iter().all(|legal| {
            let mut next = board.clone();
            next.play(legal) && wins_as_claimed(engine, &next, attacker)
        })
}

fn check_game<G: Game>(start: G, seed: u64) {
    let mut game = random_game(start, seed);
    let file = CheckedFile::new(G::WEIGHTS, G::GAME).unwrap();
    let mut valuer = Valuer::<G>::new(file.networks(), Kernel::fastest()).unwrap();
    for (number, (board, made)) in game.history().enumerate() {
        assert_eq!(G::unpack(&board.pack()).as_ref(), Some(&board));
        assert_eq!(board.read_move(&board.write_move(made)), Ok(made));
        let on: u32 = board.inputs().iter().map(|word| word.count_ones()).sum();
        assert!(on as usize <= G::ENCODING.active || valuer.value_of(&board) == 0);
        if number % 8 == 0 {
            let mut fresh = Valuer::<G>::new(file.networks(), Kernel::PLAIN).unwrap();
            assert_eq!(valuer.value_of(&board), fresh.value_of(&board));
            let budget = Budget::nodes(number as u64);
            let thought = board.think(&mut valuer, &mut [], budget).unwrap();
            assert!(board.moves().contains(&thought.best), "{board:?}");
        }
    }
    game.names = ["Ann \"the Ace\" \\]".into(), "Bén (;B[aa])".into()];
    assert_eq!(G::unpack(&game.now().pack()).as_ref(), Some(game.now()));
    let read: Vec<_> = G::read_games(&G::write_game(&game).repeat(2)).collect();
    assert_eq!(read.len(), 2);
    for read in read.into_iter().map(Result::unwrap) {
        assert_eq!(
            (read.moves(), read.now(), &read.names, read.outcome()),
            (game.moves(), game.now(), &game.names, game.outcome())
        );
    }
}

/// Whatever can still be read after some damage has to be fit to play on.
fn check_damage<G: Game>(start: G, seed: u64) {
    let mut game = random_game(start, seed % 4);
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    game.truncate(rng.random_range(0..game.moves().len().min(60)));
    let mut damage = |whole: &[u8]| {
        let mut bytes = whole.to_vec();
        for _ in 0..rng.random_range(1..4) {
            let [place, from] = [(); 2].map(|()| rng.random_range(0..whole.len()));
            bytes[place] =
                if rng.random() { whole[from] } else { whole[place] ^ 1 << rng.random_range(0..8) };
        }
        bytes
    };
    let mut boards = Vec::from_iter(G::unpack(&damage(&game.now().pack())));
    let [file, line] = [G::write_game(&game), G::write_position(&game)]
        .map(|text| String::from_utf8_lossy(&damage(text.as_bytes())).into_owned());
    boards.extend(
        G::read_games(&file)
            .chain([game.start().read_position(&line)])
            .flatten()
            .map(|read| read.now().clone()),
    );
    for board in boards.into_iter().filter(|board| board.outcome().is_none()) {
        assert!(board.moves().contains(&engine(50).analyse(&board).unwrap().best), "{board:?}");
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn random_games_survive_packing_notation_and_files(seed: u64) {
        check_game(Draughts::default(), seed);
        Rule::ALL.into_iter().for_each(|rule| check_game(Gomoku::new(9 + (seed % 12) as u8, rule).unwrap(), seed));
        check_game(Connect6::default(), seed);
        check_game(PikkPakk::default(), seed);
        check_game(PikkPakk::from(Position::PLACING), seed);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn damaged_boards_and_files_are_refused_or_playable(seed: u64) {
        check_damage(Draughts::default(), seed);
        check_damage(Gomoku::new(9, Rule::Renju).unwrap(), seed);
        check_damage(Connect6::default(), seed);
        check_damage(PikkPakk::default(), seed);
    }
}

#[test]
fn each_network_fits_a_chip_and_the_club_level_beats_the_beginner() {
    fn check<G: Game>() {
        assert!(G::WEIGHTS.len() <= 256 << 10);
        let seat = |level| Box::new(Engine::at_level(Network::<G>::shipped(), level, 1));
        let duel =
            Duel { openings: &random_openings(&G::default(), None, 6, 1), played: &|_, _| () };
        let result = duel.run([&|| Ok(seat(Level::Club)), &|| Ok(seat(Level::Beginner))]).unwrap();
        assert!(result.wins >= 10 && result.elo[0] > 200.0, "{}: {result:?}", G::NAME);
    }
    check::<Draughts>();
    check::<Gomoku>();
    check::<Connect6>();
    check::<PikkPakk>();
}
