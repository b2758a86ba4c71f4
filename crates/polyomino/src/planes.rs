//! Turns "add up the points, unless a cell is occupied" into plain sums of small numbers.
//!
//! An occupied cell is given a penalty so large that any sum which includes one falls below every
//! legal sum. Where the numbers would then be too large for a variant's arithmetic, the points are
//! written in base 2^bits with digits of either sign, and each digit makes a *plane* that is summed
//! on its own. The penalty goes in the top plane. With enough planes the top digits are all zero
//! and the penalty is 1, so that plane simply counts occupied cells.

use crate::board::OCCUPIED;
use crate::instance::Instance;

/// The total of an offset that covers an occupied cell, once planes are joined.
const ILLEGAL: i64 = i64::MIN;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Planes {
    pub count: usize,
    bits: u32,
    /// The least and the greatest digit of a free cell in the top plane.
    pub top_range: [i64; 2],
    /// The least and the greatest legal sum in the top plane.
    pub legal: [i64; 2],
    /// What an occupied cell takes from a sum in the top plane; 0 if there is none.
    pub penalty: i64,
}

impl Planes {
    /// The least legal total after [`Planes::join`].
    pub(crate) const JOINED_FLOOR: i64 = ILLEGAL + 1;
    /// So many bits that the lowest digit is a cell's whole value.
    pub(crate) const WHOLE: u32 = 32;

    pub(crate) fn new(instance: &Instance, count: usize, bits: u32) -> Self {
        let top = |points: i32| (1..count).fold(points.into(), |rest, _| carry(rest, bits));
        let top_range = instance.board.range.map(top);
        let legal = top_range.map(|digit| digit * instance.piece().size() as i64);
        let penalty = if instance.board.occupied == 0 { 0 } else { legal[1] - legal[0] + 1 };
        Self { count, bits, top_range, legal, penalty }
    }

    /// Writes one plane's values for a row of cells.
    #[inline(always)]
    pub(crate) fn fill<T: Copy>(
        &self,
        plane: usize,
        cells: &[i32],
        out: &mut [T],
        convert: impl Fn(i64) -> T,
    ) {
        let (bits, is_top) = (self.bits, plane + 1 == self.count);
        let occupied = convert(if is_top { -self.penalty } else { 0 });
        if self.count == 1 {
            for (out, &cell) in out.iter_mut().zip(cells) {
                let points = convert(cell.into());
                *out = if cell == OCCUPIED { occupied } else { points };
            }
            return;
        }
        for (out, &cell) in out.iter_mut().zip(cells) {
            let rest = (0..plane).fold(cell.into(), |rest, _| carry(rest, bits));
            let digit = convert(if is_top { rest } else { rest - (carry(rest, bits) << bits) });
            *out = if cell == OCCUPIED { occupied } else { digit };
        }
    }

    /// Brings one plane's sums into the totals. Planes must come from the top down.
    #[inline(always)]
    pub(crate) fn join(&self, plane: usize, sums: impl Iterator<Item = i64>, totals: &mut [i64]) {
        let (floor, bits) = (self.legal[0], self.bits);
        if plane + 1 == self.count {
            for (total, sum) in totals.iter_mut().zip(sums) {
                *total = if sum < floor { ILLEGAL } else { sum };
            }
        } else {
            for (total, sum) in totals.iter_mut().zip(sums) {
                *total = if *total == ILLEGAL { ILLEGAL } else { (*total << bits) + sum };
            }
        }
    }
}

/// What is left for the higher planes, once a digit within ±2^(bits-1) is taken off.
#[inline(always)]
fn carry(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1))) >> bits
}
