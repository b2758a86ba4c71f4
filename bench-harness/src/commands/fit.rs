//! `thetalab fit`: verdicts on measurements that were taken elsewhere.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use thetalab_growth::Claim as GrowthClaim;
use thetalab_import::{Data, MAX_FILE_BYTES, Measure, Options};
use thetalab_report::{Summary, location};
use thetalab_results::{
    Claim, Experiment, Gate, Metric, MetricKind, Quantity, Results, Study, StudyResult, Unit,
};

use super::publish::{AnswerFlags, FigureFlags};
use crate::failure::Failure;
use crate::{console, files};

const STUDY: &str = "fit";
const EXPERIMENT: &str = "measurements";

/// Judge a claim from a table of measurements, or from a benchmark tool's export
#[derive(Args)]
#[command(after_help = "Examples:
  thetalab fit timings.csv --claim 'n log n'
  thetalab fit comparisons.csv --counts                  list the classes that the data allow
  thetalab fit target/criterion --series sort/merge --claim 'O(n log n)' --strict
  thetalab fit results.csv --size rows --value 'wall (ms)' --out report

Reads tables of sizes and values, and the exports of hyperfine, Google Benchmark,
pytest-benchmark and criterion. Exits 1 if the claim is refuted.")]
pub struct Flags {
    /// A table, an export, criterion's folder, or - for standard input
    file: PathBuf,

    /// The claimed growth, like 'n log n' or 'O(n^2)' [default: list the classes not ruled out]
    #[arg(long, value_name = "CLAIM")]
    claim: Option<GrowthClaim>,

    /// The values are exact counts, not timings
    #[arg(long)]
    counts: bool,

    /// Judge only the series of this name, or else those whose names contain it
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    series: Vec<String>,

    /// Exit 1 on an inconclusive claim too
    #[arg(long, requires = "claim")]
    strict: bool,

    #[command(flatten)]
    answer: AnswerFlags,

    /// Draw the plots and the report in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    columns: ColumnFlags,

    #[command(flatten)]
    figures: FigureFlags,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Columns (by name, or by number from 1)")]
struct ColumnFlags {
    /// The column of sizes, or the parameter of an export that is the size. For a claim in two
    /// sizes, like V=nodes
    #[arg(long, value_name = "COLUMN")]
    size: Vec<String>,

    /// A column of values. Give several for several series
    #[arg(long, value_name = "COLUMN")]
    value: Vec<String>,

    /// A column whose entries split the rows into series
    #[arg(long, value_name = "COLUMN")]
    by: Vec<String>,
}

pub fn run(flags: Flags) -> Result<(), Failure> {
    let mut data = read(&flags)?;
    data.select(&flags.series).map_err(|error| Failure::from(error).in_file(&flags.file))?;
    data.notices.iter().for_each(console::note);

    let results = results(&data, &flags.file, flags.claim.as_ref());
    if let Some(folder) = &flags.out {
        results.save(folder)?;
        flags.figures.draw(&results, folder)?;
    }
    print(&data, &results.studies()[0], flags.out.as_deref(), &flags.answer)?;
    let verdicts = results.studies()[0].claims.iter().map(|claim| claim.verdict);
    let some_failed = data.has_failures && flags.series.is_empty();
    Ok(Gate::new(flags.strict).check_verdicts(verdicts, some_failed)?)
}

fn print(
    data: &Data,
    study: &StudyResult,
    report: Option<&Path>,
    flags: &AnswerFlags,
) -> Result<(), Failure> {
    let mut tests = study.tests();
    let series = study.series.iter().filter(|series| !series.points.is_empty()).map(|series| {
        (&series.variant, Summary::new(series, tests.next(), &flags.predict))
    });
    let series = Vec::from_iter(series);
    if !flags.json {
        let described = series.iter().map(|(name, summary)| summary.describe(name));
        return console::print(&Vec::from_iter(described.chain(report.map(location))).join("\n\n"));
    }
    let named = |(name, summary): &(&String, Summary)| {
        let mut object = json!(summary);
        object["name"] = json!(name);
        object
    };
    let mut object = json!(Summary::worst(series.iter().map(|(_, summary)| summary)));
    object["format"] = json!(data.format);
    object["series"] = series.iter().map(named).collect();
    object["notices"] = json!(data.notices);
    object["report"] = json!(report.map(|path| path.display().to_string()));
    console::print_json(&object)
}

fn read(flags: &Flags) -> Result<Data, Failure> {
    let mut options = Options::default();
    ColumnFlags { size: options.size, value: options.value, by: options.by } =
        flags.columns.clone();
    options.counts = flags.counts;
    if flags.file.is_dir() {
        return Ok(thetalab_import::read(&flags.file, &options)?);
    }
    files::parse(&flags.file, MAX_FILE_BYTES as u64, |text| thetalab_import::parse(text, &options))
}

/// The data in the form that the report draws.
fn results(data: &Data, file: &Path, claim: Option<&GrowthClaim>) -> Results {
    let metric = match data.measure {
        Measure::Memory => Metric::Space,
        Measure::Counts(_) => Metric::Operations,
        _ => Metric::Seconds,
    };
    let source = file.file_name().map_or(file, Path::new);
    let about = format!("Measurements from {}, read as {}.", files::name(source), data.format);
    let mut study = Study::new(STUDY, about);
    if let Some(claim) = claim {
        for name in data.series.iter().map(|series| &series.name) {
            let stated = Claim::new(name, format!("{name} grows as {claim}"));
            study = study.claim(stated.test(EXPERIMENT, name, metric.clone(), &claim.to_string()));
        }
    }
    let mut experiment = Experiment::new(EXPERIMENT, "Measurements")
        .size_label(&data.size_label)
        .operation_label(data.measure.label());
    if data.measure == Measure::ProcessSeconds {
        let quantity =
            Quantity::new(Metric::Seconds, "time", Unit::Seconds, MetricKind::ProcessTime);
        experiment.quantities.push(quantity);
    }
    let samples = data.series.iter().flat_map(|series| {
        series.samples.iter().map(|&(size, value)| (series.name.clone(), size, value))
    });
    Results::from_samples(study, experiment, &metric, samples)
}
