//! The exact distribution of the Mann-Whitney statistic U, summed over independent groups.

/// How many of the pairwise differences can be cut from each end, so that those left hold the true
/// shift in all but `error_rate` of cases. Nothing, if even all of them do not.
///
/// Each of the `groups` is the number of old and of new values at one size.
pub(super) fn trimmed(
    groups: impl IntoIterator<Item = (usize, usize)>,
    error_rate: f64,
) -> Option<usize> {
    let chances = groups.into_iter().map(chances).fold(vec![1.0], |all, one| convolve(&all, &one));
    let tails = chances.iter().scan(0.0, |tail, chance| {
        *tail += chance;
        Some(*tail)
    });
    tails.take_while(|&tail| 2.0 * tail <= error_rate).count().checked_sub(1)
}

/// The chance of each U, if all orders of the values are equally likely.
fn chances((old, new): (usize, usize)) -> Vec<f64> {
    let mut row = vec![vec![1.0]; new + 1];
    for i in 1..=old {
        for j in 1..=new {
            // The largest value is either an old one, and above all j new ones, or a new one.
            let (is_old, mut cell) = (i as f64 / (i + j) as f64, vec![0.0; i * j + 1]);
            cell[j..].iter_mut().zip(&row[j]).for_each(|(sum, chance)| *sum += is_old * chance);
            cell.iter_mut()
                .zip(&row[j - 1])
                .for_each(|(sum, chance)| *sum += (1.0 - is_old) * chance);
            row[j] = cell;
        }
    }
    row.swap_remove(new)
}

fn convolve(one: &[f64], other: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; one.len() + other.len() - 1];
    for (offset, chance) in one.iter().enumerate() {
        sums[offset..].iter_mut().zip(other).for_each(|(sum, second)| *sum += chance * second);
    }
    sums
}

#[cfg(test)]
#[test]
fn critical_values_are_those_of_the_printed_tables() {
    assert_eq!(trimmed([(10, 10)], 0.05), Some(23));
    assert_eq!(trimmed([(10, 10)], 0.01), Some(16));
    assert_eq!(trimmed([(5, 5)], 0.01), Some(0));
    assert_eq!(trimmed([(4, 4)], 0.01), None);
    // Single values make it the sign test.
    assert_eq!(trimmed([(1, 1); 12], 0.01), Some(1));
}
