//! A folder that a run is adding to.

use std::fs;
use std::path::{Path, PathBuf};

use super::extension::{extends, is_same_plan, keep_probes, unchanged};
use super::files::{self, FINDINGS, Header, PROFILES, ROWS, fresh_folder};
use super::journal::Journal;
use super::stored::records;
use super::stored::rows::Columns;
use crate::error::Error;
use crate::findings::ruling::InquiryRecord;
use crate::plan::input::Found;
use crate::plan::manifest::{Fingerprint, Manifest};
use crate::profile::Profile;
use crate::results::Results;
use crate::row::{Row, Status};

/// The folder within a result folder that keeps the rows which were measured again.
const EARLIER: &str = "earlier";

/// A result folder that this process alone is adding to.
pub struct Store {
    folder: PathBuf,
    results: Results,
    rows: Journal,
    /// By experiment and name, the variants that were finished before the plan was added to.
    complete: Vec<(String, String)>,
}

#[doc(hidden)]
impl Store {
    /// Starts the planned run in `folder`, or picks it up there. A plan of programs may have more
    /// variants, families and sizes than the folder's, and other claims.
    pub fn open(folder: &Path, mut planned: Manifest) -> Result<Self, Error> {
        let stored = files::claim_folder(folder)?;
        if let Some(stored) = &stored {
            keep_probes(&mut planned.studies, &stored.manifest.studies);
        }
        if let Some(how) = stored.as_ref().and_then(|stored| obstacle(stored, &planned)) {
            let problem = format!(
                "holds results {how}, which are never mixed or overwritten; choose another folder, or delete this one"
            );
            return Err(Error::folder(folder, problem));
        }
        if stored.is_none() {
            Results::new(planned.clone(), Vec::new()).write_manifest(folder)?;
        }
        let fresh = || Header { manifest: planned.clone(), is_earlier: false, records: None };
        let (mut rows, lines) = Journal::open(folder.join(ROWS))?;
        let mut results = Results::read(folder, stored.unwrap_or_else(fresh), &lines)?;
        let manifest = &mut results.manifest;
        let mut complete = Vec::new();
        if manifest.finished && !is_same_plan(&manifest.studies, &planned.studies) {
            manifest.finished = false;
            complete = unchanged(&planned.studies[0], &manifest.studies[0]);
        }
        let header = Columns::of(&planned.studies).header();
        let has_other_columns = header.as_ref().is_ok_and(|header| !lines.starts_with(header));
        if lines.is_empty() {
            rows.append(header)?;
        }
        // Only the plan has the studies' code.
        let stored_studies = std::mem::replace(&mut manifest.studies, planned.studies);
        for (study, stored) in manifest.studies.iter_mut().zip(stored_studies) {
            stored.experiments.into_iter().for_each(|it| study.set_found(&it.id, it.found));
        }
        if !manifest.finished {
            results.write_manifest(folder)?;
        }
        let mut store = Self { folder: folder.to_owned(), results, rows, complete };
        // A probe that has been added may have a column of its own.
        if has_other_columns && !lines.is_empty() && !store.results.manifest.finished {
            store.rewrite()?;
        }
        Ok(store)
    }

    /// Picks up the latest default folder that this run can go on in and that `is_wanted`, or starts
    /// a fresh one. A finished run is picked up only to be added to, if `may_extend` allows that.
    pub fn open_latest(
        name: &str,
        planned: Manifest,
        may_extend: bool,
        is_wanted: impl Fn(&Manifest) -> bool,
    ) -> Result<Self, Error> {
        let is_fit = |stored: &Header| {
            let Manifest { finished, studies, .. } = &stored.manifest;
            let mut widened = planned.clone();
            keep_probes(&mut widened.studies, studies);
            obstacle(stored, &widened).is_none()
                && (may_extend || (!finished && is_same_plan(studies, &planned.studies)))
                && is_wanted(&stored.manifest)
        };
        let resume = |folder: &PathBuf| {
            files::read_header(folder).ok()?.filter(is_fit)?;
            Self::open(folder, planned.clone()).ok()
        };
        let folders = files::default_folders(name).take_while(|folder| folder.exists());
        let resumed = Vec::from_iter(folders).iter().rev().find_map(resume);
        resumed.map_or_else(|| Self::open(&fresh_folder(name)?, planned.clone()), Ok)
    }

    /// Where the rows go.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What the folder holds so far.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Whether a variant needs no more rows, since it was finished and is still as it was.
    pub fn is_complete(&self, experiment: &str, variant: &str) -> bool {
        self.complete.iter().any(|(id, name)| id == experiment && name == variant)
    }

    /// Takes all the rows of these variants out, so that they are measured again. The record as it
    /// was is first copied to a folder of its own, which is returned.
    pub fn set_aside(&mut self, variants: &[&str]) -> Result<PathBuf, Error> {
        let copies = (1u64..).map(|number| self.folder.join(EARLIER).join(number.to_string()));
        let copy =
            copies.into_iter().find(|copy| !copy.exists()).expect("the numbers never run out");
        self.results.save(&copy)?;
        let failures = self.folder.join("failures");
        if failures.exists() {
            fs::rename(&failures, copy.join("failures")).map_err(Error::io("move", &failures))?;
        }

        let Results { manifest, rows, profiles, .. } = &mut self.results;
        if std::mem::take(&mut manifest.finished) {
            self.complete = unchanged(&manifest.studies[0], &manifest.studies[0]);
        }
        let is_kept = |variant: &String| !variants.contains(&variant.as_str());
        self.complete.retain(|(_, variant)| is_kept(variant));
        // A shape is sought anew with its variant, so the other variants' rows on it go too.
        for experiment in manifest.studies.iter_mut().flat_map(|study| &mut study.experiments) {
            if experiment.worst_case().is_some_and(|search| !is_kept(&search.variant)) {
                experiment.found = None;
                rows.retain(|row| row.experiment != experiment.id);
            }
        }
        rows.retain(|row| is_kept(&row.variant));
        profiles.retain(|profile| is_kept(&profile.variant));
        manifest.programs.retain(|variant, _| is_kept(variant));
        self.results.judged.take();
        // Rows without a fingerprint are never used, so an interruption between these does no harm.
        self.results.write_manifest(&self.folder)?;
        self.rewrite()?;
        Ok(copy)
    }

    fn rewrite(&mut self) -> Result<(), Error> {
        // Windows replaces no file that is open, and elsewhere the open one would be the old file.
        self.rows.close();
        self.results.write_records(&self.folder)?;
        (self.rows, _) = Journal::open(self.folder.join(ROWS))?;
        Ok(())
    }

    /// Records what a variant's program is made of.
    pub fn set_program(&mut self, variant: &str, program: &Fingerprint) -> Result<(), Error> {
        if self.results.manifest.programs.get(variant) == Some(program) {
            return Ok(());
        }
        self.results.manifest.programs.insert(variant.to_owned(), program.clone());
        self.results.write_manifest(&self.folder)
    }

    /// Records what the search for an experiment's input has found.
    pub fn add_found(&mut self, study: &str, experiment: &str, found: &Found) -> Result<(), Error> {
        for study in self.results.studies_mut().iter_mut().filter(|it| it.name == study) {
            study.set_found(experiment, Some(found.clone()));
        }
        self.results.write_manifest(&self.folder)
    }

    /// Records a row as measured in this environment. Its experiment must declare its parameters.
    pub fn add_row(&mut self, mut row: Row) -> Result<Row, Error> {
        row.environment.clone_from(&self.results.manifest.environment.id);
        self.rows.append(Columns::of(&self.results.manifest.studies).encode(&row))?;
        self.results.rows.push(row.clone());
        self.results.judged.take();
        Ok(row)
    }

    /// Records a profile. Call it before adding its row, so that no row is ever without its profile.
    pub fn add_profile(&mut self, profile: Profile) -> Result<(), Error> {
        self.append(PROFILES, &records::Profile::from(profile.clone()))?;
        self.results.add_profile(profile);
        Ok(())
    }

    /// Records how an inquiry ended.
    pub fn add_inquiry(&mut self, record: InquiryRecord) -> Result<(), Error> {
        self.append(FINDINGS, &records::Inquiry::from(record.clone()))?;
        self.results.inquiries.push(record);
        Ok(())
    }

    fn append(&mut self, file: &str, record: &impl serde::Serialize) -> Result<(), Error> {
        self.results.judged.take();
        let (mut journal, _) = Journal::open(self.folder.join(file))?;
        journal.append(files::line_of(record))
    }

    /// Keeps a text with the last finished row that `is_wanted`.
    pub fn annotate(
        &mut self,
        is_wanted: impl Fn(&Row) -> bool,
        detail: &str,
    ) -> Result<(), Error> {
        let mut finished =
            self.results.rows.iter_mut().filter(|it| it.reading.status == Status::Ok);
        let Some(row) = finished.rfind(|row| is_wanted(row)) else { return Ok(()) };
        row.reading.detail = detail.to_owned();
        self.rewrite()
    }

    /// Marks the run as finished, and writes down which answers the other variants contradict.
    pub fn finish(mut self) -> Result<Results, Error> {
        self.results.judged.take();
        if self.results.cross_check() {
            self.rewrite()?;
        }
        if !std::mem::replace(&mut self.results.manifest.finished, true) {
            self.results.write_manifest(&self.folder)?;
        }
        Ok(self.results)
    }
}

/// What keeps the planned run from going on in a folder, if anything does.
fn obstacle(stored: &Header, planned: &Manifest) -> Option<&'static str> {
    let (old, new) = (&stored.manifest.studies, &planned.studies);
    if stored.is_earlier {
        return Some("from an earlier release");
    }
    let is_other_plan = !is_same_plan(old, new) && !extends(new, old);
    stored
        .manifest
        .difference(planned)
        .or(is_other_plan.then_some("of other experiments or claims"))
}
