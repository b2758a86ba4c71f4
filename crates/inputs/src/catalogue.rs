//! The shapes that have names.

use crate::ints::{Factor, Ints, Mixture, Order};
use crate::shape::Shape;
use crate::text::{DEFAULT_SAMPLE, Pattern};

/// A shape and the name that `--input` knows it by.
#[derive(Clone, Debug)]
pub struct Named {
    /// Such as `ints` or `ints:sorted`.
    pub name: &'static str,
    /// The shape.
    pub shape: Shape,
}

/// Every named shape. `text` is drawn from the `sample`, or else from [`DEFAULT_SAMPLE`].
pub fn catalogue(sample: Option<&str>) -> Vec<Named> {
    let ints = |name, ints: Ints| Named { name, shape: Shape::Ints(ints) };
    let text = |name, pattern| Named { name, shape: Shape::Pattern(pattern) };
    let mixed = |mixture| Ints { mixture: Some(mixture), ..Order::Sorted.into() };
    vec![
        ints("ints", Order::Random.into()),
        ints("ints:sorted", Order::Sorted.into()),
        ints("ints:reversed", Order::Reversed.into()),
        ints("ints:equal", Order::Equal.into()),
        ints("ints:few-values", Order::FewValues(4).into()),
        ints("ints:dense", Order::Dense.into()),
        ints("ints:organ-pipe", Order::OrganPipe.into()),
        ints("ints:valley", Order::Valley.into()),
        ints("ints:sawtooth", Order::Sawtooth(16).into()),
        ints("ints:runs", Order::Runs(4).into()),
        ints("ints:nearly-sorted", Order::NearlySorted.into()),
        ints("ints:rotated", Order::Rotated.into()),
        ints("ints:zigzag", mixed(Mixture::Alternating(Order::Reversed))),
        ints("ints:half-equal", mixed(Mixture::Then(Order::Equal))),
        ints("ints:multiples-of-n", Ints::multiples(Factor::Size)),
        ints("ints:power-of-two", Ints::multiples(Factor::Fixed(1 << 16))),
        ints("ints:prime", Ints::multiples(Factor::Fixed(1_000_003))),
        Named { name: "text", shape: Shape::Sample(sample.unwrap_or(DEFAULT_SAMPLE).into()) },
        text("text:letter", Pattern::repeating("a").between("", "!")),
        text("text:spaces", Pattern::repeating(" ").between("a", "a")),
        text("text:lines", Pattern::repeating("a\n")),
        text("text:words", Pattern::repeating("w").numbered(" ")),
        text("text:unclosed", Pattern::repeating("[")),
        text("text:nested", Pattern::repeating("(").closed("1", ")")),
    ]
}

/// Whether an `--input` is meant as a built-in one, and not as `FILE:FUNCTION`.
pub fn is_built_in(name: &str) -> bool {
    matches!(name.split(':').next(), Some("ints" | "text"))
}

impl Shape {
    /// The shape of this name in the [`catalogue`].
    pub fn named(name: &str, sample: Option<&str>) -> Option<Self> {
        catalogue(sample).into_iter().find(|it| it.name == name).map(|it| it.shape)
    }
}
