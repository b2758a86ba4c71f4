//! Times one variant on one case. A solver reads no clock, so it runs in a child that can be ended.

use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use cpu_time::{ProcessTime, ThreadTime};
use thetalab_meter::Variants;
use thetalab_subset_sum::{NoMeter, Variant};

use crate::case::Case;

/// The first argument of a child.
pub const CHILD: &str = "--child";
const WATCH_INTERVAL: Duration = Duration::from_millis(1);

/// How a variant did.
pub enum Outcome {
    /// `answer` has what all variants must agree on.
    Answered {
        time: Duration,
        answer: String,
    },
    Refused,
    Capped,
}

/// Runs `variant` on the case of this seed, for at most `cap` of CPU time.
pub fn run(seed: u64, variant: Variant, cap: Duration) -> Outcome {
    let child = Command::new(env::current_exe().expect("the program has a path"))
        .args([CHILD, &seed.to_string(), variant.name(), &cap.as_nanos().to_string()])
        .output()
        .expect("the program can start itself");
    let complaint = String::from_utf8_lossy(&child.stderr);
    assert!(child.status.success(), "{variant} failed on seed {seed}: {complaint}");
    let reply = String::from_utf8_lossy(&child.stdout);
    match reply.trim().split_once(' ') {
        Some((time, answer)) => {
            Outcome::Answered { time: nanoseconds(time), answer: answer.into() }
        }
        None if reply.trim() == "refused" => Outcome::Refused,
        None => Outcome::Capped,
    }
}

/// The child's side of [`run`].
pub fn serve(seed: &str, variant: &str, cap: &str) {
    let Case { instance, query, options, .. } = Case::new(seed.parse().expect("a seed"));
    let (variant, cap) = (Variant::named(variant).expect("a variant"), nanoseconds(cap));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    one_thread.build_global().expect("there is no pool yet");

    let watched = ProcessTime::now();
    thread::spawn(move || {
        while watched.elapsed() < cap {
            thread::sleep(WATCH_INTERVAL);
        }
        process::exit(0);
    });
    let start = ThreadTime::now();
    let outcome = variant.query(&instance, query, &options, &mut NoMeter);
    let time = start.elapsed().as_nanos();
    match outcome {
        Ok(found) => {
            assert!(found.subsets.iter().all(|subset| instance.allows(subset)));
            let mut sums = found.subsets.iter().map(|subset| instance.sum(subset));
            println!("{time} {} subsets, first sum {:?}", found.subsets.len(), sums.next());
        }
        Err(_) => println!("refused"),
    }
}

fn nanoseconds(text: &str) -> Duration {
    Duration::from_nanos(text.parse().expect("a number of nanoseconds"))
}
