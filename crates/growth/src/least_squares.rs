//! Linear least squares on a few columns.

/// A column depends on those before it if no more than this share of its length is outside their span.
const DEPENDENT_SHARE: f64 = 1e-9;

pub(crate) struct Solution {
    pub weights: Vec<f64>,
    /// The sum of the squared errors.
    pub squares: f64,
    /// The logarithm of the volume that the columns span.
    pub ln_volume: f64,
}

/// The combination of `columns` nearest to `target`, unless one of them depends on the others.
pub(crate) fn solve(columns: &[impl AsRef<[f64]>], target: &[f64]) -> Option<Solution> {
    let mut cells = Vec::with_capacity((columns.len() + 1) * target.len());
    for column in columns {
        cells.extend_from_slice(column.as_ref());
    }
    cells.extend_from_slice(target);
    solve_in_place(&mut cells, target.len(), columns.len())
}

/// Householder's QR method. `cells` holds `count` columns and then the target, each of `rows` cells.
///
/// The normal equations would square the condition number, and terms such as `n` and `n log n` are
/// nearly parallel already.
fn solve_in_place(cells: &mut [f64], rows: usize, count: usize) -> Option<Solution> {
    if rows < count {
        return None;
    }
    let mut ln_volume = 0.0;
    for index in 0..count {
        let (column, later) = cells[index * rows..].split_at_mut(rows);
        // The reflections so far have kept the column's length.
        let (above, axis) = column.split_at_mut(index);
        let outside = dot(axis, axis);
        let (pivot, length) = (outside.sqrt(), (dot(above, above) + outside).sqrt());
        let is_independent = pivot > DEPENDENT_SHARE * length;
        if !is_independent {
            return None;
        }
        // Of the two reflections that clear the column below the diagonal, this one cancels no digits.
        let diagonal = -pivot.copysign(axis[0]);
        axis[0] -= diagonal;
        let half_axis_squared = pivot * axis[0].abs();
        for other in later.chunks_exact_mut(rows) {
            let other = &mut other[index..];
            let factor = dot(axis, other) / half_axis_squared;
            other.iter_mut().zip(&*axis).for_each(|(cell, along)| *cell -= factor * along);
        }
        axis[0] = diagonal;
        ln_volume += pivot.ln();
    }

    let (triangle, target) = cells.split_at(count * rows);
    let (reachable, errors) = target.split_at(count);
    let mut weights = reachable.to_vec();
    for index in (0..count).rev() {
        let column = &triangle[index * rows..];
        weights[index] /= column[index];
        for row in 0..index {
            weights[row] -= weights[index] * column[row];
        }
    }
    Some(Solution { weights, squares: dot(errors, errors), ln_volume })
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).fold(0.0, |sum, (left, right)| sum + left * right)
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

#[cfg(test)]
mod tests {
    use super::{dot, solve};

    #[test]
    fn fits_a_line_to_three_points() {
        let found = solve(&[[1.0, 1.0, 1.0], [0.0, 1.0, 2.0]], &[6.0, 0.0, 0.0]).unwrap();
        let actual = [found.weights[0], found.weights[1], found.squares, found.ln_volume];
        for (actual, expected) in actual.into_iter().zip([5.0, -3.0, 6.0, 6_f64.sqrt().ln()]) {
            assert!((actual - expected).abs() < 1e-13, "{actual} is not {expected}");
        }
    }

    #[test]
    fn leaves_errors_at_right_angles_to_every_column() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let count = random.usize(0..6);
            let rows = count + random.usize(1..20);
            let mut draw = || Vec::from_iter((0..rows).map(|_| random.f64() - 0.5));
            let (columns, target) = (Vec::from_iter((0..count).map(|_| draw())), draw());
            let found = solve(&columns, &target).unwrap();
            let mut errors = target;
            for (column, weight) in columns.iter().zip(found.weights) {
                errors.iter_mut().zip(column).for_each(|(error, cell)| *error -= weight * cell);
            }
            assert!(columns.iter().all(|column| dot(column, &errors).abs() < 1e-12));
            assert!((dot(&errors, &errors) - found.squares).abs() < 1e-12);
        }
    }

    #[test]
    fn tells_nearly_parallel_columns_apart() {
        // Squaring these columns would round the small cells away.
        let found = solve(&[[1.0, 1e-8, 0.0], [1.0, 0.0, 1e-8]], &[5.0, 2e-8, 3e-8]).unwrap();
        assert!((found.weights[0] - 2.0).abs() < 1e-6 && (found.weights[1] - 3.0).abs() < 1e-6);
    }

    #[test]
    fn refuses_columns_that_decide_no_weights() {
        for second in [[2.0, 4.0, 6.0], [0.0; 3], [1.0, f64::NAN, 0.0], [f64::INFINITY, 0.0, 0.0]] {
            assert!(solve(&[[1.0, 2.0, 3.0], second], &[1.0; 3]).is_none(), "{second:?}");
        }
        assert!(solve(&[[1.0], [2.0]], &[1.0]).is_none());
    }
}
