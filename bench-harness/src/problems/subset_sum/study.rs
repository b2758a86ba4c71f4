//! The experiments and the claims in the report.

use thetalab_results::ladder::{doublings, half_doublings, steps};
use thetalab_results::picture::Picture;
use thetalab_results::{Claim, Depth, Experiment, Study};
use thetalab_subset_sum::internal::families;
use thetalab_subset_sum::{Answer, Error, Instance, NoMeter, Options, Variant};
use thetalab_sweep::Workload;

use super::lesson::{LESSON, POLYNOMIAL};
use super::{generate, picture};
use crate::study::{Cost, FIXED, SizeAxis, Solvers, claim_listed, solvers};

pub const NAME: &str = "subset-sum";
const BOTH: &str = "items-and-target";
const ITEMS: &str = "items";
const TARGET: &str = "target";
const SPARSE: &str = "sparse";
const BITS: &str = "bits";

/// While one parameter grows, the others stay at these.
const FIXED_TARGET: u64 = 8191;
const FIXED_ITEMS: usize = 32;
/// The target is this many times the largest item.
const TARGET_PER_ITEM: u64 = 8;
const SPARSE_BITS: u32 = 58;
const BITS_ITEMS: usize = 16;
const DENSE_LARGEST: u64 = 10_000;

pub fn study(_: Depth) -> Study {
    let about = "Can a list of prices be split into two groups of equal total? More generally, which \
        of n items add up to a target T? The textbook table takes nT steps, which looks polynomial \
        but is exponential in the number of digits. The methods that do not mind the size of the \
        numbers are exponential in n instead. S is the total and W the largest item.";
    let study = LESSON
        .open::<Variant>(Study::new(NAME, about))
        .illustration(|_seed| illustrate())
        .experiment(both_growing())
        .experiment(growing_lists())
        .experiment(growing_targets())
        .experiment(sparse_lists())
        .experiment(growing_digits())
        .experiment(even_splits());
    let both = [SizeAxis::new(BOTH, "").with(&[("W", "T")])];
    let target = [SizeAxis::new(TARGET, "at a fixed number of items").with(&[
        ("n", FIXED),
        ("T", "n"),
        ("S", "n"),
    ])];
    let searches = [SizeAxis::new(SPARSE, "when there is no solution")];
    let polynomial = "The table is polynomial in the length of the input: O(b³) for b-bit items";
    claim_listed(study, &[&both, &target, &searches], |variant, cost| {
        use Variant::{Balancing, Bitset, BruteForce, Fft, Row};
        matches!(
            (variant, cost),
            (Row, Cost::Time) | (BruteForce | Bitset | Fft | Balancing, Cost::Space)
        )
    })
    .claim(Claim::new(POLYNOMIAL, polynomial).time(BITS, "table", "O(n^3)"))
}

fn both_growing() -> Experiment {
    let generate = |items: u64, size: u64, seed| {
        families::unreachable(items as usize, size / TARGET_PER_ITEM, size - 1, seed)
    };
    let solver = solvers_of(Workload::two_sizes(generate, check));
    let entered =
        |variant| solver(variant).counted(doublings(128, 4096)).timed(doublings(128, 16384));
    Experiment::new(BOTH, "Any number of items, and any target")
        .design(
            "n even items from T/16 to T/8 and the odd target T - 1, counted at every pair of \
             sizes. There is no solution, so no variant can stop early, and W = T/8. It takes \
             up to 16 items to fill a row, so n starts well above that. Growing one \
             size at a time cannot tell nT from n + T; growing both together does.",
        )
        .size_label("items n")
        .second_size("T", doublings(256, 1 << 15))
        .second_label("target T")
        .second_counted(doublings(256, 8192))
        .operation_label("cells, or 64-bit words")
        .variants([Variant::Table, Variant::Bitset, Variant::Balancing].map(entered))
}

fn growing_lists() -> Experiment {
    let solver = solvers_on(|items, seed| {
        families::unreachable(items as usize, FIXED_TARGET / TARGET_PER_ITEM, FIXED_TARGET, seed)
    });
    let linear = |variant, most| solver(variant).timed(half_doublings(16, most));
    Experiment::new(ITEMS, "More items, the same target")
        .design(format!(
            "Even items from T/16 to T/8 and the odd target T = {FIXED_TARGET}. There is no solution, \
             so no variant can stop early, and from 16 items on the sums pass T, so every row is \
             full. meet-in-the-middle is timed too, to show where the tables overtake it."
        ))
        .size_label("items n")
        .variant(linear(Variant::Table, 1 << 15))
        .variant(linear(Variant::Row, 1 << 15))
        .variant(linear(Variant::Bitset, 1 << 17))
        .variant(linear(Variant::Balancing, 1 << 15))
        .variant(solver(Variant::Fft).timed(half_doublings(16, 1 << 12)))
        .variant(solver(Variant::MeetInTheMiddle).timed([16, 20, 24, 28, 32, 40]))
}

fn growing_targets() -> Experiment {
    let solver = solvers_on(|size, seed| {
        families::unreachable(FIXED_ITEMS, size / TARGET_PER_ITEM, size - 1, seed)
    });
    let up_to = |bits: u32| doublings(256, 1 << bits);
    let entered = |variant, timed| solver(variant).timed(up_to(timed));
    Experiment::new(TARGET, "A larger target, the same number of items")
        .design(format!(
            "{FIXED_ITEMS} even items from T/16 to T/8 and the odd target T - 1, so there is no \
             solution. W and S grow in step with T. T is a power of two, so that each of fft's \
             transforms exactly doubles from one size to the next. meet-in-the-middle does not \
             notice T, and overtakes each table in turn."
        ))
        .size_label("target T")
        .size_letter('T')
        .operation_label("cells, or real operations")
        .variant(entered(Variant::Table, 23))
        .variant(entered(Variant::Row, 23).counted(up_to(20)))
        .variant(entered(Variant::Bitset, 27))
        .variant(entered(Variant::Balancing, 23))
        .variant(entered(Variant::Fft, 20).counted(up_to(16)))
        .variant(entered(Variant::MeetInTheMiddle, 27))
}

fn sparse_lists() -> Experiment {
    let solver = solvers_on(|items, seed| families::sparse(items as usize, SPARSE_BITS, seed));
    let entered =
        |variant, counted, most| solver(variant).counted(counted).timed(steps(8, most, 2));
    Experiment::new(SPARSE, "Numbers too large for any table")
        .design(format!(
            "Items of {SPARSE_BITS} bits and a target of half their total. The subsets are far fewer \
             than the possible sums, so there is almost surely no solution and no short proof of \
             that. n is even for meet-in-the-middle and a multiple of 4 for schroeppel-shamir, so \
             that halves and quarters are exact."
        ))
        .size_label("items n")
        .semi_log()
        .operation_label("calls, sums or heap levels")
        .variant(entered(Variant::BruteForce, steps(8, 24, 2), 30))
        .variant(entered(Variant::MeetInTheMiddle, steps(12, 42, 2), 48))
        .variant(entered(Variant::SchroeppelShamir, steps(12, 48, 4), 48))
        .variant(solver(Variant::Auto).timed(steps(8, 54, 2)))
}

fn growing_digits() -> Experiment {
    let solver = solvers_on(|bits, seed| families::sparse(BITS_ITEMS, bits as u32, seed));
    let entered = |variant, most| solver(variant).counted(steps(4, 18, 1)).timed(steps(4, most, 2));
    Experiment::new(BITS, "Longer numbers")
        .design(format!(
            "{BITS_ITEMS} items of b bits and a target of half their total. The input is {BITS_ITEMS}b \
             bits long, and each bit more doubles the table. That is why a bound of nT is called \
             pseudo-polynomial."
        ))
        .size_label("bits in an item, b").size_letter('b')
        .semi_log()
        .operation_label("cells, words or sums")
        .variant(entered(Variant::Table, 22))
        .variant(entered(Variant::Bitset, 26))
        .variant(entered(Variant::MeetInTheMiddle, 26))
}

fn even_splits() -> Experiment {
    let solver = solvers_on(|items, seed| families::dense(items as usize, DENSE_LARGEST, seed));
    let entered = |variant, most| solver(variant).timed(doublings(16, most));
    Experiment::new("partition", "Equal partition with many solutions")
        .design(format!(
            "Items up to {DENSE_LARGEST} with an even total, to be split in half. T grows with n, so \
             the tables are quadratic. Solutions abound: balancing stops at the first, and auto \
             searches only a small core."
        ))
        .size_label("items n")
        .variant(entered(Variant::Row, 512))
        .variant(entered(Variant::Bitset, 4096))
        .variant(entered(Variant::Fft, 256))
        .variant(entered(Variant::Balancing, 1 << 15))
        .variant(entered(Variant::Auto, 1 << 17))
}

fn solvers_on(generate: fn(u64, u64) -> Instance) -> impl Solvers<Variant> {
    solvers_of(Workload::new(generate, check))
}

fn solvers_of(lists: Workload<Instance, Result<Answer, Error>>) -> impl Solvers<Variant> {
    // The sweep caps each child's memory itself.
    let options = Options { memory_limit: u64::MAX, ..Options::default() };
    let lists = lists.saved_by(generate::write_with_target);
    solvers!(lists, |variant: Variant, list, meter| variant.solve(list, &options, meter))
}

fn check(instance: &Instance, answer: &Result<Answer, Error>) -> Result<String, String> {
    match &answer.as_ref().map_err(Error::to_string)?.indices {
        None => Ok("no subset".into()),
        Some(indices) if instance.is_solved_by(indices) => Ok("a subset".into()),
        Some(indices) => Err(format!("items {indices:?} do not make the target")),
    }
}

fn illustrate() -> Result<Vec<Picture>, String> {
    let (instance, options) = (Instance::partition([3, 2, 3, 2, 2, 5, 3]), Options::default());
    let instance = instance.map_err(|error| error.to_string())?;
    let answer = Variant::Table
        .solve(&instance, &options, &mut NoMeter)
        .map_err(|error| error.to_string())?;
    let picture = picture::draw(&instance, 0, answer.indices.as_deref(), &options);
    Ok(vec![picture.ok_or("the example's table is too large to draw")?])
}
