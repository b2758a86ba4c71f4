//! Which of several classes to name, when the data allow them all.

use std::sync::LazyLock;

use crate::class::Class;

/// Caches only ever steepen a time. So a class that is steeper than the estimate counts as this many
/// times as far from it as one that is flatter by the same amount.
const STEEPER_THAN_A_TIME: f64 = 2.0;

/// The same for `log n`, which is an exception. A fixed cost flattens it, and is not fitted apart.
const STEEPER_AS_A_LOG: f64 = 0.25;

/// The simplest classes, and then the next simplest. All others come third.
static RANKS: LazyLock<[Vec<Class>; 2]> = LazyLock::new(|| {
    let names = [
        "1, log n, n, n log n, n^2, n^3, n^4, n^5, 2^n, 3^n, 4^n, n!",
        "sqrt n, n^1.5, n^2 log n, 2^(n/2), phi^n, n 2^n, n n!",
    ];
    let parse = |name: &str| name.parse().expect("the list is well formed");
    names.map(|names| names.split(", ").map(parse).collect())
});

/// A class that the data do not refute.
pub(crate) struct Candidate {
    pub(crate) class: Class,
    pub(crate) is_confirmed: bool,
    /// Its slope, less the estimated one.
    pub(crate) excess: f64,
}

impl Candidate {
    /// Zero for the simplest. A confirmed class has evidence against its rivals, which is worth a rank.
    fn rank(&self) -> usize {
        let rank = RANKS.iter().position(|rank| rank.contains(&self.class)).unwrap_or(RANKS.len());
        rank + usize::from(!self.is_confirmed)
    }

    fn distance(&self, is_timed: bool) -> f64 {
        match self.excess {
            ..0.0 => -self.excess,
            _ if self.class == Class::LOG => STEEPER_AS_A_LOG * self.excess,
            _ if is_timed => STEEPER_THAN_A_TIME * self.excess,
            _ => self.excess,
        }
    }
}

/// The simplest candidate. Of several, a confirmed one, and then the nearest to the estimate.
pub(crate) fn simplest(
    candidates: impl Iterator<Item = Candidate>,
    is_timed: bool,
) -> Option<Class> {
    let best = candidates.min_by(|a, b| {
        let by_rank = a.rank().cmp(&b.rank()).then(b.is_confirmed.cmp(&a.is_confirmed));
        by_rank.then(a.distance(is_timed).total_cmp(&b.distance(is_timed)))
    });
    best.map(|candidate| candidate.class)
}
