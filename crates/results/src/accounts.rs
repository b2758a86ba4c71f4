//! Where a program's time went and how much memory it used, as the system accounts for a timed run.

use crate::metric::Metric;
use crate::row::Row;

/// The name in a row of the seconds spent computing in user space.
pub const CPU_SECONDS: &str = "cpu_seconds";
/// The name in a row of the seconds spent in the kernel.
pub const KERNEL_SECONDS: &str = "kernel_seconds";
/// The seconds in which it neither computed nor stood in line for a core, where that is known.
const WAITING_SECONDS: &str = "waiting_seconds";
/// The bytes of a call's input and of its work.
const WORKING_SET_BYTES: &str = "working_set_bytes";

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
pub(crate) enum Spent {
    /// Its own code, which is all that a count sees.
    #[default]
    Computing,
    Kernel,
    Waiting,
}

impl Spent {
    /// `timed` are the finished rows of a clock, with their seconds.
    pub(crate) fn of(timed: &[(&Row, f64)]) -> Self {
        let Some([(first, least), (last, most)]) = ends(timed) else { return Self::Computing };
        let share = |part: fn(&Row) -> Option<f64>| {
            (part(last).unwrap_or(0.0) - part(first).unwrap_or(0.0)) / (most - least)
        };
        if most - least < SHORTEST {
            Self::Computing
        } else if share(waiting) > MOSTLY_WAITING {
            Self::Waiting
        } else if share(|row| account(row, KERNEL_SECONDS)) > MOSTLY_KERNEL {
            Self::Kernel
        } else {
            Self::Computing
        }
    }
}

/// Whether cache misses could make up the time that a program gains with size. They explain no
/// waiting, and only so much time for each item.
pub(crate) fn may_be_cache_misses(timed: &[(&Row, f64)]) -> bool {
    let Some([(_, least), (last, most)]) = ends(timed) else { return false };
    Spent::of(timed) != Spent::Waiting && most - least <= MOST_SECONDS_IN_MISSES_AN_ITEM * last.size
}

/// The fastest run at the least size, and that at the largest.
fn ends<'a>(timed: &[(&'a Row, f64)]) -> Option<[(&'a Row, f64); 2]> {
    let fastest_at = |size: f64| {
        let repeats = timed.iter().filter(|(row, _)| row.size == size);
        repeats.min_by(|a, b| a.1.total_cmp(&b.1)).copied()
    };
    let sizes = || timed.iter().map(|(row, _)| row.size);
    Some([fastest_at(sizes().reduce(f64::min)?)?, fastest_at(sizes().reduce(f64::max)?)?])
}

/// The memory that a timed run has worked in.
pub(crate) fn memory(row: &Row) -> Option<f64> {
    account(row, WORKING_SET_BYTES).or(row.reading.resident_bytes.map(|bytes| bytes as f64))
}

fn waiting(row: &Row) -> Option<f64> {
    account(row, WAITING_SECONDS).or_else(|| {
        Some(row.reading.seconds? - account(row, CPU_SECONDS)? - account(row, KERNEL_SECONDS)?)
    })
}

fn account(row: &Row, name: &str) -> Option<f64> {
    row.reading.value(&Metric::tally(name))
}
