//! A claim about space. Bytes are counted, and the heap and the stack are judged as two parts.

use thetalab_growth::internal::PartCosts;
use thetalab_growth::{Claim, Kind, Series, Verdict};

use super::climb::{Climb, Rung};
use crate::limits::Limits;
use crate::outcome::{Metric, Outcome};
use crate::run::{Probe, Runner};

/// Unless a user asks for more, sizes end here if they settle the claim. Most calls get this far on
/// any machine, so all machines judge the same bytes.
const USUAL_LARGEST_SIZE: usize = 1 << 18;

pub(crate) fn judge(
    runner: &mut dyn Runner,
    claim: Claim,
    limits: Limits,
) -> Result<Outcome, String> {
    let is_open = limits.largest_size == usize::MAX && limits.least_size < USUAL_LARGEST_SIZE;
    let largest_size = if is_open { USUAL_LARGEST_SIZE } else { limits.largest_size };
    let mut climb = Climb::new(runner, Probe::Memory, Limits { largest_size, ..limits })?;
    climb.limits = limits;
    let mut outcome = decide(&climb, claim);
    while outcome.verdict == Verdict::Inconclusive && climb.grow(runner)? {
        outcome = decide(&climb, claim);
    }
    climb.qualify(&mut outcome);
    Ok(outcome)
}

fn decide(climb: &Climb, claim: Claim) -> Outcome {
    let sample = |rung: &Rung| {
        let (heap, stack) = (rung.least(|it| it.heap_bytes), rung.least(|it| it.stack_bytes));
        let parts = vec![("the heap".into(), heap), ("the stack".into(), stack)];
        (rung.size as f64, PartCosts { total: heap + stack, parts })
    };
    let samples = Vec::from_iter(climb.rungs.iter().map(sample));
    let costs = samples.iter().map(|(size, bytes)| (*size, bytes.total)).collect();
    let series = Series::of_parts(Kind::Counts, samples);
    let judgement = thetalab_growth::judge(&series, &claim);
    Outcome::new(claim, &judgement, Metric::Bytes, &series, costs)
}
