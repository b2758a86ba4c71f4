//! Reads and writes a folder's three files, and finds a folder that is free.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::journal;
use super::table::{self, Columns};
use crate::atomic::write_atomically;
use crate::error::Error;
use crate::findings::ruling::InquiryRecord;
use crate::plan::manifest::{FORMAT_VERSION, Manifest};
use crate::results::Results;

const MANIFEST: &str = "run.json";
pub(super) const ROWS: &str = "results.csv";
pub(super) const FINDINGS: &str = "findings.jsonl";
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
    /// Whether a path is a result folder.
    pub fn is_folder(path: &Path) -> bool {
        path.join(MANIFEST).is_file()
    }

    /// Reads one result folder, of this format or an earlier one, and leaves it as it is.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let manifest = read_manifest(folder)?.ok_or_else(|| {
            Error::folder(folder, format!("has no {MANIFEST}; name a folder that thetalab wrote"))
        })?;
        let path = folder.join(ROWS);
        if manifest.finished {
            path.metadata().map_err(Error::io("read", &path))?;
        }
        let mut results = Self::read(folder, manifest, &journal::read(&path)?)?;
        results.cross_check();
        Ok(results)
    }

    pub(super) fn read(folder: &Path, manifest: Manifest, rows: &[u8]) -> Result<Self, Error> {
        let rows = table::decode(rows);
        let rows = rows.map_err(|(line, cause)| Error::damaged(&folder.join(ROWS), line, cause))?;
        let (mut results, path) = (Self::new(manifest, rows), folder.join(FINDINGS));
        for (line, number) in journal::read(&path)?.split_inclusive(|&byte| byte == b'\n').zip(1..)
        {
            let record = serde_json::from_slice(line);
            results.inquiries.push(record.map_err(|error| Error::damaged(&path, number, error))?);
        }
        results.manifest.finished &= results.manifest.records <= Some(results.records());
        Ok(results)
    }

    fn records(&self) -> usize {
        self.rows.len() + self.inquiries.len()
    }

    pub(super) fn write_manifest(&self, folder: &Path) -> Result<(), Error> {
        let records = self.manifest.finished.then(|| self.records());
        let manifest =
            Manifest { format_version: FORMAT_VERSION, records, ..self.manifest.clone() };
        replace(&folder.join(MANIFEST), |out| {
            serde_json::to_writer_pretty(&mut *out, &manifest)?;
            writeln!(out)
        })
    }

    pub(super) fn write_rows(&self, folder: &Path) -> Result<(), Error> {
        let columns = Columns::of(&self.manifest.studies);
        replace(&folder.join(ROWS), |out| {
            out.write_all(&columns.header()?)?;
            self.rows.iter().try_for_each(|row| out.write_all(&columns.encode(row)?))
        })
    }

    pub(super) fn write_findings(&self, folder: &Path) -> Result<(), Error> {
        if self.inquiries.is_empty() {
            return Ok(());
        }
        replace(&folder.join(FINDINGS), |out| {
            self.inquiries.iter().try_for_each(|record| out.write_all(&line_of(record)?))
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
pub(super) fn claim_folder(folder: &Path) -> Result<Option<Manifest>, Error> {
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

/// Format 2 only adds to format 1, so what an older folder lacks takes its default.
pub(super) fn read_manifest(folder: &Path) -> Result<Option<Manifest>, Error> {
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
    serde_json::from_slice(&bytes).map(Some).map_err(damaged)
}

pub(super) fn line_of(record: &InquiryRecord) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    Ok(line)
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    write_atomically(path, write).map_err(Error::io("write", path))
}
