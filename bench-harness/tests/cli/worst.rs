//! `--worst`, on faults that show as a crash, so that no outcome depends on a time.

use serde_json::Value;

use crate::support::{Lab, has};

const QUICK: [&str; 10] =
    ["--worst", "--clock", "--repeats", "1", "--sizes", "4,8", "--budget", "30m", "--out", "out"];
/// This fails if the first two integers are equal.
const FRAGILE: &str = r#"{ read n; read a b rest; } < {file}; [ "$a" != "$b" ]"#;

fn measure<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["measure"], arguments, &QUICK].concat()
}

/// The answer of a run that must exit 1.
fn finding(lab: &Lab, arguments: &[&str]) -> Value {
    let ended = lab.run(&measure(&[arguments, &["--json", "--no-report"]].concat()));
    assert_eq!(ended.code, Some(1), "{ended:?}");
    serde_json::from_str(&ended.stdout).unwrap()
}

#[test]
fn a_crash_on_one_shape_is_saved_and_shown_again() {
    let lab = Lab::new();
    let worst = &finding(&lab, &[FRAGILE, "--input", "ints"])["worst"];
    assert_eq!(worst["description"], "n integers, all equal");
    assert_eq!(worst["crashes_at"], 4.0);
    assert_eq!(lab.read(worst["file"].as_str().unwrap()), "4\n1 1 1 1\n");

    let again = lab.run(&["report", "out"]);
    assert!(again.code == Some(1) && again.stdout.contains("It crashes at n = 4"), "{again:?}");
    assert!(lab.read("out/index.html").contains("n integers, all equal"));
    // A program that failed is measured again, and what was saved stays.
    let second = finding(&lab, &[FRAGILE, "--input", "ints"]);
    assert_eq!(second["worst"]["generator"], "out/worst-2/generator.py:make");
    if has(&["python3"]) {
        let generator = worst["generator"].as_str().unwrap();
        lab.refuses(2, &["measure", FRAGILE, "--input", generator, "--sizes", "5"], &["size 5"]);
    }
}

#[test]
fn each_function_gets_a_shape_of_its_own() {
    if !has(&["python3", "node"]) {
        return;
    }
    let lab = Lab::new();
    lab.write("f.py", "def f(v): assert v[:2] != [1, 2]");
    lab.write("f.js", "exports.f = v => { if (v[0] === v[1]) throw Error('equal'); }");
    let answer = finding(&lab, &["--python", "f.py:f", "--node", "f.js:f", "--input", "ints"]);
    let [python, node] = [0, 1].map(|index| &answer["worst"]["all"][index]);
    assert_eq!(python["description"], "n integers, in rising order");
    assert_eq!(node["description"], "n integers, all equal");
    assert!(node["generator"].as_str().unwrap().ends_with("generator.cjs:make"));
}

#[test]
fn each_variant_answers_on_the_shapes_of_the_others() {
    let lab = Lab::new();
    let falling = r#"{ read n; read a b rest; } < {file}; [ "$a" != $((b + 1)) ]"#;
    let names = ["-n", "equal", "-n", "falling"];
    finding(&lab, &[&[FRAGILE, falling, "--input", "ints", "--same-output"], &names[..]].concat());
    let rows = lab.read("out/results.csv");
    assert!(rows.contains("worst for equal,falling,4,time,0,ok"), "{rows}");
    assert!(rows.contains("worst for falling,equal,4,time,0,ok"), "{rows}");
}

#[test]
fn a_program_that_rejects_every_text_is_not_judged() {
    let lab = Lab::new();
    let arguments = ["measure", "echo no >&2; false {file}", "--input", "text", "--time", "n"];
    lab.refuses(2, &arguments, &["rejects the sample itself"]);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let lab = Lab::new();
    lab.refuses(2, &measure(&["echo {n}"]), &["--input ints"]);
    lab.refuses(2, &measure(&["cat {file}", "--input", "ints", "--space", "n"]), &["--space"]);
    lab.refuses(2, &measure(&["cat {file}", "--input", "ints", "--shard", "1/2"]), &["sharded"]);
}
