//! Folders and books of each format. The release that had a format wrote its fixtures.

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

/// Rows as they would be without the last column, which format 3 adds.
fn without_probes(rows: &str) -> String {
    rows.lines().map(|line| line.rsplit_once(',').unwrap().0.to_owned() + "\n").collect()
}

#[test]
fn format_2_opens_whole_and_is_saved_as_format_3() {
    for (name, probe, words) in [
        (
            "python",
            "clock",
            &["job.py:pairs", "O(n) time", "refuted", "begins in pairs", "peak space"][..],
        ),
        ("instructions", "instructions", &["refuted", "begins in pairs", "./job.c:3"]),
        ("two-sizes", "count", &["Θ(VE) time", "confirmed", "steps"]),
        ("table", "imported", &["confirmed", "ticks", "N²"]),
    ] {
        let lab = Lab::new();
        let old = fs::canonicalize(Path::new("tests/fixtures/format-2").join(name)).unwrap();
        lab.run(&["report", old.to_str().unwrap(), "--out", "new"]);
        let (page, rows) = (lab.read("new/README.md"), lab.read("new/results.csv"));
        assert!(
            words.iter().all(|word| page.contains(word)) && !page.contains("unfinished"),
            "{page}"
        );
        assert_eq!(without_probes(&rows), fs::read_to_string(old.join("results.csv")).unwrap());
        assert!(rows.lines().skip(1).all(|line| line.ends_with(probe)), "{rows}");
        lab.run(&["report", "new"]);
        assert_eq!(lab.read("new/README.md"), page);
    }
}

#[test]
fn format_1_opens_whole_and_is_saved_as_format_3() {
    let lab = with_format_1();
    assert!(lab.text(&["report", "rocks", "--out", "new"]).contains("6 confirmed, 1 refuted"));
    let ([_, rows, findings], [manifest, new_rows, new_findings]) =
        (record(&lab, "rocks"), record(&lab, "new"));
    assert!(manifest.contains("\"format_version\": 3"));
    assert_eq!(rows, without_probes(&new_rows));
    assert_eq!(findings.lines().count(), new_findings.lines().count());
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
