use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_device::protocol::*;
use sheshbesh_device::{Device, DeviceError};
use sheshbesh_engine::backgammon::game::{self, Phase, Situation};
use sheshbesh_engine::internal::format::CRC;
use sheshbesh_firmware::{Adviser, Memory, Refusal};

use crate::DEVICE;
use crate::line::on_a_line;

fn does(kind: u8) -> Action {
    Action { kind, ..Action::default() }
}

fn moves(from: u8, to: u8) -> Action {
    Action { from: [from, 0, 0, 0], to: [to, 0, 0, 0], ..does(MOVE) }
}

fn resigns(seat: u8, win: u8) -> Action {
    Action { seat, win, ..does(RESIGN) }
}

fn after(mut game: Match, actions: &[Action]) -> Match {
    actions.iter().for_each(|action| game.act(action).unwrap());
    game
}

fn legal_plays(game: &Match) -> Vec<Action> {
    let mut plays = Vec::new();
    game.for_each_play(&mut |play| plays.push(play)).unwrap();
    plays
}

fn situation(game: &Match) -> Situation {
    Situation::from_id(&game.write_id(XGID).unwrap()).unwrap()
}

/// Seat 0 has 31 to play, in a match to 5.
fn opened() -> Match {
    let start = Match::start(&Terms { length: 5, seed: 7, ..Terms::default() }).unwrap();
    after(start, &[Action { dice: [3, 1], ..does(ROLL) }])
}

fn flashed() -> Device {
    let mut device = on_a_line(|end| Box::new(end));
    device.flash(DEVICE, drop).unwrap();
    device
}

#[test]
fn every_listed_play_leads_where_the_engine_says_whether_whole_or_checker_by_checker() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for seed in 0..6 {
        let terms = Terms { seed, variant: seed as u8 % 3, ..Terms::default() };
        let mut game = after(Match::start(&terms).unwrap(), &[does(ROLL)]);
        loop {
            let now = situation(&game);
            let Phase::ToMove(dice) = now.phase() else { panic!("{now:?}") };
            let mut results = Vec::new();
            now.position().for_each_play(dice, |play| results.push(*play));
            let plays = legal_plays(&game);
            assert_eq!(plays.len(), results.len());
            for (play, result) in plays.iter().zip(results).step_by(1 + plays.len() / 12) {
                let steps = (0..play.steps.into()).map(|at| moves(play.from[at], play.to[at]));
                let by_hand = after(game, &steps.chain([does(PLAY)]).collect::<Vec<_>>());
                assert_eq!(by_hand, after(game, &[*play]));
                let expected = now.after(game::Action::Play(result)).unwrap();
                assert_eq!(situation(&by_hand).position(), expected.position());
            }
            game = after(game, &[plays[rng.random_range(..plays.len())]]);
            if game.look().unwrap().phase == GAME_OVER {
                break;
            }
            game = after(game, &[does(ROLL)]);
        }
    }
}

#[test]
fn a_move_is_checked_at_once_and_can_be_taken_back() {
    let mut game = opened();
    assert_eq!(game.targets(13), Ok(1 << 10 | 1 << 9));
    for (action, cause) in [
        (moves(13, 12), "point 12 is blocked"),
        (moves(7, 4), "no checker to move from 7"),
        (moves(13, 8), "cannot be played with 31"),
        (moves(6, 7), "does not go forwards"),
        (does(PLAY), "more of 31 can be played"),
        (does(TAKE_BACK), "no checker has been moved"),
        (does(DOUBLE), "must be played"),
    ] {
        let refusal = game.act(&action).unwrap_err();
        assert!(refusal.to_string().contains(cause) && refusal.code() == 9, "{refusal}");
        assert_eq!(game, opened());
    }
    let half = after(game, &[moves(8, 5)]).look().unwrap();
    assert_eq!((half.checkers[0][5], half.dice_left, half.is_played), (1, [1, 0, 0, 0], 0));
    assert_eq!(half.sources, 1 << 24 | 1 << 8 | 1 << 6 | 1 << 5);
    assert_eq!(after(game, &[moves(13, 9)]).look().unwrap().is_played, 1);
    assert_eq!(after(game, &[moves(8, 5), moves(6, 5), does(TAKE_BACK), does(TAKE_BACK)]), game);
}

#[test]
fn the_score_is_kept_with_the_crawford_rule() {
    let play = legal_plays(&opened())[0];
    let won = after(opened(), &[play, does(DOUBLE), does(TAKE), resigns(1, 2)]);
    let state = won.look().unwrap();
    assert_eq!((state.phase, state.winner, state.points, state.score), (GAME_OVER, 0, 4, [4, 0]));

    let open = |game| {
        let rolled = after(game, &[does(NEXT_GAME), Action { dice: [6, 5], ..does(ROLL) }]);
        after(rolled, &[moves(24, 13), does(PLAY)])
    };
    let mut crawford = open(won);
    assert_eq!(crawford.look().unwrap().crawford_game, 1);
    assert!(crawford.act(&does(DOUBLE)).unwrap_err().to_string().contains("Crawford"));
    let passed = after(open(after(crawford, &[resigns(0, 1)])), &[does(DOUBLE), does(PASS)]);
    assert_eq!(passed.look().unwrap().score, [4, 2]);
    let mut over = after(open(passed), &[resigns(1, 1)]);
    assert_eq!(over.look().unwrap().phase, MATCH_OVER);
    assert!(over.act(&does(NEXT_GAME)).is_err());
}

#[test]
fn a_beaver_can_be_passed_and_the_tutor_knows_what_that_costs() {
    let money = Match::start(&Terms { rules: BEAVERS, ..Terms::default() }).unwrap();
    let rolled = after(money, &[Action { dice: [6, 5], ..does(ROLL) }, moves(24, 13), does(PLAY)]);
    let beavered = after(rolled, &[does(DOUBLE), does(BEAVER)]);
    assert_eq!(beavered.look().unwrap().may_raccoon, 1);
    let review = flashed().review(&beavered, &Effort::default(), &does(PASS)).unwrap();
    assert!(review.loss > 1 << 21 && review.best == does(ROLL), "{review:?}");
    let state = after(beavered, &[does(PASS)]).look().unwrap();
    assert_eq!((state.winner, state.points), (0, 2));
}

#[test]
fn the_tutor_does_not_advise_a_raccoon_beyond_the_cube_limit() {
    let limited = Match::read_id("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:2:0:2", 1).unwrap();
    let beavered = after(limited, &[does(DOUBLE), does(BEAVER)]);
    let review = flashed().review(&beavered, &Effort::default(), &does(ROLL)).unwrap();
    assert_eq!((review.best, review.loss), (does(ROLL), 0));
}

#[test]
fn no_action_may_use_the_reserved_byte() {
    for action in [moves(8, 5), does(TAKE_BACK), does(PLAY), does(NEXT_GAME)] {
        assert_eq!(opened().act(&Action { reserved: 1, ..action }), Err(Refusal::Unreadable));
    }
}

#[test]
fn a_match_of_version_1_goes_on() {
    let game = Match { bytes: *include_bytes!("../../../../tests/fixtures/match-v1.bin") };
    let state = game.look().unwrap();
    assert_eq!((state.length, state.score, state.cube, state.owner), (7, [2, 4], 2, 0));
    assert_eq!((state.dice, state.dice_left, state.checkers[0][5]), ([3, 1], [1, 0, 0, 0], 1));
    let next = after(game, &[moves(6, 5), does(PLAY), does(ROLL)]);
    assert_eq!(
        next.write_id(XGID).unwrap(),
        "XGID=-b----E-C---eE---b-db---B-:1:-1:1:22:4:2:0:7:10"
    );
}

#[test]
fn damaged_bytes_are_refused_and_forged_ones_upset_nothing() {
    let mut memory = Memory::EMPTY;
    let mut adviser = Adviser::new(DEVICE, &mut memory).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut opened_all_the_same = 0;
    for _ in 0..20_000 {
        let mut game = opened();
        game.bytes[rng.random_range(..MATCH_BYTES)] ^= rng.random_range(1..=255);
        assert_eq!(game.look(), Err(Refusal::Match));
        game.bytes[rng.random_range(..MATCH_BYTES)] = rng.random_range(0..12);
        let checksum = CRC.checksum(&game.bytes[..MATCH_BYTES - 4]);
        game.bytes[MATCH_BYTES - 4..].copy_from_slice(&checksum.to_le_bytes());
        opened_all_the_same += usize::from(game.look().is_ok());
        let mut action: Action = bytemuck::cast([(); 16].map(|()| rng.random_range(0..13u8)));
        action.reserved = 0;
        _ = adviser.at(Strength::default(), &mut || false).review(&game, &action);
        _ = adviser.at(Strength::default(), &mut || false).decide(&game);
        _ = (game.targets(rng.random()), game.write_id(XGID), game.write_id(GNUBG_ID));
        _ = game.act(&action);
    }
    assert!(opened_all_the_same > 1000, "{opened_all_the_same}");
}

#[test]
fn the_tutor_scores_plays_and_cube_actions() {
    let mut device = flashed();
    let at = |strength| Effort { strength, milliseconds: 0 };
    let [plain, weak] = [0, BEGINNER].map(|level| {
        let effort = at(Strength { level, ..Strength::default() });
        device.review(&opened(), &effort, &legal_plays(&opened())[0]).unwrap()
    });
    assert_eq!(plain, weak);
    let effort = at(Strength { ply: 1, ..Strength::default() });
    let mut loss = |game: Match, action: Action| {
        let review = device.review(&game, &effort, &action).unwrap();
        (f64::from(review.loss) / f64::from(1 << 24), review.best)
    };
    assert_eq!(loss(after(opened(), &[moves(8, 5), moves(6, 5)]), does(PLAY)).0, 0.0);
    let (lost, best) = loss(after(opened(), &[moves(6, 2)]), does(PLAY));
    assert!((0.2..0.5).contains(&lost) && best.to[..2] == [5, 5], "{lost}");

    // One checker on the 6-point wins with 27 throws of 36, and the other side then comes off.
    let last_roll =
        Match::read_id("XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10", 0).unwrap();
    assert!((loss(last_roll, does(ROLL)).0 - 0.5).abs() < 0.03);
    assert_eq!(loss(last_roll, does(DOUBLE)), (0.0, does(DOUBLE)));
    let early = after(Match::read_id("start", 0).unwrap(), &[does(DOUBLE)]);
    assert_eq!(loss(early, does(TAKE)).0, 0.0);
    assert!(loss(early, does(PASS)).0 > 0.8);
}

#[test]
fn a_resignation_is_accepted_only_if_it_pays_enough() {
    let mut device = flashed();
    let gammonish =
        device.read_id("XGID=-B-----------o------------:1:1:1:00:0:0:0:0:10", 0).unwrap();
    let accepts = |win| device.accepts(&gammonish, &Effort::default(), &resigns(0, win)).unwrap();
    assert_eq!([1, 2].map(accepts), [false, true]);
}

#[test]
fn a_whole_match_is_played_over_the_line() {
    let mut device = flashed();
    let crowded = device.read_id("AADAoKqUkiQBAA", 0).unwrap();
    let crowded = device.act(&crowded, &Action { dice: [1, 1], ..does(ROLL) }).unwrap();
    assert_eq!(device.legal_plays(&crowded).unwrap().len(), 1649);
    assert!(matches!(device.read_id("XGID=", 0), Err(DeviceError::Refused { code: 2, .. })));

    let mut wins = [0; 3];
    for seed in 0..20 {
        let mut game = device.start(&Terms { length: 7, seed, ..Terms::default() }).unwrap();
        let mut state = device.look(&game).unwrap();
        while state.phase != MATCH_OVER {
            let level = if state.to_act == 0 { BEGINNER } else { 0 };
            let strength = Strength { level, seed, ..Strength::default() };
            let action = device.decide(&game, &Effort { strength, milliseconds: 0 }).unwrap();
            game = device.act(&game, &action).unwrap();
            state = device.look(&game).unwrap();
        }
        assert_eq!(device.write_id(&game, GNUBG_ID).unwrap(), *game.write_id(GNUBG_ID).unwrap());
        wins[usize::from(state.winner)] += 1;
    }
    assert!(wins[1] >= 14, "{wins:?}");
}

#[test]
fn a_search_that_is_cancelled_still_has_an_answer() {
    let mut memory = Memory::EMPTY;
    let mut adviser = Adviser::new(DEVICE, &mut memory).unwrap();
    let strength = Strength { level: GRANDMASTER, ..Strength::default() };
    let review = adviser.at(strength, &mut || true).review(&opened(), &legal_plays(&opened())[0]);
    let review = review.unwrap();
    assert!(review.ply == 0 && review.best.to[..2] == [5, 5] && review.loss > 0, "{review:?}");
}
