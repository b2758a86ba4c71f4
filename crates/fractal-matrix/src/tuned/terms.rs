//! Δ times ∇, packed from start to finish.
//!
//! With X = [A B; C 0] and Y = [0 F; G H], the product is [BG, AF + BH; 0, CF]: four terms, each
//! again Δ × ∇. Two levels of that make 16 terms between 4 × 4 tiles of 9 cells. With a lane for
//! each term, a product of tiles is a shuffle of each and one multiplication, and no lane is wasted.
//! Two more levels make a group of 9 tiles, whose sums stay in registers. Four more make a block,
//! whose tiles are shuffled once for all the products that they take part in.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::lanes::{Lanes, Picks, Tile, prefetch};
use super::operations::Operations;
use crate::buffer::Buffer;
use crate::shape::{subsets, ternary};
use crate::{Scalar, Shape};

/// The positions in X, Y and Z of one term's factors and result.
type Term = [usize; 3];

/// BG, BH, AF and CF, by the positions of their quadrants. Terms that share one are neighbours.
const QUADRANT_TERMS: [Term; 4] = [[1, 1, 0], [1, 2, 1], [0, 0, 1], [2, 0, 2]];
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
/// The groups in a block, which is 256 × 256 cells.
const BLOCK_GROUPS: usize = 81;

/// The tiles of a 16 × 16 block.
type Group<T> = [Tile<T>; PARTS];
/// For each tile of a group of Z, the sum in each lane.
type LaneSums<T> = [[T; TERMS.len()]; PARTS];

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

/// The bytes that the threads use beside the product.
pub(super) fn scratch_bytes<T: Scalar>(size: usize) -> u64 {
    let groups = Shape::Nabla.stored_cells(size) as usize / GROUP_CELLS;
    let threads = groups.div_ceil(BLOCK_GROUPS).min(rayon::current_num_threads());
    // No vector has more than half the lanes, so both factors fit in the room of the sums.
    let cells = 2 * groups.min(BLOCK_GROUPS) * PARTS * TERMS.len();
    threads as u64 * Buffer::<T>::bytes(cells as u64)
}

/// Overwrites `z` with XY. The side must be at least 16.
pub(super) fn fill<T: Scalar, L: Lanes<T>>(lanes: L, x: &[T], y: &[T], z: &mut [T]) -> Operations {
    let [x, y]: [&[Group<T>]; 2] = [x, y].map(|cells| cells.as_chunks().0.as_chunks().0);
    let z: &mut [Group<T>] = z.as_chunks_mut().0.as_chunks_mut().0;
    let groups = z.len().min(BLOCK_GROUPS);
    let blocks = z.len() / groups;
    let within: Vec<_> = (0..groups).map(|group| Factors::of(group, groups.ilog(3))).collect();
    let factors = |(i, j): (usize, usize)| [&x[i * groups..][..groups], &y[j * groups..][..groups]];

    let queue = Mutex::new(z.chunks_mut(groups).enumerate());
    let next_task = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |_| {
        let mut sums = Buffer::zeros(groups * PARTS * TERMS.len());
        let sums: &mut [LaneSums<T>] = sums.as_chunks_mut().0.as_chunks_mut().0;
        let mut shuffled = [(); 2].map(|()| vec![[lanes.splat(T::zero()); PARTS]; groups]);
        let mut done = Operations::default();
        while let Some((block, z)) = next_task() {
            lanes.enabled(
                #[inline(always)]
                || {
                    let pairs = |block| Factors::of(block, blocks.ilog(3)).positions().map(factors);
                    let later = pairs(block).skip(1).chain(pairs((block + 1) % blocks));
                    for (pair, next) in pairs(block).zip(later) {
                        for_each_term!(|LANE, _| if const { LANE.is_multiple_of(L::WIDTH) } {
                            shuffle::<T, L, LANE>(lanes, pair, &mut shuffled);
                            done += add_up::<T, L, LANE>(lanes, &shuffled, &within, sums, next);
                        });
                    }
                    done += collect(sums, z);
                },
            );
        }
        done
    };
    (0..blocks.min(rayon::current_num_threads())).into_par_iter().map(work).sum()
}

/// The pairs of groups (or blocks) whose products add up to one of Z.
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
        const FIRST_TERMS: [Term; 3] = [QUADRANT_TERMS[0], QUADRANT_TERMS[2], QUADRANT_TERMS[3]];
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

/// Gives a vector, from lane `FIRST` on, the cells that it needs of each tile of two blocks.
#[inline(always)]
fn shuffle<T: Scalar, L: Lanes<T>, const FIRST: usize>(
    lanes: L,
    [x, y]: [&[Group<T>]; 2],
    [left, right]: &mut [Vec<[L::Vector; PARTS]>; 2],
) {
    if const { !repeats(0, FIRST, L::WIDTH) } {
        for (vector, tile) in left.as_flattened_mut().iter_mut().zip(x.as_flattened()) {
            *vector = lanes.pick(tile, const { &cells_of(0, FIRST) });
        }
    }
    if const { !repeats(1, FIRST, L::WIDTH) } {
        for (vector, tile) in right.as_flattened_mut().iter_mut().zip(y.as_flattened()) {
            *vector = lanes.pick(tile, const { &cells_of(1, FIRST) });
        }
    }
}

/// The micro-kernel: adds the product of two shuffled blocks to one vector of each tile's sums.
#[inline(always)]
fn add_up<T: Scalar, L: Lanes<T>, const FIRST: usize>(
    lanes: L,
    [left, right]: &[Vec<[L::Vector; PARTS]>; 2],
    within: &[Factors],
    block: &mut [LaneSums<T>],
    next: [&[Group<T>]; 2],
) -> Operations {
    let mut done = Operations::default();
    for (index, (factors, group)) in within.iter().zip(block).enumerate() {
        // The next two blocks arrive from memory meanwhile. Two passes share the requests.
        if FIRST.is_multiple_of(TERMS.len() / 2) {
            let cells = next[FIRST / (TERMS.len() / 2)].as_flattened().as_flattened();
            prefetch::<T, GROUP_CELLS>(cells, index * GROUP_CELLS);
        }
        let mut sums = [lanes.splat(T::zero()); PARTS];
        for (sum, tile) in sums.iter_mut().zip(&*group) {
            *sum = lanes.load(&tile[FIRST..]);
        }
        for (in_x, in_y) in factors.positions() {
            let (x, y) = (&left[in_x], &right[in_y]);
            for_each_term!(|TERM, [i, j, k]| sums[k] = lanes.mul_add(x[i], y[j], sums[k]));
            done += Operations::fused(TERMS.len() * L::WIDTH);
        }
        for (&sum, tile) in sums.iter().zip(group) {
            lanes.store(sum, &mut tile[FIRST..]);
        }
    }
    done
}

/// Adds the lanes of each tile into its cells, and leaves them zero.
#[inline(always)]
fn collect<T: Scalar>(block: &mut [LaneSums<T>], z: &mut [Group<T>]) -> Operations {
    let mut done = Operations::default();
    for (tile, by_lane) in z.as_flattened_mut().iter_mut().zip(block.as_flattened_mut()) {
        let mut sums = [T::zero(); PARTS];
        for_each_term!(|LANE, [_, _, k]| sums[k] = sums[k] + by_lane[LANE]);
        (*tile, *by_lane) = (sums, [T::zero(); TERMS.len()]);
        done += Operations::additions(TERMS.len());
    }
    done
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

/// Whether the vector from lane `first` on needs the same cells as the vector before it.
const fn repeats(side: usize, first: usize, width: usize) -> bool {
    let (mut lane, end) = (first, first + width);
    while width <= lane
        && lane < end
        && TERMS[lane % TERMS.len()][side] == TERMS[lane - width][side]
    {
        lane += 1;
    }
    lane == end
}
