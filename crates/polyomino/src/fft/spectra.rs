//! Two-dimensional transforms of real grids, fused with the product between them.
//!
//! Memory is crossed three times. [`Spectra::load`] transforms rows and stores them transposed, so
//! that each column lies in one piece. [`Spectra::multiply`] takes a column forward, through the
//! product and back while it is in the cache. [`Spectra::unload`] gathers rows, transforms them
//! back and hands them over, without storing them. Rows of zeros are never transformed. A sum that
//! wraps round the end of a row changes its sign; one that wraps round a column does not.

use std::ops::Range;

use thetalab_meter::count_arithmetic;
use thetalab_meter::internal::prefetch;

use super::complex::Complex;
use super::grid::Grid;
use super::lanes::Lanes;
use super::transform::Transform;
use crate::{Meter, tasks};

/// How many vectors ahead a transposition asks for its cache lines.
const LOOKAHEAD: usize = 48;

/// Several spectra on one grid, called slots. The slots' columns for the same bins lie side by side.
pub(super) struct Spectra<'a, L: Lanes> {
    lanes: L,
    values: &'a mut [Complex<L>],
    grid: Grid,
    slots: usize,
    tasks: usize,
    along_rows: Transform,
    along_columns: Transform,
}

impl<'a, L: Lanes> Spectra<'a, L> {
    /// `memory` has at least [`Grid::length`] vectors, of any value.
    pub(crate) fn new(
        lanes: L,
        memory: &'a mut [Complex<L>],
        grid: Grid,
        slots: usize,
        tasks: usize,
    ) -> Self {
        let values = &mut memory[..grid.length(slots) as usize];
        let along_rows = Transform::right_angle(grid.bins());
        let along_columns = Transform::cyclic(grid.rows);
        Self { lanes, values, grid, slots, tasks, along_rows, along_columns }
    }

    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    /// Transforms the rows of a grid of real numbers into a slot. `write` fills in one row.
    pub(crate) fn load(
        &mut self,
        slot: usize,
        (height, width): (usize, usize),
        meter: &mut impl Meter,
        write: impl Fn(usize, &mut [f64]) + Sync,
    ) {
        let (lanes, grid, transform) = (self.lanes, self.grid, &self.along_rows);
        let (stride, padded_height) = (grid.column_stride(), height.next_multiple_of(L::WIDTH));
        let share = padded_height.div_ceil(self.tasks).next_multiple_of(L::WIDTH);
        // Each task gets its own stretch of every column.
        let mut bands: Vec<Vec<&mut [Complex<L>]>> = (0..padded_height.div_ceil(share))
            .map(|_| Vec::with_capacity(grid.columns()))
            .collect();
        for columns in self.values.chunks_exact_mut(self.slots * stride) {
            let stretches = columns[slot * stride..][..padded_height].chunks_mut(share);
            bands.iter_mut().zip(stretches).for_each(|(band, stretch)| band.push(stretch));
        }

        run_counted(
            lanes,
            (0..).step_by(share).zip(bands),
            meter,
            #[inline(always)]
            |(top, mut columns)| {
                let mut rows = vec![0.0; L::WIDTH * grid.row_stride()];
                let mut line = Complex::zeros(lanes, grid.bins());
                for first in (0..columns[0].len()).step_by(L::WIDTH) {
                    for (row, out) in (top + first..).zip(rows.chunks_exact_mut(grid.row_stride()))
                    {
                        if row < height { write(row, &mut out[..width]) } else { out.fill(0.0) }
                    }
                    into_lanes(lanes, grid, &rows, &mut line);
                    transform.forward(lanes, &mut line);
                    scatter(&line, first, &mut columns);
                }
            },
        );
    }

    /// Multiplies each of the first `planes` slots by the next one, which holds the piece. The
    /// convolutions replace the planes; the correlations, if wanted, go in the slots after them.
    /// `heights` are the rows that were loaded for a plane and for the piece.
    pub(crate) fn multiply(
        &mut self,
        planes: usize,
        heights: [usize; 2],
        correlate: bool,
        meter: &mut impl Meter,
    ) {
        let (lanes, grid, transform) = (self.lanes, self.grid, &self.along_columns);
        let stride = grid.column_stride();
        let group = self.slots * stride;
        let share = grid.columns().div_ceil(self.tasks) * group;

        run_counted(
            lanes,
            self.values.chunks_mut(share),
            meter,
            #[inline(always)]
            |band| {
                for columns in band.chunks_exact_mut(group) {
                    for (slot, column) in
                        columns.chunks_exact_mut(stride).enumerate().take(planes + 1)
                    {
                        column[heights[slot / planes]..].fill(Complex::zero(lanes));
                        transform.forward(lanes, &mut column[..grid.rows]);
                    }
                    form_products(columns, grid, planes, correlate);
                    let products = if correlate { 2 * planes } else { planes };
                    for column in columns.chunks_exact_mut(stride).take(products) {
                        transform.inverse(lanes, &mut column[..grid.rows]);
                    }
                }
            },
        );
    }

    /// Transforms the products in `slots` back, and shows every row of them to `visit`, multiplied
    /// by [`Grid::gain`]. Each task has a state of its own from `start`, and those are returned.
    pub(crate) fn unload<S: Send>(
        &self,
        slots: Range<usize>,
        meter: &mut impl Meter,
        start: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, usize, Sums) + Sync,
    ) -> Vec<S> {
        let (lanes, grid) = (self.lanes, self.grid);
        let share = grid.rows.div_ceil(self.tasks).next_multiple_of(L::WIDTH);
        let spacing = L::WIDTH * grid.row_stride();

        run_counted(
            lanes,
            (0..grid.rows).step_by(share),
            meter,
            #[inline(always)]
            |top| {
                let mut rows = vec![0.0; slots.len() * spacing];
                let (mut line, mut state) = (Complex::zeros(lanes, grid.bins()), start());
                for first in (top..grid.rows.min(top + share)).step_by(L::WIDTH) {
                    for (slot, rows) in slots.clone().zip(rows.chunks_exact_mut(spacing)) {
                        self.gather(slot, first, &mut line);
                        self.along_rows.inverse(lanes, &mut line);
                        out_of_lanes(grid, &line, rows);
                    }
                    for lane in 0..L::WIDTH {
                        let rows = &rows[lane * grid.row_stride()..];
                        visit(&mut state, first + lane, Sums { rows, spacing, cols: grid.cols });
                    }
                }
                state
            },
        )
    }

    /// Transposes a slot's rows from `first` on into the lanes of `line`.
    #[inline(always)]
    fn gather(&self, slot: usize, first: usize, line: &mut [Complex<L>]) {
        let from = |column| (column * self.slots + slot) * self.grid.column_stride() + first;
        for (column, square) in line.chunks_exact_mut(L::WIDTH).enumerate() {
            let later = from(column + LOOKAHEAD / L::WIDTH);
            if let Some(later) = self.values.get(later..later + L::WIDTH) {
                prefetch(later);
            }
            Complex::transpose(&self.values[from(column)..], square);
        }
    }
}

/// The pointwise step of [`Spectra::multiply`], on one column of every slot.
#[inline(always)]
fn form_products<L: Lanes>(columns: &mut [Complex<L>], grid: Grid, planes: usize, correlate: bool) {
    let (inputs, rest) = columns.split_at_mut(planes * grid.column_stride());
    for row in 0..grid.rows {
        let piece = rest[row];
        for place in (0..planes).map(|plane| plane * grid.column_stride() + row) {
            if correlate {
                rest[place] = inputs[place].times_conjugate(piece);
            }
            inputs[place] = inputs[place].times(piece);
        }
    }
}

/// Transposes the lanes of `line` into the rows of `columns` from `first` on.
#[inline(always)]
fn scatter<L: Lanes>(line: &[Complex<L>], first: usize, columns: &mut [&mut [Complex<L>]]) {
    for (column, square) in line.chunks_exact(L::WIDTH).enumerate() {
        if let Some(later) = columns.get(column + LOOKAHEAD / L::WIDTH) {
            prefetch(&later[first..][..L::WIDTH]);
        }
        Complex::transpose(square, &mut columns[column][first..]);
    }
}

/// One row of each of several products, back from the transform.
#[derive(Clone, Copy)]
pub(super) struct Sums<'a> {
    /// The first product's row, with each later one's `spacing` further on.
    rows: &'a [f64],
    spacing: usize,
    cols: usize,
}

impl<'a> Sums<'a> {
    #[inline(always)]
    pub(crate) fn of(self, product: usize) -> &'a [f64] {
        &self.rows[product * self.spacing..][..self.cols]
    }
}

/// Gives each real row a lane. Its first half becomes the real parts, and its second the imaginary.
#[inline(always)]
fn into_lanes<L: Lanes>(lanes: L, grid: Grid, rows: &[f64], line: &mut [Complex<L>]) {
    for (col, square) in (0..).step_by(L::WIDTH).zip(line.chunks_exact_mut(L::WIDTH)) {
        let at = |row: usize| row * grid.row_stride() + col;
        let re = L::transposed(
            #[inline(always)]
            |row| lanes.load(&rows[at(row)..]),
        );
        let im = L::transposed(
            #[inline(always)]
            |row| lanes.load(&rows[at(row) + grid.bins()..]),
        );
        for (index, number) in square.iter_mut().enumerate() {
            *number = Complex { re: re[index], im: im[index] };
        }
    }
}

/// The reverse of [`into_lanes`].
#[inline(always)]
fn out_of_lanes<L: Lanes>(grid: Grid, line: &[Complex<L>], rows: &mut [f64]) {
    for (col, square) in (0..).step_by(L::WIDTH).zip(line.chunks_exact(L::WIDTH)) {
        let (re, im) = (L::transposed(|it| square[it].re), L::transposed(|it| square[it].im));
        for row in 0..L::WIDTH {
            let out = &mut rows[row * grid.row_stride() + col..];
            L::store(re[row], out);
            L::store(im[row], &mut out[grid.bins()..]);
        }
    }
}

/// Runs tasks in these lanes, and gives the meter whatever arithmetic they count.
fn run_counted<I: Send, R: Send>(
    lanes: impl Lanes,
    inputs: impl IntoIterator<Item = I>,
    meter: &mut impl Meter,
    work: impl Fn(I) -> R + Sync,
) -> Vec<R> {
    let results = tasks::run(inputs, |input| {
        count_arithmetic(|| {
            lanes.enabled(
                #[inline(always)]
                || work(input),
            )
        })
    });
    meter.add(results.iter().map(|(_, arithmetic)| arithmetic.total()).sum());
    results.into_iter().map(|(result, _)| result).collect()
}
