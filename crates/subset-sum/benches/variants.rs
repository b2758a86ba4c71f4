//! Every variant on the families that it can finish quickly.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use thetalab_meter::Variants;
use thetalab_subset_sum::internal::families;
use thetalab_subset_sum::{Instance, NoMeter, Options, Variant};

fn bench(criterion: &mut Criterion, family: &str, instance: &Instance, variants: &[Variant]) {
    // A tight limit makes the variants that do not suit a family refuse it.
    let options = Options { memory_limit: 128 << 20, ..Options::default() };
    let mut group = criterion.benchmark_group(family);
    for variant in variants {
        let solve = || variant.solve(black_box(instance), &options, &mut NoMeter);
        if solve().is_ok() {
            group.sample_size(10).bench_function(variant.name(), |bencher| bencher.iter(solve));
        }
    }
}

fn variants(criterion: &mut Criterion) {
    bench(criterion, "small sums", &families::unreachable(200, 2000, 100_000, 1), Variant::ALL);
    bench(criterion, "few items", &families::sparse(24, 44, 1), Variant::ALL);
    for (family, instance) in [
        ("dense", families::dense(2000, 100_000, 1)),
        ("gap", families::gap(2000, 100_000, 1)),
        ("sparse", families::sparse(44, 60, 1)),
        ("large values", families::dense(1000, 10u64.pow(18), 1)),
        ("invoices", families::invoices(2000, 12, 1)),
        ("counted invoices", families::invoices(2000, 12, 1).with_count(12)),
    ] {
        bench(criterion, family, &instance, &[Variant::Auto]);
    }
}

criterion_group!(benches, variants);
criterion_main!(benches);
