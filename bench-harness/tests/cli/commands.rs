//! The commands that cover all problems.

use serde_json::Value;

use crate::support::Lab;

#[test]
fn a_run_writes_the_whole_folder_and_report_redraws_it() {
    let lab = Lab::new();
    let printed =
        lab.text(&["run", "laser", "--variant", "table", "--budget", "1ms", "--out", "out"]);
    let claims: Value = serde_json::from_str(&lab.read("out/claims.json")).unwrap();
    let verdict = |id: &str| {
        claims["claims"]
            .as_array()
            .unwrap()
            .iter()
            .find(|claim| claim["id"] == id)
            .map(|claim| claim["verdict"].clone())
    };
    assert_eq!(verdict("laser.table.time").unwrap(), "confirmed");
    assert_eq!(verdict("laser.control").unwrap(), "refuted");
    assert_eq!(verdict("laser.hirschberg.time"), None);

    let page = lab.read("out/index.html");
    std::fs::remove_file(lab.path("out/index.html")).unwrap();
    assert_eq!(lab.text(&["report", "out"]), printed);
    assert_eq!(lab.read("out/index.html"), page);
}

#[test]
fn a_misspelt_name_gets_the_nearest_one() {
    let lab = Lab::new();
    lab.refuses(2, &["run", "lazer"], &["did you mean 'laser'"]);
    lab.refuses(2, &["run", "laser", "--variant", "tabel"], &["did you mean 'table'"]);
}

#[test]
fn every_listed_problem_has_variants_and_help_with_examples() {
    let lab = Lab::new();
    let completions = lab.text(&["completions", "bash"]);
    for problem in lab.json(&["list"])["problems"].as_array().unwrap() {
        let name = problem["name"].as_str().unwrap();
        assert!(
            problem["variants"].as_array().unwrap().iter().any(|variant| variant["name"] == "auto")
        );
        assert!(completions.contains(name));
        assert_eq!(lab.json(&["list", name])["problems"], serde_json::json!([problem]));
        for verb in ["solve", "generate", "check"] {
            assert!(
                lab.text(&[verb, name, "--help"]).contains(&format!("  thetalab {verb} {name} "))
            );
        }
    }
}
