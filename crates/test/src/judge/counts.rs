//! Counts the call's instructions by function, at sizes that the counts alone choose.

use thetalab_growth::internal::callgrind::CallGraph;
use thetalab_growth::internal::{
    ENOUGH_INSTRUCTIONS, FunctionCost, PartCosts, Stopping, next_size,
};
use thetalab_growth::{Claim, Kind, Series};

use super::input_drop::Droppers;
use crate::limits::Limits;
use crate::run::{Count, Runner, Work};

/// A count beyond those that the policy asks for is stopped at this many times what it should take.
const OVERRUN: f64 = 4.0;

/// The count at one size.
pub(super) struct Profile {
    pub size: usize,
    pub graph: CallGraph,
    pub functions: Vec<FunctionCost>,
    /// The call's own work, without dropping its input.
    pub work: PartCosts,
    /// All the other instructions of the run.
    others: f64,
    seconds: f64,
}

pub(super) struct Counts {
    /// In rising order of size. There is at least one.
    pub profiles: Vec<Profile>,
    /// Why counting ended before the sizes that it needs, as a clause.
    pub cut_short: Option<String>,
    droppers: Droppers,
    /// The seconds that counting may still take.
    left: f64,
}

impl Counts {
    /// An error is a clause that says why there are no counts.
    pub(super) fn take(
        runner: &mut dyn Runner,
        claim: Claim,
        limits: Limits,
    ) -> Result<Self, String> {
        let Limits { least_size, largest_size, budget } = limits;
        // This call makes whatever is made only once, such as a lazy static.
        runner.count(Work::Call, least_size, budget)?;
        let droppers =
            Droppers::of(&runner.count(Work::Drop, least_size, budget)?.graph.functions());
        let mut counts = Self { profiles: Vec::new(), cut_short: None, droppers, left: budget };
        counts.add(runner, least_size, budget)?;
        while let Some(size) = counts.next_size(claim, largest_size) {
            let added = match counts.likely_seconds() < counts.left {
                true => counts.add(runner, size, counts.left),
                false => Err(format!("the budget ended before size {size} was counted")),
            };
            if let Err(cause) = added {
                (counts.cut_short, counts.left) = (Some(cause), 0.0);
                break;
            }
        }
        Ok(counts)
    }

    /// Counts twice the largest size, if that is allowed and works. Returns whether it did.
    pub(super) fn extend(&mut self, runner: &mut dyn Runner, largest_size: usize) -> bool {
        let (size, likely) = (2 * self.top().size, self.likely_seconds());
        if size > largest_size || likely >= self.left {
            return false;
        }
        let is_added = self.add(runner, size, self.left.min(OVERRUN * likely)).is_ok();
        if !is_added {
            self.left = 0.0;
        }
        is_added
    }

    fn top(&self) -> &Profile {
        &self.profiles[self.profiles.len() - 1]
    }

    fn next_size(&self, claim: Claim, largest_size: usize) -> Option<usize> {
        let top = self.top();
        let stopping =
            Stopping { enough: ENOUGH_INSTRUCTIONS, input_cost: top.others, claim: Some(claim) };
        let wanted = next_size(Kind::Counts, &self.samples(), stopping)?;
        // Where a wide step goes too far, a doubling may not.
        let steps = [wanted as usize, (wanted as usize).min(2 * top.size)];
        steps.into_iter().find(|&size| size <= largest_size)
    }

    /// The next count should take at least twice as long as the last, and grow as that did.
    fn likely_seconds(&self) -> f64 {
        let all = |profile: &Profile| profile.work.total + profile.others;
        let [.., before, last] = &self.profiles[..] else { return 0.0 };
        last.seconds * (all(last) / all(before)).max(2.0)
    }

    fn add(&mut self, runner: &mut dyn Runner, size: usize, limit: f64) -> Result<(), String> {
        let Count { graph, others, seconds } = runner.count(Work::Call, size, limit)?;
        let (total, functions) = (graph.total() as f64, graph.functions());
        let work = self.droppers.leave_out(total, &functions);
        let others = others + (total - work.total);
        self.left -= seconds;
        self.profiles.push(Profile { size, graph, functions, work, others, seconds });
        Ok(())
    }

    fn samples(&self) -> Vec<(f64, PartCosts)> {
        self.profiles.iter().map(|it| (it.size as f64, it.work.clone())).collect()
    }

    pub(super) fn costs(&self) -> Vec<(f64, f64)> {
        self.profiles.iter().map(|it| (it.size as f64, it.work.total)).collect()
    }

    pub(super) fn series(&self) -> Series {
        Series::of_parts(Kind::Counts, self.samples())
    }

    /// Whether all of the input's drop was found in the call, and left out.
    pub(super) fn leave_out_the_whole_drop(&self) -> bool {
        self.droppers.are_whole_in(&self.top().functions)
    }

    /// Whether any of it was.
    pub(super) fn leave_out_a_drop(&self) -> bool {
        self.top().work.total < self.top().graph.total() as f64
    }

    /// The counts of all that the clock sees, which is that drop too.
    pub(super) fn series_with_drops(&self) -> Series {
        let whole = |it: &Profile| PartCosts::by_function(it.graph.total() as f64, &it.functions);
        Series::of_parts(Kind::Counts, self.profiles.iter().map(|it| (it.size as f64, whole(it))))
    }
}
