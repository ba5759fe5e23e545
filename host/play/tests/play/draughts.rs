//! The rules of draughts, FEN, PDN and the Hub protocol.

use std::io::{BufRead, BufReader, Write};

use sheshbesh_engine::draughts::Draughts;
use sheshbesh_engine::strategy::{Board, Colour, Outcome, PROVED};
use sheshbesh_play::draughts::hub;
use sheshbesh_play::strategy::{Game, Network, Record};

use crate::boards::{at, engine};

fn game(fen: &str, moves: &str) -> Record<Draughts> {
    let mut game = Record::new(at(fen));
    moves.split_whitespace().for_each(|text| game.push_text(text).unwrap());
    game
}

/// The counts are those that the FMJD's forum has published.
#[test]
fn perft_gives_the_published_counts() {
    for (fen, depth, lines) in [
        ("W:W31-50:B1-20", 7, 1_049_442),
        ("W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26", 10, 88_050),
        ("B:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24", 6, 629_010),
    ] {
        assert_eq!(at::<Draughts>(fen).perft(depth), lines, "{fen}");
    }
}

#[test]
fn a_man_is_crowned_only_where_its_move_ends() {
    assert_eq!(Draughts::write_position(&game("W:W13:B9,10,40", "13x15")), "B:W15:B40");
    assert_eq!(Draughts::write_position(&game("W:W13:B9,40", "13x4")), "B:WK4:B40");
}

#[test]
fn an_ambiguous_capture_is_refused_with_both_paths_and_saved_with_its_own() {
    let refusal = at::<Draughts>("W:WK4:B13,20,32,37").read_move("4x15").unwrap_err().0;
    assert!(
        refusal.contains("ambiguous")
            && refusal.contains("4x27x38x15")
            && refusal.contains("4x31x42x15"),
        "{refusal}"
    );
    for path in ["1x18x9x25", "1x23x14x25"] {
        assert!(
            Draughts::write_game(&game("W:WK1:B12,13,19,20", path))
                .contains(&format!("1. {path} "))
        );
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut played = game("W:WK2,25:B14,15,16", "25-20");
    let before = played.clone();
    assert!(played.push_text("25-20").is_err() && played.push(before.moves()[0]).is_err());
    assert_eq!(played, before);
}

#[test]
fn an_impossible_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("W:WK4,WK5,55:B4", "\"WK5\" is not a square"),
        ("W:WK4,55:B6", "\"55\" is not a square"),
        ("W:WK4:B4", "4"),
        ("W31-50", "side to move"),
    ] {
        let refusal = Draughts::default().read_position(fen).unwrap_err().0;
        assert!(refusal.rsplit("\": ").next().unwrap().contains(cause), "{refusal}");
    }
    for fen in ["W:W31-50:B1-20", "?:b1-20:w31-50.", "[FEN \"W:W31-50:B1-20:H0:F1\"]"] {
        assert_eq!(at::<Draughts>(fen), Draughts::default());
    }
}

#[test]
fn the_third_repetition_is_a_draw() {
    let fen = "W:WK47,35,45:BK4,6,16";
    let there_and_back = "47-42 4-9 42-47 9-4 ";
    let mut repeated = game(fen, &there_and_back.repeat(2));
    assert_eq!(repeated.outcome(), Some(Outcome::Drawn));
    repeated.truncate(7);
    assert_eq!(repeated.outcome(), None);
}

#[test]
fn king_moves_and_lone_kings_draw_after_their_counts() {
    let plies = |fen| {
        let mut board: Draughts = at(fen);
        let mut seen = vec![*board.position()];
        while board.outcome().is_none() {
            let after = |legal| Some(board.clone()).map(|mut next| (next.play(legal), next).1);
            let is_quiet = |next: &Draughts| {
                next.is_quiet() && next.king_moves() > 0 && !seen.contains(next.position())
            };
            board = board.moves().into_iter().filter_map(after).find(is_quiet).unwrap();
            seen.push(*board.position());
        }
        assert_eq!(board.outcome(), Some(Outcome::Drawn));
        seen.len() - 1
    };
    assert_eq!(
        ["W:WK47,36:BK4,15", "W:WK47,36,46:BK4", "W:WK47,36:BK4", "W:WK47:BK4"].map(plies),
        [50, 32, 10, 10]
    );
}

#[test]
fn the_search_gives_up_a_man_to_take_the_last_two() {
    let board: Draughts = at("W:W33,38,39,43:B19,22");
    let thought = engine(50_000).analyse(&board).unwrap();
    let mut game = Record::new(board);
    while let Some(thought) =
        game.outcome().is_none().then(|| engine(50_000).analyse(game.now())).flatten()
    {
        game.push(thought.best).unwrap();
    }
    assert!(thought.score >= PROVED, "{thought:?}");
    assert_eq!(game.outcome(), Some(Outcome::Won(Colour::White)));
}

#[test]
fn pdn_is_read_as_people_write_it_and_a_bad_game_spoils_no_other() {
    let text = "Club night\n\n[White \"Ann\"]\r\n[GameType \"20,W,10,10,N2,0\"]\r\n1.32-28! {a [%clk 1:00] (note} 19-23 (1... 18-23 (1... 17-22)) 2.\n28x19 $1 14x23 % so\n3. 37- 32 1/2-1/2\n\
        [White \"Ben\"]\n1. 32-28 19-23 2. 37-32 *\n\
        [FEN \"W:WK4:B13,20,32,37.\"]\n1. 4x15 *\n\
        [FEN \"B:W28:B05.\"]\n1... 05-10 2-0";
    let [first, illegal, ambiguous, last] = &Draughts::read_games(text).collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    let first = first.as_ref().unwrap();
    let last = last.as_ref().unwrap();
    assert_eq!(
        (first.moves().len(), first.outcome(), &*first.names[0]),
        (5, Some(Outcome::Drawn), "Ann")
    );
    assert_eq!((last.moves().len(), last.outcome()), (1, Some(Outcome::Won(Colour::White))));
    for (fault, words) in [
        (illegal, ["game 2, ", "move 2", "28x19"]),
        (ambiguous, ["game 3, ", "move 1", "ambiguous"]),
    ] {
        let fault = &fault.as_ref().unwrap_err().0;
        assert!(words.iter().all(|word| fault.contains(word)), "{fault}");
    }
}

#[test]
fn a_hub_session_gets_one_done_for_each_go() {
    let start = format!("W{}{}{}", "b".repeat(20), "e".repeat(10), "w".repeat(20));
    let input = format!(
        "hub\r\nnonsense x=1\ninit\npos pos={start} moves=\"32-28 19-23\"\nlevel depth=3\ngo think\npos pos=Wee\ngo think\npos pos={start}\nlevel infinite\ngo analyze\n"
    );
    let mut output = Vec::new();
    hub::serve(Network::shipped(), std::io::Cursor::new(input), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    let said: Vec<_> = output
        .lines()
        .filter_map(|line| line.split(' ').next())
        .filter(|word| !["info", "param"].contains(word))
        .collect();
    assert_eq!(said, ["id", "wait", "ready", "done", "error", "done", "done"], "{output}");
    assert!(output.contains("done move=28x19x23"), "{output}");
}

/// What the server says to `commands`. The input stays open until the server has ended or says `done`.
fn hub_says(commands: &str) -> Vec<String> {
    let (input, mut feed) = std::io::pipe().unwrap();
    let (heard, output) = std::io::pipe().unwrap();
    let server =
        std::thread::spawn(|| hub::serve(Network::shipped(), BufReader::new(input), output));
    feed.write_all(commands.as_bytes()).unwrap();
    let mut lines = Vec::new();
    for line in BufReader::new(&heard).lines() {
        lines.push(line.unwrap());
        if lines[lines.len() - 1].starts_with("done") {
            break;
        }
    }
    drop(feed);
    server.join().unwrap().unwrap();
    lines
}

#[test]
fn quit_and_the_end_of_the_input_stop_any_search() {
    for level in ["depth=99", "move-time=9999", "nodes=1e18", "time=inf inc=-inf", "time=nan"] {
        assert!(
            hub_says(&format!("level {level}\ngo analyze\nquit\n")).concat().contains("done move=")
        );
        let input = std::io::Cursor::new(format!("level {level}\ngo analyze\n"));
        hub::serve(Network::shipped(), input, std::io::sink()).unwrap();
    }
}

#[test]
fn level_lines_add_up_until_the_next_position() {
    let deepest = |commands: &str| {
        let lines = hub_says(&format!("{commands}\ngo analyze\n"));
        lines[lines.len() - 2].split(' ').nth(1).unwrap().to_owned()
    };
    assert_eq!(deepest("level depth=2\nlevel move-time=9999"), "depth=2");
    assert_eq!(deepest("level nodes=1\npos start\nlevel depth=4"), "depth=4");
}

fn pdn(text: &str) -> Vec<Result<(usize, Option<Outcome>), String>> {
    let games = Draughts::read_games(text);
    games
        .map(|game| game.map(|game| (game.moves().len(), game.outcome())).map_err(|fault| fault.0))
        .collect()
}

#[test]
fn pdn_is_read_as_people_type_it() {
    let white = Some(Outcome::Won(Colour::White));
    for (text, plies, outcome) in [
        ("[White “Ann”]\n[FEN “W:W28,45:B6,19”]\n1. 45-40 6-11 *", 2, None),
        ("1. 32-28 18-23 ½-½", 2, Some(Outcome::Drawn)),
        ("1. 32–28 18-23 2 - 0", 2, white),
        ("[Result \"2 – 0\"] 1. 32-28", 1, white),
        ("1. 32-28 (1. 31-27 19-23 =) 18-23 (0.01) 2. 33-29 +- 1-1", 3, Some(Outcome::Drawn)),
        ("[Event \"x\"] /FEN \"W:W28,45:B6,19\"/ 1. 45-40 *", 1, None),
    ] {
        assert_eq!(pdn(text), [Ok((plies, outcome))], "{text}");
    }
    assert_eq!(
        pdn("1. 32-28 /FEN \"W:W28,45:B6,19\"/ 1. 45-40 6-11 2-0"),
        [Ok((1, None)), Ok((2, white))]
    );
}

#[test]
fn a_damaged_game_of_pdn_is_named_and_spares_the_next() {
    for (text, words) in [
        (
            "[White \"A\"]\n1. 32-28 {good 18-23 2-0",
            "line 2: the comment that starts with { is not closed",
        ),
        ("1. 32-28 {good 18-23 2. 33-29 {fine} 2-0", "{ is not closed"),
        ("[FEN W:W28:B6]\n1. 32-28 *", "is not a tag"),
        ("[Event \"open\n1. 32-28 *", "is not a tag"),
        ("1. e3-d4 d6-c5 *", "8×8"),
        ("1. 11-15 23-19 *", "8×8"),
    ] {
        let games = pdn(&format!("{text}\n\n[White \"B\"]\n1. 32-28 {{fine}} 19-23 *"));
        assert!(games[0].as_ref().is_err_and(|fault| fault.contains(words)), "{games:?}");
        assert_eq!(games[1..], [Ok((2, None))]);
    }
    assert_eq!(pdn(&"[Event \"".repeat(20_000)).len(), 1);
}
