//! Moving the chosen lanes of a 128-bit vector to its start, for processors that can only do that
//! with a shuffle of bytes.

/// For each set of the four 32-bit lanes, the bytes to take.
pub(in crate::net::kernel) static SHUFFLES: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut index = 0;
    while index < 16 * 16 {
        let set = index / 16;
        let byte = index % 16;
        table[set][byte] = (4 * nth_lane(set, byte / 4) + byte % 4) as u8;
        index += 1;
    }
    table
};

/// For each set, the numbers of its lanes and then zeros, in 16 bits each.
static LANES: [u64; 16] = {
    let mut table = [0; 16];
    let mut index = 0;
    while index < 16 * 4 {
        table[index / 4] |= (nth_lane(index / 4, index % 4) as u64) << (16 * (index % 4));
        index += 1;
    }
    table
};

/// The places of a set of lanes, the first of all four being at `first`.
#[inline(always)]
pub(in crate::net::kernel) fn places(set: usize, first: usize) -> u64 {
    LANES[set % 16] + first as u64 * 0x0001_0001_0001_0001
}

/// How many lanes a set has.
#[inline(always)]
pub(in crate::net::kernel) fn count(set: usize) -> usize {
    // One hexadecimal digit for each set.
    (0x4332_3221_3221_2110u64 >> (4 * set)) as usize & 7
}

/// The lane of a set that has `before` others before it, or else 0.
const fn nth_lane(mut set: usize, before: usize) -> usize {
    let mut skipped = 0;
    while skipped < before {
        set &= set.wrapping_sub(1);
        skipped += 1;
    }
    if set == 0 { 0 } else { set.trailing_zeros() as usize }
}
