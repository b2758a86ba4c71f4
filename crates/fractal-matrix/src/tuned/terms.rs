//! Δ times ∇, packed from start to finish.
//!
//! With X = [A B; C 0] and Y = [0 F; G H], the product is [BG, AF + BH; 0, CF]: four terms, each
//! again Δ × ∇. Two levels of that make 16 terms between 4 × 4 tiles of 9 cells. With a lane for
//! each term, a product of tiles is a shuffle of each and one multiplication, and no lane is wasted.
//! Two more levels make a group of 9 tiles, whose sums stay in registers until they are complete.

use rayon::prelude::*;

use super::lanes::{Lanes, Picks, Tile, prefetch};
use super::operations::Operations;
use crate::Scalar;
use crate::shape::{subsets, ternary};

/// The positions in X, Y and Z of one term's factors and result.
type Term = [usize; 3];

/// BG, AF, BH and CF, by the positions of their quadrants.
const QUADRANT_TERMS: [Term; 4] = [[1, 1, 0], [0, 0, 1], [1, 2, 1], [2, 0, 2]];
/// The terms of two levels of quadrants, which cut a matrix into [`PARTS`] parts.
const TERMS: [Term; 16] = {
    let mut terms = [[0; 3]; 16];
    let mut index = 0;
    while index < terms.len() {
        let (outer, inner) = (QUADRANT_TERMS[index / 4], QUADRANT_TERMS[index % 4]);
        terms[index] = [3 * outer[0] + inner[0], 3 * outer[1] + inner[1], 3 * outer[2] + inner[2]];
        index += 1;
    }
    terms
};
const PARTS: usize = 9;
const GROUP_CELLS: usize = PARTS * PARTS;
/// How many groups ahead memory is asked for.
const AHEAD: usize = 3;
/// The groups in one task: 256 × 256 cells of Z.
const TASK_GROUPS: usize = 81;

/// The tiles of a 16 × 16 block.
type Group<T> = [Tile<T>; PARTS];

/// Runs the body once for each of the [`TERMS`], written out so that every position is a constant
/// and what it indexes can live in a register.
macro_rules! for_each_term {
    (|$index:ident, $term:pat_param| $body:expr) => {
        for_each_term!($index, $term, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($index:ident, $term:pat, $body:expr, $($value:literal)+) => {{$({
        const $index: usize = $value;
        let $term = const { TERMS[$index] };
        $body;
    })+}};
}

/// Overwrites `z` with XY. The side must be at least 16.
pub(super) fn fill<T: Scalar>(lanes: impl Lanes<T>, x: &[T], y: &[T], z: &mut [T]) -> Operations {
    let [x, y]: [&[Group<T>]; 2] = [x, y].map(|cells| cells.as_chunks().0.as_chunks().0);
    let z: &mut [Group<T>] = z.as_chunks_mut().0.as_chunks_mut().0;
    let levels = z.len().ilog(3);
    let run = |(task, z): (usize, &mut [Group<T>])| {
        lanes.enabled(
            #[inline(always)]
            || {
                let mut done = Operations::default();
                for (group, z) in (task * TASK_GROUPS..).zip(z) {
                    done += fill_group(lanes, x, y, Factors::of(group, levels), z);
                }
                done
            },
        )
    };
    z.par_chunks_mut(TASK_GROUPS).enumerate().map(run).sum()
}

/// The pairs of groups whose products add up to one group of Z.
#[derive(Clone, Copy, Default)]
struct Factors {
    /// The position of the first pair in X.
    x: usize,
    /// Its position in Y.
    y: usize,
    /// A bit for each level at which the group lies in AF + BH, which doubles the pairs.
    doubled: usize,
}

impl Factors {
    #[inline(always)]
    fn of(mut group: usize, levels: u32) -> Self {
        const FIRST_TERMS: [Term; 3] = [QUADRANT_TERMS[0], QUADRANT_TERMS[1], QUADRANT_TERMS[3]];
        let (mut factors, mut groups) = (Self::default(), 1);
        for level in 0..levels {
            let [i, j, k] = FIRST_TERMS[group % 3];
            factors.x += i * groups;
            factors.y += j * groups;
            factors.doubled |= usize::from(k == 1) << level;
            (group, groups) = (group / 3, groups * 3);
        }
        factors
    }

    /// B lies one quadrant after A, and H two after F.
    #[inline(always)]
    fn positions(self) -> impl Iterator<Item = (usize, usize)> {
        subsets(self.doubled).map(ternary).map(move |step| (self.x + step, self.y + 2 * step))
    }
}

#[inline(always)]
fn fill_group<T: Scalar, L: Lanes<T>>(
    lanes: L,
    x: &[Group<T>],
    y: &[Group<T>],
    factors: Factors,
    z: &mut Group<T>,
) -> Operations {
    let mut by_lane = [[T::zero(); TERMS.len()]; PARTS];
    let mut done = Operations::additions(PARTS * TERMS.len());
    for_each_term!(|LANE, _| if const { LANE.is_multiple_of(L::WIDTH) } {
        done += add_up::<T, L, LANE>(lanes, x, y, factors, &mut by_lane);
    });
    for (tile, by_lane) in z.iter_mut().zip(&by_lane) {
        let mut sums = [T::zero(); PARTS];
        for_each_term!(|LANE, [_, _, k]| sums[k] = sums[k] + by_lane[LANE]);
        *tile = sums;
    }
    done
}

/// The micro-kernel: one vector of each tile of a group of Z, from lane `FIRST` on.
#[inline(always)]
fn add_up<T: Scalar, L: Lanes<T>, const FIRST: usize>(
    lanes: L,
    x: &[Group<T>],
    y: &[Group<T>],
    factors: Factors,
    by_lane: &mut [[T; TERMS.len()]; PARTS],
) -> Operations {
    let mut sums = [lanes.splat(T::zero()); PARTS];
    let mut pairs = 0;
    for (in_x, in_y) in factors.positions() {
        // The next groups of Z need groups a little further on. Two passes share the requests.
        if FIRST == 0 {
            prefetch::<T, GROUP_CELLS>(
                x.as_flattened().as_flattened(),
                (in_x + AHEAD) * GROUP_CELLS,
            );
        } else if FIRST == TERMS.len() / 2 {
            prefetch::<T, GROUP_CELLS>(
                y.as_flattened().as_flattened(),
                (in_y + AHEAD) * GROUP_CELLS,
            );
        }
        let (x, y) = (&x[in_x], &y[in_y]);
        for_each_term!(|TERM, [i, j, k]| {
            let left = lanes.pick(&x[i], const { &cells_of(0, FIRST) });
            let right = lanes.pick(&y[j], const { &cells_of(1, FIRST) });
            sums[k] = lanes.mul_add(left, right, sums[k]);
        });
        pairs += 1;
    }
    for (&sum, tile) in sums.iter().zip(by_lane) {
        lanes.store(sum, &mut tile[FIRST..]);
    }
    Operations::fused(pairs * TERMS.len() * L::WIDTH)
}

/// The cell of a tile of X (`side` 0) or Y (1) that each lane needs, from lane `first` on.
const fn cells_of(side: usize, first: usize) -> Picks {
    let mut cells: Picks = [0; _];
    let mut lane = 0;
    while lane < cells.len() {
        cells[lane] = TERMS[(first + lane) % TERMS.len()][side];
        lane += 1;
    }
    cells
}
