//! The flags of `measure`, which are also the keys of an experiment file.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::built_in::InputFlags;
use super::inputs::Parameter;
use super::sizes::Sizes;
use super::subjects::{HEADING, SubjectFlags};
use crate::commands::baseline::BaselineFlags;
use crate::commands::claims::NamedClaim;
use crate::commands::figures::FigureFlags;
use crate::commands::publish::AnswerFlags;
use crate::quantity;
use crate::sweeping::SweepFlags;

/// Measure your own commands across sizes, and judge claims about their time and memory
#[derive(Args)]
#[command(after_help = "Examples:
  thetalab measure 'python3 dedupe.py {n}' --time 'O(n log n)' --space n
  thetalab measure 'sort -n in-{n}.txt' --setup 'seq {n} | shuf > in-{n}.txt' --sizes 10k..2M
  thetalab measure './job {n}' --instructions --sizes 250..64k:x2 --time n --blame
  thetalab measure --python sorts.py:merge_sort --input sorts.py:shuffled --time 'n log n'
  thetalab measure './sort < {file}' --input ints --input ints:sorted --time 'n log n'
  thetalab measure --python notes.py:render --input text --sample notes.md --worst --time n
  thetalab measure './old {n}' './new {n}' --name old --name new --same-output --baseline old
  thetalab measure './sort {family} {n} {seed}' --param family=random,sorted --seeds 5
  thetalab measure './bfs {V} {E}' --param V=1k..64k:x2 --param E=1k..64k:x2 --time 'V + E'
  thetalab measure --file examples/sorting/experiment.toml

Sizes: 1000,2000,4000 | 1k..64k (12 sizes) | 1k..64k:x2 | 10..30:+2 | 100.. (search from 100)")]
pub struct Flags {
    /// Shell commands, in which {n} stands for the size and {seed} for the seed
    #[arg(value_name = "COMMAND")]
    pub(super) commands: Vec<String>,

    /// An experiment file: these flags as TOML keys, and a `[[variant]]` for each command
    #[arg(long, value_name = "FILE.toml")]
    pub(super) file: Option<PathBuf>,

    /// A name for each command, in order [default: the command itself]
    #[arg(long = "name", short, value_name = "NAME", allow_hyphen_values = true)]
    pub(super) names: Vec<String>,

    /// A list or range of sizes [default: found within the budget]
    #[arg(long, value_parser = Sizes::parse)]
    pub(super) sizes: Option<Sizes>,

    /// Fills {NAME}. Words, like family=random,sorted, are families of input. Sizes, like
    /// m=16..512:x2, are a second size. May be repeated
    #[arg(long = "param", value_name = "NAME=VALUES", value_parser = Parameter::parse)]
    pub(super) parameters: Vec<Parameter>,

    /// The repeats go through this many seeds, so that an average case is an average
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = count::<1>)]
    pub(super) seeds: u32,

    /// The time to spend when sizes are not given, or on a grid of two [default: 45s, or 2m with
    /// --instructions, and at least 5s for each command on each family; with --worst, 90s for each command]
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    pub(super) budget: Option<Duration>,

    /// A command to run before each measurement, outside the clock
    #[arg(long, value_name = "COMMAND")]
    pub(super) setup: Option<String>,

    /// The claimed time, like 'n log n' or 'O(n^2)': one for all commands, one for each, or
    /// NAME=CLAIM for a command or a family
    #[arg(long, value_name = "CLAIM")]
    pub(super) time: Vec<NamedClaim>,

    /// The claimed peak memory, given in the same ways
    #[arg(long, value_name = "CLAIM")]
    pub(super) space: Vec<NamedClaim>,

    /// Exit 1 unless all commands print the same at each size
    #[arg(long)]
    pub(super) same_output: bool,

    /// The command whose output is the right one, in place of the majority's. Implies --same-output
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(super) reference: Option<String>,

    /// How often to run each size. A search stops sooner if the claims are settled
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = count::<1>)]
    pub(super) repeats: u32,

    /// Unrecorded runs of each command before the first measurement
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count::<0>)]
    pub(super) warmup: u32,

    /// Stop one run or setup after this long, and skip larger sizes [default: 60s, 10m with
    /// --instructions, or a quarter of the budget when sizes are not given; with --worst, a quarter
    /// of one variant's share]
    #[arg(long, visible_alias = "time-limit", value_name = "TIME", value_parser = quantity::duration)]
    pub(super) timeout: Option<Duration>,

    /// How many sizes --instructions counts side by side [default: up to 4, or 1 if there is a
    /// --setup or a redirection, since runs may then share a file]
    #[arg(long, value_name = "N", value_parser = count::<1>)]
    pub(super) jobs: Option<u32>,

    /// Exit 1 on an inconclusive claim too
    #[arg(long)]
    pub(super) strict: bool,

    /// Keep only the rows. `thetalab report DIR` can draw the report later
    #[arg(long)]
    pub(super) no_report: bool,

    /// Save the time that it takes to see which files a program reads. Its rows are then never used again
    #[arg(long)]
    pub(super) no_resume: bool,

    #[command(flatten)]
    pub(super) answer: AnswerFlags,

    #[command(flatten)]
    pub(super) sweep: SweepFlags,

    #[command(flatten)]
    pub(super) subjects: SubjectFlags,

    /// Spend more time on naming the function where the growth begins
    #[arg(long, help_heading = HEADING)]
    pub(super) blame: bool,

    #[command(flatten)]
    pub(super) input: InputFlags,

    #[command(flatten)]
    pub(super) baseline: BaselineFlags,

    #[command(flatten)]
    pub(super) figures: FigureFlags,
}

/// A number of runs, seeds or jobs.
pub(super) fn count<const LEAST: u32>(text: &str) -> Result<u32, String> {
    const MOST: u32 = 1000;
    let count = text.trim().parse().ok().filter(|count| (LEAST..=MOST).contains(count));
    count.ok_or_else(|| format!("write a whole number from {LEAST} to {MOST}"))
}
