//! Which amounts add up to a target, or split a list in half.

mod answer;
mod check;
mod format;
mod generate;
mod ledger;
mod lesson;
mod picture;
mod study;

use std::path::PathBuf;

use clap::Args;
use thetalab_subset_sum::{Error, NoMeter, Options, Variant};

use crate::console;
use crate::failure::Failure;
use crate::files;
use crate::job::{Job, Solution};
use crate::problem::Problem;

const LARGEST_FILE: u64 = 1 << 30;

pub fn problem() -> Problem {
    Problem::new::<Variant>(
        study::NAME,
        "Which amounts add up to a target, or to half the total",
        study::study,
    )
    .solve(
        &[
            "prices.txt",
            "invoices.csv --column amount --target 1300.00",
            "numbers.txt --target 0 --count 4 --variant meet-in-the-middle --json",
        ],
        solve,
    )
    .generate(
        &["--size 2000 > prices.txt", "--size 44 --family sparse --out hard.txt"],
        generate::generate,
    )
    .check::<check::Check>(&[
        "'python3 solve.py {file}'",
        "'python3 solve.py {file}' --with-target --signed",
    ])
}

#[derive(Args)]
struct Flags {
    /// A list of numbers, or a table with a header; - reads standard input
    file: PathBuf,

    /// The sum to make, like 1300 or -19.99 [default: half the total]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    target: Option<String>,

    /// The column of amounts, by its name or its number from 1 [default: the only likely one]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// Do not accept the empty subset, which adds up to 0
    #[arg(long)]
    non_empty: bool,

    /// Use exactly this many items
    #[arg(long, value_name = "K")]
    count: Option<usize>,
}

fn solve(flags: Flags, job: &Job) -> Result<Solution, Failure> {
    let variant: Variant = job.variant()?;
    let ledger = files::parse(&flags.file, LARGEST_FILE, |text| {
        if let (None, Some(flag)) = (&flags.target, generate::target_flag(text)) {
            console::note(format_args!(
                "Splitting the total in half. For this file's own target, add {flag}"
            ));
        }
        format::read(text, flags.column.as_deref())
    })?;
    let target = flags.target.as_deref().map(|target| ledger.read_target(target)).transpose()?;
    let (mut instance, scale) = ledger.instance(target).map_err(|it| it.in_file(&flags.file))?;
    if flags.non_empty {
        instance = instance.non_empty();
    }
    if let Some(count) = flags.count {
        instance = instance.with_count(count);
    }

    let options = Options { memory_limit: job.memory_left(), instruction_set: job.simd() };
    let found = job.clock(|| variant.solve(&instance, &options, &mut NoMeter)).map_err(refusal)?;
    let indices = found.indices.as_deref();
    if indices.is_some_and(|indices| !instance.is_solved_by(indices)) {
        return Err(Failure::verdict(format!(
            "{variant} returned a subset that is not a solution; please report this input"
        )));
    }

    let answer = answer::Answer {
        is_partition: flags.target.is_none(),
        count: flags.count,
        non_empty: flags.non_empty,
        ledger: &ledger,
        instance: &instance,
        scale,
        indices,
    };
    let lines =
        |indices: &[usize]| Vec::from_iter(indices.iter().map(|&it| ledger.entries[it].line));
    let too_large =
        || Failure::limit("the table of this instance is too large to draw; leave out --picture");
    Ok(Solution::new(variant, if job.wants_json() { String::new() } else { answer.to_string() })
        .field("found", indices.is_some())
        .field("indices", indices)
        .field("lines", indices.map(lines))
        .field("target", answer.target().to_string())
        .field("items", ledger.entries.len())
        .field("totals_lines", &ledger.totals_lines[..])
        .field("method", found.method)
        .picture(job.picture(|| {
            picture::draw(&instance, scale, indices, &options).ok_or_else(too_large)
        })?))
}

fn refusal(error: Error) -> Failure {
    let unknown = "whether a subset exists is not known";
    match error {
        Error::Memory { variant: Variant::Auto, needed, limit, .. } => {
            let what = format!("no subset was found quickly, and {unknown}; a full search");
            Failure::memory(what, needed, limit)
        }
        Error::Memory { variant, needed, limit, instead: Some(Variant::Auto) } => Failure::memory(
            format!("no named variant can take this instance, though auto may; {variant}"),
            needed,
            limit,
        ),
        Error::Memory { variant, needed, limit, instead } => {
            Failure::memory_unless(variant, needed, limit, instead)
        }
        Error::OutOfReach { instead: Some(instead), .. } => Failure::limit(format!(
            "{error}, which would take days or more; try --variant {instead}"
        )),
        Error::OutOfReach { .. } => Failure::limit(format!(
            "{error}, so {unknown}; leave out the items that cannot belong, or give a small --count"
        )),
        _ => Failure::limit(format!("{error}; round them or use a larger unit")),
    }
}
