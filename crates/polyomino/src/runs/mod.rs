//! Placement by prefix sums over the piece's horizontal runs.
//!
//! - Idea: a run of cells covers `P[end] - P[start]`, where `P` holds its board row's prefix sums.
//!   Neighbouring offsets read neighbouring entries, so a vector does many offsets at once, in the
//!   narrowest integers that hold any total. Prefix sums may wrap; their differences are exact.
//! - Ticks: one for a run at an offset, a prefix sum or a total compared. Stores: only the rows
//!   under the piece.
//! - Tested: against `naive` in every instruction set, at each width of integer and at its edges.

mod kernels;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use self::kernels::{Lane, OVERSHOOT_BYTES, accumulate, add_runs};
use crate::best_so_far::{BestSoFar, better};
use crate::instance::{Cost, Instance};
use crate::piece::Turned;
use crate::planes::Planes;
use crate::{Counter, Meter, Piece, Placement, tasks};

/// Every task has its own prefix sums. No more tasks are made once they would take this much.
const MOST_BYTES_FOR_TASKS: u64 = 1 << 30;

const NANOSECONDS_TO_START: f64 = 800.0;
const NANOSECONDS_PER_PREFIX_SUM: f64 = 0.2;
/// For one run, or for comparing, at one offset, for each byte of the integers in use.
const NANOSECONDS_PER_BYTE: f64 = 0.016;

pub(crate) fn best(instance: &Instance, meter: &mut impl Meter) -> Option<Placement> {
    let mut counter = Counter::default();
    let best = in_narrowest_lanes(instance, &mut counter);
    meter.add(counter.ticks());
    best
}

/// Counting is one addition a row, so the kernels always count and are compiled only once.
fn in_narrowest_lanes(instance: &Instance, meter: &mut Counter) -> Option<Placement> {
    let run = |plan: Plan| match plan.lane_bytes {
        2 => plan.run::<i16>(meter),
        4 => plan.run::<i32>(meter),
        _ => plan.run::<i64>(meter),
    };
    plans(instance).map(run).fold(None, better)
}

/// One sweep serves all rotations, with rows enough for the upright piece and padding enough for
/// the flat one. Beside a narrow board that would be mostly padding, so each then gets its own.
fn plans<'a>(instance: &'a Instance<'a>) -> impl Iterator<Item = Plan<'a>> {
    let piece = instance.piece();
    let sweeps = if piece.height().max(piece.width()) > instance.board.width() { 2 } else { 1 };
    (0..sweeps)
        .map(move |first| Plan::new(instance, instance.turns[first..].iter().step_by(sweeps)))
}

pub(crate) fn cost(instance: &Instance) -> Cost {
    plans(instance).fold(Cost { nanoseconds: 0.0, bytes: 0 }, |cost, plan| {
        let runs = plan.run_count as u64 * size_of::<Run>() as u64;
        let bytes = runs + plan.tasks() as u64 * plan.bytes_per_task();
        Cost { nanoseconds: cost.nanoseconds + plan.nanoseconds, bytes: cost.bytes.max(bytes) }
    })
}

/// A horizontal run of a turned piece.
#[derive(Clone, Copy)]
struct Run {
    /// How far its row lies above the piece's last.
    rise: u32,
    /// Its two prefix sums for the leftmost offset, as places in a padded row.
    start: u32,
    end: u32,
}

struct Plan<'a> {
    instance: &'a Instance<'a>,
    /// The rotations that it tries.
    turns: Vec<&'a Turned>,
    planes: Planes,
    lane_bytes: usize,
    /// The greatest height and the greatest width among them.
    height: usize,
    reach: usize,
    /// The rows of prefix sums that are kept, in a ring.
    ring_rows: usize,
    /// The length of such a row: the board's width, with room for the piece on either side.
    stride: usize,
    /// The runs of all rotations together.
    run_count: usize,
    nanoseconds: f64,
}

impl<'a> Plan<'a> {
    fn new(instance: &'a Instance<'a>, turns: impl Iterator<Item = &'a Turned>) -> Self {
        let turns = Vec::from_iter(turns);
        let (board, piece) = (instance.board, instance.piece());
        let mut planes = Planes::new(instance, 1, Planes::WHOLE);
        let most_occupied = board.occupied.min(piece.size()) as i128;
        let depth = most_occupied * i128::from(planes.penalty) - i128::from(planes.legal[0]);
        let extreme = depth.max(planes.legal[1].into());
        let narrowest = [2, 4, 8].into_iter().find(|bytes| extreme < 1 << (8 * bytes - 1));
        let lane_bytes = narrowest.unwrap_or_else(|| {
            planes = Planes::new(instance, 2, Planes::WHOLE);
            8
        });

        let (mut run_count, mut visits) = (0, 0.0);
        // A half turn has the same runs and offsets, so the first half of four speak for all.
        let copies = instance.turns.len().div_ceil(2);
        for turn in &turns[..turns.len() / copies] {
            let (runs, (rows, cols)) = (turn.piece.run_count(), board.offset_counts(&turn.piece));
            let padded_cols = cols.next_multiple_of(OVERSHOOT_BYTES / lane_bytes);
            run_count += copies * runs;
            visits +=
                (copies * padded_cols) as f64 * (runs as f64 * board.height() as f64 + rows as f64);
        }
        let cells = (board.height() * board.width()) as f64;
        let per_plane =
            NANOSECONDS_PER_PREFIX_SUM * cells + NANOSECONDS_PER_BYTE * lane_bytes as f64 * visits;

        let height = turns.iter().map(|turn| turn.piece.height()).fold(0, usize::max);
        let reach = turns.iter().map(|turn| turn.piece.width()).fold(0, usize::max);
        Self {
            instance,
            turns,
            planes,
            lane_bytes,
            height,
            reach,
            ring_rows: height.min(board.height()),
            stride: board.width() + 2 * reach + OVERSHOOT_BYTES / lane_bytes,
            run_count,
            nanoseconds: NANOSECONDS_TO_START + planes.count as f64 * per_plane,
        }
    }

    fn bytes_per_task(&self) -> u64 {
        let ring = (self.planes.count * self.ring_rows) as u64 * self.stride as u64;
        let terms = self.run_count as u64 * size_of::<[usize; 2]>() as u64;
        ring * self.lane_bytes as u64 + 16 * self.stride as u64 + terms
    }

    fn tasks(&self) -> usize {
        let room = (self.instance.options.memory_limit / 2).min(MOST_BYTES_FOR_TASKS);
        tasks::count(self.nanoseconds).min((room / self.bytes_per_task()).max(1) as usize)
    }

    fn run<T: Lane>(&self, meter: &mut impl Meter) -> Option<Placement> {
        let runs: Vec<Vec<Run>> = self.turns.iter().map(|turn| self.runs_of(&turn.piece)).collect();
        let bottoms = self.instance.board.height() + self.height - 1;
        let share = bottoms.div_ceil(self.tasks());
        let bands = (0..bottoms).step_by(share).map(|start| start..bottoms.min(start + share));
        let level = self.instance.options.instructions.level();
        let results = tasks::run(bands.map(|band| (band, meter.fork())), |(band, mut meter)| {
            let best = dispatch!(level, simd => self.sweep::<_, T>(simd, &runs, band, &mut meter));
            (best, meter)
        });
        results.into_iter().fold(None, |best, (found, forked)| {
            meter.merge(forked);
            better(best, found)
        })
    }

    /// The runs from the piece's last row up.
    fn runs_of(&self, turned: &Piece) -> Vec<Run> {
        let place = |col: usize| (self.reach + 1 + col - turned.width()) as u32;
        let mut runs = Vec::with_capacity(turned.run_count());
        for (rise, row) in (0..).zip((0..turned.height()).rev()) {
            runs.extend(turned.runs(row).map(|run| Run {
                rise,
                start: place(run.start),
                end: place(run.end),
            }));
        }
        runs
    }

    /// The best placement whose last row is level with one of `bottoms`.
    #[inline(always)]
    fn sweep<S: Simd, T: Lane>(
        &self,
        simd: S,
        runs: &[Vec<Run>],
        bottoms: Range<usize>,
        meter: &mut impl Meter,
    ) -> Option<Placement> {
        let (board, planes) = (self.instance.board, self.planes);
        let ring_length = self.ring_rows * self.stride;
        let mut rings = vec![T::default(); planes.count * ring_length];
        thetalab_meter::internal::prefer_huge_pages(&rings);
        let mut sums = vec![T::default(); self.stride];
        let mut totals = vec![0; if planes.count > 1 { self.stride } else { 0 }];
        let mut terms = Vec::new();
        let mut so_far = BestSoFar::new(board);

        for bottom in bottoms.start.saturating_sub(self.height - 1)..bottoms.end {
            let slot = bottom % self.ring_rows;
            if bottom < board.height() {
                for (plane, ring) in rings.chunks_exact_mut(ring_length).enumerate() {
                    self.write_prefix_sums(
                        simd,
                        plane,
                        bottom,
                        &mut ring[slot * self.stride..][..self.stride],
                    );
                    meter.add(board.width() as u64);
                }
            }
            if bottom < bottoms.start {
                continue;
            }
            for (turn, runs) in self.turns.iter().zip(runs) {
                let (rows, cols) = board.offset_counts(&turn.piece);
                if bottom >= rows {
                    continue;
                }
                self.locate(runs, bottom, &mut terms);
                for (plane, ring) in rings.chunks_exact(ring_length).enumerate().rev() {
                    add_runs(simd, ring, &terms, cols, &mut sums);
                    meter.add(((terms.len() + 1) * cols) as u64);
                    if planes.count > 1 {
                        planes.join(plane, sums.iter().map(|&sum| sum.into()), &mut totals[..cols]);
                    }
                }
                let row = bottom as i64 + 1 - turn.piece.height() as i64;
                if planes.count > 1 {
                    so_far.consider(turn, row, &totals[..cols], Planes::JOINED_FLOOR);
                } else {
                    so_far.consider(turn, row, &sums[..cols], planes.legal[0]);
                }
            }
        }
        so_far.best
    }

    /// Sets `padded[reach + c]` to the sum of the row's cells left of column `c`, for any `c`.
    #[inline(always)]
    fn write_prefix_sums<S: Simd, T: Lane>(
        &self,
        simd: S,
        plane: usize,
        row: usize,
        padded: &mut [T],
    ) {
        let cells = self.instance.board.row(row);
        let sums = &mut padded[self.reach + 1..];
        self.planes.fill(plane, cells, sums, T::wrap);
        accumulate(simd, sums, cells.len());
        let total = sums[cells.len() - 1];
        sums[cells.len()..].fill(total);
    }

    /// Lists where in the ring each run that is level with the board starts and ends.
    #[inline(always)]
    fn locate(&self, runs: &[Run], bottom: usize, terms: &mut Vec<[usize; 2]>) {
        let height = self.instance.board.height();
        let below = runs.partition_point(|run| run.rise as usize + height <= bottom);
        let not_above = runs.partition_point(|run| run.rise as usize <= bottom);
        // The lowest such row is in this slot, and each row above it is one slot back.
        let lowest = bottom.min(height - 1);
        let slot = lowest % self.ring_rows;
        terms.clear();
        terms.extend(runs[below..not_above].iter().map(|run| {
            let back = lowest - (bottom - run.rise as usize);
            let slot = if back <= slot { slot - back } else { slot + self.ring_rows - back };
            [run.start, run.end].map(|place| slot * self.stride + place as usize)
        }));
    }
}
