//! What a search for sizes does differently for the time of a process, the time of a call, and counts.

use std::fmt::Debug;

use thetalab_results::Verdict;

/// A time this many times the least one has left the plateau of start-up.
const CLEAR_IN_TIME: f64 = 1.5;
/// A count repeats, so a far smaller rise shows the work.
const CLEAR_IN_A_COUNT: f64 = 1.005;
/// A refutation ends the climb once a run takes this many seconds. Shorter ones may be a cache's.
const LONG_RUN: f64 = 1.0;
/// A call is long enough at this share of the budget.
const LONG_CALL: f64 = 0.01;
/// So is one that takes this share together with its input.
const LONG_RUN_OF_A_CALL: f64 = 0.05;
/// The work of a process is long enough at this share.
const LONG_WORK: f64 = 0.025;

/// Where counts have decided, the clock climbs until the work of a run takes this many seconds.
pub(super) const LONG_CHECK: f64 = 0.3;

/// What is known of one size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tried {
    pub runs: u32,
    /// The least that the deciding metric has been.
    pub value: f64,
    /// The least seconds that a whole run has taken.
    pub cost: f64,
}

/// The choices of a search. The defaults are those for a whole process.
pub(super) trait Policy: Debug {
    /// How often each size that tells is run.
    fn repeats(&self) -> u32;

    /// The factor over the least value from which a value is more than start-up.
    fn clear_of_start_up(&self) -> f64 {
        CLEAR_IN_TIME
    }

    /// The factor by which each step of the climb is to raise the work.
    fn stride(&self) -> f64 {
        2.0
    }

    /// The figure of a size whose growth the climb follows.
    fn effort(&self, tried: &Tried) -> f64 {
        tried.cost
    }

    /// The search may stop after this many rounds, if the claims are settled.
    fn least_rounds(&self) -> u32 {
        3
    }

    /// The climb leaves enough of the budget for this many rounds. `least_cost` is that of any size.
    fn reserved_rounds(&self, _top: &Tried, _least_cost: f64) -> u32 {
        self.repeats()
    }

    /// Whether a larger size is still wanted. `verdict` takes time, so it is asked last.
    fn climbs_on(&self, top: &Tried, _least_cost: f64, verdict: &dyn Fn() -> Verdict) -> bool {
        top.cost < LONG_RUN || verdict() != Verdict::Refuted
    }
}

/// For the time of a whole process, or a count that it prints.
#[derive(Debug)]
pub(super) struct Processes {
    pub repeats: u32,
    /// The seconds for the whole search.
    pub budget: f64,
}

impl Policy for Processes {
    fn repeats(&self) -> u32 {
        self.repeats
    }

    /// A claim counts as inconclusive while the cost of an item rises, so only a level one ends it.
    fn climbs_on(&self, top: &Tried, least_cost: f64, verdict: &dyn Fn() -> Verdict) -> bool {
        top.cost < LONG_RUN
            || match verdict() {
                Verdict::Refuted => false,
                Verdict::Confirmed => top.cost - least_cost < LONG_WORK * self.budget,
                Verdict::Inconclusive => true,
            }
    }
}

/// For the time of one call, which has no start-up to outgrow.
#[derive(Debug)]
pub(super) struct Calls {
    pub repeats: u32,
    /// The seconds for the whole search.
    pub budget: f64,
}

impl Policy for Calls {
    fn repeats(&self) -> u32 {
        self.repeats
    }

    /// A call's time is already the best of several.
    fn least_rounds(&self) -> u32 {
        2
    }

    /// Every size of a call tells, and each run of it has a fixed cost. Saving for all their repeats
    /// would end the climb at tiny sizes.
    fn reserved_rounds(&self, top: &Tried, least_cost: f64) -> u32 {
        let is_mostly_fixed = top.cost < CLEAR_IN_TIME * least_cost;
        if is_mostly_fixed { 1 } else { self.repeats.min(self.least_rounds()) }
    }

    /// Either verdict ends the climb, once a call is long. One that never is ends it by its input.
    fn climbs_on(&self, top: &Tried, least_cost: f64, verdict: &dyn Fn() -> Verdict) -> bool {
        let is_long = top.value >= LONG_CALL * self.budget
            || top.cost - least_cost >= LONG_RUN_OF_A_CALL * self.budget;
        !is_long || verdict() == Verdict::Inconclusive
    }
}

/// For a clock that only checks what counts have decided. It stops sooner than its own policy would.
#[derive(Debug)]
pub(super) struct Checks {
    /// The policy that the clock would have if it decided.
    pub own: Box<dyn Policy>,
    /// Whether the times are held against another program's, which takes repeats.
    pub is_compared: bool,
}

impl Policy for Checks {
    fn repeats(&self) -> u32 {
        self.own.repeats()
    }

    /// A check looks for far larger rises than noise makes, and rests none on one size.
    fn least_rounds(&self) -> u32 {
        if self.is_compared { self.own.least_rounds() } else { 1 }
    }

    fn reserved_rounds(&self, top: &Tried, least_cost: f64) -> u32 {
        self.own.reserved_rounds(top, least_cost).min(self.own.least_rounds())
    }

    fn climbs_on(&self, top: &Tried, least_cost: f64, verdict: &dyn Fn() -> Verdict) -> bool {
        top.cost - least_cost < LONG_CHECK || verdict() == Verdict::Inconclusive
    }
}

/// For counts such as instructions, which show the work long before the clock does.
#[derive(Debug)]
pub(super) struct Counts;

impl Policy for Counts {
    /// A count is exact, so one run of a size is enough.
    fn repeats(&self) -> u32 {
        1
    }

    fn clear_of_start_up(&self) -> f64 {
        CLEAR_IN_A_COUNT
    }

    /// Each run may cost seconds of start-up, so the steps are few and long.
    fn stride(&self) -> f64 {
        4.0
    }

    fn effort(&self, tried: &Tried) -> f64 {
        tried.value
    }
}
