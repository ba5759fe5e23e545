//! The Pikk Pakk server, under load and killed, and its page in Chromium.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sheshbesh_engine::pikkpakk::PikkPakk;
use sheshbesh_learn::pikkpakk::{Store, Temper};
use sheshbesh_play::strategy::Record;

use crate::browser::{Browser, Client};
use crate::{Home, Owned, assert_has, first_line, wait_for};

impl Client {
    /// Plays a whole game against the learner, and returns its name once the result is acknowledged.
    fn play(&self, mut random: usize, waits: &Mutex<Vec<Duration>>) -> Option<String> {
        let mut game = self.post("api/games", json!({ "opponent": "learner", "you": "light" }))?;
        let id = game["id"].as_str().unwrap().to_owned();
        while game["status"] == "playing" {
            let moves = game["moves"].as_array().unwrap();
            let started = Instant::now();
            random = (random * 75 + 74) % 65537;
            game = self.post(
                &format!("api/games/{id}/moves"),
                json!({ "move": moves[random % moves.len()]["name"], "ply": game["ply"] }),
            )?;
            waits.lock().unwrap().push(started.elapsed());
        }
        Some(id)
    }
}

fn serve(home: &Home) -> (Owned, String) {
    let mut server = Owned(home.start("pikkpakk serve --port 0 --knowledge known --seed 1 --json"));
    let said: Value = serde_json::from_str(&first_line(server.0.stdout.as_mut(), "{")).unwrap();
    (server, said["url"].as_str().unwrap().into())
}

#[test]
fn the_server_checks_every_request_and_a_refusal_changes_nothing() {
    let home = Home::new();
    let (_server, url) = serve(&home);
    assert!(url.starts_with("http://127.0.0.1:"));
    let client = Client::new(&url);
    let game = client.post("api/games", json!({ "opponent": "learner", "you": "light" })).unwrap();
    let path = format!("api/games/{}", game["id"].as_str().unwrap());
    for (path, body, status) in [
        (format!("{path}/moves"), json!({ "move": "2>", "ply": 0 }), 422),
        (format!("{path}/moves"), json!({ "move": "7>", "ply": 2 }), 409),
        (format!("{path}/moves"), json!({ "move": "7>", "ply": 0, "result": "won" }), 422),
        (format!("{path}/moves"), json!({ "move": " ".repeat(2000), "ply": 0 }), 413),
        (format!("{path}0/moves"), json!({ "move": "7>", "ply": 0 }), 404),
        ("api/games/%ff/moves".into(), json!({ "move": "7>", "ply": 0 }), 400),
        ("api/knowledge".into(), json!({}), 405),
        ("api/nothing".into(), json!({}), 404),
        ("api/games".into(), json!({ "opponent": "nobody", "you": "light" }), 422),
    ] {
        let (found, answer) = client.ask(&path, Some(body)).unwrap();
        assert!(found == status && answer["error"].is_string(), "{path}: {found} {answer}");
    }
    assert_eq!(client.ask(&path, None), Some((200, game)));
    assert_eq!(
        client.0.get(&url).header("Host", "elsewhere.example").call().unwrap().status(),
        403
    );
}

#[cfg(unix)]
#[test]
fn silent_clients_are_dropped_and_keep_nobody_out() {
    use std::io::{Read, Write};

    let home = Home::new();
    let script = format!(
        "ulimit -n 64; exec \"{}\" pikkpakk serve --port 0 --knowledge \"$0\" --json",
        env!("CARGO_BIN_EXE_sheshbesh")
    );
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script]).arg(home.file("known")).stdout(std::process::Stdio::piped());
    let mut server = Owned(shell.spawn().unwrap());
    let said: Value = serde_json::from_str(&first_line(server.0.stdout.as_mut(), "{")).unwrap();
    let url = said["url"].as_str().unwrap();
    let connect = |start: &str| {
        let mut link =
            std::net::TcpStream::connect(url.trim_start_matches("http://").trim_end_matches('/'))
                .unwrap();
        link.set_read_timeout(Some(std::time::Duration::from_secs(90))).unwrap();
        link.write_all(start.as_bytes()).unwrap();
        link
    };
    let _crowd = Vec::from_iter((0..100).map(|_| connect("")));
    let half_a_body = "POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n{";
    let slow = ["", "GET / HT", half_a_body].map(connect);
    assert_eq!(Client::new(url).ask("api/knowledge", None).unwrap().0, 200);
    let [.., late] = slow.map(|mut link| {
        let mut answer = String::new();
        link.read_to_string(&mut answer).unwrap();
        answer
    });
    assert!(late.starts_with("HTTP/1.1 408"), "{late}");
}

/// With `--nocapture` it prints the latency, and `PLAYERS` sets how many there are.
#[test]
#[allow(clippy::print_stdout, reason = "the harness catches it")]
fn a_hundred_games_at_once_are_all_learned() {
    let home = Home::new();
    let waits = Mutex::default();
    let (_server, url) = serve(&home);
    let players = std::env::var("PLAYERS").map_or(100, |count| count.parse().unwrap());
    let start = &std::sync::Barrier::new(players);
    let waits_of_all = &waits;
    let url = &url;
    std::thread::scope(|scope| {
        (0..players).for_each(|player| {
            _ = scope
                .spawn(move || (start.wait(), Client::new(url).play(player, waits_of_all).unwrap()))
        });
    });
    assert_eq!(Client::new(url).ask("api/knowledge", None).unwrap().1["learner"]["games"], players);
    let mut waits = waits.into_inner().unwrap();
    waits.sort();
    println!(
        "{} moves; median {:.1?}, 99th percentile {:.1?}",
        waits.len(),
        waits[waits.len() / 2],
        waits[waits.len() * 99 / 100]
    );
}

#[test]
fn every_acknowledged_game_outlives_twenty_kills() {
    let home = Home::new();
    let acknowledged = Mutex::new(Vec::new());
    let waits = Mutex::default();
    for round in 1..=20 {
        let (server, url) = serve(&home);
        let wanted = acknowledged.lock().unwrap().len() + 1 + round % 4;
        let play = |player: usize| {
            let client = Client::new(&url);
            (0..)
                .map_while(|game| client.play(100 * (20 * game + round) + player, &waits))
                .for_each(|id| acknowledged.lock().unwrap().push(id));
        };
        std::thread::scope(|scope| {
            (0..100).for_each(|player| _ = scope.spawn(move || play(player)));
            let _killed = server;
            wait_for(|| (acknowledged.lock().unwrap().len() >= wanted).then_some(()));
        });
    }
    // A game that the store knows already is not counted again.
    let store = Store::open(&home.file("known")).unwrap();
    let known = store.knowledge(Temper::Learner).unwrap();
    let any = Record::new(PikkPakk::default());
    acknowledged.into_inner().unwrap().iter().for_each(|id| store.learn(Some(id), &any).unwrap());
    assert!(known.games >= 20 && known.positions > known.games);
    assert_eq!(store.knowledge(Temper::Learner).unwrap(), known);
}

impl Browser {
    /// Waits until the board shows another number of moves than `before`, and returns that.
    fn next_ply(&self, before: &Value) -> Value {
        wait_for(|| Some(self.value("$('#board').dataset.ply")).filter(|ply| ply != before))
    }
}

#[test]
fn chromium_plays_a_whole_game_by_pointer_and_keys_through_a_reload() {
    let home = Home::new();
    let (_server, url) = serve(&home);
    let Some(browser) = Browser::open(&home, &url) else { return };
    let mut ply = browser.next_ply(&Value::Null);
    assert_eq!(
        browser.value("[$('#marbles').children.length, $('#moves').children.length]"),
        json!([49, 14])
    );
    ["[value=strong] + span", "[name=placing]", "form button"]
        .iter()
        .for_each(|selector| browser.click(selector));
    ply = browser.next_ply(&ply);
    assert_has(browser.value("$('#status').textContent").as_str().unwrap(), "Place a marble");
    for turn in (0..).take_while(|_| browser.value("$('#status').dataset.status") == "playing") {
        if turn % 5 == 4 {
            let keys = ["\u{e014}", "\u{e007}"]
                .map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })))
                .concat();
            browser.session.post(
                "/actions",
                json!({ "actions": [{ "type": "key", "id": "keys", "actions": keys }] }),
            );
        } else {
            browser.click("#moves button:last-child");
        }
        ply = browser.next_ply(&ply);
        if turn == 2 {
            let marbles = browser.value("$('#marbles').innerHTML");
            browser.session.post("/refresh", json!({}));
            assert_eq!(
                (&browser.next_ply(&Value::Null), browser.value("$('#marbles').innerHTML")),
                (&ply, marbles)
            );
        }
    }
    assert_eq!(
        browser.value("[$('#status').dataset.status, $('#games').textContent]"),
        json!(["lost", "1"])
    );
    let elsewhere = "performance.getEntriesByType('resource').filter((entry) => !entry.name.startsWith(location.origin))";
    assert_eq!(browser.value(elsewhere), json!([]));
}

impl Browser {
    /// Has the page's next requests go through this function of `fetch`'s arguments. `real` is `fetch`.
    fn disturb(&self, fetch: &str) {
        self.value(&format!("(window.real ??= fetch.bind(window), window.fetch = {fetch}, null)"));
    }

    fn wait_for_status(&self, words: &str) {
        wait_for(|| self.value("$('#status').textContent").as_str()?.contains(words).then_some(()));
    }

    fn press(&self, key: &str) {
        let actions = ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
        self.session.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }),
        );
    }

    fn devtools(&self, command: &str, params: Value) {
        self.session.post("/goog/cdp/execute", json!({ "cmd": command, "params": params }));
    }
}

#[test]
fn the_page_comes_through_failed_slow_and_lost_requests_with_its_game() {
    let home = Home::new();
    let (_server, url) = serve(&home);
    let Some(browser) = Browser::open(&home, &url) else { return };
    let mut ply = browser.next_ply(&Value::Null);
    let board = || {
        browser
            .value("[$('#marbles').innerHTML, $('#moves').children.length, $('#rows').textContent]")
    };
    let before = board();
    for (fetch, words) in [
        ("() => Promise.reject(new TypeError())", "the server cannot be reached"),
        (
            "async () => new Response('<h1>Bad gateway</h1>', { status: 502 })",
            "other than the game has answered (status 502)",
        ),
    ] {
        browser.disturb(fetch);
        browser.click("#moves button");
        browser.wait_for_status(words);
        assert_eq!(board(), before);
    }
    browser.disturb("(...all) => new Promise((done) => window.release = () => done(real(...all)))");
    browser.click("#moves button");
    browser.wait_for_status("Waiting");
    browser.value("release()");
    ply = browser.next_ply(&ply);
    browser.wait_for_status("It slid");

    let played = board();
    browser.devtools("Network.enable", json!({}));
    browser.devtools("Network.setBlockedURLs", json!({ "urls": ["*/api/games/*"] }));
    browser.session.post("/refresh", json!({}));
    browser.wait_for_status("cannot be reached");
    browser.devtools("Network.setBlockedURLs", json!({ "urls": [] }));
    browser.click("#retry");
    assert_eq!((&browser.next_ply(&Value::Null), board()), (&ply, played));

    // Every answer to a move is lost, up to that of the last.
    browser.disturb("(path, options) => real(path, options).then((answer) => options.body ? Promise.reject(new TypeError()) : answer)");
    while browser.value("$('#status').dataset.status") == "playing" {
        browser.click("#moves button:last-child");
        ply = browser.next_ply(&ply);
    }
    assert_eq!(browser.value("$('#status').dataset.status"), "lost");
    assert_eq!(browser.value("document.querySelectorAll('.ring.dark').length"), 4);
}

#[test]
fn the_page_names_its_opponent_asks_before_leaving_a_game_and_keeps_to_the_grid_and_the_screen() {
    let home = Home::new();
    let (_server, url) = serve(&home);
    let Some(browser) = Browser::open(&home, &url) else { return };
    let ply = browser.next_ply(&Value::Null);
    browser.click("#moves button");
    let ply = browser.next_ply(&ply);
    for choice in ["[value=learner] + span", "[name=placing]", "#show-q", "form button"] {
        browser.click(choice);
    }
    browser.session.post("/alert/dismiss", json!({}));
    browser.session.post("/refresh", json!({}));
    assert_eq!(browser.next_ply(&Value::Null), ply);
    let state = "[$('#players').textContent, $('#show-q').checked, $('[name=placing]').checked]";
    assert_eq!(browser.value(state), json!(["You are Light, against Schooled", true, true]));
    browser.click("form button");
    browser.session.post("/alert/accept", json!({}));
    browser.wait_for_status("Place a marble");

    let focused = || browser.value("Number(document.activeElement.dataset.cell)").as_u64().unwrap();
    browser.value("$('#moves button').focus()");
    let first = focused();
    browser.press("\u{e015}");
    assert!(focused() > first && focused() % 9 == first % 9);

    let phone = json!({ "width": 740, "height": 340, "deviceScaleFactor": 1, "mobile": true });
    browser.devtools("Emulation.setDeviceMetricsOverride", phone);
    let fits = "(scrollTo(0, 0), $('#board').getBoundingClientRect().bottom <= innerHeight && $('#board').clientWidth > 300)";
    assert_eq!(browser.value(fits), true);
}
