//! Every variant on the standard game, with equal even piles.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use thetalab_meter::Variants;
use thetalab_rocks::{Game, NoMeter, Options, Piles, Rule, Variant, solve};

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let game = Game::standard(Rule::LastWins);
    let mut group = criterion.benchmark_group("variants");
    for &variant in Variant::ALL {
        let sizes = if variant == Variant::Recursive { [4, 8, 12] } else { [64, 256, 1024] };
        let options = Options { variant, ..Options::default() };
        for n in sizes {
            group.bench_function(BenchmarkId::new(variant.name(), n), |bencher| {
                bencher.iter(|| solve(&game, black_box(Piles(n, n)), &options, &mut NoMeter));
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
