//! The laser game in vector lanes, tiles and threads, with the path in linear space.
//!
//! - Idea: cut the table into at most 16 × 16 tiles, fill them in parallel ([`grid`]) with a vector
//!   [`kernel`], and keep only their edges. A path crosses at most 31 tiles, so only those
//!   are worked out again, in the same way, until a tile is small enough to hold whole. Tracing
//!   back from a grid of edges is FastLSA (Driga and others, Algorithmica, 2006).
//! - Recurrence: `T(n) ≤ n² + 31 T(n/16)`, so `T(n) < 1.14 n²`; `S(n) = 32n + S(n/16)` values.
//! - Ticks: one a cell; two where 16 bits were too few, and none where only dead ends lead.
//! - Tested: against `recursive` and `table` on every instruction set, at lane, band and tile edges.

mod band;
mod grid;
mod kernel;
mod lane;
mod tile;

use thetalab_meter::internal::InstructionSet;

use self::grid::Grid;
use self::kernel::{Kernel, Recording};
use self::tile::{Edges, Tile};
use crate::recurrence::{self, Score, Walk};
use crate::{Board, Meter, Solution};

pub(crate) fn bytes(board: &Board, with_path: bool) -> u64 {
    // The board's edges and their working copy; for a path, the edges of the tiles at every level.
    let copies_of_edges = if with_path { 2 + (grid::CUTS + 3) as u64 } else { 2 };
    let edges = copies_of_edges * (board.rows() + board.columns()) as u64;
    let scores = edges + 3 * board.columns() as u64;
    // One recorded band, and the grids' bookkeeping.
    let fixed = 1 << 20;
    scores * size_of::<Score>() as u64 + fixed
}

pub(crate) fn solve(
    board: &Board,
    instruction_set: InstructionSet,
    with_path: bool,
    meter: &mut impl Meter,
) -> Option<Solution> {
    let kernel = Kernel::new(board, instruction_set);
    let whole = Tile { rows: 0..board.rows(), columns: 0..board.columns() };
    let grid = Grid::fill(&kernel, &whole, &Edges::border(&whole), with_path, meter);
    let score = recurrence::points(grid.last_value(&kernel, meter))?;
    let path = with_path.then(|| {
        let mut walk = Walk::new(board);
        cross(&kernel, &grid, &mut walk, &mut Recording::default(), meter);
        walk.into_path()
    });
    Some(Solution { score, path })
}

/// Walks on until the deflector has left the grid.
fn cross(
    kernel: &Kernel,
    grid: &Grid,
    walk: &mut Walk,
    recording: &mut Recording,
    meter: &mut impl Meter,
) {
    while let Some((tile, edges)) = grid.tile_up_to(walk.row, walk.column) {
        if tile.rows.len() > kernel.band_height() || tile.columns.len() > band::MAX_WIDTH {
            let finer = Grid::fill(kernel, &tile, &edges, true, meter);
            cross(kernel, &finer, walk, recording, meter);
            continue;
        }
        kernel.record(&tile, edges.clone(), recording);
        meter.add(tile.cells());
        walk.cross(tile.rows.start, tile.columns.start, |i, j| match (i, j) {
            (0, _) => edges.top[j],
            (_, 0) => edges.left[i - 1],
            _ => recording.value(i - 1, j - 1),
        });
    }
}
