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
mod grid;
mod spectra;
mod transforms;

use fearless_simd::dispatch;
use thetalab_meter::Counted;

use self::grid::Grid;
use self::spectra::{Spectra, Sums};
use self::transforms::{Real, Transforms, zeros};
use crate::best_so_far::{BestSoFar, better};
use crate::instance::{Cost, Instance};
use crate::piece::Turned;
use crate::planes::Planes;
use crate::{Counter, Meter, Placement, tasks};

const NANOSECONDS_TO_START: f64 = 10e3;
/// For one real transform of N points, with its share of the rest, over N log₂ N.
const NANOSECONDS_PER_POINT_AND_LEVEL: f64 = 0.115;

pub(crate) fn best<M: Meter>(instance: &Instance, meter: &mut M) -> Option<Placement> {
    let mut counter = Counter::default();
    let best = correlate(instance, M::COUNTS, &mut counter);
    meter.add(counter.ticks());
    best
}

/// Not generic, so that the transforms are compiled here and not again in every crate that calls.
fn correlate(instance: &Instance, counts: bool, counter: &mut Counter) -> Option<Placement> {
    let plan = Plan::new(instance);
    if counts { plan.run::<Counted<f64>>(counter) } else { plan.run::<f64>(counter) }
}

pub(crate) fn cost(instance: &Instance) -> Cost {
    let plan = Plan::new(instance);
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
    fn new(instance: &'a Instance<'a>) -> Self {
        let grid = |turn: &Turned| Grid::holding(instance.board.offset_counts(&turn.piece));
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

    fn run<T: Real>(&self, meter: &mut impl Meter) -> Option<Placement> {
        let (turns, slots, tasks) = (self.instance.turns, self.slots(), self.tasks());
        let length = |grid: &Grid| grid.length(slots) as usize;
        let mut memory = zeros::<T>(self.grids.iter().map(length).fold(0, usize::max));
        let level = self.instance.options.instructions.level();
        let mut best = None;
        for (index, [along_rows, along_columns]) in
            Transforms::for_grids(&self.grids).iter().enumerate()
        {
            let (turn, grid) = (&turns[index], self.grids[index]);
            let values = &mut memory[..length(&grid)];
            let mut spectra =
                Spectra { values, grid, slots, tasks, level, along_rows, along_columns };
            self.form_products(&mut spectra, turn, meter);

            let half_turn = turns.get(index + 2).unwrap_or(turn);
            best = better(best, self.scan(&spectra, half_turn, Product::Convolution, meter));
            if self.both_ways {
                best = better(best, self.scan(&spectra, turn, Product::Correlation, meter));
            }
        }
        best
    }

    fn form_products<T: Real>(
        &self,
        spectra: &mut Spectra<T>,
        turn: &Turned,
        meter: &mut impl Meter,
    ) {
        let (board, planes, level) = (self.instance.board, self.planes, spectra.level);
        for plane in 0..planes.count {
            spectra.load(plane, (board.height(), board.width()), meter, |row, out| {
                let convert = |value: i64| T::new(value as f64);
                dispatch!(level, _ => planes.fill(plane, board.row(row), out, convert));
            });
        }
        spectra.load(planes.count, (turn.piece.height(), turn.piece.width()), meter, |row, out| {
            dispatch!(level, _ => {
                for (out, &cell) in out.iter_mut().zip(turn.piece.row(row)) {
                    *out = T::new(f64::from(u8::from(cell)));
                }
            });
        });
        spectra.multiply(
            planes.count,
            [board.height(), turn.piece.height()],
            self.both_ways,
            meter,
        );
    }

    /// The best placement of one rotation, from the product that holds its totals.
    fn scan<T: Real>(
        &self,
        spectra: &Spectra<T>,
        turn: &Turned,
        product: Product,
        meter: &mut impl Meter,
    ) -> Option<Placement> {
        let (board, planes, grid) = (self.instance.board, self.planes, spectra.grid);
        let (rows, cols) = board.offset_counts(&turn.piece);
        let (rise, overhang) = (turn.piece.height() - 1, turn.piece.width() - 1);
        // A convolution starts with the offsets that hang over the top and left edges. In a
        // correlation those are negative, and wrap round to the far end.
        let (first_slot, wrapped_rows, wrapped_cols) = match product {
            Product::Convolution => (0, 0, 0),
            Product::Correlation => (planes.count, rise, overhang),
        };

        let start = || (BestSoFar::new(board), vec![0; cols]);
        let visit = |(so_far, totals): &mut (BestSoFar, Vec<i64>), row: usize, sums: Sums<T>| {
            let row = (row + wrapped_rows) % grid.rows;
            if row >= rows {
                return;
            }
            dispatch!(spectra.level, _ => {
                let (left, right) = totals.split_at_mut(wrapped_cols);
                for plane in (0..planes.count).rev() {
                    planes.join(plane, sums.rounded(plane, grid.cols - wrapped_cols), left);
                    planes.join(plane, sums.rounded(plane, 0), right);
                }
                so_far.consider(turn, row as i64 - rise as i64, totals, Planes::JOINED_FLOOR);
            });
        };
        let slots = first_slot..first_slot + planes.count;
        let leaders = spectra.unload(slots, meter, start, visit);
        leaders.into_iter().map(|(so_far, _)| so_far.best).fold(None, better)
    }
}

#[derive(Clone, Copy)]
enum Product {
    Convolution,
    Correlation,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{NoMeter, Options, generate};

    /// Equal cells under a solid piece put all their weight in a few bins, which is the hard case.
    #[test]
    fn the_error_really_made_is_within_the_bound() {
        for side in [16, 24, 40, 60, 72, 90, 108, 256] {
            let board = generate::board((side, side), 99_999..=99_999, 0, 1).unwrap();
            let turns = generate::staircase(side).unwrap().distinct_turns();
            let instance = Instance { board: &board, turns: &turns, options: &Options::default() };
            let plan = Plan::new(&instance);
            assert_eq!(plan.planes.count, 1);

            let (grid, slots) = (plan.grids[0], plan.slots());
            let [along_rows, along_columns] = &Transforms::<f64>::for_grids(&[grid])[0];
            let (values, level) =
                (&mut zeros(grid.length(slots) as usize), fearless_simd::Level::new());
            let mut spectra =
                Spectra { values, grid, slots, tasks: 1, level, along_rows, along_columns };
            plan.form_products(&mut spectra, &turns[0], &mut NoMeter);
            let note_error = |worst: &mut f64, _, sums: Sums<f64>| {
                // Every true sum is a multiple of the cell, so a slip of 1 or more would show too.
                let error = |sum: f64| (sum - (sum / 99_999.0).round() * 99_999.0).abs();
                *worst = sums.unrounded(0, 0).take(grid.cols).map(error).fold(*worst, f64::max);
            };
            let made = spectra.unload(0..1, &mut NoMeter, || 0.0, note_error)[0];

            let piece_norm = (turns[0].piece.size() as f64).sqrt();
            let bound = bound::worst_error(grid.points(), 99_999.0 * side as f64, piece_norm);
            assert!(0.0 < made && made < bound / 50.0, "side {side}: {made} against {bound}");
        }
    }
}
