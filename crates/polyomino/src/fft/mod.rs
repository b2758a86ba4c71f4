//! Placement by correlation, through Fourier transforms.
//!
//! - Idea: the totals at all offsets are the board's correlation with the piece, which is a
//!   pointwise product of spectra. Its convolution with the piece gives the totals of the half
//!   turn, so one pair of spectra serves two rotations. [`bound`] keeps the rounding exact.
//! - Recurrence: `T(N) = 2 T(N/2) + Θ(N)` for each transform of N = Θ(n²) points.
//! - Ticks: one a real addition or multiplication, counted by running the transforms on a counting
//!   number.
//! - Tested: against `naive`, against `runs` on boards that need several planes, and the bound
//!   against the error really made.

mod bound;
mod complex;
mod grid;
mod lanes;
mod spectra;
mod transform;

use fearless_simd::dispatch;

use self::complex::Complex;
use self::grid::Grid;
use self::lanes::{Counting, Lanes, Vectors};
use self::spectra::{Spectra, Sums};
use crate::best_so_far::{BestSoFar, better};
use crate::instance::{Cost, Instance};
use crate::piece::Turned;
use crate::planes::Planes;
use crate::{Counter, Meter, Placement, tasks};

const NANOSECONDS_TO_START: f64 = 10e3;
/// For one real transform of N points, with its share of the rest, over N log₂ N.
const NANOSECONDS_PER_POINT_AND_LEVEL: f64 = 0.08;

pub(crate) fn best<M: Meter>(instance: &Instance, meter: &mut M) -> Option<Placement> {
    let mut counter = Counter::default();
    let best = correlate(instance, M::COUNTS, &mut counter);
    meter.add(counter.ticks());
    best
}

/// Not generic, so that the transforms are compiled here and not again in every crate that calls.
fn correlate(instance: &Instance, counts: bool, counter: &mut Counter) -> Option<Placement> {
    if counts {
        return Plan::new(instance, Counting).run(Counting, counter);
    }
    dispatch!(instance.options.instructions.level(), simd => {
        Plan::new(instance, Vectors(simd)).run(Vectors(simd), counter)
    })
}

pub(crate) fn cost(instance: &Instance) -> Cost {
    let level = instance.options.instructions.level();
    let plan = dispatch!(level, simd => Plan::new(instance, Vectors(simd)));
    let bytes = plan.grids.iter().map(|grid| grid.bytes(plan.slots(), plan.tasks())).max();
    Cost { nanoseconds: plan.nanoseconds(), bytes: bytes.unwrap_or(0) }
}

struct Plan<'a> {
    instance: &'a Instance<'a>,
    /// The size of transform for the piece as given and, if that differs, for its quarter turn.
    grids: Vec<Grid>,
    planes: Planes,
    /// Whether the half turn differs, so that correlations are needed as well as convolutions.
    both_ways: bool,
}

impl<'a> Plan<'a> {
    fn new<L: Lanes>(instance: &'a Instance<'a>, _: L) -> Self {
        let grid =
            |turn: &Turned| Grid::holding(instance.board.offset_counts(&turn.piece), L::WIDTH);
        let grids: Vec<Grid> = instance.turns.iter().take(2).map(grid).collect();
        let points = grids.iter().map(|grid| grid.points()).fold(0.0, f64::max);
        let planes = bound::exact_planes(instance, points);
        Self { instance, grids, planes, both_ways: instance.turns.len() == 4 }
    }

    /// The spectra held at once: each plane and the piece going in, and their products coming out.
    fn slots(&self) -> usize {
        if self.both_ways { 2 * self.planes.count } else { self.planes.count + 1 }
    }

    fn nanoseconds(&self) -> f64 {
        let transforms = 1 + self.planes.count * if self.both_ways { 3 } else { 2 };
        let work: f64 = self.grids.iter().map(|grid| grid.points() * grid.points().log2()).sum();
        NANOSECONDS_TO_START + NANOSECONDS_PER_POINT_AND_LEVEL * transforms as f64 * work
    }

    fn tasks(&self) -> usize {
        // Each of the eight or so stages ends with the tasks waiting for each other.
        tasks::count(self.nanoseconds() / 8.0)
    }

    fn run<L: Lanes>(&self, lanes: L, meter: &mut impl Meter) -> Option<Placement> {
        let (turns, slots) = (self.instance.turns, self.slots());
        let length = self.grids.iter().map(|grid| grid.length(slots)).fold(0, u64::max);
        let mut memory = Complex::zeros(lanes, length as usize);
        let mut best = None;
        for (index, (turn, &grid)) in turns.iter().zip(&self.grids).enumerate() {
            let mut spectra = Spectra::new(lanes, &mut memory, grid, slots, self.tasks());
            self.form_products(&mut spectra, turn, meter);

            let half_turn = turns.get(index + 2).unwrap_or(turn);
            best = better(best, self.scan(&spectra, half_turn, Product::Convolution, meter));
            if self.both_ways {
                best = better(best, self.scan(&spectra, turn, Product::Correlation, meter));
            }
        }
        best
    }

    fn form_products(
        &self,
        spectra: &mut Spectra<impl Lanes>,
        turn: &Turned,
        meter: &mut impl Meter,
    ) {
        let (board, planes) = (self.instance.board, self.planes);
        for plane in 0..planes.count {
            spectra.load(
                plane,
                (board.height(), board.width()),
                meter,
                #[inline(always)]
                |row, out| {
                    planes.fill(plane, board.row(row), out, |value| value as f64);
                },
            );
        }
        // Scaling the piece saves scaling every total.
        let weight = spectra.grid().gain().recip();
        spectra.load(
            planes.count,
            (turn.piece.height(), turn.piece.width()),
            meter,
            #[inline(always)]
            |row, out| {
                for (out, &cell) in out.iter_mut().zip(turn.piece.row(row)) {
                    *out = f64::from(u8::from(cell)) * weight;
                }
            },
        );
        spectra.multiply(
            planes.count,
            [board.height(), turn.piece.height()],
            self.both_ways,
            meter,
        );
    }

    /// The best placement of one rotation, from the product that holds its totals.
    fn scan(
        &self,
        spectra: &Spectra<impl Lanes>,
        turn: &Turned,
        product: Product,
        meter: &mut impl Meter,
    ) -> Option<Placement> {
        let (board, planes, grid) = (self.instance.board, self.planes, spectra.grid());
        let (rows, cols) = board.offset_counts(&turn.piece);
        let (rise, overhang) = (turn.piece.height() - 1, turn.piece.width() - 1);
        // A convolution starts with the offsets that hang over the top and left edges. In a
        // correlation those are negative, and wrap round to the far end.
        let (first_slot, wrapped_rows, wrapped_cols) = match product {
            Product::Convolution => (0, 0, 0),
            Product::Correlation => (planes.count, rise, overhang),
        };

        let start = || (BestSoFar::new(board), vec![0; cols]);
        let slots = first_slot..first_slot + planes.count;
        let leaders = spectra.unload(
            slots,
            meter,
            start,
            #[inline(always)]
            |(so_far, totals), row, sums: Sums| {
                let row = (row + wrapped_rows) % grid.rows;
                if row >= rows {
                    return;
                }
                let (left, right) = totals.split_at_mut(wrapped_cols);
                for plane in (0..planes.count).rev() {
                    let (straight, wrapped) = sums.of(plane).split_at(grid.cols - wrapped_cols);
                    planes.join(plane, wrapped.iter().map(|&sum| rounded(-sum)), left);
                    planes.join(plane, straight.iter().map(|&sum| rounded(sum)), right);
                }
                so_far.consider(turn, row as i64 - rise as i64, totals, Planes::JOINED_FLOOR);
            },
        );
        leaders.into_iter().map(|(so_far, _)| so_far.best).fold(None, better)
    }
}

#[derive(Clone, Copy)]
enum Product {
    Convolution,
    Correlation,
}

/// The nearest whole number.
#[inline(always)]
fn rounded(value: f64) -> i64 {
    /// Doubles this large are one apart, so adding it leaves a rounded value in the low bits.
    /// Unlike a cast, that has a vector form in every instruction set.
    const SHIFT: f64 = (3u64 << 51) as f64;
    (value + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}

#[cfg(test)]
mod tests {
    use thetalab_meter::internal::InstructionSet;

    use super::*;
    use crate::{NoMeter, Options, generate};

    #[test]
    fn the_error_really_made_is_within_the_bound() {
        for side in [16, 24, 40, 60, 72, 90, 108, 256] {
            check_error(side, Counting);
            for set in InstructionSet::available() {
                dispatch!(set.level(), simd => check_error(side, Vectors(simd)));
            }
        }
    }

    /// Equal cells under a solid piece put all their weight in a few bins, which is the hard case.
    fn check_error(side: usize, lanes: impl Lanes) {
        let board = generate::board((side, side), 99_999..=99_999, 0, 1).unwrap();
        let turns = generate::staircase(side).unwrap().distinct_turns();
        let instance = Instance { board: &board, turns: &turns, options: &Options::default() };
        let plan = Plan::new(&instance, lanes);
        assert_eq!(plan.planes.count, 1);

        let (grid, slots) = (plan.grids[0], plan.slots());
        let mut memory = Complex::zeros(lanes, grid.length(slots) as usize);
        let mut spectra = Spectra::new(lanes, &mut memory, grid, slots, 1);
        plan.form_products(&mut spectra, &turns[0], &mut NoMeter);
        let note_error = |worst: &mut f64, _, sums: Sums| {
            // Every true sum is a multiple of the cell, so a slip of 1 or more would show too.
            let error = |sum: &f64| (sum - (sum / 99_999.0).round() * 99_999.0).abs();
            *worst = sums.of(0).iter().map(error).fold(*worst, f64::max);
        };
        let made = spectra.unload(0..1, &mut NoMeter, || 0.0, note_error)[0];

        let piece_norm = (turns[0].piece.size() as f64).sqrt();
        let bound = bound::worst_error(grid.points(), 99_999.0 * side as f64, piece_norm);
        assert!(0.0 < made && made < bound / 50.0, "side {side}: {made} against {bound}");
    }
}
