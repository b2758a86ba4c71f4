//! Evidence that a program is unchanged, without which its stored rows are never used again.
//!
//! The evidence is a digest of each file that the program names or was seen to read, and of the
//! environment variables that it ran with.

pub(crate) mod files;
pub(crate) mod trace;

use std::collections::{BTreeMap, HashSet};
use std::env;

use thetalab_results::internal::Fingerprint;

use self::files::{Access, Usage};

/// Variables that tell one terminal, login or CI job from the next, and nothing of what a program does.
/// A name that ends in `_` stands for all that begin so.
const OF_THE_SESSION: [&str; 36] = [
    "_",
    "SHLVL",
    "PWD",
    "OLDPWD",
    "COLUMNS",
    "LINES",
    "TERM",
    "COLORTERM",
    "DISPLAY",
    "WINDOWID",
    "XAUTHORITY",
    "STY",
    "TMUX",
    "INVOCATION_ID",
    "JOURNAL_STREAM",
    "GPG_TTY",
    "PYTEST_CURRENT_TEST",
    "TERM_",
    "TMUX_",
    "SSH_",
    "XDG_SESSION_",
    "DBUS_",
    "VSCODE_",
    "ITERM_",
    "KITTY_",
    "WT_",
    "GNOME_TERMINAL_",
    "KONSOLE_",
    "WSL_",
    "SLURM_",
    "PBS_",
    "PARALLEL_",
    "GITHUB_",
    "RUNNER_",
    "ACTIONS_",
    "CI_",
];

/// Why stored rows of a program cannot be used, or nothing if it is as it was. `now` is the
/// fingerprint that a run would begin with today.
pub(crate) fn change(stored: Option<&Fingerprint>, now: &Fingerprint) -> Option<String> {
    let mut files = stored.iter().flat_map(|stored| &stored.files);
    if let Some((name, _)) = files.find(|&(name, digest)| files::digest(name) != *digest) {
        return Some(format!("{name} has changed"));
    }
    match stored {
        Some(stored) if stored.variables != now.variables => {
            Some("its environment variables or its secrets have changed".into())
        }
        Some(stored) if stored.is_whole => None,
        _ => Some("not all that it depends on could be seen".into()),
    }
}

/// The fingerprint of a program that has not run yet. `texts` are its lines with their secrets.
pub(crate) fn begin(texts: &[String], limits: String) -> Fingerprint {
    let is_of_the_session = |name: &str| {
        let is_prefix = |known: &str| known.len() > 1 && known.ends_with('_');
        OF_THE_SESSION.iter().any(|&it| name == it || (is_prefix(it) && name.starts_with(it)))
    };
    let kept = env::vars_os().filter(|(name, _)| !is_of_the_session(&name.to_string_lossy()));
    let all = format!("{:?} {texts:?}", BTreeMap::from_iter(kept));
    let variables = format!("{:08x}", crc32fast::hash(all.as_bytes()));
    Fingerprint { files: BTreeMap::new(), is_whole: true, variables, limits }
}

/// The files that the programs of a run write. They are no evidence, since the run changes them.
#[derive(Default)]
pub(crate) struct Outputs(HashSet<String>);

impl Outputs {
    /// Adds what a run has just used to its program's fingerprint.
    ///
    /// A file that changes during the first run that uses it is an output. Any later change is an
    /// edit, so the first digest of a file is the one that is kept.
    pub(crate) fn record(&mut self, usages: &[Usage], program: &mut Fingerprint) {
        let new = Vec::from_iter(usages.iter().filter(|it| !program.files.contains_key(&it.name)));
        let written =
            new.iter().filter(|usage| usage.access == Access::Write || usage.has_changed());
        self.0.extend(written.map(|usage| usage.name.clone()));
        for usage in new.into_iter().filter(|usage| !self.0.contains(&usage.name)) {
            if usage.is_evidence(usages) {
                program.files.insert(usage.name.clone(), files::digest(&usage.name));
            }
        }
    }
}
