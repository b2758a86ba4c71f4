//! Reads and writes the files of a folder's record, and finds a folder that is free.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::journal;
use super::stored::rows::{self, Columns};
use super::stored::run::Run;
use super::stored::{FORMAT_VERSION, earlier, records};
use crate::atomic::write_atomically;
use crate::error::Error;
use crate::plan::manifest::Manifest;
use crate::profile::Profile;
use crate::results::Results;

const MANIFEST: &str = "run.json";
pub(super) const ROWS: &str = "results.csv";
pub(super) const FINDINGS: &str = "findings.jsonl";
pub(super) const PROFILES: &str = "profiles.jsonl";
/// What a run or its report would overwrite in a folder that is not ours.
const OUR_NAMES: [&str; 9] = [
    ROWS,
    FINDINGS,
    PROFILES,
    "README.md",
    "index.html",
    "claims.json",
    "plots",
    "verdicts.md",
    "verdicts.tex",
];
/// Where runs go when no folder is named.
const DEFAULT_PARENT: &str = "thetalab-results";

/// What a folder's `run.json` says.
pub(super) struct Header {
    pub manifest: Manifest,
    /// Whether an earlier release wrote it.
    pub is_earlier: bool,
    /// How many records the run finished with.
    pub records: Option<usize>,
}

impl Results {
    /// The result folder that a path is, or whose `results.csv` it is.
    #[doc(hidden)]
    pub fn folder_of(path: &Path) -> Option<&Path> {
        let folder = if path.ends_with(ROWS) && path.is_file() { path.parent()? } else { path };
        folder.join(MANIFEST).is_file().then_some(folder)
    }

    /// Reads one result folder, of this format or an earlier one, and leaves it as it is.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let header = read_header(folder)?.ok_or_else(|| {
            Error::folder(folder, format!("has no {MANIFEST}; name a folder that thetalab wrote"))
        })?;
        let path = folder.join(ROWS);
        if header.manifest.finished {
            path.metadata().map_err(Error::io("read", &path))?;
        }
        let mut results = Self::read(folder, header, &journal::read(&path)?)?;
        results.cross_check();
        Ok(results)
    }

    pub(super) fn read(folder: &Path, header: Header, rows: &[u8]) -> Result<Self, Error> {
        let rows = rows::decode(rows);
        let rows = rows.map_err(|(line, cause)| Error::damaged(&folder.join(ROWS), line, cause))?;
        let mut results = Self::new(header.manifest, rows);
        for mut record in read_lines::<records::Inquiry>(&folder.join(FINDINGS))? {
            match record.findings.as_mut().ok().and_then(|findings| findings.profiles.pop()) {
                Some(profile) => {
                    results.profiles.push(Profile { study: record.study, ..profile.into() });
                }
                None => results.inquiries.push(record.into()),
            }
        }
        for profile in read_lines::<records::Profile>(&folder.join(PROFILES))? {
            results.add_profile(profile.into());
        }
        if header.is_earlier {
            earlier::complete(&mut results);
        }
        results.manifest.finished &= header.records <= Some(results.records());
        Ok(results)
    }

    pub(super) fn records(&self) -> usize {
        self.rows.len() + self.inquiries.len() + self.profiles.len()
    }

    pub(super) fn write_manifest(&self, folder: &Path) -> Result<(), Error> {
        write_header(folder, &self.manifest, self.records())
    }

    /// Writes the rows, the findings and the profiles.
    pub(super) fn write_records(&self, folder: &Path) -> Result<(), Error> {
        let profiles = self.profiles.iter().cloned().map(records::Profile::from);
        write_lines(&folder.join(PROFILES), profiles)?;
        let inquiries = self.inquiries.iter().cloned().map(records::Inquiry::from);
        write_lines(&folder.join(FINDINGS), inquiries)?;
        let columns = Columns::of(&self.manifest.studies);
        replace(&folder.join(ROWS), |out| {
            out.write_all(&columns.header()?)?;
            self.rows.iter().try_for_each(|row| out.write_all(&columns.encode(row)?))
        })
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

pub(super) fn default_folders(name: &str) -> impl Iterator<Item = PathBuf> {
    (1u64..).map(move |number| Path::new(DEFAULT_PARENT).join(format!("{name}-{number}")))
}

/// Makes sure that writing to `folder` harms nobody else's files, and returns our run there, if any.
pub(super) fn claim_folder(folder: &Path) -> Result<Option<Header>, Error> {
    fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let stored = read_header(folder)?;
    match OUR_NAMES.iter().find(|name| stored.is_none() && folder.join(name).exists()) {
        Some(name) => Err(Error::folder(
            folder,
            format!("has a {name} that the report would overwrite; choose a new or empty folder"),
        )),
        None => Ok(stored),
    }
}

/// Nothing, if the folder has no `run.json`.
pub(super) fn read_header(folder: &Path) -> Result<Option<Header>, Error> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format_version: u32,
    }

    let path = folder.join(MANIFEST);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(Error::io("read", &path))?,
    };
    let damaged = |error: serde_json::Error| Error::damaged(&path, error.line() as u64, error);
    let Versioned { format_version } = serde_json::from_slice(&bytes).map_err(damaged)?;
    if !(1..=FORMAT_VERSION).contains(&format_version) {
        let problem = format!(
            "has format version {format_version}, and this thetalab reads versions 1 to {FORMAT_VERSION}; use a newer thetalab"
        );
        return Err(Error::folder(folder, problem));
    }
    let is_earlier = format_version < FORMAT_VERSION;
    let run: Run = match is_earlier {
        true => serde_json::from_slice::<earlier::Run>(&bytes).map_err(damaged)?.into(),
        false => serde_json::from_slice(&bytes).map_err(damaged)?,
    };
    Ok(Some(Header { records: run.settings.records, manifest: run.into(), is_earlier }))
}

/// Writes `run.json`. `records` is how many rows, findings and profiles the run has.
pub(super) fn write_header(
    folder: &Path,
    manifest: &Manifest,
    records: usize,
) -> Result<(), Error> {
    replace(&folder.join(MANIFEST), |out| {
        serde_json::to_writer_pretty(&mut *out, &Run::new(manifest, records))?;
        writeln!(out)
    })
}

fn read_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, Error> {
    let bytes = journal::read(path)?;
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').zip(1..);
    let parse = |(line, number)| {
        serde_json::from_slice(line).map_err(|error| Error::damaged(path, number, error))
    };
    lines.map(parse).collect()
}

/// A file that would be empty is not created.
fn write_lines(
    path: &Path,
    mut records: impl ExactSizeIterator<Item: Serialize>,
) -> Result<(), Error> {
    if records.len() == 0 && !path.exists() {
        return Ok(());
    }
    replace(path, |out| records.try_for_each(|record| out.write_all(&line_of(&record)?)))
}

pub(super) fn line_of(record: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    Ok(line)
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    write_atomically(path, write).map_err(Error::io("write", path))
}
