//! What is measured is the user's work as it is today, and a failure is never a pass. The commands
//! report counts, or wait for far longer than any machine takes, so no verdict rests on the clock.

use serde_json::Value;

use crate::support::{Lab, has};

const COUNTED: [&str; 5] = ["--count", "--sizes", "16..512:x2", "--repeats", "1"];
const LINEAR: &str = "echo operations=$1\n";
const QUADRATIC: &str = "echo operations=$(($1 * $1))\n";

/// Measures counts against `O(n)`.
fn measure<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["measure"], arguments, &COUNTED, &["--time", "O(n)"]].concat()
}

/// The names of the files in a folder, at any depth, that hold a text.
fn files_with(folder: &std::path::Path, text: &str) -> Vec<String> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| match std::fs::read(&path) {
        Ok(bytes) if String::from_utf8_lossy(&bytes).contains(text) => {
            vec![path.display().to_string()]
        }
        Ok(_) => Vec::new(),
        Err(_) => files_with(&path, text),
    });
    found.collect()
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_in_the_background_is_waited_for() {
    let lab = Lab::new();
    // The job reports only once the shell has gone, and has left the shell's session too.
    lab.write(
        "job.sh",
        "while kill -0 $2 2>/dev/null; do sleep 0.01; done; sleep 0.6; echo $1 >> done",
    );
    lab.text(&[
        "measure",
        "setsid sh job.sh {n} $$ &",
        "--sizes",
        "7",
        "--repeats",
        "1",
        "--warmup",
        "0",
    ]);
    assert_eq!(lab.read("done"), "7\n");
    lab.refuses(2, &measure(&["(exit 4) & wait; echo operations={n}"]), &["background"]);
    lab.write("orphan.sh", "(while kill -0 $$ 2>/dev/null; do sleep 0.01; done; exit 4) &");
    lab.refuses(2, &measure(&["sh orphan.sh; echo operations={n}"]), &["background"]);
    let endless =
        ["measure", "sleep 9999 & true {n}", "--sizes", "1", "--timeout", "4s", "--warmup", "0"];
    lab.refuses(3, &endless, &["in the background had not"]);
}

#[test]
fn a_stage_of_a_pipe_that_fails_is_a_failure() {
    let lab = Lab::new();
    lab.refuses(2, &measure(&["./absent {n} | echo operations={n}"]), &["`./absent 16`", "127"]);
    lab.text(&measure(&["yes | head -{n} | grep x | echo operations={n}"]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_is_measured_again_once_any_file_that_it_reads_has_changed() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("sub")).unwrap();
    lab.write("sub/job.sh", ". ./cost.sh; [ $1 -lt 512 ] || . ./late.sh");
    lab.write("sub/cost.sh", LINEAR);
    lab.write("sub/late.sh", "");
    let again = measure(&["cd sub && sh job.sh {n}", "--out", "out"]);
    lab.text(&again);
    assert!(lab.run(&again).stderr.contains("nothing is measured"));

    // This one is read at the largest size only.
    lab.write("sub/late.sh", "true");
    lab.refuses(0, &again, &["sub/late.sh has changed"]);
    let rows = lab.read("out/results.csv");
    lab.write("sub/cost.sh", QUADRATIC);
    lab.refuses(1, &again, &["sub/cost.sh has changed", "refuted"]);
    assert_eq!(lab.read("out/earlier/2/results.csv"), rows);
    lab.text(&["report", "out/earlier/2"]);
}

#[test]
fn a_program_is_measured_again_in_another_environment() {
    let lab = Lab::new();
    let again = measure(&["echo operations=$(({n} * ${SQUARE:+{n} *} 1))", "--out", "out"]);
    lab.text(&again);
    let status = lab.command(&again).env("SQUARE", "1").output().unwrap().status;
    assert_eq!(status.code(), Some(1));
}

#[test]
fn rows_whose_files_were_not_followed_are_never_used_again() {
    let lab = Lab::new();
    let arguments = measure(&["echo operations={n}", "--out", "out", "--no-resume"]);
    lab.text(&arguments);
    assert!(lab.run(&arguments).stderr.contains("is measured again"));
}

#[test]
fn a_stored_failure_is_not_replayed() {
    let lab = Lab::new();
    // The command writes this file, so it is no evidence of a change.
    let flaky = "echo >> runs; [ $(wc -l < runs) != 4 ] && echo operations={n}";
    let again = measure(&[flaky, "--out", "out"]);
    lab.refuses(2, &again, &["failed"]);
    lab.refuses(0, &again, &["failed last time"]);
}

#[test]
fn a_timeout_far_above_the_claim_refutes_it() {
    let lab = Lab::new();
    let stalls = "[ {n} != 513 ] || sleep 9999; echo seconds={n}e-6";
    let flags = ["--seconds", "--sizes", "64,128,256,512,513", "--timeout", "4s", "--repeats", "1"];
    let ended =
        lab.run(&[&["measure", stalls, "--time", "O(n)", "--out", "out"], &flags[..]].concat());
    assert!(ended.stderr.contains("timed out at size 513"), "{ended:?}");
    // How far above it is depends on the machine, so the verdicts are those of rows with known times.
    let with_wall_seconds = |seconds: &str| {
        let rows = lab.read("out/results.csv");
        let header = Vec::from_iter(rows.lines().next().unwrap().split(',').rev());
        let from_end = header.iter().position(|&name| name == "wall_seconds").unwrap();
        let edit = |line: &str| {
            let mut cells = Vec::from_iter(line.split(',').rev());
            cells[from_end] = if line.contains(",ok,") { seconds } else { cells[from_end] };
            Vec::from_iter(cells.into_iter().rev()).join(",") + "\n"
        };
        lab.write("out/results.csv", String::from_iter(rows.lines().map(edit)));
    };
    with_wall_seconds("0.002");
    lab.refuses(1, &["report", "out"], &["refuted"]);
    lab.text(&["fit", "out", "--claim", "Omega(n)"]);
    with_wall_seconds("3");
    assert!(lab.text(&["report", "out"]).contains("1 confirmed"));
}

#[test]
fn a_crash_above_the_searched_sizes_keeps_them_and_is_told_once() {
    let lab = Lab::new();
    lab.write("job.sh", "[ $1 -lt 3000 ] || { yes '  in walk' | head -999 >&2; echo 'too deep' >&2; exit 1; }; echo operations=$1");
    let search =
        ["measure", "sh job.sh {n}", "--count", "--time", "n", "--budget", "1h", "--repeats", "1"];
    let ended = lab.run(&search);
    assert!(ended.code == Some(0) && ended.stdout.contains("is confirmed"), "{ended:?}");
    let words = Vec::from_iter(ended.stdout.split_whitespace()).join(" ");
    assert!(words.contains("where it failed: too deep."), "{ended:?}");
    assert_eq!(ended.stderr.matches("in walk").count(), 1, "{ended:?}");
    lab.refuses(2, &[&search[..], &["--strict"]].concat(), &["--strict"]);
}

#[test]
fn a_parameter_stays_text_or_is_refused() {
    let lab = Lab::new();
    let with_word = |command| measure(&[command, "--param", "word=$(touch ran)"]);
    lab.text(&with_word("x=\"$(echo {word})\"; echo \"$x\" > said; echo operations={n}"));
    assert_eq!(lab.read("said"), "$(touch ran)\n");
    lab.refuses(2, &with_word("sh -c 'echo {word}'; echo operations={n}"), &["{word}", "as code"]);
    assert!(!lab.path("ran").exists());
}

#[test]
fn no_secret_and_no_unshown_stderr_reaches_the_folder() {
    let lab = Lab::new();
    lab.write(
        "job.sh",
        "echo $API_TOKEN $2 $DB_PASSWORD > got; cat got; echo chatter >&2; echo operations=$1",
    );
    lab.write("fails.sh", "cat got >&2; exit 1");
    let commands = [
        "API_TOKEN=hunter2 sh job.sh {n} db://me:swordfish@host",
        "echo operations={n}",
        "sh fails.sh {n}",
    ];
    let arguments = measure(&[&commands[..], &["--same-output", "--out", "out"]].concat());
    let output = lab.command(&arguments).env("DB_PASSWORD", "letmein").output().unwrap();
    assert_eq!(lab.read("got"), "hunter2 db://me:swordfish@host letmein\n");
    assert!(lab.read("out/failures/output-1.txt").contains("db://me:***2***@host"));
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    for text in ["hunter2", "swordfish", "letmein", "chatter"] {
        assert!(files_with(&lab.path("out"), text).is_empty() && !said.contains(text), "{text}");
    }
}

#[test]
fn a_secret_in_the_name_of_a_file_is_not_stored() {
    let lab = Lab::new();
    lab.write("hunter2.txt", "");
    lab.write("job.sh", "cat $API_TOKEN.txt; echo operations=$1");
    lab.text(&measure(&["API_TOKEN=hunter2 sh job.sh {n}", "--out", "out"]));
    assert_eq!(files_with(&lab.path("out"), "hunter2"), [""; 0]);
}

#[test]
fn fit_judges_a_folder_or_its_rows_as_measure_would() {
    let lab = Lab::new();
    lab.write("cost.sh", QUADRATIC);
    lab.refuses(1, &measure(&["sh cost.sh {n}", "--out", "out"]), &["refuted"]);
    lab.write("copy.csv", lab.read("out/results.csv"));
    lab.write("saved.csv", format!("My run\r\n{}", lab.read("copy.csv").replace(',', ";")));
    for source in ["out", "out/results.csv", "copy.csv", "saved.csv"] {
        let answer = lab.json(&["fit", source, "--claim", "n^2", "--strict"]);
        assert_eq!(answer["metric"], "operations", "{source}");
        // The shell's memory does not grow, so there is no work to judge.
        let space = lab.json(&["fit", source, "--claim", "O(n)", "--value", "space"]);
        assert_eq!(space["verdict"], "inconclusive", "{source}");
    }
}

#[test]
fn a_huge_grid_is_measured_only_as_far_as_it_must_be() {
    let lab = Lab::new();
    let grid =
        ["--sizes", "1..1000:+1", "--param", "m=1..1000:+1", "--warmup", "0", "--out", "out"];
    let fails = "cat in-{n}-{m}";
    lab.refuses(2, &[&["measure", fails, "--time", "nm"], &grid[..]].concat(), &["in-1-2"]);
    assert!(lab.read("out/results.csv").lines().count() < 9);
}

#[test]
fn a_python_function_is_counted_alone_and_from_a_fresh_state() {
    let Some(lab) = has(&["python3", "valgrind"]).then(Lab::new) else { return };
    let job = "MEMO = {}\ndef pairs(n):\n    if n not in MEMO:\n        MEMO[n] = None\n        yield from (0 for _ in range(n) for _ in range(n))\n";
    lab.write("job.py", job);
    let flags =
        ["--python", "job.py:pairs", "--instructions", "--sizes", "10..160:x2", "--jobs", "1"];
    let answer: Value = lab.json(&[&["measure", "--time", "n^2"], &flags[..]].concat());
    assert_eq!(
        (&answer["time"]["verdict"], &answer["time"]["metric"]),
        (&"confirmed".into(), &"instructions".into())
    );
}

#[test]
fn a_secret_is_masked_as_a_parameter_and_in_a_programs_own_words() {
    let lab = Lab::new();
    lab.write("job.sh", "echo cannot reach db://app:swordfish@db >&2; exit 1");
    let flags = ["sh job.sh {n} {api_token}", "--param", "api_token=hunter2", "--out", "out"];
    assert_eq!(lab.run(&measure(&flags)).code, Some(2));
    assert!(!files_with(&lab.path("out"), "cannot reach").is_empty());
    assert_eq!(["hunter2", "swordfish"].map(|it| files_with(&lab.path("out"), it).len()), [0, 0]);
}
