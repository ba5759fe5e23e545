//! The workshop's controller with the real trainers, and the commands on the same runs.

use std::sync::Arc;

use sheshbesh_learn::internal::schools;
use sheshbesh_play::internal::DeviceSpec;
use sheshbesh_play::internal::workshop::{
    Activity, Command, Fault, Flashing, Programmer, Pupil, Refusal, Rival, Size, Workshop,
};

use crate::{Home, assert_has, wait_for};

struct Unplugged;

impl Programmer for Unplugged {
    fn ports(&self) -> Vec<String> {
        Vec::new()
    }

    fn flash(&self, _: &DeviceSpec, _: &[u8], _: &dyn Fn(usize)) -> Result<(), Fault> {
        Err("unplugged".into())
    }
}

fn open(home: &Home) -> Workshop {
    Workshop::new(&home.file(""), schools(), Arc::new(Unplugged))
}

fn begin(workshop: &mut Workshop, command: Command) {
    let job = workshop.obey(command).unwrap();
    job.map(|job| std::thread::spawn(|| job.run(&|_| ())));
}

fn finish(workshop: &mut Workshop, command: Command) {
    workshop.obey(command).unwrap().into_iter().for_each(|job| job.run(&|_| ()));
    workshop.advance();
}

fn wait_until(workshop: &mut Workshop, is_so: impl Fn(&Pupil) -> bool) {
    wait_for(|| {
        workshop.advance();
        assert_eq!(workshop.faults, [""; 0]);
        is_so(workshop.chosen().unwrap()).then_some(())
    });
}

fn enrol(game: &'static str, name: &str, minutes: f64) -> Command {
    Command::Enrol { game, name: name.into(), size: Size::Small, minutes }
}

fn games(workshop: &Workshop) -> u64 {
    workshop.chosen().unwrap().standing.unwrap().games
}

#[test]
fn a_pupil_is_paused_and_a_command_and_the_next_workshop_each_go_on_with_it() {
    for game in ["backgammon", "pikkpakk"] {
        let home = Home::new();
        let mut workshop = open(&home);
        begin(&mut workshop, enrol(game, "Zoë", 0.05));
        wait_until(&mut workshop, |pupil| pupil.standing.is_some());
        begin(&mut workshop, Command::Pause);
        wait_until(&mut workshop, |pupil| pupil.activity() == Activity::Resting);
        let pupil = workshop.chosen().unwrap();
        assert_eq!(pupil.weights.as_ref().unwrap().len() as u64, pupil.school.bytes(Size::Small));
        let levels = &pupil.curve.as_ref().unwrap().levels;
        let is_better =
            |[weak, strong]: &[(String, f64); 2]| (strong.1 > weak.1) == (game == "pikkpakk");
        assert!(levels.len() >= 3 && levels.array_windows().all(is_better), "{levels:?}");

        let trained = home.json(&format!("{game} train --out workshop/{game}/Zoë.safetensors"));
        let mut workshop = open(&home);
        finish(&mut workshop, Command::Choose(0));
        assert_eq!(trained["progress"]["games"], games(&workshop));
        assert!(workshop.chosen().unwrap().has_finished());
        finish(&mut workshop, Command::Teach);
        assert!(games(&workshop) > trained["progress"]["games"].as_u64().unwrap());
        assert!(workshop.chosen().unwrap().standing.unwrap().seconds >= 6.0);
        finish(&mut workshop, Command::Remove);
        assert_eq!(home.file("workshop").join(game).read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_run_of_the_command_is_opened_measured_rounded_and_saved_as_the_command_rounds_it() {
    let home = Home::new();
    home.text("gomoku train --games 10 --test-games 4 --out own.safetensors", "");
    home.text("gomoku quantize own.safetensors --out command.sbw", "");
    let mut workshop = open(&home);
    finish(&mut workshop, Command::Open(home.file("own.safetensors")));
    assert_eq!(games(&workshop), 10);
    finish(&mut workshop, Command::Measure(Rival::BuiltIn));
    let duel = workshop.duel.as_ref().unwrap();
    let (score, margin) = duel.score().unwrap();
    assert!(duel.games() == 400 && score + margin < 0.5, "{score}");

    finish(&mut workshop, Command::Round);
    let rounded = workshop.rounding.as_ref().unwrap().rounded.clone().unwrap();
    assert!(
        rounded.positions > 500 && (1e-6..0.03).contains(&rounded.equity_error),
        "{}",
        rounded.equity_error
    );
    finish(&mut workshop, Command::Save(home.file("table.sbw")));
    assert_eq!(home.read("table.sbw"), home.read("command.sbw"));
    finish(&mut workshop, Command::Flash(DeviceSpec::Port("COM3".into())));
    let (_, flashing) = workshop.rounding.as_ref().unwrap().flashed.as_ref().unwrap();
    assert_eq!(*flashing, Flashing::Failed("unplugged".into()));
    finish(&mut workshop, Command::Remove);
    assert!(workshop.pupils().is_empty() && home.file("own.resume").exists());
}

#[test]
fn bad_names_and_files_are_refused_and_closing_saves_a_pupil() {
    let home = Home::new();
    let mut workshop = open(&home);
    for name in ["", " ", "../up", "a.b", &"x".repeat(41)] {
        assert!(matches!(workshop.obey(enrol("draughts", name, 1.0)), Err(Refusal::BadName)));
    }
    home.write("notes.safetensors", "notes");
    let refusal = workshop.obey(Command::Open(home.file("notes.safetensors"))).unwrap_err();
    assert_has(&refusal.to_string(), "is not a checkpoint");

    begin(&mut workshop, enrol("draughts", "Kings", 600.0));
    assert!(matches!(workshop.obey(enrol("draughts", "kings ", 1.0)), Err(Refusal::NameTaken)));
    wait_until(&mut workshop, |pupil| pupil.standing.is_some());
    let mut second = open(&home);
    second.obey(Command::Choose(0)).unwrap();
    finish(&mut second, Command::Teach);
    assert_has(&second.faults[0], "Kings.safetensors");
    workshop.close();
    finish(&mut second, Command::Choose(0));
    assert!(games(&second) >= games(&workshop));
}
