//! Random numbers that threads and machines agree on.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Random numbers that depend on nothing but the seed and `number`, whichever thread draws them.
pub(crate) fn stream(seed: u64, number: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_mul(0xd134_2543_de82_ef95) ^ number)
}
