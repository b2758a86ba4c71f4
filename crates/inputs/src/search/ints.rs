//! The shapes of integers that a search tries.

use fastrand::Rng;

use super::literals::SourceFile;
use crate::adversary::Adversary;
use crate::catalogue::catalogue;
use crate::ints::{Factor, Ints, Mixture, Order};
use crate::shape::Shape;

/// Each of these is mixed with each other.
const MIXED: [Order; 6] =
    [Order::Sorted, Order::Equal, Order::Reversed, Order::Dense, Order::Random, Order::OrganPipe];
/// Numbers of values, lengths of teeth and numbers of runs.
const PARAMETERS: [u64; 5] = [2, 3, 8, 64, 1000];
/// Usual sizes of hash tables and moduli of hashes. Java's hash of a long folds 2^32 + 1 to zero.
const FACTORS: [u64; 9] =
    [2, 1 << 10, 1 << 20, 1 << 32, (1 << 32) + 1, 10_007, 100_003, 1_000_000, 1_000_000_007];
/// So many of the program's own numbers are tried as factors.
const MOST_OWN_FACTORS: usize = 16;

pub(super) fn listed(sources: &[SourceFile], python_function: Option<&str>) -> Vec<Shape> {
    let named = catalogue(None).into_iter().map(|it| it.shape).filter(|it| !it.is_text());
    let adversary = python_function.map(|target| Adversary { target: target.into() });
    let own = sources.iter().flat_map(SourceFile::large_numbers).take(MOST_OWN_FACTORS);
    let multiples = own.chain(FACTORS).map(|factor| Ints::multiples(Factor::Fixed(factor)));
    let with_parameters = PARAMETERS.into_iter().flat_map(orders_with).map(Ints::from);
    let mixtures = MIXED.into_iter().flat_map(|order| {
        let others = MIXED.into_iter().filter(move |&other| other != order);
        let mixtures = others.flat_map(|other| [Mixture::Then(other), Mixture::Alternating(other)]);
        mixtures.map(move |mixture| Ints { mixture: Some(mixture), ..order.into() })
    });
    let others = multiples.chain(with_parameters).chain(mixtures).map(Shape::Ints);
    named.chain(adversary.map(Shape::Adversary)).chain(others).collect()
}

/// The same with another order, mixture or factor.
pub(super) fn vary(parent: Ints, rng: &mut Rng) -> Ints {
    let with_parameter = orders_with(1 << rng.u32(1..12));
    let order = rng.choice([&MIXED[..], &with_parameter].concat()).unwrap_or(parent.order);
    let second = parent.mixture.map(Mixture::order);
    match rng.u8(..4) {
        // An order that is mixed with itself is nothing new.
        _ if order == parent.order || Some(order) == second => parent,
        0 => Ints { order, ..parent },
        1 => Ints { mixture: Some(Mixture::Then(order)), ..parent },
        2 => Ints { mixture: Some(Mixture::Alternating(order)), ..parent },
        // Random values are too large to be multiplied.
        _ if parent.largest(1) > 1 << 16 => parent,
        _ => Ints { factor: rng.choice(FACTORS).map(Factor::Fixed), ..parent },
    }
}

fn orders_with(parameter: u64) -> [Order; 3] {
    [Order::FewValues(parameter), Order::Sawtooth(parameter), Order::Runs(parameter)]
}
