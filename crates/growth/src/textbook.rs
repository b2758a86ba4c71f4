//! The classes that algorithms commonly have. They are every claim's rivals.

use std::sync::LazyLock;

use crate::class::Class;

/// Slowest first.
pub(crate) static TEXTBOOK: LazyLock<Vec<Class>> = LazyLock::new(|| {
    let names = "1, log log n, log n, log^2 n, sqrt n, n, n log log n, n log n, n log^2 n, n^1.5, \
                 n^log2(3), n^2, n^2 log n, n^2.5, n^log2(7), n^3, n^3 log n, n^4, n^5, \
                 2^(n/2), phi^n, 2^n, n 2^n, n^2 2^n, 3^n, 4^n, n!, n n!, n^n";
    names.split(", ").map(|name| name.parse().expect("the list is well formed")).collect()
});
