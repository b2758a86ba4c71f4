//! Looks for a short subset before any other.
//!
//! A long list makes a payment in countless ways, nearly all of them with hundreds of items. The
//! way that a person is looking for has few.

use super::few::{self, Few};
use super::join::Core;
use super::neighbours;
use super::search::Search;
use crate::cost::subsets;
use crate::positive::Positive;
use crate::{Answer, Meter};

/// Every subset of up to this many items is tried, as far as the steps allow.
const HANDFUL: usize = 8;
/// The steps for one count are about those of meeting in the middle, within these bounds.
const STEPS: (f64, f64) = (2e4, 5e7);
/// Then cores are tried for counts this much larger, up to a limit.
const MORE_ITEMS: [usize; 6] = [0, 1, 2, 4, 8, 16];
const MOST_ITEMS: usize = 48;
const CORE: Core = Core { bits: 26 };
/// With fewer items no subset is long, and with more the cores are too slow to build.
const LIST_LENGTHS: std::ops::RangeInclusive<usize> = 48..=200_000;

pub(super) fn find<M: Meter>(
    items: &[i128],
    target: i128,
    few: &mut Few,
    search: &mut Search<M>,
) -> Option<Answer> {
    let steps = (16.0 * subsets(items.len() / 2)).clamp(STEPS.0, STEPS.1);
    if let Some(indices) = few.advance(HANDFUL, steps, search) {
        return Some(Answer::new(Some(indices), few::NAME));
    }
    // Where a good part of the list is needed anyway, one subset is as short as another.
    let most = MOST_ITEMS.min(items.len() / 4);
    let counts = MORE_ITEMS.into_iter().map(|more| few.next_count().saturating_add(more));
    counts.filter(|&count| count <= most && LIST_LENGTHS.contains(&items.len())).find_map(|count| {
        let raised = Positive::above_least(items, target, count).ok()??;
        let picked = neighbours::find(&raised.weights, raised.target, count, CORE, search)?;
        Some(Answer::new(Some(picked), neighbours::NAME))
    })
}
