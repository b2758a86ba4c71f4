//! Equal programs, read from a tool's summary figures, are seldom called different.

use fastrand::Rng;
use serde_json::json;
use thetalab_growth::{Change, Comparison, GrowthChange, Series};
use thetalab_import::Options;
use thetalab_import::internal::parse;

const SIZES: [u32; 8] = [1000, 2000, 4000, 8000, 16_000, 32_000, 64_000, 128_000];
const RUNS: [usize; 6] = [1, 2, 3, 4, 5, 20];
/// For each format and number of runs. The variable `TRIALS` sets more.
const TRIALS: usize = 10;
/// The level of the comparison's test.
const LEVEL: f64 = 0.01;

/// The seconds of one size's runs, in rising order.
struct Runs {
    size: u32,
    seconds: Vec<f64>,
}

impl Runs {
    /// A linear cost, which interference lengthens by a fifth on average.
    fn draw(size: u32, count: usize, slowdown: f64, rng: &mut Rng) -> Self {
        let draw = |_| slowdown * 1e-5 * f64::from(size) * (1.0 - 0.2 * (1.0 - rng.f64()).ln());
        let mut seconds = Vec::from_iter((0..count).map(draw));
        seconds.sort_by(f64::total_cmp);
        Self { size, seconds }
    }

    /// Interpolated as pytest-benchmark's quartiles are.
    fn quantile(&self, share: f64) -> f64 {
        let count = self.seconds.len() as f64;
        let rank = (share * count - 0.5).clamp(0.0, count - 1.0);
        let (below, above) = (self.seconds[rank as usize], self.seconds[rank.ceil() as usize]);
        below + rank.fract() * (above - below)
    }

    fn mean(&self) -> f64 {
        self.seconds.iter().sum::<f64>() / self.seconds.len() as f64
    }
}

fn pytest_json(all: &[Runs]) -> String {
    let test = |runs: &Runs| {
        let [min, q1, median, q3, max] = [0.0, 0.25, 0.5, 0.75, 1.0].map(|it| runs.quantile(it));
        let stats = json!({"min": min, "q1": q1, "median": median, "q3": q3, "max": max, "rounds": runs.seconds.len()});
        json!({"name": "t", "fullname": "a.py::t", "params": {"n": runs.size}, "stats": stats})
    };
    json!({"benchmarks": Vec::from_iter(all.iter().map(test))}).to_string()
}

/// A header, and a row for each size from its minimum, median and maximum.
fn lines(header: &str, all: &[Runs], row: impl Fn(&Runs, [f64; 3]) -> String) -> String {
    let rows = all.iter().map(|runs| row(runs, [0.0, 0.5, 1.0].map(|it| runs.quantile(it))) + "\n");
    format!("{header}\n{}", String::from_iter(rows))
}

fn pytest_console(all: &[Runs]) -> String {
    lines("Name (time in s) Min Max Median Rounds", all, |runs, [min, median, max]| {
        format!("t[{}] {min:.4} {max:.4} {median:.4} {}", runs.size, runs.seconds.len())
    })
}

fn hyperfine_csv(all: &[Runs]) -> String {
    lines("command,median,user,system,min,max", all, |runs, [min, median, max]| {
        format!("a {},{median},0,0,{min},{max}", runs.size)
    })
}

fn hyperfine_markdown(all: &[Runs]) -> String {
    lines("| Command | Mean [s] | Min [s] | Max [s] |", all, |runs, [min, _, max]| {
        format!("| `a {}` | {:.3} | {min:.3} | {max:.3} |", runs.size, runs.mean())
    })
}

fn hyperfine_console(all: &[Runs]) -> String {
    lines("", all, |runs, [min, _, max]| {
        let (size, mean, count) = (runs.size, runs.mean(), runs.seconds.len());
        format!(
            "Benchmark 1: a {size}\n Time (mean ± σ): {mean:.3} s\n Range (min … max): {min:.3} s … {max:.3} s {count} runs"
        )
    })
}

type Writer = fn(&[Runs]) -> String;
const WRITERS: [(&str, Writer); 5] = [
    ("pytest-benchmark's JSON", pytest_json),
    ("pytest-benchmark's console", pytest_console),
    ("hyperfine's CSV", hyperfine_csv),
    ("hyperfine's Markdown", hyperfine_markdown),
    ("hyperfine's console", hyperfine_console),
];

fn series(write: Writer, runs: usize, slowdown: f64, rng: &mut Rng) -> Series {
    let text = write(&SIZES.map(|size| Runs::draw(size, runs, slowdown, rng)));
    let data = parse(&text, &Options::default()).unwrap();
    assert!(data.series[0].samples.len() <= runs * SIZES.len(), "{text}");
    data.growth_series().next().unwrap().1
}

fn compare(write: Writer, runs: usize, slowdown: f64, rng: &mut Rng) -> Comparison {
    Comparison::new(&series(write, runs, 1.0, rng), &series(write, runs, slowdown, rng))
}

fn is_called_different(found: &Comparison) -> bool {
    matches!(found.change(), Change::Slower | Change::Faster)
        || matches!(found.growth, GrowthChange::Worse | GrowthChange::Better)
}

#[test]
fn equal_programs_are_called_different_no_more_often_than_the_tests_level() {
    let mut rng = Rng::with_seed(1);
    let trials = std::env::var("TRIALS").map_or(TRIALS, |trials| trials.parse().unwrap());
    let mut total = 0;
    for (name, write) in WRITERS {
        let false_alarms = RUNS.map(|runs| {
            (0..trials)
                .filter(|_| is_called_different(&compare(write, runs, 1.0, &mut rng)))
                .count()
        });
        println!("{name}: {false_alarms:?} of {trials} each, at {RUNS:?} runs");
        total += false_alarms.iter().sum::<usize>();
    }
    assert!(total as f64 <= LEVEL * (trials * RUNS.len() * WRITERS.len()) as f64, "{total}");
}

#[test]
fn a_program_that_takes_three_times_as_long_is_still_called_slower() {
    let mut rng = Rng::with_seed(1);
    for (name, write) in WRITERS {
        assert_eq!(compare(write, 20, 3.0, &mut rng).change(), Change::Slower, "{name}");
    }
}
