//! `measure`. Verdicts here rest on counts that the commands report, never on the clock.

use serde_json::Value;

use crate::support::Lab;

const SIZES: [&str; 4] = ["--sizes", "16..8192:x2", "--repeats", "1"];
const QUADRATIC: &str = "echo operations=$(({n} * {n} + 5 * {n}))";

fn measure<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["measure"], arguments, &SIZES].concat()
}

#[test]
fn a_reported_count_decides_the_claim_and_the_exit_code() {
    let lab = Lab::new();
    let answer = lab.json(&measure(&[QUADRATIC, "--count", "--time", "n^2"]));
    assert_eq!(answer["time"]["verdict"], "confirmed");
    assert_eq!(answer["space"]["verdict"], Value::Null);
    lab.refuses(1, &measure(&[QUADRATIC, "--count", "--time", "O(n log n)"]), &["refuted"]);
}

#[test]
fn strict_fails_what_is_inconclusive() {
    let lab = Lab::new();
    let two_sizes = ["measure", QUADRATIC, "--count", "--time", "n^2", "--sizes", "10,20"];
    assert_eq!(lab.json(&two_sizes)["time"]["verdict"], "inconclusive");
    lab.refuses(1, &[&two_sizes[..], &["--strict"]].concat(), &["inconclusive"]);
}

#[test]
fn a_failing_command_is_reported_with_its_stderr_and_not_fitted() {
    let command =
        format!("[ {{n}} -lt 8192 ] || {{ echo out of widgets >&2; exit 7; }}; {QUADRATIC}");
    let ended = Lab::new().run(&measure(&[&command, "-n", "job", "--count", "--time", "n^2"]));
    assert_eq!(ended.code, Some(2));
    assert!(
        ended.stderr.contains(": out of widgets") && !ended.stdout.contains("confirmed"),
        "{ended:?}"
    );
}

#[test]
fn setup_runs_before_each_measurement_and_outputs_are_compared() {
    let lab = Lab::new();
    let setup = ["--setup", "seq {n} > input", "--same-output"];
    lab.text(&measure(&[&["cat input", "seq {n}"], &setup[..]].concat()));
    lab.refuses(
        1,
        &measure(&[&["cat input", "seq {n} | head -100", "--out", "two"], &setup[..]].concat()),
        &["size 128", "Line 101 is:", "cat input: '101'", "no majority"],
    );
    assert_eq!(lab.read("two/failures/input-input").lines().count(), 128);
    let three = ["seq {n} | head -100", "cat input", "seq {n}"];
    let blame = "head -100 gave a wrong answer at size 128";
    lab.refuses(1, &measure(&[&three[..], &setup[..]].concat()), &[blame, "Line 101 is:"]);
    lab.refuses(2, &measure(&["true", "--setup", "exit {n}"]), &["its setup"]);
}

#[test]
fn mistakes_cost_no_measuring() {
    let lab = Lab::new();
    lab.refuses(2, &measure(&["true"]), &["{n}"]);
    lab.refuses(2, &measure(&["a {n}", "a {n}"]), &["--name"]);
    lab.refuses(2, &measure(&["a {n}", "--time", "n^^2"]), &["n^^2"]);
    lab.refuses(2, &["measure", "a {n}", "--shard", "1/2"], &["--sizes"]);
    assert!(!lab.path("thetalab-results").exists());
}

#[test]
fn a_name_stays_text_in_every_file() {
    let lab = Lab::new();
    let name = "=1+1<b>&\"";
    lab.text(&measure(&[QUADRATIC, "--name", name, "--count", "--time", "n^2", "--out", "out"]));
    assert!(lab.read("out/results.csv").contains(r#","'=1+1<b>&""","#));
    let plots =
        std::fs::read_dir(lab.path("out/plots")).unwrap().map(|entry| entry.unwrap().path());
    let svgs = plots.filter(|path| path.extension().is_some_and(|extension| extension == "svg"));
    for path in svgs.chain([lab.path("out/index.html")]) {
        assert!(!std::fs::read_to_string(&path).unwrap().contains("1+1<b>"), "{path:?}");
    }
    assert!(lab.text(&["report", "out"]).contains("confirmed"));
}

#[cfg(target_os = "linux")]
#[test]
fn peak_memory_is_the_commands_own() {
    let lab = Lab::new();
    let fill = "dd if=/dev/zero of=/dev/null count=1 bs={n}M";
    lab.text(&["measure", fill, "--sizes", "1,64", "--repeats", "1", "--out", "out"]);
    let results = thetalab_results::Results::load(&lab.path("out")).unwrap();
    let mebibytes: Vec<_> =
        results.rows().iter().map(|row| row.reading.resident_bytes.unwrap() >> 20).collect();
    assert!(matches!(mebibytes[..], [1..=5, 64..=69]), "{mebibytes:?}");
}

#[test]
fn help_shows_the_placeholder_as_it_is_typed() {
    let help = Lab::new().text(&["measure", "--help"]);
    assert!(help.contains("'python3 dedupe.py {n}'") && help.contains("in which {n}"), "{help}");
}

#[test]
fn a_command_that_shows_no_work_has_its_stderr_shown() {
    let (lab, idle) = (Lab::new(), "no-such-program {n}; echo operations=0");
    let answer = lab.json(&measure(&[idle, "-n", "job", "--count"]));
    assert!(answer["notices"][0].as_str().unwrap().contains("no-such-program"), "{answer}");
    let chatty = format!("echo working >&2; {QUADRATIC}");
    assert_eq!(lab.json(&measure(&[&chatty, "--count"]))["notices"], serde_json::json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_cap_counts_shared_pages_once_and_holds_any_program() {
    let lab = Lab::new();
    let capped = |command, cap| {
        [
            "measure",
            command,
            "--sizes",
            "1",
            "--repeats",
            "1",
            "--warmup",
            "0",
            "--memory-limit",
            cap,
        ]
    };
    // Each subshell shares the 8 MB of `x`. The sleep only gives the cap a chance to strike.
    let forks = "x=$(printf %8000000s {n}); for i in $(seq 24); do (sleep 1; :) & done; wait";
    lab.text(&capped(forks, "100MiB"));
    // The kernel cuts this name in the middle of a letter.
    std::os::unix::fs::symlink("/bin/sh", lab.path("сортировка")).unwrap();
    let hoards = "./сортировка -c 'x=$(printf %40000000s {n}); sleep 9999; :'";
    lab.refuses(3, &capped(hoards, "20MiB"), &["ran out of memory"]);
}

#[test]
fn counts_get_their_formula_and_a_prediction_and_flat_memory_no_word() {
    let lab = Lab::new();
    let arguments = measure(&[QUADRATIC, "--count", "--time", "n^2", "--predict", "1e6"]);
    let time = &lab.json(&arguments)["time"];
    assert_eq!(
        (&time["metric"], &time["model"]["formula"]),
        (&"operations".into(), &"n² + 5 · n".into())
    );
    assert!((time["predictions"][0]["value"].as_f64().unwrap() / 1.000_005e12 - 1.0).abs() < 1e-9);
    let text = lab.text(&arguments);
    assert!(text.contains("At 1,000,000: ") && !text.contains("space"), "{text}");
}

#[test]
fn a_search_settles_a_counted_claim() {
    let answer =
        Lab::new().json(&["measure", QUADRATIC, "--count", "--time", "n^2", "--budget", "1h"]);
    assert_eq!(answer["time"]["verdict"], "confirmed");
}
