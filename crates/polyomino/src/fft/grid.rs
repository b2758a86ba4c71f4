//! The size of a two-dimensional transform, and how its spectra lie in memory.

const COMPLEX_BYTES: u64 = 16;
/// The doubles in a cache line. One line follows each row, so that the rows' starts do not collide
/// in the cache when their length is a power of two.
const LINE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub rows: usize,
    pub cols: usize,
    /// The rows, or the bins, that are transformed side by side. It divides the number of each.
    pub lanes: usize,
}

impl Grid {
    /// A fast size with at least so many rows and columns, so that no sum wraps round.
    pub(crate) fn holding((rows, cols): (usize, usize), lanes: usize) -> Self {
        Self { rows: fast_length(rows, lanes), cols: fast_length(cols, 2 * lanes), lanes }
    }

    pub(crate) fn points(self) -> f64 {
        self.rows as f64 * self.cols as f64
    }

    /// The factor by which a transform and its inverse multiply.
    pub(crate) fn gain(self) -> f64 {
        self.points() / 2.0
    }

    /// The complex numbers in a row's spectrum, each of which stands for two real ones.
    pub(crate) fn bins(self) -> usize {
        self.cols / 2
    }

    /// The columns of vectors in a spectrum.
    pub(crate) fn columns(self) -> usize {
        self.bins() / self.lanes
    }

    /// Columns are a square of vectors longer than they need be, for the same reason as rows.
    pub(crate) fn column_stride(self) -> usize {
        self.rows + self.lanes
    }

    pub(crate) fn row_stride(self) -> usize {
        self.cols + LINE
    }

    /// The complex vectors in so many spectra.
    pub(crate) fn length(self, slots: usize) -> u64 {
        (slots * self.columns()) as u64 * self.column_stride() as u64
    }

    /// The memory for so many spectra, with each task's rows and column, and twiddle factors.
    pub(crate) fn bytes(self, slots: usize, tasks: usize) -> u64 {
        let (lanes, lines) = (self.lanes as u64, (self.row_stride() + self.column_stride()) as u64);
        let vectors = self.length(slots) + (tasks * slots) as u64 * lines;
        COMPLEX_BYTES * (lanes * vectors + 4 * lines)
    }
}

/// The least length of at least `needed` that is a small odd number times a power of two, the
/// latter no less than `least_power`. Large ones are at most an eighth apart.
fn fast_length(needed: usize, least_power: usize) -> usize {
    const ODD_PARTS: [usize; 7] = [1, 3, 5, 9, 15, 27, 45];
    let with_odd_part =
        |odd: usize| odd * needed.div_ceil(odd).next_power_of_two().max(least_power);
    ODD_PARTS.into_iter().map(with_odd_part).fold(usize::MAX, usize::min)
}

#[cfg(test)]
mod tests {
    #[test]
    fn lengths_waste_little() {
        let length = |needed| super::fast_length(needed, 4);
        assert_eq!([1, 5, 1025, 1537, 2047].map(length), [4, 8, 1152, 1728, 2048]);
        for needed in 100..5000 {
            assert!((needed..=needed * 9 / 8).contains(&length(needed)), "{needed}");
        }
    }
}
