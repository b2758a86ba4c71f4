//! The items that a short subset could have.
//!
//! A long list with a small target, or with few different values, has only a few of them.

/// A subset of more items than this is not short.
pub(super) const MOST_ITEMS: usize = 48;

/// If a short subset makes the target, some of these values do, and no more of them.
pub(super) struct Shortlist {
    /// In increasing order.
    pub values: Vec<i128>,
    /// Each value's position among the items.
    pub origins: Vec<usize>,
    pub target: i128,
    /// No fewer values make the target. It is at least 1.
    pub fewest: usize,
}

impl Shortlist {
    /// `None` if there is plainly no short subset, other than the empty one.
    pub(crate) fn new(items: &[i128], target: i128) -> Option<Self> {
        // A short subset has an item that makes at least this part of the target.
        let part = target.unsigned_abs().div_ceil(MOST_ITEMS as u128) as i128;
        let has_large = match target.signum() {
            1 => items.iter().any(|&item| item >= part),
            -1 => items.iter().any(|&item| item <= -part),
            _ => true,
        };
        if !has_large {
            return None;
        }
        // The items of one sign can add up to no more than those of the other can take back.
        let positive_room = target - items.iter().map(|&item| item.min(0)).sum::<i128>();
        let negative_room = items.iter().map(|&item| item.max(0)).sum::<i128>() - target;
        let room = |item: i128| if item > 0 { positive_room } else { negative_room };
        let fits =
            |&(item, _): &(i128, usize)| item.abs() <= room(item) && (item != 0 || target == 0);
        let mut fitting = Vec::from_iter(items.iter().copied().zip(0..).filter(fits));
        fitting.sort_by_key(|&(item, _)| item);

        let useful = fitting.chunk_by(|a, b| a.0 == b.0).flat_map(|equal| {
            let (item, copies) = (equal[0].0, 1..=equal.len().min(MOST_ITEMS));
            let fit = copies.take_while(|&copies| item.abs() * copies as i128 <= room(item));
            &equal[..fit.count()]
        });
        let (values, origins): (Vec<i128>, Vec<usize>) = useful.copied().unzip();
        let fewest = fewest_to_reach(&values, target)?;
        Some(Self { values, origins, target, fewest })
    }
}

/// How many of the increasing values it takes to get as far as the target, if a short subset can.
fn fewest_to_reach(sorted: &[i128], target: i128) -> Option<usize> {
    let mut sum = 0;
    (1..=MOST_ITEMS.min(sorted.len())).find(|&count| {
        sum += if target < 0 { -sorted[count - 1] } else { sorted[sorted.len() - count] };
        sum >= target.abs()
    })
}
