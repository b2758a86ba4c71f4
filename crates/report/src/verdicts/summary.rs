//! What `measure` and `fit` say of one series, in words and in JSON.

use serde::Serialize;
use serde_json::{Value, json};
use thetalab_growth::internal::Prediction;
use thetalab_growth::{
    Class, Growth, Judgement, Model, TwoSizeJudgement, TwoSizeModel, TwoSizeSeries,
};
use thetalab_results::internal::{TestResult, jointly};
use thetalab_results::{Series, Unit, Verdict};

use super::{json, words};
use crate::units::human;

/// A series' verdict if it has a claim, its formula, and the classes that it allows.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    claim: Option<String>,
    verdict: Option<Verdict>,
    reason: Option<String>,
    metric: String,
    measured: Option<Growth>,
    range: Option<(f64, f64)>,
    best_fit: Option<String>,
    not_ruled_out: Vec<Class>,
    model: Option<Formula>,
    predictions: Vec<Predicted>,
    start_up: f64,
    /// In two sizes, the verdict along each line.
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Value>,
    #[serde(skip)]
    figure: Option<String>,
    /// What decided the claim, and why the clock differs if it does.
    #[serde(skip)]
    grounds: Option<String>,
    #[serde(skip)]
    grows: bool,
    #[serde(skip)]
    unit: Unit,
}

#[derive(Clone, Debug, Serialize)]
struct Formula {
    formula: String,
    terms: Value,
    exact: bool,
}

#[derive(Clone, Debug, Serialize)]
struct Predicted {
    #[serde(flatten)]
    prediction: Prediction,
    #[serde(skip_serializing_if = "Option::is_none")]
    second_size: Option<f64>,
    #[serde(skip)]
    place: String,
}

impl Summary {
    /// Sums up a series and the test that was made of it, and predicts its cost at `sizes`. The
    /// second of each pair counts only if the series has two sizes.
    ///
    /// If optional counts have decided, the verdict and the classes are theirs, and the formula and
    /// the predictions are the clock's.
    pub fn new(series: &Series, test: Option<&TestResult>, sizes: &[[f64; 2]]) -> Self {
        let shown = Self::of_series(series, test, sizes);
        let Some(test) = test.filter(|it| it.times.is_some()) else { return shown };
        let Self { model, predictions, start_up, unit, .. } = shown;
        Self {
            model,
            predictions,
            start_up,
            unit,
            ..Self::of_series(&test.series, Some(test), &[])
        }
    }

    /// The same from one series alone. If a count decided the test and the series is of times, this
    /// gives the clock's view.
    pub fn of_series(series: &Series, test: Option<&TestResult>, sizes: &[[f64; 2]]) -> Self {
        let whole = test.and_then(|it| it.two_sizes.as_ref());
        let (judgement, whole) = match test {
            Some(test) if test.test.metric != series.quantity.metric => {
                (test.clock.as_ref(), whole.and_then(|it| it.clock.as_ref()))
            }
            _ => (test.map(|it| &it.judgement), whole.map(|it| &it.judgement)),
        };
        let (survey, unit) = (series.survey(), series.quantity.unit);
        let lettered =
            |class: &Class| test.map_or(*class, |it| class.in_variable(it.claim.class.variable()));
        let model = judgement.map_or_else(|| Model::of(&series.fit), |it| it.model.clone());
        let measured = judgement.map_or(survey.measured, |it| it.measured);
        let predict = |model: &Model, size| Predicted {
            prediction: model.predict(size),
            second_size: None,
            place: human(size, Unit::Count),
        };
        let along_one_size = Self {
            claim: test.map(TestResult::stated),
            verdict: judgement.map(|it| it.verdict),
            reason: judgement.map(|it| it.reason.clone()).or_else(|| series.fit.flaw()),
            metric: words::bare_metric(&series.quantity.metric),
            figure: judgement.map_or(measured.map(|it| it.to_string()), Judgement::figure),
            measured,
            range: series.fit.range(),
            best_fit: survey.best_fit.as_ref().map(|it| lettered(it).to_string()),
            not_ruled_out: survey.not_ruled_out.iter().map(lettered).collect(),
            predictions: model
                .iter()
                .flat_map(|it| sizes.iter().map(|at| predict(it, at[0])))
                .collect(),
            model: model.map(|model| Formula {
                formula: words::formula(&model, unit),
                terms: json!(model.terms),
                exact: model.exact,
            }),
            start_up: series.start_up,
            lines: None,
            grounds: test.filter(|it| std::ptr::eq(&*it.series, series)).and_then(words::grounds),
            grows: series.certain_growth().is_some(),
            unit,
        };
        match &series.two_sizes {
            Some(grid) => along_one_size.in_two_sizes(grid, whole, sizes),
            None => along_one_size,
        }
    }

    /// Replaces what holds only along one line.
    fn in_two_sizes(
        self,
        grid: &TwoSizeSeries,
        judgement: Option<&TwoSizeJudgement>,
        sizes: &[[f64; 2]],
    ) -> Self {
        let model = judgement.map_or_else(|| TwoSizeModel::of(grid), |it| it.model.clone());
        let predict = |model: &TwoSizeModel, &sizes: &[f64; 2]| Predicted {
            prediction: model.predict(sizes),
            second_size: Some(sizes[1]),
            place: words::point(grid.letters(), sizes),
        };
        Self {
            figure: judgement.and_then(words::figure_in_two_sizes),
            measured: None,
            best_fit: model.as_ref().map(TwoSizeModel::class),
            not_ruled_out: Vec::new(),
            predictions: model
                .iter()
                .flat_map(|it| sizes.iter().map(|at| predict(it, at)))
                .collect(),
            model: model.map(|model| Formula {
                formula: words::formula_in_two_sizes(&model, self.unit),
                terms: json!(model.terms),
                exact: model.exact,
            }),
            lines: judgement.map(json::lines),
            ..self
        }
    }

    /// Of several, the one that speaks for all: the first whose verdict is their joint one.
    pub fn worst<'a>(mut all: impl Iterator<Item = &'a Self> + Clone) -> Option<&'a Self> {
        let joint = jointly(all.clone().filter_map(|summary| summary.verdict));
        all.clone().find(|summary| summary.verdict == Some(joint)).or_else(|| all.next())
    }

    /// Whether it confirms or refutes a claim.
    pub fn is_settled(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::Inconclusive)
    }

    /// Whether anything was claimed of the series, or it is certain how it grows.
    pub fn is_of_interest(&self) -> bool {
        self.claim.is_some() || self.grows
    }

    /// A headline after `subject`, and indented lines of detail.
    pub fn describe(&self, subject: &str) -> String {
        let headline = match (&self.claim, self.verdict, &self.best_fit) {
            (Some(claim), Some(verdict), _) => format!("{claim} is {verdict}"),
            (_, _, Some(class)) => format!("best fit {class}"),
            _ => "no class can be told from these measurements".into(),
        };
        let is_exact = self.model.as_ref().is_some_and(|it| it.exact);
        let is_open = self.verdict != Some(Verdict::Confirmed) && !is_exact;
        let mut lines = vec![format!("{subject}: {headline}")];
        lines.extend(self.reason.clone());
        lines.extend(self.grounds.clone());
        lines.extend(self.figure.iter().filter(|_| !is_exact).map(|it| format!("Measured: {it}")));
        let label = if is_exact { "Exact formula" } else { "Formula" };
        lines.extend(self.model.iter().map(|it| format!("{label}: {}", it.formula)));
        lines.extend(self.predictions.iter().map(|it| self.prediction(it)));
        if is_open && !self.not_ruled_out.is_empty() {
            lines.push(format!("Not ruled out: {}", words::classes(&self.not_ruled_out)));
        }
        let wrapped = |line: &String| {
            textwrap::fill(
                line,
                textwrap::Options::new(96).initial_indent("  ").subsequent_indent("  "),
            )
        };
        lines[1..].iter().fold(lines[0].clone(), |text, line| format!("{text}\n{}", wrapped(line)))
    }

    fn prediction(&self, Predicted { prediction, place, .. }: &Predicted) -> String {
        let (value, interval) = (human(prediction.value, self.unit), prediction.interval);
        match [interval.0, interval.1].map(|end| human(end, self.unit)) {
            _ if interval.0.is_infinite() => format!("At {place}: more than 10^308"),
            [low, high] if low == high => format!("At {place}: {value}"),
            [low, high] => format!("At {place}: {value} ({low} to {high})"),
        }
    }
}
