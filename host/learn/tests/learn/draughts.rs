//! Evolved draughts players, and self-play for the strong one.

use sheshbesh_engine::draughts::Draughts;
use sheshbesh_learn::Training;
use sheshbesh_learn::draughts::{Agent, Evolution, Settings};
use sheshbesh_learn::strategy::{Recipe, Run};
use sheshbesh_play::draughts::RoundedChampion;
use sheshbesh_play::strategy::{Game, Player, Record, random_openings};

fn small(champions: Vec<Agent>) -> (Evolution, usize) {
    let mut settings = Settings::default();
    settings.population = 16;
    settings.layers = vec![8];
    settings.sparring = vec![1];
    settings.sparring_pairs = 1;
    Evolution::new(settings, champions).unwrap()
}

#[test]
fn a_resumed_evolution_is_as_if_it_had_never_stopped() {
    let (mut whole, _) = small(Vec::new());
    let standings = whole.generation();
    assert!(standings.len() == 16 && standings.is_sorted_by_key(|standing| -standing.score));
    let mut resumed = Evolution::resume(&whole.state()).unwrap();
    (0..2).for_each(|_| assert_eq!(whole.generation(), resumed.generation()));
    assert_eq!(whole.state(), resumed.state());
    assert!(whole.final_tournament().iter().all(|(standing, _)| standing.survived > 1));
}

#[test]
fn a_champion_survives_its_file_and_its_rounding_and_is_bred_from() {
    let (_, mut champion) = small(Vec::new()).0.final_tournament().remove(0);
    assert_eq!(Agent::from_bytes(&champion.to_bytes()).unwrap(), champion);
    let mut rounded = RoundedChampion::new(&champion.quantize()).unwrap();
    for opening in random_openings(&Draughts::default(), None, 50, 1) {
        assert_eq!(
            rounded.choose(&opening).unwrap().chosen,
            champion.choose(&opening).unwrap().chosen
        );
    }
    let (bred, taken) = small(vec![champion.clone()]);
    assert!(taken == 1 && bred.final_tournament().iter().any(|(_, agent)| *agent == champion));
}

#[test]
fn the_original_s_file_has_weights_output_by_output_and_then_biases() {
    // Of two hidden neurons, only the second reaches the output. It likes moves to 26.
    let mut weights = [0.0; 200];
    weights[29] = 9.0;
    weights[100 + 25] = 1.0;
    let numbers = [
        &[100.0, 1.0, 2.0, 100.0, 1.0, 2.0, 2.0, 0.0, 1.0][..],
        &weights,
        &[0.0, 0.5],
        &[0.0, 1.0, 0.0],
    ]
    .concat();
    let bytes: Vec<u8> = numbers.into_iter().flat_map(f32::to_le_bytes).collect();
    let mut agent = Agent::from_bytes(&bytes).unwrap();
    let game = Record::new(Draughts::default());
    assert_eq!(game.now().write_move(agent.choose(&game).unwrap().chosen), "31-26");
    assert_eq!(agent.to_bytes(), bytes);
    assert!((0..bytes.len()).all(|length| Agent::from_bytes(&bytes[..length]).is_err()));
}

#[test]
fn self_play_beats_its_earliest_self_and_resumes_exactly() {
    let recipe = "layers = [32, 16]\n[[stage]]\ngames = 600\nnodes = 20\nlambda = 0.95\nround = 20\nbatch = 256\nrate = [0.01, 0.002]";
    let mut run = Run::<Draughts>::new(Recipe::parse(recipe).unwrap(), None).unwrap();
    while run.done() < 0.95 {
        run.round().unwrap();
    }
    let mut resumed = Run::<Draughts>::resume(&run.state()).unwrap();
    [&mut run, &mut resumed].into_iter().for_each(|run| run.round().unwrap());
    assert_eq!(run.checkpoint(), resumed.checkpoint());
    let curve = run.curve(12).unwrap();
    assert!(curve[0].score < 0.3, "{curve:?}");
}
