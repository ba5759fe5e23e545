//! The 3D table in a real window under Xvfb, driven by real pointer and key events.

use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use sheshbesh_engine::{connect6, draughts, gomoku, pikkpakk};
use sheshbesh_play::backgammon::formats::{MatchFile, xgid};
use sheshbesh_play::backgammon::game::{Action, Phase, Seat, Session, Situation};
use sheshbesh_play::internal::backgammon::Sitting;
use sheshbesh_play::strategy::{Game, Record};
use sheshbesh_shell::internal::backgammon::{pixel_beside_panel, pixel_of};
use sheshbesh_shell::internal::strategy::{OnTable, clicks_of};
use sheshbesh_store::internal::history::History;

use crate::{Home, Owned, assert_has, first_line, installed, wait_for};

/// What the table makes of the display below.
const WINDOW: [u32; 2] = [560, 420];
const MATCH: &str = "play --match 1 --level beginner --seed table --save game.json";
/// Near its end, so that a rollout is quick. Ben could have taken two checkers off.
const ENDGAME: &str = " 1 point match
 Game 1
 Ann : 0                           Ben : 0
; Set Pos=-DB------------------aa-b-/0
  1) 21: 2/0 1/0                   43: 4/1 3/off
";

struct Desk {
    home: Home,
    display: String,
    _server: Owned,
}

impl Desk {
    fn new() -> Option<Self> {
        let mut server = Command::new(installed("xdotool").and(installed("Xvfb"))?);
        server.args("-displayfd 1 -screen 0 584x488x24 -nolisten tcp -noreset".split(' '));
        let mut server =
            Owned(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let home = Home::new();
        let number = first_line(server.0.stdout.take(), "");
        std::fs::create_dir_all(home.file("data/sheshbesh")).unwrap();
        home.write("data/sheshbesh/settings.json", include_bytes!("fixtures/settings-v1.json"));
        Some(Self { home, display: format!(":{number}"), _server: server })
    }

    fn program(&self, arguments: &str) -> Command {
        let mut command = self.home.command(arguments);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Opens the table, and returns what it says that it draws with.
    fn open(&self, arguments: &str, opengl: &str) -> (Owned, String) {
        let mut table =
            Owned(self.program(arguments).env("MESA_GL_VERSION_OVERRIDE", opengl).spawn().unwrap());
        let drawing = first_line(table.0.stderr.as_mut(), "Drawing with");
        (table, drawing)
    }

    fn xdotool(&self, arguments: &str) -> bool {
        let mut command = Command::new("xdotool");
        command.args(arguments.split_whitespace()).env("DISPLAY", &self.display);
        command.output().unwrap().status.success()
    }

    fn saved(&self) -> Situation {
        let text = String::from_utf8(self.home.read("game.json")).unwrap();
        *Session::open(&text).unwrap().0.situation()
    }

    /// Waits until the table wants something of the player, in another situation than `before`.
    fn next_turn(&self, before: Option<Situation>) -> Situation {
        wait_for(|| {
            let now = self.saved();
            // The game is saved before the title changes, so that alone is not enough.
            let is_ready = now.to_act() == Seat::Second
                && matches!(now.phase(), Phase::ToMove(_))
                && Some(now) != before
                && self.xdotool("search --name your.turn");
            (now.outcome().is_some() || is_ready && now == self.saved()).then_some(now)
        })
    }

    /// Drags the checkers through the last of the legal plays.
    fn play(&self, now: &Situation) {
        let Phase::ToMove(dice) = now.phase() else { panic!("{now:?}") };
        let mut steps = Vec::new();
        now.position().for_each_play(dice, |made| steps = made.play().steps().to_vec());
        let moves = steps.iter().map(|step| drag(step.from, step.to));
        assert!(self.xdotool(&moves.chain([at(None, "click")]).collect::<String>()));
    }

    fn play_a_whole_game(&self) {
        let mut now = self.next_turn(None);
        let mut turns = 0;
        while now.outcome().is_none() {
            self.play(&now);
            now = self.next_turn(Some(now));
            turns += 1;
        }
        assert!(turns > 10 && now.match_winner().is_some(), "{turns} turns to {now:?}");
    }
}

/// The left button's `event` at a place, or else at the dice.
fn at(place: Option<u8>, event: &str) -> String {
    let [x, y] = pixel_of(place, WINDOW);
    format!("mousemove {x} {y} {event} {}1 ", if event == "click" { "--delay 0 " } else { "" })
}

fn drag(from: u8, to: u8) -> String {
    at(Some(from), "mousedown") + &at(Some(to), "mouseup")
}

/// The left button's `event` at a place, while a room's panel is open.
fn beside_panel(place: u8, event: &str) -> String {
    let [x, y] = pixel_beside_panel(place, WINDOW);
    format!("mousemove {x} {y} {event} 1 ")
}

#[test]
fn the_pointer_plays_a_whole_game_with_opengl() {
    let Some(desk) = Desk::new() else { return };
    let (_table, drawing) = desk.open(&format!("{MATCH} --renderer gl"), "2.1");
    assert_has(&drawing, "Drawing with OpenGL");
    desk.play_a_whole_game();
}

#[test]
fn with_only_opengl_1_1_the_processor_draws_a_whole_game() {
    let Some(desk) = Desk::new() else { return };
    let (_table, drawing) = desk.open(&format!("{MATCH} --renderer gl"), "1.1");
    assert_has(&drawing, "the processor, not OpenGL");
    desk.play_a_whole_game();
    wait_for(|| (desk.home.json("history")["matches"] == 1).then_some(()));
}

#[test]
fn a_bad_drop_goes_back_the_keys_play_and_a_killed_table_goes_on() {
    let Some(desk) = Desk::new() else { return };
    let start = "--position XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:1:10";
    let (table, drawing) = desk.open(&format!("play {start} --seed 1 --save game.json"), "2.1");
    assert_has(&drawing, "the processor, not OpenGL");
    let first = desk.next_turn(None);
    assert!(desk.xdotool("search --name your.turn windowfocus --sync"));
    // While the table is stopped, all of the input piles up for one frame, as on a very slow PC.
    table.signal("STOP");
    // The 12-point is blocked. Then 13/11 is made, and 8/7 is made and taken back.
    assert!(desk.xdotool(&(drag(13, 12) + &drag(13, 11) + &drag(8, 7))));
    // The keys lift the rearmost checker, set it down and end the turn.
    assert!(desk.xdotool("key u Right space space Return"));
    table.signal("CONT");
    let second = desk.next_turn(Some(first));
    assert_has(&String::from_utf8(desk.home.read("game.json")).unwrap(), "\"play 24/23 13/11\"");

    drop(table);
    let _table = desk.open("play --resume game.json --renderer cpu", "2.1");
    assert_eq!(desk.next_turn(None), second);
}

#[test]
fn one_click_moves_a_checker_or_makes_a_point_and_one_on_the_dice_swaps_them() {
    let Some(desk) = Desk::new() else { return };
    let start = "--position XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:1:10";
    for (clicks, play) in [
        (&[Some(13), Some(24)][..], "24/23 13/10"),
        (&[None, Some(6), Some(24)], "24/21 6/5"),
        (&[Some(5)], "8/5 6/5"),
    ] {
        let _table = desk.open(&format!("play {start} --seed 1 --save game.json --force"), "2.1");
        let first = desk.next_turn(None);
        let clicks = clicks.iter().chain([&None]).map(|&place| at(place, "click"));
        assert!(desk.xdotool(&clicks.collect::<String>()));
        desk.next_turn(Some(first));
        assert_has(&String::from_utf8(desk.home.read("game.json")).unwrap(), play);
    }
}

#[test]
fn the_menu_goes_over_to_another_table_in_the_same_window() {
    let Some(desk) = Desk::new() else { return };
    let (table, _) = desk.open(MATCH, "2.1");
    desk.next_turn(None);
    // Game, Another table, Gomoku.
    let clicks = [[36, 18], [70, 320], [220, 259]];
    let clicks = clicks.map(|[x, y]| format!("mousemove {x} {y} click 1 "));
    assert!(desk.xdotool(&clicks.concat()));
    let search = format!("search --all --pid {} --name Gomoku", table.0.id());
    wait_for(|| desk.xdotool(&search).then_some(()));
}

#[test]
fn a_match_is_opened_and_its_worst_blunder_is_found_rolled_out_and_practised() {
    let Some(desk) = Desk::new() else { return };
    desk.home.write("match.mat", ENDGAME);
    let _table = desk.open("match.mat", "2.1");
    let wait_for_title =
        |title: &str| wait_for(|| desk.xdotool(&format!("search --name {title}$")).then_some(()));
    wait_for_title("game.1,.move.1");
    assert!(desk.xdotool("search --name game.1 windowfocus --sync key o"));
    wait_for_title("game.1,.move.2");
    assert!(desk.xdotool("key l"));
    wait_for_title("move.2,.rolled.out");
    assert!(desk.xdotool("key p"));
    wait_for_title("practice");
    let drag = |from, to| beside_panel(from, "mousedown") + &beside_panel(to, "mouseup");
    assert!(desk.xdotool(&(drag(4, 0) + &drag(3, 0) + "key Return")));
    wait_for_title("the.solution");

    // A right answer comes back after ten minutes, and a wrong one after one.
    let history = History::open(&desk.home.file("data/sheshbesh")).unwrap();
    let due_in =
        |minutes| history.problems(9, SystemTime::now() + Duration::from_mins(minutes)).unwrap();
    let problem = wait_for(|| due_in(11).pop());
    assert_eq!((problem.phase(), due_in(5)), (Phase::ToMove("43".parse().unwrap()), vec![]));
}

#[test]
fn a_table_at_which_nothing_moves_uses_no_processor_time() {
    let Some(desk) = Desk::new() else { return };
    let (table, _) = desk.open(&format!("{MATCH} --renderer cpu"), "2.1");
    desk.next_turn(None);
    let ticks = |pause| {
        std::thread::sleep(Duration::from_secs(pause));
        let facts = std::fs::read_to_string(format!("/proc/{}/stat", table.0.id())).unwrap();
        facts.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
    };
    assert!((0..5).any(|_| ticks(0) == ticks(2)));
}

#[test]
fn both_renderers_draw_the_same_picture() {
    let Some(desk) = Desk::new() else { return };
    let picture = |name: &str, arguments: &str| {
        let arguments =
            format!("screenshot {arguments} --hand --quick --size 480x320 --out {name}");
        assert!(desk.program(&arguments).status().unwrap().success());
        let file = std::io::Cursor::new(desk.home.read(name));
        let mut pixels = vec![0; 480 * 320 * 3];
        png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
        pixels
    };
    let ours = picture("cpu", "start 31 --renderer cpu");
    let differing =
        |other: Vec<u8>| ours.iter().zip(other).filter(|(a, b)| a.abs_diff(*b) > 40).count();
    assert!(differing(picture("gl", "start 31 --renderer gl")) < 100);
    assert!(differing(picture("core", "start 31 --renderer core")) < 100);
    assert!(differing(picture("other", "4HPkASjg2+ABMA 31")) > 1500);
}

#[test]
fn without_a_display_the_message_points_to_the_terminal_and_screenshots_still_work() {
    let home = Home::new();
    assert_has(&home.refusal(""), "sheshbesh play --text");
    home.text("screenshot --out table.png --size 64x48", "");
    assert!(home.read("table.png").starts_with(b"\x89PNG"));
    assert_has(&home.refusal("screenshot --out table.png"), "exists already");
}

#[cfg(target_os = "linux")]
#[test]
fn a_library_that_cannot_be_loaded_is_named() {
    let home = Home::new();
    home.write("libxkbcommon-x11.so.0", "");
    let mut command = home.command("");
    let output = command.env("DISPLAY", ":none").env("LD_LIBRARY_PATH", home.file("")).output();
    let message = String::from_utf8(output.unwrap().stderr).unwrap();
    assert_has(&message, "libxkbcommon-x11.so.0 (on Debian: apt install ");
    assert_has(&message, "sheshbesh play --text");
}

/// Clicks through a game, always with the middle one of the legal moves, and returns it as saved.
fn click_through<G: Game + OnTable>(desk: &Desk, options: &str, most_turns: usize) -> Record<G> {
    let file = format!("game.{}", G::EXTENSION);
    let _table = desk.open(
        &format!("{} play {options} --seed 1 --save {file} --force --renderer cpu", G::NAME),
        "2.1",
    );
    let saved = || {
        Some(G::read_games(&std::fs::read_to_string(desk.home.file(&file)).ok()?).next()?.unwrap())
    };
    wait_for(|| desk.xdotool("search --name your.turn").then_some(()));
    let mut game = saved().unwrap_or(Record::new(G::default()));
    for _ in 0..most_turns {
        let moves = game.now().moves();
        let made = game.moves().len();
        let Some(&chosen) = moves.get(moves.len() / 2).filter(|_| game.outcome().is_none()) else {
            break;
        };
        let clicks = clicks_of(game.now(), chosen, WINDOW)
            .into_iter()
            .map(|[x, y]| format!("mousemove {x} {y} click --delay 0 1 "));
        // A click that comes while the last move is still being shown counts for nothing.
        let clicks = clicks.collect::<String>();
        let mut polls = (0..200).cycle();
        wait_for(|| {
            let is_made = saved().is_some_and(|now| now.moves().len() > made);
            if !is_made && polls.next() == Some(0) {
                desk.xdotool(&clicks);
            }
            is_made.then_some(())
        });
        let is_own_turn = |now: &Record<G>| {
            now.outcome().is_some() || now.now().to_move() == game.now().to_move()
        };
        game = wait_for(|| {
            saved().filter(|now| {
                now.moves().len() > made
                    && is_own_turn(now)
                    && desk.xdotool("search --name your.turn")
            })
        });
        assert_eq!(game.moves()[made], chosen, "{}", G::NAME);
    }
    std::fs::remove_file(desk.home.file(&file)).unwrap();
    game
}

#[test]
fn the_pointer_plays_every_other_game_and_the_learner_learns_from_it() {
    let Some(desk) = Desk::new() else { return };
    let draughts = click_through::<draughts::Draughts>(&desk, "--level casual", 14);
    assert!(draughts.moves().iter().step_by(2).any(|made| made.captured().next().is_some()));
    assert!(click_through::<gomoku::Gomoku>(&desk, "--level club", 40).outcome().is_some());
    assert!(click_through::<connect6::Connect6>(&desk, "--level club", 40).outcome().is_some());
    assert!(
        click_through::<pikkpakk::PikkPakk>(&desk, "--level strong-learner", 100)
            .outcome()
            .is_some()
    );
    assert_eq!(desk.home.json("pikkpakk knowledge")["learner"]["games"], 1);
}

#[test]
fn the_pointer_goes_from_nothing_to_a_move_by_the_flashed_simulator() {
    let Some(desk) = Desk::new() else { return };
    let _table = desk.open(MATCH, "2.1");
    desk.next_turn(None);
    let click_for = |clicks: &[[i32; 2]], title: &str| {
        let clicks = clicks.iter().map(|[x, y]| format!("mousemove {x} {y} click 1 "));
        assert!(desk.xdotool(&clicks.collect::<String>()));
        wait_for(|| desk.xdotool(&format!("search --name {title}")).then_some(()));
    };
    // Game, Train an opponent; Start.
    click_for(&[[36, 18], [70, 347]], "Workshop$");
    click_for(&[[56, 317]], "Learning");
    let folder = desk.home.file("data/sheshbesh");
    let log = folder.join("workshop/backgammon/Pupil 1.log.csv");
    wait_for(|| (std::fs::read_to_string(&log).ok()?.lines().count() > 1).then_some(()));
    // Pause; For a chip; Flash; Play the board.
    click_for(&[[180, 397]], "Paused");
    click_for(&[[492, 397]], "Rounded");
    click_for(&[[57, 274]], "Flashed");
    click_for(&[[70, 284]], "your.turn");

    let saved = Sitting::shelf(&folder).latest(Sitting::EXTENSION).unwrap();
    let record = || MatchFile::open(&saved).unwrap().record;
    let first_play = || {
        let record = record();
        let mut history = record.games()[0].history().iter().copied();
        history.find(|(before, action)| {
            before.to_act() == Seat::First && matches!(action, Action::Play(_))
        })
    };
    let now = *record().now();
    if first_play().is_none() {
        desk.play(&now);
    }
    let (before, made) = wait_for(|| {
        if record().now().phase() == Phase::Doubled {
            desk.xdotool("search --name your.turn windowfocus --sync key t");
        }
        first_play()
    });
    assert_eq!(record().names()[0], "device");
    let pupil = std::fs::read(log.with_file_name("Pupil 1.safetensors")).unwrap();
    desk.home.write("pupil.safetensors", pupil);
    desk.home.text("quantize pupil.safetensors --out pupil.sbw", "");
    let hint = desk.home.json(&format!("hint {} --weights pupil.sbw --ply 0", xgid(&before)));
    let Action::Play(made) = made else { unreachable!() };
    let is_forced = before.forced_play().is_some();
    assert!(is_forced || hint["plays"][0]["position_id"] == made.result().to_string());
}
