//! The memo, with one key for all the images of a position.
//!
//! - Idea: turning or flipping the board changes nothing, so the key is the least of the 6 images
//!   on a triangle, the 8 on a square or the 4 on an oblong.
//! - Recurrence: that of `memo`, over about 2^n / 6 or 2^n / 8 keys on a full board.
//! - Ticks: one a position visited.
//! - Tested: against `plain` and `retrograde`; that every image of a move is a move.

use super::memo::Keying;
use crate::board::Grid;
use crate::{Board, Coins};

const MOST_IMAGES: usize = 8;

pub(crate) struct Symmetry {
    /// For each byte of a position and each value of that byte, its coins' images. A board with
    /// fewer symmetries repeats them.
    images: Vec<[[u64; MOST_IMAGES]; 256]>,
}

impl Symmetry {
    pub(crate) fn new(board: &Board) -> Self {
        let mut images = vec![[[0; MOST_IMAGES]; 256]; board.cells().div_ceil(8)];
        for cell in 0..board.cells() {
            let (table, bit) = (&mut images[cell / 8], 1 << (cell % 8));
            let cells = images_of(board, cell);
            for lower in 0..bit {
                table[bit + lower] =
                    std::array::from_fn(|i| table[lower][i] | 1 << cells[i % cells.len()]);
            }
        }
        Self { images }
    }
}

impl Keying for Symmetry {
    type Key = Coins;

    #[inline]
    fn key(&mut self, position: Coins) -> Coins {
        let mut whole = [0; MOST_IMAGES];
        for (table, byte) in self.images.iter().zip(position.0.to_le_bytes()) {
            whole = std::array::from_fn(|i| whole[i] | table[usize::from(byte)][i]);
        }
        Coins(whole.into_iter().fold(u64::MAX, u64::min))
    }
}

/// Where each symmetry of the board sends a cell. The identity is first.
pub(crate) fn images_of(board: &Board, cell: usize) -> Vec<usize> {
    let (row, column) = board.place(cell);
    let last_row = board.rows() - 1;
    let places = if board.grid() == Grid::Triangle {
        // A symmetry permutes a cell's distances from the three sides.
        let (a, b, c) = (column, row - column, last_row - row);
        let pairs = [(a, b), (b, a), (a, c), (c, a), (b, c), (c, b)];
        pairs.map(|(left, right)| (left + right, left)).to_vec()
    } else {
        let (below, beside) = (last_row - row, board.columns() - 1 - column);
        let flips = [(row, column), (row, beside), (below, column), (below, beside)];
        let transposed = flips.map(|(row, column)| (column, row));
        if board.rows() == board.columns() { [flips, transposed].concat() } else { flips.to_vec() }
    };
    places.into_iter().filter_map(|(row, column)| board.cell_at(row, column)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::FastSet;
    use crate::testing::board;

    #[test]
    fn every_image_of_a_move_is_a_move() {
        for (name, symmetries) in [("triangle:7", 6), ("square:5", 8), ("tactix:3x7", 4)] {
            let board = board(name);
            assert_eq!(images_of(&board, 1).len(), symmetries);
            for (&run, which) in board.all_moves().iter().zip((0..symmetries).cycle()) {
                let image = run.cells().map(|cell| Coins::at(images_of(&board, cell)[which]));
                assert!(board.is_legal(board.full(), image.collect()), "{name} {run}");
            }
        }
    }

    #[test]
    fn keys_are_as_many_as_burnside_counts() {
        for (name, orbits) in [("triangle:4", 208), ("square:3", 102)] {
            let mut symmetry = Symmetry::new(&board(name));
            let keys: FastSet<_> = board(name).full().subsets().map(|s| symmetry.key(s)).collect();
            assert_eq!(keys.len(), orbits);
        }
    }
}
