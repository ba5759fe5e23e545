use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sheshbesh_engine::backgammon::NetEvaluator;
use sheshbesh_engine::internal::format::checksum;
use sheshbesh_engine::net::{Game, Kernel, Role, WeightFile, WeightsError};
use sheshbesh_learn::backgammon::quantize;
use sheshbesh_play::backgammon::IntegerBrain;

use crate::{opinions, untrained};

/// Offsets in a file whose main network is 399-32-16-5, by `docs/weight-format.md`.
const FIRST_BIASES: usize = 128;
const DENSE_BIASES: usize = FIRST_BIASES + 64 + (399 * 32usize).next_multiple_of(64);

fn file() -> Vec<u8> {
    quantize(untrained("[32, 16]").brain())
}

/// The file with some bytes replaced, and a checksum that hides it.
fn forged(at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = file();
    file[at..at + bytes.len()].copy_from_slice(bytes);
    let sum = checksum(&file);
    file[12..16].copy_from_slice(&sum.to_le_bytes());
    file
}

fn refusal(file: &[u8]) -> WeightsError {
    IntegerBrain::new(file).err().expect("the file should be refused")
}

#[test]
fn a_file_cut_anywhere_is_truncated() {
    let file = file();
    for found in 0..file.len() {
        assert!(matches!(refusal(&file[..found]), WeightsError::Truncated { .. }), "at {found}");
    }
}

#[test]
fn a_flipped_bit_anywhere_is_noticed() {
    let mut file = file();
    for at in (0..64).chain((64..file.len()).step_by(41)) {
        file[at] ^= 1 << (at % 8);
        let refusal = refusal(&file);
        assert!(at < 12 || matches!(refusal, WeightsError::Corrupt { .. }), "at {at}: {refusal}");
        file[at] ^= 1 << (at % 8);
    }
}

#[test]
fn each_other_fault_has_its_own_cause() {
    assert_eq!(refusal(b"Position ID: 4HPwATDgc/ABMA"), WeightsError::NotWeights);
    assert_eq!(refusal(&[file(), vec![0; 3]].concat()), WeightsError::Trailing(3));
    assert_eq!(refusal(&forged(4, &[2])), WeightsError::Newer(2));
    assert_eq!(
        refusal(&forged(6, &[9])),
        WeightsError::WrongGame { wanted: Game::Backgammon, found: 9 }
    );
    assert_eq!(refusal(&forged(64, &[77])), WeightsError::UnknownRole(77));
    let mut empty = file()[..64].to_vec();
    empty[8..18].copy_from_slice(&[64, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let sum = checksum(&empty);
    empty[12..16].copy_from_slice(&sum.to_le_bytes());
    assert_eq!(refusal(&empty), WeightsError::Missing(Role::Main));
    assert_eq!(refusal(&forged(66, &[77])), WeightsError::UnknownEncoding(77));
    assert!(matches!(refusal(&forged(70, &[5])), WeightsError::Malformed(_)));
}

#[test]
fn nothing_that_a_later_version_may_give_a_meaning_is_let_through() {
    let cause = |at, byte| refusal(&forged(at, &[byte])).to_string();
    assert!(cause(4, 0).contains("version is 0"));
    assert!(cause(64, Role::Pruner as u8).contains("repeated"));
    for at in (18..64).chain(92..128) {
        assert!(cause(at, 1).contains("options"), "at {at}");
    }
}

#[test]
fn sums_that_could_overflow_are_refused() {
    let first = forged(FIRST_BIASES + 2 * 3, &32_000i16.to_le_bytes());
    assert_eq!(refusal(&first), WeightsError::Overflow { layer: 1, neuron: 3 });
    let second = forged(DENSE_BIASES + 4 * 5, &i32::MIN.to_le_bytes());
    assert_eq!(refusal(&second), WeightsError::Overflow { layer: 2, neuron: 5 });
}

#[test]
fn a_chip_refuses_a_network_too_wide_for_its_memory_or_at_an_odd_address() {
    let device = IntegerBrain::shipped("device").unwrap();
    let network =
        WeightFile::read(device.bytes(), Game::Backgammon).unwrap().network(Role::Main).unwrap();
    assert!(NetEvaluator::<256>::new(network.clone(), Kernel::PLAIN).is_ok());
    assert!(matches!(
        NetEvaluator::<64>::new(network, Kernel::PLAIN),
        Err(WeightsError::TooWide { .. })
    ));

    let mut words = vec![0u32; device.bytes().len()];
    let shifted = &mut bytemuck::cast_slice_mut(&mut words)[1..][..device.bytes().len()];
    shifted.copy_from_slice(device.bytes());
    assert_eq!(WeightFile::read(shifted, Game::Backgammon).err(), Some(WeightsError::Misaligned));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_forged_file_is_refused_or_runs_alike_on_every_kernel(
        at in prop_oneof![16..FIRST_BIASES + 64, DENSE_BIASES..DENSE_BIASES + 1800],
        bytes in prop::collection::vec(any::<u8>(), 1..4),
    ) {
        let file = forged(at, &bytes);
        if IntegerBrain::new(&file).is_ok_and(|brain| brain.shape(Role::Pruner).is_some()) {
            let by = |kernel| opinions(&IntegerBrain::new(&file).unwrap().with_kernel(kernel), 5);
            prop_assert!(Kernel::available().all(|kernel| by(kernel) == by(Kernel::PLAIN)));
        }
    }
}
