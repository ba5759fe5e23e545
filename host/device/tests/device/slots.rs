use sheshbesh_firmware::Refusal;
use sheshbesh_firmware::internal::slots::Slots;
use sheshbesh_firmware::nor::{PowerCut, StrictNor};
use sheshbesh_firmware::protocol::CHUNK;

use crate::{DEVICE, SMALL, altered};

type Board<'a> = Slots<StrictNor<&'a mut [u32]>>;

fn blank() -> Vec<u32> {
    vec![u32::MAX; 2 * 132 * 1024 / 4]
}

fn start(cells: &mut [u32], cut: Option<PowerCut>) -> Board<'_> {
    Slots::new(StrictNor::new(cells, cut))
}

fn update(slots: &mut Board, file: &[u8]) -> Result<(), Refusal> {
    slots.begin(file.len() as u32)?;
    (0..)
        .step_by(CHUNK)
        .zip(file.chunks(CHUNK))
        .try_for_each(|(at, part)| slots.write(at, part))?;
    slots.commit()
}

#[test]
fn after_a_power_cut_in_any_write_or_erase_it_starts_with_the_old_weights_or_the_new() {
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
            cuts > 5 * new.len() / CHUNK && (1..=2).contains(&took_effect),
            "{cuts}, {took_effect}"
        );
        update(&mut start(&mut cells, None), new).unwrap();
        old = Some(new);
    }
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
