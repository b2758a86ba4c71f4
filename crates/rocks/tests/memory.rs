//! No variant passes a memory limit that it accepts. The heap is global, so this test is alone.

use thetalab_meter::CountingAllocator;
use thetalab_meter::internal::heap;
use thetalab_rocks::{Game, Move, NoMeter, Options, Piles, Rule, SolveError, Variant, solve};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The limit leaves out the lists of moves.
const LISTS_OF_MOVES: usize = 256;

#[test]
fn no_variant_allocates_more_than_it_asks_for() {
    let game = Game::new([Move(1, 0), Move(0, 1), Move(0, 70)], Rule::LastWins).unwrap();
    for (variant, piles) in [
        (Variant::Recursive, Piles(4100, 0)),
        (Variant::Memo, Piles(3600, 0)),
        (Variant::Table, Piles(300, 200)),
        (Variant::Row, Piles(200, 300)),
        (Variant::BitParallel, Piles(2000, 3000)),
        (Variant::Periodic, Piles(0, 0)),
    ] {
        let mut options = Options { variant, memory_limit: 0, ..Options::default() };
        loop {
            let (result, used) = heap::peak(|| solve(&game, piles, &options, &mut NoMeter));
            assert!(used <= options.memory_limit as usize + LISTS_OF_MOVES, "{options:?}: {used}");
            let Err(SolveError::Memory { needed, .. }) = result else { break };
            options.memory_limit = needed as u64;
        }
    }
}
