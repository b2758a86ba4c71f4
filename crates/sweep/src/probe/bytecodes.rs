//! The bytecodes that one call runs, by function. Most work in C is not seen, so they are a lower bound.

use thetalab_growth::Kind;
use thetalab_results::internal::{Quantity, Role};
use thetalab_results::{Metric, Unit};

use super::{BYTECODES, Probe, USUAL};
use crate::process::message::Reply;
use crate::subject::{How, Outcome, Scope};

const METHOD: &str = "The interpreter's steps in one call. Of work in C, only that of sorts, heaps and bisections is among them.";

inventory::submit!(Probe {
    name: BYTECODES,
    role: Role::PartialCounting,
    has_functions: |_| true,
    quantities: |scope, _| {
        let count = Quantity::new(Metric::tally(BYTECODES), BYTECODES, Unit::Count, Kind::Counts);
        (scope == Scope::Call).then(|| vec![count.method(METHOD)])
    },
    measure: |subject, request, scratch| {
        let Outcome { reading, functions, .. } =
            subject.run(request, &How::new(BYTECODES, scratch))?;
        Ok(Reply { functions, ..reading.into() })
    },
    ..USUAL
});
