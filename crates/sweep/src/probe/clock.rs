//! The clock: the time of one call, or the time and the peak memory of a whole process.

use thetalab_results::Metric;
use thetalab_results::internal::Quantity;

use super::{CLOCK, Flag, Probe, USUAL};
use crate::subject::{How, Scope};

inventory::submit!(Probe {
    name: CLOCK,
    flag: Some(Flag { help: "Let the clock alone decide, and count nothing", label: None }),
    describe: |scope| match scope {
        Scope::Process => "Each run is a whole process",
        Scope::Call | Scope::Metered => "Each run times one call, from the state after loading",
    },
    quantities: |scope, _| {
        Some(match scope {
            Scope::Process => vec![Quantity::process_time(), Quantity::process_memory()],
            Scope::Call | Scope::Metered => vec![Quantity::usual(&Metric::Seconds)],
        })
    },
    measure: |subject, request, scratch| {
        Ok(subject.run(request, &How::new("time", scratch))?.reading.into())
    },
    ..USUAL
});
