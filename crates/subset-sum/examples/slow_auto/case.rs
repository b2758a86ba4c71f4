//! One random question for each seed.

use std::fmt;
use std::num::NonZeroUsize;

use fastrand::Rng;
use thetalab_subset_sum::{Instance, Options, Query};

/// Meeting in the middle can finish up to about this many items, so half of the lists are no longer.
const SHORT_LIST: usize = 64;
const LONG_LIST: usize = 200_000;
const MOST_BITS: usize = 70;
/// The smaller limit rules out most tables, and so changes what `auto` chooses.
const MEMORY_LIMITS: [u64; 4] = [1 << 20, 1 << 30, 1 << 30, 1 << 30];

/// How the items' sizes are spread.
#[derive(Clone, Copy, Debug)]
enum Shape {
    Uniform,
    Equal,
    FewValues,
    /// All within a small distance of the largest.
    Narrow,
    /// Evenly over the orders of magnitude.
    Magnitudes,
    PowersOfTwo,
    Progression,
    CommonFactor,
    /// A common factor, but for a few items.
    Strays,
    /// The same remainder modulo a factor, like prices that end in .99.
    CommonRemainder,
    OneHuge,
    /// Half small and half large.
    TwoScales,
}

#[derive(Clone, Copy, Debug)]
enum Order {
    AsDrawn,
    Increasing,
    Decreasing,
}

/// How many of the items the target is the sum of.
#[derive(Clone, Copy, Debug)]
enum Height {
    Zero,
    Low,
    Anywhere,
    Middle,
    High,
}

/// What is asked beyond a subset that makes the target.
#[derive(Clone, Copy, Debug)]
enum Demand {
    Any,
    Count,
    NonEmpty,
    Closest,
    Fewest,
    All,
}

/// A question, and how it was drawn.
pub struct Case {
    pub instance: Instance,
    pub query: Query,
    pub options: Options,
    description: String,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        use {Demand::*, Height::*, Order::*, Shape::*};
        let rng = &mut Rng::with_seed(seed);
        let length = match rng.bool() {
            true => rng.usize(8..=SHORT_LIST),
            false => log_uniform(rng, SHORT_LIST, LONG_LIST),
        };
        let bits = log_uniform(rng, 3, MOST_BITS);
        #[rustfmt::skip]
        let shape = one_of(rng, [
            Uniform, Equal, FewValues, Narrow, Magnitudes, PowersOfTwo, Progression, CommonFactor,
            Strays, CommonRemainder, OneHuge, TwoScales,
        ]);
        let order = one_of(rng, [AsDrawn, AsDrawn, Increasing, Decreasing]);
        let negative_share = one_of(rng, [0.0, 0.0, 0.0, 0.05, 0.5]);
        let height = one_of(rng, [Zero, Low, Low, Anywhere, Anywhere, Middle, Middle, High]);
        // A target that is moved off a subset's sum may or may not be reachable.
        let miss = one_of(rng, [0, 1]);
        let demand =
            one_of(rng, [Any, Any, Any, Any, Count, Count, NonEmpty, Closest, Fewest, All]);
        let memory_limit = one_of(rng, MEMORY_LIMITS);

        let mut items = shape.items(length, bits, rng);
        items.iter_mut().filter(|_| rng.f64() < negative_share).for_each(|item| *item = -*item);
        match order {
            AsDrawn => {}
            Increasing => items.sort_unstable(),
            Decreasing => items.sort_unstable_by(|a, b| b.cmp(a)),
        }
        let count = match height {
            Zero => 0,
            Low => log_uniform(rng, 1, length / 4),
            Anywhere => rng.usize(1..length),
            Middle => length / 2,
            High => length - log_uniform(rng, 1, length / 4),
        };
        let target = rng.choose_multiple(&items, count).into_iter().sum::<i128>() + miss;
        let instance = Instance::new(items, target).expect("the items are far below the limit");
        let any = Query::default();
        let (instance, query) = match demand {
            Any => (instance, any),
            Count => (instance.with_count(count), any),
            NonEmpty => (instance.non_empty(), any),
            Closest => (instance, any.closest()),
            Fewest => (instance, any.fewest()),
            All => (instance, any.all(NonZeroUsize::new(5).expect("it is not zero"))),
        };
        let description = format!(
            "{length} x {bits} bits, {shape:?}, {order:?}, {:.0}% negative, sum of {count} + {miss}, \
             {demand:?}, {} MiB",
            100.0 * negative_share,
            memory_limit >> 20,
        );
        Self {
            instance,
            query,
            options: Options { memory_limit, ..Options::default() },
            description,
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.description)
    }
}

impl Shape {
    fn items(self, length: usize, bits: usize, rng: &mut Rng) -> Vec<i128> {
        let largest = 1i128 << bits;
        let small = 1i128 << rng.usize(1..=bits / 2);
        let factor = rng.i128(2..=small + 1);
        let values: Vec<i128> = (0..rng.usize(2..=8)).map(|_| rng.i128(1..=largest)).collect();
        let strays = log_uniform(rng, 1, 30);
        let item = |position: usize| {
            let uniform = rng.i128(1..=largest);
            let multiple = (uniform / factor + 1) * factor;
            match self {
                Self::Uniform => uniform,
                Self::Equal => values[0],
                Self::FewValues => values[rng.usize(..values.len())],
                Self::Narrow => largest - rng.i128(0..=small),
                Self::Magnitudes => 1 + (uniform >> rng.usize(..bits)),
                Self::PowersOfTwo => 1 << rng.usize(1..=bits),
                Self::Progression => values[0] + factor * position as i128,
                Self::Strays if position < strays => uniform,
                Self::CommonFactor | Self::Strays => multiple,
                Self::CommonRemainder => multiple - 1,
                Self::OneHuge if position == 0 => uniform * largest.min(1 << 20),
                Self::OneHuge => uniform,
                Self::TwoScales if position.is_multiple_of(2) => rng.i128(1..=small),
                Self::TwoScales => uniform,
            }
        };
        let mut items: Vec<i128> = (0..length).map(item).collect();
        rng.shuffle(&mut items);
        items
    }
}

fn one_of<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.usize(..N)]
}

/// A number from `least` to `most`, with each order of magnitude as likely as the next.
fn log_uniform(rng: &mut Rng, least: usize, most: usize) -> usize {
    (least as f64 * (most as f64 / least as f64).powf(rng.f64())).round() as usize
}
