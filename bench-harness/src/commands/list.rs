//! `thetalab list`.

use clap::Args;
use comfy_table::CellAlignment;
use serde_json::json;

use crate::console;
use crate::failure::Failure;
use crate::problem::{Problem, chosen};

/// List the problems, their variants and what each is claimed to cost
#[derive(Args)]
#[command(
    after_help = "Examples:\n  thetalab list\n  thetalab list laser\n  thetalab list inputs\n  thetalab list --json"
)]
pub struct Flags {
    /// The problems to list, or `inputs` for the built-in inputs of `measure` [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(flags: Flags, catalogue: &[Problem]) -> Result<(), Failure> {
    if flags.problems == ["inputs"] {
        return super::list_inputs::print(flags.json);
    }
    let problems = chosen(catalogue, &flags.problems)?.into_iter();
    if !flags.json {
        return console::print(&problems.map(describe).collect::<Vec<_>>().join("\n"));
    }
    let entry = |problem: &Problem| {
        let variants = problem.variants.iter().map(|sheet| json!({"name": sheet.name, "time": sheet.time, "space": sheet.space, "method": sheet.method}));
        json!({"name": problem.name, "about": problem.about, "variants": variants.collect::<Vec<_>>()})
    };
    console::print_json(&json!({"problems": problems.map(entry).collect::<Vec<_>>()}))
}

fn describe(problem: &Problem) -> String {
    let variants = problem.variants.iter().map(|it| [it.name, it.time, it.space, it.method]);
    let rows = std::iter::once(["variant", "time", "space", "method"]).chain(variants);
    format!("{}: {}\n{}\n", problem.name, problem.about, console::table(rows, CellAlignment::Left))
}
