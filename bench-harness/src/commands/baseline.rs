//! `--baseline`: what `measure`, `fit` and `report` compare their results with.

use std::path::{Path, PathBuf};

use clap::Args;
use thetalab_import::Options;
use thetalab_results::{Gate, Results};

use super::imported::{self, Input};
use crate::console;
use crate::failure::Failure;

#[derive(Args)]
#[command(next_help_heading = "Before and after")]
pub struct BaselineFlags {
    /// Compare with the command or series of this name, or with an earlier file or result folder.
    /// Exits 1 if the class of growth is worse
    #[arg(long, value_name = "NAME|PATH", allow_hyphen_values = true)]
    pub baseline: Option<PathBuf>,

    /// Exit 1 too if it takes over this many times as long as the baseline, for certain
    #[arg(long, value_name = "RATIO", value_parser = ratio)]
    pub max_slowdown: Option<f64>,
}

pub fn ratio(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches(['x', '×']).replace(',', ".").parse().ok();
    number.filter(|it: &f64| *it > 0.0 && it.is_finite()).ok_or("write a ratio like 1.2")
}

pub enum Baseline {
    None,
    Variant(String),
    Earlier(Box<Results>),
}

impl BaselineFlags {
    /// The baseline: one of `names`, or else a folder, or a file that is read with these options.
    pub fn find(&self, names: &[&str], options: &Options) -> Result<Baseline, Failure> {
        let Some(path) = &self.baseline else {
            return match self.max_slowdown {
                Some(_) => Err(Failure::input("--max-slowdown needs a --baseline to compare with")),
                None => Ok(Baseline::None),
            };
        };
        let name = path.to_string_lossy();
        match names {
            [only] if *only == name => Err(Failure::input(format!(
                "--baseline: there is only '{name}'; add something to compare with it"
            ))),
            _ if names.contains(&&*name) => Ok(Baseline::Variant(name.into_owned())),
            _ if path.exists() => Ok(Baseline::Earlier(Box::new(earlier(path, options)?))),
            _ => Err(Failure::input(format!(
                "--baseline: '{name}' is no file, folder or name; {}",
                thetalab_sheet::internal::advise(&name, names.iter().copied())
            ))),
        }
    }

    pub fn gate(&self, strict: bool) -> Gate {
        Gate::new(strict).max_slowdown(self.max_slowdown)
    }
}

fn earlier(path: &Path, options: &Options) -> Result<Results, Failure> {
    let data = match imported::read(path, options)? {
        Input::Own(results) => return Ok(*results),
        Input::Table(data) => *data,
    };
    data.notices.iter().for_each(|notice| console::note(format_args!("The baseline: {notice}")));
    imported::results(&data, path, options, &[])
}

impl Baseline {
    /// Adds the comparisons to the results. It fails if there should be some and are none.
    pub fn compare(&self, results: &mut Results) -> Result<(), Failure> {
        match self {
            Self::None => return Ok(()),
            Self::Variant(name) => results.set_baseline_variant(name),
            Self::Earlier(earlier) => results.set_baseline(earlier),
        }
        match results.comparisons() {
            [] if results.manifest().shards.is_empty() => Err(Failure::input(
                "nothing can be compared with the baseline; both sides need the same names and families, and values of one kind",
            )),
            _ => Ok(()),
        }
    }
}
