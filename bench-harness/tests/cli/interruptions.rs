//! Kills, timeouts, closed pipes and full disks. The tests wait for events, never for a time.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::support::Lab;

/// At size 256, while the pipe `held` exists, the command and a job of its own hold it open.
const STALLS: &str = "echo {n} >> calls; if [ {n} = 256 ] && [ -p held ]; then exec 3> held; timeout 9999 sleep 9999 & sleep 9999; fi";

fn stalling<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["measure", STALLS, "--sizes", "16..1024:x2", "--repeats", "1", "--warmup", "0"], more]
        .concat()
}

/// Sends `signal` once the command stalls. Returns what was said when all its processes are gone.
fn interrupt(lab: &Lab, signal: &str) -> String {
    assert!(Command::new("mkfifo").arg(lab.path("held")).status().unwrap().success());
    std::fs::create_dir(lab.path("temporary")).unwrap();
    let mut command = lab.command(&stalling(&[]));
    let child =
        command.env("TMPDIR", lab.path("temporary")).stderr(Stdio::piped()).spawn().unwrap();
    let mut held = File::open(lab.path("held")).unwrap();
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    // The pipe ends only when no process is left that holds it.
    held.read_to_end(&mut Vec::new()).unwrap();
    std::fs::remove_file(lab.path("held")).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
}

#[test]
fn after_a_kill_no_child_is_left_and_the_same_command_resumes() {
    let lab = Lab::new();
    interrupt(&lab, "KILL");
    let rows = "thetalab-results/measure-1/results.csv";
    let finished = lab.read(rows);
    lab.write(rows, format!("{finished}measure,commands,torn in mid-wri"));

    let resumed =
        lab.command(&stalling(&[])).env("TMPDIR", lab.path("temporary")).output().unwrap();
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("4 rows kept"));
    assert!(lab.read(rows).starts_with(&finished) && !lab.read(rows).contains("torn"));
    assert_eq!(
        lab.read("calls").split_whitespace().collect::<Vec<_>>(),
        ["16", "32", "64", "128", "256", "256", "512", "1024"]
    );
}

#[test]
fn ctrl_c_says_where_the_rows_are_and_leaves_no_temporary_folder() {
    let lab = Lab::new();
    assert!(interrupt(&lab, "INT").contains("kept in thetalab-results/measure-1"));
    assert_eq!(std::fs::read_dir(lab.path("temporary")).unwrap().count(), 0);
}

#[test]
fn a_command_that_never_ends_is_a_lower_bound() {
    let lab = Lab::new();
    lab.refuses(
        3,
        &[
            "measure",
            "sleep 9999 & sleep 999{n}",
            "--sizes",
            "1,2",
            "--timeout",
            "100ms",
            "--out",
            "out",
        ],
        &["never finished"],
    );
    let results = thetalab_results::Results::load(&lab.path("out")).unwrap();
    let track = results.measurements("measure", "commands", &results.rows()[0].variant);
    assert_eq!(
        (results.rows().len(), track.lower_bounds(&thetalab_results::Metric::Seconds)),
        (1, vec![(1.0, 0.1)])
    );
}

#[test]
fn a_closed_pipe_ends_with_a_message() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Lab::new()
        .command(&["generate", "laser", "--size", "100000"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("closed"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_an_unwritable_folder_are_named() {
    let lab = Lab::new();
    lab.refuses(
        3,
        &["generate", "laser", "--size", "8", "--out", "/dev/full"],
        &["/dev/full", "space"],
    );
    lab.refuses(2, &["run", "laser", "--out", "/proc/report"], &["/proc/report"]);
}

#[test]
fn a_point_that_was_paused_is_measured_again() {
    let lab = Lab::new();
    assert!(Command::new("mkfifo").arg(lab.path("held")).status().unwrap().success());
    let mut child = lab.command(&stalling(&[])).stdout(Stdio::null()).spawn().unwrap();
    let _held = File::open(lab.path("held")).unwrap();
    std::fs::remove_file(lab.path("held")).unwrap();
    let pause = format!("kill -STOP {0}; kill -CONT {0}", child.id());
    assert!(Command::new("sh").args(["-c", &pause]).status().unwrap().success());
    assert!(child.wait().unwrap().success());
    assert_eq!(lab.read("calls").replace('\n', " "), "16 32 64 128 256 256 512 1024 ");
    assert_eq!(lab.read("thetalab-results/measure-1/results.csv").matches(",ok,").count(), 7);
}

#[test]
fn a_setup_that_never_ends_is_stopped_and_is_no_lower_bound() {
    let measure =
        ["measure", "true {n}", "--setup", "sleep 9999", "--sizes", "1", "--timeout", "100ms"];
    Lab::new().refuses(3, &measure, &["timed out", "its setup", "That size is not fitted"]);
}
