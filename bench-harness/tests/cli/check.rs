//! `check`, on the plain solvers in `examples/` and on commands that fail in other ways.

use serde_json::{Value, json};

use crate::support::{Lab, has};

const SOLVERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/check/solvers.py");
const PARITY: &str = "read n m < {file}; [ $((n%2 + m%2)) = 0 ] && echo loss || echo win";

fn solver(problem: &str, kind: &str) -> String {
    format!("python3 -S '{SOLVERS}' {problem} {kind} {{file}}")
}

/// The counterexample of a check that must fail, and the text of its first file.
fn counterexample(lab: &Lab, arguments: &[&str]) -> (Value, String) {
    let ended = lab.run(&[&["check"], arguments, &["--json"]].concat());
    assert_eq!(ended.code, Some(1), "{ended:?}");
    let found = serde_json::from_str::<Value>(&ended.stdout).unwrap()["counterexample"].take();
    let input = lab.read(found["file"].as_str().unwrap());
    (found, input)
}

#[test]
fn a_right_solver_passes_and_a_flawed_one_gets_a_tiny_counterexample() {
    let Some(lab) = has(&["python3"]).then(Lab::new) else { return };
    for (problem, most_lines) in [
        ("laser", 5),
        ("subset-sum", 3),
        ("rocks", 1),
        ("coin-games", 5),
        ("polyomino", 2),
        ("fractal-matrix", 3),
    ] {
        let answer = lab.json(&["check", problem, &solver(problem, "right"), "--cases", "25"]);
        assert_eq!(answer, json!({"passed": true, "cases": 25, "counterexample": null}));
        let (found, input) = counterexample(&lab, &[problem, &solver(problem, "flawed")]);
        assert!(input.lines().count() <= most_lines, "{problem}: {input}");
        assert!(found["got"].is_string() && found["got"] != found["expected"], "{found}");
    }
}

#[test]
fn a_crash_and_a_hang_are_failures_with_their_least_input() {
    let lab = Lab::new();
    let from_five = |act| {
        format!(
            "read n m < {{file}}; [ $n -lt 5 ] || {act}; [ $((n%2 + m%2)) = 0 ] && echo Loss || echo WIN"
        )
    };
    let (found, input) = counterexample(&lab, &["rocks", &from_five("{ echo oops >&2; exit 7; }")]);
    assert_eq!(
        (&*input, &found["expected"], &found["got"]),
        ("5 0\n", &json!("win"), &json!(null))
    );
    assert!(found["detail"].as_str().unwrap().contains("oops"), "{found}");
    let (found, input) = counterexample(&lab, &["rocks", "sleep 60 < {file}", "--timeout", "50ms"]);
    assert_eq!((&*input, &found["status"]), ("0 0\n", &json!("timeout")));
}

#[test]
fn a_problems_flags_choose_the_question() {
    let lab = Lab::new();
    let (found, input) = counterexample(&lab, &["rocks", PARITY, "--rule", "last-loses"]);
    assert_eq!((&*input, &found["expected"]), ("0 0\n", &json!("win")));
    let (_, input) = counterexample(&lab, &["subset-sum", "echo yes < {file}", "--with-target"]);
    assert!(input.starts_with("# --target "), "{input}");
    lab.refuses(2, &["check", "laser", "./solve"], &["{file}"]);
    lab.refuses(2, &["check", "laser", "./solve {n} {file}"], &["no {n}"]);
}

#[test]
fn timing_measures_our_variants_too_and_checks_the_large_inputs() {
    let lab = Lab::new();
    let flags = ["--cases", "5", "--time", "O(2^n)", "--budget", "1s", "--out"];
    let answer = lab.json(&[&["check", "rocks", PARITY], &flags[..], &["right"]].concat());
    assert_eq!(answer["time"]["claim"], "O(2^n)");
    let rows = lab.read("right/results.csv");
    assert!([",yours,", ",row,", ",auto,"].iter().all(|it| rows.contains(it)), "{rows}");

    // No small case among the first five has two rocks in its first pile, and every timed one has.
    let cheat = format!("{PARITY}; [ $n -lt 2 ] || echo draw");
    let (found, input) =
        counterexample(&lab, &[&["rocks", &cheat], &flags[..], &["wrong"]].concat());
    assert_eq!((&*input, &found["got"]), ("2 2\n", &json!("draw")));
}
