//! A person's game without dice, with no terminal, no window and no threads; and players' names.

use std::sync::mpsc::{Receiver, Sender, channel};

use sheshbesh_engine::connect6::Connect6;
use sheshbesh_engine::draughts::Draughts;
use sheshbesh_engine::gomoku::Gomoku;
use sheshbesh_engine::net;
use sheshbesh_engine::strategy::{Colour, Outcome};
use sheshbesh_play::PlayerError;
use sheshbesh_play::internal::Shelf;
use sheshbesh_play::internal::strategy::{
    Command, Controller, Event, Opponent, PlayerSpec, Refusal, Sitting,
};
use sheshbesh_play::strategy::{Choice, Game, Player, Record, unsearched};

/// Makes the first legal move, after failing so many times, and reports how its games have ended.
struct Stub {
    failures: u8,
    results: Sender<Option<Outcome>>,
}

impl<G: Game> Player<G> for Stub {
    fn choose(&mut self, game: &Record<G>) -> Result<Choice<G::Move>, PlayerError> {
        let fails = self.failures > 0;
        self.failures = self.failures.saturating_sub(1);
        unsearched(game.now().moves().first().copied().filter(|_| !fails))
    }

    fn game_over(&mut self, game: &Record<G>) -> Result<(), PlayerError> {
        self.results.send(game.outcome()).unwrap();
        Ok(())
    }
}

struct Table<G: Game> {
    controller: Controller<G>,
    results: Receiver<Option<Outcome>>,
    _folder: tempfile::TempDir,
}

impl<G: Game> Table<G> {
    /// The person is to move.
    fn new(position: &str, failures: u8) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf(folder.path().into());
        let record = G::default().read_position(position).unwrap();
        let mut sitting = Sitting { record, file: shelf.free_file(G::EXTENSION) };
        sitting.seat(sitting.record.now().to_move(), "Noor", Some(&PlayerSpec::Random));
        let (sender, results) = channel();
        let player = Box::new(Stub { failures, results: sender });
        let opponent = Opponent { spec: PlayerSpec::Random, player };
        Self {
            controller: Controller::new(sitting, shelf, Some(opponent)),
            results,
            _folder: folder,
        }
    }

    /// Obeys a command, runs every job, and gives the other events.
    fn send(&mut self, command: Command<G>) -> Vec<Event<G>> {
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

    fn play(&mut self, text: &str) -> Vec<Event<G>> {
        self.send(Command::Play(self.controller.read_turn(text).unwrap()))
    }

    fn saved(&self) -> String {
        std::fs::read_to_string(self.controller.sitting().file.path()).unwrap()
    }
}

#[test]
fn a_move_is_answered_saved_and_taken_back_with_its_reply() {
    let mut table = Table::<Draughts>::new("start", 0);
    assert!(matches!(table.play("32-28")[..], [Event::Moved(..), Event::Moved(..)]));
    assert!(table.saved().contains("32-28"));
    assert!(matches!(table.send(Command::Undo)[..], [Event::TakenBack]));
    assert!(table.controller.record().moves().is_empty() && !table.saved().contains("32-28"));
    assert!(matches!(table.controller.obey(Command::Undo), Err(Refusal::NothingToUndo)));
}

#[test]
fn a_turn_is_made_whole_or_not_at_all_and_never_for_the_opponent() {
    let mut table = Table::<Connect6>::new("j10", 0);
    let stones =
        ["a1", "b1", "c1"].map(|text| table.controller.record().now().read_move(text).unwrap());
    assert!(table.controller.obey(Command::Play(vec![stones[0]; 2])).is_err());
    assert!(table.controller.obey(Command::Play(stones.to_vec())).is_err());
    assert_eq!(table.controller.record().moves().len(), 1);
    assert_eq!(table.play("a1 b1").len(), 4);
}

#[test]
fn a_hint_wins_and_the_opponent_learns_the_result_once() {
    let mut table = Table::<Draughts>::new("W:W32:B28", 0);
    let [Event::Hint(hint)] = &table.send(Command::Hint)[..] else { panic!("no hint") };
    assert_eq!(hint.line, ["32x23"]);
    table.send(Command::Play(vec![hint.best]));
    let person = table.controller.sitting().person();
    assert_eq!(Vec::from_iter(table.results.try_iter()), [Some(Outcome::Won(person))]);
    assert!(matches!(table.controller.obey(Command::Resign), Err(Refusal::GameOver)));
}

#[test]
fn the_opponent_learns_of_a_resignation_though_it_is_taken_back_at_once() {
    let mut table = Table::<Draughts>::new("start", 0);
    let Some(Event::Job(job)) = table.controller.obey(Command::Resign).unwrap().pop() else {
        panic!("no job")
    };
    table.send(Command::Undo);
    job.run(&|_| ());
    assert!(table.results.try_recv().is_ok() && table.controller.is_persons_move());
}

#[test]
fn an_opponent_that_has_failed_is_asked_again_only_on_request() {
    let mut table = Table::<Draughts>::new("start", 1);
    assert!(matches!(table.play("32-28")[..], [Event::Moved(..), Event::OpponentFailed(_)]));
    assert!(matches!(table.controller.obey(Command::Hint), Err(Refusal::NotYourMove)));
    assert!(matches!(table.send(Command::Cancel)[..], [Event::Moved(..)]));
}

#[test]
fn a_name_reads_as_it_is_written_and_only_in_its_own_game() {
    use net::Game::{Connect6, Draughts, Gomoku, PikkPakk};
    let games = [Draughts, Gomoku, Connect6, PikkPakk];
    for (own_game, names) in games.into_iter().zip([
        "material:3,hub:scan hub",
        "baseline,gomocup:C:\\pbrain.exe",
        "static,td,book:a.db,cloudict:engine",
        "plain:4,learner,schooled:b.db,strong-learner",
    ]) {
        for (name, game) in names.split(',').flat_map(|name| games.map(|game| (name, game))) {
            let spec = PlayerSpec::parse(name, game).unwrap();
            assert_eq!(spec.to_string(), name);
            assert_eq!(spec == PlayerSpec::File(name.into()), game != own_game, "{name} in {game}");
        }
    }
    assert!(PlayerSpec::parse("material:13", Draughts).is_err());
    assert_eq!(PlayerSpec::parse("STRONG", Gomoku).unwrap(), PlayerSpec::Strong);
}

#[test]
fn a_saved_game_cannot_name_a_program_to_run() {
    let mut record = Record::new(Draughts::default());
    let offered = PlayerSpec::offered(net::Game::Draughts);
    record.names[1] = "sheshbesh, hub:anything".into();
    assert_eq!(Sitting::opponent_among(&record, &offered), None);
    record.names[1] = "sheshbesh, club".into();
    assert_eq!(Sitting::opponent_among(&record, &offered), Some(offered[2].clone()));
}

#[test]
fn a_review_finds_the_move_that_threw_the_game_away_and_ends_with_the_next_move() {
    // Black has an open three after three moves, and White's answer in the corner loses.
    let mut table = Table::<Gomoku>::new("h8 i9 i8 h9 g8 a1 j8 k8", 0);
    let controller = &mut table.controller;
    for event in controller.obey(Command::Review).unwrap() {
        let Event::Job(job) = event else { continue };
        job.run(&|_| ());
    }
    controller.take_in_review();
    let review = controller.review().unwrap();
    assert!(review.is_complete() && review.appraisal(8).unwrap().white < 0.001);
    let last = review.mistakes().next_back().unwrap();
    assert_eq!((last.number, last.mover), (5, Colour::White));
    assert!(["f8", "j8"].contains(&last.best.to_string().as_str()), "{}", last.best);
    controller.obey(Command::Play(controller.read_turn("f8").unwrap())).unwrap();
    assert!(controller.review().is_none());
}
