//! Growth classes: what they are worth at a size and how they rank.

use std::cmp::Ordering;
use std::f64::consts::TAU;

/// Exponents closer than this are the same exponent.
pub(crate) const EPSILON: f64 = 1e-9;

/// A typed base may be off by this share, so that `1.62^n` is `φ^n`.
const BASE_ROUNDING: f64 = 0.004;

/// A typed exponent may be off by this much, so that `n^2.81` is `n^log₂7` and `n^2.8` is not.
const POWER_ROUNDING: f64 = 0.006;

/// The golden ratio, the base of Fibonacci recursions.
pub(crate) const PHI: f64 = 1.618_033_988_749_895;

/// A rate of growth such as `n² log n` or `2^(n/2)`, without its constant factor.
///
/// Classes compare by how fast they grow; the letter that names the size plays no part.
///
/// ```
/// use thetalab_growth::Class;
///
/// let class: Class = "3*N^2*lg(N) + 5N".parse()?;
/// assert_eq!(class.to_string(), "n² log n");
/// assert!(class < "n^2.01".parse()?);
/// # Ok::<(), thetalab_growth::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// The exponent of `n^n`.
    pub(crate) tower: f64,
    /// The exponent of `n!`.
    pub(crate) factorial: f64,
    /// The exponent of `e^n`.
    pub(crate) rate: f64,
    /// The exponent of `n`.
    pub(crate) power: f64,
    /// The exponent of `log n`.
    pub(crate) logs: f64,
    /// The exponent of `log log n`.
    pub(crate) log_logs: f64,
    pub(crate) variable: char,
}

impl Class {
    /// The class of a constant cost.
    #[doc(hidden)]
    pub const ONE: Self = Self {
        tower: 0.0,
        factorial: 0.0,
        rate: 0.0,
        power: 0.0,
        logs: 0.0,
        log_logs: 0.0,
        variable: 'n',
    };
    pub(crate) const LOG_LOG: Self = Self { log_logs: 1.0, ..Self::ONE };
    pub(crate) const LOG: Self = Self::polynomial(0.0, 1.0);
    /// The class of a linear cost.
    #[doc(hidden)]
    pub const N: Self = Self::polynomial(1.0, 0.0);
    pub(crate) const ROOT: Self = Self::polynomial(0.5, 0.0);
    /// `e^n`, whose logarithm is `n`.
    pub(crate) const EXP: Self = Self { rate: 1.0, ..Self::ONE };
    pub(crate) const FACTORIAL: Self = Self { factorial: 1.0, ..Self::ONE };

    /// `n^power log^logs n`.
    pub(crate) const fn polynomial(power: f64, logs: f64) -> Self {
        Self { power, logs, ..Self::ONE }
    }

    /// The natural logarithm of the class at size `n`, which stays finite where `n!` would not.
    ///
    /// Logarithms are to base 2 and never count for less than 1.
    #[doc(hidden)]
    pub fn ln_at(&self, n: f64) -> f64 {
        // Fitting spends most of its time here, and a class has few of these factors.
        fn raised(exponent: f64, ln_factor: impl Fn() -> f64) -> f64 {
            if exponent == 0.0 { 0.0 } else { exponent * ln_factor() }
        }
        let log = || n.log2().max(1.0);
        raised(self.tower * n + self.power, || n.ln())
            + raised(self.factorial, || ln_factorial(n))
            + self.rate * n
            + raised(self.logs, || log().ln())
            + raised(self.log_logs, || log().log2().max(1.0).ln())
    }

    /// How many times more the class is worth at size `to` than at size `from`.
    #[doc(hidden)]
    pub fn growth(&self, from: f64, to: f64) -> f64 {
        (self.ln_at(to) - self.ln_at(from)).exp()
    }

    /// Whether it has a factor of `log n` or of `log log n`.
    #[doc(hidden)]
    pub fn has_logarithm(&self) -> bool {
        self.logs != 0.0 || self.log_logs != 0.0
    }

    /// Whether the class outgrows every polynomial, and so belongs on semi-log axes.
    #[doc(hidden)]
    pub fn is_exponential(&self) -> bool {
        Self { power: 0.0, logs: 0.0, log_logs: 0.0, ..*self } > Self::ONE
    }

    /// The letter that names the size.
    #[doc(hidden)]
    pub fn variable(&self) -> char {
        self.variable
    }

    /// Whether the class is more than a constant.
    #[doc(hidden)]
    pub fn grows(&self) -> bool {
        *self > Self::ONE
    }

    /// The same class, written in another letter.
    #[doc(hidden)]
    pub fn in_variable(self, variable: char) -> Self {
        Self { variable, ..self }
    }

    /// Ranks two classes, forgiving the rounding in a typed `n^2.81` or `1.62^n`.
    pub(crate) fn compare(self, other: Self) -> Ordering {
        const ROUNDING: [f64; 5] = [EPSILON, BASE_ROUNDING, POWER_ROUNDING, EPSILON, EPSILON];
        let gaps = self.rank().into_iter().zip(other.rank()).map(|(ours, theirs)| ours - theirs);
        let first = gaps.zip(ROUNDING).find(|(gap, rounding)| gap.abs() > *rounding);
        first.map_or(Ordering::Equal, |(gap, _)| gap.total_cmp(&0.0))
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self {
            tower: self.tower + other.tower,
            factorial: self.factorial + other.factorial,
            rate: self.rate + other.rate,
            power: self.power + other.power,
            logs: self.logs + other.logs,
            log_logs: self.log_logs + other.log_logs,
            variable: self.variable,
        }
    }

    pub(crate) fn pow(self, exponent: f64) -> Self {
        Self {
            tower: self.tower * exponent,
            factorial: self.factorial * exponent,
            rate: self.rate * exponent,
            power: self.power * exponent,
            logs: self.logs * exponent,
            log_logs: self.log_logs * exponent,
            variable: self.variable,
        }
    }

    /// The factor between this class and its nearest rivals.
    pub(crate) fn step(&self) -> Self {
        if self.is_exponential() { Self::N } else { Self::LOG }
    }

    /// The class one step down, if this one has such a factor to lose: `n` for `n log n`.
    pub(crate) fn simpler(self) -> Option<Self> {
        Some(self.times(self.step().pow(-1.0))).filter(|class| class.power.min(class.logs) >= 0.0)
    }

    /// The class with a fitted exponent or base cut to three decimals. One that this would not
    /// shorten, such as `φ^n`, is kept.
    pub(crate) fn rounded(self) -> Self {
        let round = |figure: f64| (figure * 1000.0).round() / 1000.0;
        let rounded = Self { power: round(self.power), rate: round(self.rate.exp()).ln(), ..self };
        if rounded.to_string().len() < self.to_string().len() { rounded } else { self }
    }

    /// The exponents from the fastest-growing factor to the slowest, with `n!` spelled out by Stirling's formula.
    pub(crate) fn rank(&self) -> [f64; 5] {
        [
            self.tower + self.factorial,
            self.rate - self.factorial,
            self.power + self.factorial / 2.0,
            self.logs,
            self.log_logs,
        ]
    }
}

/// Stirling's series, started far enough out to be good to twelve digits.
fn ln_factorial(n: f64) -> f64 {
    const SHIFT: u8 = 16;
    let x = n + f64::from(SHIFT);
    let series = 1.0 / (12.0 * x) - 1.0 / (360.0 * x.powi(3)) + 1.0 / (1260.0 * x.powi(5));
    let extra: f64 = (1..=SHIFT).map(|step| (n + f64::from(step)).ln()).sum();
    x * x.ln() - x + (TAU * x).ln() / 2.0 + series - extra
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Class {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let mut pairs = self.rank().into_iter().zip(other.rank());
        pairs
            .find(|(ours, theirs)| (ours - theirs).abs() > EPSILON)
            .map_or(Some(Ordering::Equal), |(ours, theirs)| ours.partial_cmp(&theirs))
    }
}

pub(crate) fn same(a: f64, b: f64) -> bool {
    (a - b).abs() <= EPSILON
}

pub(crate) fn is_whole(number: f64) -> bool {
    same(number, number.round())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(text: &str) -> Class {
        text.parse().unwrap()
    }

    #[test]
    fn values_match_the_formula() {
        let cases = [
            ("n^2 log n", 8.0, 192.0),
            ("n log log n", 256.0, 768.0),
            ("n!", 1.0, 1.0),
            ("n!", 10.0, 3_628_800.0),
            ("n 2^(n/2)", 10.0, 320.0),
            ("(n/2)^(n/2)", 8.0, 256.0),
            ("log n", 1.0, 1.0),
        ];
        for (text, n, value) in cases {
            assert!(same(class(text).ln_at(n), f64::ln(value)), "{text} at {n}");
        }
    }

    #[test]
    fn classes_rank_by_growth() {
        let ladder = ["1", "log log n", "log^9 n", "√n", "n/log n", "n^99", "1.01^n", "n!", "n^n"];
        assert!(ladder.map(class).is_sorted_by(|a, b| a < b));
        let exponential = ladder.into_iter().filter(|text| class(text).is_exponential());
        assert!(exponential.eq(["1.01^n", "n!", "n^n"]));
    }
}
