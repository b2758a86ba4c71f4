//! What a program that drives `measure` relies on, as the Python package does.

use serde_json::{Value, json};

use crate::support::Lab;

const COUNTED: [&str; 5] = ["--count", "--time", "n", "--repeats", "1"];

#[test]
fn the_json_has_the_costs_and_the_words() {
    let sizes = ["measure", "echo operations={n}", "--sizes", "125..16k:x2", "--no-report"];
    let answer = Lab::new().json(&[&sizes[..], &COUNTED].concat());
    let measured = &answer["commands"][0];
    let expected = json!({ "size": 2000.0, "value": 2000.0, "text": "2,000" });
    assert_eq!(measured["costs"]["operations"][4], expected);
    assert!(measured["text"]["time"].as_str().unwrap().contains("is confirmed"));
    assert_eq!(answer["failures"], json!([]));
}

#[test]
fn a_report_that_was_left_out_can_be_drawn_later() {
    let lab = Lab::new();
    let sizes = ["measure", "echo operations={n}", "--sizes", "1k..8k:x2"];
    lab.text(&[&sizes[..], &COUNTED, &["--no-report", "--out", "rows"]].concat());
    assert!(!lab.path("rows/plots").exists());
    lab.text(&["report", "rows"]);
    assert!(lab.path("rows/index.html").exists());
}

#[test]
fn a_variable_chooses_the_interpreter_and_the_json_names_its_failure() {
    let lab = Lab::new();
    let mut command = lab.command(&["measure", "--python", "math:sqrt", "--no-report", "--json"]);
    command.env("THETALAB_PYTHON", "/no/such/python");
    let answer: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let failure = &answer["failures"][0];
    assert_eq!(failure["status"], "failed");
    assert!(failure["detail"].as_str().unwrap().contains("cannot run /no/such/python"));
}
