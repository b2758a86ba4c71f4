//! The meter of Rust code: its operations and tallies, with its peak heap and stack.

use thetalab_results::Metric;
use thetalab_results::internal::{Quantity, Role};

use super::{OPERATIONS, Probe, USUAL};
use crate::subject::{How, Scope};

inventory::submit!(Probe {
    name: OPERATIONS,
    role: Role::Counting,
    quantities: |scope, _| {
        let metrics = [Metric::Operations, Metric::Space];
        (scope == Scope::Metered).then(|| metrics.iter().map(Quantity::usual).collect())
    },
    measure: |subject, request, scratch| {
        Ok(subject.run(request, &How::new("operations", scratch))?.reading.into())
    },
    ..USUAL
});
