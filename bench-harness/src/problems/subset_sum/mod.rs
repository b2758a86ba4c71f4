//! Which amounts add up to a target, or split a list in half.

mod answer;
mod check;
mod format;
mod generate;
mod ledger;
mod lesson;
mod picture;
mod study;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use thetalab_subset_sum::{Error, Instance, NoMeter, Options, Query, Variant};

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
            "invoices.csv --target 1300.00 --closest --fewest --all",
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

    /// Accept the nearest sum, above or below; without --target, the fairest split
    #[arg(long)]
    closest: bool,

    /// Use as few items as possible
    #[arg(long, conflicts_with = "count")]
    fewest: bool,

    /// List the solutions, and say whether there are more than --limit
    #[arg(long)]
    all: bool,

    /// The most solutions that --all lists
    #[arg(long, value_name = "K", default_value = "20", requires = "all", value_parser = limit)]
    limit: NonZeroUsize,
}

fn limit(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number from 1")
}

impl Flags {
    fn query(&self) -> Query {
        let mut query = Query::default();
        if self.closest {
            query = query.closest();
        }
        if self.fewest {
            query = query.fewest();
        }
        if self.all { query.all(self.limit) } else { query }
    }

    /// What is left open when a search is refused.
    fn question(&self) -> &'static str {
        match self {
            Self { all: true, .. } => "the full list of solutions",
            Self { fewest: true, .. } => "the least number of items",
            Self { closest: true, .. } => "the closest sum",
            _ => "whether a subset exists",
        }
    }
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
    let found = job
        .clock(|| variant.query(&instance, flags.query(), &options, &mut NoMeter))
        .map_err(|error| refusal(error, &flags))?;
    let is_sound = |subset: &Vec<usize>| match flags.closest {
        true => instance.allows(subset),
        false => instance.is_solved_by(subset),
    };
    if !found.subsets.iter().all(is_sound) {
        return Err(Failure::verdict(format!(
            "{variant} returned a subset that is not a solution; please report this input"
        )));
    }

    let answer = answer::Answer {
        flags: &flags,
        ledger: &ledger,
        instance: &instance,
        scale,
        found: &found,
    };
    let indices = found.subsets.first().map(Vec::as_slice);
    let lines =
        |indices: &[usize]| Vec::from_iter(indices.iter().map(|&it| ledger.entries[it].line));
    let too_large =
        || Failure::limit("the table of this instance is too large to draw; leave out --picture");
    Ok(Solution::new(variant, if job.wants_json() { String::new() } else { answer.to_string() })
        .field("found", indices.is_some())
        .field("indices", indices)
        .field("lines", indices.map(lines))
        .field("sum", indices.map(|indices| answer.sum(indices).to_string()))
        .field("others", indices.and_then(|indices| answer.others(indices)))
        .field("solutions", flags.all.then_some(&found.subsets[..]))
        .field("more", found.more)
        .field("target", answer.target().to_string())
        .field("items", ledger.entries.len())
        .field("totals_lines", &ledger.totals_lines[..])
        .field("method", found.method)
        .picture(job.picture(|| {
            // The closest sum may lie past the target, where the table would end.
            let reached =
                indices.and_then(|it| Instance::new(instance.items(), instance.sum(it)).ok());
            picture::draw(reached.as_ref().unwrap_or(&instance), scale, indices, &options)
                .ok_or_else(too_large)
        })?))
}

fn refusal(error: Error, flags: &Flags) -> Failure {
    let unknown = format!("{} is not known", flags.question());
    match error {
        Error::Memory { variant: Variant::Auto, needed, limit, .. } => {
            let what = format!("{unknown} after a quick search, and a full one");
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
