//! What `measure` prints.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use thetalab_report::internal::{
    Summary, comparison_table, comparisons_json, costs_json, describe_blame, describe_worst_cases,
    failures_json, notices, variant_table, verdicts_json, worst_json,
};
use thetalab_results::internal::{Blame, Subject, TestResult};
use thetalab_results::{Experiment, Metric, Results, StudyResult, Variant};
use thetalab_sweep::internal::names;

use crate::commands::detail::Detail;
use crate::commands::publish::AnswerFlags;
use crate::console;
use crate::failure::Failure;

#[derive(Serialize)]
struct Measured {
    name: String,
    command: Option<String>,
    params: BTreeMap<String, String>,
    #[serde(skip)]
    label: String,
    time: Summary,
    space: Summary,
    /// The clock's view of the time claim, when a count has decided it.
    clock: Option<Summary>,
    /// If so, `time` has the clock's formula, and `clock` has nothing to add in words.
    #[serde(skip)]
    has_optional_counts: bool,
    #[serde(serialize_with = "suspects")]
    blame: Option<Blame>,
    /// The command that counts instructions, where the clock leaves a doubt.
    suggestion: Option<String>,
    costs: Value,
    /// The parts of what is printed without `--json`.
    text: Value,
}

pub fn print(
    results: &Results,
    folder: &Path,
    predicted: &[[f64; 2]],
    flags: &AnswerFlags,
) -> Result<(), Failure> {
    let detail = flags.detail(results);
    let mut commands = Vec::new();
    for study in results.studies() {
        for experiment in &study.study.experiments {
            let measured = |variant| Measured::new(study, experiment, variant, predicted);
            commands.extend(
                experiment
                    .variants
                    .iter()
                    .filter(|it| !experiment.is_guest(&it.name))
                    .filter_map(measured),
            );
        }
    }
    if !flags.json {
        let described = commands.iter().filter(|_| detail == Detail::Full).map(Measured::describe);
        let ending = [
            comparison_table(results),
            variant_table(results, None).filter(|_| !is_one_search(results)),
            describe_worst_cases(results, folder, detail != Detail::Full),
            detail.closing(Some(folder)),
        ];
        let parts = Vec::from_iter(described.chain(ending.into_iter().flatten()));
        return console::print(&parts.join("\n\n"));
    }
    // With several commands, the top of the JSON speaks for the one that fared worst.
    let worst_time = Summary::worst(commands.iter().map(|command| &command.time));
    console::print_json(&json!({
        "time": worst_time,
        "space": Summary::worst(commands.iter().map(|command| &command.space)),
        "clock": worst_time.and_then(|worst| {
            commands.iter().find(|it| std::ptr::eq(&it.time, worst))?.clock.as_ref()
        }),
        "blame": commands.iter().filter_map(|it| it.blame.as_ref()).flat_map(|it| &it.suspects).collect::<Vec<_>>(),
        "worst": worst_json(results, folder),
        "commands": commands,
        "verdicts": verdicts_json(results, None),
        "comparisons": comparisons_json(results),
        "failures": failures_json(results),
        "notices": notices(results),
        "report": folder.display().to_string(),
    }))
}

/// One variant's ordinary and worst input are set side by side in words, and need no table.
fn is_one_search(results: &Results) -> bool {
    let is_search =
        |study: &StudyResult| study.study.experiments.iter().any(|it| it.found.is_some());
    results.studies().iter().all(|study| study.benchmarks() == 2 && is_search(study))
}

impl Measured {
    fn new(
        study: &StudyResult,
        experiment: &Experiment,
        variant: &Variant,
        predict: &[[f64; 2]],
    ) -> Option<Self> {
        let (name, time) = (&variant.name, &variant.time_metric());
        let series = |metric| study.find(&experiment.id, name, metric);
        let test = |metric| study.test_of(series(metric)?);
        let is_own = |it: &&Blame| it.variant == *name && it.experiment == experiment.id;
        let of = |metric| Some(Summary::new(series(metric)?, test(metric), predict));
        let clock = test(time).filter(|it| it.clock.is_some());
        let (time_summary, space_summary) = (of(time)?, of(&Metric::Space)?);
        let blame = study.blame.iter().find(is_own).cloned();
        Some(Self {
            name: name.clone(),
            command: variant.subject.text().map(String::from),
            params: experiment.family.clone(),
            label: experiment.label(name),
            costs: costs_json(study, &experiment.id, name),
            text: json!({
                "time": time_summary.describe("time"),
                "space": space_summary.describe("space"),
                "blame": blame.as_ref().map(describe_blame),
            }),
            time: time_summary,
            space: space_summary,
            blame,
            suggestion: test(time).and_then(|test| suggestion(test, experiment, variant)),
            clock: clock
                .zip(series(&Metric::Seconds))
                .map(|(test, times)| Summary::of_series(times, Some(test), predict)),
            has_optional_counts: variant.optional_probes().next().is_some(),
        })
    }

    fn describe(&self) -> String {
        let clock =
            self.clock.as_ref().filter(|clock| clock.is_settled() && !self.has_optional_counts);
        let clock = clock.map(|clock| clock.describe("time, by the clock"));
        let space = self.space.is_of_interest().then(|| self.space.describe("space"));
        let suggestion = self.suggestion.as_ref().map(|command| {
            format!(
                "Caches and noise blur the clock, but not a count of instructions:\n  {command}"
            )
        });
        let blame = self.blame.as_ref().map(describe_blame);
        let parts = [Some(self.time.describe("time")), clock, space, blame, suggestion];
        let text = parts.into_iter().flatten().collect::<Vec<_>>().join("\n");
        format!("{}\n  {}", self.label, text.replace('\n', "\n  "))
    }
}

fn suspects<S: Serializer>(blame: &Option<Blame>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(blame.iter().flat_map(|blame| &blame.suspects))
}

fn suggestion(test: &TestResult, experiment: &Experiment, variant: &Variant) -> Option<String> {
    let Subject::Command(line) = &variant.subject else { return None };
    if experiment.input.is_some()
        || !test.judgement.needs_a_count
        || test.test.metric != Metric::Seconds
        || test.doubt.is_some()
    {
        return None;
    }
    let second = experiment
        .second_size
        .as_ref()
        .map(|it| Vec::from_iter(it.sizes.iter().map(u64::to_string)).join(","));
    let parameters = experiment.parameters_at(second).into_iter();
    let parameters = parameters.filter(|(name, _)| names(variant, name));
    let parameters = Vec::from_iter(parameters.map(|(name, values)| format!("{name}={values}")));
    let (claim, parameters) = (test.stated(), parameters.iter().flat_map(|it| ["--param", it]));
    let setup = variant.setup.iter().flat_map(|setup| ["--setup", setup]);
    let words = ["thetalab", "measure", line, "--instructions", "--time", &claim];
    shlex::try_join(words.into_iter().chain(setup).chain(parameters)).ok()
}
