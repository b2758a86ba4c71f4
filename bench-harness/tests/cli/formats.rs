//! Folders and books of each format. Release 0.1 wrote the fixtures of format 1.

use std::fs;
use std::path::Path;

use crate::support::Lab;

const RECORD: [&str; 3] = ["run.json", "results.csv", "findings.jsonl"];
const RUN: [&str; 6] = ["run", "rocks", "--budget", "1ms", "--out", "rocks"];

fn with_format_1() -> Lab {
    let (lab, fixtures) = (Lab::new(), Path::new("tests/fixtures/format-1"));
    fs::create_dir(lab.path("rocks")).unwrap();
    for name in RECORD.map(|name| format!("rocks/{name}")).iter().chain([&"triangle-4.book".into()])
    {
        fs::copy(fixtures.join(name), lab.path(name)).unwrap();
    }
    lab
}

fn record(lab: &Lab, folder: &str) -> [String; 3] {
    RECORD.map(|name| lab.read(&format!("{folder}/{name}")))
}

#[test]
fn format_1_opens_whole_and_is_saved_as_format_2() {
    let lab = with_format_1();
    assert!(lab.text(&["report", "rocks", "--out", "new"]).contains("6 confirmed, 1 refuted"));
    let ([_, rows, findings], [manifest, new_rows, new_findings]) =
        (record(&lab, "rocks"), record(&lab, "new"));
    assert!(manifest.contains("\"format_version\": 2"));
    assert_eq!((rows, findings.lines().count()), (new_rows, new_findings.lines().count()));
    assert!(lab.text(&["report", "new"]).contains("6 confirmed, 1 refuted"));
    let solve = ["solve", "coin-games", "--board", "triangle:4", "--book", "triangle-4.book"];
    assert_eq!(lab.json(&solve)["from_book"], true);
}

#[test]
fn an_unfinished_run_of_format_1_is_left_as_it_is() {
    let lab = with_format_1();
    let [manifest, rows, _] = record(&lab, "rocks");
    lab.write("rocks/run.json", manifest.replace("\"finished\": true", "\"finished\": false"));
    lab.write("rocks/results.csv", rows + "rocks,torn");
    let before = record(&lab, "rocks");
    lab.refuses(2, &RUN, &["an earlier release"]);
    lab.refuses(2, &["report", "rocks", "--out", "rocks"], &["never overwritten"]);
    assert!(lab.run(&["report", "rocks"]).stderr.contains("unfinished"));
    assert_eq!(record(&lab, "rocks"), before);
}

#[test]
fn a_search_stores_its_evidence_and_the_verdict_follows_from_that() {
    let lab = Lab::new();
    assert!(lab.text(&RUN).contains("6 confirmed, 1 refuted"));
    let findings = lab.read("rocks/findings.jsonl");
    assert!(!findings.contains("\"verdict\""));
    lab.write(
        "rocks/findings.jsonl",
        findings.replace("\"counterexamples\":0", "\"counterexamples\":1"),
    );
    assert!(lab.text(&["report", "rocks"]).contains("5 confirmed, 2 refuted"));
}
