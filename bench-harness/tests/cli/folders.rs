//! Result folders: never mixed, never overwritten, and merged from shards.

use serde_json::Value;
use thetalab_results::{Metric, Results};

use crate::support::Lab;

fn measure<'a>(more: &[&'a str]) -> Vec<&'a str> {
    let command = "echo {n} >> calls; echo operations=$((3 * {n}))";
    let fixed = [
        "measure",
        command,
        "-n",
        "job",
        "--count",
        "--time",
        "n",
        "--sizes",
        "16..8192:x2",
        "--repeats",
        "1",
        "--warmup",
        "0",
    ];
    [&fixed, more].concat()
}

fn verdict(lab: &Lab, folder: &str) -> Value {
    serde_json::from_str::<Value>(&lab.read(&format!("{folder}/claims.json"))).unwrap()["claims"][0]
        ["verdict"]
        .take()
}

#[test]
fn finished_results_are_neither_measured_again_nor_mixed() {
    let lab = Lab::new();
    lab.text(&measure(&["--out", "out"]));
    let rows = lab.read("out/results.csv");
    assert!(lab.run(&measure(&["--out", "out"])).stderr.contains("nothing is measured"));
    lab.refuses(2, &measure(&["--out", "out", "--seed", "2"]), &["another seed"]);
    lab.text(&["report", "out"]);
    assert_eq!((lab.read("out/results.csv"), lab.read("calls").lines().count()), (rows, 10));
}

#[test]
fn without_a_folder_each_finished_run_gets_a_fresh_one() {
    let lab = Lab::new();
    assert!(lab.text(&measure(&[])).contains("measure-1"));
    assert!(lab.text(&measure(&[])).contains("measure-2"));
    assert_eq!(lab.read("thetalab-results/.gitignore"), "*\n");
}

#[test]
fn somebody_elses_files_are_left_alone() {
    let lab = Lab::new();
    lab.write("README.md", "mine");
    lab.refuses(2, &measure(&["--out", "."]), &["README.md"]);
    lab.refuses(2, &["report", "."], &["run.json"]);
    assert_eq!(lab.read("README.md"), "mine");
}

#[test]
fn damage_is_named_by_file_and_line() {
    let lab = Lab::new();
    lab.text(&measure(&["--out", "out"]));
    lab.write("out/results.csv", lab.read("out/results.csv").replace("job,32,", "job,many,"));
    lab.refuses(2, &["report", "out"], &["results.csv, line 3", "many"]);
    lab.write("out/run.json", r#"{"format_version": 99}"#);
    lab.refuses(2, &["report", "out"], &["version 99"]);
}

#[test]
fn shards_divide_the_work_and_merge_into_the_whole() {
    let lab = Lab::new();
    for (shard, folder) in [("1/3", "a"), ("2/3", "b"), ("3/3", "c")] {
        lab.text(&measure(&["--shard", shard, "--out", folder]));
    }
    assert_eq!(lab.read("calls").lines().count(), 10);
    assert!(lab.run(&["report", "a", "c", "--out", "whole"]).stderr.contains("2/3"));
    lab.text(&["report", "a", "b", "c", "a", "--out", "whole"]);
    assert_eq!(verdict(&lab, "whole"), "confirmed");
    assert_eq!(lab.read("whole/results.csv").lines().count(), 11);
    lab.refuses(2, &["report", "a", "b", "--out", "c"], &["never overwritten"]);
}

#[test]
fn counts_merge_across_machines_and_timings_do_not() {
    let lab = Lab::new();
    lab.text(&measure(&["--shard", "1/2", "--out", "here"]));
    lab.text(&measure(&["--shard", "2/2", "--out", "there"]));
    let rig = Results::load(&lab.path("there")).unwrap().manifest().environment.id.clone();
    for file in ["there/run.json", "there/results.csv"] {
        lab.write(file, lab.read(file).replace(&rig, "elsewhere"));
    }
    lab.text(&["report", "here", "there", "--out", "both"]);
    let merged = Results::load(&lab.path("both")).unwrap();
    let track = merged.measurements("measure", "commands", "job");
    assert_eq!(
        (track.samples(&Metric::Operations).len(), track.samples(&Metric::Seconds).len()),
        (10, 5)
    );
}

#[test]
fn report_gates_as_measure_does() {
    let lab = Lab::new();
    lab.text(&measure(&["--shard", "1/2", "--out", "half"]));
    lab.refuses(1, &["report", "half", "--strict"], &["incomplete"]);
    lab.refuses(2, &["measure", "false {n}", "--sizes", "1,2", "--out", "failed"], &["size 1"]);
    lab.refuses(2, &["report", "failed"], &["size 1"]);
}

#[test]
fn rows_are_not_kept_across_an_edit() {
    let lab = Lab::new();
    let measure = ["measure", "sh cost.sh {n}", "--sizes", "1,2", "--repeats", "1"];
    let into_out = [&measure[..], &["--out", "out"]].concat();
    lab.write("cost.sh", "echo 1");
    lab.text(&into_out);
    lab.text(&measure);
    let (rows, default_rows) = (lab.read("out/results.csv"), "thetalab-results/measure-1/run.json");
    lab.write(
        default_rows,
        lab.read(default_rows).replace("\"finished\": true", "\"finished\": false"),
    );

    lab.write("cost.sh", "echo 2");
    assert!(lab.text(&measure).contains("measure-2"));
    lab.refuses(2, &["report", "out", "thetalab-results/measure-2"], &["cost.sh was edited"]);
    lab.write("cost.sh", "echo 1");
    assert!(lab.run(&into_out).stderr.contains("nothing is measured"));
    lab.write("cost.sh", "echo 2");
    lab.refuses(0, &into_out, &["measured again, since cost.sh has changed"]);
    assert_eq!(lab.read("out/earlier/1/results.csv"), rows);
    assert_ne!(lab.read("out/results.csv"), rows);
}

#[test]
fn files_that_the_run_writes_are_no_edits() {
    let lab = Lab::new();
    ["log", "in-1", "in-2"].iter().for_each(|name| lab.write(name, "old"));
    let setup = "echo $$ | tee in-{n}";
    let measure =
        ["measure", "cat in-{n} | tee -a log", "--setup", setup, "--sizes", "1,2", "--out", "out"];
    lab.text(&measure);
    assert!(lab.run(&measure).stderr.contains("nothing is measured"));
}

#[test]
fn a_finished_folder_that_lost_rows_is_unfinished_and_resumes() {
    let lab = Lab::new();
    lab.text(&measure(&["--out", "out"]));
    let rows = lab.read("out/results.csv");
    lab.write("out/results.csv", rows.split_inclusive('\n').take(9).collect::<String>());
    lab.refuses(1, &["report", "out", "--strict"], &["unfinished"]);
    assert!(lab.run(&measure(&["--out", "out"])).stderr.contains("8 rows kept"));
    lab.text(&["report", "out", "--strict"]);
}
