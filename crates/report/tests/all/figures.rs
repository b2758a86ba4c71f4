//! The plots: which there are, their size, labels and colours.

use std::fs;

use tempfile::tempdir;
use thetalab_report::{Axes, Error, FigureSize, Figures, SizeRange, write};
use thetalab_results::{Axis, Chart, Experiment, Findings, Metric, Results, Study, Unit};

use crate::support::{curve, decode, names, quadratic, read, results, written};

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
