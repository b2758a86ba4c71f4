//! `thetalab fit`.

use serde_json::json;

use crate::support::Lab;

const SIZES: [u64; 8] = [16, 32, 64, 128, 256, 512, 1024, 2048];

/// A linear and a quadratic series, the second under `name`.
fn lab_with_counts(name: &str) -> Lab {
    let rows = SIZES.map(|n| format!("scan,{n},{}\n{name},{n},{}\n", 3 * n + 5, n * (n - 1) / 2));
    let lab = Lab::new();
    lab.write("counts.csv", format!("algorithm,n,steps\n{}", rows.concat()));
    lab
}

#[test]
fn a_refuted_claim_in_any_series_fails_the_gate() {
    let lab = lab_with_counts("pairs");
    let fit = |more: &[&'static str]| [&["fit", "counts.csv", "--counts"], more].concat();
    assert_eq!(lab.json(&fit(&["--claim", "O(n^2)", "--strict"]))["verdict"], "confirmed");
    assert_eq!(lab.json(&fit(&["--claim", "n", "--series", "SCAN"]))["verdict"], "confirmed");

    let ended = lab.run(&fit(&["--claim", "n"]));
    assert_eq!(ended.code, Some(1));
    assert!(
        ended.stdout.contains("scan: Θ(n) is confirmed")
            && ended.stdout.contains("pairs: Θ(n) is refuted")
    );
    lab.refuses(2, &fit(&["--series", "pears"]), &["counts.csv", "'pears'", "pairs"]);
    lab.refuses(2, &fit(&["--claim", "n^^2"]), &["n^^2"]);
}

#[test]
fn without_a_claim_the_classes_are_listed() {
    let answer =
        lab_with_counts("pairs").json(&["fit", "counts.csv", "--counts", "--series", "pairs"]);
    assert_eq!([&answer["verdict"], &answer["best_fit"]], [&json!(null), &json!("n²")]);
    assert_eq!(answer["not_ruled_out"], json!(["n²"]));
}

#[test]
fn unfit_data_is_inconclusive_with_its_cause_and_fails_only_a_strict_gate() {
    let cases = [
        ("10,1\n20,2\n", "Too few sizes"),
        ("100,1\n101,1\n102,1\n103,1\n", "too narrow"),
        ("8,1\n16,0\n32,4\n64,8\n", "size 16 is zero"),
        ("8,1\n16,-2\n32,4\n64,8\n", "size 16 is negative"),
    ];
    let lab = Lab::new();
    for (table, cause) in cases {
        let ended = lab.typing(table, &["fit", "-", "--claim", "n"]);
        assert!(
            ended.code == Some(0)
                && ended.stdout.contains("inconclusive")
                && ended.stdout.contains(cause),
            "{ended:?}"
        );
        assert!(lab.typing(table, &["fit", "-"]).stdout.contains(cause));
        assert_eq!(lab.typing(table, &["fit", "-", "--claim", "n", "--strict"]).code, Some(1));
    }
}

#[test]
fn bad_files_are_refused_with_the_place_and_the_cause() {
    let cases: [(&str, &[&str]); 8] = [
        ("n,value\n8,1\n16,slow\n32,4\n", &["line 3", "'slow'"]),
        ("n,value\n8,1\n16,NaN\n32,4\n", &["line 3", "'NaN'"]),
        ("n,value\n8,1\nlots,2\n32,4\n", &["line 3", "'lots'"]),
        ("n,time\n8,1 ms\n16,2\n", &["line 3", "unit"]),
        ("n,ops/s\n8,100\n16,0\n", &["line 3", "rate"]),
        ("", &["no measurements"]),
        ("{\"results\": [", &["line 1", "let the run finish"]),
        ("[{\"n\": 1}]", &["JSON", "CSV"]),
    ];
    let lab = Lab::new();
    for (text, words) in cases {
        lab.write("bad.csv", text);
        lab.refuses(2, &["fit", "bad.csv"], &[words, &["bad.csv"]].concat());
    }
    lab.write("long.csv", "8,1\n".repeat(500_001));
    lab.refuses(3, &["fit", "long.csv"], &["500000 values"]);
}

#[test]
fn flags_choose_the_columns() {
    let rows = SIZES.map(|n| format!("1,{n},{n},7\n2,{n},{},7\n", n * n));
    let lab = Lab::new();
    lab.write("t.csv", format!("depth,width,probes,value\n{}", rows.concat()));
    let answer =
        lab.json(&["fit", "t.csv", "--counts", "--size", "Width", "--value", "3", "--by", "depth"]);
    assert_eq!([&answer["series"][0]["best_fit"], &answer["series"][1]["best_fit"]], ["n", "n²"]);
    lab.refuses(2, &["fit", "t.csv", "--value", "probs"], &["did you mean 'probes'"]);
}

#[test]
fn the_help_and_the_docs_list_every_format() {
    let help = Vec::from_iter(Lab::new().text(&["fit", "--help"]).split_whitespace()).join(" ");
    for format in thetalab_import::FORMATS {
        let row = [format.tool, format.written_by, format.values, format.failures].join(" | ");
        let docs = include_str!("../../../docs/fit.md");
        assert!(docs.contains(&row), "docs/fit.md lacks the row\n| {row} |");
        assert!(help.contains(format.tool), "{help}");
    }
}

#[test]
fn criterion_folders_give_their_latest_run() {
    let lab = Lab::new();
    for n in SIZES {
        for (run, nanoseconds) in [("new", n * n), ("base", n)] {
            let folder = format!("criterion/sort/bubble/{n}/{run}");
            std::fs::create_dir_all(lab.path(&folder)).unwrap();
            let samples = json!({"iters": [1, 2], "times": [nanoseconds, 2 * nanoseconds]});
            lab.write(&format!("{folder}/sample.json"), samples.to_string());
            lab.write(
                &format!("{folder}/benchmark.json"),
                json!({"full_id": format!("sort/bubble/{n}")}).to_string(),
            );
        }
    }
    assert!(
        lab.text(&["fit", "criterion", "--claim", "n^2"])
            .starts_with("sort/bubble: Θ(n²) is confirmed")
    );
    lab.refuses(2, &["fit", "criterion/sort/bubble/16/base"], &["target/criterion"]);
}

#[test]
fn the_report_agrees_and_keeps_a_hostile_name_as_text() {
    let lab = lab_with_counts("\"<b>&\"\"=1+1\"");
    let answer = lab.json(&["fit", "counts.csv", "--counts", "--claim", "O(n^2)", "--out", "out"]);
    assert_eq!(answer["series"][1]["name"], "<b>&\"=1+1");
    let claims: serde_json::Value = serde_json::from_str(&lab.read("out/claims.json")).unwrap();
    assert_eq!(claims["claims"][1]["verdict"], "confirmed");
    let page = lab.read("out/index.html");
    assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>&"));
    assert!(lab.read("out/results.csv").contains("\"<b>&\"\"=1+1\""));
    assert!(lab.text(&["report", "out"]).contains("confirmed"));
}

#[test]
fn strict_does_not_pass_over_a_benchmark_that_failed() {
    let lab = Lab::new();
    let result = |program: &str, code: u8, n: u32| {
        let time = f64::from(n) / 100.0;
        serde_json::json!({
            "command": format!("{program} {n}"), "mean": time, "median": time, "min": time, "max": time,
            "times": [time], "exit_codes": [code], "parameters": {"n": n.to_string()},
        })
    };
    let results = (7..17).flat_map(|k| [result("good", 0, 1 << k), result("bad", 1, 1 << k)]);
    lab.write("runs.json", serde_json::json!({"results": Vec::from_iter(results)}).to_string());
    lab.text(&["fit", "runs.json", "--claim", "n", "--strict", "--series", "good"]);
    lab.refuses(1, &["fit", "runs.json", "--claim", "n", "--strict"], &["a benchmark failed"]);
}

#[test]
fn every_reader_names_a_comment_that_looks_like_data() {
    let lab = Lab::new();
    lab.write("one.txt", "#\n");
    let cases: [(&str, &[&str]); 6] = [
        ("no,amount\n# 7,5\n8,5\n", &["solve", "subset-sum", "in.txt", "--target", "5"]),
        ("1 2\n# 5\n3 4\n", &["solve", "polyomino", "in.txt", "--piece", "one.txt"]),
        ("\n## the top\n#\n", &["solve", "polyomino", "board.txt", "--piece", "in.txt"]),
        ("1,2\n# 5,6\n3,4\n", &["solve", "fractal-matrix", "in.txt", "in.txt"]),
        ("piece,color,points\n# g,r,1\ng,r,2\nr,r,3\n", &["solve", "laser", "in.txt"]),
        ("8,1\n# 16,2\n32,4\n", &["fit", "in.txt"]),
    ];
    lab.write("board.txt", "1 2\n");
    for (text, arguments) in cases {
        lab.write("in.txt", text);
        let ended = lab.run(arguments);
        assert!(ended.code == Some(0) && ended.stderr.contains("line 2: '#"), "{ended:?}");
    }
}
