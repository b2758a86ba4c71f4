//! Finds a matrix's shape while its cells arrive, so that a fractal one is never expanded.

use crate::{Error, MAX_SIZE, Matrix, Scalar, Shape};

/// Collects cells in any order into the smallest shape that holds them: Δ, else ∇, else dense.
///
/// ```
/// use thetalab_fractal_matrix::{Builder, Shape};
///
/// let mut builder = Builder::new(4, u64::MAX)?;
/// builder.add(3, 3, 1.5)?;
/// assert_eq!(builder.finish().shape(), Shape::Nabla);
/// # Ok::<(), thetalab_fractal_matrix::Error>(())
/// ```
#[derive(Clone)]
pub struct Builder<T: Scalar> {
    matrix: Matrix<T>,
    memory_limit: u64,
}

impl<T: Scalar> Builder<T> {
    /// Starts a `size` × `size` matrix of zeros that may take up to `memory_limit` bytes.
    ///
    /// # Errors
    /// If not even a packed matrix of that size fits.
    pub fn new(size: usize, memory_limit: u64) -> Result<Self, Error> {
        if size > MAX_SIZE {
            return Err(Error::TooLarge { size });
        }
        ensure_fits(Matrix::<T>::bytes(Shape::Delta, size), memory_limit)?;
        Ok(Self { matrix: Matrix::zeros(Shape::Delta, size), memory_limit })
    }

    /// Adds `value` to a cell.
    ///
    /// # Errors
    /// If the cell is outside the matrix, or calls for a shape that does not fit in memory.
    #[inline]
    pub fn add(&mut self, row: usize, column: usize, value: T) -> Result<(), Error> {
        let size = self.matrix.size();
        if row >= size || column >= size {
            return Err(Error::OutOfRange { row, column, size });
        }
        if value.is_zero() {
            return Ok(());
        }
        if !self.matrix.shape().is_free(size, row, column) {
            self.make_room_for(row, column)?;
        }
        let cell = self.matrix.free_cell(row, column);
        *cell = *cell + value;
        Ok(())
    }

    /// Adds each `(row, column, value)` in turn. That is faster than a call for each.
    ///
    /// # Errors
    /// As for [`Builder::add`].
    pub fn add_all(
        &mut self,
        entries: impl IntoIterator<Item = (usize, usize, T)>,
    ) -> Result<(), Error> {
        let mut entries = entries.into_iter();
        loop {
            // The shape stays the same in the inner loop, so all that depends on it is done once.
            let (shape, size) = (self.matrix.shape(), self.matrix.size());
            let cells = self.matrix.cells_mut();
            let misfit = entries.find(|&(row, column, value)| {
                let is_free = shape.is_free(size, row, column);
                if is_free {
                    let cell = &mut cells[shape.position(size, row, column)];
                    *cell = *cell + value;
                }
                !is_free
            });
            let Some((row, column, value)) = misfit else { return Ok(()) };
            self.add(row, column, value)?;
        }
    }

    /// Adds `values` to the cells of a row, from its first column on.
    ///
    /// # Errors
    /// As for [`Builder::add`].
    pub fn add_row(&mut self, row: usize, values: &[T]) -> Result<(), Error> {
        let size = self.matrix.size();
        if self.matrix.shape() != Shape::Dense || row >= size || values.len() > size {
            let entries = values.iter().enumerate().filter(|(_, value)| !value.is_zero());
            return self.add_all(entries.map(|(column, &value)| (row, column, value)));
        }
        for (cell, &value) in self.matrix.cells_mut()[row * size..].iter_mut().zip(values) {
            *cell = *cell + value;
        }
        Ok(())
    }

    /// Swaps rows and columns in place, which keeps the shape. Data that comes column by column is
    /// best added as rows, and then transposed.
    #[doc(hidden)]
    pub fn transpose(&mut self) {
        /// Dense cells are swapped in squares of this side, to use whole cache lines both ways.
        const SQUARE: usize = 8;
        let (shape, size) = (self.matrix.shape(), self.matrix.size());
        let cells = self.matrix.cells_mut();
        let mut swap = |i, j| {
            if j < i {
                cells.swap(shape.position(size, i, j), shape.position(size, j, i));
            }
        };
        if shape != Shape::Dense {
            return (0..size).for_each(|i| shape.free_columns(size, i).for_each(|j| swap(i, j)));
        }
        for top in (0..size).step_by(SQUARE) {
            for left in (0..=top).step_by(SQUARE) {
                for i in top..size.min(top + SQUARE) {
                    (left..left + SQUARE).for_each(|j| swap(i, j));
                }
            }
        }
    }

    /// The finished matrix.
    pub fn finish(self) -> Matrix<T> {
        // The cells that forced a wider shape may since have been cancelled.
        let Self { matrix, memory_limit } = self;
        let mut narrower = Shape::OPERANDS.into_iter().take_while(|&shape| shape != matrix.shape());
        narrower
            .find(|&shape| matrix.first_outside(shape).is_none())
            .filter(|&shape| bytes_to_reshape(&matrix, shape) <= memory_limit)
            .map(|shape| matrix.reshaped(shape))
            .unwrap_or(matrix)
    }

    #[cold]
    fn make_room_for(&mut self, row: usize, column: usize) -> Result<(), Error> {
        let is_nabla = Shape::Nabla.is_free(self.matrix.size(), row, column)
            && self.matrix.first_outside(Shape::Nabla).is_none();
        let shape = if is_nabla { Shape::Nabla } else { Shape::Dense };
        ensure_fits(bytes_to_reshape(&self.matrix, shape), self.memory_limit)?;
        self.matrix = self.matrix.reshaped(shape);
        Ok(())
    }
}

fn bytes_to_reshape<T: Scalar>(matrix: &Matrix<T>, shape: Shape) -> u64 {
    let bytes = |shape| Matrix::<T>::bytes(shape, matrix.size());
    bytes(matrix.shape()).saturating_add(bytes(shape))
}

fn ensure_fits(needed: u64, limit: u64) -> Result<(), Error> {
    if needed <= limit {
        Ok(())
    } else {
        Err(Error::MemoryLimit { needed, limit, would_fit: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_shape_in_any_order_of_cells() {
        for (shape, size) in Shape::OPERANDS.into_iter().flat_map(|s| [(s, 2), (s, 13), (s, 32)]) {
            let matrix = Matrix::from_fn(shape, size, |i, j| (1 + i * size + j) as i64);
            let mut entries: Vec<_> = matrix.entries().collect();
            fastrand::Rng::with_seed(1).shuffle(&mut entries);
            let mut builder = Builder::new(size, u64::MAX).unwrap();
            entries.into_iter().for_each(|(i, j, value)| builder.add(i, j, value).unwrap());
            let built = builder.clone().finish();
            assert_eq!((built.shape(), &built), (shape, &matrix));
            builder.transpose();
            assert_eq!(builder.finish(), Matrix::from_fn(shape, size, |i, j| matrix.get(j, i)));
        }
    }

    #[test]
    fn a_cancelled_cell_does_not_count() {
        let mut builder = Builder::new(4, u64::MAX).unwrap();
        for (i, j, value) in [(0, 0, 1), (3, 3, 5), (3, 3, -5)] {
            builder.add(i, j, value).unwrap();
        }
        assert_eq!(builder.finish().shape(), Shape::Delta);
    }

    #[test]
    fn refuses_what_does_not_fit() {
        let new = |size| Builder::<f64>::new(size, 1 << 20);
        assert_eq!(new(usize::MAX).err(), Some(Error::TooLarge { size: usize::MAX }));
        assert!(matches!(new(MAX_SIZE), Err(Error::MemoryLimit { .. })));
        let mut builder = new(1024).unwrap();
        assert_eq!(builder.add(0, 0, 1.0), Ok(()));
        assert!(matches!(builder.add(1, 1, 1.0), Err(Error::MemoryLimit { .. })));
        assert!(matches!(builder.add(0, 1024, 1.0), Err(Error::OutOfRange { .. })));
    }
}
