//! `device` on the simulated board and under QEMU.

use std::io::Read;

use sheshbesh_device::Device;
use sheshbesh_device::protocol::{CASUAL, Effort, MATCH_OVER, Match, Strength, Terms, XGID};
use sheshbesh_firmware::{Adviser, Memory};
use sheshbesh_play::backgammon::formats::{gnubg_id, read_record};
use sheshbesh_play::backgammon::game::{Action, Phase};

use crate::{Home, assert_has, built, installed, json_lines};

/// It has 1,649 plays of 11.
const CROWDED: &str = "AADAoKqUkiQBAA";

/// A home with this variant of the firmware, and the options that run it.
pub fn with_qemu(variant: &str) -> Option<(Home, &'static str)> {
    let emulator = if variant == "riscv" { "qemu-system-riscv32" } else { "qemu-system-arm" };
    let image = installed(emulator).and(built(&format!("{variant}.elf")))?;
    let home = Home::new();
    std::fs::copy(image, home.file("image.elf")).unwrap();
    Some((home, "--qemu --image image.elf"))
}

/// Unforced plays and cube decisions, from a match and from money games, one a line.
fn questions(home: &Home) -> Vec<String> {
    let mut lines = Vec::new();
    for terms in ["--match 25", "--games 70 --jacoby --beavers"] {
        home.json(&format!("duel casual casual {terms} --save games.mat --force"));
        let record = read_record(&String::from_utf8(home.read("games.mat")).unwrap()).unwrap();
        for (index, (before, action)) in
            record.games().iter().flat_map(|game| game.history()).enumerate()
        {
            let is_a_choice = matches!(action, Action::Play(_)) && before.forced_play().is_none();
            if is_a_choice || before.phase() == Phase::ToRoll && index % 10 == 0 {
                lines.push(gnubg_id(before) + "\n");
            }
        }
    }
    lines
}

/// Asks a device and the PC, at each depth, for one question in so many.
fn assert_same_answers(home: &Home, device: &str, weights: &str, depths: &[(&str, usize)]) {
    let questions = questions(home);
    assert!(questions.len() > 2300, "{}", questions.len());
    for (depth, every) in depths {
        let input: String = questions.iter().step_by(*every).cloned().collect();
        let [there, here] =
            [format!("device hint {device}"), format!("hint --weights {weights} --no-bearoff")]
                .map(|asked| home.text(&format!("{asked} - {depth} --top 3 --json"), &input));
        assert_eq!(there.lines().count(), input.lines().count());
        for ((there, here), question) in there.lines().zip(here.lines()).zip(input.lines()) {
            assert_eq!(there, here, "{question} {depth}");
        }
    }
}

#[test]
fn a_cortex_m7_gives_the_plays_and_equities_of_the_pc() {
    let Some((home, qemu)) = with_qemu("dsp") else { return };
    let depths = [("--ply 0", 1), ("--ply 1", 100), ("--ply 2", 600), ("--ply 3 --work 200", 500)];
    assert_same_answers(&home, qemu, "device", &depths);
}

#[test]
fn a_cortex_m7_plays_the_classic_weights_as_the_pc_does() {
    let Some((home, qemu)) = with_qemu("dsp") else { return };
    home.json(&format!("device flash classic {qemu}"));
    assert_same_answers(&home, qemu, "classic", &[("--ply 0", 10), ("--ply 1", 800)]);
}

#[test]
fn a_cortex_m7_keeps_within_its_instructions_flash_and_ram() {
    let Some((home, qemu)) = with_qemu("dsp") else { return };
    for (ply, mean, worst, ram) in [(0, 200_000, 2_000_000, 12), (2, 60_000_000, u64::MAX, 18)] {
        let bench = home.json(&format!("device bench {qemu} --ply {ply}"));
        let limits = [
            ("mean", mean),
            ("worst", worst),
            ("ram_bytes", ram << 10),
            ("firmware_bytes", 88 << 10),
        ];
        for (field, most) in limits {
            assert!((4096..=most).contains(&bench[field].as_u64().unwrap()), "{field}: {bench}");
        }
    }

    let mut device = Device::emulated(&home.file("image.elf"), &home.file("flash")).unwrap();
    device.flash(include_bytes!("fixtures/weights-v1.sbw"), drop).unwrap();
    let crowded = sheshbesh_play::backgammon::formats::read_position(CROWDED).unwrap();
    assert_eq!(home.json(&format!("moves {CROWDED} 11"))["plays"].as_array().unwrap().len(), 1649);
    let question = sheshbesh_device::protocol::Question::new(crowded.position(), crowded.stakes());
    let deepest = sheshbesh_device::protocol::Question {
        dice: [1, 1],
        ply: 3,
        top: 1,
        work: 13_000,
        ..question
    };
    assert_eq!(device.plays(&deepest).unwrap()[0].ply, 3);
    let footprint = device.describe().unwrap().info.footprint;
    assert!((4096..=18 << 10).contains(&(footprint.statics + footprint.stack)), "{footprint:?}");
}

#[test]
fn every_chip_gives_the_fingerprint_of_the_pc_and_keeps_what_is_flashed() {
    for (chip, name) in [("m0", "Cortex-M0"), ("m4", "Cortex-M4"), ("riscv", "RV32IMC")] {
        let Some((home, qemu)) = with_qemu(chip) else { continue };
        home.write("small.sbw", include_bytes!("fixtures/weights-v1.sbw"));
        let factory = if chip == "m0" { "tiny" } else { "device" };
        home.json(&format!("device flash {factory} --sim flash"));
        for flashed in [&[][..], &[qemu, "--sim flash"]] {
            for device in flashed {
                home.json(&format!("device flash small.sbw {device}"));
            }
            for depth in ["--decisions 200", "--ply 2 --decisions 2 --work 1000"] {
                let [there, here] = [qemu, "--sim flash"]
                    .map(|device| home.json(&format!("device bench {device} {depth}")));
                assert_eq!(there["fingerprint"], here["fingerprint"], "{chip} {depth}");
                assert_has(there["board"].as_str().unwrap(), name);
            }
        }
        let duel = home.json("duel qemu:0 small.sbw:0 --image image.elf --games 4");
        assert_eq!(duel["plain"]["mean"], 0.0);
    }
}

#[test]
fn a_match_goes_on_each_chip_as_it_does_on_the_pc() {
    for chip in ["dsp", "m0", "riscv"] {
        let Some((home, _)) = with_qemu(chip) else { continue };
        let mut device = Device::emulated(&home.file("image.elf"), &home.file("flash")).unwrap();
        device.flash(sheshbesh_weights::TINY, drop).unwrap();
        let mut memory = Memory::EMPTY;
        let mut adviser = Adviser::new(sheshbesh_weights::TINY, &mut memory).unwrap();
        let strength = Strength { level: CASUAL, seed: 5, ..Strength::default() };
        let effort = Effort { strength, milliseconds: 0 };
        let mut game = device.start(&Terms { length: 1, seed: 3, ..Terms::default() }).unwrap();
        while device.look(&game).unwrap().phase != MATCH_OVER {
            let action = device.decide(&game, &effort).unwrap();
            let review = adviser.at(strength, &mut || false).review(&game, &action).unwrap();
            assert_eq!(Ok(action), adviser.at(strength, &mut || false).decide(&game));
            assert_eq!(device.review(&game, &effort, &action).unwrap(), review);
            let next = device.act(&game, &action).unwrap();
            game.act(&action).unwrap();
            assert_eq!(next, game);
        }
        let id = device.write_id(&game, XGID).unwrap();
        assert_eq!(device.read_id(&id, 0).ok(), Match::read_id(&id, 0).ok());
        assert!(device.describe().unwrap().ram() <= 14 << 10, "{:?}", device.describe());
    }
}

#[test]
fn qemu_keeps_what_is_flashed_and_refuses_floats_without_the_feature() {
    let Some((home, qemu)) = with_qemu("dsp") else { return };
    home.write("small.sbw", include_bytes!("fixtures/weights-v1.sbw"));
    home.json(&format!("device flash small.sbw {qemu}"));
    assert_same_answers(&home, qemu, "small.sbw", &[("--ply 0", 20)]);
    home.write("small.safetensors", include_bytes!("fixtures/checkpoint-v1.safetensors"));
    home.json("quantize small.safetensors --float --out float.sbw");
    assert_has(&home.refusal(&format!("device flash float.sbw {qemu}")), "not quantized");
}

#[test]
fn an_unquantized_network_on_the_fpu_agrees_with_the_trainer() {
    let Some((home, qemu)) = with_qemu("float") else { return };
    home.write("net.safetensors", include_bytes!("fixtures/checkpoint-v1.safetensors"));
    home.json("quantize net.safetensors --float --out float.sbw");
    home.json(&format!("device flash float.sbw {qemu}"));
    let input: String = questions(&home).into_iter().step_by(12).collect();
    let [chip, trainer] = [format!("device hint {qemu}"), "hint --weights net.safetensors".into()]
        .map(|asked| {
            json_lines(&home.text(&format!("{asked} - --ply 0 --cubeless --top 1 --json"), &input))
        });
    assert!(chip.len() > 150);
    for answers in chip.iter().zip(&trainer) {
        let [chip, trainer] = <[_; 2]>::from(answers).map(|answer| {
            answer["plays"][0]["equity"].as_f64().or(answer["cube"]["no_double"].as_f64()).unwrap()
        });
        assert!((chip - trainer).abs() < 0.0001, "{answers:?}");
    }
}

#[test]
fn the_simulated_board_is_flashed_asked_and_played_against() {
    let home = Home::new();
    assert!(home.json("device info --sim flash")["weights"].is_null());
    assert_has(&home.refusal("device hint start 31 --sim flash"), "no weights");
    assert_eq!(home.json("device flash pikkpakk --sim other")["weights"]["game"], "pikkpakk");
    assert_has(
        &home.refusal("play --text --sim other"),
        "weights for Pikk Pakk: `sheshbesh device flash backgammon`",
    );
    home.json("device flash device --sim flash");
    assert_same_answers(&home, "--sim flash", "device", &[("--ply 0", 10), ("--ply 2", 200)]);

    home.write("small.sbw", include_bytes!("fixtures/weights-v1.sbw"));
    assert_has(
        &home.refusal("device flash small.sbw --sim flash --cut-power 9"),
        "flash memory failed",
    );
    assert_has(&home.refusal("device flash games.mat --sim flash"), "not a .sbw");
    assert_has(&home.refusal("device info --sim games.mat"), "not a flash file");
    assert_eq!(home.json("device info --sim flash")["weights"]["generation"], 1);

    let duel = home.json("duel sim:flash:0 device:0 --games 10 --cube");
    assert_eq!([&duel["plain"]["mean"], &duel["plain"]["standard_error"]], [0.0, 0.0]);
    let played = home
        .text("play --text --sim flash --ply 0 --position start --real-dice", "31\n8/5 6/5\n61\n");
    assert_has(&played, "against the device");
    assert_has(&played, "13/7 8/7");
    assert_has(&home.refusal("play --text --resume"), "a game against a device");
    let casual = home.text("play --text --sim flash --level casual --seed 1 --position start", "");
    assert_has(&casual, "against the device at the casual level");
    assert_has(&home.refusal("play --text --sim flash --level champion"), "rollouts of a PC");
}

#[test]
fn intel_hex_puts_weights_over_whatever_the_flash_held() {
    let home = Home::new();
    home.write("small.sbw", include_bytes!("fixtures/weights-v1.sbw"));
    for _ in 0..2 {
        home.json("device flash small.sbw --sim flash");
    }
    assert_has(&home.refusal("device hex desktop --address 0 --out weights.hex"), "room for 256");
    home.json("device hex desktop --address 0 --bare --out bare.hex");
    home.json("device hex device --address 0x0810f000 --out weights.hex");
    let mut flash = home.read("flash");
    let mut page = 0;
    for line in String::from_utf8(home.read("weights.hex")).unwrap().lines() {
        let byte = |at| u8::from_str_radix(&line[at..at + 2], 16).unwrap();
        let bytes: Vec<u8> = (1..line.len()).step_by(2).map(byte).collect();
        assert_eq!(bytes.iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte)), 0);
        let number = |at: usize| 256 * bytes[at] as usize + bytes[at + 1] as usize;
        let data = &bytes[4..bytes.len() - 1];
        match bytes[3] {
            0 => flash[page + number(1) - 0x0810_f000..][..data.len()].copy_from_slice(data),
            4 => page = number(4) << 16,
            _ => assert_eq!(line, ":00000001FF"),
        }
    }
    home.write("flash", flash);
    assert_eq!(
        home.json("device info --sim flash")["weights"]["bytes"],
        sheshbesh_weights::DEVICE.len()
    );
}

#[test]
fn flash_of_version_1_starts_with_its_weights() {
    let home = Home::new();
    let mut flash = Vec::new();
    flate2::read::GzDecoder::new(&include_bytes!("fixtures/flash-v1.gz")[..])
        .read_to_end(&mut flash)
        .unwrap();
    home.write("flash", flash);
    let hint = home.json("device hint 4HPkASjg2+ABMA 61 --ply 0 --cubeless --sim flash");
    assert_eq!(hint["plays"][0]["equity"], 0.09612);
}
