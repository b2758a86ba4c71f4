//! The result folder on disk.
//!
//! `run.json` is replaced whole. `results.csv` and `findings.jsonl` grow a line at a time, so a
//! kill can tear only their last line, which is then measured again.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::journal::{self, Journal};
use super::{FORMAT_VERSION, Inquest, Manifest, Results, Row, table};
use crate::{Error, write_atomically};

const MANIFEST: &str = "run.json";
const ROWS: &str = "results.csv";
const FINDINGS: &str = "findings.jsonl";
/// What a run or its report would overwrite in a folder that is not ours.
const OUR_NAMES: [&str; 8] = [
    ROWS,
    FINDINGS,
    "README.md",
    "index.html",
    "claims.json",
    "plots",
    "verdicts.md",
    "verdicts.tex",
];
/// Where runs go when no folder is named.
const DEFAULT_PARENT: &str = "thetalab-results";

impl Results {
    /// Reads one result folder.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let Some(manifest) = read_manifest(folder)? else {
            return Err(Error::folder(
                folder,
                format!("has no {MANIFEST}; name a folder that thetalab wrote"),
            ));
        };
        let path = folder.join(ROWS);
        if manifest.finished {
            path.metadata().map_err(Error::io("read", &path))?;
        }
        let mut results = Self::read(folder, manifest, &journal::read(&path)?)?;
        results.cross_check();
        Ok(results)
    }

    /// Writes these results to a folder. Whatever it holds already must be among them.
    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        if claim_folder(folder)?.is_some() && !self.includes(&Self::load(folder)?) {
            return Err(Error::folder(
                folder,
                "holds other results, which are never overwritten; choose another folder",
            ));
        }
        self.write_manifest(folder)?;
        self.write_rows(folder)?;
        if self.inquests.is_empty() {
            return Ok(());
        }
        replace(&folder.join(FINDINGS), |out| {
            self.inquests.iter().try_for_each(|inquest| out.write_all(&line_of(inquest)?))
        })
    }

    fn read(folder: &Path, manifest: Manifest, rows: &[u8]) -> Result<Self, Error> {
        let path = folder.join(ROWS);
        let rows =
            table::decode(rows).map_err(|(line, cause)| Error::Damaged { path, line, cause })?;
        let path = folder.join(FINDINGS);
        let parse = |(line, number)| {
            serde_json::from_slice(line).map_err(|error| Error::Damaged {
                path: path.clone(),
                line: number,
                cause: error.to_string(),
            })
        };
        let inquests = journal::read(&path)?
            .split_inclusive(|&byte| byte == b'\n')
            .zip(1..)
            .map(parse)
            .collect::<Result<_, _>>()?;
        let mut results = Self { manifest, rows, inquests };
        results.manifest.finished &= results.manifest.records <= Some(results.records());
        Ok(results)
    }

    fn records(&self) -> usize {
        self.rows.len() + self.inquests.len()
    }

    fn write_manifest(&self, folder: &Path) -> Result<(), Error> {
        let records = self.manifest.finished.then(|| self.records());
        let manifest = Manifest { records, ..self.manifest.clone() };
        replace(&folder.join(MANIFEST), |out| {
            serde_json::to_writer_pretty(&mut *out, &manifest)?;
            writeln!(out)
        })
    }

    fn write_rows(&self, folder: &Path) -> Result<(), Error> {
        replace(&folder.join(ROWS), |out| {
            out.write_all(table::HEADER.as_bytes())?;
            self.rows.iter().try_for_each(|row| out.write_all(&table::encode(row)))
        })
    }
}

/// A result folder that this process alone is adding to.
pub(crate) struct Store {
    pub folder: PathBuf,
    pub results: Results,
    rows: Journal,
}

impl Store {
    /// Starts the planned run in `folder`, or picks it up there.
    pub fn open(folder: &Path, planned: Manifest) -> Result<Self, Error> {
        let refusal = |how: &str| {
            let problem = format!(
                "holds results {how}, which are never mixed or overwritten; choose another folder, or delete this one"
            );
            Error::folder(folder, problem)
        };
        let stored = claim_folder(folder)?;
        if let Some(how) = stored.as_ref().and_then(|stored| stored.difference(&planned)) {
            return Err(refusal(how));
        }
        if stored.is_none() {
            Results { manifest: planned.clone(), rows: Vec::new(), inquests: Vec::new() }
                .write_manifest(folder)?;
        }
        let (mut rows, lines) = Journal::open(folder.join(ROWS))?;
        let mut results = Results::read(folder, stored.unwrap_or_else(|| planned.clone()), &lines)?;
        let manifest = &mut results.manifest;
        if results.rows.is_empty() {
            manifest.files.clone_from(&planned.files);
        }
        let is_edited =
            |(name, digest): &(&String, &String)| planned.files.get(*name) != Some(digest);
        if let Some((name, _)) = manifest.files.iter().find(is_edited) {
            return Err(refusal(&format!("from before {name} was edited")));
        }
        // Only the plan has the studies' code.
        manifest.studies = planned.studies;
        if !manifest.finished {
            results.write_manifest(folder)?;
        }
        if lines.is_empty() {
            rows.append(table::HEADER.as_bytes())?;
        }
        Ok(Self { folder: folder.to_owned(), results, rows })
    }

    /// Takes files that the run itself writes off the list of those that must not change.
    pub fn forget_files(&mut self, names: &[String]) -> Result<(), Error> {
        let files = &mut self.results.manifest.files;
        match names.iter().filter_map(|name| files.remove(name)).count() {
            0 => Ok(()),
            _ => self.results.write_manifest(&self.folder),
        }
    }

    /// Picks up the latest default folder that holds this run unfinished, or starts a fresh one.
    pub fn open_default(name: &str, planned: Manifest) -> Result<Self, Error> {
        let resumable = |folder: &PathBuf| matches!(read_manifest(folder), Ok(Some(stored)) if !stored.finished && stored.difference(&planned).is_none());
        let unfinished: Vec<_> =
            default_folders(name).take_while(|folder| folder.exists()).filter(resumable).collect();
        match unfinished.iter().rev().find_map(|folder| Self::open(folder, planned.clone()).ok()) {
            Some(store) => Ok(store),
            None => Self::open(&fresh_folder(name)?, planned),
        }
    }

    pub fn add_row(&mut self, row: Row) -> Result<(), Error> {
        self.rows.append(&table::encode(&row))?;
        self.results.rows.push(row);
        Ok(())
    }

    pub fn inquest(&self, study: &str, inquiry: &str) -> Option<&Inquest> {
        self.results
            .inquests
            .iter()
            .find(|inquest| inquest.study == study && inquest.inquiry == inquiry)
    }

    pub fn add_inquest(&mut self, inquest: Inquest) -> Result<(), Error> {
        let path = self.folder.join(FINDINGS);
        let line = line_of(&inquest).map_err(Error::io("write", &path))?;
        Journal::open(path)?.0.append(&line)?;
        self.results.inquests.push(inquest);
        Ok(())
    }

    /// Marks the run as finished, and writes down which answers the other variants contradict.
    pub fn finish(mut self) -> Result<Results, Error> {
        let unchecked = self.results.rows.clone();
        self.results.cross_check();
        if self.results.rows != unchecked {
            // Windows replaces no file that is open.
            drop(self.rows);
            self.results.write_rows(&self.folder)?;
        }
        if !std::mem::replace(&mut self.results.manifest.finished, true) {
            self.results.write_manifest(&self.folder)?;
        }
        Ok(self.results)
    }
}

/// Creates the next free `thetalab-results/NAME-NUMBER`, which git ignores.
pub fn fresh_folder(name: &str) -> Result<PathBuf, Error> {
    let parent = Path::new(DEFAULT_PARENT);
    fs::create_dir_all(parent).map_err(Error::io("create", parent))?;
    let ignore = parent.join(".gitignore");
    if !ignore.exists() {
        fs::write(&ignore, "*\n").map_err(Error::io("write", &ignore))?;
    }
    // Creating the folder is what reserves its number against a run that starts beside this one.
    let reserve = |folder: PathBuf| match fs::create_dir(&folder) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => None,
        Err(error) => Some(Err(Error::io("create", &folder)(error))),
        Ok(()) => Some(Ok(folder)),
    };
    default_folders(name).find_map(reserve).expect("the numbers never run out")
}

fn default_folders(name: &str) -> impl Iterator<Item = PathBuf> {
    (1u64..).map(move |number| Path::new(DEFAULT_PARENT).join(format!("{name}-{number}")))
}

/// Makes sure that writing to `folder` harms nobody else's files, and returns our run there, if any.
fn claim_folder(folder: &Path) -> Result<Option<Manifest>, Error> {
    fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let stored = read_manifest(folder)?;
    match OUR_NAMES.iter().find(|name| stored.is_none() && folder.join(name).exists()) {
        Some(name) => Err(Error::folder(
            folder,
            format!("has a {name} that the report would overwrite; choose a new or empty folder"),
        )),
        None => Ok(stored),
    }
}

fn read_manifest(folder: &Path) -> Result<Option<Manifest>, Error> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format_version: u32,
    }

    let path = folder.join(MANIFEST);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(Error::io("read", &path))?,
    };
    let damaged = |error: serde_json::Error| Error::Damaged {
        path: path.clone(),
        line: error.line() as u64,
        cause: error.to_string(),
    };
    let Versioned { format_version } = serde_json::from_slice(&bytes).map_err(damaged)?;
    if format_version != FORMAT_VERSION {
        let problem = format!(
            "has format version {format_version}, and this thetalab reads version {FORMAT_VERSION}; use a newer thetalab"
        );
        return Err(Error::folder(folder, problem));
    }
    serde_json::from_slice(&bytes).map(Some).map_err(damaged)
}

fn line_of(inquest: &Inquest) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(inquest)?;
    line.push(b'\n');
    Ok(line)
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    write_atomically(path, write).map_err(Error::io("write", path))
}
