//! Every variant against answers that are known another way.

use std::collections::HashSet;

use proptest::prelude::*;
use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;
use thetalab_subset_sum::internal::{Overview, families};
use thetalab_subset_sum::{Counter, Error, Instance, NoMeter, Options, Variant};

/// Whether `variant` finds a subset, which is checked.
fn finds(variant: Variant, instance: &Instance, options: &Options) -> Result<bool, Error> {
    let answer = variant.solve(instance, options, &mut NoMeter)?;
    let is_valid = answer.indices.as_ref().is_none_or(|indices| instance.is_solved_by(indices));
    assert!(is_valid, "{variant}: {answer:?} for {instance:?}");
    Ok(answer.indices.is_some())
}

fn exists(items: &[i128], target: i128, non_empty: bool, count: Option<usize>) -> bool {
    let mut made = HashSet::from([(0, 0)]);
    for item in items {
        made.extend(made.clone().into_iter().map(|(sum, used)| (sum + item, used + 1)));
    }
    made.into_iter().any(|(sum, used)| {
        sum == target && used >= usize::from(non_empty) && count.is_none_or(|count| count == used)
    })
}

fn ticks(variant: Variant, instance: &Instance) -> u64 {
    let mut counter = Counter::default();
    variant.solve(instance, &Options::default(), &mut counter).unwrap();
    counter.ticks()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(500))]

    #[test]
    fn all_agree_with_the_set_of_all_sums(
        items in prop_oneof![prop::collection::vec(-4..9i128, 0..10), prop::collection::vec(-90..200i128, 0..11)],
        target in prop_oneof![Just(0), -12..30i128, -100..500i128],
        non_empty: bool,
        count in prop::option::weighted(0.3, 0..7usize),
    ) {
        let mut instance = Instance::new(&items[..], target).unwrap();
        instance = if non_empty { instance.non_empty() } else { instance };
        instance = count.map_or(instance.clone(), |count| instance.with_count(count));
        let expected = exists(&items, target, non_empty, count);
        for &variant in Variant::ALL {
            prop_assert_eq!(finds(variant, &instance, &Options::default()), Ok(expected), "{}", variant);
        }
    }

    #[test]
    fn sums_past_64_bits_are_exact(
        parts in prop::collection::vec((-3..9i128, 0..4i128, any::<bool>()), 1..13),
        miss in prop::sample::select(vec![0, 1, 1i128 << 64]),
    ) {
        let value = |&(high, low, _): &(i128, i128, bool)| (high << 63) + low;
        let items: Vec<i128> = parts.iter().map(value).collect();
        let target = parts.iter().filter(|part| part.2).map(value).sum::<i128>() + miss;
        let instance = Instance::new(&items[..], target).unwrap();
        for variant in [Variant::BruteForce, Variant::MeetInTheMiddle, Variant::SchroeppelShamir, Variant::Auto] {
            prop_assert_eq!(finds(variant, &instance, &Options::default()), Ok(exists(&items, target, false, None)));
        }
    }

    #[test]
    fn many_items_with_a_pattern_agree_with_the_row(
        multiples in prop::collection::vec(1..25i128, 16..70),
        strays in prop::collection::vec(-40..300i128, 0..3),
        (factor, offset) in (1..12i128, 0..3i128),
        percent in 0..=100i128,
        count in prop::option::weighted(0.3, 1..12usize),
    ) {
        let items: Vec<i128> = multiples.iter().map(|it| it * factor + offset).chain(strays).collect();
        let typical = items.iter().sum::<i128>() * count.map_or(50, |count| 100 * count / items.len()) as i128;
        let instance = Instance::new(items, typical * percent / 5000).unwrap();
        let instance = count.map_or(instance.clone(), |count| instance.with_count(count));
        let expected = finds(Variant::Row, &instance, &Options::default());
        prop_assert_eq!(&finds(Variant::Balancing, &instance, &Options::default()), &expected);
        for instruction_set in InstructionSet::available() {
            let options = Options { instruction_set, ..Options::default() };
            prop_assert_eq!(&finds(Variant::Bitset, &instance, &options), &expected);
            prop_assert_eq!(&finds(Variant::Auto, &instance, &options), &expected);
        }
    }
}

#[test]
fn known_partitions() {
    for &variant in Variant::ALL {
        for (items, expected) in [
            (&[3, 2, 3, 2, 2, 5, 3][..], true),
            (&[3, 2, 1, 4, 1, 5], true),
            (&[3], false),
            (&[2, 6], false),
            (&[], true),
        ] {
            let instance = Instance::partition(items).unwrap();
            assert_eq!(finds(variant, &instance, &Options::default()), Ok(expected));
        }
    }
}

#[test]
fn ticks_match_the_formulas() {
    let instance = Instance::new([2, 4, 6, 8, 10, 12], 21).unwrap();
    assert_eq!(ticks(Variant::BruteForce, &instance), 127);
    assert_eq!(ticks(Variant::Table, &instance), 6 * 22);
    assert_eq!(ticks(Variant::Row, &instance), 6 * 22 - 42);
}

#[test]
fn the_counted_fft_finds_what_the_fast_one_does() {
    let instance = families::dense(50, 3000, 1);
    let mut counter = Counter::default();
    let counted = Variant::Fft.solve(&instance, &Options::default(), &mut counter).unwrap();
    assert!(instance.is_solved_by(counted.indices.as_ref().unwrap()) && counter.ticks() > 0);
    assert_eq!(Ok(counted), Variant::Fft.solve(&instance, &Options::default(), &mut NoMeter));
}

#[test]
fn the_join_agrees_with_meeting_in_the_middle_on_any_number_of_threads() {
    let pools =
        [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut found = 0;
    for (seed, instruction_set) in
        (0..10).zip(InstructionSet::available().collect::<Vec<_>>().into_iter().cycle())
    {
        let (instance, options) =
            (families::sparse(37, 36, seed), Options { instruction_set, ..Options::default() });
        let expected = finds(Variant::MeetInTheMiddle, &instance, &options);
        assert_eq!(finds(Variant::Auto, &instance, &options), expected);
        let [alone, together] = pools
            .each_ref()
            .map(|pool| pool.install(|| Variant::Auto.solve(&instance, &options, &mut NoMeter)));
        assert_eq!(alone, together);
        found += usize::from(expected == Ok(true));
    }
    assert!((1..10).contains(&found), "{found}");
}

#[test]
fn auto_settles_large_instances_with_little_work() {
    for seed in 0..3 {
        for (instance, expected) in [
            (families::dense(2000, 100_000, seed), true),
            (families::gap(2000, 100_000, seed), false),
            (families::dense(1000, 10u64.pow(18), seed), true),
            (families::dense(1000, 10u64.pow(15), seed).with_count(400), true),
            (families::invoices(3000, 25, seed), true),
            (families::invoices(500, 7, seed).with_count(7), true),
            (Instance::new(families::invoices(900, 0, seed).items(), 0).unwrap().non_empty(), true),
        ] {
            assert_eq!(finds(Variant::Auto, &instance, &Options::default()), Ok(expected));
            assert!(ticks(Variant::Auto, &instance) < 5_000_000);
        }
    }
}

#[test]
fn a_few_odd_amounts_among_large_round_ones_are_settled_either_way() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut items: Vec<i128> = (0..600).map(|_| 1000 * rng.i128(1 << 20..1 << 30)).collect();
    items.extend([1, 2, 4, 8, 16, 32].map(|odd| 1000 * rng.i128(1 << 20..1 << 30) + odd));
    let target: i128 = items[..25].iter().chain(&items[601..]).sum();
    let payment = Instance::new(&items[..], target).unwrap();
    assert_eq!(finds(Variant::Auto, &payment.with_count(30), &Options::default()), Ok(true));
    // The remainder calls for all six odd amounts, and no item is small enough for the rest.
    let too_few = Instance::new(&items[..], items[600..].iter().sum::<i128>() + 1000).unwrap();
    assert_eq!(finds(Variant::Auto, &too_few, &Options::default()), Ok(false));
}

#[test]
fn auto_prefers_a_handful_of_items() {
    let answer =
        Variant::Auto.solve(&families::invoices(800, 3, 1), &Options::default(), &mut NoMeter);
    assert!(answer.unwrap().indices.unwrap().len() <= 3);
    let answer =
        Variant::Auto.solve(&families::invoices(5000, 30, 1), &Options::default(), &mut NoMeter);
    assert!(answer.unwrap().indices.unwrap().len() <= 30);
}

#[test]
fn what_cannot_be_done_is_refused_and_never_answered() {
    let options = Options { memory_limit: 1 << 20, ..Options::default() };
    let refusal = finds(Variant::Table, &families::sparse(20, 60, 1), &options);
    assert!(matches!(refusal, Err(Error::Memory { instead: Some(Variant::MeetInTheMiddle), .. })));
    let refusal = finds(Variant::BruteForce, &families::gap(100, 100, 1), &options);
    assert!(matches!(refusal, Err(Error::OutOfReach { instead: Some(Variant::Bitset), .. })));

    let mut rng = fastrand::Rng::with_seed(1);
    let items: Vec<i128> = (0..120).map(|_| rng.i128(1..1 << 115)).collect();
    assert!(finds(Variant::Auto, &Instance::new(items, 30 << 115).unwrap(), &options).is_err());
    assert_eq!(Instance::new([i128::MAX, i128::MIN], 0), Err(Error::Overflow));
}

#[test]
fn the_overview_is_the_table() {
    let overview =
        Overview::new(&Instance::new([2, -1], 1).unwrap(), 9, 9, &Options::default()).unwrap();
    assert_eq!((overview.lowest, overview.sums_per_column), (-1, 1));
    let rows = [vec![0.0, 1.0, 0.0, 0.0], vec![0.0, 1.0, 0.0, 1.0], vec![1.0, 1.0, 1.0, 1.0]];
    assert_eq!(overview.rows, Vec::from_iter(rows.into_iter().enumerate()));
}
