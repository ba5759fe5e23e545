//! Labelling in shards, and learning from them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Home, Owned, assert_has, root, wait_for};

/// Every file under a folder, with its contents and when it was written.
fn contents(folder: &Path) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
    let shards = folder.read_dir().unwrap().map(|shard| shard.unwrap().path());
    let files = shards.flat_map(|shard| shard.read_dir().unwrap()).map(|file| file.unwrap().path());
    let facts =
        |file: &Path| (std::fs::read(file).unwrap(), file.metadata().unwrap().modified().unwrap());
    files.map(|file| (file.strip_prefix(folder).unwrap().to_owned(), facts(&file))).collect()
}

fn bytes(home: &Home, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    contents(&home.file(folder)).into_iter().map(|(name, (bytes, _))| (name, bytes)).collect()
}

#[test]
fn a_shard_has_the_same_bytes_however_it_is_run_and_running_it_again_changes_nothing() {
    let home = Home::new();
    for (name, recipe) in [
        ("dummy", "labels = 'dummy'\ngames = 40"),
        ("lookahead", "games = 6"),
        ("rollout", "labels = 'rollout'\ngames = 3\nply = 0\nplayouts = 2\nstudied = 0.05"),
    ] {
        home.write(name, recipe);
        let label = format!("label --recipe {name} --out");
        assert_eq!(home.json(&format!("{label} {name}-all --shards 3 --threads 3"))["written"], 3);
        home.json(&format!("{label} {name}-each --shard 3/3 --threads 1"));
        for task in ["2", "1"] {
            let mut slurm = std::process::Command::new("bash");
            slurm.arg(root().join("host/learn/label.sbatch")).current_dir(home.file(""));
            slurm.args(["3", "--recipe", name, "--out", &format!("{name}-each")]);
            slurm
                .env("SHESHBESH", env!("CARGO_BIN_EXE_sheshbesh"))
                .env("SLURM_ARRAY_TASK_ID", task);
            assert!(slurm.output().unwrap().status.success());
        }
        assert!(bytes(&home, &format!("{name}-all")) == bytes(&home, &format!("{name}-each")));

        let before = contents(&home.file(&format!("{name}-all")));
        assert_eq!(home.json(&format!("{label} {name}-all --shards 3"))["kept"], 3);
        assert_has(
            &home.refusal(&format!("{label} {name}-all --shards 3 --seed 2")),
            "another job",
        );
        assert!(before == contents(&home.file(&format!("{name}-all"))));
    }
    assert_eq!(home.read("dummy-all/shard-0001/000001.boards").len(), 32 + 500 * 37 + 4);
}

#[test]
fn a_killed_worker_leaves_no_part_of_a_shard() {
    let home = Home::new();
    // This shard would take hours, so the kill cannot come too late.
    let worker = Owned(home.start("classic label --games 10000000 --shard 1/1 --out killed"));
    wait_for(|| {
        (home.file("killed").exists() && !contents(&home.file("killed")).is_empty()).then_some(())
    });
    drop(worker);
    assert_has(&home.refusal("shards killed"), "no whole shard");
    for folder in ["killed", "straight"] {
        home.json(&format!("classic label --games 30 --shard 1/1 --out {folder}"));
    }
    assert!(bytes(&home, "killed") == bytes(&home, "straight"));
}

#[test]
fn training_names_the_shards_that_are_missing_damaged_or_duplicated() {
    let home = Home::new();
    let label = "classic label --games 100 --shards 8 --out";
    home.json(&format!("{label} boards"));
    let whole = bytes(&home, "boards");
    home.json("classic label --games 100 --shard 1/8 --out more");
    let stranger = "classic label --games 100 --shard 2/8 --seed 5 --out";
    assert_has(&home.refusal(&format!("{stranger} more")), "another job");
    home.json(&format!("{stranger} other"));
    let rename = |from, to| std::fs::rename(home.file(from), home.file(to)).unwrap();
    rename("more/shard-0001", "boards/copy");
    rename("other/shard-0002", "boards/stranger");
    rename("boards/shard-0003", "more/shard-0003");
    std::fs::remove_file(home.file("boards/shard-0004/000002.boards")).unwrap();
    let mut damaged = home.read("boards/shard-0008/000001.boards");
    damaged[999] ^= 1;
    home.write("boards/shard-0008/000001.boards", damaged);

    for train in ["classic train --passes 1 --out run", "train --games 10 --out net"] {
        let message = home.refusal(&format!("{train} --shards boards"));
        for words in [
            "missing shards: 3-4,8",
            "000002.boards",
            "checksum is wrong",
            "shard 1 is duplicated",
            "stranger is a shard of another job",
        ] {
            assert_has(&message, words);
        }
    }
    assert_has(
        &home.run("classic train --passes 1 --out run --shards boards --skip-faults", "").out,
        "Learned",
    );
    assert_eq!(home.json(&format!("{label} boards"))["written"], 3);
    rename("boards/copy", "more/copy");
    rename("boards/stranger", "more/stranger");
    assert!(home.json("shards boards")["whole"] == 8 && bytes(&home, "boards") == whole);
}

#[test]
fn a_network_learns_from_shards() {
    let home = Home::new();
    home.write("job.toml", "games = 1500\nply = 0\nstudied = 0.3");
    home.json("label --recipe job.toml --weights device --shards 5 --out boards");
    home.write("net.toml", "layers = [64, 16]\n[[stage]]\nlabels = 'shards'\ngames = 6000\nround = 50\npasses = 1\nbatch = 512");
    assert_has(&home.refusal("train --recipe net.toml --out net"), "pass --shards");
    let curve =
        home.json("train --recipe net.toml --shards boards --judge device --out net")["curve"]
            .clone();
    let last = curve.as_array().unwrap().last().unwrap();
    assert!(curve[0]["loss"].as_f64() > Some(0.1) && last["loss"].as_f64() < Some(0.05), "{curve}");
    home.write("job.toml", "games = 20\nply = 0");
    home.json("label --recipe job.toml --weights device --shards 1 --out others");
    assert_has(
        &home.refusal("train --recipe net.toml --shards others --out net"),
        "another --shards",
    );
}

#[test]
fn a_shard_and_a_classic_run_of_version_1_open() {
    let home = Home::new();
    std::fs::create_dir_all(home.file("boards/shard-0001")).unwrap();
    home.write("boards/shard-0001/000001.boards", include_bytes!("fixtures/shard-v1.boards"));
    assert_eq!(home.json("classic label --games 1 --out boards")["kept"], 1);
    std::fs::create_dir(home.file("run")).unwrap();
    home.write("run/run.json", include_bytes!("fixtures/classic-run-v1.json"));
    assert_eq!(home.json("classic train --shards boards --passes 2 --out run")["passes"], 2);
    // A job's bytes are the same in every release and on every machine.
    home.json("classic label --games 1 --out again");
    assert!(bytes(&home, "boards") == bytes(&home, "again"));
}
