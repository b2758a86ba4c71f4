//! Runs a program under valgrind's callgrind, so that it does the same work every time.

pub(crate) mod dumps;

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use thetalab_growth::internal::callgrind;

use crate::fingerprint::files;
use crate::subject::Launcher;

/// Callgrind, since the quicker cachegrind counts a parent's work again in each fork, and forgets
/// what came before an exec. Writing the counts out before either keeps them right.
const OPTIONS: [&str; 8] = [
    "--trace-children=yes",
    "--dump-before=fork",
    "--dump-before=vfork",
    "--dump-before=posix_spawn*",
    "--dump-before=pidfd_spawn*",
    "--dump-before=execve",
    "--dump-before=execveat",
    "--dump-before=fexecve",
];

/// The C function that a worker calls just before and just after the call that is counted.
const MARK: &str = "getppid";

/// What runtimes offer to do the same work on every run and at every size. A user's own setting is kept.
const REPEATABLE: [(&str, &str); 4] = [
    ("GLIBC_TUNABLES", callgrind::GLIBC_TUNABLES),
    ("PYTHONHASHSEED", "0"),
    ("PERL_HASH_SEED", "0"),
    // On one processor Java picks its serial collector, unless the user's own flag names another.
    ("JAVA_TOOL_OPTIONS", "-Xbatch -XX:ActiveProcessorCount=1 -XX:-UsePerfData"),
];

pub(crate) fn is_installed() -> bool {
    let mut version = Command::new("valgrind");
    version.args([callgrind::OPTIONS[0], "--version"]).stdout(Stdio::null());
    version.status().is_ok_and(|status| status.success())
}

/// Valgrind, set to write its files to `scratch`. If `is_marked`, it also writes them at each mark.
/// If it `starts_off`, it counts only where the program switches counting on, and is far quicker elsewhere.
pub(crate) fn launcher(scratch: &Path, is_marked: bool, starts_off: bool) -> io::Result<Launcher> {
    // In the name of a file, valgrind reads a percent sign as the start of a placeholder.
    let folder = scratch.display().to_string().replace('%', "%%");
    let mut arguments =
        Vec::from_iter(callgrind::OPTIONS.iter().chain(&OPTIONS).map(OsString::from));
    arguments.push(format!("--callgrind-out-file={folder}/{}.%p", dumps::COUNTS).into());
    arguments.push(format!("--log-file={folder}/{}.%p", dumps::LOG).into());
    arguments.extend(is_marked.then(|| format!("--dump-before={MARK}").into()));
    arguments.extend(starts_off.then(|| "--instr-atstart=no".into()));
    let unset = REPEATABLE.into_iter().filter(|(name, _)| env::var_os(name).is_none());
    let mut variables = Vec::from_iter(unset.map(|(name, value)| (name, value.into())));
    variables.extend(path_with_predictable_node(scratch)?.map(|path| ("PATH", path)));
    Ok(Launcher { program: "valgrind", arguments, variables, starts_off })
}

/// Node takes `--predictable` on its command line only, so a script of its name goes first on the path.
fn path_with_predictable_node(scratch: &Path) -> io::Result<Option<OsString>> {
    let node = files::find("node").and_then(|path| path.to_str().map(String::from));
    let Some(node) = node.as_deref().and_then(|node| shlex::try_quote(node).ok()) else {
        return Ok(None);
    };
    let script = scratch.join("node");
    fs::write(&script, format!("#!/bin/sh\nexec {node} --predictable \"$@\"\n"))?;
    #[cfg(unix)]
    fs::set_permissions(&script, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = std::iter::once(scratch.to_owned()).chain(env::split_paths(&path));
    env::join_paths(folders).map(Some).map_err(io::Error::other)
}
