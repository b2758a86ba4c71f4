//! The patterns of free cells, and where each cell lies when only those are stored.

use std::fmt;

/// The most rows that a matrix may have. A Δ matrix of `f64` takes 26 GiB at this size.
pub const MAX_SIZE: usize = 1 << 20;

/// Which cells of a matrix may be other than zero. Indices start at 0, and `n` is the size rounded
/// up to a power of two.
///
/// Each fractal shape is three half-size copies of itself and one quadrant of zeros, so it has
/// 3^k free cells at n = 2^k.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Every cell.
    Dense,
    /// Δ: the cells with `i & j == 0`. The bottom right quadrant is zero.
    Delta,
    /// ∇: the cells with `(n-1-i) & (n-1-j) == 0`. The top left quadrant is zero.
    Nabla,
    /// The shape of Δ × ∇: the bits of `i` are among those of `j`. The bottom left quadrant is zero.
    Subset,
}

impl Shape {
    /// The shapes that are looked for in an operand, in order of preference.
    #[doc(hidden)]
    pub const OPERANDS: [Self; 3] = [Self::Delta, Self::Nabla, Self::Dense];

    /// The name in reports and on the command line.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Dense => "dense",
            Self::Delta => "delta",
            Self::Nabla => "nabla",
            Self::Subset => "subset",
        }
    }

    /// Whether the cell may be other than zero in a `size` × `size` matrix of this shape.
    #[doc(hidden)]
    #[inline]
    pub fn is_free(self, size: usize, row: usize, column: usize) -> bool {
        let (required, optional) = self.column_bits(size, row);
        row < size && column < size && column & !optional == required
    }

    /// The columns of one row's free cells, ascending.
    #[doc(hidden)]
    #[inline]
    pub fn free_columns(self, size: usize, row: usize) -> impl Iterator<Item = usize> {
        let (required, optional) = self.column_bits(size, row);
        subsets(optional).map(move |bits| required | bits).take_while(move |&column| column < size)
    }

    /// The shape of `self` times `right`.
    pub(crate) fn times(self, right: Self) -> Self {
        match (self, right) {
            (Self::Delta, Self::Nabla) => Self::Subset,
            _ => Self::Dense,
        }
    }

    /// The bits that a free cell's column must have in this row, and those that it may have.
    #[inline]
    fn column_bits(self, size: usize, row: usize) -> (usize, usize) {
        let all = size.next_power_of_two() - 1;
        match self {
            Self::Dense => (0, all),
            Self::Delta => (0, all & !row),
            Self::Nabla => (all & !row, row),
            Self::Subset => (row, all & !row),
        }
    }

    /// Which quadrant is zero, counted in reading order.
    #[inline]
    pub(crate) fn zero_quadrant(self) -> Option<usize> {
        match self {
            Self::Dense => None,
            Self::Delta => Some(3),
            Self::Nabla => Some(0),
            Self::Subset => Some(2),
        }
    }

    /// The cells that a [`Matrix`](crate::Matrix) of this shape stores.
    pub(crate) fn stored_cells(self, size: usize) -> u64 {
        match self {
            Self::Dense => (size as u64).saturating_mul(size as u64),
            _ => 3u64.saturating_pow(size.next_power_of_two().ilog2()),
        }
    }

    /// Where a free cell is stored: row by row if dense, else quadrant by quadrant.
    ///
    /// Each pair of a row bit and a column bit picks one of three quadrants, which is one digit of
    /// the position in base 3. That digit is linear in the two bits, and so is the whole position.
    #[inline(always)]
    pub(crate) fn position(self, size: usize, row: usize, column: usize) -> usize {
        match self {
            Self::Dense => row * size + column,
            Self::Delta => 2 * ternary(row) + ternary(column),
            Self::Nabla => {
                2 * ternary(row) + ternary(column) - ternary(size.next_power_of_two() - 1)
            }
            Self::Subset => ternary(row) + ternary(column),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Every number whose bits are among those of `mask`, ascending.
#[inline(always)]
pub(crate) fn subsets(mask: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(0), move |&bits: &usize| {
        (bits != mask).then(|| bits.wrapping_sub(mask) & mask)
    })
}

/// The binary digits of an index below [`MAX_SIZE`], read in base 3.
#[inline(always)]
pub(crate) fn ternary(index: usize) -> usize {
    const BITS: u32 = MAX_SIZE.ilog2() / 2;
    const ENTRIES: usize = 1 << BITS;
    static TABLE: [u16; ENTRIES] = {
        let mut table = [0; ENTRIES];
        let mut index = 1;
        while index < ENTRIES {
            table[index] = 3 * table[index / 2] + (index % 2) as u16;
            index += 1;
        }
        table
    };
    let digits = |bits: usize| usize::from(TABLE[bits % ENTRIES]);
    digits(index >> BITS) * 3usize.pow(BITS) + digits(index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_cells_follow_the_definitions() {
        let n = 16;
        for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))) {
            assert_eq!(Shape::Delta.is_free(n, i, j), i & j == 0);
            assert_eq!(Shape::Nabla.is_free(n, i, j), (n - 1 - i) & (n - 1 - j) == 0);
            assert_eq!(Shape::Subset.is_free(n, i, j), i & j == i);
            assert!(Shape::Dense.is_free(n, i, j));
        }
    }

    #[test]
    fn every_stored_position_belongs_to_one_free_cell() {
        for (shape, n) in
            [(Shape::Dense, 13), (Shape::Delta, 2048), (Shape::Nabla, 2048), (Shape::Subset, 2048)]
        {
            let mut positions: Vec<u64> = (0..n)
                .flat_map(|i| shape.free_columns(n, i).map(move |j| shape.position(n, i, j) as u64))
                .collect();
            positions.sort_unstable();
            assert!(positions.into_iter().eq(0..shape.stored_cells(n)), "{shape}");
        }
    }
}
