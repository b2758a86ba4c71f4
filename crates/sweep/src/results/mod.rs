//! A run's rows and findings in memory, and the questions that can be asked of them.

mod agreement;
mod decision;
mod folder;
mod journal;
mod manifest;
mod merge;
mod row;
pub(crate) mod table;

use serde::{Deserialize, Serialize};
use thetalab_growth::{Kind, Series};

pub use decision::{Chapter, Decision, Outcome};
pub(crate) use folder::Store;
pub use folder::fresh_folder;
pub use manifest::{FORMAT_VERSION, Manifest};
pub use row::{Metric, Mode, Reading, Row, Status};

use crate::{Experiment, Findings, Point, Source, Study, Sweep, Variant};

/// The stored end of one inquiry.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Inquest {
    pub study: String,
    pub inquiry: String,
    pub wall_seconds: f64,
    pub findings: Result<Findings, String>,
}

/// All that a result folder holds. Verdicts are worked out from it and are never part of it.
#[derive(Clone)]
pub struct Results {
    manifest: Manifest,
    rows: Vec<Row>,
    inquests: Vec<Inquest>,
}

impl Results {
    /// Results made of somebody else's table: `(variant, size, value)` samples of one metric. They
    /// become the only experiment of `study`, and a variant is added for each new name.
    pub fn from_samples(
        study: Study,
        mut experiment: Experiment,
        metric: &Metric,
        samples: impl IntoIterator<Item = (String, f64, f64)>,
    ) -> Self {
        experiment.source = Source::Table;
        let mut manifest = Sweep::new().manifest(Vec::new());
        let mut rows = Vec::new();
        for (variant, size, value) in samples {
            if experiment.find(&variant).is_none() {
                experiment.variants.push(Variant { name: variant.clone(), ..Variant::default() });
            }
            let mut reading = Reading::default();
            match metric {
                Metric::Seconds => reading.seconds = Some(value),
                Metric::Operations => reading.operations = Some(value),
                Metric::Space => reading.resident_bytes = Some(value as u64),
                Metric::Tally(kind) => reading.tallies.push((kind.clone(), value as u64)),
            }
            let mode = if *metric == Metric::Seconds { Mode::Time } else { Mode::Count };
            let (study, experiment, rig) =
                (study.name.clone(), experiment.id.clone(), manifest.rig.id.clone());
            rows.push(Row {
                study,
                experiment,
                variant,
                size,
                mode,
                reading,
                rig,
                ..Row::default()
            });
        }
        merge::number_repeats(&mut rows);
        manifest.studies.push(study.experiment(experiment));
        manifest.finished = true;
        Self { manifest, rows, inquests: Vec::new() }
    }

    /// What was asked for, and where it ran.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Every measurement.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The rows that did not end well, without repeats of the same trouble at the same size.
    pub fn mishaps(&self) -> Vec<&Row> {
        let mut mishaps: Vec<&Row> = Vec::new();
        for row in self.rows.iter().filter(|row| row.reading.status != Status::Ok) {
            let repeats = |seen: &&Row| {
                seen.is_of(&row.study, &row.experiment, &row.variant)
                    && (seen.size, seen.reading.status) == (row.size, row.reading.status)
            };
            if !mishaps.iter().any(repeats) {
                mishaps.push(row);
            }
        }
        mishaps
    }

    /// The first row whose answer failed its check or differs from the other variants'.
    pub fn wrong_answer(&self) -> Option<&Row> {
        self.rows.iter().find(|row| row.reading.status == Status::WrongAnswer)
    }

    /// The measurements of one variant in one experiment.
    pub fn track(&self, study: &str, experiment: &str, variant: &str) -> Track<'_> {
        let planned = self
            .manifest
            .studies
            .iter()
            .find(|found| found.name == study)
            .and_then(|found| found.find(experiment));
        let rig = self.timing_rig(study, experiment);
        Track {
            rows: self.rows.iter().filter(|row| row.is_of(study, experiment, variant)).collect(),
            source: planned.map_or(Source::Code, |experiment| experiment.source),
            timing_rig: rig.unwrap_or_default(),
        }
    }

    /// The id of the one machine and build whose timings stand for an experiment: the one that has
    /// the most. Timings from different rigs are never pooled.
    pub fn timing_rig(&self, study: &str, experiment: &str) -> Option<&str> {
        let mut timings = std::collections::BTreeMap::<&str, usize>::new();
        for row in self.rows.iter().filter(|row| {
            row.mode == Mode::Time && row.experiment == experiment && row.study == study
        }) {
            *timings.entry(&row.rig).or_default() += 1;
        }
        timings.into_iter().max_by_key(|&(_, count)| count).map(|(rig, _)| rig)
    }
}

/// The rows of one variant in one experiment.
#[derive(Clone, Debug)]
pub struct Track<'a> {
    rows: Vec<&'a Row>,
    source: Source,
    timing_rig: &'a str,
}

impl<'a> Track<'a> {
    /// The row that keeps the whole track from being fitted: a wrong answer, or a command's failure.
    pub fn disqualified_by(&self) -> Option<&'a Row> {
        let disqualifies = |status| {
            status == Status::WrongAnswer
                || (status == Status::Failed && self.source == Source::Command)
        };
        self.rows.iter().copied().find(|row| disqualifies(row.reading.status))
    }

    /// Every `(size, value)` that may be fitted. Equal sizes are repeats.
    pub fn samples(&self, metric: &Metric) -> Vec<(f64, f64)> {
        if self.disqualified_by().is_some() { Vec::new() } else { self.values(metric, Status::Ok) }
    }

    /// The median at each size, in rising order of size, with the least and the most as its spread.
    pub fn points(&self, metric: &Metric) -> Vec<Point> {
        let mut samples = self.samples(metric);
        samples.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let summary = |repeats: &[(f64, f64)]| {
            let last = repeats.len() - 1;
            let point = Point::from((
                repeats[0].0,
                repeats[last / 2].1.midpoint(repeats[last.div_ceil(2)].1),
            ));
            if last == 0 { point } else { point.spread(repeats[0].1, repeats[last].1) }
        };
        samples.chunk_by(|a, b| a.0 == b.0).map(summary).collect()
    }

    /// The median at one size, if it was measured.
    pub fn at(&self, metric: &Metric, size: u64) -> Option<f64> {
        self.points(metric).iter().find(|point| point.x == size as f64).map(|point| point.y)
    }

    /// The `(size, value)` at which every run was stopped by a cap: the true values are higher.
    pub fn lower_bounds(&self, metric: &Metric) -> Vec<(f64, f64)> {
        let mut bounds = match metric {
            Metric::Seconds => self.values(metric, Status::Timeout),
            Metric::Space => self.values(metric, Status::OutOfMemory),
            Metric::Operations | Metric::Tally(_) => Vec::new(),
        };
        let finished = self.values(metric, Status::Ok);
        bounds.retain(|(size, _)| finished.iter().all(|(other, _)| other != size));
        bounds
    }

    /// The samples, ready to be judged.
    pub fn series(&self, metric: &Metric) -> Series {
        let kind = match (metric, self.source) {
            (Metric::Seconds, Source::Command) => Kind::ProcessTime,
            (Metric::Seconds, _) => Kind::Timings,
            (Metric::Space, Source::Command | Source::Table) => Kind::ProcessMemory,
            _ => Kind::Counts,
        };
        Series::new(kind, self.samples(metric))
    }

    fn values(&self, metric: &Metric, status: Status) -> Vec<(f64, f64)> {
        let depends_on_rig = *metric == Metric::Seconds
            || (*metric == Metric::Space && self.source == Source::Command);
        let usable = |row: &&&Row| {
            row.reading.status == status
                && (!depends_on_rig || (row.rig == self.timing_rig && row.mode == Mode::Time))
        };
        self.rows
            .iter()
            .filter(usable)
            .filter_map(|row| Some((row.size, row.reading.value(metric)?)))
            .collect()
    }
}
