//! Ladders of sizes. Any rising list of numbers will do; these are the usual ones.

/// `first`, twice that, and so on up to `last`.
pub fn doublings(first: u64, last: u64) -> Vec<u64> {
    powers(first, last, 2)
}

/// `first`, `factor` times that, and so on up to `last`.
pub fn powers(first: u64, last: u64, factor: u64) -> Vec<u64> {
    let next = |&size: &u64| size.checked_mul(factor).filter(|&next| next > size);
    std::iter::successors(Some(first), next).take_while(|&size| size <= last).collect()
}

/// Doublings with a rung between each two: 16, 24, 32, 48, 64. Each size is a multiple of half of
/// `first`, so halving stays exact.
pub fn half_doublings(first: u64, last: u64) -> Vec<u64> {
    let rungs =
        doublings(first, last).into_iter().flat_map(|size| [size, size.saturating_add(size / 2)]);
    let mut sizes: Vec<u64> = rungs.filter(|&size| size <= last).collect();
    sizes.dedup();
    sizes
}

/// `first`, `step` more, and so on up to `last`: the ladder for exponential growth.
pub fn steps(first: u64, last: u64, step: usize) -> Vec<u64> {
    (first..=last).step_by(step.max(1)).collect()
}

/// Each of the sizes once, in rising order.
pub(super) fn rising(sizes: impl IntoIterator<Item = u64>) -> Vec<u64> {
    std::collections::BTreeSet::from_iter(sizes).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ladders_rise_and_stop_at_the_last_size() {
        assert_eq!(powers(4, 300, 4), [4, 16, 64, 256]);
        assert_eq!(half_doublings(1, 11), [1, 2, 3, 4, 6, 8]);
        assert_eq!(steps(4, 13, 4), [4, 8, 12]);
        assert_eq!(doublings(1, u64::MAX).len(), 64);
        assert_eq!(doublings(0, 8), [0]);
    }
}
