//! Time is judged here on models of programs, so that no test reads a clock.

use thetalab_growth::Verdict::{self, Confirmed, Inconclusive, Refuted};
use thetalab_growth::internal::callgrind::CallGraph;

use super::time;
use crate::limits::Limits;
use crate::outcome::Metric::{self, Instructions, Seconds};
use crate::outcome::Outcome;
use crate::run::{Count, Failure, Reading, Request, Runner, Work};

const SECONDS_AN_INSTRUCTION: f64 = 1e-9;
const VALGRIND_SLOWDOWN: f64 = 20.0;

type Cost = fn(f64) -> f64;

#[derive(Clone, Copy)]
struct Model {
    /// The instructions of lines 10 and 11 of the function `job`.
    lines: [Cost; 2],
    /// Those of dropping the input, which `job` does.
    drop: Cost,
    /// The seconds that no count sees.
    waiting: Cost,
    /// The factor by which cache misses slow an instruction down.
    misses: Cost,
    has_valgrind: bool,
    /// Sizes from this one on are too large.
    overflows_at: usize,
}

const LINEAR: Model = Model {
    lines: [|n| 900.0 * n + 40.0 * n.sqrt(), |_| 50.0],
    drop: |_| 0.0,
    waiting: |_| 0.0,
    misses: |_| 1.0,
    has_valgrind: true,
    overflows_at: usize::MAX,
};
const SLIGHT_SQUARE: Model = Model { lines: [LINEAR.lines[0], |n| 0.002 * n * n], ..LINEAR };

impl Runner for Model {
    fn run(&mut self, Request { work, size, .. }: Request, limit: f64) -> Result<Reading, Failure> {
        if size >= self.overflows_at {
            return Err(Failure::TooLarge("it overflowed".into()));
        }
        let n = size as f64;
        let (own, waiting_seconds) = match work {
            Work::Call => (self.lines.iter().map(|line| line(n)).sum(), (self.waiting)(n)),
            Work::Drop => (0.0, 0.0),
        };
        let instructions = 10.0 + own + (self.drop)(n);
        let seconds = instructions * SECONDS_AN_INSTRUCTION * (self.misses)(n) + waiting_seconds;
        if seconds > limit {
            return Err(Failure::Stopped { seconds: limit, cause: "it was stopped".into() });
        }
        let (spent_seconds, resident_bytes) = (seconds, 64.0 * n);
        Ok(Reading {
            seconds,
            waiting_seconds,
            spent_seconds,
            resident_bytes,
            ..Reading::default()
        })
    }

    fn count(&mut self, work: Work, size: usize, limit: f64) -> Result<Count, String> {
        let n = size as f64;
        let [first, second] =
            self.lines.map(|line| if work == Work::Call { line(n) as u64 } else { 0 });
        let drop = (self.drop)(n) as u64;
        let mut graph = CallGraph::default();
        graph.add(&format!(
            "fl=job.rs\nfn=job\n10 {first}\n11 {second}\ncfn=core::ptr::drop_in_place<Input>\n\
             calls=1 1\n12 {drop}\nfn=core::ptr::drop_in_place<Input>\n1 {drop}\n"
        ));
        let seconds = graph.total() as f64 * SECONDS_AN_INSTRUCTION * VALGRIND_SLOWDOWN;
        match self.has_valgrind && seconds <= limit {
            true => Ok(Count { graph, others: 0.0, seconds }),
            false => Err("valgrind gave no count".into()),
        }
    }
}

impl Model {
    fn judge(mut self, claim: &str) -> Outcome {
        time::judge(&mut self, claim.parse().unwrap(), Limits::new(), false).unwrap()
    }

    fn verdict(self, claim: &str) -> (Verdict, Metric) {
        let outcome = self.judge(claim);
        (outcome.verdict, outcome.metric)
    }

    fn without_valgrind(self) -> Self {
        Self { has_valgrind: false, ..self }
    }
}

#[test]
fn counts_decide_where_they_can_be_had() {
    assert_eq!(LINEAR.verdict("O(n)"), (Confirmed, Instructions));
    assert_eq!(LINEAR.verdict("n log n"), (Refuted, Instructions));
    let by_clock = LINEAR.without_valgrind().judge("O(n log n)");
    assert_eq!((by_clock.verdict, by_clock.metric), (Confirmed, Seconds));
    assert!(by_clock.summary().ends_with("since valgrind gave no count."));
}

#[test]
fn a_slight_square_is_refuted_at_its_line_which_is_not_the_dearest() {
    let message = SLIGHT_SQUARE.judge("O(n log n)").to_string();
    assert!(
        message.starts_with("O(n log n) time is refuted by counting instructions"),
        "{message}"
    );
    assert!(message.contains("The best fit is n²."), "{message}");
    assert!(message.contains("The growth begins in job, at job.rs:11."), "{message}");
}

#[test]
fn the_clock_sees_what_counts_miss() {
    let waits = Model { waiting: |n| 1e-6 * n * n, ..LINEAR };
    assert_eq!(waits.verdict("O(n)"), (Refuted, Seconds));
    let hangs = Model { waiting: |n| if n > 100_000.0 { f64::INFINITY } else { 0.0 }, ..LINEAR };
    assert_eq!(hangs.verdict("O(n)"), (Refuted, Seconds));
}

#[test]
fn a_large_fixed_cost_does_not_end_the_climb_before_the_growth_shows() {
    let slow_start = Model { lines: [|_| 2e8, |n| n * n], ..LINEAR };
    assert_ne!(slow_start.judge("O(n)").verdict, Confirmed);
    assert_ne!(slow_start.without_valgrind().judge("O(n)").verdict, Confirmed);
}

#[test]
fn a_change_of_method_at_the_last_timed_size_does_not_pass() {
    let late = |n: f64| if n > 100_000.0 { 0.1 * n * n } else { 0.0 };
    let (verdict, _) = Model { lines: [LINEAR.lines[0], late], ..LINEAR }.verdict("O(n)");
    assert_ne!(verdict, Confirmed);
}

#[test]
fn a_cache_passes_with_counts_and_is_left_open_without() {
    let cached = Model {
        lines: [|n| 900.0 * n / 30.0, |_| 50.0],
        misses: |n| (n / 65536.0).clamp(1.0, 64.0),
        ..LINEAR
    };
    assert_eq!(cached.verdict("O(n)"), (Confirmed, Instructions));
    let by_clock = cached.without_valgrind().judge("O(n)");
    assert_eq!(by_clock.verdict, Inconclusive);
    assert!(by_clock.to_string().contains("sizes(2..=16384)` keeps the data in the caches"));
}

#[test]
fn dropping_the_input_refutes_nothing() {
    let look_up = Model { lines: [|n| 70.0 * n.log2(), |_| 50.0], drop: |n| 80.0 * n, ..LINEAR };
    assert_eq!(look_up.verdict("O(log n)"), (Confirmed, Instructions));
    assert_eq!(look_up.verdict("O(1)"), (Refuted, Instructions));
    let by_clock = look_up.without_valgrind().judge("O(log n)");
    assert_eq!(by_clock.verdict, Inconclusive);
    assert!(by_clock.reason.contains("return its input too"));
}

#[test]
fn an_exponential_is_climbed_in_steps_that_it_can_finish() {
    let doubling = Model { lines: [|n| 20.0 * n.exp2(), |_| 50.0], ..LINEAR };
    let outcome = doubling.judge("O(2^n)");
    assert_eq!((outcome.verdict, &outcome.notes[..]), (Confirmed, &[][..]));
    assert_eq!(doubling.verdict("O(n^3)"), (Refuted, Instructions));
}

#[test]
fn an_overflow_ends_the_sizes_and_only_an_early_one_fails() {
    let late = Model { overflows_at: 50_000, ..LINEAR }.judge("O(n)");
    assert_eq!((late.verdict, &*late.notes[0]), (Confirmed, "At size 65536, it overflowed."));
    let early = Model { overflows_at: 200, ..LINEAR }.judge("O(n)");
    assert_eq!(early.verdict, Inconclusive);
    assert!(early.reason.contains("sizes(2..=128)"), "{}", early.reason);
}

#[test]
fn work_that_may_have_been_skipped_confirms_no_bound_above_it() {
    let mut idle = Model { lines: [|_| 20.0, |_| 50.0], ..LINEAR };
    let mut verdict = |claim: &str, may_skip_work| {
        time::judge(&mut idle, claim.parse().unwrap(), Limits::new(), may_skip_work)
            .unwrap()
            .verdict
    };
    assert_eq!([verdict("O(n)", false), verdict("O(1)", true)], [Confirmed; 2]);
    assert_eq!(verdict("O(n)", true), Inconclusive);
}
