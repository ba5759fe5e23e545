//! The readers that `fuzz/run` fuzzes, on their seeds and on seeded damage to those.

#[path = "fuzz/readers.rs"]
mod fuzzed;

use rand::{RngExt, SeedableRng};

use crate::root;

#[test]
fn every_reader_takes_its_sound_seeds_and_survives_damage() {
    let rng = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    for (name, read) in fuzzed::ALL {
        let seeds: Vec<_> =
            root().join("tests/fuzz/seeds").join(name).read_dir().unwrap().collect();
        assert!(!seeds.is_empty(), "{name}");
        for file in seeds.into_iter().map(|entry| entry.unwrap().path()) {
            let seed = std::fs::read(&file).unwrap();
            let is_sound = file.extension().is_none_or(|end| end != "bad");
            assert_eq!(read(&seed), is_sound, "{}", file.display());
            for _ in 0..30 {
                let [from, to, other] = [(); 3].map(|()| rng.random_range(0..seed.len()));
                let mut damaged = seed.clone();
                match rng.random_range(0..3) {
                    0 => damaged[to] = seed[from],
                    1 => damaged[to] = rng.random(),
                    _ => _ = damaged.drain(to.min(other)..to.max(other)),
                }
                read(&damaged);
            }
        }
    }
}
