//! The languages whose functions can be measured. Each is its worker and one line in the list.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use thetalab_inputs::Syntax;

/// Files under `workers/`, each with its text. Python's folder is a link into the Python package.
macro_rules! workers {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../workers/", $path)))),*]
    };
}

/// Every language. Each gets a flag of `measure`, and a key in experiment files.
pub const LANGUAGES: &[Language] = &[PYTHON, NODE];

/// What a language is unless its own entry says otherwise.
const PLAIN: Language = Language {
    name: "",
    title: "",
    extensions: &[],
    has_bytecodes: false,
    syntax: None,
    program: "",
    prints_own_path: &[],
    variables: &[],
    flags_under_valgrind: &[],
    can_switch_counting_on: false,
    files: &[],
};

const PYTHON: Language = Language {
    name: "python",
    title: "Python",
    extensions: &["py"],
    has_bytecodes: true,
    syntax: Some(Syntax::Python),
    program: "python3",
    prints_own_path: &["-c", "import sys; print(sys.executable)"],
    // The order of a set of strings changes the work, so counts repeat only with one seed.
    variables: &[("PYTHONHASHSEED", "0")],
    can_switch_counting_on: true,
    files: workers![
        "python/main.py",
        "python/thetalab_worker/__init__.py",
        "python/thetalab_worker/accounting.py",
        "python/thetalab_worker/answer.py",
        "python/thetalab_worker/background.py",
        "python/thetalab_worker/bytecodes.py",
        "python/thetalab_worker/canonical.py",
        "python/thetalab_worker/errors.py",
        "python/thetalab_worker/event_loop.py",
        "python/thetalab_worker/forks.py",
        "python/thetalab_worker/functions.py",
        "python/thetalab_worker/instrumentation.py",
        "python/thetalab_worker/lazy.py",
        "python/thetalab_worker/loading.py",
        "python/thetalab_worker/marking.py",
        "python/thetalab_worker/memory.py",
        "python/thetalab_worker/meters.py",
        "python/thetalab_worker/operations.py",
        "python/thetalab_worker/places.py",
        "python/thetalab_worker/profiling.py",
        "python/thetalab_worker/randomness.py",
        "python/thetalab_worker/rejection.py",
        "python/thetalab_worker/sampling.py",
        "python/thetalab_worker/server.py",
        "python/thetalab_worker/shares.py",
        "python/thetalab_worker/snapshot.py",
        "python/thetalab_worker/stand_ins.py",
        "python/thetalab_worker/streams.py",
        "python/thetalab_worker/subject.py",
        "python/thetalab_worker/system.py",
        "python/thetalab_worker/tally.py",
        "python/thetalab_worker/timing.py",
        "python/thetalab_worker/trials.py",
        "python/thetalab_worker/values.py",
        "python/thetalab_worker/warm_up.py",
        "python/thetalab_worker/watch.py",
    ],
    ..PLAIN
};

const NODE: Language = Language {
    name: "node",
    title: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    syntax: Some(Syntax::JavaScript),
    program: "node",
    prints_own_path: &["--print", "process.execPath"],
    // Compiled code, and collections at chance moments, would make the counts wander.
    flags_under_valgrind: &[
        "--jitless",
        "--predictable",
        "--expose-gc",
        "--expose-internals",
        "--min-semi-space-size=256",
        "--max-semi-space-size=256",
        "--initial-old-space-size=1024",
        "--no-lazy-feedback-allocation",
        "--no-flush-bytecode",
    ],
    files: workers![
        "node/main.cjs",
        "node/answer.cjs",
        "node/background.cjs",
        "node/builtins.cjs",
        "node/call.cjs",
        "node/calling.cjs",
        "node/canonical.cjs",
        "node/errors.cjs",
        "node/forgetting.cjs",
        "node/heap.cjs",
        "node/inspector.cjs",
        "node/job.cjs",
        "node/lazy.cjs",
        "node/loading.cjs",
        "node/marking.cjs",
        "node/memory.cjs",
        "node/private_fields.cjs",
        "node/processes.cjs",
        "node/profiling.cjs",
        "node/rejection.cjs",
        "node/server.cjs",
        "node/sources.cjs",
        "node/stack.cjs",
        "node/streams.cjs",
        "node/timing.cjs",
        "node/trials.cjs",
        "node/values.cjs",
        "node/warm_up.cjs",
    ],
    ..PLAIN
};

/// A language whose functions can be measured.
#[derive(Debug)]
pub struct Language {
    /// Its flag, and its name in a plan.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// The endings by which its files are told from the names of modules.
    pub extensions: &'static [&'static str],
    /// Whether its worker can count bytecodes.
    pub has_bytecodes: bool,
    /// What the generators of built-in inputs are written in, if it can have those.
    pub syntax: Option<Syntax>,
    /// The usual interpreter, which is found on the `PATH`.
    program: &'static str,
    /// The arguments with which it prints the path of its own executable.
    prints_own_path: &'static [&'static str],
    /// The interpreter's environment variables, unless the user has set them.
    pub(super) variables: &'static [(&'static str, &'static str)],
    /// The interpreter's flags while instructions are counted.
    pub(super) flags_under_valgrind: &'static [&'static str],
    /// Whether its worker can tell valgrind when to count, on x86-64 Linux.
    pub(super) can_switch_counting_on: bool,
    /// The path and the text of each of the worker's files. The interpreter runs the first.
    files: &'static [(&'static str, &'static str)],
}

impl Language {
    /// The language of this name.
    pub fn find(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name == name)
    }

    /// The interpreter: the one that a variable like `THETALAB_PYTHON` names, or else the usual one.
    pub(super) fn program(&self) -> String {
        let chosen = env::var(format!("THETALAB_{}", self.name.to_uppercase()));
        chosen.ok().filter(|it| !it.is_empty()).unwrap_or_else(|| self.program.to_owned())
    }

    /// The interpreter's own executable. That on the `PATH` may be a version manager's script, which
    /// takes many seconds under valgrind.
    pub(super) fn executable(&self) -> io::Result<String> {
        if self.prints_own_path.is_empty() {
            return Ok(self.program());
        }
        let output = Command::new(self.program()).args(self.prints_own_path).output()?;
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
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
