//! What the pages and the terminal say of claims, failures and findings.

use serde_json::{Value, json};
use thetalab_report::internal::{human, notices};
use thetalab_report::{Figures, verdict_table};
use thetalab_results::{Claim, Exhibit, Experiment, Findings, Metric, Results, Study, Unit};

use crate::support::{HOSTILE, curve, edited, names, quadratic, read, results, written};

#[test]
fn every_form_of_the_table_gives_the_same_verdicts() {
    let results = quadratic("bubble", &["n^2", "O(n)"]);
    let folder = written(&results, &Figures::default());
    let file: Value = serde_json::from_str(&read(&folder, "claims.json")).unwrap();
    let [tight, upper] = &file["claims"].as_array().unwrap()[..] else { panic!("{file}") };
    assert_eq!((&tight["verdict"], &upper["verdict"]), (&json!("confirmed"), &json!("refuted")));
    assert!((tight["growth"]["estimate"].as_f64().unwrap() - 2.0).abs() < 0.01);
    assert_eq!(tight["range"], json!([16.0, 32768.0]));

    let pages =
        ["index.html", "README.md", "verdicts.md", "verdicts.tex"].map(|name| read(&folder, name));
    for text in pages.iter().chain([&verdict_table(&results)]) {
        let row = |statement| text.lines().find(|line| line.contains(statement)).unwrap();
        assert!(row("bubble takes n").contains("confirmed"), "{text}");
        assert!(row("O(n)").contains("refuted"), "{text}");
    }
    assert!(read(&folder, "verdicts.tex").is_ascii());
}

#[test]
fn the_page_fetches_nothing_and_its_links_lead_somewhere() {
    let folder = written(&quadratic("bubble", &["n^2", "O(n)"]), &Figures::default());
    let page = read(&folder, "index.html");
    assert!(!page.contains("src=") && !page.contains("<script") && !page.contains("url("));
    assert_eq!(page.matches("<svg xmlns").count(), 3);
    for link in page.split("<a href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        match link.strip_prefix('#') {
            Some(id) => assert!(page.contains(&format!("id=\"{id}\"")), "{link}"),
            None => assert!(folder.path().join(link).is_file(), "{link}"),
        }
    }
}

#[test]
fn a_name_stays_text_everywhere() {
    let label = Some(HOSTILE.to_owned());
    let figures = Figures {
        title: label.clone(),
        x_label: label.clone(),
        y_label: label,
        ..Figures::default()
    };
    let samples = curve(HOSTILE, |n| n * n).chain(curve("a|b\n\u{1b}[2J", |n| 100.0 * n));
    let results = results(&Metric::Seconds, samples, &[(HOSTILE, "n^2"), ("a|b\n\u{1b}[2J", "n")]);
    let folder = written(&results, &figures);
    let plots = names(&folder.path().join("plots"));
    let plots =
        plots.iter().filter(|name| name.ends_with(".svg")).map(|name| format!("plots/{name}"));
    for name in
        plots.chain(["index.html", "README.md", "verdicts.md", "results.md"].map(str::to_owned))
    {
        let text = read(&folder, &name);
        assert!(!text.contains("<b>") && !text.contains('\u{1b}'), "{name}");
        assert!(text.replace("&quot;", "\"").contains("&lt;b&gt;&amp;\"=1+1"), "{name}");
    }
    assert!(read(&folder, "verdicts.md").contains("a\\|b"));
    let table = verdict_table(&results);
    assert!(table.contains(HOSTILE) && !table.contains('\u{1b}'));
}

#[test]
fn the_terminal_table_fits_its_width() {
    let table = verdict_table(&quadratic(&"long ".repeat(60), &["n^2", "n^3"]));
    assert!(table.lines().all(|line| line.chars().count() <= 100), "{table}");
}

#[test]
fn values_unfit_for_a_plot_still_give_a_report() {
    let odd = [0.0, -1.0, 1e-320, 1e-150, 1.0, 1.0, 1e150, f64::MAX, f64::INFINITY, f64::NAN];
    let mut tables: Vec<Vec<(f64, f64)>> = vec![vec![(5.0, 5.0)], vec![(5.0, 5.0), (6.0, 5.0)]];
    tables.push(odd.into_iter().zip(odd).collect());
    tables.push((1..).map(f64::from).zip(odd).collect());
    for table in tables {
        let samples =
            ["a", "b"].iter().flat_map(|name| table.iter().map(|&(n, y)| (name.to_string(), n, y)));
        let folder =
            written(&results(&Metric::Seconds, samples, &[("a", "n!")]), &Figures::default());
        assert!(read(&folder, "verdicts.md").contains("1 inconclusive"));
    }
}

#[test]
fn each_failure_is_reported_for_what_it_is() {
    let samples =
        ["slow", "broken", "sound"].into_iter().flat_map(|name| curve(name, |n| n * 1e-3));
    let whole = results(&Metric::Seconds, samples, &[]);
    assert!(notices(&whole).is_empty());
    let troubled = edited(&whole, |manifest, lines| {
        manifest["finished"] = json!(false);
        manifest["shards"] = json!(["1/3"]);
        manifest["studies"][0]["experiments"][0]["source"] = json!("command");
        lines[12] = lines[12].replace(",ok,", ",timeout,");
        lines[13] = lines[13]
            .replace(",ok,", ",failed,")
            .replace(",imported", "exit 3\\nno <such> file,imported");
        lines[25] = lines[25].replace(&whole.manifest().environment.id, "relsewhere");
    });
    let found = notices(&troubled);
    let expected = [
        "lack 2 shards (2/3, 3/3)",
        "unfinished",
        "set aside 1 timing from another machine",
        "slow timed out at size 32,768. It is drawn as a lower bound, 32.8 s,",
        "broken failed at size 16. None of its sizes is fitted.\n    exit 3\n    no <such> file",
    ];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    let folder = written(&troubled, &Figures::default());
    let page = read(&folder, "index.html");
    for (notice, part) in found.iter().zip(expected) {
        assert!(notice.contains(part), "{notice}");
        assert!(page.contains(notice.lines().next().unwrap()));
    }
    assert!(page.contains("no &lt;such&gt; file"));
    let plot = read(&folder, "plots/sort-lists-time.svg");
    assert!(plot.contains("lower bound") && !plot.contains("broken"));
}

#[test]
fn a_crossover_and_a_start_up_are_named() {
    let samples =
        curve("square", |n| 0.01 + 1e-9 * n * n).chain(curve("line", |n| 0.01 + 5e-6 * n));
    let results = results(&Metric::Seconds, samples, &[]);
    let folder = written(&results, &Figures::default());
    let page = read(&folder, "README.md");
    assert!(page.contains("| line | 6.23× faster, at size 32,768 (too few"), "{page}");
    // The costs meet at 5,000, between two measured sizes.
    let near = page.lines().find_map(|line| line.strip_prefix("| line | square near ")).unwrap();
    let size: u32 = near.replace([',', ' ', '|'], "").parse().unwrap();
    assert!((4500..=5500).contains(&size), "{size}");
    let start_up =
        results.measurements("sort", "lists", "square").series(&Metric::Seconds).start_up();
    assert!((0.009..0.011).contains(&start_up));
    assert!(
        page.contains(&format!("subtracted ({} for square", human(start_up, Unit::Seconds))),
        "{page}"
    );
}

#[test]
fn the_clock_decides_a_time_claim_where_nothing_is_counted() {
    let study =
        Study::new("sort", "").claim(Claim::new("time", "").time("lists", "bubble", "O(n)"));
    let samples = curve("bubble", |n| 1e-6 * n * n);
    let results =
        Results::from_samples(study, Experiment::new("lists", ""), &Metric::Seconds, samples);
    assert!(verdict_table(&results).contains("1 refuted"));
}

#[test]
fn growth_is_written_in_the_letter_of_the_size() {
    let study = Study::new("sum", "").claim(Claim::new("n", "").time("lists", "table", "n"));
    let experiment = Experiment::new("lists", "").size_label("target T").size_letter('T');
    let samples = curve("table", |n| n * n);
    let results = Results::from_samples(study, experiment, &Metric::Operations, samples);
    assert!(verdict_table(&results).contains("exactly T²"), "{}", verdict_table(&results));
}

#[test]
fn two_builds_on_one_machine_are_not_two_machines() {
    let whole = results(&Metric::Seconds, curve("job", |n| n), &[]);
    let merged = edited(&whole, |manifest, lines| {
        manifest["merged_rigs"] = json!([manifest.clone()]);
        manifest["merged_rigs"][0]["rig"] = json!("rebuilt");
        lines[1] = lines[1].replace(&whole.manifest().environment.id, "rebuilt");
    });
    assert!(notices(&merged)[0].contains("1 timing from another build on the same machine"));
}

#[test]
fn a_stored_study_gets_its_conclusions_back_though_a_claim_was_reworded() {
    let mut stored = edited(&quadratic("bubble", &["n^2"]), |_, _| {});
    let today = Study::new("sort", "").claim(Claim::new("bubble.n^2", "new words"));
    let shown = Exhibit::Text("concluded".into());
    stored.adopt_conclusions(&[today.conclusion(move |_| Findings::default().show(shown.clone()))]);
    assert_eq!(stored.studies()[0].exhibits.len(), 1);
}
