//! Times `auto` as the race times mknapsack: the best of three calls, after one to warm up.
//!
//! `cargo run --release --example time_warm -- LIST TARGET avx2` reads one integer from each line.

use std::error::Error;
use std::io::{Write, stdout};
use std::time::Instant;

use thetalab_meter::internal::InstructionSet;
use thetalab_subset_sum::{Instance, NoMeter, Options, Variant};

const TIMED_CALLS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [path, target, wanted @ ..] = &arguments[..] else {
        return Err("give a list and a target".into());
    };
    let text = std::fs::read_to_string(path)?;
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let items = lines.map(str::parse).collect::<Result<Vec<i128>, _>>()?;
    let target: i128 = target.parse()?;
    let instruction_set = wanted.first().map_or(Ok(InstructionSet::default()), |it| it.parse())?;
    let options = Options { instruction_set, ..Options::default() };

    // Checking the items is on the clock, as it is in mknapsack's call.
    let solve = || {
        let instance = Instance::new(items.clone(), target)?;
        Variant::Auto.solve(&instance, &options, &mut NoMeter)
    };
    let (mut answer, mut seconds) = (solve()?, f64::INFINITY);
    for _ in 0..TIMED_CALLS {
        let start = Instant::now();
        answer = solve()?;
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    let sum: i128 = answer.indices.into_iter().flatten().map(|index| items[index]).sum();
    Ok(writeln!(stdout(), r#"{{"seconds": {seconds}, "sum": {sum}}}"#)?)
}
