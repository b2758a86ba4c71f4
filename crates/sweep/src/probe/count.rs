//! The operations that a command counts and prints, with its time and memory beside them.

use std::io;
use std::path::Path;

use thetalab_growth::Kind;
use thetalab_results::internal::Quantity;
use thetalab_results::{Metric, Unit};

use super::{Flag, Probe, USUAL, with_printed};
use crate::process::message::{Reply, Request};
use crate::subject::{How, Scope, Subject};

const HELP: &str = "The commands print their own operation count, in a line like `operations=123`. \
    --count=LABEL looks for another word";

inventory::submit!(Probe {
    name: "count",
    flag: Some(Flag { help: HELP, label: Some("operations") }),
    describe: |_| "Each run is a whole process",
    quantities,
    measure,
    ..USUAL
});

fn quantities(scope: Scope, label: &str) -> Option<Vec<Quantity>> {
    let count = Quantity::new(Metric::Operations, label, Unit::Count, Kind::Counts)
        .method("As the command itself reports them.");
    let quantities = vec![count, Quantity::process_time(), Quantity::process_memory()];
    (scope == Scope::Process).then_some(quantities)
}

fn measure(subject: &mut dyn Subject, request: &Request, scratch: &Path) -> io::Result<Reply> {
    let outcome = subject.run(request, &How::new("time", scratch))?;
    let example = format!("{}=123", request.label.as_deref().unwrap_or_default());
    Ok(with_printed(outcome, &example, |reading, count| reading.operations = Some(count)))
}
