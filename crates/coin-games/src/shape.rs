//! Exact keys for components and positions, whatever their place or turn.
//!
//! Saved books hold these keys, so the encoding must not change.

use smallvec::SmallVec;

use crate::board::Grid;
use crate::{Board, Coins};

/// The low bits of a code, which hold the width of the bounding box less one.
const WIDTH_BITS: u32 = 6;

/// The ways to measure a cell, as multiples of its (row, column).
const AXES: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// The turns and reflections of each grid, as the two [`AXES`] that become rows and columns.
#[rustfmt::skip]
const TRIANGLE_FRAMES: [(usize, usize); 12] = [
    (0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0),
    (1, 0), (2, 1), (3, 2), (4, 3), (5, 4), (0, 5),
];
const SQUARE_FRAMES: [(usize, usize); 8] =
    [(0, 1), (1, 3), (3, 4), (4, 0), (1, 0), (3, 1), (4, 3), (0, 4)];

/// A component up to shifts, turns and reflections of its grid. Two components of boards on the
/// same [`Grid`] have equal shapes exactly when they are congruent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(u128);

impl Shape {
    /// A stand-in for any component that plays like a Nim heap of under 64 coins. No real shape has
    /// such a code, since its box would be empty.
    pub(crate) fn heap(size: u8) -> Self {
        Self(size.into())
    }
}

/// A position as the shapes of its components, in no order. Positions with equal keys are the same
/// game.
///
/// The bytes are the shapes' codes in rising order, each as a LEB128 number. A code is the least,
/// over the narrowest of the grid's turns and reflections, of `bitmap << 6 | (width - 1)`, where
/// `bitmap` is the bounding box in reading order. This encoding is stable.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShapeKey(SmallVec<[u8; 16]>);

impl ShapeKey {
    /// The key whose [`ShapeKey::as_bytes`] these are. Other bytes give a key of no position.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self(SmallVec::from_slice(bytes))
    }

    /// The stable encoding, under 255 bytes for any position. The empty board has no bytes.
    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The bytes that a long key holds on the heap.
    pub(crate) fn heap_bytes(&self) -> usize {
        if self.0.spilled() { self.0.capacity() } else { 0 }
    }

    /// The heaps' sizes, if every shape is a [`Shape::heap`].
    pub(crate) fn heaps(&self) -> Option<&[u8]> {
        self.0.iter().all(|&byte| byte < 1 << WIDTH_BITS).then_some(&self.0)
    }
}

impl FromIterator<Shape> for ShapeKey {
    fn from_iter<I: IntoIterator<Item = Shape>>(shapes: I) -> Self {
        let mut shapes: SmallVec<[Shape; 16]> = shapes.into_iter().collect();
        shapes.sort_unstable();
        let mut bytes = SmallVec::new();
        for Shape(mut code) in shapes {
            while code >= 0x80 {
                bytes.push(code as u8 | 0x80);
                code >>= 7;
            }
            bytes.push(code as u8);
        }
        Self(bytes)
    }
}

impl Board {
    /// The shape of a component. (Any other set of coins is treated as one rigid piece.)
    pub(crate) fn shape(&self, component: Coins) -> Shape {
        if component.len() <= 1 {
            return Shape((component.len() as u128) << WIDTH_BITS);
        }
        let mut places = [(0, 0); Self::MAX_CELLS];
        let mut least = [i32::MAX; AXES.len()];
        for (place, cell) in places.iter_mut().zip(component.cells()) {
            let (row, column) = self.place(cell);
            *place = (row as i32, column as i32);
            for (least, axis) in least.iter_mut().zip(AXES) {
                *least = dot(axis, *place).min(*least);
            }
        }
        // Axes three apart are opposite, so one's least is minus the other's greatest.
        let extent = |axis: usize| 1 - least[axis] - least[(axis + 3) % 6];
        let frames: &[_] =
            if self.grid() == Grid::Triangle { &TRIANGLE_FRAMES } else { &SQUARE_FRAMES };
        let width = frames.iter().fold(i32::MAX, |width, &(_, across)| width.min(extent(across)));
        let narrowest = frames.iter().filter(|&&(_, across)| extent(across) == width);
        // The largest box is 10 by 10, on the largest triangle.
        let bitmaps = narrowest.map(|&(down, across)| {
            let (rows, columns) = (AXES[down], AXES[across]);
            let stride = (rows.0 * width + columns.0, rows.1 * width + columns.1);
            let corner = least[down] * width + least[across];
            let bits = places[..component.len()].iter().map(|&place| dot(stride, place) - corner);
            bits.fold(0u128, |bitmap, bit| bitmap | 1 << bit)
        });
        Shape(bitmaps.fold(u128::MAX, u128::min) << WIDTH_BITS | (width - 1) as u128)
    }

    /// The key of a position: the shapes of its components.
    pub(crate) fn shape_key(&self, position: Coins) -> ShapeKey {
        self.components(position).map(|component| self.shape(component)).collect()
    }
}

#[inline]
fn dot(axis: (i32, i32), place: (i32, i32)) -> i32 {
    axis.0 * place.0 + axis.1 * place.1
}

#[cfg(test)]
mod tests {
    use crate::Coins;
    use crate::hash::FastSet;
    use crate::testing::board;

    /// The distinct shapes of 1 to `most` coins, grown one neighbour at a time.
    fn shapes_by_size(name: &str, most: usize) -> Vec<usize> {
        let board = &board(name);
        let mut pieces: FastSet<Coins> = board.full().cells().map(Coins::at).collect();
        let mut counts = vec![1];
        while counts.len() < most {
            let grow = |&piece: &Coins| {
                let around: Coins = piece.cells().map(|cell| board.neighbours(cell)).collect();
                (around - piece).cells().map(move |cell| piece | Coins::at(cell))
            };
            pieces = pieces.iter().flat_map(grow).collect();
            let shapes: FastSet<_> = pieces.iter().map(|&piece| board.shape(piece)).collect();
            counts.push(shapes.len());
        }
        counts
    }

    #[test]
    fn counts_the_free_polyhexes_polykings_and_polyominoes() {
        assert_eq!(shapes_by_size("triangle:10", 6), [1, 1, 3, 7, 22, 82]);
        assert_eq!(shapes_by_size("square:5", 5), [1, 2, 5, 22, 94]);
        assert_eq!(shapes_by_size("tactix:7", 7), [1, 1, 2, 5, 12, 35, 108]);
    }

    #[test]
    fn the_encoding_is_stable_and_the_same_on_every_board_of_a_grid() {
        let key = |name, text| {
            let board = board(name);
            board.shape_key(board.parse_position(text).unwrap())
        };
        assert_eq!(key("triangle:3", "o/../oo.").as_bytes(), [0x40, 0xc0, 0x01]);
        assert_eq!(key("triangle:4", "o/.o/.../o...").as_bytes(), [0x40, 0xc0, 0x01]);
        assert_eq!(key("tactix:2", "oo/o.").as_bytes(), [0xc1, 0x03]);
        assert_eq!(key("tactix:2", "../..").as_bytes(), []);
    }

    #[test]
    fn the_largest_boards_lose_no_coin() {
        for name in ["triangle:10", "square:8", "tactix:1x64", "square:32x2"] {
            let board = board(name);
            let bitmap = board.shape(board.full()).0 >> super::WIDTH_BITS;
            assert_eq!(bitmap.count_ones() as usize, board.cells(), "{name}");
        }
    }
}
