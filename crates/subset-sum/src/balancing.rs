//! Subset sum by balancing (Pisinger, *Linear time algorithms for knapsack problems with bounded
//! weights*, 1999).
//!
//! - Idea: take items in order while they fit. Any solution is reached from there by adding a
//!   later item when at or under the target and removing an earlier one when over it, so only the
//!   `2W` sums around the target matter.
//! - Recurrence: `K(i, s)` is the longest prefix still untouched in a filling of sum `s` that has
//!   considered `i` later items. Adding: `K(i, s + w_i) ≥ K(i-1, s)`. Removing: `K(i, s - w_j) ≥ j`
//!   for `K(i-1, s) ≤ j < K(i, s)`. `K` only grows with `i`, so each `(s, j)` is removed once.
//! - Ticks: one a cell copied, addition or removal. Stores: one row to decide, and every row for
//!   the trace-back.
//! - Tested: answers against `brute-force` and `row`.

use crate::Meter;
use crate::cost::Cost;
use crate::positive::positions;

/// One more than the length of the untouched prefix, or 0 for a sum not reached.
type Prefix = u32;

pub(crate) fn cost(weights: &[u128]) -> Cost {
    let cells = (weights.len() + 3) as f64 * 2.0 * *weights.iter().max().unwrap_or(&0) as f64;
    Cost { steps: 1.5 * cells, bytes: size_of::<Prefix>() as f64 * cells }
}

pub(crate) fn find(weights: &[u128], target: u128, meter: &mut impl Meter) -> Option<Vec<usize>> {
    let weights: Vec<usize> = weights.iter().map(|&weight| weight as usize).collect();
    let (mut fitting, mut room) = (0, target);
    while let Some(left) = weights.get(fitting).and_then(|&weight| room.checked_sub(weight as u128))
    {
        (fitting, room) = (fitting + 1, left);
    }
    if room == 0 || fitting == weights.len() {
        return (room == 0).then(|| (0..fitting).collect());
    }

    // Column `goal` is the target; the columns run from `target - W + 1` to `target + W`.
    let largest = *weights.iter().max()?;
    let goal = largest - 1;
    let mut first_row: Vec<Prefix> = vec![0; 2 * largest];
    first_row[goal - room as usize] = fitting as Prefix + 1;

    // Two rows decide. Only then are rows kept, and only as many as the trace-back needs.
    let later = &weights[fitting..];
    let (mut above, mut row) = (first_row.clone(), first_row.clone());
    let last = later.iter().position(|&added| {
        std::mem::swap(&mut above, &mut row);
        fill_row(&mut row, &above, added, &weights, meter);
        row[goal] > 0
    })?;
    let mut rows = vec![first_row];
    for (done, &added) in later[..=last].iter().enumerate() {
        fill_row(&mut row, &rows[done], added, &weights, meter);
        rows.push(row.clone());
    }
    Some(trace(&rows, &weights, fitting, goal))
}

fn fill_row(
    row: &mut [Prefix],
    above: &[Prefix],
    added: usize,
    weights: &[usize],
    meter: &mut impl Meter,
) {
    let over = above.len() / 2;
    row.copy_from_slice(above);
    for (cell, &before) in row[added..].iter_mut().zip(&above[..over]) {
        *cell = before.max(*cell);
    }
    meter.add((above.len() + over) as u64);
    for column in (over..over + added).rev() {
        meter.tick();
        for prefix in above[column].max(1)..row[column] {
            meter.tick();
            let cell = &mut row[column - weights[prefix as usize - 1]];
            *cell = prefix.max(*cell);
        }
    }
}

/// Undoes the steps that led to column `goal` of the last row.
fn trace(rows: &[Vec<Prefix>], weights: &[usize], fitting: usize, goal: usize) -> Vec<usize> {
    let mut inside: Vec<bool> = (0..weights.len()).map(|item| item < fitting).collect();
    let (mut row, mut column) = (rows.len() - 1, goal);
    while row > 0 {
        let prefix = rows[row][column];
        let added = fitting + row - 1;
        let before_adding = column.checked_sub(weights[added]).filter(|&before| before <= goal);
        if rows[row - 1][column] == prefix {
            row -= 1;
        } else if let Some(before) = before_adding.filter(|&before| rows[row - 1][before] == prefix)
        {
            inside[added] = true;
            (row, column) = (row - 1, before);
        } else {
            inside[prefix as usize - 1] = false;
            column += weights[prefix as usize - 1];
        }
    }
    positions(&inside)
}
