//! The time of each function within one call, by the profiler of the function's own language.

use thetalab_results::internal::Role;

use super::{PROFILE, Probe, USUAL};
use crate::process::message::Reply;
use crate::subject::{How, Outcome, Scope};

inventory::submit!(Probe {
    name: PROFILE,
    role: Role::Profiling,
    has_functions: |_| true,
    quantities: |scope, _| (scope == Scope::Call).then(Vec::new),
    measure: |subject, request, scratch| {
        let Outcome { reading, functions, .. } =
            subject.run(request, &How::new("profile", scratch))?;
        Ok(Reply { functions, ..reading.into() })
    },
    ..USUAL
});
