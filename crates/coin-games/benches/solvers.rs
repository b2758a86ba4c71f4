//! Every solver on a board that suits it, and `retrograde` at every SIMD level.
#![allow(missing_docs, reason = "criterion's macros declare undocumented functions")]

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use thetalab_coin_games::internal::Table;
use thetalab_coin_games::{Board, NoMeter, Options, Question, Rule, Variant, solve};
use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;

fn board(name: &str) -> Board {
    name.parse().expect("a board's name")
}

fn variants(criterion: &mut Criterion) {
    let options = Options::default();
    for board in ["triangle:4", "triangle:5"].map(board) {
        for rule in Rule::ALL {
            let mut group = criterion.benchmark_group(format!("{board} {rule}"));
            let question = Question::new(&board, board.full(), rule);
            // Without a memo, one solve of the larger board takes up to seconds.
            let in_reach = |variant| {
                board.cells() <= 10 || !matches!(variant, Variant::Plain | Variant::Ordered)
            };
            for &variant in Variant::ALL.iter().filter(|&&variant| in_reach(variant)) {
                group.bench_function(variant.name(), |bencher| {
                    bencher.iter(|| solve(variant, &question, &options, &mut NoMeter));
                });
            }
        }
    }
}

fn tables(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("retrograde");
    group.sample_size(10);
    for board in ["triangle:6", "square:5", "triangle:7"].map(board) {
        group.throughput(Throughput::Elements(1 << board.cells()));
        for instructions in InstructionSet::available() {
            let options = Options { instructions, ..Options::default() };
            group.bench_function(BenchmarkId::new(instructions.name(), &board), |bencher| {
                bencher.iter(|| {
                    Table::build(&board, board.full(), Rule::LastLoses, &options, &mut NoMeter)
                });
            });
        }
    }
}

criterion_group!(benches, variants, tables);
criterion_main!(benches);
