//! Where a program's time went and how much memory it used, as the system accounts for a timed run.

use thetalab_growth::internal::Account;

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

/// `timed` are the finished rows of a clock, with their seconds.
pub(crate) fn accounts(timed: &[(&Row, f64)]) -> Vec<Account> {
    let of_row = |&(row, seconds): &(&Row, f64)| Account {
        size: row.size,
        seconds,
        kernel: account(row, KERNEL_SECONDS).unwrap_or(0.0),
        waiting: waiting(row).unwrap_or(0.0),
    };
    timed.iter().map(of_row).collect()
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
