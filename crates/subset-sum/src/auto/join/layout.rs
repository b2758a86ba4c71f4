//! How the groups are shared out, and what the join will then cost.

use std::cmp::Reverse;

use crate::Options;
use crate::cost::Cost;

pub(super) const STEPS_PER_SUM: f64 = 2.5;
const STEPS_PER_STORED_SUM: f64 = 8.0;
const STEPS_PER_RUN: f64 = 8.0;
/// A hash, a remainder and a combination, with the copy that is made to order them.
const BYTES_PER_STORED_SUM: f64 = 24.0;
/// A hash and a filter word, each in a vector that may have doubled.
const BYTES_PER_BATCHED_SUM: f64 = 32.0;
/// Inner sums for each remainder: enough to fill several vectors for each outer sum.
const RUN_LENGTH: f64 = 32.0;
/// Combinations are numbered in 32 bits.
const MAX_INNER_SUMS: f64 = (1u32 << 30) as f64;

/// The groups of one half.
#[derive(Default)]
pub(super) struct Parts {
    pub outer: Vec<usize>,
    pub inner: Vec<usize>,
}

pub(in crate::auto) struct Layout {
    pub(super) halves: [Parts; 2],
    pub(super) modulus: usize,
    pub cost: Cost,
}

impl Layout {
    pub(super) fn of(groups: &[Vec<u128>], options: &Options) -> Self {
        Self::new(&groups.iter().map(Vec::len).collect::<Vec<_>>(), options)
    }

    /// For groups of these sizes.
    pub(crate) fn new(sizes: &[usize], options: &Options) -> Self {
        let mut order: Vec<usize> = (0..sizes.len()).collect();
        order.sort_by_key(|&group| Reverse(sizes[group]));
        let mut sides = [(1.0, Vec::new()), (1.0, Vec::new())];
        for group in order {
            let (sums, groups) = &mut sides[usize::from(sides[1].0 < sides[0].0)];
            *sums *= sizes[group] as f64;
            groups.push(group);
        }

        let sums = sides[0].0.max(sides[1].0);
        let affordable = options.memory_limit as f64 / (4.0 * BYTES_PER_STORED_SUM);
        let room = (RUN_LENGTH * sums.sqrt()).min(affordable).min(MAX_INNER_SUMS);
        let mut halves = [Parts::default(), Parts::default()];
        let (mut inner, mut outer) = ([1.0f64; 2], [1.0f64; 2]);
        for (side, (_, groups)) in sides.iter().enumerate() {
            for &group in groups {
                let size = sizes[group] as f64;
                let (sums, part) = match inner[side] * size <= room {
                    true => (&mut inner[side], &mut halves[side].inner),
                    false => (&mut outer[side], &mut halves[side].outer),
                };
                *sums *= size;
                part.push(group);
            }
        }

        // Short of memory, the runs get shorter so that the batches need not get larger.
        let most_inner = inner[0].max(inner[1]);
        let modulus =
            next_prime((most_inner / RUN_LENGTH).max(sums / room).min(most_inner) as usize);
        let (made, outers) = (sides[0].0 + sides[1].0, outer[0] + outer[1]);
        let stored = inner[0] + inner[1] + outers;
        let cost = Cost {
            steps: STEPS_PER_SUM * made
                + STEPS_PER_STORED_SUM * stored
                + STEPS_PER_RUN * outers * modulus as f64,
            bytes: BYTES_PER_STORED_SUM * stored + BYTES_PER_BATCHED_SUM * made / modulus as f64,
        };
        Self { halves, modulus, cost }
    }
}

/// The least prime from `start` on, or 1 if the sums are too few to be worth dividing.
fn next_prime(start: usize) -> usize {
    let is_prime =
        |number: &usize| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    if start < 16 { 1 } else { (start..).find(is_prime).unwrap_or(1) }
}
