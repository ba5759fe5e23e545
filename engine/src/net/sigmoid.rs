//! The logistic function in integers.

use super::LOGIT_BITS;
use crate::Probability;

/// The table has 16 entries for each unit of the logit, from -16 to 16.
const STEP_BITS: u32 = LOGIT_BITS - 4;
const MIDDLE: usize = 256;

static TABLE: [i32; 2 * MIDDLE + 1] = {
    const ONE: u128 = 1 << 60;
    // e^(-1/16), by its series.
    let mut ratio = ONE;
    let mut term = ONE;
    let mut order = 1;
    while term > 0 {
        term /= 16 * order;
        ratio = if order % 2 == 1 { ratio - term } else { ratio + term };
        order += 1;
    }
    let mut table = [0; 2 * MIDDLE + 1];
    let mut step = 0;
    let mut power = ONE;
    while step <= MIDDLE {
        let below = ((power << Probability::FRAC_NBITS) / (ONE + power)) as i32;
        table[MIDDLE - step] = below;
        table[MIDDLE + step] = Probability::ONE.to_bits() - below;
        power = power * ratio / ONE;
        step += 1;
    }
    table
};

/// 1 / (1 + e^-x) for an `x` with [`LOGIT_BITS`] fractional bits, to within 0.00005.
#[inline(always)]
pub(crate) fn sigmoid(logit: i32) -> Probability {
    const LIMIT: i32 = (MIDDLE as i32) << STEP_BITS;
    let place = logit.clamp(-LIMIT, LIMIT - 1) + LIMIT;
    let index = (place >> STEP_BITS) as usize;
    let part = place & ((1 << STEP_BITS) - 1);
    Probability::from_bits(TABLE[index] + (((TABLE[index + 1] - TABLE[index]) * part) >> STEP_BITS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rises_and_stays_close_to_the_real_function() {
        let mut last = Probability::ZERO;
        for logit in (-100_000..100_000).chain([i32::MAX]) {
            let real = 1.0 / (1.0 + (-f64::from(logit) / f64::from(1 << LOGIT_BITS)).exp());
            assert!((sigmoid(logit).to_num::<f64>() - real).abs() < 0.00005, "at {logit}");
            assert!(sigmoid(logit) >= last);
            last = sigmoid(logit);
        }
    }
}
