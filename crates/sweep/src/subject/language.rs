//! The languages whose functions can be measured. Each is its worker and one line in the list.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Files under `workers/`, each with its text.
macro_rules! workers {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../workers/", $path)))),*]
    };
}

/// Every language. Each gets a flag of `measure`, and a key in experiment files.
pub const LANGUAGES: &[Language] = &[Language {
    name: "python",
    title: "Python",
    extensions: &["py"],
    program: "python3",
    files: PYTHON_WORKER,
}];

const PYTHON_WORKER: &[(&str, &str)] = workers![
    "python/main.py",
    "python/thetalab_worker/__init__.py",
    "python/thetalab_worker/answer.py",
    "python/thetalab_worker/background.py",
    "python/thetalab_worker/canonical.py",
    "python/thetalab_worker/errors.py",
    "python/thetalab_worker/event_loop.py",
    "python/thetalab_worker/forks.py",
    "python/thetalab_worker/lazy.py",
    "python/thetalab_worker/loading.py",
    "python/thetalab_worker/marking.py",
    "python/thetalab_worker/memory.py",
    "python/thetalab_worker/meters.py",
    "python/thetalab_worker/profiling.py",
    "python/thetalab_worker/randomness.py",
    "python/thetalab_worker/server.py",
    "python/thetalab_worker/snapshot.py",
    "python/thetalab_worker/streams.py",
    "python/thetalab_worker/subject.py",
    "python/thetalab_worker/system.py",
    "python/thetalab_worker/timing.py",
    "python/thetalab_worker/values.py",
    "python/thetalab_worker/warm_up.py",
];

/// A language whose functions can be measured.
#[derive(Debug)]
pub struct Language {
    /// Its flag, and its name in a plan.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// The endings by which its files are told from the names of modules.
    pub extensions: &'static [&'static str],
    /// The interpreter, which is found on the `PATH`.
    pub(super) program: &'static str,
    /// The path and the text of each of the worker's files. The interpreter runs the first.
    files: &'static [(&'static str, &'static str)],
}

impl Language {
    /// The language of this name.
    pub fn find(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name == name)
    }

    /// Writes the worker into a folder, and returns the file to run.
    pub(super) fn write_worker(&self, folder: &Path) -> io::Result<PathBuf> {
        for (name, text) in self.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
        Ok(folder.join(self.files[0].0))
    }
}
