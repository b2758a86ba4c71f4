//! The migration from formats 1 and 2. Format 2 only adds to format 1, so one type reads both.
//!
//! They store a function as a kind of command, name no probe in a row, keep profiles among the
//! findings, and leave units and letters to be read off labels.

use std::collections::BTreeMap;

use serde::Deserialize;
use thetalab_growth::Kind;

use super::plan::{self, Pace, Role, SecondSize, Source, Subject};
use super::run::{self, Fingerprint};
use crate::findings::exhibit::Scale;
use crate::metric::{Metric, Quantity, Unit};
use crate::plan::probe::{self, PlannedProbe};
use crate::results::Results;
use crate::row::Row;

#[derive(Deserialize)]
pub(in crate::folder) struct Run {
    #[serde(flatten)]
    run: run::Run<Experiment>,
    /// The files that any of the commands names.
    #[serde(default)]
    files: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Experiment {
    id: String,
    title: String,
    design: String,
    size_label: String,
    size_scale: Scale,
    operation_label: String,
    source: Source,
    machine: Option<String>,
    pace: Pace,
    #[serde(default)]
    family: BTreeMap<String, String>,
    second_size: Option<SecondSize>,
    #[serde(default)]
    quantities: Vec<plan::Quantity>,
    variants: Vec<Variant>,
}

#[derive(Deserialize)]
struct Variant {
    name: String,
    counted: Vec<u64>,
    timed: Vec<u64>,
    command: Option<Command>,
}

#[derive(Deserialize)]
struct Command {
    template: String,
    setup: Option<String>,
    count_label: Option<String>,
    compare_output: bool,
    #[serde(default)]
    probe: Probe,
    #[serde(default)]
    blame: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Probe {
    #[default]
    Process,
    Seconds {
        label: String,
    },
    Instructions,
    Python {
        input: Option<String>,
    },
}

impl From<Run> for run::Run {
    fn from(Run { run, files }: Run) -> Self {
        let run::Run { format_version, mut settings, studies } = run;
        let variants = studies.iter().flat_map(|it| &it.experiments).flat_map(|it| &it.variants);
        for variant in variants.filter(|variant| variant.command.is_some()) {
            let program = Fingerprint { files: files.clone(), ..Fingerprint::default() };
            settings.programs.insert(variant.name.clone(), program);
        }
        let study = |plan::Study { name, about, experiments, claims, inquiries }| {
            let experiments = Vec::into_iter(experiments).map(Experiment::migrate).collect();
            plan::Study { name, about, experiments, claims, inquiries }
        };
        Self { format_version, settings, studies: studies.into_iter().map(study).collect() }
    }
}

impl Experiment {
    fn migrate(self) -> plan::Experiment {
        let last_word = self.size_label.rsplit(' ').next().and_then(|word| word.parse().ok());
        let letter = last_word.filter(|&it: &char| it.is_ascii_alphabetic() && it != 'n');
        let operations = Quantity {
            label: self.operation_label.clone(),
            ..Quantity::usual(&Metric::Operations)
        };
        // What a command's probes declared is now with each of them.
        let mut quantities =
            if self.source == Source::Command { Vec::new() } else { self.quantities };
        if self.source == Source::Table && quantities.iter().all(|it| it.metric != Metric::Seconds)
        {
            quantities.push(timings_called(&self.operation_label).into());
        }
        if self.source != Source::Command && self.operation_label != "operations" {
            quantities.push(operations.into());
        }
        plan::Experiment {
            id: self.id,
            title: self.title,
            design: self.design,
            size_label: self.size_label,
            letter,
            size_scale: self.size_scale,
            source: self.source,
            machine: self.machine,
            pace: self.pace,
            family: self.family,
            input: None,
            second_size: self.second_size,
            quantities,
            tally_units: BTreeMap::new(),
            variants: self.variants.into_iter().map(|it| it.migrate(self.source)).collect(),
        }
    }
}

/// A table's timings are in seconds only if their label says so.
fn timings_called(label: &str) -> Quantity {
    match label {
        "seconds" => Quantity::usual(&Metric::Seconds),
        "operations" => Quantity::new(Metric::Seconds, "value", Unit::Count, Kind::Timings),
        _ => Quantity::new(Metric::Seconds, label, Unit::Count, Kind::Timings),
    }
}

impl Variant {
    fn migrate(self, source: Source) -> plan::Variant {
        let mut variant = plan::Variant {
            name: self.name,
            subject: Subject::Imported,
            setup: None,
            probes: Vec::new(),
            compare_output: false,
            is_reference: false,
            blame: false,
            counted: self.counted,
            timed: self.timed,
        };
        if let Some(command) = self.command {
            variant.probes = command.probes();
            variant.subject = match command.probe {
                Probe::Python { input } => {
                    Subject::Function { language: "python".into(), target: command.template, input }
                }
                _ => Subject::Command(command.template),
            };
            variant.setup = command.setup;
            variant.compare_output = command.compare_output;
            variant.blame = command.blame;
        } else if source == Source::Code {
            let counts = [Metric::Operations, Metric::Space].map(|it| Quantity::usual(&it));
            variant.subject = Subject::Code;
            variant.probes = vec![
                probe("operations", Role::Counting, counts),
                probe("clock", Role::Timing, [Quantity::usual(&Metric::Seconds)]),
            ];
        }
        variant
    }
}

impl Command {
    fn probes(&self) -> Vec<plan::Probe> {
        let (time, memory) = (Quantity::process_time(), Quantity::process_memory());
        let call = Quantity::usual(&Metric::Seconds);
        let labelled = |label: &String, probe| plan::Probe { label: Some(label.clone()), ..probe };
        match (&self.probe, &self.count_label) {
            (Probe::Process, None) => vec![probe("clock", Role::Timing, [time, memory])],
            (Probe::Process, Some(label)) => {
                let count = Quantity::new(Metric::Operations, label, Unit::Count, Kind::Counts)
                    .method("As the command itself reports them.");
                vec![labelled(label, probe("count", Role::Timing, [count, time, memory]))]
            }
            (Probe::Seconds { label }, _) => {
                vec![labelled(label, probe("seconds", Role::Timing, [call, memory]))]
            }
            (Probe::Instructions, _) => {
                let name = "instructions";
                let count =
                    Quantity::new(Metric::tally(name), name, Unit::Count, Kind::ProcessCounts)
                        .method("Counted by valgrind, start-up included.");
                vec![
                    probe(name, Role::Counting, [count]),
                    probe("clock", Role::Timing, [time, memory]),
                ]
            }
            (Probe::Python { .. }, _) => {
                let space = Quantity::usual(&Metric::Space)
                    .method("Peak memory that Python allocates, apart from the input.");
                vec![
                    probe("clock", Role::Timing, [call, space]),
                    probe("profile", Role::Profiling, []),
                ]
            }
        }
    }
}

fn probe(name: &str, role: Role, quantities: impl IntoIterator<Item = Quantity>) -> plan::Probe {
    let quantities = quantities.into_iter().map(Into::into).collect();
    plan::Probe { name: name.into(), label: None, role, quantities }
}

/// Fills in what only the plan and the records together tell: the probe of each row and profile,
/// and which tallies are bytes.
pub(in crate::folder) fn complete(results: &mut Results) {
    let Results { manifest, rows, profiles, .. } = results;
    for study in &mut manifest.studies {
        for experiment in &mut study.experiments {
            if experiment.source == crate::plan::experiment::Source::Table {
                let first = rows.iter().find(|row| row.study == study.name).map(|row| &row.reading);
                let mut metrics = [Metric::Seconds, Metric::Operations, Metric::Space].into_iter();
                let metric =
                    metrics.find(|it| first.and_then(|reading| reading.value(it)).is_some());
                let probe = PlannedProbe::imported(
                    experiment.quantity(&metric.unwrap_or(Metric::Operations)),
                );
                experiment.variants.iter_mut().for_each(|it| it.probes = vec![probe.clone()]);
            }
            for variant in &experiment.variants {
                let is_own = |row: &&mut Row| row.is_of(&study.name, &experiment.id, &variant.name);
                for row in rows.iter_mut().filter(is_own) {
                    let probe = variant.probes.iter().find(|it| it.role.mode() == row.mode);
                    row.probe = probe.map(|probe| probe.name.clone()).unwrap_or_default();
                    let bytes = row.reading.tallies.iter().filter(|it| it.0.ends_with("bytes"));
                    experiment.tally_units.extend(bytes.map(|it| (it.0.clone(), Unit::Bytes)));
                }
                let profiler = variant.probe(probe::Role::Profiling).or(variant.probes.first());
                for profile in profiles.iter_mut() {
                    if (&profile.experiment, &profile.variant) == (&experiment.id, &variant.name) {
                        profile.probe = profiler.map(|it| it.name.clone()).unwrap_or_default();
                        profile.seed = manifest.seed;
                    }
                }
            }
        }
    }
}
