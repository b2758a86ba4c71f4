//! Fills the table slab by slab. Slabs with equally many of the top coins cannot reach one another
//! by a move, so each such wave runs in parallel.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use fearless_simd::{dispatch, prelude::*};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::kernel;
use super::permutation::Permutation;
use super::plan::Plan;
use super::slabs::{Home, Slabs};
use crate::{Meter, Options};

/// Returns the number of losses, in all slabs and their images.
pub(super) fn fill(
    table: &mut [u8],
    plan: &Plan,
    slabs: &Slabs,
    options: &Options,
    meter: &mut impl Meter,
) -> u64 {
    let mut waiting = Vec::from_iter(table.chunks_exact_mut(plan.slab_bytes()).enumerate());
    let permutation =
        |image| Permutation::new(plan.layout.bits_in(image, plan.position, plan.slab_coins));
    let mut solved = Solved {
        plan,
        homes: &slabs.homes,
        stored: vec![&[]; waiting.len()],
        permutations: slabs.layouts[1..].iter().map(permutation).collect(),
        spare: Mutex::default(),
    };
    let (total, done, mut losses) = (waiting.len() as u64, AtomicU64::new(0), 0);
    for top_coins in 0..=slabs.homes.len().ilog2() {
        let is_due =
            |(place, _): &mut (usize, _)| slabs.stored[*place].number.count_ones() == top_coins;
        let wave = Vec::from_iter(waiting.extract_if(.., is_due));
        let solve = |(place, slab): (usize, _)| {
            let (slab, mut meter): (&mut [u8], _) = (slab, meter.fork());
            let losses = dispatch!(options.instructions.level(), simd => {
                solved.solve(simd, slabs.stored[place].number, slab, &mut meter)
            });
            if let Some(report) = options.progress {
                report(done.fetch_add(1, Relaxed) + 1, total);
            }
            (place, slab, losses, meter)
        };
        // A lone slab stays on this thread, so that small solves never wake the pool.
        let finished: Vec<_> = match wave.len() {
            1 => wave.into_iter().map(solve).collect(),
            _ => wave.into_par_iter().with_max_len(1).map(solve).collect(),
        };
        for (place, slab, slab_losses, forked) in finished {
            solved.stored[place] = slab;
            losses += slab_losses * slabs.stored[place].class_size;
            meter.merge(forked);
        }
    }
    losses
}

/// The slabs of the waves so far.
struct Solved<'a> {
    plan: &'a Plan,
    homes: &'a [Home],
    /// By their place in the table.
    stored: Vec<&'a [u8]>,
    /// For each symmetry but the identity.
    permutations: Vec<Permutation>,
    /// Room for images, which the threads use again and again.
    spare: Mutex<Vec<Vec<u8>>>,
}

impl Solved<'_> {
    /// Makes the slabs that this one moves to and that are not stored, and then solves it.
    #[inline(always)]
    fn solve<S: Simd>(
        &self,
        simd: S,
        number: usize,
        slab: &mut [u8],
        meter: &mut impl Meter,
    ) -> u64 {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let home = |&taken: &usize| (number & taken == taken).then(|| self.homes[number - taken]);
        let homes = SmallVec::<[_; 64]>::from_iter(self.plan.top_parts.iter().map(home));
        let mut images = Vec::new();
        for home in homes.iter().flatten().filter(|home| home.symmetry != 0) {
            let mut image = spare().pop().unwrap_or_default();
            image.resize(slab.len(), 0);
            self.permutations[home.symmetry - 1].apply(self.stored[home.place], &mut image);
            meter.add(image.len() as u64 / 8);
            images.push(image);
        }
        let mut made = images.iter();
        let sources = Vec::from_iter(homes.iter().map(|home| match home {
            None => &[][..],
            Some(Home { place, symmetry: 0 }) => self.stored[*place],
            Some(_) => made.next().expect("each image has been made"),
        }));
        let losses = kernel::solve_slab(simd, self.plan, number, slab, &sources, meter);
        spare().extend(images);
        losses
    }
}
