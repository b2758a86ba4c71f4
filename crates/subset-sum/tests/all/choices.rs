//! The kinds of input on which the `slow_auto` example has found `auto` far slower than a named variant.

use fastrand::Rng;
use thetalab_subset_sum::{Counter, Instance, Options, Query, Solutions, Variant};

/// What `auto` finds, and its operations.
fn run(instance: &Instance, query: Query) -> (Solutions, u64) {
    let mut counter = Counter::default();
    let found = Variant::Auto.query(instance, query, &Options::default(), &mut counter).unwrap();
    assert!(found.subsets.iter().all(|subset| instance.is_solved_by(subset)));
    (found, counter.ticks())
}

fn items(length: usize, item: impl Fn(&mut Rng) -> i128) -> Vec<i128> {
    let mut rng = Rng::with_seed(1);
    (0..length).map(|_| item(&mut rng)).collect()
}

#[test]
fn one_huge_item_does_not_start_a_search_for_a_handful() {
    let mut items = items(78, |rng| rng.i128(1..=512));
    let target = items[..39].iter().sum();
    items.push(1 << 18);
    let (found, ticks) = run(&Instance::new(items, target).unwrap(), Query::default());
    assert!(found.subsets.len() == 1 && ticks < 50_000, "{ticks}");
}

#[test]
fn a_short_subset_is_not_sought_for_long_where_a_table_is_quick() {
    // Even items but for a pair of odd ones, so that no remainder rules the odd target out.
    let mut items = items(78, |rng| 2 * rng.i128(1..=256));
    items.extend([1501, -1001]);
    let (found, ticks) = run(&Instance::new(items, 1499).unwrap(), Query::default());
    assert!(found.subsets.len() == 1 && ticks < 100_000, "{ticks}");
}

#[test]
fn items_of_one_sign_are_not_searched_for_a_subset_that_cancels() {
    let instance = Instance::new(items(20_000, |rng| rng.i128(1..=128)), 0).unwrap().non_empty();
    let (found, ticks) = run(&instance, Query::default());
    assert_eq!((found.subsets.len(), found.method, ticks), (0, "bounds", 0));
}

#[test]
fn a_long_list_of_small_values_still_gives_a_short_subset() {
    let instance = Instance::new(items(20_000, |rng| rng.i128(-100..=100)), 1234).unwrap();
    let (found, ticks) = run(&instance, Query::default());
    assert!(found.subsets[0].len() <= 30 && ticks < 100_000, "{found:?} {ticks}");
}

#[test]
fn remainders_are_not_tried_for_longer_than_the_instance_takes() {
    // In order, most runs are of one value, and each such value is a modulus to try.
    let mut items = items(384, |rng| 32_768 - rng.i128(0..16));
    items.sort_unstable();
    let target = items[7] + items[300];
    let (found, ticks) = run(&Instance::new(items, target).unwrap(), Query::default());
    assert!(found.subsets.len() == 1 && ticks < 10_000, "{ticks}");
}

#[test]
fn a_sorted_list_yields_to_the_first_core_as_a_shuffled_one_does() {
    let mut items = items(40_000, |rng| rng.i128(1..=100));
    let target = items[..20_000].iter().sum();
    items.sort_unstable();
    let (found, ticks) = run(&Instance::new(items, target).unwrap(), Query::default());
    assert!(found.method == "differencing" && ticks < 100_000, "{} {ticks}", found.method);
}

#[test]
fn the_fewest_items_are_found_without_a_row_where_few_counts_are_possible() {
    let items = items(1800, |rng| rng.i128(56..=64));
    let target = items[..900].iter().sum();
    let (found, ticks) = run(&Instance::new(items, target).unwrap(), Query::default().fewest());
    assert!(found.method != "fewest-row" && ticks < 10_000_000, "{} {ticks}", found.method);
}
