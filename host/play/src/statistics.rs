//! Means with their uncertainty.

use serde::Serialize;

/// The mean of some independent samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its standard error, which is infinite for a single sample.
    pub standard_error: f64,
}

impl Estimate {
    /// Of these samples.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let mut tally = Tally::default();
        samples.into_iter().for_each(|sample| tally.add(sample));
        tally.estimate()
    }

    /// Half the width of the 95% interval.
    pub fn margin(&self) -> f64 {
        1.96 * self.standard_error
    }
}

/// Running sums, in constant memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Tally {
    pub(crate) fn add(&mut self, sample: f64) {
        self.count += 1.0;
        self.sum += sample;
        self.squares += sample * sample;
    }

    pub(crate) fn estimate(&self) -> Estimate {
        let mean = self.sum / self.count.max(1.0);
        let variance = match self.count {
            ..2.0 => f64::INFINITY,
            count => (self.squares - self.sum * mean).max(0.0) / (count - 1.0),
        };
        Estimate { mean, standard_error: (variance / self.count).sqrt() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_error_is_that_of_the_textbook() {
        let mut tally = Tally::default();
        [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter().for_each(|sample| tally.add(sample));
        assert_eq!(tally.estimate().mean, 5.0);
        assert!((tally.estimate().standard_error - (32.0 / 7.0 / 8.0f64).sqrt()).abs() < 1e-12);
    }
}
