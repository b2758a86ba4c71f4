//! Where a program's time went, as the system accounts for a timed run.

/// The system's accounts say nothing of a shorter time than this.
const SHORTEST: f64 = 0.01;
/// A busy machine makes any program wait, but not for this share of its time.
const MOSTLY_WAITING: f64 = 0.8;
const MOSTLY_KERNEL: f64 = 0.5;

/// A read from main memory takes up to 200 ns. An item is taken to need no more than 32 of them,
/// which is a few passes in random order, or a search in a tree.
const MOST_SECONDS_IN_MISSES_AN_ITEM: f64 = 32.0 * 200e-9;

/// Where most of the time went that a program gained between its least and its largest size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spent {
    /// Its own code, which is all that a count sees.
    #[default]
    Computing,
    /// The kernel, on its behalf.
    Kernel,
    /// Neither, nor standing in line for a core.
    Waiting,
}

/// One finished run of a clock. What the system did not account for is zero.
#[derive(Clone, Copy, Debug)]
pub struct Account {
    /// The input's size.
    pub size: f64,
    /// The time of the run.
    pub seconds: f64,
    /// The seconds of it that were spent in the kernel.
    pub kernel: f64,
    /// The seconds in which it neither computed nor stood in line for a core.
    pub waiting: f64,
}

impl Spent {
    /// Where the time of these runs went.
    pub fn of(runs: &[Account]) -> Self {
        let Some([first, last]) = ends(runs) else { return Self::Computing };
        let gained = last.seconds - first.seconds;
        if gained < SHORTEST {
            Self::Computing
        } else if (last.waiting - first.waiting) / gained > MOSTLY_WAITING {
            Self::Waiting
        } else if (last.kernel - first.kernel) / gained > MOSTLY_KERNEL {
            Self::Kernel
        } else {
            Self::Computing
        }
    }
}

/// Whether cache misses could make up the time that a program gains with size. They explain no
/// waiting, and only so much time for each item.
pub fn may_be_cache_misses(runs: &[Account]) -> bool {
    let Some([first, last]) = ends(runs) else { return false };
    Spent::of(runs) != Spent::Waiting
        && last.seconds - first.seconds <= MOST_SECONDS_IN_MISSES_AN_ITEM * last.size
}

/// The fastest run at the least size, and that at the largest.
fn ends(runs: &[Account]) -> Option<[&Account; 2]> {
    let fastest_at = |size: f64| {
        let repeats = runs.iter().filter(|run| run.size == size);
        repeats.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    };
    let sizes = || runs.iter().map(|run| run.size);
    Some([fastest_at(sizes().reduce(f64::min)?)?, fastest_at(sizes().reduce(f64::max)?)?])
}
