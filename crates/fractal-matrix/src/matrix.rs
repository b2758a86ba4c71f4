//! A square matrix that stores only the free cells of its shape.

use std::fmt;

use crate::buffer::Buffer;
use crate::{MAX_SIZE, Scalar, Shape};

/// A square matrix that stores only the free cells of its [`Shape`].
///
/// A dense matrix is stored row by row. A fractal one is packed into 3^k cells: its three free
/// quadrants in reading order, each packed the same way. If its size is no power of two, it is
/// the top left corner of the next larger one.
#[derive(Clone)]
pub struct Matrix<T: Scalar> {
    shape: Shape,
    size: usize,
    cells: Buffer<T>,
}

impl<T: Scalar> Matrix<T> {
    /// A matrix whose free cells are `cell(row, column)`, asked for in reading order. To have the
    /// shape detected and the memory limited, use a [`Builder`](crate::Builder).
    ///
    /// # Panics
    /// If `size` is past [`MAX_SIZE`].
    pub fn from_fn(shape: Shape, size: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut matrix = Self::zeros(shape, size);
        for row in 0..size {
            for column in shape.free_columns(size, row) {
                *matrix.free_cell(row, column) = cell(row, column);
            }
        }
        matrix
    }

    /// The bytes that a matrix of this shape and size takes.
    #[doc(hidden)]
    pub fn bytes(shape: Shape, size: usize) -> u64 {
        if size > MAX_SIZE { u64::MAX } else { Buffer::<T>::bytes(shape.stored_cells(size)) }
    }

    /// The shape that it is stored in.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The value of a cell: zero if it is not free, or lies outside the matrix.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> T {
        if self.shape.is_free(self.size, row, column) {
            self.cells[self.shape.position(self.size, row, column)]
        } else {
            T::zero()
        }
    }

    /// The column and value of each free cell of a row, from left to right.
    ///
    /// # Panics
    /// If there is no such row.
    #[doc(hidden)]
    #[inline]
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, T)> {
        assert!(row < self.size, "row {row} of a matrix of size {}", self.size);
        let (shape, size, cells) = (self.shape, self.size, self.cells());
        let columns = shape.free_columns(size, row);
        columns.map(
            #[inline(always)]
            move |column| (column, cells[shape.position(size, row, column)]),
        )
    }

    /// The row, column and value of each cell that is not zero, in reading order.
    #[doc(hidden)]
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, T)> {
        // A reader reshapes a matrix that is nearly empty, and counting is far quicker than walking.
        let count = match self.shape {
            Shape::Dense => usize::MAX,
            _ => self.cells.iter().filter(|value| !value.is_zero()).count(),
        };
        (0..self.size)
            .flat_map(|row| self.row(row).map(move |(column, value)| (row, column, value)))
            .filter(|(_, _, value)| !value.is_zero())
            .take(count)
    }

    /// The cells as they are stored.
    #[doc(hidden)]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub(crate) fn zeros(shape: Shape, size: usize) -> Self {
        assert!(size <= MAX_SIZE, "a matrix may have at most {MAX_SIZE} rows, not {size}");
        Self { shape, size, cells: Buffer::zeros(shape.stored_cells(size) as usize) }
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    #[inline]
    pub(crate) fn free_cell(&mut self, row: usize, column: usize) -> &mut T {
        debug_assert!(self.shape.is_free(self.size, row, column));
        &mut self.cells[self.shape.position(self.size, row, column)]
    }

    /// The first cell, in reading order, that `shape` has as zero and this matrix does not.
    pub(crate) fn first_outside(&self, shape: Shape) -> Option<(usize, usize)> {
        if shape == self.shape || shape == Shape::Dense {
            return None;
        }
        let mut cells = self.entries().map(|(row, column, _)| (row, column));
        cells.find(|&(row, column)| !shape.is_free(self.size, row, column))
    }

    /// The same matrix stored in another shape, which must have room for all its entries.
    pub(crate) fn reshaped(&self, shape: Shape) -> Self {
        let mut copy = Self::zeros(shape, self.size);
        self.entries().for_each(|(row, column, value)| *copy.free_cell(row, column) = value);
        copy
    }
}

/// Matrices are equal when their cells are, however they are stored.
impl<T: Scalar + PartialEq> PartialEq for Matrix<T> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.entries().eq(other.entries())
    }
}

impl<T: Scalar + fmt::Debug> fmt::Debug for Matrix<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0} x {0} {1} ", self.size, self.shape)?;
        f.debug_list().entries(self.entries()).finish()
    }
}
