//! Judges the series in `calibration/`, and prints the table in `docs/method.md`. Each wrong
//! verdict is named on standard error.
//!
//! `cargo run --example calibrate`

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use thetalab_growth::internal::PartCosts;
use thetalab_growth::{Claim, Kind, Series, Verdict, judge, survey};

const HEADER: &str = "\
| Set | Series | True class named | True class confirmed | Near miss refuted | Far miss refuted | Passed `O(n log n)` | Caught by it | Wrong verdicts |
|---|--:|--:|--:|--:|--:|--:|--:|--:|";

#[derive(Deserialize)]
struct Labelled {
    id: String,
    kind: Kind,
    class: Option<Claim>,
    near_miss: Option<Claim>,
    far_miss: Option<Claim>,
    within_n_log_n: Option<bool>,
    rows: Vec<(f64, f64)>,
    #[serde(default)]
    memory: Vec<(f64, f64)>,
    /// Each part's cost in each row, if the counts are split into parts.
    parts: Option<BTreeMap<String, Vec<f64>>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{HEADER}");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../calibration/tuning");
    let mut files = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    files.sort();
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        println!("| tuning/{name} | {} |", cells(&fs::read_to_string(&file)?)?.join(" | "));
    }
    Ok(())
}

fn by_parts(kind: Kind, rows: &[(f64, f64)], parts: &BTreeMap<String, Vec<f64>>) -> Series {
    let run = |(row, &(size, total)): (usize, &(f64, f64))| {
        let parts = parts.iter().map(|(name, costs)| (name.clone(), costs[row]));
        (size, PartCosts { total, parts: parts.collect() })
    };
    Series::of_parts(kind, rows.iter().enumerate().map(run))
}

fn cells(set: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let gate: Claim = "O(n log n)".parse()?;
    let (mut right, mut asked, mut wrong) = ([0; 5], [0; 5], 0);
    let (mut named, mut with_class) = (0, 0);
    for line in set.lines() {
        let Labelled { id, kind, class, near_miss, far_miss, within_n_log_n, rows, memory, parts } =
            serde_json::from_str(line)?;
        let series = match parts {
            Some(parts) => by_parts(kind, &rows, &parts),
            None => Series::new(kind, rows).with_memory(memory),
        };
        if let Some(truth) = class {
            with_class += 1;
            named += usize::from(survey(&series).best_fit == Some(truth.class));
        }
        let within = within_n_log_n.or(class.map(|truth| truth.class <= gate.class));
        let questions = [
            (class, Verdict::Confirmed),
            (near_miss, Verdict::Refuted),
            (far_miss, Verdict::Refuted),
            (Some(gate).filter(|_| within == Some(true)), Verdict::Confirmed),
            (Some(gate).filter(|_| within == Some(false)), Verdict::Refuted),
        ];
        for (column, (claim, truth)) in questions.into_iter().enumerate() {
            let Some(claim) = claim else { continue };
            let verdict = judge(&series, &claim).verdict;
            asked[column] += 1;
            right[column] += usize::from(verdict == truth);
            if verdict != truth && verdict != Verdict::Inconclusive {
                wrong += 1;
                eprintln!("{id}: {claim} is wrongly {verdict}");
            }
        }
    }
    let verdicts = right.into_iter().zip(asked).chain([(wrong, asked.iter().sum())]);
    let shares = [(named, with_class)].into_iter().chain(verdicts);
    let share = |(part, all)| if all == 0 { String::new() } else { format!("{part} of {all}") };
    Ok([set.lines().count().to_string()].into_iter().chain(shares.map(share)).collect())
}
