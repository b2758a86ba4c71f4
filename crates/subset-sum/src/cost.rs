//! What a method would take, known before it starts.

use crate::{Error, Options, Variant};

/// A search that could take more than this, about a day, is refused.
const MAX_STEPS: f64 = 1e14;

/// A worst-case estimate. Floats, because 2^n is often past any integer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// Weighted so that a step is about a nanosecond, which lets methods be compared.
    pub steps: f64,
    pub bytes: f64,
}

impl Cost {
    pub(crate) fn fits(self, options: &Options) -> bool {
        self.bytes <= options.memory_limit as f64
    }

    pub(crate) fn is_feasible(self, options: &Options) -> bool {
        self.fits(options) && self.steps <= MAX_STEPS
    }

    /// Why `variant` cannot run at this cost.
    pub(crate) fn refusal(
        self,
        variant: Variant,
        instead: Option<Variant>,
        options: &Options,
    ) -> Error {
        if self.fits(options) {
            Error::OutOfReach { variant, steps: self.steps.min(f64::MAX), instead }
        } else {
            let (needed, limit) = (self.bytes as u128, options.memory_limit);
            Error::Memory { variant, needed, limit, instead }
        }
    }
}

/// The number of subsets of `items` items.
pub(crate) fn subsets(items: usize) -> f64 {
    (items as f64).exp2()
}
