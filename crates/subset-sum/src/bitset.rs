//! Subset sum in one row of bits.
//!
//! - Idea: adding an item is `row |= row << w`, which does 64 sums a word. To find the subset
//!   without keeping the rows, see how the target splits between the two halves of the items, and
//!   recurse on each, as Hirschberg (1975) does for alignments.
//! - Recurrence: `C(n, T) = nT/64 + C(n/2, t) + C(n/2, T - t)`, at most `2nT/64` in all.
//! - Ticks: one a word. Stores: two bits a sum.
//! - Tested: answers against `brute-force` and `row`, with every instruction set.

use thetalab_meter::internal::InstructionSet;

use crate::Meter;
use crate::bit_row::BitRow;
use crate::cost::Cost;

pub(crate) fn cost(items: usize, target: u128) -> Cost {
    let words = (target / 64 + 1) as f64;
    Cost { steps: (0.3 * items as f64 + 4.0) * words, bytes: 16.0 * words }
}

pub(crate) fn find(
    weights: &[u128],
    target: usize,
    instruction_set: InstructionSet,
    meter: &mut impl Meter,
) -> Option<Vec<usize>> {
    match weights {
        _ if target == 0 => return Some(Vec::new()),
        [] => return None,
        &[only] => return (only == target as u128).then(|| vec![0]),
        _ => {}
    }
    let (front, back) = weights.split_at(weights.len() / 2);
    let share = {
        let front_sums = BitRow::of(front, target, instruction_set, meter);
        let back_sums = BitRow::of(back, target, instruction_set, meter);
        front_sums.meet(&back_sums, target, meter)?
    };
    let mut picked = find(front, share, instruction_set, meter)?;
    let rest = find(back, target - share, instruction_set, meter)?;
    picked.extend(rest.into_iter().map(|position| front.len() + position));
    Some(picked)
}
