//! The pipeline of 2002, its text weights, and its smallest player.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{Home, assert_has, built, installed, json_lines, root};

const ALL: &str = "classic all --games 300 --passes 6 --test-games 4 --json --out";

#[test]
fn the_pipeline_teaches_a_network_to_beat_the_dummy_and_resumes_to_the_same_bytes() {
    let home = Home::new();
    let reports = json_lines(&home.text(&format!("{ALL} run"), ""));
    assert!((45 * 300..60 * 300).contains(&reports[0]["boards"].as_u64().unwrap()));
    let snapshots = reports[2]["snapshots"].as_array().unwrap();
    assert_eq!(snapshots.last().unwrap()["games_seen"], 1800.0);
    assert!(home.read("run/win-rate.svg").starts_with(b"<svg"));
    let wins =
        |weights| home.json(&format!("duel {weights}:0 dummy --games 400"))["win_rate"].as_f64();
    assert!(wins("run/classic.sbw") > Some(0.55) && wins("run/snapshots/0000000001") < Some(0.45));

    let straight = home.read("run/classic.sbw");
    let mut snapshots: Vec<_> =
        home.file("run/snapshots").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    snapshots.sort();
    snapshots[20..].iter().for_each(|later| std::fs::remove_dir_all(later).unwrap());
    let resumed =
        home.run("classic train --shards run/boards --passes 6 --threads 1 --out run", "");
    assert_has(&resumed.err, "Resuming at");
    assert!(home.read("run/classic.sbw") == straight);
    assert_has(
        &home.refusal("classic train --shards run/boards --passes 7 --out run"),
        "other boards or settings",
    );
}

#[test]
fn the_shipped_weights_are_their_text_rounded_and_beat_the_dummy() {
    let home = Home::new();
    let text = root().join("weights/classic");
    let made = home.command("quantize --out classic.sbw --json").arg(text).output().unwrap();
    assert!(home.read("classic.sbw") == sheshbesh_weights::CLASSIC);
    let made = &json_lines(&String::from_utf8(made.stdout).unwrap())[0];
    assert!(made["rounding"]["equity_error"].as_f64() < Some(0.002), "{made}");
    let compared = json_lines(
        &home.text("classic compare dummy Old=classic --games 600 --out bars.svg --json", ""),
    );
    assert!(
        compared[0]["win_rate"] == 0.5 && compared[1]["win_rate"].as_f64() > Some(0.68),
        "{compared:?}"
    );
    assert_has(&String::from_utf8(home.read("bars.svg")).unwrap(), "Old");
}

#[test]
fn text_weights_read_as_people_save_them_and_a_fault_is_named_with_its_line() {
    let home = Home::new();
    let [contact, race] = ["contact.txt", "race.txt"]
        .map(|name| std::fs::read_to_string(root().join("weights/classic").join(name)).unwrap());
    std::fs::create_dir(home.file("old")).unwrap();
    home.write(
        "old/CONTACT.TXT",
        format!("\u{feff}Weights of 2002\n\n{contact}\x1a").replace('\n', "\r\n"),
    );
    home.write("old/race.txt", race.replace('.', ","));
    home.json("quantize old --out old.sbw");
    assert!(home.read("old.sbw") == sheshbesh_weights::CLASSIC);
    for (text, words) in
        [("0.5\n\n1 2\n", "line 3"), ("0.5\nNaN\n", "line 2"), ("1\n2\n", "it has 2 weights")]
    {
        home.write("old/race.txt", text);
        let message = home.refusal("hint start 31 --weights old");
        assert!(message.contains("race.txt") && message.contains(words), "{message}");
    }
}

#[test]
fn the_smallest_player_fits_in_65_kb_with_its_weights_and_plays_as_the_pc_does() {
    let Some((qemu, image)) = installed("qemu-system-arm").zip(built("classic.elf")) else {
        return;
    };
    let elf = std::fs::read(&image).unwrap();
    let word = |at: usize| u32::from_le_bytes(elf[at..at + 4].try_into().unwrap()) as usize;
    let segments = (0..usize::from(elf[44])).map(|segment| word(28) + 32 * segment);
    let flash: usize = segments.filter(|&at| word(at) == 1).map(|at| word(at + 16)).sum();
    assert!((sheshbesh_weights::CLASSIC.len()..=65_000).contains(&flash), "{flash}");

    let mut board = Command::new(qemu)
        .args(
            "-M mps2-an500 -display none -monitor none -nic none -serial stdio -no-reboot -kernel"
                .split(' '),
        )
        .arg(image)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let questions = ["4HPwATDgc/ABMA 31", "4HPkASjg2+ABMA 44", "vxUAxoADAAAAAA 11"];
    // The board drops a byte that comes before it is ready.
    writeln!(board.stdin.as_mut().unwrap(), "\n\n{}\nnonsense", questions.join("\n")).unwrap();
    let answers: Vec<_> = BufReader::new(board.stdout.take().unwrap()).lines().take(4).collect();
    board.kill().and_then(|()| board.wait()).unwrap();
    for (question, answer) in questions.iter().zip(&answers) {
        let here =
            Home::new().json(&format!("hint {question} --weights classic --ply 0 --cubeless"));
        assert_eq!(here["plays"][0]["play"], answer.as_ref().unwrap().trim());
    }
    assert_has(answers[3].as_ref().unwrap(), "error");
}
