//! The files that a program uses: their names in a fingerprint, and their digests.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// A larger file is known by its length and date, since reading it would hold up every start.
const LARGEST_READ: u64 = 32 << 20;

/// What may stand beside a path in one word: an operator, or as in `--in=FILE` and `FILE:FUNCTION`.
const SEPARATORS: [char; 11] = [';', '|', '&', '<', '>', '(', ')', '`', '=', ':', ','];

/// One file that a run has used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Usage {
    /// Its path from the current folder, from `~` or from the root. A folder's ends with `/`.
    pub name: String,
    pub access: Access,
    /// Its length and date before the run used it, if it was there.
    before: Option<Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Access {
    /// It is a word of the command.
    Named,
    /// It was opened, run or looked for.
    Read,
    Write,
    /// It is a folder whose entries were listed.
    List,
}

type Stamp = (u64, SystemTime);

impl Usage {
    /// Every word of a line that may be a path, as the files are now.
    pub(crate) fn named_in(line: &str) -> impl Iterator<Item = Self> + use<> {
        words(line).into_iter().map(|word| {
            let name = word.strip_prefix("./").unwrap_or(&word).to_owned();
            Self { before: stamp(&name), name, access: Access::Named }
        })
    }

    /// The use of an absolute path, as the file is now.
    pub(crate) fn of_path(path: &Path, access: Access) -> Self {
        let within = |folder: Option<PathBuf>| Some(path.strip_prefix(folder?).ok()?.to_owned());
        let from_home = || Some(Path::new("~").join(within(env::home_dir())?));
        let short = within(env::current_dir().ok()).or_else(from_home).unwrap_or(path.to_owned());
        let name = PathBuf::from_iter(short.components()).to_string_lossy().into_owned();
        let name = match (access, name.as_str()) {
            (Access::List, "") => "./".to_owned(),
            (Access::List, _) => name + "/",
            _ => name,
        };
        Self { before: stamp(&name), name, access }
    }

    pub(crate) fn has_changed(&self) -> bool {
        stamp(&self.name) != self.before
    }

    /// Whether the program may be another once this file is. `all` is all that its run used.
    pub(super) fn is_evidence(&self, all: &[Self]) -> bool {
        match self.access {
            Access::Named => self.before.is_some(),
            // Programs look for hundreds of files that are not there. Those among the user's own may come.
            Access::Read => {
                let is_own = !self.name.starts_with(['/', '~']);
                self.before.is_some() || (is_own && !Path::new(".").join(&self.name).exists())
            }
            // An interpreter lists the folder of its script, where results and other scripts come and go.
            Access::List => {
                let holds = |it: &Self| Path::new(&it.name).parent() == Some(Path::new(&self.name));
                self.name != "./" && !all.iter().any(|it| it.access == Access::Named && holds(it))
            }
            Access::Write => false,
        }
    }
}

/// All that may be a path in one line.
fn words(line: &str) -> BTreeSet<String> {
    let is_break = |c: char| c.is_whitespace() || "'\"".contains(c) || SEPARATORS.contains(&c);
    // The line's plain pieces also reach into quotes, as in `sh -c './job {n}'`.
    let mut words = BTreeSet::from_iter(line.split(is_break).map(String::from));
    for word in shlex::Shlex::new(line) {
        words.extend(word.split(SEPARATORS).chain([word.as_str()]).map(String::from));
    }
    words.retain(|word| !word.is_empty() && !word.ends_with('/'));
    words
}

fn expand(name: &str) -> PathBuf {
    let variable = |name: &str| env::var(name).ok();
    shellexpand::full_with_context_no_errors(name, || variable("HOME"), variable).as_ref().into()
}

/// The regular file of this name, here or on the `PATH`.
pub(crate) fn find(name: &str) -> Option<PathBuf> {
    let search_path = env::var_os("PATH").filter(|_| !name.contains('/')).unwrap_or_default();
    let folders = std::iter::once(PathBuf::new()).chain(env::split_paths(&search_path));
    let name = expand(name);
    folders.map(|folder| folder.join(&name)).find(|path| path.is_file())
}

fn stamp(name: &str) -> Option<Stamp> {
    let path = if name.ends_with('/') { expand(name) } else { find(name)? };
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// A text that changes when the file does, or when the entries of the folder do.
pub(super) fn digest(name: &str) -> String {
    let digest = if name.ends_with('/') { digest_of_folder(name) } else { digest_of_file(name) };
    digest.unwrap_or_else(|| "absent".to_owned())
}

fn digest_of_file(name: &str) -> Option<String> {
    let ((length, modified), mut content) = (stamp(name)?, Vec::new());
    if length > LARGEST_READ {
        let date = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        return Some(format!("{length} bytes, modified at {}", date.as_nanos()));
    }
    // The kernel's files have no length, and a content that changes by itself.
    File::open(find(name)?).ok()?.take(length).read_to_end(&mut content).ok()?;
    Some(format!("{length} bytes, checksum {:08x}", crc32fast::hash(&content)))
}

fn digest_of_folder(name: &str) -> Option<String> {
    let entries = fs::read_dir(expand(name)).ok()?.flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    // Editors and interpreters leave files of their own beside the user's.
    let names = BTreeSet::from_iter(names.filter(|it| !it.starts_with('.') && it != "__pycache__"));
    let checksum = crc32fast::hash(format!("{names:?}").as_bytes());
    Some(format!("{} entries, checksum {checksum:08x}", names.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_found_wherever_it_stands() {
        let words = words("A=a.cfg ./job --in='b c.txt' d.py:f <e-1;sh -c 'g.sh 1'");
        for path in ["a.cfg", "./job", "b c.txt", "d.py", "e-1", "g.sh"] {
            assert!(words.contains(path), "{path}");
        }
    }

    #[test]
    fn a_huge_file_is_not_read() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(LARGEST_READ + 1).unwrap();
        assert!(digest(file.path().to_str().unwrap()).contains("modified"));
    }
}
