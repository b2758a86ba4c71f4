//! Counts decide, and the clock checks. The rows are made up, so no test reads a clock.

use thetalab_growth::Kind;
use thetalab_results::internal::{
    CPU_SECONDS, FunctionCost, KERNEL_SECONDS, PlannedProbe, Profile, Quantity, Role, Source,
    Subject, TestResult,
};
use thetalab_results::{
    Claim, Experiment, Measurements, Metric, Reading, Row, Status, Study, Unit, Variant, Verdict,
};

/// A made-up program. Each field is a function of the size.
#[derive(Clone, Copy)]
struct Program {
    role: Role,
    /// The counts of its two functions.
    counts: [fn(f64) -> f64; 2],
    seconds: fn(f64) -> f64,
    waiting_share: f64,
    bytes: fn(f64) -> f64,
    /// The size at which a timed run is stopped after a minute, if there is one.
    hangs_at: Option<f64>,
    /// Whether the budget ended before the next size could be counted.
    is_cut_short: bool,
    /// The largest counted size is 2 to this power.
    last_counted: i32,
}

const LINEAR: Program = Program {
    role: Role::OptionalCounting,
    counts: [|n| 900.0 * n + 7.0 * n.sqrt(), |_| 50.0],
    seconds: |n| 1e-7 * n,
    waiting_share: 0.0,
    bytes: |_| 1e4,
    hangs_at: None,
    is_cut_short: false,
    last_counted: 10,
};
/// The square is 2% of the count at the largest counted size, and half of it near 50,000.
const SLIGHT_SQUARE: [fn(f64) -> f64; 2] = [LINEAR.counts[0], |n| 0.018 * n * n];

fn doublings(last: i32) -> impl Iterator<Item = f64> {
    (2..=last).map(|power| 2f64.powi(power))
}

impl Program {
    /// Times go up to 2^22.
    fn decide(self, class: &str) -> TestResult {
        let count = Quantity::new(Metric::tally("steps"), "steps", Unit::Count, Kind::Counts);
        let probe = |name: &str, role, quantity| PlannedProbe {
            name: name.into(),
            label: None,
            role,
            quantities: vec![quantity],
        };
        let clock = probe("clock", Role::Timing, Quantity::usual(&Metric::Seconds));
        let probes = vec![clock, probe("steps", self.role, count)];
        let variant = Variant::new("job", Subject::Command("job".into()), probes);
        let mut experiment = Experiment::new("all", "").variant(variant);
        experiment.source = Source::Program;
        let study = Study::new("", "").claim(Claim::new("time", "").time("all", "job", class));

        let (mut rows, profiles): (Vec<_>, Vec<_>) =
            doublings(self.last_counted).map(|n| self.counted(n)).unzip();
        rows.extend(doublings(22).flat_map(|size| [self.timed(size), self.timed(size)]));
        rows.extend(self.hangs_at.map(|size| {
            let mut row = self.timed(size);
            (row.reading.status, row.reading.seconds) = (Status::Timeout, Some(60.0));
            row
        }));
        if self.is_cut_short {
            rows.push(self.counted(2048.0).0);
            rows.last_mut().unwrap().reading = Reading::ended(Status::Timeout, "");
        }
        let (rows, profiles) = (rows.iter().collect(), profiles.iter().collect());
        Measurements::new(&experiment, "job", rows, profiles, "").decide(&study).remove(0)
    }

    fn counted(self, size: f64) -> (Row, Profile) {
        let mut row = Row::new("", "all", "job", size);
        (row.probe, row.mode) = ("steps".into(), self.role.mode());
        let costs = self.counts.map(|count| count(size).round());
        row.reading.tallies.push(("steps".into(), costs.iter().sum()));
        let function = |(name, own): (&str, f64)| FunctionCost {
            function: name.into(),
            own,
            inclusive: own,
            ..FunctionCost::default()
        };
        let functions = ["parse", "shift"].into_iter().zip(costs).map(function).collect();
        let profile = Profile::of(&row, functions);
        (row, profile)
    }

    fn timed(self, size: f64) -> Row {
        let (mut row, seconds) = (Row::new("", "all", "job", size), (self.seconds)(size));
        (row.probe, row.mode) = ("clock".into(), Role::Timing.mode());
        row.reading.seconds = Some(seconds);
        row.reading.tallies = vec![
            (CPU_SECONDS.into(), (1.0 - self.waiting_share) * seconds),
            (KERNEL_SECONDS.into(), 0.0),
            ("working_set_bytes".into(), (self.bytes)(size)),
        ];
        row
    }

    /// The verdict, and what has decided it.
    fn verdict(self, class: &str) -> (Verdict, String) {
        let result = self.decide(class);
        (result.judgement.verdict, result.series.quantity.label.clone())
    }
}

fn by(label: &str, verdict: Verdict) -> (Verdict, String) {
    (verdict, label.into())
}

#[test]
fn counts_tell_a_logarithm_and_the_formula_stays_in_seconds() {
    assert_eq!(LINEAR.verdict("n"), by("steps", Verdict::Confirmed));
    assert_eq!(LINEAR.verdict("n log n"), by("steps", Verdict::Refuted));
    assert_eq!(LINEAR.decide("n").shown().quantity.metric, Metric::Seconds);
}

#[test]
fn a_slight_square_refutes_if_the_clock_bears_it_out() {
    let square = Program { counts: SLIGHT_SQUARE, seconds: |n| 1e-7 * n + 2e-12 * n * n, ..LINEAR };
    let result = square.decide("O(n log n)");
    assert!(result.is_outgrown() && result.judgement.reason.contains("shift"), "{result:?}");
    let ends = Program { counts: SLIGHT_SQUARE, ..LINEAR };
    assert_eq!(ends.verdict("O(n log n)"), by("time", Verdict::Confirmed));
}

#[test]
fn a_rise_past_the_counts_refutes_in_little_memory_and_is_open_in_much() {
    let steepens = Program { seconds: |n| 1e-8 * n * (n / 32768.0).max(1.0), ..LINEAR };
    assert_eq!(steepens.verdict("O(n)"), by("time", Verdict::Refuted));
    let large = Program { bytes: |n| 16.0 * n, ..steepens };
    assert_eq!(large.verdict("O(n)"), by("time", Verdict::Inconclusive));
}

#[test]
fn more_counts_tell_a_cache_from_a_change_of_method() {
    let seconds = |n: f64| 1e-8 * n * (n / 32768.0).clamp(1.0, 16.0);
    let rises = Program { seconds, bytes: |n| 64.0 * n, ..LINEAR };
    assert!(rises.decide("O(n)").wants_more_counts);
    let cached = Program { last_counted: 19, ..rises };
    assert_eq!(cached.verdict("O(n)"), by("steps", Verdict::Confirmed));
    assert!(!cached.decide("O(n)").wants_more_counts);
    let counts = [LINEAR.counts[0], |n| 50.0 + 0.03 * n * (n - 32768.0).max(0.0)];
    let changes = Program { counts, seconds: |n| 1e-8 * n * (n / 32768.0).max(1.0), ..cached };
    assert_eq!(changes.verdict("O(n)"), by("steps", Verdict::Refuted));
}

#[test]
fn a_cache_at_the_counted_sizes_is_a_remark() {
    let seconds = |n: f64| 1e-8 * n * (n / 32.0).clamp(1.0, 32.0);
    let cached = Program { seconds, bytes: |n| 16384.0 * n, ..LINEAR }.decide("O(n)");
    assert_eq!(cached.judgement.verdict, Verdict::Confirmed);
    assert!(cached.clock_remark.is_some_and(|remark| remark.contains("caches")));
}

#[test]
fn waiting_is_left_to_the_clock_and_no_cache_excuses_it() {
    let waits = Program { waiting_share: 0.99, bytes: |n| 16.0 * n, ..LINEAR };
    let square = Program { seconds: |n| 1e-12 * n * n, ..waits };
    assert_eq!(square.verdict("O(n)"), by("time", Verdict::Refuted));
    let idle = Program { counts: [|_| 900.0, |_| 50.0], ..waits };
    assert_eq!(idle.verdict("n"), by("time", Verdict::Confirmed));
}

#[test]
fn a_run_that_hangs_past_the_counted_sizes_refutes() {
    let hangs = Program { hangs_at: Some(2f64.powi(23)), ..LINEAR };
    assert_eq!(hangs.verdict("O(n)"), by("time", Verdict::Refuted));
}

#[test]
fn a_partial_count_is_only_a_lower_bound() {
    let partial = Program { role: Role::PartialCounting, ..LINEAR };
    assert_eq!(partial.verdict("n"), by("steps", Verdict::Confirmed));
    assert_eq!(partial.verdict("O(log n)"), by("steps", Verdict::Refuted));
    let square_in_c = Program { seconds: |n| 1e-7 * n + 1e-11 * n * n, ..partial };
    assert_eq!(square_in_c.verdict("n"), by("time", Verdict::Refuted));
    assert_eq!(square_in_c.verdict("n^2"), by("time", Verdict::Confirmed));
    let sorts_in_c = Program { seconds: |n| 1e-8 * n * n.log2(), ..partial };
    assert_ne!(sorts_in_c.verdict("n log n").0, Verdict::Refuted);
    assert_eq!(sorts_in_c.verdict("O(n log n)"), by("steps", Verdict::Confirmed));
    assert_eq!(square_in_c.verdict("O(n log n)"), by("time", Verdict::Refuted));
}

#[test]
fn a_partial_count_stands_where_the_rise_of_the_time_has_ended() {
    let partial = Program { role: Role::PartialCounting, bytes: |n| 100.0 * n, ..LINEAR };
    let cached = Program { seconds: |n| 1e-7 * n * (n / 32_768.0).clamp(1.0, 5.0), ..partial };
    assert_eq!(cached.verdict("n"), by("steps", Verdict::Confirmed));
    let still_rising = Program { seconds: |n| 1e-7 * n * (1.0 + n / 5e5), ..partial };
    assert_eq!(still_rising.verdict("n"), by("time", Verdict::Inconclusive));
    let all_in_c = Program { counts: [|_| 9.0, |_| 50.0], ..cached };
    assert_eq!(all_in_c.verdict("O(n)").1, "time");
}

#[test]
fn counts_that_were_cut_short_may_refute_but_not_confirm() {
    let cut_short = Program { is_cut_short: true, ..LINEAR };
    assert_eq!(cut_short.verdict("n"), by("time", Verdict::Confirmed));
    assert_eq!(cut_short.verdict("O(log n)"), by("steps", Verdict::Refuted));
}

#[test]
fn no_cache_explains_many_microseconds_for_each_item() {
    let lost = Program { is_cut_short: true, bytes: |n| 16.0 * n, ..LINEAR };
    let steepens = Program { seconds: |n| 1e-8 * n * (n / 65536.0).max(1.0), ..lost };
    assert_eq!(steepens.verdict("O(n)"), by("time", Verdict::Inconclusive));
    let dearer = Program { seconds: |n| 1e-6 * n * (n / 65536.0).max(1.0), ..lost };
    assert_eq!(dearer.verdict("O(n)"), by("time", Verdict::Refuted));
}
