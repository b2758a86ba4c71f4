//! A run's rows and findings in memory, and the questions that can be asked of them.

use std::collections::{BTreeMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use crate::findings::ruling::InquiryRecord;
use crate::measurements::Measurements;
use crate::metric::Metric;
use crate::plan::experiment::{Experiment, Source};
use crate::plan::manifest::Manifest;
use crate::plan::probe::PlannedProbe;
use crate::plan::study::Study;
use crate::plan::subject::Subject;
use crate::plan::variant::Variant;
use crate::profile::Profile;
use crate::row::{Mode, Row, Status, number_repeats};
use crate::verdicts::result::{ComparisonResult, StudyResult};

/// All that a result folder holds. Verdicts are worked out from it and are never part of it.
#[derive(Clone)]
pub struct Results {
    pub(crate) manifest: Manifest,
    pub(crate) rows: Vec<Row>,
    pub(crate) inquiries: Vec<InquiryRecord>,
    pub(crate) profiles: Vec<Profile>,
    /// Whatever changes the fields above must empty this.
    pub(crate) judged: OnceLock<Vec<StudyResult>>,
    pub(crate) comparisons: Vec<ComparisonResult>,
    pub(crate) uncompared: Vec<String>,
}

impl Results {
    pub(crate) fn new(manifest: Manifest, rows: Vec<Row>) -> Self {
        Self {
            manifest,
            rows,
            inquiries: Vec::new(),
            profiles: Vec::new(),
            judged: OnceLock::new(),
            comparisons: Vec::new(),
            uncompared: Vec::new(),
        }
    }

    /// Results made of somebody else's table: `(variant, size, value)` samples of one metric. They
    /// become the only experiment of `study`, and a variant is added for each new name.
    pub fn from_samples(
        study: Study,
        experiment: Experiment,
        metric: &Metric,
        samples: impl IntoIterator<Item = (String, f64, f64)>,
    ) -> Self {
        let samples =
            samples.into_iter().map(|(variant, size, value)| (variant, size, None, value));
        Self::from_points(study, experiment, metric, samples)
    }

    /// The same from `(variant, size, second size, value)`, for an experiment that may have two sizes.
    #[doc(hidden)]
    pub fn from_points(
        study: Study,
        mut experiment: Experiment,
        metric: &Metric,
        samples: impl IntoIterator<Item = (String, f64, Option<f64>, f64)>,
    ) -> Self {
        experiment.source = Source::Table;
        let (mut manifest, mut rows) = (Manifest::new(Vec::new()), Vec::new());
        let probe = PlannedProbe::imported(experiment.quantity(metric));
        for (variant, size, second, value) in samples {
            if experiment.find(&variant).is_none() {
                let probes = vec![probe.clone()];
                experiment.variants.push(Variant::new(&variant, Subject::Imported, probes));
            }
            let mut row = Row::new(&study.name, &experiment.id, &variant, size);
            (row.probe, row.mode) = (probe.name.clone(), probe.role.mode());
            row.parameters = experiment.parameters_at(second);
            row.environment.clone_from(&manifest.environment.id);
            match metric {
                Metric::Seconds => row.reading.seconds = Some(value),
                Metric::Operations => row.reading.operations = Some(value),
                Metric::Space => row.reading.resident_bytes = Some(value as u64),
                Metric::Tally(kind) => row.reading.tallies.push((kind.clone(), value)),
            }
            rows.push(row);
        }
        number_repeats(&mut rows);
        manifest.studies.push(study.experiment(experiment));
        manifest.finished = true;
        Self::new(manifest, rows)
    }

    /// What was asked for, and where it ran.
    #[doc(hidden)]
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Every measurement.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Adds a profile, in place of any earlier one of the same point.
    pub(crate) fn add_profile(&mut self, profile: Profile) {
        self.profiles.retain(|other| !other.is_same_point(&profile));
        self.profiles.push(profile);
    }

    /// Changes the plan, as by giving it other claims. The rows stay, and are judged anew.
    #[doc(hidden)]
    pub fn studies_mut(&mut self) -> &mut Vec<Study> {
        self.judged.take();
        &mut self.manifest.studies
    }

    /// Narrows the plan and the rows to some variants.
    #[doc(hidden)]
    pub fn retain_variants(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.studies_mut().iter_mut().for_each(|study| study.retain_variants(&is_wanted));
        self.rows.retain(|row| is_wanted(&row.variant));
        self.profiles.retain(|profile| is_wanted(&profile.variant));
    }

    /// Gives each variant another name, in the plan and in the rows. The claims are dropped.
    #[doc(hidden)]
    pub fn rename_variants(&mut self, rename: impl Fn(&str) -> String) {
        for study in self.studies_mut() {
            study.clear_claims();
            let variants = study.experiments.iter_mut().flat_map(|it| &mut it.variants);
            variants.for_each(|variant| variant.name = rename(&variant.name));
        }
        self.rows.iter_mut().for_each(|row| row.variant = rename(&row.variant));
        self.profiles.iter_mut().for_each(|profile| profile.variant = rename(&profile.variant));
    }

    /// How one of a study's inquiries ended, if it has.
    #[doc(hidden)]
    pub fn inquiry(&self, study: &str, id: &str) -> Option<&InquiryRecord> {
        self.inquiries.iter().find(|record| record.study == study && record.inquiry == id)
    }

    /// The rows that did not end well, without repeats of the same trouble at the same point.
    #[doc(hidden)]
    pub fn failures(&self) -> Vec<&Row> {
        let mut seen = HashSet::new();
        let failed = self.rows.iter().filter(|row| row.reading.status != Status::Ok);
        let failed = failed.filter(|row| !self.is_lost_count(row));
        failed.filter(|row| seen.insert((row.point(), row.reading.status))).collect()
    }

    /// Whether this is a row of an optional probe that did not end well. That is no failure.
    #[doc(hidden)]
    pub fn is_lost_count(&self, row: &Row) -> bool {
        let variant = self.experiment(&row.study, &row.experiment).find(&row.variant);
        variant.is_some_and(|variant| variant.is_lost_count(row))
    }

    /// The first row whose answer failed its check or differs from the other variants'.
    pub(crate) fn wrong_answer(&self) -> Option<&Row> {
        self.rows.iter().find(|row| row.reading.status == Status::WrongAnswer)
    }

    /// The plan of one experiment, or an empty one if there is none.
    #[doc(hidden)]
    pub fn experiment(&self, study: &str, id: &str) -> &Experiment {
        static UNPLANNED: LazyLock<Experiment> = LazyLock::new(|| Experiment::new("", ""));
        let study = self.manifest.studies.iter().find(|found| found.name == study);
        study.and_then(|study| study.find(id)).unwrap_or(&UNPLANNED)
    }

    /// The measurements of one variant in one experiment.
    pub fn measurements(&self, study: &str, experiment: &str, variant: &str) -> Measurements<'_> {
        let rows = self.rows.iter().filter(|row| row.is_of(study, experiment, variant));
        let environment = self.timings(study, experiment).first().map_or("", |&(id, _)| id);
        let profiles = self.profiles.iter().filter(|it| {
            (&*it.study, &*it.experiment, &*it.variant) == (study, experiment, variant)
        });
        let planned = self.experiment(study, experiment);
        Measurements::new(planned, variant, rows.collect(), profiles.collect(), environment)
    }

    /// The id of each environment that timed an experiment, and its number of timings. They are
    /// never pooled: the first has the most, and stands for the experiment.
    #[doc(hidden)]
    pub fn timings(&self, study: &str, experiment: &str) -> Vec<(&str, usize)> {
        let mut timings = BTreeMap::<&str, usize>::new();
        for row in &self.rows {
            if row.mode == Mode::Time && row.experiment == experiment && row.study == study {
                *timings.entry(&row.environment).or_default() += 1;
            }
        }
        let mut timings = Vec::from_iter(timings);
        timings.sort_by_key(|&(id, count)| std::cmp::Reverse((count, id)));
        timings
    }
}
