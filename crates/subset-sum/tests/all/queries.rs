//! The closest sum, the fewest items and every solution, against a list of all subsets.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use thetalab_meter::internal::InstructionSet;
use thetalab_subset_sum::internal::families;
use thetalab_subset_sum::{Counter, Error, Instance, NoMeter, Options, Query, Solutions, Variant};

fn ask(instance: &Instance, query: Query) -> Solutions {
    Variant::Auto.query(instance, query, &Options::default(), &mut NoMeter).unwrap()
}

fn up_to(limit: usize) -> NonZeroUsize {
    NonZeroUsize::new(limit).unwrap()
}

fn keep_least<K: Ord>(subsets: &mut Vec<Vec<usize>>, key: impl Fn(&[usize]) -> K) {
    let least = subsets.iter().map(|subset| key(subset)).min();
    subsets.retain(|subset| Some(key(subset)) == least);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn every_combination_agrees_with_a_list_of_all_subsets(
        small in prop_oneof![prop::collection::vec(-4..9i128, 0..9), prop::collection::vec(1..200i128, 0..10)],
        target in prop::option::weighted(0.7, prop_oneof![Just(0), -12..30i128, -100..700i128]),
        (factor, noise) in prop::sample::select(vec![(1, 0), (1, 0), (6, 0), (1000, 7), (1i128 << 70, 1i128 << 60)]),
        (non_empty, closest, fewest) in any::<(bool, bool, bool)>(),
        count in prop::option::weighted(0.3, 0..7usize),
        limit in prop::option::of(prop_oneof![1..4usize, Just(1000)]),
        variant in prop::sample::select(vec![Variant::Auto, Variant::Auto, Variant::BruteForce]),
        instruction_set in prop::sample::select(Vec::from_iter(InstructionSet::available())),
    ) {
        let items = Vec::from_iter(small.iter().map(|it| it * factor + it * it % 5 * (noise + 1) * noise.signum()));
        let target = target.map(|target| target * (factor - factor / 6));
        let mut instance = target.map_or(Instance::partition(&items[..]), |it| Instance::new(&items[..], it)).unwrap();
        instance = if non_empty { instance.non_empty() } else { instance };
        instance = count.map_or(instance.clone(), |count| instance.with_count(count));

        let subset = |mask: usize| Vec::from_iter((0..items.len()).filter(|it| mask >> it & 1 == 1));
        let twice = target.map_or(items.iter().sum(), |target| 2 * target);
        let miss = |subset: &[usize]| (2 * subset.iter().map(|&it| items[it]).sum::<i128>() - twice).abs();
        let mut expected = Vec::from_iter((0..1 << items.len()).map(subset));
        expected.retain(|it| it.len() >= usize::from(non_empty) && count.is_none_or(|count| count == it.len()));
        expected.retain(|it| closest || miss(it) == 0);
        keep_least(&mut expected, miss);
        keep_least(&mut expected, |it| if fewest { it.len() } else { 0 });

        let mut query = limit.map_or(Query::default(), |limit| Query::default().all(up_to(limit)));
        query = if closest { query.closest() } else { query };
        query = if fewest { query.fewest() } else { query };
        let options = Options { instruction_set, ..Options::default() };
        let found = variant.query(&instance, query, &options, &mut NoMeter).unwrap();
        prop_assert!(found.subsets.iter().all(|it| expected.contains(it)), "{found:?}");
        prop_assert!(found.subsets.is_sorted_by(|a, b| (a.len(), a) < (b.len(), b)));

        // A split is named by its group without the first item.
        let name = |it: &Vec<usize>| match target.is_none() && it.first() == Some(&0) {
            true => Vec::from_iter((0..items.len()).filter(|index| !it.contains(index))),
            false => it.clone(),
        };
        let distinct = |subsets: &[Vec<usize>]| BTreeSet::from_iter(subsets.iter().map(name)).len();
        prop_assert_eq!(distinct(&found.subsets), found.subsets.len());
        prop_assert_eq!(found.subsets.len(), distinct(&expected).min(limit.unwrap_or(1)));
        prop_assert_eq!(found.more, limit.map(|limit| distinct(&expected) > limit));
    }
}

#[test]
fn the_fewest_are_the_same_by_counts_and_by_the_row() {
    let mut methods = BTreeSet::new();
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let items = Vec::from_iter((0..30).map(|_| rng.i128(-3000..20_000)));
        let instance = Instance::new(&items[..], items[..12].iter().sum()).unwrap();
        let [with_row, without] = [Variant::Bitset, Variant::Auto].map(|variant| {
            let fewest = Query::default().fewest();
            variant.query(&instance, fewest, &Options::default(), &mut NoMeter).unwrap()
        });
        assert!([&with_row, &without].iter().all(|it| instance.is_solved_by(&it.subsets[0])));
        assert_eq!(with_row.subsets[0].len(), without.subsets[0].len());
        methods.insert((with_row.method == "fewest-row", without.method == "fewest-row"));
    }
    assert!(methods.contains(&(true, false)), "{methods:?}");
}

#[test]
fn long_lists_take_little_work() {
    let any = Query::default();
    for seed in 0..3 {
        for (instance, query) in [
            (families::gap(2000, 100_000, seed), any.closest()),
            (families::dense(2000, 100_000, seed), any.fewest()),
            (families::dense(2000, 100_000, seed), any.all(up_to(20))),
            (families::invoices(200, 4, seed), any.fewest().all(up_to(20))),
            (families::sparse(30, 60, seed), any.closest()),
            (families::sparse(200, 50, seed).with_count(3), any.closest()),
            (
                Instance::new(families::dense(200, 1 << 40, seed).items(), 1 << 37).unwrap(),
                any.closest(),
            ),
            (families::dense(300, 100_000, seed), any.closest().fewest()),
        ] {
            let mut counter = Counter::default();
            let found = Variant::Auto.query(&instance, query, &Options::default(), &mut counter);
            assert!(instance.allows(&found.unwrap().subsets[0]));
            assert!(counter.ticks() < 200_000_000, "{query:?}: {}", counter.ticks());
        }
    }
}

#[test]
fn one_large_item_stands_alone_in_the_fairest_split() {
    let items = Vec::from_iter((1..=500).map(|it| (it << 40) + it * it).chain([1 << 100]));
    let found = ask(&Instance::partition(items).unwrap(), Query::default().closest());
    assert_eq!(found.subsets, [Vec::from_iter(0..500)]);
}

#[test]
fn what_cannot_be_proved_is_refused() {
    let options = Options { memory_limit: 1 << 20, ..Options::default() };
    let mut rng = fastrand::Rng::with_seed(1);
    let items = Vec::from_iter((0..120).map(|_| rng.i128(1..1 << 115)));
    // Two items make this target, but whether others do is out of reach.
    let instance =
        Instance::new([&items[..], &[20 << 115, 10 << 115]].concat(), 30 << 115).unwrap();
    let query = |query| Variant::Auto.query(&instance, query, &options, &mut NoMeter);
    assert_eq!(query(Query::default().fewest()).unwrap().subsets, [[120, 121]]);
    assert!(matches!(
        query(Query::default().all(up_to(5))),
        Err(Error::Memory { .. } | Error::OutOfReach { .. })
    ));
}
