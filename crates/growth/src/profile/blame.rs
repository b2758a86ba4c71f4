//! From profiles at several sizes to the function where too fast a growth begins.

use super::{FunctionCost, SizeProfile, shares};
use crate::claim::{Bound, Claim, Verdict};
use crate::class::Class;
use crate::judge::{Judgement, judge};
use crate::kind::Kind;
use crate::measured::Scale;
use crate::parts::table::PartCosts;
use crate::series::Series;

/// Counts refute a claim at small sizes, where the function at fault may still be slight.
const LEAST_SHARE: f64 = 0.004;

/// A function whose cost, with all that it calls, grows too fast.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Suspect {
    /// Its name.
    pub function: String,
    /// Its file and line, or its object.
    pub location: String,
    /// The number of its dearest line, if that is known.
    pub line: Option<u32>,
    /// The built-in that does the work on that line, if one does.
    pub builtin: Option<String>,
    /// The power of n as which its cost grows.
    pub growth: f64,
    /// The same for the number of its calls, recursive ones apart.
    pub calls_growth: f64,
    /// Its share of the whole cost, at the largest size.
    pub share: f64,
    /// Its cost at each size.
    pub costs: Vec<(f64, f64)>,
}

/// A suspect, and what ranks it.
struct Ranked {
    suspect: Suspect,
    /// Its place in the largest profile.
    index: usize,
    /// Its cost or share at the largest size, beyond what the class allows.
    excess: f64,
    /// Whether it grows by being called too often, and so is its caller's fault.
    is_overcalled: bool,
}

/// The user's or a package's functions that outgrow a class, the likeliest culprit first. Nothing,
/// if there are too few profiles to show any growth. `kind` is what the functions' costs are, and
/// `is_outgrown` says whether the program as a whole is known to outgrow the class.
pub fn suspects(
    mut profiles: Vec<SizeProfile>,
    class: Class,
    kind: Kind,
    is_outgrown: bool,
) -> Option<Vec<Suspect>> {
    let kind = if kind.is_timed() { Kind::Timings } else { Kind::Counts };
    profiles.sort_by(|a, b| a.size.total_cmp(&b.size));
    let [_, _, .., top] = profiles[..] else { return None };
    let bound = Claim { bound: Bound::Upper, class };
    let rank = |(index, last): (usize, &FunctionCost)| {
        let share = (last.inclusive / top.total).min(1.0);
        if last.system || share < LEAST_SHARE {
            return None;
        }
        let history = profiles.iter().filter_map(|it| Some((it.size, it.cost_of(last)?)));
        let history = Vec::from_iter(history);
        let judged = |kind, value: fn(&FunctionCost) -> f64| {
            let samples = history.iter().map(|&(size, cost)| (size, value(cost)));
            judge(&series_of_a_part(kind, samples), &bound)
        };
        let excess = match kind.is_timed() {
            true => shares::excess(last, &profiles, class, is_outgrown)?,
            false => excess_of_last_step(&history, class)?,
        };
        let cost = judged(kind, |cost| cost.inclusive);
        let growth = power(&cost, top.size)?;
        // A share also rises as that of start-up falls, so the function's own time must be steep too.
        let is_steep = if kind.is_timed() { growth > class.power } else { outgrows(&cost, class) };
        if !is_steep {
            return None;
        }
        let calls = judged(Kind::Counts, |cost| cost.calls.max(1) as f64);
        let suspect = Suspect {
            function: last.function.clone(),
            location: last.location.clone(),
            line: last.line.as_ref().map(|line| line.number),
            builtin: last.line.as_ref().and_then(|line| line.builtin.clone()),
            growth,
            calls_growth: power(&calls, top.size)?,
            share,
            costs: history.iter().map(|&(size, cost)| (size, cost.inclusive)).collect(),
        };
        Some(Ranked { suspect, index, excess, is_overcalled: outgrows(&calls, class) })
    };
    let ranked = Vec::from_iter(top.functions.iter().enumerate().filter_map(rank));
    let mut scored = Vec::from_iter(ranked.iter().map(|it| (it, begins_in(it, &ranked, &top))));
    scored.sort_by(|(a, ours), (b, theirs)| {
        a.is_overcalled.cmp(&b.is_overcalled).then(theirs.total_cmp(ours))
    });
    Some(scored.into_iter().map(|(it, _)| it.suspect.clone()).collect())
}

/// Over the last step, a caller's excess is the sum of its own and that of its callees.
fn excess_of_last_step(history: &[(f64, &FunctionCost)], class: Class) -> Option<f64> {
    let &(top, last) = history.last()?;
    let &(size, before) = history.iter().rfind(|&&(size, _)| size < top)?;
    Some(last.inclusive - before.inclusive * class.growth(size, top))
}

/// One function's `(size, cost)` samples, ready to be judged.
fn series_of_a_part(kind: Kind, samples: impl Iterator<Item = (f64, f64)>) -> Series {
    let whole = |(size, total)| (size, PartCosts { total, parts: vec![(String::new(), total)] });
    match kind.is_count() {
        true => Series::of_parts(kind, samples.map(whole)),
        false => Series::new(kind, samples),
    }
}

/// Whether a cost refutes the class as an upper bound, or leaves it open and fits a faster one best.
fn outgrows(judgement: &Judgement, class: Class) -> bool {
    let best = judgement.model.as_ref().and_then(|model| model.terms.first());
    match judgement.verdict {
        Verdict::Refuted => true,
        Verdict::Confirmed => false,
        Verdict::Inconclusive => best.is_some_and(|term| term.class > class),
    }
}

/// The measured growth as a power of n. That of `c^n` is `n ln c` at size n.
fn power(judgement: &Judgement, size: f64) -> Option<f64> {
    let growth = judgement.measured?;
    Some(match growth.scale {
        Scale::Exponent => growth.estimate,
        Scale::Base => size * growth.estimate.ln(),
    })
}

/// The part of a function's excess that no suspect below it accounts for. One that is below it
/// through recursion counts only if it is the cheaper of the two.
fn begins_in(function: &Ranked, all: &[Ranked], top: &SizeProfile) -> f64 {
    let (mut is_below, mut unvisited) = (vec![false; top.functions.len()], vec![function.index]);
    while let Some(caller) = unvisited.pop() {
        for &callee in &top.functions[caller].callees {
            if is_below.get_mut(callee).is_some_and(|seen| !std::mem::replace(seen, true)) {
                unvisited.push(callee);
            }
        }
    }
    let cost = |it: &Ranked| top.functions[it.index].inclusive;
    let below = all
        .iter()
        .filter(|it| is_below[it.index] && !it.is_overcalled && cost(it) < cost(function));
    function.excess - below.map(|it| it.excess).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLES: u64 = 500;

    /// Each function is its name, calls, inclusive cost and callees.
    type Function = (&'static str, f64, f64, &'static [usize]);

    fn suspects(program: fn(f64) -> Vec<Function>) -> Vec<String> {
        named(Kind::Counts, true, program)
    }

    fn named(
        kind: Kind,
        is_outgrown: bool,
        mut program: impl FnMut(f64) -> Vec<Function>,
    ) -> Vec<String> {
        let profiles = [500.0, 1000.0, 2000.0, 4000.0, 8000.0].map(|size| {
            let cost = |(name, calls, inclusive, callees): Function| FunctionCost {
                function: name.into(),
                calls: calls as u64,
                inclusive,
                system: name == "strlen",
                callees: callees.into(),
                ..FunctionCost::default()
            };
            (size, Vec::from_iter(program(size).into_iter().map(cost)))
        });
        let profiles = profiles.iter().map(|(size, functions)| SizeProfile {
            size: *size,
            total: functions[0].inclusive,
            samples: Some(SAMPLES),
            functions,
        });
        let class = "n log n".parse().unwrap();
        let ranked = super::suspects(profiles.collect(), class, kind, is_outgrown);
        ranked.unwrap().into_iter().map(|suspect| suspect.function).collect()
    }

    #[test]
    fn the_culprit_is_not_main_nor_the_hottest_nor_a_library_function() {
        let named = suspects(|n| {
            vec![
                ("main", 1.0, 6000.0 * n + 1.1 * n * n + 9.0, &[1, 2]),
                ("checksum", 1.0, 6000.0 * n, &[]),
                ("lower", 1.0, 1.1 * n * n, &[3]),
                ("strlen", n, n * n, &[]),
            ]
        });
        assert_eq!(named, ["lower", "main"]);
    }

    #[test]
    fn a_function_that_is_called_too_often_is_its_callers_fault() {
        let named = suspects(|n| {
            vec![
                ("main", 1.0, 3.0 * n * n + 9.0, &[1]),
                ("find", n, 3.0 * n * n, &[2]),
                ("equal", n * n, 2.0 * n * n, &[]),
            ]
        });
        assert_eq!(named, ["find", "main", "equal"]);
    }

    /// The suspects in 100 sampled runs on a machine whose speed varies by half. `parse` and `log`
    /// are linear, and `append` has this square too.
    fn sampled(square: f64) -> Vec<Vec<String>> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut profile = |n: f64| {
            let costs = [0.7 * n, 0.03 * n, 0.27 * n + square * n * n];
            let total: f64 = costs.iter().sum();
            let sample = total * (1.0 + random.f64() / 2.0) * 1e-6 / SAMPLES as f64;
            let [parse, log, append] = costs.map(|cost| {
                sample * (0..SAMPLES).filter(|_| random.f64() < cost / total).count() as f64
            });
            vec![
                ("main", 1.0, sample * SAMPLES as f64, &[1, 2, 3][..]),
                ("parse", n, parse, &[]),
                ("log", n, log, &[]),
                ("append", n, append, &[]),
            ]
        };
        Vec::from_iter((0..100).map(|_| named(Kind::Timings, square > 0.0, &mut profile)))
    }

    #[test]
    fn samples_find_a_square_that_is_slighter_than_the_noise_of_the_clock() {
        // At the largest size it is a quarter of the time.
        let runs = sampled(4e-5);
        let right = runs.iter().filter(|named| named[..] == ["append"]).count();
        assert!(right >= 90, "{runs:?}");
    }

    #[test]
    fn samples_name_nothing_in_a_linear_program() {
        assert_eq!(sampled(0.0).concat(), [""; 0]);
    }

    #[test]
    fn a_large_fault_goes_before_a_small_one_below_it_and_recursion_ends() {
        let named =
            suspects(|n| vec![("walk", 1.0, 10.0 * n * n, &[0, 1]), ("trim", 1.0, n * n, &[0])]);
        assert_eq!(named, ["walk", "trim"]);
        assert!(suspects(|n| vec![("sort", 1.0, n * n.log2(), &[])]).is_empty());
    }
}
