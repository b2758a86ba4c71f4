//! Which functions outgrow a class, as far as a profiler's samples can tell.
//!
//! The time of a run depends on what else the machine does, but a function's share of that run
//! hardly does. So functions are compared by their shares, whose error is that of any sample.

use super::{FunctionCost, SizeProfile};
use crate::class::Class;

/// One call can take this many times as long in one run as in another.
const RUN_TO_RUN: f64 = 1.5;
/// An excess is real if it is this many standard errors. Dozens of functions are tested at once.
const STANDARD_ERRORS: f64 = 3.0;
/// A profile that has no samples is as good as about this many.
const UNSAMPLED: f64 = 300.0;

/// The share of the largest profile by which a function exceeds what the smaller ones allow, unless
/// chance explains it. If the whole is known to outgrow the class, any rise of a share is excess.
pub(super) fn excess(
    function: &FunctionCost,
    profiles: &[SizeProfile],
    class: Class,
    is_outgrown: bool,
) -> Option<f64> {
    // The profile next to the top is too like it to show a trend.
    let [lower @ .., _, top] = profiles else { return None };
    let allowed_by = |profile: &SizeProfile| {
        let factor = RUN_TO_RUN * class.growth(profile.size, top.size) * profile.total / top.total;
        share(function, profile) * if is_outgrown { factor.min(1.0) } else { factor }
    };
    let lower_samples: f64 = lower.iter().map(samples).sum();
    let allowed = lower.iter().map(|it| samples(it) * allowed_by(it)).sum::<f64>() / lower_samples;
    let seen = share(function, top);
    // A share near 1 has less error, but a caller must not be found before the callee at fault.
    let mean = f64::midpoint(seen, allowed).min(0.5);
    let error = (mean * (1.0 - mean) * (1.0 / samples(top) + 1.0 / lower_samples)).sqrt();
    Some(seen - allowed).filter(|&excess| excess > STANDARD_ERRORS * error)
}

fn samples(profile: &SizeProfile) -> f64 {
    profile.samples.map_or(UNSAMPLED, |count| count as f64)
}

fn share(function: &FunctionCost, profile: &SizeProfile) -> f64 {
    profile.cost_of(function).map_or(0.0, |it| (it.inclusive / profile.total).min(1.0))
}
