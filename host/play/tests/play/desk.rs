//! A person's study, with no window and no threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use proptest::prelude::*;
use sheshbesh_engine::backgammon::{BAR, CubeAction, OFF};
use sheshbesh_play::backgammon::IntegerBrain;
use sheshbesh_play::backgammon::formats::{read_record, xgid};
use sheshbesh_play::backgammon::game::{Action, Seat, Situation};
use sheshbesh_play::backgammon::study::{Decision, Grade};
use sheshbesh_play::internal::Task;
use sheshbesh_play::internal::desk::*;

use crate::study::SLIPS;
use crate::{at, seeded};

const OPENING_31: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10";
/// A few rolls from the end, so that a rollout is quick.
const BEARING_OFF: &str = "XGID=-ABAA-A-----------aa-aab--:0:0:1:21:0:0:0:0:10";
/// Each side needs three rolls: for money a double and a pass.
const THREE_ROLLS: &str = "XGID=-F----------------------f-:0:0:1:00:0:0:0:0:10";

struct Student(Desk);

impl Student {
    fn new() -> Self {
        Self(Desk::new(Arc::new(IntegerBrain::shipped("device").unwrap())))
    }

    fn at(id: &str) -> Self {
        let mut student = Self::new();
        student.send(Room::Position(at(id)).into());
        student
    }

    fn reviewing() -> Self {
        let mut student = Self::new();
        student.send(Command::Review(read_record(SLIPS).unwrap()));
        student
    }

    /// Obeys a command, runs every job, and gives the other events.
    fn send(&mut self, command: Command) -> Vec<Event> {
        let mut events = self.0.obey(command).unwrap();
        let mut told = Vec::new();
        while !events.is_empty() || self.0.is_working() {
            for event in events {
                match event {
                    Event::Job(job) => job.run(&|_| ()),
                    event => told.push(event),
                }
            }
            events = self.0.advance();
        }
        told
    }

    fn ask(&mut self, ask: Ask) -> &Inquiry {
        self.send(Command::Ask(ask));
        self.inquiry()
    }

    fn inquiry(&self) -> &Inquiry {
        self.0.inquiry().unwrap()
    }

    fn review(&self) -> &Reviewer {
        let Some(Room::Review(review)) = self.0.room() else { panic!("no review") };
        review
    }

    /// Gives the number of the move that it leads to.
    fn browse(&mut self, step: Browse) -> usize {
        self.send(Command::Browse(step));
        self.review().moment().move_number
    }

    fn attempt(&mut self, attempt: Attempt) -> Vec<Event> {
        self.send(Command::Attempt(attempt))
    }

    fn edit(&mut self, edit: Edit) -> &Editor {
        self.send(Command::Edit(edit));
        let Some(Room::Editor(editor)) = self.0.room() else { panic!("no editor") };
        editor
    }
}

fn trials(inquiry: &Inquiry) -> Vec<u64> {
    inquiry
        .rows()
        .iter()
        .map(|row| row.rollout.map_or(0, |rollout| rollout.equity.samples))
        .collect()
}

#[test]
fn a_review_steps_by_moves_and_mistakes_and_is_filtered_and_sorted() {
    let mut student = Student::reviewing();
    let steps = [
        Browse::Back,
        Browse::Next,
        Browse::LastMistake,
        Browse::NextMistake,
        Browse::Next,
        Browse::Next,
    ];
    assert_eq!(steps.map(|step| student.browse(step)), [1, 2, 1, 3, 4, 4]);

    let second = Filter { seat: Some(Seat::Second), ..Filter::default() };
    student.browse(Browse::Filter(second));
    assert_eq!(student.browse(Browse::Back), 2);
    assert_eq!(student.browse(Browse::Filter(Filter { least: Some(Grade::Error), ..second })), 4);
    assert_eq!(student.review().listed().len(), 1);

    assert_eq!(
        student.browse(Browse::Filter(Filter { worst_first: true, ..Filter::default() })),
        4
    );
    let review = student.review();
    let losses =
        Vec::from_iter(review.listed().iter().map(|&index| review.moments()[index].loss()));
    assert!(losses.len() == 3 && losses.is_sorted_by(|a, b| a > b), "{losses:?}");
    student.browse(Browse::Flip);
    assert_eq!(student.0.bottom(), Seat::First);
}

#[test]
fn the_play_that_was_made_is_listed_and_ticked_and_every_row_is_equally_deep() {
    let mut student = Student::reviewing();
    let inquiry = student.inquiry();
    let ticks = Vec::from_iter(inquiry.rows().iter().map(|row| row.is_ticked));
    assert_eq!(ticks, [true, true, true, false, false, false, true]);
    assert_eq!(inquiry.rows()[6].candidate().play().to_string(), "6/5 6/3");
    assert!(inquiry.rows().iter().all(|row| row.searched.ply == 2));
    assert_eq!(inquiry.verdict().unwrap().loss, student.review().moment().loss());

    assert!(student.ask(Ask::More).rows().len() >= 12);
}

#[test]
fn a_deeper_look_and_a_rollout_of_the_ticked_plays_are_kept_when_one_steps_away() {
    let mut student = Student::at(BEARING_OFF);
    let inquiry = student.ask(Ask::Deeper);
    assert!(inquiry.rows().iter().all(|row| row.searched.ply == 3) && !inquiry.may_deepen());
    let last = *inquiry.rows()[5].candidate();
    for row in [1, 2, 5] {
        student.ask(Ask::Tick(row));
    }
    let inquiry = student.ask(Ask::Rollout);
    assert_eq!(trials(inquiry), [1296, 1296, 0, 0, 0, 0]);
    assert!(inquiry.rows()[1].is(Some(&last)));

    student.send(Room::Editor(Editor::new(&at(OPENING_31))).into());
    assert!(student.0.inquiry().is_none());
    student.send(Command::Close);
    assert_eq!(trials(student.inquiry())[0], 1296);
    assert_eq!(trials(student.ask(Ask::Rollout))[0], 4 * 1296);
}

#[test]
fn a_rollout_has_running_figures_and_keeps_them_when_it_is_stopped() {
    let mut student = Student::reviewing();
    let Some(Event::Job(job)) = student.0.obey(Command::Ask(Ask::Rollout)).unwrap().pop() else {
        panic!("no job")
    };
    let desk = Mutex::new(&mut student.0);
    let games = AtomicU64::new(0);
    job.run(&|_| {
        if games.fetch_add(1, Ordering::Relaxed) == 200 {
            let mut desk = desk.lock();
            desk.advance();
            let (task, share) = desk.inquiry().unwrap().work().unwrap();
            assert!(task == Task::Rollout && (0.03..0.06).contains(&share), "{share}");
            desk.obey(Command::Ask(Ask::Stop)).unwrap();
        }
    });
    assert!(games.into_inner() < 300);
    student.0.advance();
    assert_eq!(trials(student.inquiry()), [36, 36, 36, 36, 0, 0, 0]);
    assert!(!student.0.is_working());
}

#[test]
fn a_finished_rollout_outlasts_a_second_that_is_stopped_early() {
    for id in [BEARING_OFF, THREE_ROLLS] {
        let mut student = Student::at(id);
        student.ask(Ask::Rollout);
        let Some(Event::Job(job)) = student.0.obey(Command::Ask(Ask::Rollout)).unwrap().pop()
        else {
            panic!("no job")
        };
        let desk = Mutex::new(&mut student.0);
        let games = AtomicU64::new(0);
        job.run(&|_| {
            if games.fetch_add(1, Ordering::Relaxed) == 400 {
                let mut desk = desk.lock();
                desk.advance();
                desk.obey(Command::Ask(Ask::Stop)).unwrap();
            }
        });
        assert_eq!(student.inquiry().findings().unwrap().trials(), 1296, "{id}");
    }
}

#[test]
fn more_plays_can_be_asked_for_again_after_a_stop() {
    let mut student = Student::reviewing();
    student.0.obey(Command::Ask(Ask::More)).unwrap();
    assert!(student.ask(Ask::Stop).may_list_more());
}

#[test]
fn a_cube_decision_is_rolled_out_and_shown_at_every_score_and_for_every_roll() {
    let mut student = Student::at(THREE_ROLLS);
    let Some(Findings::Cube(searched)) = student.inquiry().findings().cloned() else {
        panic!("no cube")
    };
    let Some(Findings::Cube(rolled)) = student.ask(Ask::Rollout).findings() else {
        panic!("no cube")
    };
    assert_eq!((rolled.rollouts.len(), rolled.verdict.action()), (2, CubeAction::DoublePass));

    let grid = student.ask(Ask::Turn(Aspect::Scores)).grid();
    let action = |own, other| match grid.at(own, other).unwrap() {
        AtScore::Cube(verdict) => Some(verdict.action()),
        _ => None,
    };
    // At match point the cube is dead. A taker who can redouble for the match needs only 19%, and
    // then doubling wins 78.8% of matches, where waiting to cash wins 79.0%.
    assert_eq!(
        [action(1, 5), action(2, 2), action(2, 4)],
        [None, Some(CubeAction::DoublePass), Some(CubeAction::NoDoubleTake)]
    );
    assert_eq!(grid.situation(2, 7).unwrap().stakes().away(), Some([2, 7]));

    let rolls = student.ask(Ask::Turn(Aspect::Rolls)).rolls();
    let mean = |worth: fn(&RollWorth) -> f64| {
        rolls.iter().map(|roll| worth(roll) * f64::from(roll.dice.ways()) / 36.0).sum::<f64>()
    };
    assert!(rolls.len() == 21 && rolls[..6].iter().all(|roll| roll.dice.is_double()));
    assert!((mean(|roll| roll.equity) - searched.verdict.no_double.to_num::<f64>()).abs() < 0.001);
    assert!(
        (mean(|roll| roll.taken.unwrap()) - searched.verdict.double_take.to_num::<f64>()).abs()
            < 0.001
    );
}

#[test]
fn a_game_is_summed_up_unless_play_has_gone_on_and_one_step_opens_its_review() {
    let record = read_record(SLIPS).unwrap();
    let mut student = Student::new();
    assert!(matches!(student.send(Command::SumUp(record.clone()))[..], [Event::SummedUp(_)]));
    assert!(
        matches!(student.0.room(), Some(Room::Summary(_))) && student.0.room_on_board().is_none()
    );
    assert_eq!(student.browse(Browse::NextMistake), 3);

    let mut hurried = Student::new();
    let Some(Event::Job(job)) = hurried.0.obey(Command::SumUp(record)).unwrap().pop() else {
        panic!("no job")
    };
    hurried.0.obey(Command::GameMovedOn).unwrap();
    job.run(&|_| ());
    assert!(matches!(hurried.0.advance()[..], [Event::SummedUp(_)]) && hurried.0.room().is_none());
}

#[test]
fn a_position_is_set_up_from_an_empty_board() {
    let mut student = Student::new();
    student.send(Room::Editor(Editor::new(&at(OPENING_31))).into());
    assert!(matches!(student.edit(Edit::Clear).situation(), Err(SetupFault::NoCheckers)));
    student.edit(Edit::Stack(Seat::First, 24, 3));
    // It takes the place of those three.
    student.edit(Edit::Stack(Seat::Second, 1, 2));
    student.edit(Edit::Stack(Seat::First, 2, 99));
    student.edit(Edit::Move(Seat::First, 2, BAR));
    let mut terms = student.edit(Edit::Move(Seat::First, 2, 24)).terms();
    terms.rules.length = 7;
    terms.score = [7, 3];
    assert!(matches!(student.edit(Edit::Terms(terms)).situation(), Err(SetupFault::Terms(_))));
    terms.score = [1, 3];
    terms.on_roll = Seat::First;
    let situation = student.edit(Edit::Terms(terms)).situation().unwrap();
    assert_eq!(xgid(&situation), "XGID=aB---------------------n--:0:0:-1:31:3:1:0:7:10");
}

#[test]
fn problems_are_answered_by_moving_and_are_marked_once() {
    let doubled = at(THREE_ROLLS).after(Action::Double).unwrap();
    let problems = [at(OPENING_31), Situation::start(doubled.rules()), doubled, at(OPENING_31)];
    let mut student = Student::new();
    student.send(Room::Practice(Quiz::new(problems).unwrap()).into());
    assert!(student.0.inquiry().is_none(), "the solution must not be known");
    assert!(student.0.obey(Command::Attempt(Attempt::Move(8, 2))).is_err());
    for attempt in [
        Attempt::Move(24, 23),
        Attempt::Undo,
        Attempt::Move(8, 5),
        Attempt::Move(6, 5),
        Attempt::Next,
    ] {
        student.attempt(attempt);
    }
    let Some(Room::Practice(quiz)) = student.0.room() else { panic!("no quiz") };
    let answer = Decision::Act(quiz.draft().unwrap().finished().unwrap());
    assert!(matches!(
        student.attempt(Attempt::Answer(answer))[..],
        [Event::Practised(_, Some(0.0))]
    ));
    assert!(student.attempt(Attempt::Next).is_empty());

    let [Event::Practised(problem, Some(loss))] =
        student.attempt(Attempt::Answer(Decision::Act(Action::Take)))[..]
    else {
        panic!("no mark")
    };
    assert!(problem.to_act() == Seat::Second && loss > 0.1, "{loss}");
    student.attempt(Attempt::Next);
    assert!(matches!(student.attempt(Attempt::GiveUp)[..], [Event::Practised(_, None)]));
    student.attempt(Attempt::Next);
    let Some(Room::Practice(quiz)) = student.0.room() else { panic!("no quiz") };
    assert_eq!((quiz.problem(), Vec::from_iter(quiz.marks())), (None, vec![true, false, false]));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_edits_keep_fifteen_checkers_each_and_never_share_a_point(
        edits in prop::collection::vec((0..2usize, 0..28u8, 0..28u8, any::<bool>()), 0..60)
    ) {
        let mut student = Student::new();
        student.send(Room::Editor(Editor::new(&at(OPENING_31))).into());
        for (seat, place, number, is_move) in edits {
            let edit = if is_move { Edit::Move } else { Edit::Stack };
            let [first, second] = *student.edit(edit(Seat::BOTH[seat], place, number)).checkers();
            prop_assert_eq!([first, second].map(|side| side.iter().sum::<u8>()), [15; 2]);
            prop_assert!((OFF + 1..BAR).map(usize::from).all(|point| first[point] == 0 || second[25 - point] == 0));
        }
    }
}
