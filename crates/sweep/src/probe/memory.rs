//! Peak memory, in a run of its own, for where the deciding probe cannot see it or would be slowed by it.

use std::io;
use std::path::Path;

use thetalab_results::Metric;
use thetalab_results::internal::{Quantity, Role};

use super::{MEMORY, Probe, USUAL};
use crate::process::message::{Reply, Request};
use crate::subject::{How, Scope, Subject};

inventory::submit!(Probe { name: MEMORY, role: Role::Companion, quantities, measure, ..USUAL });

fn quantities(scope: Scope, _label: &str) -> Option<Vec<Quantity>> {
    let method = "Peak memory that the call needs, apart from the input.";
    match scope {
        Scope::Process => Some(vec![Quantity::process_memory()]),
        Scope::Call => Some(vec![Quantity::usual(&Metric::Space).method(method)]),
        Scope::Metered => None,
    }
}

fn measure(subject: &mut dyn Subject, request: &Request, scratch: &Path) -> io::Result<Reply> {
    let mut reading = subject.run(request, &How::new("memory", scratch))?.reading;
    (reading.seconds, reading.tallies) = (None, Vec::new());
    Ok(reading.into())
}
