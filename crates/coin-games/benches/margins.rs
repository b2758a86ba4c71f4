//! The table of best margins, on boards of 15 to 25 coins.
#![allow(missing_docs, reason = "criterion's macros define public functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use thetalab_coin_games::internal::{Game, Margins, Preset};
use thetalab_coin_games::{Board, NoMeter, Options, Rule};

fn margins(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("margins");
    group.sample_size(10);
    for name in ["triangle:5", "triangle:6", "square:5"] {
        let board: Board = name.parse().unwrap();
        let scoring = Preset::Lengths.scoring(&board);
        let game = Game::new(board, Rule::LastLoses).scored(scoring).unwrap();
        group.throughput(Throughput::Elements(1 << game.start().len()));
        group.bench_function(name, |bencher| {
            bencher.iter(|| Margins::build(&game, game.start(), &Options::default(), &mut NoMeter));
        });
    }
    group.finish();
}

criterion_group!(benches, margins);
criterion_main!(benches);
