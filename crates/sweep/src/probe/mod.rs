//! How a subject is measured. Each probe is one file, which adds itself to the list of all.

mod bytecodes;
mod clock;
mod count;
mod instructions;
mod memory;
mod operations;
mod profile;
mod seconds;
mod trials;

use std::io;
use std::path::Path;

use thetalab_results::internal::{PlannedProbe, Quantity, Role};
use thetalab_results::{Error, Reading, Status};

use crate::process::message::{Reply, Request};
use crate::subject::{Outcome, Scope, Subject};

/// The name of the probe that measures time when no other is chosen.
pub const CLOCK: &str = "clock";
/// The name of the probe that counts with valgrind.
pub const INSTRUCTIONS: &str = "instructions";
/// The name of the probe that counts an interpreter's steps.
pub const BYTECODES: &str = "bytecodes";
/// The name of the probe that measures space in runs of its own.
pub const MEMORY: &str = "memory";
/// The name of the probe that gives the time of each of a function's functions.
pub const PROFILE: &str = "profile";
/// The name of the probe that makes many quick calls, for the search for the worst case.
pub(crate) const TRIALS: &str = "trials";
/// The name of the probe that reads the meter of Rust code.
pub(crate) const OPERATIONS: &str = "operations";

/// What a row says if it could not be counted for want of valgrind.
pub(crate) const NOT_INSTALLED: &str = "valgrind is not installed";

/// One way of measuring.
#[derive(Debug)]
pub struct Probe {
    /// Its name in rows, and that of its flag.
    pub name: &'static str,
    /// When it runs.
    pub role: Role,
    /// The flag of `measure` that has it decide claims about time, if there is one.
    pub flag: Option<Flag>,
    /// What one run is, for the report.
    pub describe: fn(Scope) -> &'static str,
    /// Whether it can tell the cost of each function too.
    pub has_functions: fn(Scope) -> bool,
    /// What it measures, given its label. Nothing, if it cannot measure in this scope.
    quantities: fn(Scope, &str) -> Option<Vec<Quantity>>,
    /// Says what is missing, if it cannot run on this machine.
    check: fn() -> Result<(), &'static str>,
    /// Takes one reading, in the child. The path is that of a scratch folder.
    pub(crate) measure: fn(&mut dyn Subject, &Request, &Path) -> io::Result<Reply>,
}

/// The flag that chooses a probe.
#[derive(Debug)]
pub struct Flag {
    /// Its help.
    pub help: &'static str,
    /// The label that it has unless `--FLAG=LABEL` gives another. Without one, it takes no value.
    pub label: Option<&'static str>,
}

inventory::collect!(Probe);

/// Every probe, in order of name.
pub fn all() -> Vec<&'static Probe> {
    let mut all = Vec::from_iter(inventory::iter::<Probe>);
    all.sort_by_key(|probe| probe.name);
    all
}

/// The probe of this name.
pub fn find(name: &str) -> Option<&'static Probe> {
    inventory::iter::<Probe>.into_iter().find(|probe| probe.name == name)
}

/// A probe as a plan holds it. Nothing, if there is none of this name that can measure in this scope.
pub fn plan(name: &str, label: Option<&str>, scope: Scope) -> Option<PlannedProbe> {
    let probe = find(name)?;
    let quantities = (probe.quantities)(scope, label.unwrap_or_default())?;
    let (name, label) = (name.to_owned(), label.map(String::from));
    Some(PlannedProbe { name, label, role: probe.role, quantities })
}

/// The clock as a plan holds it.
pub(crate) fn clock(scope: Scope) -> PlannedProbe {
    plan(CLOCK, None, scope).expect("the clock measures any subject")
}

/// Checks that a planned probe can run on this machine.
pub(crate) fn check(name: &str) -> Result<(), Error> {
    find(name).map_or(Ok(()), |probe| (probe.check)()).map_err(|advice| Error::Probe { advice })
}

/// What a probe is unless its own file says otherwise.
const USUAL: Probe = Probe {
    name: "",
    role: Role::Timing,
    flag: None,
    describe: |_| "",
    has_functions: |_| false,
    quantities: |_, _| None,
    check: || Ok(()),
    measure: |_, _, _| Err(io::ErrorKind::Unsupported.into()),
};

/// The reading of a run that was to print a number, with that number put in its place by `keep`.
fn with_printed(
    Outcome { mut reading, printed, .. }: Outcome,
    example: &str,
    keep: fn(&mut Reading, f64),
) -> Reply {
    match printed {
        _ if reading.status != Status::Ok => {}
        Some(number) => keep(&mut reading, number),
        None => {
            let detail = format!("it printed no line like `{example}`\n{}", reading.detail);
            reading = Reading::ended(Status::Failed, detail.trim_end());
        }
    }
    reading.into()
}
