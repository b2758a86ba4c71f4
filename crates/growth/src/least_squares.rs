//! Linear least squares on a few columns.

use nalgebra::{DMatrix, DVector};

pub(crate) struct Solution {
    pub weights: Vec<f64>,
    /// The sum of the squared errors.
    pub squares: f64,
    /// The logarithm of the volume that the columns span.
    pub ln_volume: f64,
}

/// The combination of `columns` nearest to `target`, unless one of them depends on the others.
pub(crate) fn solve(columns: &[impl AsRef<[f64]>], target: &[f64]) -> Option<Solution> {
    let count = columns.len();
    let cells = columns.iter().flat_map(|column| column.as_ref()).copied();
    let matrix = DMatrix::from_iterator(target.len(), count, cells);
    let lengths = Vec::from_iter(matrix.column_iter().map(|column| column.norm()));
    let (qr, mut rotated) = (matrix.qr(), DVector::from_column_slice(target));
    qr.q_tr_mul(&mut rotated);
    let triangle = qr.unpack_r();
    let pivots = triangle.is_square().then(|| triangle.diagonal().abs())?;
    if !pivots.iter().zip(lengths).all(|(pivot, length)| *pivot > 1e-9 * length) {
        return None;
    }
    Some(Solution {
        weights: triangle.solve_upper_triangular(&rotated.rows(0, count))?.data.into(),
        squares: rotated.rows_range(count..).norm_squared(),
        ln_volume: pivots.iter().map(|pivot| pivot.ln()).sum(),
    })
}

/// The weights of the nearest combination that has no negative one.
pub(crate) fn solve_non_negative(columns: &[Vec<f64>], target: &[f64]) -> Option<Vec<f64>> {
    let is_positive = |found: &Solution| found.weights.iter().all(|&weight| weight > 0.0);
    if let Some(found) = solve(columns, target).filter(is_positive) {
        return Some(found.weights);
    }
    let mut best: Option<(f64, Vec<f64>)> = None;
    for chosen in subsets(&Vec::from_iter(0..columns.len()), columns.len() - 1).skip(1) {
        let found = solve(&Vec::from_iter(chosen.iter().map(|&index| &columns[index])), target);
        let Some(found) = found.filter(is_positive) else { continue };
        if best.as_ref().is_none_or(|best| found.squares < best.0) {
            let mut weights = vec![0.0; columns.len()];
            chosen.iter().zip(found.weights).for_each(|(&index, weight)| weights[index] = weight);
            best = Some((found.squares, weights));
        }
    }
    best.map(|best| best.1)
}

/// Every choice of at most `most` items, the empty one first.
pub(crate) fn subsets<T: Clone>(items: &[T], most: usize) -> impl Iterator<Item = Vec<T>> + use<T> {
    let items = items.to_vec();
    let masks = (0..1_u32 << items.len()).filter(move |mask| mask.count_ones() as usize <= most);
    masks.map(move |mask| {
        let chosen = items.iter().enumerate().filter(|(index, _)| mask >> index & 1 == 1);
        chosen.map(|(_, item)| item.clone()).collect()
    })
}
