//! The vector kernel: sweeps a band of rows across a tile, with the whole band in registers.
//!
//! Each lane owns [`DEPTH`] consecutive rows, and runs one column behind the lane above it. So a
//! step needs only the last step's values, moved over by one lane. With three lanes of two rows:
//!
//! ```text
//! lane 2   . . . . . #      . done
//!          . . . . . #      # this step
//! lane 1   . . . . #
//!          . . . . #
//! lane 0   . . . #
//!          . . . #
//! ```
//!
//! Lane 0 is at the bottom so that the lanes' receptors are consecutive in memory. The rows of a
//! lane depend on each other, so the lanes span [`VECTORS`] vectors, whose work overlaps.

use std::array::from_fn;

use fearless_simd::{Level, dispatch, prelude::*};

use super::tile::{Edges, Tile};
use crate::recurrence::Score;
use crate::{Board, InstructionSet, Piece};

// Measured: fewer vectors leave the processor waiting on a lane's rows, and more rows spill.
const VECTORS: usize = 3;
const DEPTH: usize = 3;
const MAX_LANES: usize = VECTORS * 16;

/// The colour of the rows that fill up a short band. It matches no receptor.
const NO_COLOR: i32 = -1;

/// A board, laid out for one instruction set.
pub struct Kernel<'a> {
    level: Level,
    lanes: usize,
    generators: &'a [Piece],
    /// The receptors, one to a lane, with `lanes - 1` blanks at either end.
    colors: Vec<i32>,
    points: Vec<i32>,
}

impl<'a> Kernel<'a> {
    pub fn new(board: &'a Board, instruction_set: InstructionSet) -> Self {
        let level = instruction_set.level();
        let lanes = dispatch!(level, simd => lanes(simd));
        let padded = |field: fn(Piece) -> i32| {
            let blanks = || std::iter::repeat_n(0, lanes - 1);
            let receptors = board.receptors().iter().map(|&piece| field(piece));
            blanks().chain(receptors).chain(blanks()).collect()
        };
        let (colors, points) = (padded(color), padded(points));
        Self { level, lanes, generators: board.generators(), colors, points }
    }

    pub fn band_height(&self) -> usize {
        self.lanes * DEPTH
    }

    /// Turns a tile's `top` and `left` edges into those of the tiles below it and right of it.
    /// The new `top` means nothing unless the tile is a whole number of bands high.
    pub fn sweep(&self, tile: &Tile, top: &mut [Score], left: &mut [Score]) {
        dispatch!(self.level, simd => self.sweep_bands::<_, false>(simd, tile, top, left, &mut []));
    }

    /// Sweeps a tile that is at most one band high, and keeps every value.
    pub fn record(&self, tile: &Tile, edges: &mut Edges, recording: &mut Recording) {
        let length = (tile.columns.len() + self.lanes - 1) * self.band_height();
        recording.lanes = self.lanes;
        if recording.values.len() < length {
            recording.values.reserve_exact(length - recording.values.len());
            recording.values.resize(length, 0);
        }
        let (Edges { top, left }, values) = (edges, &mut recording.values);
        dispatch!(self.level, simd => self.sweep_bands::<_, true>(simd, tile, top, left, values));
    }

    #[inline(always)]
    fn sweep_bands<S: Simd, const RECORD: bool>(
        &self,
        simd: S,
        tile: &Tile,
        top: &mut [Score],
        left: &mut [Score],
        recorded: &mut [Score],
    ) {
        let (lanes, width) = (lanes(simd), tile.columns.len());
        let (height, lag) = (lanes * DEPTH, lanes - 1);
        let colors = &self.colors[tile.columns.start..][..width + 2 * lag];
        let points = &self.points[tile.columns.start..][..width + 2 * lag];
        let (corner, top) = top.split_first_mut().expect("an edge has a corner");
        let top = &mut top[..width];

        let bands = self.generators[tile.rows.clone()].chunks(height);
        for (generators, left) in bands.zip(left.chunks_mut(height)) {
            let mut band = Band::new(simd, generators, left, *corner);
            *corner = left[left.len() - 1];

            // At step `t`, the top lane is in column `t` and the bottom lane in column `t - lag`.
            let mut t = 0;
            while t < width + lag {
                if t == lag {
                    while t < width {
                        band.step(&colors[t..][..lanes], &points[t..][..lanes], top[t], None);
                        top[t - lag] = band.bottom();
                        if RECORD {
                            band.store(&mut recorded[t * height..][..height]);
                        }
                        t += 1;
                    }
                }
                // Some lanes have not reached the tile yet, or are past it.
                let inside = (lag as i32 - t as i32, (lag + width - t) as i32);
                let above = top.get(t).copied().unwrap_or(0);
                band.step(&colors[t..][..lanes], &points[t..][..lanes], above, Some(inside));
                if t >= lag {
                    top[t - lag] = band.bottom();
                }
                if RECORD {
                    band.store(&mut recorded[t * height..][..height]);
                }
                t += 1;
            }

            let mut values = [0; MAX_LANES * DEPTH];
            band.store(&mut values[..height]);
            for (row, value) in left.iter_mut().enumerate() {
                *value = values[slot(lanes, row)];
            }
        }
    }
}

/// Every value of one band of one tile, in the order of the kernel's steps.
#[derive(Default)]
pub struct Recording {
    lanes: usize,
    values: Vec<Score>,
}

impl Recording {
    pub fn value(&self, row: usize, column: usize) -> Score {
        let step = column + row / DEPTH;
        self.values[step * self.lanes * DEPTH + slot(self.lanes, row)]
    }
}

#[inline(always)]
fn lanes<S: Simd>(_: S) -> usize {
    VECTORS * S::i32s::LEN
}

/// Where a band keeps one of its rows, when its vectors are laid end to end.
#[inline(always)]
fn slot(lanes: usize, row: usize) -> usize {
    row % DEPTH * lanes + (lanes - 1 - row / DEPTH)
}

fn color(piece: Piece) -> i32 {
    piece.color() as i32
}

fn points(piece: Piece) -> i32 {
    piece.points().into()
}

/// A number for each row of a band.
type Rows<S> = [[<S as Simd>::i32s; VECTORS]; DEPTH];

struct Band<S: Simd> {
    simd: S,
    colors: Rows<S>,
    points: Rows<S>,
    /// Each row's value in the column that its lane did last.
    values: Rows<S>,
    /// The value above each lane's first row, in that same column.
    above: [S::i32s; VECTORS],
}

impl<S: Simd> Band<S> {
    #[inline(always)]
    fn new(simd: S, generators: &[Piece], left: &[Score], corner: Score) -> Self {
        Self {
            simd,
            colors: Self::spread(simd, generators.iter().map(|&piece| color(piece)), NO_COLOR),
            points: Self::spread(simd, generators.iter().map(|&piece| points(piece)), 0),
            values: Self::spread(simd, left.iter().copied(), 0),
            above: [S::i32s::splat(simd, corner); VECTORS],
        }
    }

    #[inline(always)]
    fn spread(simd: S, rows: impl Iterator<Item = i32>, blank: i32) -> Rows<S> {
        let mut slots = [blank; MAX_LANES * DEPTH];
        for (row, number) in rows.enumerate() {
            slots[slot(lanes(simd), row)] = number;
        }
        from_fn(|depth| from_fn(|v| Self::load(simd, &slots, depth * VECTORS + v)))
    }

    #[inline(always)]
    fn load(simd: S, numbers: &[i32], vector: usize) -> S::i32s {
        S::i32s::from_slice(simd, &numbers[vector * S::i32s::LEN..][..S::i32s::LEN])
    }

    #[inline(always)]
    fn store(&self, slots: &mut [Score]) {
        let vectors = self.values.as_flattened();
        for (vector, slots) in vectors.iter().zip(slots.chunks_exact_mut(S::i32s::LEN)) {
            vector.store_slice(slots);
        }
    }

    /// The value of the last row.
    #[inline(always)]
    fn bottom(&self) -> Score {
        self.values[DEPTH - 1][0][0]
    }

    /// Moves every lane, or only those in the half-open range `only`, on by one column. `colors`
    /// and `points` are those columns' receptors, and `top` is the value above the top lane.
    #[inline(always)]
    fn step(&mut self, colors: &[i32], points: &[i32], top: Score, only: Option<(i32, i32)>) {
        let simd = self.simd;
        let last_rows = self.values[DEPTH - 1];
        for v in 0..VECTORS {
            let (color, points) = (Self::load(simd, colors, v), Self::load(simd, points, v));
            let next = if v + 1 < VECTORS { last_rows[v + 1] } else { S::i32s::splat(simd, top) };
            let mut up = last_rows[v].slide::<1>(next);
            let mut diagonal = std::mem::replace(&mut self.above[v], up);
            for depth in 0..DEPTH {
                let left = self.values[depth][v];
                let collected = diagonal + (self.points[depth][v] + points);
                let free = diagonal.max(left).max(up);
                up = self.colors[depth][v].simd_eq(color).select(collected, free);
                diagonal = left;
                self.values[depth][v] = match only {
                    None => up,
                    Some((start, end)) => {
                        let lane = S::i32s::from_fn(simd, |i| (v * S::i32s::LEN + i) as i32);
                        (lane.simd_ge(start) & lane.simd_lt(end)).select(up, left)
                    }
                };
            }
        }
    }
}
