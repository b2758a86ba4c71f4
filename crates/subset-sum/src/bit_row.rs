//! A set of sums, one bit each, and the vector kernel that adds an item to it.

use fearless_simd::{dispatch, prelude::*};
use thetalab_meter::internal::InstructionSet;

use crate::Meter;

/// The sums, up to a limit, of the subsets of the weights added so far.
pub(crate) struct BitRow {
    words: Vec<u64>,
    limit: usize,
    /// No sum is above this.
    highest: usize,
    instruction_set: InstructionSet,
}

impl BitRow {
    /// Holds only the empty sum.
    pub(crate) fn new(limit: usize, instruction_set: InstructionSet) -> Self {
        let mut words = vec![0; limit / 64 + 1];
        thetalab_meter::internal::prefer_huge_pages(&words);
        words[0] = 1;
        Self { words, limit, highest: 0, instruction_set }
    }

    /// The sums of all of `weights`.
    pub(crate) fn of(
        weights: &[u128],
        limit: usize,
        instruction_set: InstructionSet,
        meter: &mut impl Meter,
    ) -> Self {
        let mut row = Self::new(limit, instruction_set);
        weights.iter().for_each(|&weight| row.add(weight, meter));
        row
    }

    /// `row |= row << weight`, at one tick a word.
    pub(crate) fn add(&mut self, weight: u128, meter: &mut impl Meter) {
        if weight > self.limit as u128 {
            return;
        }
        let weight = weight as usize;
        self.highest = self.limit.min(self.highest + weight);
        let words = &mut self.words[..=self.highest / 64];
        dispatch!(self.instruction_set.level(), simd => or_shifted(simd, words, weight));
        meter.add((words.len() - weight / 64) as u64);
    }

    pub(crate) fn contains(&self, sum: usize) -> bool {
        sum <= self.limit && self.words[sum / 64] >> (sum % 64) & 1 == 1
    }

    /// A sum of this row that makes `total` with a sum of `other`.
    pub(crate) fn meet(&self, other: &Self, total: usize, meter: &mut impl Meter) -> Option<usize> {
        let lowest = total.saturating_sub(other.highest);
        (lowest / 64..=self.highest.min(total) / 64).find_map(|word| {
            meter.tick();
            let common = self.words[word] & other.downwards_from(total - 64 * word);
            (common != 0).then(|| 64 * word + common.trailing_zeros() as usize)
        })
    }

    /// How many of the sums from `start` to just before `end` are present.
    pub(crate) fn count(&self, start: usize, end: usize) -> usize {
        let ones = |from: usize| {
            let length = (end - from).min(64);
            (self.downwards_from(from + length - 1) << (64 - length)).count_ones() as usize
        };
        (start..end).step_by(64).map(ones).sum()
    }

    /// Bit `i` tells whether `top - i` is present.
    fn downwards_from(&self, top: usize) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        let pair = word(top / 64) << 64 | word((top / 64).wrapping_sub(1));
        ((pair >> (top % 64 + 1)) as u64).reverse_bits()
    }
}

/// Works from the top down, so that every word is read before it is written.
#[inline(always)]
fn or_shifted<S: Simd>(simd: S, words: &mut [u64], shift: usize) {
    let lanes = S::u64s::LEN;
    let (skip, bits) = (shift / 64, (shift % 64) as u32);
    // The carry is shifted in two steps, since a shift by 64 is not defined.
    let one_word = |words: &mut [u64], at: usize| {
        let carry = if at > skip { words[at - skip - 1] >> 1 >> (63 - bits) } else { 0 };
        words[at] |= words[at - skip] << bits | carry;
    };
    let mut end = words.len();
    // A store that straddles two cache lines costs double.
    while end > skip && !words[end..].as_ptr().addr().is_multiple_of(8 * lanes) {
        end -= 1;
        one_word(words, end);
    }
    while end > skip + lanes {
        end -= lanes;
        let source = &words[end - skip - 1..][..lanes + 1];
        let carry = S::u64s::from_slice(simd, &source[..lanes]) >> 1 >> (63 - bits);
        let shifted = S::u64s::from_slice(simd, &source[1..]) << bits | carry;
        let target = &mut words[end..][..lanes];
        (S::u64s::from_slice(simd, target) | shifted).store_slice(target);
    }
    (skip..end).rev().for_each(|at| one_word(words, at));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::NoMeter;

    #[test]
    fn every_instruction_set_matches_plain_booleans_at_word_and_lane_edges() {
        for instruction_set in InstructionSet::available() {
            for limit in [0, 63, 64, 65, 511, 512, 513, 1100, 5000] {
                let mut row = BitRow::new(limit, instruction_set);
                let mut plain = vec![false; limit + 1];
                plain[0] = true;
                for weight in [1023, 512, 64, 2000, 0, 63, 513, 65, 1, 511, 128] {
                    row.add(weight as u128, &mut NoMeter);
                    (weight..=limit).rev().for_each(|sum| plain[sum] |= plain[sum - weight]);
                    assert!((0..=limit).all(|sum| row.contains(sum) == plain[sum]));
                    let present = plain[limit / 3..].iter().filter(|&&is| is).count();
                    assert_eq!(row.count(limit / 3, limit + 1), present);
                }
            }
        }
    }
}
