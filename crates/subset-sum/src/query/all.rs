//! Every solution, by splitting the rest round each one found (as Lawler, 1972, ranks solutions).
//!
//! Another solution either lacks one of this one's k items, and then there is a first that it
//! lacks, or it has them all and more. That makes k + 1 smaller instances with no solution in
//! common, so each solution listed costs at most k + 1 exact questions.

use super::{Solved, Solver};
use crate::positive::positions;
use crate::{Error, Instance};

/// A solution, and the part of the search that it was found in.
struct Found {
    goal: usize,
    /// The solution that the part was split from, and the item left out of it, if any.
    origin: Option<(usize, Option<usize>)>,
    /// The items that the whole part has.
    fixed: Vec<usize>,
    /// Whether the whole part has more than those.
    must_add: bool,
    /// The solution's other items.
    chosen: Vec<usize>,
}

/// Up to `limit` solutions of the goals, and whether there are more.
pub(super) fn list(
    goals: Vec<Solved>,
    limit: usize,
    solver: &mut Solver,
) -> Result<(Vec<Vec<usize>>, bool), Error> {
    let mut found = Vec::new();
    for (goal, (instance, subset)) in goals.iter().enumerate() {
        // Where both groups of a split are solutions, the one with the first item stands for it.
        let fixed = Vec::from_iter(instance.has_mirrored_solutions().then_some(0));
        let chosen = match subset.strip_prefix(&fixed[..]) {
            Some(chosen) => Some(chosen.to_vec()),
            None => complete(instance, &fixed, &[], false, solver)?,
        };
        found.extend(chosen.map(|chosen| Found {
            goal,
            origin: None,
            fixed,
            must_add: false,
            chosen,
        }));
    }

    // Breadth first: the parts with the most items free are the likeliest to have a solution.
    let mut parent = 0;
    while parent < found.len() && found.len() <= limit {
        let goal = found[parent].goal;
        let mut left_out = left_out_of(&found, parent);
        for kept in 0..=found[parent].chosen.len() {
            if found.len() > limit {
                break;
            }
            let Found { fixed, must_add, chosen, .. } = &found[parent];
            let (fixed, lacked) = ([fixed, &chosen[..kept]].concat(), chosen.get(kept).copied());
            let must_add = lacked.is_none() || (*must_add && kept == 0);
            left_out.extend(lacked);
            let chosen = complete(&goals[goal].0, &fixed, &left_out, must_add, solver)?;
            left_out.pop_if(|_| lacked.is_some());
            let origin = Some((parent, lacked));
            found.extend(chosen.map(|chosen| Found { goal, origin, fixed, must_add, chosen }));
        }
        parent += 1;
    }

    let more = found.len() > limit;
    let subsets = found.into_iter().take(limit).map(|Found { mut fixed, chosen, .. }| {
        fixed.extend(chosen);
        fixed.sort_unstable();
        fixed
    });
    Ok((subsets.collect(), more))
}

/// The items that no solution in this one's part has.
fn left_out_of(found: &[Found], solution: usize) -> Vec<usize> {
    let origins =
        std::iter::successors(found[solution].origin, |&(parent, _)| found[parent].origin);
    origins.filter_map(|(_, lacked)| lacked).collect()
}

/// Items to add to `fixed`, at least one if `must_add`, that solve the goal without `left_out`.
fn complete(
    goal: &Instance,
    fixed: &[usize],
    left_out: &[usize],
    must_add: bool,
    solver: &mut Solver,
) -> Result<Option<Vec<usize>>, Error> {
    let mut is_free = vec![true; goal.items().len()];
    fixed.iter().chain(left_out).for_each(|&index| is_free[index] = false);
    let free = positions(&is_free);
    let Some(mut rest) = goal.remainder(fixed, &free) else { return Ok(None) };
    if must_add {
        rest = rest.non_empty();
    }
    let picked = solver.solve(&rest)?.indices;
    Ok(picked.map(|picked| picked.into_iter().map(|position| free[position]).collect()))
}
