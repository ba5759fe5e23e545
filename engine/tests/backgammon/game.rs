use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::backgammon::game::{
    Action, Draft, Level, Phase, Rules, Seat, Setup, Situation,
};
use sheshbesh_engine::backgammon::{
    CacheEntry, Dice, Evaluator, Limits, NetEvaluator, Networks, Position, Search, Win,
};
use sheshbesh_engine::net::{Game, Kernel, Role, WeightFile};

use crate::{candidates, position, positions, rolls, seeded};

fn search(level: &str) -> Search<impl Evaluator + use<>, [CacheEntry; 0]> {
    let file = WeightFile::read(sheshbesh_weights::DEVICE, Game::Backgammon).unwrap();
    let network = NetEvaluator::<224>::new(file.network(Role::Main).unwrap(), Kernel::fastest());
    let main = Level::named(level).unwrap().misjudging(network.unwrap(), 1);
    Search::new(Networks { main, pruner: None }, [])
}

/// Every result that single steps can reach. There must be no dead end.
fn explore(
    draft: &Draft,
    seen: &mut BTreeSet<(Position, usize)>,
    results: &mut BTreeSet<Position>,
) {
    if !seen.insert((*draft.position(), draft.steps().count())) {
        return;
    }
    if let Some(Action::Play(candidate)) = draft.finished() {
        assert!(draft.sources().is_empty());
        results.insert(*candidate.result());
        return;
    }
    assert!(!draft.sources().is_empty());
    for from in draft.sources() {
        for to in draft.targets(from) {
            let mut next = draft.clone();
            assert_eq!(next.make(from, to).unwrap().last().unwrap().to, to);
            explore(&next, seen, results);
            assert!(next.undo() && next.position() == draft.position());
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_draft_reaches_exactly_the_legal_plays(position in positions(), dice in rolls()) {
        let rolled = Situation::from(position).after(Action::Roll(dice)).unwrap();
        let legal: BTreeSet<_> = candidates(&position, dice).iter().map(|play| *play.result()).collect();
        let mut reached = BTreeSet::new();
        explore(&Draft::new(&rolled).unwrap(), &mut BTreeSet::new(), &mut reached);
        prop_assert_eq!(reached, legal);
    }

    #[test]
    fn no_setup_and_no_place_makes_the_engine_panic(
        position in positions(),
        dice in rolls(),
        numbers in prop::array::uniform4(prop_oneof![0..9u32, any::<u32>()]),
        places: [u8; 2],
    ) {
        let mut setup = Setup::new(Rules::MONEY, [numbers[0], numbers[1]], places[0] > 200);
        setup.rules.length = numbers[2];
        setup.cube = numbers[3];
        setup.position = position;
        setup.phase = Phase::ToMove(dice);
        if let Ok(situation) = setup.checked() {
            prop_assert_eq!(situation.setup().checked(), Ok(situation));
            let mut draft = Draft::new(&situation).unwrap();
            let is_target = draft.targets(places[0]).contains(&places[1]);
            prop_assert_eq!(draft.make(places[0], places[1]).is_some(), is_target);
        }
    }
}

#[test]
fn a_setup_cannot_claim_a_result_that_the_board_does_not_show() {
    let resigned = Situation::from(Position::START).after(Action::Resign(Seat::First, 3)).unwrap();
    assert!(resigned.setup().checked().is_err());
}

#[test]
fn the_engine_alone_plays_whole_matches_and_an_expert_beats_a_beginner() {
    let mut seats = [search("beginner"), search("expert")];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut wins = [0; 2];
    for opener in Seat::BOTH.into_iter().cycle().take(100) {
        let mut now = Situation::start(Rules::match_to(7).unwrap());
        while now.match_winner().is_none() {
            let decided = now.decide(&mut seats[now.to_act().index()], Limits::ply(0));
            now = match (decided, now.phase()) {
                (Some(action), _) => now.after(action).unwrap(),
                (_, Phase::Opening) => {
                    now.after(Action::Open(opener, Dice::opening(&mut rng))).unwrap()
                }
                (_, Phase::Over(_)) => now.next_game().unwrap(),
                _ => now.after(Action::Roll(Dice::roll(&mut rng))).unwrap(),
            };
        }
        wins[now.match_winner().unwrap().index()] += 1;
    }
    assert!(wins[1] > 65, "{wins:?}");
}

#[test]
fn a_resignation_has_to_pay_what_playing_on_would() {
    let gammon_lost = Situation::from(position(&[13; 15], &[1, 1, 2, 2]));
    let accepts = |loser, win| {
        gammon_lost.accepts_resignation(&mut search("master"), Limits::ply(1), loser, win)
    };
    assert!(!accepts(Seat::Second, Win::Single) && accepts(Seat::Second, Win::Gammon));
    assert!(accepts(Seat::First, Win::Single));
}
