//! Cuts a rectangle of the table into tiles, and fills each once those above and left of it are done.

use std::mem::take;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::band::MAX_WIDTH;
use super::kernel::Kernel;
use super::tile::{Edges, Tile};
use crate::Meter;
use crate::recurrence::Score;

/// The most tiles along a side. More would keep more edges; fewer would recompute more cells.
pub(crate) const CUTS: usize = 16;

/// A smaller rectangle is done before another thread has woken up.
const MIN_PARALLEL_CELLS: u64 = 1 << 23;

/// A rectangle that is filled but for its last tile, which no other depends on.
pub(crate) struct Grid {
    rows: Cuts,
    columns: Cuts,
    /// Each tile's edges, row by row, if they were kept.
    edges: Vec<OnceLock<Edges>>,
    last_edges: Edges,
}

impl Grid {
    pub(crate) fn fill(
        kernel: &Kernel,
        area: &Tile,
        edges: &Edges,
        keep_edges: bool,
        meter: &mut impl Meter,
    ) -> Self {
        // Whole blocks are the fastest to sweep, and the last cut leaves bands to be recorded.
        let is_last_cut = area.rows.len() <= kernel.block_height();
        let unit = if is_last_cut { kernel.band_height() } else { kernel.block_height() };
        let height = area.rows.len().div_ceil(CUTS).next_multiple_of(unit);
        let width = area.columns.len().div_ceil(CUTS).next_multiple_of(MAX_WIDTH);
        let rows = Cuts { range: area.rows.clone(), length: height };
        let columns = Cuts { range: area.columns.clone(), length: width };
        let (down, across) = (rows.count(), columns.count());
        let kept = vec![OnceLock::new(); if keep_edges { down * across } else { 0 }];

        // The values on the frontier between the finished tiles and the rest.
        let top = |x| &edges.top[x * width..][..=columns.part(x).len()];
        let tops: Vec<_> = (0..across).map(|x| Mutex::new(top(x).to_vec())).collect();
        let lefts: Vec<_> = edges.left.chunks(height).map(|l| Mutex::new(l.to_vec())).collect();
        let meter = Mutex::new(meter);

        let fill_tile = |y: usize, x: usize| {
            let (top, left) = (&mut *lock(&tops[x]), &mut *lock(&lefts[y]));
            if let Some(slot) = kept.get(y * across + x) {
                slot.get_or_init(|| Edges { top: top.clone(), left: left.clone() });
            }
            if (y, x) != (down - 1, across - 1) {
                let tile = Tile { rows: rows.part(y), columns: columns.part(x) };
                let cells = kernel.sweep(&tile, top, left);
                lock(&meter).add(cells);
            }
        };
        if area.cells() >= MIN_PARALLEL_CELLS && rayon::current_num_threads() > 1 {
            Wavefront::run(down, across, &fill_tile);
        } else {
            (0..down).for_each(|y| (0..across).for_each(|x| fill_tile(y, x)));
        }

        let [top, left] = [&tops[across - 1], &lefts[down - 1]].map(|it| take(&mut *lock(it)));
        Self { rows, columns, edges: kept, last_edges: Edges { top, left } }
    }

    /// Sweeps the last tile, for the value of the bottom-right cell. A path does not need it.
    pub(crate) fn last_value(&self, kernel: &Kernel, meter: &mut impl Meter) -> Score {
        let [rows, columns] = [&self.rows, &self.columns].map(|cuts| cuts.part(cuts.count() - 1));
        let Edges { mut top, mut left } = self.last_edges.clone();
        meter.add(kernel.sweep(&Tile { rows, columns }, &mut top, &mut left));
        *left.last().expect("a tile has a row")
    }

    /// The tile of a cell that has a path (numbered from 1), cut off below and right of that cell,
    /// with its edges; or `None` if the cell is above or left of the grid.
    pub(crate) fn tile_up_to(&self, row: usize, column: usize) -> Option<(Tile, Edges)> {
        let (y, x) = (self.rows.part_ending(row)?, self.columns.part_ending(column)?);
        let rows = self.rows.part(y).start..row;
        let columns = self.columns.part(x).start..column;
        let kept = self.edges[y * self.columns.count() + x].get().expect("the edges were kept");
        let (top, left) = (kept.top[..=columns.len()].to_vec(), kept.left[..rows.len()].to_vec());
        Some((Tile { rows, columns }, Edges { top, left }))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no tile has panicked")
}

/// A range in parts of one length, but for a shorter last one.
struct Cuts {
    range: Range<usize>,
    length: usize,
}

impl Cuts {
    fn count(&self) -> usize {
        self.range.len().div_ceil(self.length)
    }

    fn part(&self, index: usize) -> Range<usize> {
        let start = self.range.start + index * self.length;
        start..self.range.end.min(start + self.length)
    }

    /// The index of the part that holds `end - 1`.
    fn part_ending(&self, end: usize) -> Option<usize> {
        Some(end.checked_sub(self.range.start + 1)? / self.length)
    }
}

/// Runs a task for each tile as soon as it can start, with no barrier between diagonals.
struct Wavefront<'a> {
    down: usize,
    across: usize,
    /// Whether each tile waits for only one more of its two neighbours.
    half_ready: Vec<AtomicBool>,
    task: &'a (dyn Fn(usize, usize) + Sync),
}

impl<'a> Wavefront<'a> {
    fn run(down: usize, across: usize, task: &'a (dyn Fn(usize, usize) + Sync)) {
        let on_border = |index| index < across || index % across == 0;
        let half_ready = (0..down * across).map(|index| on_border(index).into()).collect();
        let wavefront = Self { down, across, half_ready, task };
        rayon::scope_fifo(|scope| wavefront.visit(0, 0, scope));
    }

    fn visit<'scope>(&'scope self, y: usize, x: usize, scope: &rayon::ScopeFifo<'scope>) {
        (self.task)(y, x);
        for (y, x) in [(y + 1, x), (y, x + 1)] {
            let exists = y < self.down && x < self.across;
            if exists && self.half_ready[y * self.across + x].swap(true, Ordering::AcqRel) {
                scope.spawn_fifo(move |scope| self.visit(y, x, scope));
            }
        }
    }
}
