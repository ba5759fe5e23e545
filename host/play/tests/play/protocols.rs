use sheshbesh_engine::backgammon::{Candidate, Dice};
use sheshbesh_play::PlayerError;
use sheshbesh_play::backgammon::Depth;
use sheshbesh_play::backgammon::formats::gnubg_id;
use sheshbesh_play::backgammon::game::{Rules, Situation};
use sheshbesh_play::backgammon::players::{Answer, Player, RandomPlayer};
use sheshbesh_play::backgammon::protocols::{serve_external, serve_ubgi};

use crate::DEVICE;

fn ubgi(commands: &str) -> Vec<String> {
    let mut output = Vec::new();
    serve_ubgi(commands.as_bytes(), &mut output, &*DEVICE, Depth::ply(1)).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

#[test]
fn ubgi_shakes_hands_and_answers_for_checkers_and_cube() {
    let greeting = ubgi("ubgi\n");
    assert_eq!(
        (greeting[0].as_str(), greeting[greeting.len() - 1].as_str()),
        ("id name sheshbesh", "ubgiok")
    );
    let answers = ubgi(
        "isready\r\nsetoption name Ply value 0\nnewgame\nposition gnubgid 4HPwATDgc/ABMA\ndice 3 1\n\
         go role chequer\ngo role cube\n\nposition xgid XGID=-D----------------------d-:0:0:1:00:0:0:0:0:10\n\
         GO ROLE CUBE\ndice 2 1\ngo\nquit\nisready\n",
    );
    assert_eq!(
        answers,
        [
            "readyok",
            "bestmove 8/5 6/5",
            "bestcube nodouble",
            "bestcube double",
            "bestmove 1/off 1/off"
        ]
    );
}

#[test]
fn ubgi_names_each_error_and_goes_on() {
    let long = "x".repeat(100_000);
    let answers = ubgi(&format!(
        "dance\ngo\ndice 7 1\nposition gnubgid nope\nsetoption name Ply value 9\n{long}\nisready\n"
    ));
    let codes: Vec<_> =
        answers.iter().map(|answer| answer.split(' ').nth(1).unwrap_or(answer)).collect();
    assert_eq!(
        codes,
        [
            "unknown_command",
            "missing_context",
            "bad_argument",
            "bad_argument",
            "bad_argument",
            "bad_argument",
            "readyok"
        ]
    );
}

#[test]
fn ubgi_speaks_version_2_to_a_controller_that_does() {
    assert!(ubgi("ubgi").contains(&"proto 0.2".into()));
    assert!(ubgi("keys")[0].starts_with("key engine.ply int 1..4 2 "));
    let answers = ubgi(
        "set engine.ply 1\nget engine.ply\nposition gnubgid 4HPwATDgc/ABMA\ndice 3 1\ngo chequer\ngo cube\ngo turn\n\
         set engine.ply 0\nset engine.mood good\nset engine.ply\ndance\nnewgame\ngo chequer",
    );
    let played = [
        "value engine.ply 1",
        "bestmove 8/5 6/5",
        "bestcube nodouble",
        "bestturn cube=nodouble move=8/5 6/5",
    ];
    assert_eq!(answers[..4], played);
    let codes = Vec::from_iter(answers[4..].iter().flat_map(|answer| answer.split(' ').nth(1)));
    assert_eq!(codes, ["bad_value", "unsupported", "bad_command", "bad_command", "bad_state"]);
}

#[test]
fn ubgi_never_answers_for_the_position_or_the_dice_before_a_refusal() {
    for refused in ["position gnubgid nope\ndice 3 1", "position fen x\ndice 3 1", "dice 3 7"] {
        let answers = ubgi(&format!("position startpos\ndice 6 5\n{refused}\ngo"));
        assert!(
            answers.len() == 2 && answers[1].starts_with("error missing_context"),
            "{answers:?}"
        );
    }
}

#[test]
fn a_beaver_from_gnubg_is_taken() {
    let board = "board:gnubg:Ann:0:0:0:0:-2:0:0:0:2:4:0:2:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:-1:0:0:0:0:2:1:0:1:1:-1:0:25:0:0:0:0:0:0:0:1\n";
    let mut output = Vec::new();
    serve_external(board.as_bytes(), &mut output, &mut Witness(Vec::new()), Rules::MONEY).unwrap();
    assert_eq!(output, b"take\n");
}

/// Notes what it is shown.
struct Witness(Vec<String>);

impl Player for Witness {
    fn play(&mut self, situation: &Situation, dice: Dice) -> Result<Candidate, PlayerError> {
        self.0.push(gnubg_id(situation));
        RandomPlayer { seed: 0 }.play(situation, dice)
    }

    fn doubles(&mut self, situation: &Situation) -> Result<bool, PlayerError> {
        self.0.push(gnubg_id(situation));
        Ok(true)
    }

    fn answer(&mut self, situation: &Situation) -> Result<Answer, PlayerError> {
        self.0.push(gnubg_id(situation));
        Ok(Answer::Pass)
    }
}

#[test]
fn gnubgs_boards_are_read_as_the_ids_that_it_shows_for_them() {
    // Each line is what GNU Backgammon 1.07 sent, with the ID that it displayed.
    let cases: Vec<_> = include_str!("gnubg_boards.tsv")
        .lines()
        .map(|line| line.split_once('\t').unwrap())
        .collect();
    let input: String = cases.iter().map(|(_, board)| format!("{board}\n\0")).collect();
    let mut witness = Witness(Vec::new());
    let mut output = Vec::new();
    serve_external(input.as_bytes(), &mut output, &mut witness, Rules::MONEY).unwrap();
    assert_eq!(witness.0, Vec::from_iter(cases.iter().map(|(id, _)| *id)));
    assert_eq!(String::from_utf8(output).unwrap().lines().count(), cases.len());
}

#[test]
fn an_unreadable_board_gets_no_reply_that_gnubg_could_take_for_a_move() {
    let mut output = Vec::new();
    let served = serve_external(
        "board:a:b:1:2\n".as_bytes(),
        &mut output,
        &mut Witness(Vec::new()),
        Rules::MONEY,
    );
    assert!(served.unwrap_err().to_string().contains("cannot read the board") && output.is_empty());
}
