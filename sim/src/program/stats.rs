//! Estimates with 95% confidence intervals.

use distrs::{Normal, StudentsT};
use serde::Serialize;

/// The upper end of a two-sided 95% interval, as a quantile.
const UPPER_QUANTILE: f64 = 0.975;

/// How far the interval of a normal quantity reaches each way.
pub fn normal_reach(deviation: f64) -> f64 {
    Normal::ppf(UPPER_QUANTILE, 0.0, deviation)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which stays sensible near 0 and 1.
    pub fn share(successes: f64, trials: f64) -> Estimate {
        let (mean, z) = (successes / trials, normal_reach(1.0));
        let centre = (successes + z * z / 2.0) / (trials + z * z);
        let reach = z * (successes * (1.0 - mean) + z * z / 4.0).sqrt() / (trials + z * z);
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

    /// Student's interval of the mean, which is as wide as few samples call for.
    pub fn estimate(&self) -> Estimate {
        let t = StudentsT::ppf(UPPER_QUANTILE, self.count - 1.0);
        let (mean, reach) = (self.mean(), t * self.standard_error());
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
        assert_eq!(rounded(samples.estimate()), [-0.968, 4.0, 8.968]);
    }
}
