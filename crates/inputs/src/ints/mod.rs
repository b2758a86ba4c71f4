//! Lists of positive integers: an order, perhaps mixed with another, times a factor.

mod formula;

use serde::{Deserialize, Serialize};

use self::formula::Formula::{self, Index, Number, Size};
use self::formula::{Operator, define_random};
use crate::source::{Function, Syntax};

/// The bound that contests usually set. The sum of two such values fits 32 bits.
const LARGEST_RANDOM: u64 = 1_000_000_000;
/// In a nearly sorted list, one value in this many is out of place.
const STRAYS: u64 = 100;
/// With this many places for each of 2,048 random values, half of a list should hold them all.
const PLACES_A_VALUE: u64 = 16;

/// A list of n positive integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ints {
    /// The order of the values.
    pub order: Order,
    /// A second order that takes half of the places.
    pub mixture: Option<Mixture>,
    /// What every value is multiplied by.
    pub factor: Option<Factor>,
}

/// How values follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// Random, from 1 to 10⁹.
    Random,
    /// Random, from 1 to n.
    Dense,
    /// Random, from 1 to this.
    FewValues(u64),
    /// 1 to n.
    Sorted,
    /// n down to 1.
    Reversed,
    /// All 1.
    Equal,
    /// Rising to the middle, and then falling.
    OrganPipe,
    /// Falling to the middle, and then rising.
    Valley,
    /// 1 to this, again and again.
    Sawtooth(u64),
    /// This many rising runs.
    Runs(u64),
    /// Sorted, but for a few random values.
    NearlySorted,
    /// Sorted, but with the least value last.
    Rotated,
}

/// Which places a second order takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mixture {
    /// The second half.
    Then(Order),
    /// Every other place.
    Alternating(Order),
}

/// A common factor, which can send all values to one bucket of a hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Factor {
    /// This number.
    Fixed(u64),
    /// The length of the list.
    Size,
}

impl From<Order> for Ints {
    fn from(order: Order) -> Self {
        Self { order, mixture: None, factor: None }
    }
}

impl Ints {
    /// The first n multiples of a factor.
    pub fn multiples(factor: Factor) -> Self {
        Self { factor: Some(factor), ..Order::Sorted.into() }
    }

    pub(crate) fn description(&self) -> String {
        let what = match self.factor {
            None => "integers".to_owned(),
            Some(Factor::Size) => "multiples of n".to_owned(),
            Some(Factor::Fixed(factor)) if factor.is_power_of_two() => {
                format!("multiples of 2^{}", factor.ilog2())
            }
            Some(Factor::Fixed(factor)) => format!("multiples of {factor}"),
        };
        let first = self.order.words();
        match self.mixture {
            None => format!("n {what}, {first}"),
            Some(Mixture::Then(rest)) => {
                format!("n {what}, the first half {first} and the rest {}", rest.words())
            }
            Some(Mixture::Alternating(rest)) => {
                format!("n {what}, every other one {first} and the rest {}", rest.words())
            }
        }
    }

    pub(crate) fn values(&self, size: u64, seed: u64) -> Vec<u64> {
        self.formula().values(size, seed)
    }

    /// No value at this size is larger.
    pub(crate) fn largest(&self, size: u64) -> u64 {
        let second = self.mixture.map(Mixture::order);
        let largest = self.order.largest(size).max(second.map_or(0, |it| it.largest(size)));
        largest.saturating_mul(match self.factor {
            None => 1,
            Some(Factor::Fixed(factor)) => factor,
            Some(Factor::Size) => size,
        })
    }

    pub(crate) fn typical_from(&self) -> u64 {
        let orders = [self.order].into_iter().chain(self.mixture.map(Mixture::order));
        PLACES_A_VALUE * orders.filter_map(Order::parameter).max().unwrap_or(0)
    }

    pub(crate) fn function(&self, syntax: Syntax) -> Function {
        let formula = self.formula();
        let (takes_seed, value) = (formula.is_random(), formula.source(syntax));
        Function {
            takes_seed,
            preparation: if takes_seed { define_random(syntax) } else { Vec::new() },
            result: match syntax {
                Syntax::Python => format!("[{value} for i in range(n)]"),
                Syntax::JavaScript => format!("Array.from({{ length: n }}, (_, i) => {value})"),
            },
            is_text: false,
        }
    }

    fn formula(&self) -> Formula {
        let first = self.order.formula();
        let mixed = match self.mixture {
            None => first,
            Some(Mixture::Then(rest)) => (Index * 2).if_less(Size, first, rest.formula()),
            Some(Mixture::Alternating(rest)) => (Index % 2).if_less(1, first, rest.formula()),
        };
        match self.factor {
            None => mixed,
            Some(Factor::Fixed(factor)) => mixed * factor,
            Some(Factor::Size) => mixed * Size,
        }
    }
}

impl Mixture {
    pub(crate) fn order(self) -> Order {
        let (Self::Then(order) | Self::Alternating(order)) = self;
        order
    }
}

impl Order {
    fn formula(self) -> Formula {
        match self {
            Self::Random => Formula::random(LARGEST_RANDOM) + 1,
            Self::Dense => Formula::random(Size) + 1,
            Self::FewValues(count) => Formula::random(count) + 1,
            Self::Sorted => Index + 1,
            Self::Reversed => Size - Index,
            Self::Equal => Number(1),
            Self::OrganPipe => (Index + 1).apply(Operator::Min, Size - Index),
            Self::Valley => (Index + 1).apply(Operator::Max, Size - Index),
            Self::Sawtooth(period) => Index % period + 1,
            Self::Runs(count) => Index * count % Size + 1,
            Self::NearlySorted => {
                Formula::random(STRAYS).if_less(1, Self::Dense.formula(), Self::Sorted.formula())
            }
            Self::Rotated => (Index + 1) % Size + 1,
        }
    }

    fn words(self) -> String {
        match self {
            Self::Random => "random up to 10^9".into(),
            Self::Dense => "random up to n".into(),
            Self::FewValues(count) => format!("random among {count} values"),
            Self::Sorted => "in rising order".into(),
            Self::Reversed => "in falling order".into(),
            Self::Equal => "all equal".into(),
            Self::OrganPipe => "rising to the middle and then falling".into(),
            Self::Valley => "falling to the middle and then rising".into(),
            Self::Sawtooth(period) => format!("counting to {period} again and again"),
            Self::Runs(count) => format!("in {count} rising runs"),
            Self::NearlySorted => format!("in rising order but for one in {STRAYS}"),
            Self::Rotated => "in rising order but with the least one last".into(),
        }
    }

    fn parameter(self) -> Option<u64> {
        match self {
            Self::FewValues(it) | Self::Sawtooth(it) | Self::Runs(it) => Some(it),
            _ => None,
        }
    }

    fn largest(self, size: u64) -> u64 {
        match self {
            Self::Random => LARGEST_RANDOM,
            Self::FewValues(largest) | Self::Sawtooth(largest) => largest,
            Self::Equal => 1,
            _ => size,
        }
    }
}
