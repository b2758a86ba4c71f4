//! Two-dimensional transforms of real grids, fused with the product between them.
//!
//! Memory is crossed three times. [`Spectra::load`] transforms rows and stores them transposed, so
//! that each column lies in one piece. [`Spectra::multiply`] takes a column forward, through the
//! product and back while it is in the cache. [`Spectra::unload`] gathers rows, transforms them
//! back and hands them over, without storing them. Rows of zeros are never transformed, and two
//! real rows travel as the two parts of one complex row.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rustfft::num_complex::Complex;
use rustfft::num_traits::Zero;
use thetalab_meter::{count_arithmetic, prefetch};

use super::grid::{BLOCK_ROWS, Grid};
use super::transforms::{Real, Transforms, zeros};
use crate::{Meter, tasks};

/// How many bins ahead a transposition asks for its cache lines.
const LOOKAHEAD: usize = 24;

/// The half of a complex row that carries a real one.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Real,
    Imaginary,
}

/// One row of each of several products, back from the transform.
#[derive(Clone, Copy)]
pub(super) struct Sums<'a, T> {
    /// The first product's row, with each later one's `spacing` further on.
    rows: &'a [Complex<T>],
    spacing: usize,
    part: Part,
    scale: T,
}

impl<T: Real> Sums<'_, T> {
    /// One product's values from a column on. Whatever follows the grid's last column is junk.
    #[inline(always)]
    pub fn unrounded(self, product: usize, from: usize) -> impl Iterator<Item = f64> {
        self.rows[product * self.spacing + from..].iter().map(move |number| {
            let (re, im) = (number.re, number.im);
            (if self.part == Part::Real { re } else { im } * self.scale).get()
        })
    }

    /// The same, as the nearest whole numbers.
    #[inline(always)]
    pub fn rounded(self, product: usize, from: usize) -> impl Iterator<Item = i64> {
        /// Doubles this large are one apart, so adding it leaves a rounded value in the low bits.
        /// Unlike a cast, that has a vector form in every instruction set.
        const SHIFT: f64 = (3u64 << 51) as f64;
        let round = |value: f64| (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64;
        self.unrounded(product, from).map(round)
    }
}

/// Several spectra on one grid, called slots. The slots' columns for one bin lie side by side.
pub(super) struct Spectra<'a, T> {
    /// Exactly [`Grid::length`] numbers, of any value at first.
    pub values: &'a mut [Complex<T>],
    pub grid: Grid,
    pub slots: usize,
    pub tasks: usize,
    pub level: Level,
    pub along_rows: &'a Transforms<T>,
    pub along_columns: &'a Transforms<T>,
}

impl<T: Real> Spectra<'_, T> {
    /// Transforms a grid of real numbers into a slot, doubled. `write` fills in one row.
    pub fn load(
        &mut self,
        slot: usize,
        (height, width): (usize, usize),
        meter: &mut impl Meter,
        write: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let (grid, transforms) = (self.grid, self.along_rows);
        let (stride, even_height) = (grid.column_stride(), height.next_multiple_of(2));
        let share = even_height.div_ceil(self.tasks).next_multiple_of(BLOCK_ROWS);
        // Each task gets its own stretch of every column.
        let mut bands: Vec<Vec<&mut [Complex<T>]>> =
            (0..even_height.div_ceil(share)).map(|_| Vec::with_capacity(grid.bins())).collect();
        for bin in self.values.chunks_exact_mut(self.slots * stride) {
            let stretches = bin[slot * stride..][..even_height].chunks_mut(share);
            bands.iter_mut().zip(stretches).for_each(|(band, stretch)| band.push(stretch));
        }

        run_counted(bands.into_iter().enumerate(), meter, |(index, mut columns)| {
            let mut block = zeros(grid.block_pairs() * grid.row_stride());
            let mut scratch = transforms.scratch();
            let [mut upper, mut lower] = [(); 2].map(|()| vec![T::zero(); width]);
            let band_rows = columns[0].len();
            for start in (0..band_rows).step_by(BLOCK_ROWS) {
                let rows = start..band_rows.min(start + BLOCK_ROWS);
                let pairs = block.chunks_exact_mut(grid.row_stride());
                for (pair, row) in pairs.zip(rows.clone().step_by(2)) {
                    let (pair, row) = (&mut pair[..grid.cols], index * share + row);
                    write(row, &mut upper);
                    if row + 1 < height {
                        write(row + 1, &mut lower)
                    } else {
                        lower.fill(T::zero())
                    }
                    for ((number, &re), &im) in pair.iter_mut().zip(&upper).zip(&lower) {
                        *number = Complex::new(re, im);
                    }
                    pair[width..].fill(Complex::zero());
                    transforms.forward.process_with_scratch(pair, &mut scratch);
                }
                for bin in 0..grid.bins() {
                    if let Some(later) = columns.get(bin + LOOKAHEAD) {
                        prefetch(&later[rows.clone()]);
                    }
                    let mirror = if bin == 0 { 0 } else { grid.cols - bin };
                    let (twos, _) = columns[bin][rows.clone()].as_chunks_mut::<2>();
                    for (two, pair) in twos.iter_mut().zip(block.chunks_exact(grid.row_stride())) {
                        *two = separate(pair[bin], pair[mirror]);
                    }
                }
            }
        });
    }

    /// Multiplies each of the first `planes` slots by the next one, which holds the piece. The
    /// convolutions replace the planes; the correlations, if wanted, go in the slots after them.
    /// `heights` are the rows that were loaded for a plane and for the piece.
    pub fn multiply(
        &mut self,
        planes: usize,
        heights: [usize; 2],
        correlate: bool,
        meter: &mut impl Meter,
    ) {
        let (grid, transforms) = (self.grid, self.along_columns);
        let stride = grid.column_stride();
        let bin_length = self.slots * stride;
        let share = grid.bins().div_ceil(self.tasks) * bin_length;

        run_counted(self.values.chunks_mut(share), meter, |bins| {
            let (mut piece, mut scratch) = (zeros(grid.rows), transforms.scratch());
            for bin in bins.chunks_exact_mut(bin_length) {
                let (inputs, rest) = bin.split_at_mut(planes * stride);
                piece[..heights[1]].copy_from_slice(&rest[..heights[1]]);
                piece[heights[1]..].fill(Complex::zero());
                transforms.forward.process_with_scratch(&mut piece, &mut scratch);

                for (plane, column) in inputs.chunks_exact_mut(stride).enumerate() {
                    let column = &mut column[..grid.rows];
                    column[heights[0]..].fill(Complex::zero());
                    transforms.forward.process_with_scratch(column, &mut scratch);
                    if correlate {
                        let correlation = &mut rest[plane * stride..][..grid.rows];
                        dispatch!(self.level, _ => {
                            for ((out, a), b) in correlation.iter_mut().zip(&*column).zip(&*piece) {
                                *out = a * b.conj();
                            }
                        });
                        transforms.inverse.process_with_scratch(correlation, &mut scratch);
                    }
                    dispatch!(self.level, _ => {
                        for (a, b) in column.iter_mut().zip(&*piece) {
                            *a = *a * b;
                        }
                    });
                    transforms.inverse.process_with_scratch(column, &mut scratch);
                }
            }
        });
    }

    /// Transforms the products in `slots` back, and shows every row of them to `visit`. Each task
    /// has a state of its own from `start`, and those are returned.
    pub fn unload<S: Send>(
        &self,
        slots: Range<usize>,
        meter: &mut impl Meter,
        start: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, usize, Sums<T>) + Sync,
    ) -> Vec<S> {
        let (grid, transforms) = (self.grid, self.along_rows);
        let share = grid.rows.div_ceil(self.tasks).next_multiple_of(BLOCK_ROWS);
        let spacing = grid.block_pairs() * grid.row_stride();
        // The transforms multiply by the number of points, and each input was doubled.
        let scale = T::new(0.25 / grid.points());

        run_counted((0..grid.rows).step_by(share), meter, |band| {
            let (mut blocks, mut scratch) = (zeros(slots.len() * spacing), transforms.scratch());
            let mut state = start();
            for first in (band..grid.rows.min(band + share)).step_by(BLOCK_ROWS) {
                let rows = first..grid.rows.min(first + BLOCK_ROWS);
                for (slot, block) in slots.clone().zip(blocks.chunks_exact_mut(spacing)) {
                    self.gather(slot, rows.clone(), block);
                }
                for (pair, row) in rows.step_by(2).enumerate() {
                    let pairs = &mut blocks[pair * grid.row_stride()..];
                    for pair in pairs.chunks_mut(spacing) {
                        transforms
                            .inverse
                            .process_with_scratch(&mut pair[..grid.cols], &mut scratch);
                    }
                    for (row, part) in [(row, Part::Real), (row + 1, Part::Imaginary)] {
                        visit(&mut state, row, Sums { rows: pairs, spacing, part, scale });
                    }
                }
            }
            state
        })
    }

    /// Transposes some rows of a slot into a block, two to a complex row.
    fn gather(&self, slot: usize, rows: Range<usize>, block: &mut [Complex<T>]) {
        let (grid, stride) = (self.grid, self.grid.column_stride());
        let place = |bin: usize| (bin * self.slots + slot) * stride + rows.start;
        let stretch =
            |bin: usize| self.values.get(place(bin)..place(bin) + rows.len()).unwrap_or_default();
        for bin in 0..grid.bins() {
            prefetch(stretch(bin + LOOKAHEAD));
            let mirror = if bin == 0 { 0 } else { grid.cols - bin };
            let (twos, _) = stretch(bin).as_chunks::<2>();
            for (&two, pair) in twos.iter().zip(block.chunks_exact_mut(grid.row_stride())) {
                [pair[bin], pair[mirror]] = combine(two);
            }
        }
    }
}

/// From bins `k` and `-k` of the spectrum of `a + ib`, twice bin `k` of those of `a` and of `b`.
#[inline(always)]
fn separate<T: Real>(z: Complex<T>, mirror: Complex<T>) -> [Complex<T>; 2] {
    [z + mirror.conj(), Complex::new(z.im + mirror.im, mirror.re - z.re)]
}

/// From bin `k` of the spectra of real `a` and `b`, bins `k` and `-k` of that of `a + ib`.
#[inline(always)]
fn combine<T: Real>([a, b]: [Complex<T>; 2]) -> [Complex<T>; 2] {
    [Complex::new(a.re - b.im, a.im + b.re), Complex::new(a.re + b.im, b.re - a.im)]
}

/// Runs tasks, and gives the meter whatever arithmetic they do on counting numbers.
fn run_counted<I: Send, R: Send>(
    inputs: impl IntoIterator<Item = I>,
    meter: &mut impl Meter,
    work: impl Fn(I) -> R + Sync,
) -> Vec<R> {
    let results = tasks::run(inputs, |input| count_arithmetic(|| work(input)));
    meter.add(results.iter().map(|(_, arithmetic)| arithmetic.total()).sum());
    results.into_iter().map(|(result, _)| result).collect()
}
