//! The bytes that a variant says it needs are enough. The heap is global, so this test is alone.

use thetalab_laser::{Board, NoMeter, Options, SolveError, Variant, solve};
use thetalab_meter::internal::heap;
use thetalab_meter::{CountingAllocator, Variants};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn no_variant_allocates_more_than_it_asks_for() {
    let tuned = [(30_000, 30_000), (300_000, 40), (40, 300_000)].map(|size| (Variant::Simd, size));
    let named = Variant::ALL.iter().filter(|&&variant| variant != Variant::Auto);
    let others = named.map(|&variant| match variant {
        Variant::Recursive => (variant, (1, 600)),
        _ => (variant, (300, 500)),
    });
    for (variant, (rows, columns)) in tuned.into_iter().chain(others) {
        let board = Board::without_matches(rows, columns, 0).unwrap();
        for score_only in [false, true] {
            let options = Options { variant, score_only, ..Options::default() };
            let refusal = solve(&board, &Options { memory_limit: 0, ..options }, &mut NoMeter);
            let Err(SolveError::Memory { needed, .. }) = refusal else { panic!("{refusal:?}") };
            let (_, used) = heap::peak(|| solve(&board, &options, &mut NoMeter).unwrap());
            assert!(used as u64 <= needed, "{variant}, {rows} x {columns}: {used} > {needed}");
        }
    }
}
