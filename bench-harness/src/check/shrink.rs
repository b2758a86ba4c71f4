//! Makes a counterexample as simple as it can be.

use thetalab_results::Status;

use super::reference::Reference;
use super::trial::{Counterexample, Solver};
use crate::failure::Failure;

const MOST_RUNS: usize = 2000;
/// Each of these costs the whole timeout.
const MOST_HANGS: usize = 6;

/// Takes simpler inputs for as long as one fails in the same way.
pub fn shrink<R: Reference>(
    solver: &Solver<R>,
    mut smallest: Counterexample<R::Input>,
) -> Result<Counterexample<R::Input>, Failure> {
    let mut steps = solver.reference.simpler(&smallest.input);
    // A step that did not work seldom does right after the next, so the steps go round in turn.
    let (mut next, mut misses, mut hangs) = (0, 0, 0);
    for _ in 0..MOST_RUNS {
        if misses == steps.len() || hangs == MOST_HANGS {
            break;
        }
        next %= steps.len();
        let found = solver.try_on(&steps[next])?;
        hangs += usize::from(found.as_ref().is_some_and(|it| it.status == Status::Timeout));
        match found.filter(|found| found.status == smallest.status) {
            Some(found) => {
                (steps, smallest, misses) = (solver.reference.simpler(&found.input), found, 0)
            }
            None => (next, misses) = (next + 1, misses + 1),
        }
    }
    Ok(smallest)
}
