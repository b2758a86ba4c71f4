//! One run of the closures: what can be asked for, and what comes back.

pub(crate) mod heap;
#[cfg(target_os = "linux")]
mod malloc;
pub(crate) mod subject;
#[cfg(target_os = "linux")]
pub(crate) mod usage;

use thetalab_growth::internal::callgrind::CallGraph;

/// How a run is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    /// The best time of a few runs.
    Clock,

    /// The time, and the bytes of heap and stack.
    Memory,
    /// A call between two marks, at which valgrind writes out its counts.
    Marks,
}

/// What is done with the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    Call,
    /// It is only dropped, which shows what of a call's cost is not its own.
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub probe: Probe,
    pub work: Work,
    pub size: usize,
}

/// What a run cost. All that its probe does not measure is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    /// The time of the work, without any that it stood in line for a core.
    pub seconds: f64,
    /// The part of that which was spent in the kernel.
    pub kernel_seconds: f64,
    /// The part in which it slept or was blocked.
    pub waiting_seconds: f64,
    /// The page faults of the processes that it started. Every process has some.
    pub faults_of_children: f64,
    /// The time that it took to make the input.
    pub input_seconds: f64,
    /// The time that it took to drop the result.
    pub drop_seconds: f64,
    /// The time of all the runs that this is the best of.
    pub spent_seconds: f64,
    /// The resident memory that the process has gained since it came to the assertion.
    pub resident_bytes: f64,
    pub heap_bytes: f64,
    pub stack_bytes: f64,
}

/// Why a run has no reading. Each cause is a clause, such as "the call panicked".
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Failure {
    /// The assertion fails, whatever other sizes show.
    Fatal(String),
    /// The size is more than the closures can take. Nobody asked for it, so smaller ones may decide.
    TooLarge(String),
    /// It was stopped at a limit, after this many seconds.
    Stopped { seconds: f64, cause: String },
}

impl Failure {
    pub(crate) fn cause(&self) -> &str {
        let (Self::Fatal(cause) | Self::TooLarge(cause) | Self::Stopped { cause, .. }) = self;
        cause
    }
}

/// The instructions of one run.
pub(crate) struct Count {
    /// Those of the work, by function.
    pub graph: CallGraph,
    /// Those since the last count, which are mostly the input's.
    pub others: f64,
    /// What counting took.
    pub seconds: f64,
}

/// A place where the closures run. A run may be stopped after `limit` seconds.
pub(crate) trait Runner {
    fn run(&mut self, request: Request, limit: f64) -> Result<Reading, Failure>;

    /// An error is a clause that says why there is no count.
    fn count(&mut self, work: Work, size: usize, limit: f64) -> Result<Count, String>;
}
