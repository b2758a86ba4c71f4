//! `generate subset-sum`.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use thetalab_sheet::internal::Decimal;
use thetalab_subset_sum::Instance;
use thetalab_subset_sum::internal::families;

use super::format;
use super::ledger::MOST_ITEMS;
use crate::failure::Failure;
use crate::problem::Sample;
use crate::quantity;

const LARGEST_ITEM: u64 = 100_000;
const INVOICES_PAID: usize = 5;

#[derive(Clone, Copy, ValueEnum)]
enum Family {
    /// Small items with an even total: many ways to split it
    Dense,
    /// Multiples of 3 and one other item, with a target that no subset makes
    Gap,
    /// Items of as many bits as there are items, up to 60: hard, and seldom solvable
    Sparse,
    /// A table of amounts with cents and refunds; five of them make the target
    Invoices,
}

#[derive(Args)]
pub struct GenerateFlags {
    /// The kind of list; all but dense open with a comment that gives their target
    #[arg(long, value_name = "NAME", default_value = "dense", ignore_case = true)]
    family: Family,

    /// The largest item of a dense or gap list
    #[arg(long, value_name = "W", default_value_t = LARGEST_ITEM, value_parser = quantity::whole)]
    largest: u64,
}

pub fn generate(flags: GenerateFlags, sample: &Sample) -> Result<(), Failure> {
    let (items, seed) = (sample.size_within(1, MOST_ITEMS)?, sample.seed);
    if flags.largest < 3 {
        return Err(Failure::input(format!(
            "--largest {} is too small; the least is 3",
            flags.largest
        )));
    }
    let instance = match flags.family {
        Family::Dense => families::dense(items, flags.largest, seed),
        Family::Gap => families::gap(items, flags.largest, seed),
        Family::Sparse => families::sparse(items, items.min(60) as u32, seed),
        Family::Invoices => families::invoices(items, INVOICES_PAID.min(items), seed),
    };
    sample.write(|out| match flags.family {
        Family::Dense => format::write(instance.items(), out),
        Family::Invoices => write_invoices(&instance, out),
        _ => write_with_target(&instance, out),
    })
}

/// The `--target T` with which a generated file opens.
pub fn target_flag(text: &str) -> Option<&str> {
    let flag = text.lines().next()?.strip_prefix("# ")?;
    flag.strip_prefix("--target ")?.parse::<f64>().ok().map(|_| flag)
}

pub fn write_with_target(instance: &Instance, out: &mut dyn Write) -> io::Result<()> {
    instance.target().map_or(Ok(()), |target| writeln!(out, "# --target {target}"))?;
    format::write(instance.items(), out)
}

fn write_invoices(instance: &Instance, out: &mut dyn Write) -> io::Result<()> {
    let cents = |units| Decimal { units, scale: 2 };
    writeln!(out, "# --target {}\ninvoice,amount", cents(instance.target().unwrap_or(0)))?;
    (1..)
        .zip(instance.items())
        .try_for_each(|(number, &item)| writeln!(out, "A-{number},{}", cents(item)))
}
