//! `solve laser` and `generate laser`.

use serde_json::json;

use crate::support::Lab;

fn lab_with(rows: &str) -> Lab {
    let lab = Lab::new();
    lab.write("board.csv", format!("piece,color,points\n{rows}"));
    lab
}

fn solve<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&["solve", "laser", "board.csv"], flags].concat()
}

#[test]
fn answers_with_the_score_and_the_path() {
    let lab =
        lab_with("generator,red,9\ngenerator,g,1\nreceptor,r,3\nreceptor,g,2\nreceptor,b,5\n");
    let answer = lab.json(&solve(&[]));
    assert_eq!((&answer["score"], &answer["path"]), (&json!(15), &json!("LD")));
    let answer = lab.json(&solve(&["--score-only"]));
    assert_eq!((&answer["score"], &answer["path"]), (&json!(15), &json!(null)));
    assert!(lab.text(&solve(&["--picture", "path.svg"])).starts_with("Best score: 15\n"));
    assert!(lab.read("path.svg").contains(">15<"));
}

#[test]
fn no_path_is_an_answer() {
    let lab = lab_with("generator,r,9\nreceptor,g,3\nreceptor,r,5\n");
    let answer = lab.json(&solve(&[]));
    assert_eq!((&answer["score"], &answer["path"]), (&json!(null), &json!(null)));
    assert!(lab.text(&solve(&[])).contains("no path"));
}

#[test]
fn variants_agree_on_a_generated_board() {
    let lab = Lab::new();
    lab.text(&["generate", "laser", "--size", "200", "--columns", "230", "--out", "board.csv"]);
    let score = |flags: &[&str]| lab.json(&solve(flags))["score"].as_u64().unwrap();
    let expected = score(&["--variant", "table"]);
    assert_eq!(score(&["--variant", "strips", "--epsilon", "0,25"]), expected);
    assert_eq!(score(&["--simd", "baseline", "--picture", "path.png"]), expected);
    assert_eq!(lab.json(&solve(&[]))["variant"], "simd");
}

#[test]
fn a_bad_board_is_refused_with_its_line_and_value() {
    for (row, words) in [
        ("receptor,pink,3", ["board.csv, line 3", "'pink'"]),
        ("mirror,red,3", ["board.csv, line 3", "'mirror'"]),
        ("receptor,red,101", ["board.csv, line 3", "'101'"]),
        ("receptor,red,0", ["line 3", "1 to 100"]),
        ("receptor,red,2.5", ["line 3", "'2.5'"]),
        ("receptor,,3", ["line 3", "colour is missing"]),
        ("generator,red,3", ["board.csv", "no receptors"]),
    ] {
        lab_with(&format!("generator,r,1\n{row}\n")).refuses(2, &solve(&[]), &words);
    }
}

#[test]
fn epsilon_is_checked() {
    let lab = lab_with("generator,r,1\nreceptor,r,1\n");
    lab.refuses(2, &solve(&["--variant", "strips", "--epsilon", "1.5"]), &["1.5", "0 to 1"]);
    lab.refuses(2, &solve(&["--epsilon", "0.5"]), &["--variant strips"]);
}

#[test]
fn work_past_a_limit_is_refused_with_a_way_out() {
    let lab = Lab::new();
    lab.text(&["generate", "laser", "--size", "20000", "--out", "board.csv"]);
    let table = solve(&["--variant", "table", "--memory-limit", "64MiB"]);
    lab.refuses(3, &table, &["table needs", "--variant simd"]);
    lab.refuses(3, &solve(&["--variant", "recursive"]), &["4096", "--variant auto"]);
    lab.refuses(3, &["generate", "laser", "--size", "1", "--columns", "10000001"], &["10000000"]);
}
