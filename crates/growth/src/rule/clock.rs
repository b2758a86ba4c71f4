//! The doubts that a time must overcome before it refutes a claim.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use super::cache::Memory;
use super::fit::Fit;
use super::interval::Family;
use super::sides::{Sides, allowance};
use crate::class::Class;
use crate::data::Data;

/// Why the clock says less than the fit alone would.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// The caches could have caused the whole rise.
    Caches,
    /// Without this size, the other sizes do not bear the verdict out.
    OneSize(f64),
}

/// Where the true growth may lie, and the doubt that keeps a side open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    pub(crate) sides: Sides,
    pub(crate) doubt: Option<Doubt>,
}

/// A series with one size left out.
#[derive(Debug)]
struct Remainder {
    left_out: f64,
    data: Data,
    fit: Option<Fit>,
}

/// What the doubts about one series of times need beside its fit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    pub(crate) memory: Option<Memory>,
    /// The largest size is left out first. These fits are dear, so they are made once, when needed.
    remainders: Arc<OnceLock<Vec<Remainder>>>,
}

impl Clock {
    pub(crate) fn new(memory: Option<Memory>) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Compares a class with the fit, and withholds a refutation that is in doubt.
    pub(crate) fn finding(&self, data: &Data, fit: &Fit, class: Class) -> Finding {
        let finding = self.without_one_size(data, fit, class);
        if finding.sides.faster || !finding.sides.same || class.is_exponential() {
            return finding;
        }
        // To confirm a bound is to refute the next power of n, so that must not be in doubt either.
        match self.without_one_size(data, fit, Class::N.pow(class.power + 1.0)).doubt {
            None => finding,
            doubt => Finding { sides: Sides { faster: true, ..finding.sides }, doubt },
        }
    }

    /// Keeps a refutation only if it survives leaving out any single size.
    fn without_one_size(&self, data: &Data, fit: &Fit, class: Class) -> Finding {
        let whole = self.beyond_caches(data, fit, class);
        if whole.sides.same {
            return whole;
        }
        for Remainder { left_out, data, fit } in self.remainders(data, fit) {
            let bears_out = |fit: &&Fit| match whole.sides.faster {
                true => shows_faster(data, fit, class) && !self.caches_explain(data, fit, class),
                false => shows_slower(fit, class),
            };
            if fit.as_ref().filter(bears_out).is_none() {
                let rest = |fit| self.beyond_caches(data, fit, class).sides;
                let sides = whole.sides.or(fit.as_ref().map_or(Sides::ALL, rest));
                let doubt = Some(Doubt::OneSize(*left_out));
                return Finding { sides: Sides { same: true, ..sides }, doubt };
            }
        }
        whole
    }

    /// Keeps a refutation as faster only if no cache explains it.
    fn beyond_caches(&self, data: &Data, fit: &Fit, class: Class) -> Finding {
        let sides = Sides::of(data, fit, class);
        let explain = |class| self.caches_explain(data, fit, class);
        if sides != Sides::only(Ordering::Greater) || !explain(class) {
            return Finding { sides, doubt: None };
        }
        let slower = explain(class.times(class.step().pow(-1.0)));
        Finding { sides: Sides { slower, ..Sides::ALL }, doubt: Some(Doubt::Caches) }
    }

    fn caches_explain(&self, data: &Data, fit: &Fit, class: Class) -> bool {
        self.memory.as_ref().is_some_and(|memory| memory.explains(data, fit, class))
    }

    fn remainders(&self, data: &Data, fit: &Fit) -> &[Remainder] {
        let without = |index: usize| {
            let mut rest = data.clone();
            let left_out = rest.points.remove(index).n;
            let fit = Fit::with_noise(&rest, fit.noise.without(data, index), fit.t);
            Remainder { left_out, data: rest, fit }
        };
        self.remainders.get_or_init(|| (0..data.points.len()).rev().map(without).collect())
    }
}

/// Whether the sizes that are left still show growth faster than the class. Fewer sizes give a wider
/// interval, so only the estimate has to clear the allowance, and the interval the class.
fn shows_faster(data: &Data, fit: &Fit, class: Class) -> bool {
    let slopes = fit.interval_of(Family::of(class)).map(|curve| fit.slope(curve.class));
    let (claimed, half_step) = (fit.slope(class), fit.slope(class.step()) / 2.0);
    slopes.low > claimed && slopes.best > claimed + half_step.max(allowance(data, claimed))
}

/// Whether their estimate is still more than half a step below the class.
fn shows_slower(fit: &Fit, class: Class) -> bool {
    let best = fit.interval_of(Family::of(class)).best.class;
    fit.slope(best) < fit.slope(class) - fit.slope(class.step()) / 2.0
}
