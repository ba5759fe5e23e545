//! A person's game of backgammon, with no terminal, no window and no threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sheshbesh_engine::backgammon::{Candidate, Dice, Win};
use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::IntegerBrain;
use sheshbesh_play::backgammon::game::{
    Action, DiceSource, Finish, Phase, Seat, Session, Situation,
};
use sheshbesh_play::backgammon::players::{Answer, Level, Player};
use sheshbesh_play::backgammon::study::{Alternative, Decision, Grade};
use sheshbesh_play::internal::backgammon::{
    Clock, Command, Controller, Event, PERSON, Players, Prompt, Refusal, Sitting,
};
use sheshbesh_play::internal::{Job, Shelf, Task};

use crate::at;

const OPENING_31: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10";
const START: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10";
/// The person needs two rolls and the opponent four.
const FAR_AHEAD: &str = "XGID=-BB--------------------dd-:0:0:1:00:0:0:0:0:10";
/// The opponent is about to bear off, and the person has no checker near home.
const GAMMON_LOST: &str = "XGID=-------------O---------bb-:0:0:1:00:0:0:0:0:10";

struct Game {
    controller: Controller,
    folder: tempfile::TempDir,
}

impl Game {
    fn new(id: &str, dice: DiceSource, opponent: Option<Level>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf(folder.path().join("games"));
        let session = Session::starting_at(["Far".into(), "Near".into()], at(id), dice);
        let sitting = Sitting { session, opponent, file: shelf.free_file(Sitting::EXTENSION) };
        let players = Players::new(Arc::new(IntegerBrain::shipped("device").unwrap()), 1);
        Self { controller: Controller::new(sitting, shelf, players), folder }
    }

    fn against_master(id: &str) -> Self {
        Self::new(id, DiceSource::Seed("test".into()), Some(Level::USUAL))
    }

    /// Obeys a command, runs every job, and gives the other events up to the next prompt.
    fn send(&mut self, command: Command) -> Vec<Event> {
        let mut events = self.controller.obey(command).unwrap();
        let mut told = Vec::new();
        loop {
            for event in events {
                match event {
                    Event::Job(job) => job.run(&|_| ()),
                    event => told.push(event),
                }
            }
            events = self.controller.advance();
            if events.is_empty() {
                return told;
            }
        }
    }

    fn play(&self, text: &str) -> Decision {
        Decision::Act(self.controller.now().read_play(text).unwrap())
    }

    fn job(&mut self, command: Command) -> Job {
        match self.controller.obey(command).unwrap().pop() {
            Some(Event::Job(job)) => job,
            other => panic!("{other:?}"),
        }
    }

    fn saved(&self) -> Situation {
        *Sitting::read(self.controller.sitting().file.path()).unwrap().0.situation()
    }
}

fn actions(events: &[Event]) -> Vec<Action> {
    let action = |event: &Event| match event {
        Event::Acted { action, .. } => Some(*action),
        _ => None,
    };
    events.iter().filter_map(action).collect()
}

fn roll(dice: &str) -> Command {
    Command::Decide(Decision::Act(Action::Roll(dice.parse().unwrap())))
}

/// Takes any resignation, and fails at everything else.
struct Broken;

impl Player for Broken {
    fn play(&mut self, _: &Situation, _: Dice) -> Result<Candidate, PlayerError> {
        Err(PlayerError("unplugged".into()))
    }

    fn doubles(&mut self, _: &Situation) -> Result<bool, PlayerError> {
        Err(PlayerError("unplugged".into()))
    }

    fn answer(&mut self, _: &Situation) -> Result<Answer, PlayerError> {
        Err(PlayerError("unplugged".into()))
    }

    fn accepts_resignation(&mut self, _: &Situation, _: Seat, _: Win) -> bool {
        true
    }
}

#[test]
fn a_play_is_answered_and_every_step_is_saved() {
    let mut game = Game::against_master(OPENING_31);
    assert_eq!(game.controller.prompt(), Some(Prompt::Play("31".parse().unwrap())));
    let events = game.send(Command::Decide(game.play("8/5 6/5")));
    assert!(matches!(actions(&events)[..], [Action::Play(_), Action::Roll(_), Action::Play(_)]));
    assert_eq!(game.controller.prompt(), Some(Prompt::RollOrDouble));
    assert_eq!(game.saved(), game.controller.now());
}

#[test]
fn undo_takes_back_a_checker_then_a_choice_and_then_nothing() {
    let mut game = Game::against_master(OPENING_31);
    let refusal = game.controller.obey(Command::Move { from: 13, to: 12 });
    assert!(matches!(refusal, Err(Refusal::CannotMove)));
    game.send(Command::Move { from: 24, to: 20 });
    assert!(matches!(game.send(Command::Undo)[..], [Event::MoveTakenBack]));

    game.send(Command::Move { from: 8, to: 5 });
    game.send(Command::Move { from: 6, to: 5 });
    let play = game.controller.draft().unwrap().finished().unwrap();
    let events = game.send(Command::Decide(Decision::Act(play)));
    assert!(matches!(events[0], Event::Acted { is_drafted: true, .. }));
    assert!(matches!(game.send(Command::Undo)[..], [Event::ChoiceTakenBack]));
    assert_eq!(game.saved(), at(OPENING_31));
    assert!(matches!(game.controller.obey(Command::Undo), Err(Refusal::NothingToUndo)));
}

#[test]
fn a_hint_ranks_the_plays_or_judges_the_cube() {
    let [Event::Plays(_, plays)] = &Game::against_master(OPENING_31).send(Command::Hint)[..] else {
        panic!("no plays")
    };
    assert_eq!(plays.len(), 6);
    assert_eq!(plays[0].candidate.play().to_string(), "8/5 6/5");

    let events = Game::against_master(FAR_AHEAD).send(Command::Hint);
    assert!(matches!(events[..], [Event::Cube(verdict)] if verdict.doubles() && !verdict.takes()));
}

#[test]
fn the_tutor_stops_a_blunder_until_it_is_insisted_on_and_lets_a_good_play_pass() {
    let mut game = Game::against_master(OPENING_31);
    game.controller.tutor = true;
    let blunder = game.play("6/3 6/5");
    let [Event::Blunder(stopped, review)] = &game.send(Command::Decide(blunder))[..] else {
        panic!("no warning")
    };
    assert_eq!([*stopped, review.decision], [blunder; 2]);
    assert_eq!(review.best_decision, game.play("8/5 6/5"));
    assert_eq!(game.controller.now(), at(OPENING_31));
    assert_eq!(Decision::Act(actions(&game.send(Command::Insist(blunder)))[0]), blunder);

    game.send(Command::Undo);
    let best = game.play("8/5 6/5");
    assert_eq!(Decision::Act(actions(&game.send(Command::Decide(best)))[0]), best);
}

#[test]
fn the_tutor_has_a_threshold_and_its_hint_lists_the_play_that_was_stopped() {
    let mut game = Game::against_master(OPENING_31);
    game.controller.tutor = true;
    let blunder = game.play("6/3 6/5");
    game.send(Command::Decide(blunder));
    let [Event::Plays(_, plays)] = &game.send(Command::Hint)[..] else { panic!("no hint") };
    assert_eq!((plays.len(), Some(&plays[6].candidate)), (7, blunder.play()));
    assert!(plays.iter().all(|play| play.ply == 2));

    game.controller.tutor_threshold = 0.9;
    assert_eq!(Decision::Act(actions(&game.send(Command::Decide(blunder)))[0]), blunder);
}

#[test]
fn the_tutor_stops_a_missed_double_before_the_dice_are_seen() {
    let mut game = Game::against_master("XGID=-BB---------------------d-:0:0:1:00:0:0:0:0:10");
    game.controller.tutor = true;
    let [Event::Blunder(Decision::Roll, review)] = &game.send(Command::Decide(Decision::Roll))[..]
    else {
        panic!("no warning")
    };
    assert_eq!(review.best_decision, Decision::Act(Action::Double));
    assert_eq!(game.controller.now().phase(), Phase::ToRoll);
}

#[test]
fn the_opponent_takes_an_early_double_and_passes_a_late_one() {
    let double = || Command::Decide(Decision::Act(Action::Double));
    let mut early = Game::against_master(START);
    assert_eq!(actions(&early.send(double()))[..2], [Action::Double, Action::Take]);
    assert_eq!(early.controller.now().cube_owner(), Some(PERSON.other()));

    let mut late = Game::against_master(FAR_AHEAD);
    assert_eq!(actions(&late.send(double())), [Action::Double, Action::Pass]);
    assert_eq!(late.controller.prompt(), Some(Prompt::NextGame));
    assert!(matches!(late.controller.obey(Command::Hint), Err(Refusal::NothingToDecide)));
    assert!(matches!(late.send(Command::NextGame)[0], Event::NextGame));
    assert_eq!(late.saved().score(), [0, 1]);
}

#[test]
fn a_person_cannot_answer_for_the_opponent() {
    let mut game = Game::against_master(START);
    game.controller.obey(Command::Decide(Decision::Act(Action::Double))).unwrap();
    for action in [Action::Pass, Action::Resign(PERSON.other(), 3)] {
        let refusal = game.controller.obey(Command::Decide(Decision::Act(action)));
        assert!(matches!(refusal, Err(Refusal::NotYourTurn)), "{action}");
    }
}

#[test]
fn a_resignation_for_too_little_is_declined() {
    let mut game = Game::against_master(GAMMON_LOST);
    assert!(matches!(game.send(Command::Resign(Win::Single))[..], [Event::Declined(Win::Single)]));
    assert_eq!(actions(&game.send(Command::Resign(Win::Gammon))), [Action::Resign(PERSON, 2)]);
    assert_eq!(game.saved().outcome().unwrap().finish, Finish::Resigned);
}

#[test]
fn a_resignation_goes_to_the_real_opponent_or_between_people_to_nobody() {
    let mut game = Game::against_master(GAMMON_LOST);
    game.controller.players.seat_guest(Some(Box::new(Broken)));
    assert_eq!(actions(&game.send(Command::Resign(Win::Single))), [Action::Resign(PERSON, 1)]);

    let mut people = Game::new(GAMMON_LOST, DiceSource::Typed, None);
    let events = people.controller.obey(Command::Resign(Win::Single)).unwrap();
    assert_eq!(actions(&events), [Action::Resign(PERSON, 1)]);
}

#[test]
fn the_level_takes_over_from_a_guest_that_fails() {
    let mut game = Game::against_master(OPENING_31);
    game.controller.players.seat_guest(Some(Box::new(Broken)));
    let events = game.send(Command::Decide(game.play("8/5 6/5")));
    assert!(matches!(&events[1], Event::OpponentFailed(fault) if fault.0 == "unplugged"));
    assert_eq!(game.controller.prompt(), Some(Prompt::RollOrDouble));
    assert!(!game.controller.players.has_guest());
}

#[test]
fn a_rollout_plays_every_trial_and_stops_once_it_is_cancelled() {
    let mut game = Game::against_master(FAR_AHEAD);
    let [Event::Rollouts(lines)] = &game.send(Command::Rollout)[..] else { panic!("no rollout") };
    let trials: Vec<_> =
        lines.iter().map(|(line, result)| (*line, result.equity.samples)).collect();
    assert_eq!(trials, [(Alternative::NoDouble, 1296), (Alternative::DoubleTake, 1296)]);
    assert!(lines[1].1.equity.mean > 1.5);

    let job = game.job(Command::Rollout);
    assert_eq!(game.controller.task(), Some(Task::Rollout));
    game.controller.obey(Command::Cancel).unwrap();
    let played = AtomicU64::new(0);
    job.run(&|_| _ = played.fetch_add(1, Ordering::Relaxed));
    assert!(played.into_inner() < 1296 && game.controller.advance().is_empty());
}

#[test]
fn an_answer_about_an_earlier_situation_is_never_told() {
    let mut game = Game::against_master(OPENING_31);
    let hint = game.job(Command::Hint);
    game.controller.obey(Command::Decide(game.play("8/5 6/5"))).unwrap();
    hint.run(&|_| ());
    assert!(
        matches!(&game.controller.advance()[..], [Event::Job(job)] if job.task() == Task::Reply)
    );
}

#[test]
fn analysis_finds_the_blunder_that_was_played() {
    let mut game = Game::against_master(OPENING_31);
    game.send(Command::Decide(game.play("6/3 6/5")));
    let record = game.controller.session().record().clone();
    let [Event::Analysis(judged, analysis)] = &game.send(Command::Analyze(record.clone()))[..]
    else {
        panic!("no analysis")
    };
    assert_eq!(*judged, record);
    assert_eq!(analysis.moments[0].review.as_ref().unwrap().grade(), Some(Grade::Blunder));
    assert_eq!(analysis.players.each_ref().map(|player| player.blunders), [0, 1]);
}

#[test]
fn real_dice_are_asked_for_both_seats_and_can_be_typed_again() {
    let mut game = Game::new(OPENING_31, DiceSource::Typed, Some(Level::USUAL));
    let events = game.send(Command::Decide(game.play("8/5 6/5")));
    assert!(matches!(events[1..], [Event::DiceWanted]));
    assert_eq!(game.controller.prompt(), Some(Prompt::Dice));
    let waiting = game.controller.now();
    assert_eq!(actions(&game.send(roll("66"))).len(), 2);
    assert!(matches!(game.send(Command::Retype)[..], [Event::RollTakenBack]));
    assert_eq!((game.saved(), game.controller.prompt()), (waiting, Some(Prompt::Dice)));

    let mut seeded = Game::against_master(START);
    seeded.controller.tutor = true;
    assert!(seeded.controller.obey(roll("66")).is_err());
    assert!(matches!(seeded.controller.obey(Command::Retype), Err(Refusal::NothingToRetype)));
}

#[test]
fn a_new_session_keeps_the_last_one_unless_that_is_blank() {
    let mut game = Game::against_master(OPENING_31);
    let session = game.controller.session().clone();
    let start = || Command::Start(session.clone().into(), None);
    game.send(start());
    assert!(game.controller.sitting().file.path().ends_with("game-1.json"));
    game.send(Command::Decide(game.play("8/5 6/5")));
    game.send(start());
    assert!(game.controller.sitting().file.path().ends_with("game-2.json"));
}

#[test]
#[cfg(unix)]
fn a_failure_to_save_is_told_once_until_a_save_succeeds() {
    let mut game = Game::against_master(OPENING_31);
    let shelf = game.folder.path().join("games");
    for _ in 0..2 {
        std::fs::remove_dir_all(&shelf).unwrap();
        std::fs::write(&shelf, "in the way").unwrap();
        let events = game.send(Command::Decide(game.play("8/5 6/5")));
        assert_eq!(events.iter().filter(|event| matches!(event, Event::NotSaved(_))).count(), 1);
        std::fs::remove_file(&shelf).unwrap();
        game.send(Command::Undo);
        assert_eq!(game.saved(), at(OPENING_31));
    }
}

#[test]
fn the_clock_has_a_delay_for_each_turn_is_saved_and_loses_the_match() {
    let seconds = std::time::Duration::from_secs;
    let mut game = Game::against_master(START);
    let start = at("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:1:2:0:7:10");
    let session =
        Session::starting_at(["Far".into(), "Near".into()], start, DiceSource::Seed("a".into()));
    let session = session.with_clock(Some(Clock::new(seconds(60), seconds(12))));
    game.send(Command::Start(session.into(), None));
    let left = |game: &Game| {
        game.controller.clock().map(|clock| [clock.reserve(PERSON), clock.delay_left()]).unwrap()
    };
    game.controller.tick(seconds(8));
    game.send(Command::Decide(Decision::Roll));
    game.controller.tick(seconds(10));
    assert_eq!(left(&game), [seconds(54), seconds(0)]);

    let [Event::Plays(_, plays)] = &game.send(Command::Hint)[..] else { panic!("no hint") };
    game.send(Command::Decide(Decision::Act(Action::Play(plays[0].candidate))));
    assert_eq!(left(&game), [seconds(54), seconds(12)]);
    assert_eq!(game.controller.clock().unwrap().terms(), [seconds(60), seconds(12)]);
    assert_eq!(
        &Sitting::read(game.controller.sitting().file.path()).unwrap().0,
        game.controller.session()
    );

    assert!(game.controller.tick(seconds(71)).is_empty());
    assert!(matches!(
        game.controller.tick(seconds(1))[..],
        [Event::Acted { .. }, Event::OutOfTime(Seat::First)]
    ));
    assert_eq!(game.controller.now().score(), [2, 7]);
}
