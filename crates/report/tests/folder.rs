//! Reports on made-up measurements, checked through the files that a user gets.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use thetalab_report::internal::{check_picture_path, human, notices, save_picture};
use thetalab_report::{Axes, Error, FigureSize, Figures, SizeRange, verdict_table, write};
use thetalab_results::picture::{Color, Picture};
use thetalab_results::{
    Axis, Chart, Claim, Exhibit, Experiment, Findings, Metric, Results, Study, Unit,
};

const HOSTILE: &str = "<b>&\"=1+1";

fn results(
    metric: &Metric,
    samples: impl IntoIterator<Item = (String, f64, f64)>,
    claims: &[(&str, &str)],
) -> Results {
    let claim = |&(name, class): &(&str, &str)| {
        Claim::new(format!("{name}.{class}"), format!("{name} takes {class}")).test(
            "lists",
            name,
            metric.clone(),
            class,
        )
    };
    let study = claims.iter().map(claim).fold(Study::new("sort", "Sort a list."), Study::claim);
    let experiment = Experiment::new("lists", "Random lists");
    Results::from_samples(study, experiment, metric, samples)
}

fn curve(name: &str, cost: fn(f64) -> f64) -> impl Iterator<Item = (String, f64, f64)> {
    (4..16).map(|k| 2f64.powi(k)).map(move |n| (name.to_owned(), n, cost(n)))
}

fn quadratic(name: &str, claims: &[&str]) -> Results {
    let claims: Vec<_> = claims.iter().map(|class| (name, *class)).collect();
    results(&Metric::Operations, curve(name, |n| n * n), &claims)
}

fn written(results: &Results, figures: &Figures) -> TempDir {
    let folder = tempdir().unwrap();
    write(results, folder.path(), figures).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn names(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// The width, the height and the colour of each pixel.
fn decode(path: &Path) -> (u32, u32, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (frame.width, frame.height, bytes.as_chunks().0.to_vec())
}

/// The results as they read back after `edit` has changed run.json and the lines of results.csv.
fn edited(results: &Results, edit: impl FnOnce(&mut Value, &mut Vec<String>)) -> Results {
    let folder = tempdir().unwrap();
    results.save(folder.path()).unwrap();
    let mut manifest = serde_json::from_str(&read(&folder, "run.json")).unwrap();
    let mut lines = read(&folder, "results.csv").lines().map(str::to_owned).collect();
    edit(&mut manifest, &mut lines);
    fs::write(folder.path().join("run.json"), manifest.to_string()).unwrap();
    fs::write(folder.path().join("results.csv"), lines.join("\n") + "\n").unwrap();
    Results::load(folder.path()).unwrap()
}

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
fn redrawing_removes_our_stale_plots_and_nothing_else() {
    let folder = written(&quadratic("old", &["n^2"]), &Figures::default());
    let plots = folder.path().join("plots");
    fs::copy(plots.join("sort-old-n-2-ratio.svg"), plots.join("figure-1.svg")).unwrap();
    fs::copy(plots.join("sort-old-n-2-ratio.png"), plots.join("old-n-2-ratio.png")).unwrap();
    fs::write(plots.join("sort-mine.svg"), "<svg/>").unwrap();
    write(&quadratic("new", &[]), folder.path(), &Figures::default()).unwrap();
    let kept = [
        "figure-1.svg",
        "old-n-2-ratio.png",
        "sort-lists-operations.png",
        "sort-lists-operations.svg",
        "sort-mine.svg",
    ];
    assert_eq!(Vec::from_iter(names(&plots)), kept);
}

#[test]
fn a_pdf_embeds_its_font_and_is_kept_in_step_with_its_plot() {
    let folder = written(&quadratic("old", &["n^2"]), &Figures { pdf: true, ..Figures::default() });
    let plots = folder.path().join("plots");
    let pdf = || fs::read(plots.join("sort-lists-operations.pdf")).unwrap();
    let before = pdf();
    assert!(before.starts_with(b"%PDF") && String::from_utf8_lossy(&before).contains("/FontFile2"));
    fs::copy(plots.join("sort-old-n-2-ratio.pdf"), plots.join("mine.pdf")).unwrap();
    write(&quadratic("new", &[]), folder.path(), &Figures::default()).unwrap();
    assert_ne!(pdf(), before);
    let pdfs = Vec::from_iter(names(&plots).into_iter().filter(|name| name.ends_with(".pdf")));
    assert_eq!(pdfs, ["mine.pdf", "sort-lists-operations.pdf"]);
}

#[test]
fn linear_axes_have_even_ticks_from_zero() {
    let figures = Figures { axes: Some(Axes::Linear), ..Figures::default() };
    let folder = written(&quadratic("bubble", &[]), &figures);
    let svg = read(&folder, "plots/sort-lists-operations.svg");
    assert_eq!(svg.matches(">0</text>").count(), 2);
    assert!(["10,000", "20,000", "30,000"].iter().all(|tick| svg.contains(tick)), "{svg}");
}

#[test]
fn figures_take_the_size_labels_and_greys_asked_for() {
    let figures = Figures {
        title: Some("Our title".into()),
        x_label: Some("items".into()),
        y_label: Some("swaps".into()),
        size: Some(FigureSize::Pixels { width: 701, height: 333 }),
        greyscale: true,
        ..Figures::default()
    };
    let folder = written(&quadratic("bubble", &["n^2"]), &figures);
    let svg = read(&folder, "plots/sort-lists-operations.svg");
    for part in [">Our title<", ">items<", ">swaps<", "width=\"701\" height=\"333\""] {
        assert!(svg.contains(part), "{part}");
    }
    assert!(!read(&folder, "plots/sort-bubble-n-2-ratio.svg").contains("swaps"));
    let (width, height, pixels) = decode(&folder.path().join("plots/sort-lists-operations.png"));
    assert_eq!((width, height), (701, 333));
    assert!(pixels.iter().all(|[red, green, blue]| red == green && green == blue));
    assert!(pixels.iter().any(|pixel| pixel[0] < 64));
}

#[test]
fn a_size_past_the_limits_is_refused_and_one_at_them_is_drawn() {
    let (results, folder) = (quadratic("bubble", &[]), tempdir().unwrap());
    let draw = |(width, height)| {
        let size = Some(FigureSize::Pixels { width, height });
        write(&results, folder.path(), &Figures { size, ..Figures::default() })
    };
    for size in [(0, 0), (239, 400), (400, 4001)] {
        assert!(matches!(draw(size), Err(Error::FigureSize(..))));
    }
    assert!(names(folder.path()).is_empty());
    for size in [(240, 240), (4000, 240), (240, 4000)] {
        draw(size).unwrap();
    }
}

#[test]
fn a_figure_for_print_has_its_size_and_letters_of_eight_points() {
    for (size, inches) in [("3.5inx2.5in", [3.5, 2.5]), ("17.78cmx50.8mm", [7.0, 2.0])] {
        let figures = Figures { size: size.parse().ok(), pdf: true, ..Figures::default() };
        let folder = written(&quadratic("bubble", &[]), &figures);
        let plot = folder.path().join("plots/sort-lists-operations");
        let pdf = fs::read(plot.with_extension("pdf")).unwrap();
        let pdf = String::from_utf8_lossy(&pdf);
        let page = pdf.split_once("/MediaBox [0 0 ").unwrap().1.split_once(']').unwrap().0;
        let points = page.split(' ').map(|side| side.parse::<f64>().unwrap());
        assert!(
            points.zip(inches).all(|(side, inches)| (side - 72.0 * inches).abs() < 0.01),
            "{page}"
        );
        let (width, height, _) = decode(&plot.with_extension("png"));
        assert_eq!([width, height].map(f64::from), inches.map(|side| 300.0 * side));
        // Three units to a point.
        let svg = read(&folder, "plots/sort-lists-operations.svg");
        assert!(
            svg.contains(&format!("viewBox=\"0 0 {} ", 216.0 * inches[0]))
                && svg.contains("font-size=\"24\"")
        );
    }
}

fn slow_and_fast() -> Results {
    let samples = curve("slow", |n| 1e-9 * n * n).chain(curve("fast", |n| 1e-7 * n).take(7));
    results(&Metric::Seconds, samples, &[("slow", "O(n)"), ("fast", "O(n)")])
}

#[test]
fn a_plain_figure_is_cropped_and_renamed_and_says_nothing_of_claims() {
    let figures = Figures {
        plain: true,
        x_range: Some(SizeRange { from: Some(512.0), to: Some(2048.0) }),
        renames: [("fast".into(), "Ours_1".into())].into(),
        ..Figures::default()
    };
    let folder = written(&slow_and_fast(), &figures);
    assert!(names(&folder.path().join("plots")).iter().all(|name| !name.contains("ratio")));
    let svg = read(&folder, "plots/sort-lists-time.svg");
    for part in [">slow and Ours_1: time<", ">Ours_1<", ">slow<", ">512<", ">2,048<"] {
        assert!(svg.contains(part), "{part}");
    }
    assert!(["O(n)", "refuted", "fast", ">256<", ">4,096<"].iter().all(|it| !svg.contains(it)));
    assert!(read(&folder, "verdicts.tex").contains(r"Ours\_1 takes"));
    assert!(read(&folder, "claims.json").contains("fast takes"));

    let rows = "| 512 | 262 µs | 51.2 µs | 5.12× |\n\
                | 1,024 | 1.05 ms | 102 µs | 10.2× |\n\
                | 2,048 | 4.19 ms | – | – |\n";
    assert!(read(&folder, "results.md").ends_with(&format!("| --: |\n{rows}")));
    let tex = read(&folder, "results.tex");
    assert!(
        tex.is_ascii() && tex.contains(r"{$n$} & {slow} & {Ours\_1} &  & {Ours\_1} \\"),
        "{tex}"
    );
    assert!(tex.contains(r"1,024 & 1.05\,ms & 102\,$\mu$s &  & 10.2$\times$ \\"), "{tex}");
}

#[test]
fn a_wide_and_long_table_is_split_and_thinned() {
    let samples = (1..=8).flat_map(|variant| {
        (1..=100).map(move |n| (format!("variant {variant}"), f64::from(n), f64::from(n * variant)))
    });
    let folder = written(&results(&Metric::Seconds, samples, &[]), &Figures::default());
    let tex = read(&folder, "results.tex");
    assert!(tex.contains("36 of 100 sizes"));
    let last_rows = Vec::from_iter(tex.lines().filter(|line| line.starts_with("100 & ")));
    assert_eq!(Vec::from_iter(last_rows.iter().map(|row| row.matches('&').count())), [4, 4, 4, 3]);
}

#[test]
fn a_table_of_the_users_own_is_not_overwritten() {
    let folder = written(&quadratic("old", &[]), &Figures::default());
    fs::write(folder.path().join("results.tex"), "mine").unwrap();
    write(&quadratic("new", &[]), folder.path(), &Figures::default()).unwrap();
    assert_eq!(read(&folder, "results.tex"), "mine");
    assert!(read(&folder, "results.md").contains("| n | new |"));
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
fn a_variant_keeps_its_colour_in_a_chart_of_the_findings() {
    let axis = || Axis::linear("x", Unit::Count);
    let chart = Chart::new("own", "Own", axis(), axis()).curve("second", [(1.0, 1.0), (2.0, 3.0)]);
    let study = Study::new("sort", "").conclusion(move |_| Findings::default().show(chart.clone()));
    let samples = curve("first", |n| n).chain(curve("second", |n| n * n));
    let results =
        Results::from_samples(study, Experiment::new("lists", ""), &Metric::Operations, samples);
    let folder = written(&results, &Figures::default());
    let [first, second] = ["#0072b2", "#d55e00"];
    let (costs, own) =
        (read(&folder, "plots/sort-lists-operations.svg"), read(&folder, "plots/sort-own.svg"));
    assert!(costs.find(first).unwrap() < costs.find(second).unwrap());
    assert!(own.contains(second) && !own.contains(first));
}

#[test]
fn a_tally_is_plotted_only_if_a_claim_speaks_of_it() {
    let swaps = |claims| results(&Metric::tally("swaps"), curve("bubble", |n| n * n), claims);
    let claimed = written(&swaps(&[("bubble", "n^2")]), &Figures::default());
    assert!(claimed.path().join("plots/sort-lists-swaps.png").is_file());
    let unclaimed = written(&swaps(&[]), &Figures::default());
    assert!(names(&unclaimed.path().join("plots")).is_empty());
    assert!(read(&unclaimed, "README.md").contains("| bubble | 32,768 |  | 1,073,741,824 |"));
}

#[test]
fn a_picture_is_saved_in_the_format_that_its_name_says() {
    let mut picture = Picture::new("halves", "", (2.0, 1.0));
    picture.rectangle((0.0, 0.0), (1.0, 1.0), Color::BLUE);
    picture.disc((1.5, 0.5), 0.4, Color::RED);
    picture.text((1.0, 0.1), 0.1, Color::INK, HOSTILE);
    picture.line([(f64::NAN, 0.0), (f64::INFINITY, -1e300)], 0.01, Color::INK);
    let folder = tempdir().unwrap();
    for name in ["a.svg", "a.PNG"] {
        save_picture(&picture, &folder.path().join(name)).unwrap();
    }
    assert!(read(&folder, "a.svg").contains("&lt;b&gt;&amp;&quot;=1+1"));
    let (width, height, pixels) = decode(&folder.path().join("a.PNG"));
    let quarter = |quarters: u32| pixels[(height / 2 * width + quarters * width / 4) as usize];
    assert_eq!([quarter(1), quarter(3)], [[0, 114, 178], [213, 94, 0]]);
}

#[test]
fn a_bad_picture_path_is_caught_before_the_work() {
    let folder = tempdir().unwrap();
    let check = |name| check_picture_path(&folder.path().join(name));
    check("fine.png").unwrap();
    assert!(names(folder.path()).is_empty());
    assert!(check("a.jpg").unwrap_err().to_string().contains(".svg, .png or .pdf"));
    assert!(check("missing/a.svg").unwrap_err().to_string().contains("missing/a.svg"));
    fs::create_dir(folder.path().join("taken.svg")).unwrap();
    assert!(matches!(check("taken.svg"), Err(Error::Write { .. })));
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
