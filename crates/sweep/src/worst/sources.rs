//! Reads the source files that a program uses, for the literals in them.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use thetalab_inputs::SourceFile;
use thetalab_results::Error;

use crate::fingerprint::files::{self, Access, Usage};
use crate::probe;
use crate::process::parent::Caps;
use crate::sample::{Options, Point, Sampler};
use crate::subject::Scope;

const WITH_HASH_COMMENTS: [&str; 6] = ["py", "rb", "pl", "sh", "awk", "r"];
const LIKE_C: [&str; 11] = ["js", "cjs", "mjs", "ts", "c", "h", "cc", "cpp", "java", "go", "rs"];
/// A larger file is data, and a larger program is read only this far.
const LARGEST_FILE: u64 = 1 << 20;
const MOST_BYTES: usize = 4 << 20;

/// Runs a program once, to see which files it reads.
pub(crate) fn of(sampler: &Sampler, point: Point, caps: Caps) -> Result<Vec<SourceFile>, Error> {
    let clock = probe::clock(Scope::of(&point.variant.subject));
    Ok(read(&sampler.sample(point, &clock, Options { is_traced: true, ..caps.into() })?.usages))
}

/// Those that it names come first, and then those of the packages that it was seen to load.
fn read(usages: &[Usage]) -> Vec<SourceFile> {
    let (mut seen, mut bytes) = (HashSet::new(), 0);
    let used = [Access::Named, Access::Read].into_iter().flat_map(|access| {
        let usages = usages.iter().filter(move |it| it.access == access);
        let paths = usages.filter_map(|usage| files::find(&usage.name)).map(source_of);
        paths.filter(move |path| access == Access::Named || !is_standard(path))
    });
    let unseen =
        used.filter_map(|path| path.canonicalize().ok()).filter(|it| seen.insert(it.clone()));
    let has_room = |source: &SourceFile| {
        bytes += source.text.len();
        bytes <= MOST_BYTES
    };
    unseen.filter_map(|path| read_one(&path)).take_while(has_room).collect()
}

fn read_one(path: &Path) -> Option<SourceFile> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let has_hash_comments = WITH_HASH_COMMENTS.contains(&&*extension);
    let is_source = has_hash_comments || LIKE_C.contains(&&*extension);
    (is_source && path.metadata().ok()?.len() <= LARGEST_FILE).then_some(())?;
    Some(SourceFile {
        text: String::from_utf8_lossy(&fs::read(path).ok()?).into(),
        has_hash_comments,
    })
}

/// Python reads `__pycache__/job.cpython-312.pyc` in place of `job.py`.
fn source_of(path: PathBuf) -> PathBuf {
    let cache = path.parent().filter(|folder| folder.ends_with("__pycache__"));
    match cache.and_then(Path::parent).zip(path.file_prefix()) {
        Some((folder, module)) => folder.join(module).with_extension("py"),
        None => path,
    }
}

/// Whether a file is of Python's own library or of our package, most of which only the worker has loaded.
fn is_standard(path: &Path) -> bool {
    let path = path.to_string_lossy();
    if path.contains("-packages/thetalab/") {
        return true;
    }
    (path.contains("/lib/python") || path.contains("/lib64/python")) && !path.contains("-packages/")
}
