//! A folder that a run is adding to.

use std::path::{Path, PathBuf};

use super::files::{self, FINDINGS, ROWS, fresh_folder};
use super::journal::Journal;
use super::table::Columns;
use crate::error::Error;
use crate::findings::ruling::InquiryRecord;
use crate::plan::extension::{extends, unchanged};
use crate::plan::manifest::{Manifest, same_outline};
use crate::results::Results;
use crate::row::Row;

/// A result folder that this process alone is adding to.
pub struct Store {
    folder: PathBuf,
    results: Results,
    rows: Journal,
    /// By experiment and name, the variants that were finished before the plan was added to.
    complete: Vec<(String, String)>,
}

impl Store {
    /// Starts the planned run in `folder`, or picks it up there. A plan of commands may have more
    /// variants, families and sizes than the folder's, and other claims.
    pub fn open(folder: &Path, planned: Manifest) -> Result<Self, Error> {
        let refusal = |how: &str| {
            let problem = format!(
                "holds results {how}, which are never mixed or overwritten; choose another folder, or delete this one"
            );
            Error::folder(folder, problem)
        };
        let stored = files::claim_folder(folder)?;
        if let Some(how) = stored.as_ref().and_then(|stored| stored.difference(&planned)) {
            return Err(refusal(how));
        }
        let earlier =
            stored.as_ref().filter(|stored| !same_outline(&stored.studies, &planned.studies));
        if earlier.is_some_and(|earlier| !extends(&planned.studies, &earlier.studies)) {
            return Err(refusal("of other experiments or claims"));
        }
        let is_extended = earlier.is_some();
        if stored.is_none() {
            Results::new(planned.clone(), Vec::new()).write_manifest(folder)?;
        }
        let (mut rows, lines) = Journal::open(folder.join(ROWS))?;
        let mut results = Results::read(folder, stored.unwrap_or_else(|| planned.clone()), &lines)?;
        let files = &mut results.manifest.files;
        if results.rows.is_empty() {
            files.clone_from(&planned.files);
        }
        if let Some(name) = files.keys().find(|&name| planned.files.get(name) != files.get(name)) {
            return Err(refusal(&format!("from before {name} was edited")));
        }
        let mut complete = Vec::new();
        if is_extended {
            files.clone_from(&planned.files);
            if std::mem::take(&mut results.manifest.finished) {
                complete = unchanged(&planned.studies[0], &results.manifest.studies[0]);
            }
        }
        if lines.is_empty() {
            rows.append(Columns::of(&planned.studies).header())?;
        }
        // Only the plan has the studies' code.
        results.manifest.studies = planned.studies;
        if !results.manifest.finished {
            results.write_manifest(folder)?;
        }
        Ok(Self { folder: folder.to_owned(), results, rows, complete })
    }

    /// Picks up the latest default folder that holds this run unfinished, or starts a fresh one.
    pub fn open_default(name: &str, planned: Manifest) -> Result<Self, Error> {
        let is_awaited =
            |it: &Manifest| !it.finished && same_outline(&it.studies, &planned.studies);
        Self::open_latest(name, &planned, is_awaited)
    }

    /// Picks up the latest default folder that this run can be added to, or starts a fresh one.
    pub fn open_continued(name: &str, planned: Manifest) -> Result<Self, Error> {
        Self::open_latest(name, &planned, |_| true)
    }

    fn open_latest(
        name: &str,
        planned: &Manifest,
        is_wanted: impl Fn(&Manifest) -> bool,
    ) -> Result<Self, Error> {
        let folders = files::default_folders(name).take_while(|folder| folder.exists());
        let resume = |folder: &PathBuf| {
            files::read_manifest(folder).ok()?.filter(&is_wanted)?;
            Self::open(folder, planned.clone()).ok()
        };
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

    /// Whether a variant needs no more rows, since what was added to the plan leaves it as it was.
    pub fn is_complete(&self, experiment: &str, variant: &str) -> bool {
        self.complete.iter().any(|it| it.0 == experiment && it.1 == variant)
    }

    /// Takes files that the run itself writes off the list of those that must not change.
    pub fn forget_files(&mut self, names: &[String]) -> Result<(), Error> {
        let files = &mut self.results.manifest.files;
        match names.iter().filter_map(|name| files.remove(name)).count() {
            0 => Ok(()),
            _ => self.results.write_manifest(&self.folder),
        }
    }

    /// Records a row as measured in this environment. Its experiment must declare its parameters
    /// and further metrics.
    pub fn add_row(&mut self, mut row: Row) -> Result<Row, Error> {
        row.rig.clone_from(&self.results.manifest.rig.id);
        self.rows.append(Columns::of(&self.results.manifest.studies).encode(&row))?;
        self.results.rows.push(row.clone());
        self.results.judged.take();
        Ok(row)
    }

    /// Records how an inquiry ended.
    pub fn add_inquiry(&mut self, record: InquiryRecord) -> Result<(), Error> {
        Journal::open(self.folder.join(FINDINGS))?.0.append(files::line_of(&record))?;
        self.results.inquiries.push(record);
        self.results.judged.take();
        Ok(())
    }

    /// Marks the run as finished, and writes down which answers the other variants contradict.
    pub fn finish(self) -> Result<Results, Error> {
        let Self { folder, mut results, rows, .. } = self;
        results.judged.take();
        if results.cross_check() {
            // Windows replaces no file that is open.
            drop(rows);
            results.write_rows(&folder)?;
        }
        if !std::mem::replace(&mut results.manifest.finished, true) {
            results.write_manifest(&folder)?;
        }
        Ok(results)
    }
}
