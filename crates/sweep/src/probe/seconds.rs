//! The time that a command prints for its own hot part.

use std::io;
use std::path::Path;

use thetalab_results::Metric;
use thetalab_results::internal::Quantity;

use super::{Flag, Probe, USUAL, with_printed};
use crate::process::message::{Reply, Request};
use crate::subject::{How, Scope, Subject};

const HELP: &str = "The commands time their own hot part and print a line like `seconds=0.012`. \
    --seconds=LABEL looks for another word";

inventory::submit!(Probe {
    name: "seconds",
    flag: Some(Flag { help: HELP, label: Some("seconds") }),
    describe: |_| "Each run prints the time of its own hot part",
    quantities,
    measure,
    ..USUAL
});

fn quantities(scope: Scope, _label: &str) -> Option<Vec<Quantity>> {
    let quantities = vec![Quantity::usual(&Metric::Seconds), Quantity::process_memory()];
    (scope == Scope::Process).then_some(quantities)
}

fn measure(subject: &mut dyn Subject, request: &Request, scratch: &Path) -> io::Result<Reply> {
    let outcome = subject.run(request, &How::new("time", scratch))?;
    let example = format!("{}=0.012", request.label.as_deref().unwrap_or_default());
    Ok(with_printed(outcome, &example, |reading, seconds| {
        // The system's accounts are of the whole process.
        (reading.seconds, reading.tallies) = (Some(seconds), Vec::new());
    }))
}
