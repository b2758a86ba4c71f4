//! Every variant on random square boards, and the tuned one on every instruction set.

use criterion::{BenchmarkId, Criterion, Throughput};
use thetalab_laser::{Board, NoMeter, Options, Variant, solve};
use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;

fn bench(criterion: &mut Criterion, group: &str, name: &str, n: usize, options: Options) {
    let board = Board::random(n, n, 1).expect("the size is in range");
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements((n * n) as u64));
    group.bench_function(BenchmarkId::new(name, n), |bencher| {
        bencher.iter(|| solve(&board, &options, &mut NoMeter));
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for &variant in Variant::ALL {
        let sizes = if variant == Variant::Recursive { [6, 8, 10] } else { [64, 256, 1024] };
        for n in sizes {
            let options = Options { variant, ..Options::default() };
            bench(&mut criterion, "variants", variant.name(), n, options);
        }
    }
    for instruction_set in InstructionSet::available() {
        for (group, score_only) in [("simd-score", true), ("simd-path", false)] {
            let options = Options { score_only, instruction_set, ..Options::default() };
            bench(&mut criterion, group, instruction_set.name(), 16384, options);
        }
    }
    criterion.final_summary();
}
