//! Counts the instructions of a command and its children, under valgrind.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use thetalab_results::{FunctionCost, Probe, Reading, ShellCommand, Status};

use super::callgrind::CallGraph;
use super::message::ProbeRequest;
use super::shell;
use crate::named_files;

/// Callgrind, since the quicker cachegrind counts a parent's work again in each fork, and forgets
/// what came before an exec. Writing the counts out before either keeps them right.
const OPTIONS: [&str; 12] = [
    "--tool=callgrind",
    "--quiet",
    "--vgdb=no",
    "--trace-children=yes",
    "--compress-pos=no",
    "--dump-before=fork",
    "--dump-before=vfork",
    "--dump-before=posix_spawn*",
    "--dump-before=execve",
    "--dump-before=execveat",
    "--dump-before=fexecve",
    "--separate-recs=2",
];

/// What runtimes offer to do the same work on every run and at every size. A user's own setting is kept.
const REPEATABLE: [(&str, &str); 4] = [
    // Valgrind counts each byte of a `rep stosb` or `rep movsb`, which glibc turns to above 2 KiB.
    // Clearing or copying a byte would get thirty times dearer at that size.
    (
        "GLIBC_TUNABLES",
        "glibc.cpu.x86_rep_stosb_threshold=0xffffffffff:glibc.cpu.x86_rep_movsb_threshold=0xffffffffff",
    ),
    ("PYTHONHASHSEED", "0"),
    ("PERL_HASH_SEED", "0"),
    ("JAVA_TOOL_OPTIONS", "-Xbatch -XX:+UseSerialGC -XX:-UsePerfData"),
];

const ILLEGAL_INSTRUCTION: &str = "has an instruction that valgrind cannot run, most likely AVX-512. \
    Build it for an older processor (-march=x86-64-v3 or -C target-cpu=x86-64-v3, not native), or \
    use --seconds or --count";

pub(crate) fn is_installed() -> bool {
    let mut version = Command::new("valgrind");
    version.arg("--version").stdout(Stdio::null()).status().is_ok_and(|status| status.success())
}

pub(super) fn run(request: &ProbeRequest) -> io::Result<(Reading, Vec<FunctionCost>)> {
    let ProbeRequest { command, size, seed, scratch, .. } = request;
    let line = ShellCommand::fill(&command.template, *size, *seed);
    let mut valgrind = Command::new("valgrind");
    valgrind.args(OPTIONS);
    valgrind.arg(format!("--callgrind-out-file={}/counts.%p", scratch.display()));
    valgrind.arg(format!("--log-file={}/log.%p", scratch.display()));
    valgrind.args(["/bin/sh", "-c", &line]);
    valgrind.envs(REPEATABLE.into_iter().filter(|(name, _)| env::var_os(name).is_none()));
    make_node_predictable(&mut valgrind, scratch)?;
    let mut reading = shell::measure(valgrind, &line, command, None)?;

    let (mut graph, mut log) = (CallGraph::default(), String::new());
    for entry in fs::read_dir(scratch)? {
        let path = entry?.path();
        let text = || fs::read(&path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        match path.file_name().and_then(|name| name.to_str()?.split('.').next()) {
            Some("counts") => graph.add(&text()?),
            Some("log") => log += &text()?,
            _ => {}
        }
    }
    // The command may hide such a failure, as `./job; true` does.
    let fault = if log.contains("(SIGILL)") {
        Some(ILLEGAL_INSTRUCTION.to_owned())
    } else {
        let complaint = log.lines().find(|line| line.contains("Valgrind: "));
        complaint.map(|line| format!("cannot be run by this valgrind; try a newer one: {line}"))
    };
    if let Some(fault) = fault {
        reading = Reading::ended(Status::Failed, format!("`{line}` {fault}"));
    } else if reading.status == Status::Ok {
        // The time and memory were valgrind's.
        (reading.seconds, reading.resident_bytes) = (None, None);
        reading.metrics.insert(Probe::INSTRUCTIONS.to_owned(), graph.total() as f64);
    }
    Ok((reading, graph.functions()))
}

/// Node takes `--predictable` on its command line only, so a script of its name goes first on the path.
fn make_node_predictable(command: &mut Command, scratch: &Path) -> io::Result<()> {
    let node = named_files::find("node").and_then(|path| path.to_str().map(String::from));
    let Some(node) = node.as_deref().and_then(|node| shlex::try_quote(node).ok()) else {
        return Ok(());
    };
    let script = scratch.join("node");
    fs::write(&script, format!("#!/bin/sh\nexec {node} --predictable \"$@\"\n"))?;
    #[cfg(unix)]
    fs::set_permissions(&script, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = std::iter::once(scratch.to_owned()).chain(env::split_paths(&path));
    command.env("PATH", env::join_paths(folders).map_err(io::Error::other)?);
    Ok(())
}
