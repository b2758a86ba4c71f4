//! `thetalab fit`: verdicts on measurements that were taken elsewhere.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use thetalab_import::{Data, Options};
use thetalab_report::internal::{
    Summary, comparison_table, comparisons_json, notices, variant_table, verdicts_json,
};
use thetalab_results::{Metric, Results};

use super::baseline::BaselineFlags;
use super::claims::{self, NamedClaim};
use super::detail::Detail;
use super::figures::FigureFlags;
use super::imported::{self, Input};
use super::publish::AnswerFlags;
use super::stored;
use crate::console;
use crate::failure::Failure;

/// Judge a claim from a table of measurements, or from a benchmark tool's export
#[derive(Args)]
#[command(after_help = format!("Examples:
  thetalab fit timings.csv --claim 'n log n'
  thetalab fit comparisons.csv --counts                  list the classes that the data allow
  thetalab fit target/criterion --series sort/merge --claim 'O(n log n)' --strict
  thetalab fit graphs.csv --claim 'bfs=V + E' --claim 'dijkstra=O((V + E) log V)'
  thetalab fit after.json --baseline before.json --max-slowdown 1.2
  thetalab fit results.csv --size rows --value 'wall (ms)' --out report

Reads tables of sizes and values, and the output of {}.
Exits 1 if the claim is refuted.", thetalab_import::Format::tools()))]
pub struct Flags {
    /// A table, an export, criterion's folder, a result folder or its results.csv, or - for standard input
    file: PathBuf,

    /// The claimed growth, like 'n log n' or 'O(V + E)': one for all series, one for each, or
    /// NAME=CLAIM [default: list the classes not ruled out]
    #[arg(long, value_name = "CLAIM")]
    claim: Vec<NamedClaim>,

    /// The values are exact counts, not timings
    #[arg(long)]
    counts: bool,

    /// Judge only the series of this name, or else those whose names contain it
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    series: Vec<String>,

    /// Exit 1 on an inconclusive claim too
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    answer: AnswerFlags,

    /// Draw the plots and the report in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    columns: ColumnFlags,

    #[command(flatten)]
    baseline: BaselineFlags,

    #[command(flatten)]
    figures: FigureFlags,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Columns (by name, or by number from 1)")]
struct ColumnFlags {
    /// The column of sizes, or the parameter of an export that is the size. For a claim in two
    /// sizes, like V=nodes. It may stand in a formula, like 2^k
    #[arg(long, value_name = "COLUMN")]
    size: Vec<String>,

    /// A column of values, or an export's metric. Give several columns for several series
    #[arg(long, value_name = "COLUMN")]
    value: Vec<String>,

    /// A column whose entries split the rows into series
    #[arg(long, value_name = "COLUMN")]
    by: Vec<String>,
}

/// What was read, and what the reader says of it.
struct Loaded {
    results: Results,
    format: &'static str,
    notices: Vec<String>,
    some_failed: bool,
    /// Whether thetalab measured it, and so knows how each run ended.
    is_own: bool,
    /// The metric that was picked, among several.
    metric: Option<Metric>,
}

pub fn run(mut flags: Flags) -> Result<(), Failure> {
    if flags.strict && flags.claim.is_empty() && flags.baseline.baseline.is_none() {
        return Err(Failure::input("--strict has nothing to check; add --claim"));
    }
    let options = flags.options();
    let mut loaded = flags.load(&options)?;
    flags.figures.check(&loaded.results)?;
    let studies = &loaded.results.manifest().studies;
    let letters = studies.iter().flat_map(|study| &study.experiments).find_map(|it| it.letters());
    let predicted = flags.answer.predicted(letters)?;
    let names = Vec::from_iter(studies.iter().flat_map(|study| study.variant_names()));
    flags.baseline.find(&names, &options)?.compare(&mut loaded.results)?;

    let results = &loaded.results;
    loaded.notices.iter().for_each(console::note);
    if let Some(folder) = &flags.out {
        results.save(folder)?;
        flags.figures.draw(results, folder)?;
    }
    if flags.out.is_none() && flags.figures != FigureFlags::default() {
        console::note("No figure is drawn without --out.");
    }
    print(&loaded, &predicted, flags.out.as_deref(), &flags.answer)?;
    let gate = flags.baseline.gate(flags.strict);
    if loaded.is_own {
        return Ok(gate.check(results)?);
    }
    let verdicts = results.studies().iter().flat_map(|it| &it.claims).map(|claim| claim.verdict);
    gate.check_verdicts(verdicts, loaded.some_failed)?;
    Ok(gate.check_comparisons(results)?)
}

impl Flags {
    fn options(&self) -> Options {
        let mut options = Options::default();
        ColumnFlags { size: options.size, value: options.value, by: options.by } =
            self.columns.clone();
        options.counts = self.counts;
        let sizes = self.claim.iter().map(|it| it.claim.letters().len()).max().unwrap_or(0);
        options
            .letters
            .extend(claims::letters(&self.claim).into_iter().take(sizes).map(String::from));
        options
    }

    fn load(&self, options: &Options) -> Result<Loaded, Failure> {
        match imported::read(&self.file, options)? {
            Input::Own(results) => self.load_own(*results).map_err(|it| it.in_file(&self.file)),
            Input::Table(data) => self.load_table(*data, options),
        }
    }

    fn load_own(&self, mut results: Results) -> Result<Loaded, Failure> {
        stored::select(&mut results, &self.series)?;
        let named = |name: &String| {
            let known = ["seconds", "operations", "instructions", "space"];
            stored::metric(name).ok_or_else(|| Failure::unknown("it", "metric", name, known))
        };
        let metric = self.columns.value.first().map(named).transpose()?;
        if !self.claim.is_empty() {
            stored::claim(&mut results, &self.claim, metric.as_ref())?;
        }
        let format = "a result folder";
        Ok(Loaded {
            results,
            format,
            notices: Vec::new(),
            some_failed: false,
            is_own: true,
            metric,
        })
    }

    fn load_table(&self, mut data: Data, options: &Options) -> Result<Loaded, Failure> {
        data.select(&self.series).map_err(|error| Failure::from(error).in_file(&self.file))?;
        let names = Vec::from_iter(data.series.iter().map(|series| series.name.as_str()));
        claims::check("--claim", &self.claim, (names.len(), "series"), &names)?;
        Ok(Loaded {
            results: imported::results(&data, &self.file, options, &self.claim)?,
            format: data.format,
            some_failed: data.has_failures && self.series.is_empty(),
            notices: data.notices,
            is_own: false,
            metric: None,
        })
    }
}

fn print(
    Loaded { results, format, notices: own, metric, .. }: &Loaded,
    predicted: &[[f64; 2]],
    report: Option<&Path>,
    flags: &AnswerFlags,
) -> Result<(), Failure> {
    let detail = flags.detail(results);
    detail.tell_notices(results);
    let mut series = Vec::new();
    for study in results.studies() {
        for experiment in &study.study.experiments {
            let judged = experiment.variants.iter().filter(|it| !experiment.is_guest(&it.name));
            let all = judged.filter_map(|variant| match metric {
                Some(metric) => study.find(&experiment.id, &variant.name, metric).map(|it| &**it),
                None => study.main_series(&experiment.id, &variant.name),
            });
            series.extend(all.map(|it| {
                (experiment.label(&it.variant), Summary::new(it, study.test_of(it), predicted))
            }));
        }
    }
    if !flags.json {
        let described = series.iter().filter(|_| detail == Detail::Full);
        let described = described.map(|(name, summary)| summary.describe(name));
        let table = variant_table(results, metric.as_ref());
        let parts =
            described.chain(comparison_table(results)).chain(table).chain(detail.closing(report));
        return console::print(&Vec::from_iter(parts).join("\n\n"));
    }
    let named = |(name, summary): &(String, Summary)| {
        let mut object = json!(summary);
        object["name"] = json!(name);
        object
    };
    let mut object = json!(Summary::worst(series.iter().map(|(_, summary)| summary)));
    object["format"] = json!(format);
    object["series"] = series.iter().map(named).collect();
    object["verdicts"] = json!(verdicts_json(results, metric.as_ref()));
    object["comparisons"] = json!(comparisons_json(results));
    object["notices"] = json!([own.clone(), notices(results)].concat());
    object["report"] = json!(report.map(|path| path.display().to_string()));
    console::print_json(&object)
}
