//! The table of measured exponents, and the answer to the question about Strassen.

use thetalab_fractal_matrix::{ADDITIONS, MULTIPLICATIONS, Variant};
use thetalab_growth::internal::exponent;
use thetalab_growth::{Kind, Series, judge};
use thetalab_meter::Variants;
use thetalab_results::{
    Axis, Chart, Exhibit, Findings, Metric, Results, Ruling, Table, Unit, Verdict,
};

use super::experiments::{CONTROL, NAME, SHAPES};
use super::picture::symbol;

pub const QUESTION: &str = "fractal-matrix.strassen.faster";

const LOWER_ORDER: &str = "An exponent of additions can lie above its limit, because a lower-order \
    term or a factor of log n passes for a little more exponent over a finite range of sizes.";

pub fn conclude(results: &Results) -> Findings {
    use Variant::{Iterative, Recursive, RecursiveInPlace, Strassen};

    let compare = |label, experiment| Comparison::measured(results, label, experiment);
    let shapes = SHAPES.map(|shape| compare(format!("Δ × {}", symbol(shape)), shape.name()));
    let control = compare("dense × dense (control)".into(), CONTROL);
    let all = || shapes.iter().chain([&control]);

    let chart = Chart::new(
        "strassen-ratio",
        "Multiplications: strassen over recursive",
        Axis::log("n", Unit::Count),
        Axis::log("strassen / recursive", Unit::Ratio),
    )
    .caption(
        "Strassen is asymptotically faster where its curve keeps falling. Curves that are level \
         at 1 lie on top of each other.",
    );
    let chart = all().fold(chart, |chart, one| chart.curve(&one.label, one.ratios.clone()));
    Findings::default()
        .rule(rule(&shapes, &control))
        .show(Exhibit::Heading("Is Strassen still faster?".into()))
        .show(exponents(results, MULTIPLICATIONS, &[Iterative, Recursive, Strassen]))
        .show(exponents(results, ADDITIONS, &[Iterative, Recursive, RecursiveInPlace, Strassen]))
        .show(Exhibit::Text(LOWER_ORDER.into()))
        .show(side_by_side(results, all()))
        .show(chart)
}

/// How Strassen's multiplications compare with those of plain recursion in one experiment.
struct Comparison {
    label: String,
    experiment: &'static str,
    /// Strassen's over recursion's, at each size that both were counted at.
    ratios: Vec<(f64, f64)>,
}

impl Comparison {
    fn measured(results: &Results, label: String, experiment: &'static str) -> Self {
        let ratios = ratios(results, experiment, &Metric::tally(MULTIPLICATIONS));
        Self { label, experiment, ratios }
    }

    /// To be asymptotically faster is to have a ratio that falls toward 0, and so is not Ω(1).
    fn is_faster(&self) -> Option<bool> {
        let bounded_below = "Ω(1)".parse().expect("the claim is well formed");
        match judge(&Series::new(Kind::Counts, self.ratios.clone()), &bounded_below).verdict {
            Verdict::Confirmed => Some(false),
            Verdict::Refuted => Some(true),
            Verdict::Inconclusive => None,
        }
    }

    fn last_ratio(&self) -> String {
        match self.ratios.last() {
            Some((n, ratio)) => format!("{ratio:.2} times as many on {} at n = {n}", self.label),
            None => format!("no count on {}", self.label),
        }
    }
}

fn ratios(results: &Results, experiment: &str, metric: &Metric) -> Vec<(f64, f64)> {
    let rows = |variant: Variant| results.measurements(NAME, experiment, variant.name());
    let (strassen, recursive) = (rows(Variant::Strassen), rows(Variant::Recursive));
    let ratio = |x: f64, y: f64| Some((x, y / recursive.at(metric, x as u64)?));
    strassen.points(metric).into_iter().filter_map(|point| ratio(point.x, point.y)).collect()
}

/// A "no" counts only if the same test says "yes" to the control.
fn rule(shapes: &[Comparison], control: &Comparison) -> Ruling {
    let faster: Vec<_> = shapes.iter().filter(|shape| shape.is_faster() == Some(true)).collect();
    let never = shapes.iter().all(|shape| shape.is_faster() == Some(false));
    let (verdict, finding) = match (faster.first(), never, control.is_faster()) {
        (Some(shape), ..) => {
            (Verdict::Confirmed, format!("The ratio falls with n on {}.", shape.label))
        }
        (None, true, Some(true)) => (
            Verdict::Refuted,
            "The ratio does not fall with n for any shape of Y, as it does in the control.".into(),
        ),
        _ => (
            Verdict::Inconclusive,
            "Some ratio, or the control's, shows no clear trend; count more sizes.".into(),
        ),
    };
    let figures: Vec<_> = shapes.iter().chain([control]).map(Comparison::last_ratio).collect();
    let measured = format!("faster on {} of {} shapes", faster.len(), shapes.len());
    let reason = format!(
        "Strassen's multiplications against recursive's: {}. {finding}",
        figures.join(", ")
    );
    Ruling::new(QUESTION, verdict, measured, reason)
}

fn measured_exponent(results: &Results, experiment: &str, variant: Variant, kind: &str) -> String {
    let series =
        results.measurements(NAME, experiment, variant.name()).series(&Metric::tally(kind));
    exponent(&series).map_or("not measured".into(), |growth| format!("{:.3}", growth.estimate))
}

fn exponents(results: &Results, kind: &str, variants: &[Variant]) -> Table {
    let caption = format!("The measured exponent a, where the counted {kind} grow like n^a.");
    let names = variants.iter().map(|variant| variant.name());
    let mut table = Table::new(caption, ["Y"].into_iter().chain(names));
    for shape in SHAPES {
        let cells = variants.iter().map(|&one| measured_exponent(results, shape.name(), one, kind));
        table.push([symbol(shape).to_owned()].into_iter().chain(cells));
    }
    table
}

fn side_by_side<'a>(results: &Results, all: impl Iterator<Item = &'a Comparison>) -> Table {
    let mut table = Table::new(
        "The exponents of the multiplications beside the control's, and Strassen's operations of \
         both kinds over recursive's at the largest size counted.",
        ["product", "recursive", "strassen", "all operations", "Strassen asymptotically faster?"],
    );
    for one in all {
        let exponent =
            |variant| measured_exponent(results, one.experiment, variant, MULTIPLICATIONS);
        let in_all = ratios(results, one.experiment, &Metric::Operations).pop();
        table.push([
            one.label.clone(),
            exponent(Variant::Recursive),
            exponent(Variant::Strassen),
            in_all.map_or("not measured".into(), |(n, ratio)| format!("{ratio:.2}× at n = {n}")),
            one.is_faster().map_or("unclear", |is| if is { "yes" } else { "no" }).into(),
        ]);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A ratio that is multiplied by `factor` at each of `doublings` sizes.
    fn planted(factor: f64, doublings: i32) -> Comparison {
        let ratios = (1..=doublings).map(|k| (2f64.powi(k), factor.powi(k))).collect();
        Comparison { label: "planted".into(), experiment: "planted", ratios }
    }

    #[test]
    fn the_answer_follows_the_counts() {
        let verdict =
            |factors: [f64; 3], control| rule(&factors.map(|f| planted(f, 8)), &control).verdict;
        assert_eq!(verdict([1.0, 1.0, 1.25], planted(0.875, 8)), Verdict::Refuted);
        assert_eq!(verdict([1.0, 0.8, 1.25], planted(0.875, 8)), Verdict::Confirmed);
        assert_eq!(verdict([1.0, 1.0, 1.25], planted(1.0, 8)), Verdict::Inconclusive);
        assert_eq!(verdict([1.0, 1.0, 1.25], planted(0.875, 0)), Verdict::Inconclusive);
    }
}
