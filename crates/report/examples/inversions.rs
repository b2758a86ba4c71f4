//! Inputs, variants and claims: all that an experiment needs to get the whole sweep and report.
//!
//! `cargo run --release -p thetalab-report --example inversions`

use thetalab_results::{Claim, Experiment, Study, ladder};
use thetalab_sweep::{CountingAllocator, Meter, Workload, metered};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn random_list(size: u64, seed: u64) -> Vec<u32> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..size).map(|_| rng.u32(..)).collect()
}

fn study() -> Study {
    let lists = Workload::new(random_list, |_, inversions: &usize| Ok(inversions.to_string()));
    let variants = [
        lists.variant("pairs", metered!(|list, meter| by_pairs(list, meter))),
        lists.variant("merging", metered!(|list, meter| by_merging(&mut list.clone(), meter))),
    ];
    let (counted, timed) = (ladder::doublings(16, 8192), ladder::doublings(16, 1 << 22));
    let variants = variants.map(|variant| variant.counted(counted.clone()).timed(timed.clone()));
    Study::new("inversions", "Count the pairs of a list that are out of order.")
        .experiment(Experiment::new("random", "Random lists").variants(variants))
        .claim(Claim::new("pairs.time", "Θ(n²) time").time("random", "pairs", "n^2"))
        .claim(Claim::new("merging.time", "Θ(n log n) time").time("random", "merging", "n log n"))
        .claim(Claim::new("merging.space", "Θ(n) space").space("random", "merging", "n"))
}

fn main() -> std::process::ExitCode {
    thetalab_report::main(study)
}

/// Compares every pair.
fn by_pairs(values: &[u32], meter: &mut impl Meter) -> usize {
    let pairs = (0..values.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    pairs
        .inspect(|_| meter.tick())
        .filter(|&(earlier, later)| values[earlier] > values[later])
        .count()
}

/// Sorts by merging. A value taken from the right half jumps all that remain on the left.
fn by_merging(values: &mut [u32], meter: &mut impl Meter) -> usize {
    if values.len() < 2 {
        return 0;
    }
    let (left, right) = values.split_at_mut(values.len() / 2);
    let mut inversions = by_merging(left, meter) + by_merging(right, meter);
    let (left, right) = (left.to_vec(), right.to_vec());
    let (mut i, mut j) = (0, 0);
    for slot in values {
        meter.tick();
        if j == right.len() || (i < left.len() && left[i] <= right[j]) {
            (*slot, i) = (left[i], i + 1);
        } else {
            (*slot, j) = (right[j], j + 1);
            inversions += left.len() - i;
        }
    }
    inversions
}
