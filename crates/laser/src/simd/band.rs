//! Sweeps a band of rows across some columns, with the band's values in registers.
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
//! The rows of a lane depend on each other, so the lanes are dealt out in turn to [`VECTORS`] vectors,
//! whose work overlaps. Then most lanes find the lane above at their own position in the next vector,
//! and only one vector a step has to be moved over. The receptors are dealt out in the same way.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::lane::Lane;
use crate::Piece;

// Measured with AVX2: more rows to a lane leave the processor waiting, and more vectors spill.
const VECTORS: usize = 3;
const DEPTH: usize = 2;
/// The most lanes and rows in a band: with 16 bits to a lane, and 512 to a vector.
const MAX_LANES: usize = VECTORS * 32;
pub(crate) const MAX_HEIGHT: usize = MAX_LANES * DEPTH;
/// The most columns in one sweep. A random board's scores grow by up to about 100 a column, so many
/// more would not fit 16 bits. With fewer, a band spends more of its time entering and leaving.
pub(crate) const MAX_WIDTH: usize = 512;

#[inline(always)]
pub(crate) fn lanes<S: Simd, T: Lane>(_: S) -> usize {
    VECTORS * T::Vector::<S>::LEN
}

/// The rows in a band of so many lanes.
#[inline(always)]
pub(crate) fn height(lanes: usize) -> usize {
    lanes * DEPTH
}

/// Where a band keeps one of its rows, when its vectors are laid end to end.
#[inline(always)]
fn slot(lanes: usize, row: usize) -> usize {
    row % DEPTH * lanes + dealt(lanes, lanes - 1 - row / DEPTH)
}

/// Where one of `count` things lies, once they are dealt out to [`VECTORS`] piles laid end to end.
#[inline(always)]
fn dealt(count: usize, index: usize) -> usize {
    index % VECTORS * (count / VECTORS) + index / VECTORS
}

/// Where [`Receptors::sweep`] records the value of a cell.
pub(crate) fn recorded_at(lanes: usize, row: usize, column: usize) -> usize {
    (column + row / DEPTH) * height(lanes) + slot(lanes, row)
}

/// A board's receptors, [`dealt`] out, with at least [`MAX_LANES`] blanks at either end.
pub(crate) struct Receptors<T> {
    colors: Vec<T>,
    points: Vec<T>,
}

impl<T: Lane> Receptors<T> {
    pub(crate) fn new(receptors: &[Piece]) -> Self {
        let count = receptors.len().next_multiple_of(VECTORS) + 2 * MAX_LANES;
        let padded = |field: fn(Piece) -> u8| {
            let mut piles = vec![T::default(); count];
            for (index, &piece) in (MAX_LANES..).zip(receptors) {
                piles[dealt(count, index)] = field(piece).into();
            }
            piles
        };
        Self { colors: padded(color), points: padded(Piece::points) }
    }

    /// Turns the `top` and `left` edges of a band into those of the bands below it and right of it.
    /// The new `top` means nothing unless the band has its full height.
    #[inline(always)]
    pub(crate) fn sweep<S: Simd>(
        &self,
        simd: S,
        (generators, columns): (&[Piece], Range<usize>),
        (top, left): (&mut [T], &mut [T]),
        mut recording: Option<&mut [T]>,
    ) {
        let (lanes, width) = (lanes::<S, T>(simd), columns.len());
        let (height, lag) = (height(lanes), lanes - 1);
        let (corner, top) = top[..=width].split_first_mut().expect("an edge has a corner");
        let mut band = Band::new(simd, generators, left, *corner);
        *corner = left[left.len() - 1];

        // At step `t`, the top lane is in column `t` and the bottom lane in column `t - lag`.
        let mut starts = from_fn(|v| dealt(self.colors.len(), MAX_LANES + columns.start - lag + v));
        let mut t = 0;
        while t < width + lag {
            if t == lag {
                while t < width {
                    band.step(self, &mut starts, top[t], None);
                    top[t - lag] = band.bottom();
                    if let Some(recording) = &mut recording {
                        band.store(&mut recording[t * height..][..height]);
                    }
                    t += 1;
                }
            }
            // Some lanes have not reached the first column yet, or are past the last.
            let inside = lag.saturating_sub(t)..lanes.min(lag + width - t);
            band.step(self, &mut starts, top.get(t).copied().unwrap_or_default(), Some(inside));
            if t >= lag {
                top[t - lag] = band.bottom();
            }
            if let Some(recording) = &mut recording {
                band.store(&mut recording[t * height..][..height]);
            }
            t += 1;
        }

        let mut values = [T::default(); MAX_HEIGHT];
        band.store(&mut values[..height]);
        for (row, value) in left.iter_mut().take(height).enumerate() {
            *value = values[slot(lanes, row)];
        }
    }
}

/// From 1, so that a blank is no piece's colour.
fn color(piece: Piece) -> u8 {
    piece.color() as u8 + 1
}

/// A number for each row of a band.
type Rows<S, T> = [[<T as Lane>::Vector<S>; VECTORS]; DEPTH];

struct Band<S: Simd, T: Lane> {
    simd: S,
    colors: Rows<S, T>,
    points: Rows<S, T>,
    /// Each row's value in the column that its lane did last.
    values: Rows<S, T>,
    /// The value above each lane's first row, in that same column.
    above: [T::Vector<S>; VECTORS],
}

impl<S: Simd, T: Lane> Band<S, T> {
    const LEN: usize = T::Vector::<S>::LEN;

    #[inline(always)]
    fn new(simd: S, generators: &[Piece], left: &[T], corner: T) -> Self {
        Self {
            simd,
            colors: Self::spread(simd, generators.iter().map(|&piece| color(piece).into())),
            points: Self::spread(simd, generators.iter().map(|piece| piece.points().into())),
            values: Self::spread(simd, left.iter().copied()),
            above: [T::Vector::splat(simd, corner); VECTORS],
        }
    }

    #[inline(always)]
    fn spread(simd: S, rows: impl Iterator<Item = T>) -> Rows<S, T> {
        let (mut slots, lanes) = ([T::default(); MAX_HEIGHT], lanes::<S, T>(simd));
        for (row, number) in rows.take(height(lanes)).enumerate() {
            slots[slot(lanes, row)] = number;
        }
        from_fn(|depth| from_fn(|v| Self::load(simd, &slots, (depth * VECTORS + v) * Self::LEN)))
    }

    #[inline(always)]
    fn load(simd: S, numbers: &[T], start: usize) -> T::Vector<S> {
        T::Vector::from_slice(simd, &numbers[start..start + Self::LEN])
    }

    #[inline(always)]
    fn store(&self, slots: &mut [T]) {
        let vectors = self.values.as_flattened();
        for (vector, slots) in vectors.iter().zip(slots.chunks_exact_mut(Self::LEN)) {
            vector.store_slice(slots);
        }
    }

    /// The value of the last row.
    #[inline(always)]
    fn bottom(&self) -> T {
        self.values[DEPTH - 1][0][0]
    }

    /// Moves every lane, or `only` some, on by one column. Each vector's receptors lie side by side
    /// from one of `starts`, which move on too. `top` is the value above the top lane.
    #[inline(always)]
    fn step(
        &mut self,
        receptors: &Receptors<T>,
        starts: &mut [usize; VECTORS],
        top: T,
        only: Option<Range<usize>>,
    ) {
        let simd = self.simd;
        let number = |lane: usize| T::from(lane as u8);
        let last_rows = self.values[DEPTH - 1];
        let all_points = &receptors.points[..receptors.colors.len()];
        for (v, &start) in starts.iter().enumerate() {
            let color = Self::load(simd, &receptors.colors, start);
            let points = Self::load(simd, all_points, start);
            let lanes = T::Vector::from_fn(simd, |position| number(position * VECTORS + v));
            let mut up = match last_rows.get(v + 1) {
                Some(&next) => next,
                None => last_rows[0].slide::<1>(T::Vector::splat(simd, top)),
            };
            let mut diagonal = std::mem::replace(&mut self.above[v], up);
            for depth in 0..DEPTH {
                let left = self.values[depth][v];
                let collected = T::add(diagonal, self.points[depth][v] + points);
                let free = diagonal.max(left).max(up);
                up = self.colors[depth][v].simd_eq(color).select(collected, free);
                diagonal = left;
                self.values[depth][v] = match &only {
                    Some(only) => (lanes.simd_ge(number(only.start))
                        & lanes.simd_lt(number(only.end)))
                    .select(up, left),
                    None => up,
                };
            }
        }
        *starts = from_fn(|v| if v + 1 < VECTORS { starts[v + 1] } else { starts[0] + 1 });
    }
}
