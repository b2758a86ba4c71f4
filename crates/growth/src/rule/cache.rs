//! How much of a rise in the cost of an item the caches can explain.
//!
//! The machine and the order of the program's reads are unknown, so this takes the worst case: the
//! program does nothing but read at random. At the smaller size it has the largest caches of any
//! common machine, and at the larger size the smallest.

use super::constants::CLIFF;
use super::fit::Fit;
use super::rise::{ln_per_item, work};
use crate::class::Class;
use crate::data::{Data, Point, by_size_then_value};
use crate::kind::Kind;
use crate::statistics::mean;

const MIB: f64 = 1024.0 * 1024.0;

/// A level of cache, as common machines have it.
struct Cache {
    /// The fewest bytes of it that a program can count on.
    smallest: f64,
    largest: f64,
    /// What a miss adds to a read, in reads from the first-level cache.
    miss: f64,
}

/// The rise that is allowed at any size. Resident memory is too coarse to show when a program leaves
/// the first-level cache, which is a cliff, and a shared core halves the speed of longer runs.
pub(crate) const UNSEEN_RISE: f64 = 2.0 * CLIFF;

/// The second and the last level.
const CACHES: [Cache; 2] = [
    Cache { smallest: MIB / 2.0, largest: 16.0 * MIB, miss: 12.0 },
    // A read from main memory that also misses the TLB takes some 200 ns on a virtual machine.
    Cache { smallest: 2.0 * MIB, largest: 256.0 * MIB, miss: 150.0 },
];

/// The mean cost of a random read among this many bytes, if each cache holds `capacity`.
fn cost_of_a_read(bytes: f64, capacity: fn(&Cache) -> f64) -> f64 {
    let missed = |cache: &Cache| 1.0 - capacity(cache) / bytes.max(capacity(cache));
    1.0 + CACHES.iter().map(|cache| cache.miss * missed(cache)).sum::<f64>()
}

/// The mean bytes in use at one size.
#[derive(Clone, Copy, Debug)]
struct Usage {
    n: f64,
    bytes: f64,
}

/// The memory that a program has in use at each size.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// In rising order of size.
    usages: Vec<Usage>,
    /// The bytes that are there at any size, such as an interpreter's. They make no size dearer
    /// than another.
    start_up: f64,
}

impl Memory {
    /// Gathers `(size, bytes)` pairs. Nothing, if none is a pair of finite numbers that could be those.
    pub(crate) fn new(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let is_sound =
            |&(n, bytes): &(f64, f64)| n > 0.0 && bytes >= 0.0 && (n + bytes).is_finite();
        let mut pairs = Vec::from_iter(pairs.into_iter().filter(is_sound));
        pairs.sort_by(by_size_then_value);
        let usages = Vec::from_iter(pairs.chunk_by(|(n, _), (next, _)| n == next).map(|repeats| {
            let (n, _) = repeats[0];
            Usage { n, bytes: mean(repeats.iter().map(|&(_, bytes)| bytes)) }
        }));
        // The smallest size may hold some work already, so the line is followed back to size zero.
        let start_up = match usages[..] {
            [] => return None,
            [_] => 0.0,
            [first, .., last] => {
                let per_item = (last.bytes - first.bytes).max(0.0) / (last.n - first.n);
                (first.bytes - per_item * first.n).max(0.0)
            }
        };
        Some(Self { usages, start_up })
    }

    /// Whether caches could have caused all that the cost of an item has risen, from any size to any
    /// larger one. A rise that a still larger size takes back does not count. A program whose memory
    /// stays small has no such excuse.
    pub(crate) fn explains(&self, data: &Data, fit: &Fit, class: Class) -> bool {
        if !self.may_miss_at(data.last().n) {
            return false;
        }
        let work = work(data, fit);
        let mut lasting = f64::INFINITY;
        work.iter().enumerate().rev().all(|(index, to)| {
            lasting = lasting.min(ln_per_item(to, class));
            work[..index].iter().all(|from| {
                // A process takes time to fill its memory, so it cannot outgrow a class in memory alone.
                let fills_more = data.kind == Kind::ProcessTime && self.outgrows(from, to, class);
                !fills_more && lasting - ln_per_item(from, class) <= self.most_rise(from, to).ln()
            })
        })
    }

    /// Whether the work at this size may be too large for the second-level cache.
    pub(crate) fn may_miss_at(&self, n: f64) -> bool {
        self.at_most(n) - self.start_up > CACHES[0].smallest
    }

    /// The factor by which caches can make an item dearer from one size to another.
    fn most_rise(&self, from: &Point, to: &Point) -> f64 {
        let cheapest = cost_of_a_read(self.at_least(from.n) - self.start_up, |cache| cache.largest);
        let dearest = cost_of_a_read(self.at_most(to.n) - self.start_up, |cache| cache.smallest);
        UNSEEN_RISE + dearest / cheapest
    }

    /// Whether the bytes for an item rise by more than a cliff, which is more than a table's doubling.
    fn outgrows(&self, from: &Point, to: &Point, class: Class) -> bool {
        let ln_growth = (self.at_least(to.n) / self.at_most(from.n)).ln();
        ln_growth - (class.ln_at(to.n) - class.ln_at(from.n)) > CLIFF.ln()
    }

    /// The bytes at size `n`, or else at the nearest smaller size.
    fn at_least(&self, n: f64) -> f64 {
        self.usages.iter().rfind(|usage| usage.n <= n).map_or(0.0, |usage| usage.bytes)
    }

    /// The bytes at size `n`, or else at the nearest larger size.
    fn at_most(&self, n: f64) -> f64 {
        self.usages.iter().find(|usage| usage.n >= n).map_or(f64::INFINITY, |usage| usage.bytes)
    }
}
