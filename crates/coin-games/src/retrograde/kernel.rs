//! The vector loops. A block first gathers its wins, then turns them into losses in place.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::plan::{FarMove, Lift, Plan, Reach};
use crate::Meter;

/// Fills slab `number` and counts its losses. `solved` has the slab that each of [`Plan::top_parts`]
/// leads to, where it is legal.
#[inline(always)]
pub(crate) fn solve_slab<S: Simd>(
    simd: S,
    plan: &Plan,
    number: usize,
    slab: &mut [u8],
    solved: &[&[u8]],
    meter: &mut impl Meter,
) -> u64 {
    let blocks = slab.len() / plan.block_bytes;
    let mut losses = 0;
    for place in 0..blocks {
        let (earlier, rest) = slab.split_at_mut(place * plan.block_bytes);
        let (block, own) = (&mut rest[..plan.block_bytes], number * blocks + place);
        let is_legal = |reach: Reach| own & reach.blocks == reach.blocks;
        let lost_after = |reach: Reach| {
            let home = reach.top_part.map_or(&*earlier, |part| solved[part]);
            let place = (own - reach.blocks) & (blocks - 1);
            &home[place * plan.block_bytes..][..plan.block_bytes]
        };
        let legal = plan.whole_blocks.iter().copied().filter(|&reach| is_legal(reach));
        let sources: SmallVec<[_; 64]> = legal.map(lost_after).collect();
        merge_blocks(simd, &sources, block, meter);
        if own == 0 {
            mark_empty_board(plan, block);
        }
        for far in plan.far.iter().filter(|far| is_legal(far.reach)) {
            apply_far_move(simd, plan, far, lost_after(far.reach), block, meter);
        }
        finish_block(simd, plan, block, meter);
        for word in block.as_chunks().0 {
            losses += u64::from(u64::from_ne_bytes(*word).count_ones());
        }
    }
    losses
}

/// Marks as won the empty board, if the rule says so, and the part of a lone vector that a tiny
/// position does not use.
fn mark_empty_board(plan: &Plan, block: &mut [u8]) {
    block[0] = plan.rule.empty_board_wins().into();
    for unused in 1 << plan.position.len().min(31)..8 * block.len() {
        block[unused / 8] |= 1 << (unused % 8);
    }
}

/// Sets `won` to the OR of whole blocks. Reading them side by side keeps many loads from main memory
/// in flight, and writing before reading spares a fresh page its second fault.
#[inline(always)]
fn merge_blocks<S: Simd>(simd: S, lost: &[&[u8]], won: &mut [u8], meter: &mut impl Meter) {
    const VECTORS: usize = 8;
    let stride = VECTORS * S::u8s::LEN;
    for (number, won) in won.chunks_exact_mut(stride).enumerate() {
        let mut marks = [S::u8s::splat(simd, 0); VECTORS];
        for block in lost {
            let lost = &block[number * stride..][..stride];
            for (vector, marks) in marks.iter_mut().enumerate() {
                *marks |= load(simd, lost, vector * S::u8s::LEN);
            }
            meter.add(VECTORS as u64 * words::<S>());
        }
        for (vector, marks) in marks.into_iter().enumerate() {
            store::<S>(marks, won, vector * S::u8s::LEN);
        }
    }
}

/// Marks as won the positions of `won` from which `far` leads to a position in `lost`.
#[inline(always)]
fn apply_far_move<S: Simd>(
    simd: S,
    plan: &Plan,
    far: &FarMove,
    lost: &[u8],
    won: &mut [u8],
    meter: &mut impl Meter,
) {
    // Copies, which the compiler can keep in registers.
    let (lift, taken) = (far.lift.map(|lift| plan.lifts[lift]), far.offset);
    let mut offset = taken;
    while offset < won.len() {
        let mut marks = load(simd, lost, offset - taken);
        if let Some(lift) = &lift {
            marks = lifted(simd, marks, lift);
        }
        store::<S>(load(simd, won, offset) | marks, won, offset);
        meter.add(words::<S>());
        // The next vector that has the move's coins.
        offset = (offset + S::u8s::LEN) | taken;
    }
}

/// Applies the moves within the block, replacing each vector of wins by its losses.
#[inline(always)]
fn finish_block<S: Simd>(simd: S, plan: &Plan, block: &mut [u8], meter: &mut impl Meter) {
    for step in &plan.steps {
        let mut won = load(simd, block, step.offset);
        for &source in &plan.plain[step.plain.clone()] {
            won |= load(simd, block, source.into());
            meter.add(words::<S>());
        }
        for &(source, lift) in &plan.lifted[step.lifted.clone()] {
            won |= lifted(simd, load(simd, block, source.into()), &plan.lifts[usize::from(lift)]);
            meter.add(words::<S>());
        }
        store::<S>(settle(simd, !won, &plan.near, meter), block, step.offset);
    }
}

/// The losses among the `open` positions of a vector, which no move out of the vector wins.
///
/// These depend on one another, so guess that all are lost and correct the guess until it stands.
/// Round k gets right every position with no chain of k moves through open positions below it, and
/// open positions are sparse, so a few rounds do.
#[inline(always)]
fn settle<S: Simd>(simd: S, open: S::u8s, near: &[Lift], meter: &mut impl Meter) -> S::u8s {
    let mut lost = open;
    loop {
        let mut won = S::u8s::splat(simd, 0);
        for lift in near {
            won |= lifted(simd, lost, lift);
            meter.add(words::<S>());
        }
        let corrected = open & !won;
        if corrected.simd_eq(lost).all_true() {
            return lost;
        }
        lost = corrected;
    }
}

#[inline(always)]
fn lifted<S: Simd>(simd: S, lost: S::u8s, lift: &Lift) -> S::u8s {
    let words: S::u64s = lost.swizzle_dyn(load(simd, &lift.sources, 0)).bitcast();
    (words << lift.shift).bitcast::<S::u8s>() & load(simd, &lift.mask, 0)
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8], offset: usize) -> S::u8s {
    S::u8s::from_slice(simd, &bytes[offset..offset + S::u8s::LEN])
}

#[inline(always)]
fn store<S: Simd>(vector: S::u8s, bytes: &mut [u8], offset: usize) {
    vector.store_slice(&mut bytes[offset..offset + S::u8s::LEN]);
}

#[inline(always)]
fn words<S: Simd>() -> u64 {
    S::u64s::LEN as u64
}
