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
    /// How many samples there are.
    pub samples: u64,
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
        // Student's t, to within 2%, as a series in one over the degrees of freedom.
        let x = 1.0 / (self.samples.max(2) - 1) as f64;
        (1.96 + x * (2.37 + x * (2.82 + x * (2.56 + x * 3.0)))) * self.standard_error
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
        Estimate {
            mean,
            standard_error: (variance / self.count).sqrt(),
            samples: self.count as u64,
        }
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
        assert!((tally.estimate().margin() / tally.estimate().standard_error - 2.365).abs() < 0.01);
    }
}
