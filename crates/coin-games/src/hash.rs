//! The hash tables of this crate, behind one alias each.

use std::hash::{BuildHasherDefault, Hasher};

/// A hash map that is fast on bitboards and shape keys. Make one with `FastMap::default()`.
pub(crate) type FastMap<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<MixedFx>>;

/// The set that goes with [`FastMap`].
pub(crate) type FastSet<K> = std::collections::HashSet<K, BuildHasherDefault<MixedFx>>;

/// Fx hashing with a final mix.
///
/// Fx is one multiplication, so the low bits of a hash depend only on the low bits of the key. The
/// table picks a bucket by those, and positions that differ in high coins would share one.
#[derive(Clone, Debug, Default)]
pub(crate) struct MixedFx(fxhash::FxHasher64);

impl Hasher for MixedFx {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0.write_u64(word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.0.finish().swap_bytes()) * GOLDEN_RATIO;
        (product >> 64) as u64 ^ product as u64
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use super::*;

    #[test]
    fn positions_spread_over_buckets_whichever_coins_differ() {
        let hasher = BuildHasherDefault::<MixedFx>::default();
        for shift in [0, 13, 30, 52] {
            let buckets: FastSet<u64> =
                (0..4096u64).map(|coins| hasher.hash_one(coins << shift) % 4096).collect();
            // A random function fills 63% of the buckets; bare Fx fills one when shifted.
            assert!(buckets.len() > 2000, "{} buckets at shift {shift}", buckets.len());
        }
    }
}
