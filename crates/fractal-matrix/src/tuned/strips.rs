//! Δ times a dense or Δ matrix, one strip of columns at a time.
//!
//! | what | holds | stays in |
//! |---|---|---|
//! | strip | 32 columns of Y, copied side by side | the second-level cache |
//! | panel | 64 rows of a strip, to go with a 64 × 64 block of X | the first-level cache |
//! | patch | 4 rows of a panel, to go with a 4 × 4 tile of X | registers |
//!
//! Each cell of Y is read from memory once, and each cell of Z is written once.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::lanes::{Lanes, Tile, prefetch};
use super::operations::Operations;
use crate::buffer::Buffer;
use crate::shape::{subsets, ternary};
use crate::{Matrix, Scalar, Shape};

/// The columns in a strip.
const STRIP: usize = 32;
/// The rows in a patch, and the side of a tile.
const TILE: usize = 4;
/// The rows in a panel, and the side of a block.
pub(super) const BLOCK: usize = 64;
const PATCHES: usize = BLOCK / TILE;
const BLOCK_TILES: usize = 3usize.pow(PATCHES.ilog2());
/// The row and column of each free cell of a Δ tile, as stored.
const TILE_CELLS: [(usize, usize); 9] =
    [(0, 0), (0, 1), (1, 0), (0, 2), (0, 3), (1, 2), (2, 0), (2, 1), (3, 0)];
/// More tasks than threads, because the strips of a Δ matrix differ in cost.
const TASKS_PER_THREAD: usize = 8;

type Block<T> = [Tile<T>; BLOCK_TILES];
type Patch<T> = [[T; STRIP]; TILE];
type Panel<T> = [Patch<T>; PATCHES];

/// The bytes that the threads use beside the product.
pub(super) fn scratch_bytes<T: Scalar>(size: usize) -> u64 {
    let (tasks, _) = tasks_and_columns(size);
    let buffers = tasks.min(rayon::current_num_threads()) as u64;
    let row_lists = tasks * (size + 2) * size_of::<&mut [T]>();
    buffers * Buffer::<T>::bytes(buffer_cells(size) as u64) + row_lists as u64
}

/// A strip of Y and one panel of Z.
fn buffer_cells(size: usize) -> usize {
    (size.next_multiple_of(BLOCK) + BLOCK) * STRIP
}

/// How many tasks share the columns, and how many columns each takes.
fn tasks_and_columns(size: usize) -> (usize, usize) {
    let threads = rayon::current_num_threads();
    let most = if threads == 1 { 1 } else { threads * TASKS_PER_THREAD };
    let columns = size.div_ceil(most).max(1).next_multiple_of(STRIP);
    (size.div_ceil(columns), columns)
}

/// Overwrites `z`, row by row, with XY. X must have at least one whole block.
pub(super) fn fill<T: Scalar, L: Lanes<T>>(
    lanes: L,
    x: &Matrix<T>,
    y: &Matrix<T>,
    z: &mut [T],
) -> Operations {
    let size = x.size();
    let (tasks, columns) = tasks_and_columns(size);
    touch_pages(z);
    let mut tasks: Vec<_> = (0..tasks).map(|_| Vec::with_capacity(size)).collect();
    for row in z.chunks_mut(size) {
        tasks.iter_mut().zip(row.chunks_mut(columns)).for_each(|(rows, part)| rows.push(part));
    }

    // Each thread takes tasks from a queue, so that it pays for one buffer only.
    let threads = tasks.len().min(rayon::current_num_threads());
    let queue = Mutex::new(tasks.into_iter().enumerate());
    let next_task = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |_| {
        let mut buffer = Buffer::zeros(buffer_cells(size));
        let panels = buffer.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0;
        let (sums, panels) = panels.split_first_mut().expect("the buffer has a panel for Z");
        let mut done = Operations::default();
        while let Some((task, mut z_rows)) = next_task() {
            for offset in (0..z_rows[0].len()).step_by(STRIP) {
                let strip = Strip { x, y, first_column: task * columns + offset, offset };
                done += lanes.enabled(
                    #[inline(always)]
                    // Sixteen registers hold two vectors of each row of sums, and AVX-512's four.
                    || match const { L::WIDTH >= 8 } {
                        true => strip.fill::<L, 4>(lanes, panels, sums, &mut z_rows),
                        false => strip.fill::<L, 2>(lanes, panels, sums, &mut z_rows),
                    },
                );
            }
        }
        done
    };
    (0..threads).into_par_iter().map(work).sum()
}

/// Every strip crosses every page of the product. Left to themselves, all threads would fault on
/// the same page at once, and the system would clear it once for each.
fn touch_pages<T: Scalar>(z: &mut [T]) {
    const PAGE: usize = 512;
    const HUGE_PAGE: usize = 512 * PAGE;
    z.par_chunks_mut(HUGE_PAGE).for_each(|cells| {
        cells.iter_mut().step_by(PAGE).for_each(|cell| *cell = T::zero());
    });
}

struct Strip<'a, T: Scalar> {
    x: &'a Matrix<T>,
    y: &'a Matrix<T>,
    first_column: usize,
    /// Where the strip starts within this task's part of a row of Z.
    offset: usize,
}

impl<T: Scalar> Strip<'_, T> {
    /// Computes this strip of Z, `N` vectors at a time. `sums` must be zero, and is left so.
    #[inline(always)]
    fn fill<L: Lanes<T>, const N: usize>(
        &self,
        lanes: L,
        y_panels: &mut [Panel<T>],
        sums: &mut Panel<T>,
        z_rows: &mut [&mut [T]],
    ) -> Operations {
        let last = self.x.size().next_power_of_two() / BLOCK - 1;
        let x_blocks: &[Block<T>] = self.x.cells().as_chunks().0.as_chunks().0;
        let mut done = Operations::default();
        // Panel `last - newest` of Z needs no panel of Y past `newest`. Going up Z while going down
        // Y lets the next panel of Y arrive from memory during the arithmetic.
        for newest in 0..=last {
            if let Some(panel) = y_panels.get_mut(newest) {
                self.copy_panel(newest, panel);
            }
            let row = last - newest;
            let Some(z_rows) = z_rows.chunks_mut(BLOCK).nth(row) else { continue };
            let x_block = |row: usize, k| &x_blocks[2 * ternary(row) + ternary(k)];
            let mut rows_to_fetch = z_rows.iter().zip((newest + 1) * BLOCK..);
            let mut ks = subsets(newest & !(self.zero_patches(0) / PATCHES)).peekable();
            while let Some(k) = ks.next_if(|&k| k < y_panels.len()) {
                let (x, y) = (x_block(row, k), &y_panels[k]);
                let next_x =
                    ks.peek().map_or(x_block(row.saturating_sub(1), 0), |&k| x_block(row, k));
                for (patch, sums) in sums.iter_mut().enumerate() {
                    // A little at a time, since a burst of requests would stall the arithmetic.
                    const SHARE: usize = (9 * BLOCK_TILES).div_ceil(PATCHES);
                    prefetch::<T, SHARE>(next_x.as_flattened(), patch * SHARE);
                    if let Some((z_row, y_row)) = rows_to_fetch.next() {
                        self.prefetch_rows(z_row, y_row);
                    }
                    let x_tiles = &x[2 * ternary(patch)..];
                    for column in (0..STRIP).step_by(N * L::WIDTH) {
                        let patches = (PATCHES - 1) & !patch & !self.zero_patches(column);
                        done += accumulate::<T, L, N>(lanes, x_tiles, y, patches, column, sums);
                    }
                }
            }
            for (z_row, sums) in z_rows.iter_mut().zip(sums.as_flattened_mut()) {
                copy_strip_row(sums, &mut z_row[self.offset..]);
                *sums = [T::zero(); STRIP];
            }
        }
        done
    }

    /// A patch of Y whose number has any of these bits is zero in the vectors from this column on.
    #[inline(always)]
    fn zero_patches(&self, column: usize) -> usize {
        if self.y.shape() == Shape::Delta { (self.first_column + column) / TILE } else { 0 }
    }

    #[inline(always)]
    fn prefetch_rows(&self, z_row: &[T], y_row: usize) {
        prefetch::<T, STRIP>(z_row, self.offset);
        if self.y.shape() == Shape::Dense {
            prefetch::<T, STRIP>(self.y.cells(), y_row * self.y.size() + self.first_column);
        }
    }

    /// Copies a panel of Y. If Y is Δ, what is left alone is either zero already or never read.
    #[inline(always)]
    fn copy_panel(&self, number: usize, panel: &mut Panel<T>) {
        let (size, cells) = (self.y.size(), self.y.cells());
        if self.y.shape() == Shape::Dense {
            for (row, to) in cells.chunks(size).skip(number * BLOCK).zip(panel.as_flattened_mut()) {
                copy_strip_row(&row[self.first_column..], to);
            }
            return;
        }
        let (tiles, first_tile): (&[Tile<T>], _) = (cells.as_chunks().0, self.first_column / TILE);
        for (row, patch) in (number * PATCHES..).zip(panel).filter(|(row, _)| row & first_tile == 0)
        {
            for column in subsets((STRIP / TILE - 1) & !row) {
                let tile = &tiles[2 * ternary(row) + ternary(first_tile + column)];
                for (&(i, j), &cell) in TILE_CELLS.iter().zip(tile) {
                    patch[i][column * TILE + j] = cell;
                }
            }
        }
    }
}

/// Copies [`STRIP`] cells or, at the right edge of a matrix, as many as there are.
#[inline(always)]
fn copy_strip_row<T: Copy>(from: &[T], to: &mut [T]) {
    match (from.first_chunk::<STRIP>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

/// The micro-kernel: adds to `N` vectors of each row of `z` the products of a row of tiles with
/// the patches of `y` whose numbers have their bits among `patches`.
#[inline(always)]
fn accumulate<T: Scalar, L: Lanes<T>, const N: usize>(
    lanes: L,
    x_tiles: &[Tile<T>],
    y: &Panel<T>,
    patches: usize,
    column: usize,
    z: &mut Patch<T>,
) -> Operations {
    // The first row gets four terms from each tile and the others two or one. A second set of sums
    // for it halves the longest chain of operations that wait for each other.
    const SPARE: usize = TILE;
    let mut sums = [[lanes.splat(T::zero()); N]; TILE + 1];
    for (sums, z_row) in sums.iter_mut().zip(&*z) {
        *sums = lanes.load_many(&z_row[column..]);
    }
    let mut done = Operations::additions(N * L::WIDTH);
    for patch in subsets(patches).map(|patch| patch % PATCHES) {
        let tile = &x_tiles[ternary(patch)];
        for (k, y_row) in y[patch].iter().enumerate() {
            let y_row: [_; N] = lanes.load_many(&y_row[column..]);
            for (&x, &(i, j)) in tile.iter().zip(&TILE_CELLS) {
                if j != k {
                    continue;
                }
                let sums = &mut sums[if i == 0 && k % 2 == 1 { SPARE } else { i }];
                for (sum, &y) in sums.iter_mut().zip(&y_row) {
                    *sum = lanes.mul_add(lanes.splat(x), y, *sum);
                }
            }
        }
        done += Operations::fused(tile.len() * N * L::WIDTH);
    }
    for vector in 0..N {
        sums[0][vector] = lanes.add(sums[0][vector], sums[SPARE][vector]);
        for (z_row, sums) in z.iter_mut().zip(&sums) {
            lanes.store(sums[vector], &mut z_row[column + vector * L::WIDTH..]);
        }
    }
    done
}
