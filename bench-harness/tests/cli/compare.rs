//! Two sizes, families, experiment files and baselines. Commands report counts, so no clock decides.

use serde_json::{Value, json};

use crate::support::{Lab, has};

const EXPERIMENT: &str = r#"title = "Jobs"
sizes = "16..512:x2"
seeds = 2
repeats = 2
count = "steps"

[params]
family = ["easy", "very hard"]

[[variant]]
name = "old"
command = "sh job.sh old {family} {n} {seed}"
time = { easy = "n", "very hard" = "n^2" }
"#;
const ADDED: &str =
    "[[variant]]\nname = 'new'\ncommand = 'sh job.sh new {family} {n} {seed}'\ntime = 'n'\n";
const JOB: &str = r#"echo "$1 $3" >> calls
[ "$1 $2" = "old very hard" ] && echo steps=$(($3 * $3 + $4)) || echo steps=$(($3 + $4))
"#;

fn experiment(text: &str) -> Lab {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("paper")).unwrap();
    lab.write("paper/job.sh", JOB);
    lab.write("paper/jobs.toml", text);
    lab
}

fn table(cost: impl Fn(f64) -> f64) -> String {
    let mut rng = fastrand::Rng::with_seed(cost(2.0).to_bits());
    let sizes = (0..5).flat_map(|_| (10..18).map(|k| 2f64.powi(k)));
    sizes.fold("n,seconds\n".into(), |text, n| {
        format!("{text}{n},{}\n", cost(n) * (1.0 + 0.04 * rng.f64()))
    })
}

#[test]
fn an_experiment_file_has_a_claim_for_each_family_and_is_added_to() {
    let lab = experiment(EXPERIMENT);
    let measure = |flags: &[&str]| {
        lab.write("paper/calls", "");
        let answer = lab.json(&[&["measure", "--file", "paper/jobs.toml"], flags].concat());
        let entry = |it: &Value| {
            json!([it["name"], it["params"]["family"], it["time"]["claim"], it["time"]["verdict"]])
        };
        (
            Vec::from_iter(answer["commands"].as_array().unwrap().iter().map(entry)),
            lab.read("paper/calls"),
        )
    };
    let old = [
        json!(["old", "easy", "Θ(n)", "confirmed"]),
        json!(["old", "very hard", "Θ(n²)", "confirmed"]),
    ];
    assert_eq!(measure(&[]).0, old);
    assert_eq!(measure(&[]).1, "");

    lab.write("paper/jobs.toml", format!("{EXPERIMENT}{ADDED}"));
    let (entries, calls) = measure(&[]);
    assert!(entries.len() == 4 && calls.lines().all(|call| call.starts_with("new")), "{calls}");
    let (_, calls) = measure(&["--sizes", "16..1024:x2", "--warmup", "0"]);
    assert!(calls.lines().count() == 8 && calls.lines().all(|it| it.ends_with(" 1024")), "{calls}");

    let page = lab.read("paper/thetalab-results/jobs-1/README.md");
    assert!(
        page.contains("| new | Θ(n) confirmed; the same, at size 1,024 | Θ(n) confirmed; 511× "),
        "{page}"
    );
}

#[test]
fn a_mistake_in_an_experiment_file_names_its_line_and_the_nearest_right_word() {
    for (right, wrong, words) in [
        ("repeats", "repeets", ["line 4", "'repeats'"]),
        ("seeds = 2", "seeds = 0", ["line 3", "--seeds"]),
        ("seeds = 2", "axes = 'linaer'", ["line 3", "'linear'"]),
        ("512:x2", "512:y", ["line 2", "--sizes"]),
        ("command", "comand", ["line 12", "'command'"]),
        ("{ easy", "{ eazy", ["line 13", "'easy'"]),
        ("n^2", "n^^2", ["line 13", "n^^2"]),
        ("[[variant]]", "[variant]", ["line 10", "two brackets"]),
        ("= \"Jobs\"", "= Jobs", ["line 1", "not TOML"]),
    ] {
        let lab = experiment(&EXPERIMENT.replace(right, wrong));
        lab.refuses(
            2,
            &["measure", "--file", "paper/jobs.toml"],
            &[&["jobs.toml"], &words[..]].concat(),
        );
    }
}

#[test]
fn two_sizes_are_measured_sparsely_when_the_budget_is_short() {
    let lab = Lab::new();
    let grid = ["--param", "V=16..512:x2", "--param", "E=16..512:x2", "--count", "--repeats", "1"];
    let measure = |flags: &[&'static str]| {
        [&["measure", "echo operations=$(({V} * {E} + {E}))"], &grid[..], flags].concat()
    };
    let answer = lab.json(&measure(&[
        "--time",
        "VE",
        "--budget",
        "1ms",
        "--out",
        "few",
        "--predict",
        "E=10,V=1000",
    ]));
    assert_eq!(answer["time"]["verdict"], "confirmed");
    assert!((answer["time"]["predictions"][0]["value"].as_f64().unwrap() - 10_010.0).abs() < 1e-3);
    // Both edges and the diagonal, and the header.
    assert_eq!(lab.read("few/results.csv").lines().count(), 6 + 5 + 5 + 1);
    lab.refuses(1, &measure(&["--time", "O(V + E)", "--budget", "1ms"]), &["refuted"]);
    lab.refuses(2, &measure(&["--time", "nm"]), &["V and E"]);
    lab.refuses(2, &measure(&["--predict", "1e6"]), &["V=1e6,E=1e4"]);
    lab.refuses(2, &["measure", "true {n}", "--time", "nm"], &["--param m="]);
}

#[test]
fn a_python_function_gets_its_parameters_by_name() {
    let Some(lab) = has(&["python3"]).then(Lab::new) else { return };
    lab.write(
        "job.py",
        "def job(n, shape, k, seed):\n    assert (shape, k) == ('a b', 3) and seed in (1, 2)\n",
    );
    let flags = [
        "--param",
        "shape=a b",
        "--param",
        "k=3",
        "--seeds",
        "2",
        "--repeats",
        "1",
        "--sizes",
        "4",
    ];
    let answer = lab.json(&[&["measure", "--python", "job.py:job"], &flags[..]].concat());
    assert_eq!(answer["commands"][0]["params"], json!({"shape": "a b", "k": "3"}));
}

#[test]
fn each_series_may_have_its_own_claim() {
    let lab = Lab::new();
    let rows = (3..9).map(|k| 1 << k).map(|n: u32| format!("{n},{},{}\n", 3 * n, n * n));
    lab.write("both.csv", format!("n,scan,pairs\n{}", String::from_iter(rows)));
    let fit =
        |claims: &[&'static str]| [&["fit", "both.csv", "--counts", "--strict"], claims].concat();
    lab.text(&fit(&["--claim", "n", "--claim", "n^2"]));
    lab.text(&fit(&["--claim", "pairs=n^2", "--claim", "n"]));
    lab.refuses(1, &fit(&["--claim", "n^2", "--claim", "n"]), &["refuted"]);
    lab.refuses(2, &fit(&["--claim", "pair=n^2"]), &["'pairs'"]);
    lab.refuses(1, &fit(&["--baseline", "scan"]), &["'pairs' grows faster"]);
}

#[test]
fn a_baseline_gives_the_ratio_and_the_change_of_class() {
    let lab = Lab::new();
    lab.write("old.csv", table(|n| 1e-6 * n));
    lab.write("slower.csv", table(|n| 1.5e-6 * n));
    let fit =
        |flags: &[&'static str]| [&["fit", "slower.csv", "--baseline", "old.csv"], flags].concat();
    let found = &lab.json(&fit(&[]))["comparisons"][0];
    assert_eq!((&found["change"], &found["growth"]), (&json!("slower"), &json!("same")));
    assert!((found["ratio"].as_f64().unwrap() - 1.5).abs() < 0.05, "{found}");
    assert!(lab.text(&fit(&["--max-slowdown", "2"])).contains("| slower | same: n |"));
    lab.refuses(1, &fit(&["--max-slowdown", "1.2"]), &["--max-slowdown"]);
    lab.write("worse.csv", table(|n| 1e-12 * n * n));
    lab.refuses(1, &["fit", "worse.csv", "--baseline", "old.csv"], &["grows faster"]);
    lab.refuses(2, &["fit", "worse.csv", "--baseline", "older.csv"], &["no file"]);
}

#[test]
fn folders_are_compared_and_times_from_another_machine_get_a_warning() {
    let lab = Lab::new();
    let measure = |command, flags: &[&'static str]| {
        [&["measure", command, "--seconds", "--sizes", "1..32:x2", "--repeats", "3"], flags]
            .concat()
    };
    lab.text(&measure("echo seconds={n}", &["--out", "before"]));
    let after =
        lab.json(&measure("echo seconds={n}0", &["--out", "after", "--baseline", "before"]));
    assert_eq!(
        (&after["comparisons"][0]["change"], &after["notices"]),
        (&json!("slower"), &json!([]))
    );
    lab.write(
        "before/run.json",
        lab.read("before/run.json").replace("\"host\": \"h", "\"host\": \"x"),
    );
    let ended = lab.run(&["fit", "after", "--baseline", "before"]);
    assert!(
        ended.stderr.contains("different machine") && ended.stdout.contains("| 10× |"),
        "{ended:?}"
    );
}
