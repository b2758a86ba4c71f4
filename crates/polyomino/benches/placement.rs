//! Every variant on a small and a large piece, and the game's search.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use thetalab_meter::Variants;
use thetalab_polyomino::internal::game::{Budget, Rules, example_board, example_pieces};
use thetalab_polyomino::internal::generate;
use thetalab_polyomino::{NoMeter, Options, Variant, solve};

/// `naive` takes about a tenth of a second at this many board cells times piece cells.
const MOST_NAIVE_WORK: usize = 1 << 24;

fn placement(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("placement");
    group.sample_size(10);
    for (side, cells) in [(64, 5), (64, 1024), (1024, 5), (1024, 1024), (1024, 1 << 18)] {
        let board = generate::board((side, side), 1..=9, 8, 1).unwrap();
        let piece = generate::ragged((side, side), cells, 1).unwrap();
        let feasible = |&&variant: &&Variant| {
            variant != Variant::Naive || side * side * cells <= MOST_NAIVE_WORK
        };
        for &variant in Variant::ALL.iter().filter(feasible) {
            let (name, options) = (variant.name(), Options::from(variant));
            group.bench_function(
                BenchmarkId::new(name, format!("{side}x{side}, {cells} cells")),
                |b| {
                    b.iter(|| solve(&board, &piece, &options, &mut NoMeter));
                },
            );
        }
    }
}

fn search(criterion: &mut Criterion) {
    let rules = Rules::new(example_board(), example_pieces()).unwrap();
    criterion.bench_function("search/10000 nodes", |b| {
        b.iter(|| rules.search(&rules.start(), Budget::nodes(10_000)));
    });
}

criterion_group!(benches, placement, search);
criterion_main!(benches);
