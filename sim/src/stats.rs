//! Estimates with 95% confidence intervals.

use serde::Serialize;

/// How many standard errors either side of a normal mean hold 95% of it.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which stays sensible near 0 and 1.
    pub fn share(successes: f64, trials: f64) -> Estimate {
        let mean = successes / trials;
        let centre = (successes + Z * Z / 2.0) / (trials + Z * Z);
        let reach = Z * (successes * (1.0 - mean) + Z * Z / 4.0).sqrt() / (trials + Z * Z);
        Estimate {
            mean,
            low: (centre - reach).max(0.0),
            high: (centre + reach).min(1.0),
        }
    }
}

/// Independent samples of a quantity, kept as sums.
#[derive(Clone, Copy, Debug, Default)]
pub struct Samples {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Samples {
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count
    }

    /// That of the mean. One sample gives none, which shows as not a number.
    pub fn standard_error(&self) -> f64 {
        let variance = (self.squares - self.sum * self.mean()).max(0.0) / (self.count - 1.0);
        (variance / self.count).sqrt()
    }

    /// The normal interval of the mean.
    pub fn estimate(&self) -> Estimate {
        let (mean, reach) = (self.mean(), Z * self.standard_error());
        Estimate {
            mean,
            low: mean - reach,
            high: mean + reach,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Estimate) -> [f64; 3] {
        [estimate.low, estimate.mean, estimate.high].map(|value| (value * 1000.0).round() / 1000.0)
    }

    #[test]
    fn intervals_match_worked_examples() {
        assert_eq!(rounded(Estimate::share(50.0, 100.0)), [0.404, 0.5, 0.596]);
        assert_eq!(rounded(Estimate::share(0.0, 10.0)), [0.0, 0.0, 0.278]);
        let mut samples = Samples::default();
        [2.0, 4.0, 6.0]
            .into_iter()
            .for_each(|value| samples.add(value));
        assert_eq!(rounded(samples.estimate()), [1.737, 4.0, 6.263]);
    }
}
