//! A claim in two sizes. It takes `Workload::two_sizes` and `second_size`, and nothing else.
//!
//! `cargo run --release -p thetalab-report --example edit_distance`

use thetalab_results::{Claim, Experiment, Study, ladder};
use thetalab_sweep::{CountingAllocator, Meter, Workload, metered};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn random_words(n: u64, m: u64, seed: u64) -> [Vec<u8>; 2] {
    let mut rng = fastrand::Rng::with_seed(seed);
    [n, m].map(|length| (0..length).map(|_| rng.u8(b'a'..=b'd')).collect())
}

fn study() -> Study {
    let words = Workload::two_sizes(random_words, |_, distance: &usize| Ok(distance.to_string()));
    let sizes = ladder::doublings(16, 2048);
    let row = words.variant("row", metered!(|words, meter| by_row(words, meter)));
    let random = Experiment::new("random", "Random words").second_size("m", sizes.clone());
    Study::new("edit-distance", "Count the edits that turn n letters into m others.")
        .experiment(random.variant(row.counted(sizes.clone()).timed(sizes)))
        .claim(Claim::new("row.time", "Θ(nm) time").time("random", "row", "nm"))
        .claim(Claim::new("row.space", "Θ(min(n, m)) space").space("random", "row", "min(n, m)"))
}

fn main() -> std::process::ExitCode {
    thetalab_report::main(study)
}

/// Keeps one row of the table, along the shorter word.
fn by_row([one, other]: &[Vec<u8>; 2], meter: &mut impl Meter) -> usize {
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    let mut row = Vec::from_iter(0..=short.len());
    for (i, letter) in long.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for j in 0..short.len() {
            meter.tick();
            let replaced = diagonal + usize::from(*letter != short[j]);
            diagonal = row[j + 1];
            row[j + 1] = replaced.min(diagonal + 1).min(row[j] + 1);
        }
    }
    row[short.len()]
}
