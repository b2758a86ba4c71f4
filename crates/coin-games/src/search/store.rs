//! A memo that knows its size and keeps to a limit.

use std::hash::Hash;

use crate::hash::FastMap;
use crate::shape::{Shape, ShapeKey};
use crate::{Coins, SolveError};

/// The size of a solver's memo or table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    /// The positions or shapes whose answers are held.
    pub entries: u64,
    /// The bytes that they take, spare capacity included.
    pub bytes: u64,
}

pub(crate) trait Key: Clone + Eq + Hash {
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Key for Coins {}

impl Key for Shape {}

impl Key for ShapeKey {
    fn heap_bytes(&self) -> usize {
        ShapeKey::heap_bytes(self)
    }
}

pub(crate) struct Store<K, V> {
    map: FastMap<K, V>,
    key_bytes: u64,
    limit: u64,
}

impl<K: Key, V: Copy> Store<K, V> {
    pub(crate) fn new(limit: u64) -> Self {
        Self { map: FastMap::default(), key_bytes: 0, limit }
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).copied()
    }

    #[inline]
    pub(crate) fn insert(&mut self, key: K, value: V) -> Result<(), SolveError> {
        // While a full map doubles, it holds both its old buckets and the new ones.
        let copies = if self.map.len() == self.map.capacity() { 3 } else { 1 };
        self.key_bytes += key.heap_bytes() as u64;
        let needed = copies * self.bucket_bytes() + self.key_bytes;
        if needed > self.limit {
            return Err(SolveError::MemoFull { needed, limit: self.limit });
        }
        self.map.insert(key, value);
        Ok(())
    }

    pub(crate) fn stored(&self) -> Stored {
        Stored { entries: self.map.len() as u64, bytes: self.bucket_bytes() + self.key_bytes }
    }

    /// The standard map fills seven buckets in eight, and adds a control byte to each.
    fn bucket_bytes(&self) -> u64 {
        self.map.capacity() as u64 * 8 / 7 * (size_of::<(K, V)>() as u64 + 1)
    }
}
