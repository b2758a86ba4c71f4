//! Looks for a short subset before any other.
//!
//! A long list makes a payment in countless ways, nearly all of them with hundreds of items. The
//! way that a person is looking for has few. That is worth a moment, but not many times what any
//! subset would take to find.

use super::CORE_STEPS_PER_ITEM;
use super::few::{self, Few};
use super::join::Core;
use super::neighbours;
use super::search::Search;
use super::shortlist::{MOST_ITEMS, Shortlist};
use crate::cost::subsets;
use crate::positive::Positive;
use crate::{Answer, Meter, balancing, bitset};

/// Every subset of up to this many items is tried, as far as the steps allow.
const HANDFUL: usize = 8;
/// The steps for one count are about those of meeting in the middle, within these bounds.
const STEPS: (f64, f64) = (2e4, 5e7);
/// Then cores are tried for counts this much larger.
const MORE_ITEMS: [usize; 6] = [0, 1, 2, 4, 8, 16];
const CORE: Core = Core { bits: 26 };
/// With fewer items no subset is long.
const SHORTEST_LIST: usize = 48;
/// With more items the cores are too slow to build, so they are built from a sample.
const LARGEST_SAMPLE: usize = 200_000;

/// Nobody notices a millisecond, so this many steps are allowed however quick a table would be.
const UNNOTICED_STEPS: f64 = 1e6;
/// Beyond that, a short subset is worth this many times the steps of a table.
const WORTH_IN_TABLES: f64 = 2.0;
/// Where subsets are plentiful, balancing finds one within about this many rows.
const LIKELY_ROWS: usize = 64;

/// `items` is the length of the whole list.
pub(super) fn find<M: Meter>(
    items: usize,
    few: &mut Few,
    search: &mut Search<M>,
) -> Option<Answer> {
    let allowance = UNNOTICED_STEPS.max(WORTH_IN_TABLES * table_steps(&few.shortlist));
    let steps = (16.0 * subsets(items / 2)).clamp(STEPS.0, STEPS.1).min(allowance);
    if let Some(indices) = few.advance(HANDFUL, steps, search) {
        return Some(Answer::new(Some(indices), few::NAME));
    }
    if items < SHORTEST_LIST {
        return None;
    }
    let Shortlist { values, origins, target, .. } = &few.shortlist;
    let affordable = allowance / (CORE_STEPS_PER_ITEM * MORE_ITEMS.len() as f64);
    let stride = values.len().div_ceil(LARGEST_SAMPLE.min(affordable as usize));
    let sample = Vec::from_iter(values.iter().copied().step_by(stride));
    // Where a good part of the list is needed anyway, one subset is as short as another.
    let most = MOST_ITEMS.min(items / 4);
    let counts = MORE_ITEMS.into_iter().map(|more| few.next_count() + more);
    counts.filter(|&count| count <= most).find_map(|count| {
        let raised = Positive::above_least(&sample, *target, count).ok()??;
        let picked = neighbours::find(&raised.weights, raised.target, count, CORE, search)?;
        let indices = picked.into_iter().map(|position| origins[position * stride]);
        Some(Answer::new(Some(indices.collect()), neighbours::NAME))
    })
}

/// About what the quicker of `bitset` and `balancing` takes to find any subset.
fn table_steps(Shortlist { values, target, .. }: &Shortlist) -> f64 {
    let Some(Positive { weights, target, .. }) = Positive::new(values, *target) else { return 0.0 };
    let largest = weights.iter().copied().max().unwrap_or(0);
    let likely_rows = [largest; LIKELY_ROWS];
    bitset::cost(weights.len(), target).steps.min(balancing::cost(&likely_rows).steps)
}
