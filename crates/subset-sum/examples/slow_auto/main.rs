//! Searches for inputs on which `auto` is over ten times slower than the best named variant.
//!
//!     cargo run --release -p thetalab-subset-sum --example slow_auto -- FIRST_SEED CASES
//!
//! Each seed is one case, so `SEED 1` replays a finding. Times are one thread's CPU time.

mod case;
mod trial;

use std::env;
use std::process::ExitCode;
use std::time::Duration;

use thetalab_meter::Variants;
use thetalab_subset_sum::Variant;

use crate::case::Case;
use crate::trial::Outcome;

/// `auto` may take this many times as long as the best named variant.
const ALLOWED_RATIO: f64 = 10.0;
/// A shorter time counts as this one, since starting a process takes as long.
const NEGLIGIBLE: Duration = Duration::from_millis(1);
/// `auto` is stopped after this long, so the ratio of such a case is a lower bound.
const CAP: Duration = Duration::from_millis(300);

/// A case that `auto` loses.
struct Finding {
    ratio: f64,
    text: String,
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, seed, variant, cap] = &arguments[..]
        && flag == trial::CHILD
    {
        trial::serve(seed, variant, cap);
        return ExitCode::SUCCESS;
    }
    let numbers: Result<Vec<u64>, _> = arguments.iter().map(|word| word.parse()).collect();
    let Ok(&[first_seed, cases]) = numbers.as_deref() else {
        eprintln!("usage: slow_auto FIRST_SEED CASES");
        return ExitCode::from(2);
    };

    let seeds = first_seed..first_seed.saturating_add(cases);
    let mut findings: Vec<Finding> = seeds.filter_map(examine).collect();
    findings.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
    for finding in &findings {
        println!("{:5.0}x  {}", finding.ratio, finding.text);
    }
    println!("auto is over {ALLOWED_RATIO} times slower on {} of {cases} cases", findings.len());
    ExitCode::from(u8::from(!findings.is_empty()))
}

fn examine(seed: u64) -> Option<Finding> {
    let (auto_time, auto_answer, auto_text) = match trial::run(seed, Variant::Auto, CAP) {
        Outcome::Answered { time, answer } => (time, Some(answer), format!("takes {time:.1?}")),
        Outcome::Refused => (CAP, None, "refuses".into()),
        Outcome::Capped => (CAP, None, format!("takes over {CAP:?}")),
    };
    // Each rival gets only as long as it would need to be the best so far.
    let (mut best_time, mut best) = (auto_time.div_f64(ALLOWED_RATIO), None);
    for &variant in Variant::ALL.iter().filter(|&&variant| variant != Variant::Auto) {
        if best_time > NEGLIGIBLE
            && let Outcome::Answered { time, answer } = trial::run(seed, variant, best_time)
        {
            let agrees = auto_answer.as_ref().is_none_or(|auto_answer| *auto_answer == answer);
            assert!(agrees, "{variant} and auto disagree on seed {seed}");
            if time < best_time {
                (best_time, best) = (time, Some(variant));
            }
        }
    }
    let (best, case) = (best?, Case::new(seed));
    Some(Finding {
        ratio: auto_time.div_duration_f64(best_time.max(NEGLIGIBLE)),
        text: format!("seed {seed}: {case}: auto {auto_text}, {best} {best_time:.1?}"),
    })
}
