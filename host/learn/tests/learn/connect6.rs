//! The 64-18-1 network and the opening book.

use sheshbesh_engine::connect6::{Connect6, Method};
use sheshbesh_engine::strategy::{Colour, Outcome};
use sheshbesh_learn::connect6::{Book, TdNetwork, TdSettings};
use sheshbesh_learn::pikkpakk::Store;
use sheshbesh_play::connect6::Original;
use sheshbesh_play::strategy::{Duel, Engine, Game, Limit, Network, random_openings};

#[test]
fn td_learning_beats_its_first_weights_and_resumes_exactly() {
    let first = TdNetwork::new(TdSettings::default());
    let mut limit = Limit::default();
    let mut network = first.clone();
    (0..300).for_each(|_| network.play(None).unwrap());
    let mut resumed = TdNetwork::from_checkpoint(&network.checkpoint()).unwrap();
    [&mut network, &mut resumed].into_iter().for_each(|network| network.play(None).unwrap());
    assert_eq!(network, resumed);
    limit.depth = Some(1);
    let seat = |network: &TdNetwork| {
        Box::new(Original::new(network.evaluation(), Method::AlphaBeta, limit))
    };
    let duel =
        Duel { openings: &random_openings(&Connect6::default(), None, 30, 1), played: &|_, _| () };
    let score = duel.run([&|| Ok(seat(&network)), &|| Ok(seat(&first))]).unwrap().score;
    assert!(score.mean - score.margin() > 0.5, "{score:?}");
}

#[test]
fn a_compiled_book_answers_in_any_reflection_with_turns_that_are_known_or_have_won() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("book");
    let game = |text| Connect6::default().read_position(text).unwrap();
    let mut lost = game("j10 c2 e3 a5 a6");
    lost.declare(Outcome::Won(Colour::White));
    Book::open(&file)
        .unwrap()
        .add([game("j10 b1 d2 a9 a11"), game("j10 p2 r1 s9 s11"), lost])
        .unwrap();
    let book = Book::open(&file).unwrap();
    assert_eq!(book.moves().unwrap().len(), 5);
    let (bytes, positions) = book.compile(&Network::shipped()).unwrap();
    let mut engine = Engine::<Connect6>::new(Network::new(&bytes).unwrap(), Limit::nodes(100));
    let mut answer = |text| {
        engine
            .analyse(game(text).now())
            .map(|thought| (thought.best.to_string(), thought.nodes == 0))
            .unwrap()
    };
    assert_eq!((positions, answer("j10 b19 d18 a11")), (3, ("a9".into(), true)));
    assert!(!answer("j10 c2 e3").1);
    assert!(Store::open(&file).err().unwrap().to_string().contains("not Pikk Pakk knowledge"));
}
