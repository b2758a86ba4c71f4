//! One input at every size.

use serde::{Deserialize, Serialize};

use crate::adversary::Adversary;
use crate::ints::Ints;
use crate::source::Syntax;
use crate::text::{self, Pattern};
use crate::values::Values;

/// A rule that makes an input from a size and a seed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// n integers that follow a formula.
    Ints(Ints),
    /// n integers in the order that is worst for one function's comparisons.
    Adversary(Adversary),
    /// The first n characters of this text, which is repeated as often as that takes.
    Sample(String),
    /// A text with a part that is repeated n times.
    Pattern(Pattern),
}

impl Shape {
    /// What it is, in plain words on one line.
    pub fn description(&self) -> String {
        match self {
            Self::Ints(ints) => ints.description(),
            Self::Adversary(_) => Adversary::DESCRIPTION.into(),
            Self::Sample(_) => text::SAMPLE_DESCRIPTION.into(),
            Self::Pattern(pattern) => pattern.description(),
        }
    }

    /// Whether it is a text. A program may reject a text, but it must take any list of integers.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Sample(_) | Self::Pattern(_))
    }

    /// The input of one size. An adversary has none here, since it must run its function.
    pub fn values(&self, size: u64, seed: u64) -> Option<Values> {
        match self {
            Self::Ints(ints) => Some(Values::Ints(ints.values(size, seed))),
            Self::Adversary(_) => None,
            Self::Sample(sample) => {
                Some(Values::Text(sample.chars().cycle().take(size as usize).collect()))
            }
            Self::Pattern(pattern) => Some(Values::Text(pattern.text(size))),
        }
    }

    /// The source of a module whose function [`make`](crate::GENERATOR_FUNCTION) gives the input of
    /// any size. An adversary has one in Python only.
    pub fn generator(&self, syntax: Syntax) -> Option<String> {
        let function = match self {
            Self::Ints(ints) => ints.function(syntax),
            Self::Adversary(adversary) => return adversary.generator(syntax),
            Self::Sample(sample) => text::sample_function(sample, syntax),
            Self::Pattern(pattern) => pattern.function(syntax),
        };
        Some(function.module(&self.description(), syntax))
    }

    /// How many integers or characters each step of the size adds.
    pub fn items_a_step(&self) -> u64 {
        match self {
            Self::Pattern(pattern) => pattern.characters_a_step(),
            _ => 1,
        }
    }

    /// The size from which it is typical of itself. Until an order has run through all its values or
    /// runs, a program's cost may climb steeply, and then stop doing so.
    pub fn typical_from(&self) -> u64 {
        match self {
            Self::Ints(ints) => ints.typical_from(),
            _ => 0,
        }
    }

    /// Whether its integers at this size pass 32 bits, which a program may fairly fail to read.
    pub fn is_wide(&self, size: u64) -> bool {
        matches!(self, Self::Ints(ints) if ints.largest(size) > i32::MAX as u64)
    }
}
