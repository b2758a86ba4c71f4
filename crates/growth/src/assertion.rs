//! A complexity claim as a test.

use crate::claim::{Claim, Verdict};
use crate::judge::judge;
use crate::kind::Kind;
use crate::series::Series;

/// Asserts that `count`, the operations performed at a size, grows as `claim` says.
///
/// Counts are the same on every machine, so the test is not flaky. A size listed several times is
/// counted that often, which suits a randomised algorithm.
///
/// ```
/// use thetalab_growth::assert_growth;
/// use thetalab_meter::{Counter, Meter};
///
/// fn has_duplicate(values: &[usize], meter: &mut impl Meter) -> bool {
///     (0..values.len()).any(|i| values[..i].iter().inspect(|_| meter.tick()).any(|&v| v == values[i]))
/// }
///
/// assert_growth("Θ(n^2)", [16, 32, 64, 128, 256, 512], |n| {
///     let mut counter = Counter::default();
///     has_duplicate(&Vec::from_iter(0..n), &mut counter);
///     counter.ticks()
/// });
/// ```
///
/// # Panics
///
/// If `claim` does not parse, or the counts refute it or cannot settle it. The message gives the
/// reason and the counts.
#[track_caller]
pub fn assert_growth(
    claim: &str,
    sizes: impl IntoIterator<Item = usize>,
    mut count: impl FnMut(usize) -> u64,
) {
    let claim: Claim = match claim.parse() {
        Ok(claim) => claim,
        Err(error) => panic!("{error}"),
    };
    let counts: Vec<_> = sizes.into_iter().map(|n| (n, count(n))).collect();
    let series = Series::new(Kind::Counts, counts.iter().map(|&(n, y)| (n as f64, y as f64)));
    let judgement = judge(&series, &claim);
    assert!(
        judgement.verdict == Verdict::Confirmed,
        "{claim} is {}. {}\n(size, count): {counts:?}",
        judgement.verdict,
        judgement.reason,
    );
}
