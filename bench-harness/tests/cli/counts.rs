//! With no flag, counts decide a claim about time. The clock gets one repeat at small sizes, and each
//! test has a verdict that no timing can change.

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::{Lab, has};

const PYTHON: &str = "
def tidy(values):
    return [str(value).strip() for value in values for _ in range(20)]

def pairs(values):
    found = 0
    for one in values:
        for other in values:
            found += one == other
    return found

def report(n):
    return len(tidy(range(n))) + pairs(range(n))
";

const SIZES: [&str; 6] = ["--sizes", "4..128:x2", "--repeats", "1", "--budget", "1h"];

fn with_broken_valgrind(lab: &Lab, arguments: &[&str]) -> Value {
    search_with_broken_valgrind(lab, &[arguments, &SIZES].concat())
}

/// Measures against `O(n log n)`, with a `valgrind` first on the path that fails as the real one does
/// at an instruction that it lacks.
fn search_with_broken_valgrind(lab: &Lab, arguments: &[&str]) -> Value {
    lab.write("valgrind", "#!/bin/sh\necho 'unhandled instruction' >&2\nexit 1\n");
    std::fs::set_permissions(lab.path("valgrind"), PermissionsExt::from_mode(0o755)).unwrap();
    let claim = ["--time", "O(n log n)", "--json"];
    let mut command = lab.command(&[&["measure"], arguments, &claim].concat());
    let path = command.get_envs().find_map(|(name, value)| value.filter(|_| name == "PATH"));
    let path = format!("{}:{}", lab.path("").display(), path.unwrap().display());
    let output = command.env("PATH", path).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn bytecodes_refute_where_valgrind_fails_and_name_the_line() {
    if !has(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("job.py", PYTHON);
    let answer = with_broken_valgrind(&lab, &["--python", "job.py:report", "--out", "out"]);
    let (time, culprit) = (&answer["time"], &answer["blame"][0]);
    assert_eq!((&time["verdict"], &time["metric"]), (&"refuted".into(), &"bytecodes".into()));
    assert_eq!((&culprit["function"], &culprit["line"]), (&"pairs".into(), &9.into()));
    assert_eq!(answer["clock"]["metric"], "seconds");
    let notices = answer["notices"].as_array().unwrap();
    assert!(
        matches!(&notices[..], [only] if only.as_str().unwrap().contains("unhandled instruction"))
    );

    let again = lab.run(&["fit", "out", "--claim", "O(n)", "--json"]);
    assert!(again.code == Some(1) && again.stdout.contains("bytecodes"), "{again:?}");
}

#[test]
fn a_resumed_run_counts_the_sizes_that_it_lacks() {
    if !has(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("job.py", PYTHON);
    let arguments = ["--python", "job.py:report", "--out", "out"];
    let counted = || {
        lab.read("out/results.csv")
            .lines()
            .filter(|it| it.split(',').any(|cell| cell == "bytecodes"))
            .count()
    };
    let (whole, sizes) = (with_broken_valgrind(&lab, &arguments), counted());
    let rows = lab.read("out/results.csv");
    lab.write("out/results.csv", rows.split_inclusive('\n').take(7).collect::<String>());
    assert_eq!(counted(), sizes - 1);

    let resumed = with_broken_valgrind(&lab, &arguments);
    assert_eq!((counted(), &resumed["time"]["reason"]), (sizes, &whole["time"]["reason"]));
}

#[test]
fn one_more_size_is_counted_below_a_limit_of_the_program() {
    if !has(&["python3"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("job.py", "def limited(n):\n    assert n < 100\n    return [-k for k in range(n)]\n");
    let arguments =
        ["--python", "job.py:limited", "--repeats", "1", "--budget", "1h", "--out", "out"];
    search_with_broken_valgrind(&lab, &arguments);
    let rows = lab.read("out/results.csv");
    let counted = rows.lines().filter(|row| row.ends_with(",bytecodes") && row.contains(",ok,"));
    let sizes = Vec::from_iter(counted.filter_map(|row| row.split(',').nth(3)));
    assert_eq!(sizes, ["2", "4", "8", "16", "32", "64", "96"]);
}

#[test]
fn the_clock_flag_counts_nothing() {
    let lab = Lab::new();
    let answer = with_broken_valgrind(&lab, &["true {n}", "--clock", "--out", "out"]);
    assert_eq!(answer["time"]["metric"], "seconds");
    assert!(!lab.read("out/results.csv").contains("instructions"));
}

#[test]
fn instructions_refute_a_command_by_default() {
    if !has(&["valgrind"]) {
        return;
    }
    let square = "i=0; while [ $i -lt $(({n} * {n} / 8)) ]; do i=$((i + 1)); done";
    let arguments = [&["measure", square, "--time", "O(n log n)", "--json"], &SIZES[..]].concat();
    let ended = Lab::new().run(&arguments);
    let time = &serde_json::from_str::<Value>(&ended.stdout).unwrap()["time"];
    assert_eq!((ended.code, &time["metric"]), (Some(1), &"instructions".into()), "{ended:?}");
    assert_eq!(time["best_fit"], "n²");
}

#[test]
fn javascript_functions_are_compared_by_value() {
    if !has(&["node"]) {
        return;
    }
    let lab = Lab::new();
    lab.write(
        "job.mjs",
        "export const plain = n => Array.from({ length: n }, (_, k) => k);
        export async function* lazy(n) { for (let k = 0; k < n; k++) yield k; }
        export const short = n => plain(n - 1);",
    );
    let flags =
        ["measure", "--same-output", "--sizes", "5", "--repeats", "1", "--clock", "--time", "n"];
    let with = |other| [&flags[..], &["--node", "job.mjs:plain", "--node", other]].concat();
    lab.text(&with("job.mjs:lazy"));
    assert_eq!(lab.run(&with("job.mjs:short")).code, Some(1));
}

#[test]
fn a_claim_can_be_added_to_a_folder_and_taken_away() {
    let lab = Lab::new();
    let plain = [&["measure", "true {n}", "--out", "out"], &SIZES[..]].concat();
    with_broken_valgrind(&lab, &["true {n}", "--out", "out", "--clock"]);
    with_broken_valgrind(&lab, &["true {n}", "--out", "out"]);
    assert!(lab.read("out/results.csv").contains("metric_instructions"));
    lab.text(&plain);
    lab.text(&["report", "out"]);
}
