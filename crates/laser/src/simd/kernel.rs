//! Sweeps a tile block by block: in 16-bit lanes where they prove to be enough, else in 32.
//!
//! Scores need 31 bits, but those of one block lie close together. The recurrence only takes maxima
//! and adds points, so it gives the same differences from any base, and never a value below the
//! least on the block's edges. That least value is given the least 16-bit number. Sums saturate, and
//! capping commutes with both operations, so by induction every lane holds `min(true value, cap)`.
//! Hence **a result below the cap is exact**. If one is at the cap, the block is swept again.

use fearless_simd::{Level, Simd, dispatch};
use thetalab_meter::internal::InstructionSet;

use super::band::{self, MAX_HEIGHT, MAX_WIDTH, Receptors};
use super::tile::{Edges, Tile};
use crate::recurrence::Score;
use crate::{Board, Piece};

/// A board, laid out for one instruction set.
pub(crate) struct Kernel<'a> {
    level: Level,
    /// The 32-bit lanes in a band. There are twice as many of 16 bits.
    wide_lanes: usize,
    generators: &'a [Piece],
    narrow: Receptors<i16>,
    wide: Receptors<Score>,
}

impl<'a> Kernel<'a> {
    pub(crate) fn new(board: &'a Board, instruction_set: InstructionSet) -> Self {
        let level = instruction_set.level();
        let wide_lanes = dispatch!(level, simd => band::lanes::<_, Score>(simd));
        let (narrow, wide) = (Receptors::new(board.receptors()), Receptors::new(board.receptors()));
        Self { level, wide_lanes, generators: board.generators(), narrow, wide }
    }

    /// The rows in a wide band.
    pub(crate) fn band_height(&self) -> usize {
        band::height(self.wide_lanes)
    }

    /// The rows in a block: one narrow band, or two wide ones.
    pub(crate) fn block_height(&self) -> usize {
        2 * self.band_height()
    }

    /// Turns a tile's `top` and `left` edges into those of the tiles below it and right of it, and
    /// returns the cells worked out. The new `top` means nothing unless the tile is a whole number
    /// of wide bands high.
    pub(crate) fn sweep(&self, tile: &Tile, top: &mut [Score], left: &mut [Score]) -> u64 {
        let (height, mut corner, mut cells) = (self.block_height(), top[0], 0);
        for start in tile.columns.clone().step_by(MAX_WIDTH) {
            let columns = start..tile.columns.end.min(start + MAX_WIDTH);
            let top = &mut top[start - tile.columns.start..][..=columns.len()];
            // This strip's corner ended the top edge of the last, which has been overwritten.
            top[0] = std::mem::replace(&mut corner, top[columns.len()]);
            for (row, left) in tile.rows.clone().step_by(height).zip(left.chunks_mut(height)) {
                let block = Tile { rows: row..row + left.len(), columns: columns.clone() };
                cells += dispatch!(self.level, simd => self.sweep_block(simd, &block, top, left));
            }
        }
        cells
    }

    #[inline(always)]
    fn sweep_block<S: Simd>(
        &self,
        simd: S,
        block: &Tile,
        top: &mut [Score],
        left: &mut [Score],
    ) -> u64 {
        let (mut least, mut greatest) = (Score::MAX, Score::MIN);
        for edge in [&*top, left] {
            for &score in edge {
                (least, greatest) = (least.min(score), greatest.max(score));
            }
        }
        // Dead ends lead only to dead ends, so the edges are right as they stand.
        if greatest < 0 {
            return 0;
        }
        let height = self.band_height();
        let try_narrow = left.len() > height && least >= 0 && greatest - least < u16::MAX.into();
        if try_narrow && self.sweep_narrow(simd, block, top, left, least) {
            return block.cells();
        }
        let bands = self.generators[block.rows.clone()].chunks(height);
        for (generators, left) in bands.zip(left.chunks_mut(height)) {
            self.wide.sweep(simd, (generators, block.columns.clone()), (top, left), None);
        }
        block.cells() * if try_narrow { 2 } else { 1 }
    }

    /// Whether 16 bits were enough. If not, the edges are left as they were.
    #[inline(always)]
    fn sweep_narrow<S: Simd>(
        &self,
        simd: S,
        block: &Tile,
        top: &mut [Score],
        left: &mut [Score],
        least: Score,
    ) -> bool {
        let base = least - Score::from(i16::MIN);
        let mut edges = NarrowEdges([0; _]);
        let edges = &mut edges.0[..top.len() + left.len()];
        let (narrow_top, narrow_left) = edges.split_at_mut(top.len());
        for (narrow, wide) in [(&mut *narrow_top, &*top), (narrow_left, left)] {
            narrow.iter_mut().zip(wide).for_each(|(to, score)| *to = (score - base) as i16);
        }
        let pieces = (&self.generators[block.rows.clone()], block.columns.clone());
        self.narrow.sweep(simd, pieces, (narrow_top, narrow_left), None);
        if edges.contains(&i16::MAX) {
            return false;
        }
        let (narrow_top, narrow_left) = edges.split_at(top.len());
        for (wide, narrow) in [(top, narrow_top), (left, narrow_left)] {
            wide.iter_mut().zip(narrow).for_each(|(to, &value)| *to = base + Score::from(value));
        }
        true
    }

    /// Sweeps a tile that is no larger than a block, nor higher than a wide band, and keeps every value.
    pub(crate) fn record(&self, tile: &Tile, mut edges: Edges, recording: &mut Recording) {
        let length = (tile.columns.len() + self.wide_lanes - 1) * self.band_height();
        recording.lanes = self.wide_lanes;
        if recording.values.len() < length {
            recording.values.reserve_exact(length - recording.values.len());
            recording.values.resize(length, 0);
        }
        let pieces = (&self.generators[tile.rows.clone()], tile.columns.clone());
        let (edges, values) = ((&mut *edges.top, &mut *edges.left), &mut *recording.values);
        dispatch!(self.level, simd => self.wide.sweep(simd, pieces, edges, Some(values)));
    }
}

/// A block's top edge, then its left one. The alignment carries over to the stack frame, where the
/// band's constants would otherwise straddle cache lines.
#[repr(align(64))]
struct NarrowEdges([i16; 1 + MAX_WIDTH + MAX_HEIGHT]);

/// Every value of one wide band, in the order of its steps.
#[derive(Default)]
pub(crate) struct Recording {
    lanes: usize,
    values: Vec<Score>,
}

impl Recording {
    pub(crate) fn value(&self, row: usize, column: usize) -> Score {
        self.values[band::recorded_at(self.lanes, row, column)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Boards seldom come near the cap, so the edges are made up to lie on both sides of it.
    #[test]
    fn a_block_is_exact_whether_or_not_16_bits_are_enough() {
        let mut rng = fastrand::Rng::with_seed(1);
        for instruction_set in InstructionSet::available() {
            let board = Board::random(MAX_HEIGHT, 100, 1).unwrap();
            let kernel = Kernel::new(&board, instruction_set);
            let block = Tile { rows: 0..kernel.block_height(), columns: 0..board.columns() };
            let mut sweeps = Vec::new();
            for spread in (40_000..70_000).step_by(250).chain(65_533..65_538) {
                let least = rng.i32(0..1 << 30);
                let mut edge =
                    |cells| Vec::from_iter((0..cells).map(|_| least + rng.i32(0..=spread)));
                let (mut top, mut left) = (edge(1 + board.columns()), edge(block.rows.len()));
                (top[0], top[1]) = (least, least + spread);

                let (mut row, mut right) = (top.clone(), Vec::new());
                for (generator, &start) in board.generators().iter().zip(&left) {
                    let mut diagonal = std::mem::replace(&mut row[0], start);
                    for (j, &receptor) in board.receptors().iter().enumerate() {
                        let free = diagonal.max(row[j]).max(row[j + 1]);
                        let value = generator.gain(receptor).map_or(free, |gain| diagonal + gain);
                        diagonal = std::mem::replace(&mut row[j + 1], value);
                    }
                    right.push(row[board.columns()]);
                }
                sweeps.push(kernel.sweep(&block, &mut top, &mut left) / block.cells());
                assert_eq!((top, left), (row, right), "{instruction_set}, spread {spread}");
            }
            sweeps.dedup();
            assert!(sweeps.starts_with(&[1, 2]), "{instruction_set}: {sweeps:?}");
        }
    }
}
