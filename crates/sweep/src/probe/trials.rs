//! A batch of quick calls, for the search for the worst case. It is in no plan, and makes no rows.

use super::{Probe, TRIALS, USUAL};
use crate::subject::{How, Scope};

inventory::submit!(Probe {
    name: TRIALS,
    quantities: |scope, _| (scope == Scope::Call).then(Vec::new),
    measure: |subject, request, scratch| {
        Ok(subject.run(request, &How::new(TRIALS, scratch))?.reading.into())
    },
    ..USUAL
});
