use sheshbesh_firmware::Refusal;
use sheshbesh_firmware::internal::slots::Slots;
use sheshbesh_firmware::nor::{PowerCut, StrictNor};
use sheshbesh_firmware::protocol::CHUNK;

use crate::{DEVICE, SMALL, altered};

type Board<'a, const SECTOR: usize = 4096> = Slots<StrictNor<&'a mut [u32], SECTOR>>;

/// Slots of 128 KiB.
fn blank() -> Vec<u32> {
    vec![u32::MAX; 2 * 128 * 1024 / 4]
}

fn start(cells: &mut [u32], cut: Option<PowerCut>) -> Board<'_> {
    Slots::new(StrictNor::new(cells, cut))
}

fn update<const SECTOR: usize>(slots: &mut Board<SECTOR>, file: &[u8]) -> Result<(), Refusal> {
    slots.begin(file.len() as u32)?;
    (0..)
        .step_by(CHUNK)
        .zip(file.chunks(CHUNK))
        .try_for_each(|(at, part)| slots.write(at, part))?;
    slots.commit()
}

/// Cuts the power in every write and erase of three updates.
fn cut_everywhere<const SECTOR: usize>(start: fn(&mut [u32], Option<PowerCut>) -> Board<SECTOR>) {
    let mut cells = blank();
    let mut old = None;
    let third = altered(1000, DEVICE[1000] ^ 1);
    // Into blank flash, into the second slot, and over older weights in the first.
    for new in [DEVICE, SMALL, &third] {
        let mut cuts = 0;
        let mut took_effect = 0;
        'cuts: for after in 0.. {
            for progress in [0, 3, 128, 253, 256] {
                let mut torn = cells.clone();
                if update(&mut start(&mut torn, Some(PowerCut { after, progress })), new).is_ok() {
                    break 'cuts;
                }
                let mut restarted = start(&mut torn, None);
                let is_new = restarted.weights() == Some(new);
                assert!(is_new || restarted.weights() == old, "{after}, {progress}");
                cuts += 1;
                took_effect += usize::from(is_new);
                if progress == 128 {
                    update(&mut restarted, SMALL).unwrap();
                    assert!(start(&mut torn, None).weights() == Some(SMALL), "{after}");
                }
            }
        }
        assert!(
            cuts > 5 * new.len() / CHUNK && (1..=3).contains(&took_effect),
            "{cuts}, {took_effect}"
        );
        update(&mut start(&mut cells, None), new).unwrap();
        old = Some(new);
    }
}

/// As an STM32H7 has.
fn start_with_large_sectors(cells: &mut [u32], cut: Option<PowerCut>) -> Board<'_, { 128 << 10 }> {
    Slots::new(StrictNor::new(cells, cut).with_ecc().with_sectors())
}

#[test]
fn after_a_power_cut_in_any_write_or_erase_it_starts_with_the_old_weights_or_the_new() {
    cut_everywhere(start);
}

#[test]
fn so_it_does_where_torn_words_cannot_be_read() {
    cut_everywhere(|cells, cut| Slots::new(StrictNor::new(cells, cut).with_ecc()));
}

#[test]
fn and_with_sectors_of_128_kib() {
    cut_everywhere(start_with_large_sectors);
}

#[test]
fn a_torn_file_under_a_whole_seal_is_never_read_as_memory() {
    let mut cells = blank();
    for file in [DEVICE, SMALL] {
        update(&mut start_with_large_sectors(&mut cells, None), file).unwrap();
    }
    let seal = cells[..16].to_vec();
    let cut = PowerCut { after: 0, progress: 3 };
    assert!(start_with_large_sectors(&mut cells, Some(cut)).begin(64).is_err());
    assert_eq!(cells[..16], seal);
    let in_the_newer_file = cells.len() / 2 + 500;
    cells[in_the_newer_file] ^= 1;
    assert_eq!(start_with_large_sectors(&mut cells, None).weights(), None);
}

#[test]
fn slots_that_share_a_sector_are_never_written() {
    let mut cells = vec![u32::MAX; 3 * 128 * 1024 / 4];
    assert_eq!(
        update(&mut start_with_large_sectors(&mut cells, None), SMALL),
        Err(Refusal::Sectors)
    );
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_the_old_weights_stay() {
    let mut cells = blank();
    let mut corrupt = DEVICE.to_vec();
    corrupt[70_000] ^= 4;
    let mut slots = start(&mut cells, None);
    update(&mut slots, SMALL).unwrap();
    for (file, cause) in [
        (corrupt, "corrupt"),
        (DEVICE[..70_001].to_vec(), "truncated"),
        (Vec::new(), "truncated"),
        (DEVICE.repeat(2), "too large"),
        (altered(6, 9), "another game"),
        (altered(6, 2), "encoding 2"),
        (altered(4, 9), "version 9"),
        (altered(66, 9), "encoding 9"),
        (b"a letter".to_vec(), "not a .sbw"),
    ] {
        let refusal = update(&mut slots, &file).unwrap_err().to_string();
        assert!(refusal.contains(cause) && slots.weights() == Some(SMALL), "{refusal}");
        slots = Slots::new(slots.into_flash());
        assert!(slots.weights() == Some(SMALL));
    }
}

#[test]
fn an_update_out_of_order_changes_nothing() {
    let mut cells = blank();
    let mut slots = start(&mut cells, None);
    update(&mut slots, SMALL).unwrap();
    assert_eq!([slots.commit(), slots.write(0, &[0; 64])], [Err(Refusal::OutOfOrder); 2]);
    for (offset, length) in [(64, 64), (0, 192), (u32::MAX, 64)] {
        slots.begin(128).unwrap();
        assert_eq!(slots.write(offset, &vec![0; length]), Err(Refusal::OutOfOrder));
    }
    assert_eq!(slots.begin(128).and(slots.commit()), Err(Refusal::OutOfOrder));
    assert!(start(&mut cells, None).weights() == Some(SMALL));
}

#[test]
fn weights_that_rot_give_way_to_the_ones_before() {
    let mut cells = blank();
    for file in [DEVICE, SMALL] {
        update(&mut start(&mut cells, None), file).unwrap();
    }
    let in_the_second_slot = cells.len() / 2 + 500;
    cells[in_the_second_slot] ^= 1;
    assert!(start(&mut cells, None).weights() == Some(DEVICE));
}

#[test]
fn an_update_outranks_even_weights_that_could_not_be_run_when_it_came() {
    let mut cells = blank();
    for file in [SMALL, SMALL] {
        update(&mut start(&mut cells, None), file).unwrap();
    }
    let [first, second] = [500, cells.len() / 2 + 500];
    cells[first] ^= 1;
    cells[second] ^= 1;
    update(&mut start(&mut cells, None), DEVICE).unwrap();
    cells[second] ^= 1;
    assert!(start(&mut cells, None).weights() == Some(DEVICE));
}
