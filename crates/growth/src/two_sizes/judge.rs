//! The verdict on a claim in two sizes, from those along each axis and along diagonals.

use super::claim::TwoSizeClaim;
use super::line::Line;
use super::model::TwoSizeModel;
use super::series::TwoSizeSeries;
use crate::claim::{Bound, Claim, Verdict};
use crate::class::Class;
use crate::grammar::sum::Sum;
use crate::judge::{Decision, Evidence, Judgement, judge};
use crate::rule::constants::MIN_SIZES;
use crate::series::Series;

/// One size or term clearly outweighs another once it is this many times as large.
const CLEAR: f64 = 4.0;

/// Points that are only near a line refute a claim only if they miss it by this power of the size.
const ROUGH_MARGIN: f64 = 0.5;

/// A verdict in two sizes, with its grounds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TwoSizeJudgement {
    /// Refuted if it is in any direction. Confirmed if it is in all, or by a formula for all counts.
    pub verdict: Verdict,
    /// Why. If the verdict is inconclusive, also which points to add.
    pub reason: String,
    /// One line for each direction that has one: the two axes, then the diagonals.
    pub lines: Vec<LineJudgement>,
    /// The fitted formula, if any fits.
    pub model: Option<TwoSizeModel>,
}

/// What one line says of a claim in two sizes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineJudgement {
    /// The line.
    pub line: Line,
    /// What the claim comes to there.
    pub claim: Claim,
    /// The verdict on that.
    pub judgement: Judgement,
}

impl TwoSizeJudgement {
    /// The lines that bear the verdict out.
    #[doc(hidden)]
    pub fn deciding(&self) -> impl DoubleEndedIterator<Item = &LineJudgement> {
        self.lines.iter().filter(|it| it.judgement.verdict == self.verdict)
    }

    /// This verdict and its reason, with the figures of one line, such as the one that is plotted.
    ///
    /// `claim_along_line` is what the claim [comes to](TwoSizeClaim::along) there. It chooses how
    /// the figures are written, and gets no verdict of its own.
    #[doc(hidden)]
    pub fn on_line(&self, line_series: &Series, claim_along_line: &Claim) -> Judgement {
        Evidence::new(line_series, claim_along_line.class).with_figures(Decision {
            verdict: self.verdict,
            reason: self.reason.clone(),
            needs_a_count: self.deciding().any(|line| line.judgement.needs_a_count),
        })
    }
}

impl TwoSizeClaim {
    /// Confirms or refutes the claim over the measured range, or says which points are missing. The
    /// series has the claim's sizes, in the same order.
    pub fn judge(&self, series: &TwoSizeSeries) -> TwoSizeJudgement {
        let points = series.points();
        let axes = [0, 1].map(|along| self.on_axis(series, &points, along));
        let diagonals =
            self.slopes().into_iter().map(|slope| self.on_diagonal(series, &points, slope));
        let (mut lines, mut missing) = (Vec::new(), Vec::new());
        for direction in axes.into_iter().chain(diagonals) {
            match direction {
                Ok(line) => lines.push(line),
                Err(advice) => missing.push(advice),
            }
        }
        let any = |verdict| lines.iter().any(|it: &LineJudgement| it.judgement.verdict == verdict);
        let verdict =
            match (any(Verdict::Refuted), any(Verdict::Inconclusive) || !missing.is_empty()) {
                (true, _) => Verdict::Refuted,
                (false, true) => Verdict::Inconclusive,
                (false, false) => Verdict::Confirmed,
            };
        // One line may have too few points to tell a lower term from the leading one, where the
        // whole grid has enough.
        let is_open = verdict != Verdict::Refuted && missing.is_empty() && any(Verdict::Confirmed);
        if is_open
            && let Some(by_formula) = self.by_formula(series)
            && by_formula.verdict != verdict
        {
            return TwoSizeJudgement { lines, ..by_formula };
        }
        let is_bounded = verdict == Verdict::Confirmed && self.bound != Bound::Lower;
        let model = TwoSizeModel::fit(series, Some(self), is_bounded.then_some(&self.expression));
        let mut found = TwoSizeJudgement { verdict, reason: String::new(), lines, model };
        let explain = |it: &LineJudgement| {
            format!("Where {}, the claim is {}. {}", it.line, it.claim, it.judgement.reason)
        };
        let missing = missing.into_iter().filter(|_| verdict == Verdict::Inconclusive);
        found.reason = match verdict {
            Verdict::Confirmed => {
                let lines =
                    found.lines.iter().map(|it| format!("as {} where {}", it.claim, it.line));
                format!("It holds along each line: {}.", Vec::from_iter(lines).join(", "))
            }
            _ => Vec::from_iter(missing.chain(found.deciding().map(explain))).join(" "),
        };
        found
    }

    /// The verdict of one formula, if all the counts follow it. It names no lines.
    fn by_formula(&self, series: &TwoSizeSeries) -> Option<TwoSizeJudgement> {
        if !series.kind.is_count() {
            return None;
        }
        let model = TwoSizeModel::fit(series, Some(self), None)?;
        let (verdict, reason) = match model.bears_out(self)? {
            true => (
                Verdict::Confirmed,
                "But for rounding, all the counts follow a formula that grows as claimed.",
            ),
            false => (
                Verdict::Inconclusive,
                "Each line alone fits the claim, but together the counts follow a formula of another \
                 class. Add larger sizes.",
            ),
        };
        Some(TwoSizeJudgement {
            verdict,
            reason: reason.into(),
            lines: Vec::new(),
            model: Some(model),
        })
    }

    /// What the claim comes to on a line, if it has a class there.
    #[doc(hidden)]
    pub fn along(&self, line: &Line) -> Option<Claim> {
        let end = line.snap(*line.points.last()?);
        let sum = self.expression.sum(&line.sizes(), Some(end), &mut Vec::new()).ok()?;
        Some(Claim {
            bound: self.bound,
            class: sum.leading().ok()?.class.in_variable(line.letter()),
        })
    }

    /// Judges the growth in one size alone, or says which points are missing.
    ///
    /// The line at the least value of the other size decides, because there this size outweighs the
    /// other most. If it cannot, as when start-up hides its work, one further in may still confirm.
    fn on_axis(
        &self,
        series: &TwoSizeSeries,
        points: &[[f64; 2]],
        along: usize,
    ) -> Result<LineJudgement, String> {
        let lines = Line::axes(points, self.letters, along);
        let (letter, other) = (self.letters[along], self.letters[1 - along]);
        let mut judged = lines
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, self.judge_line(series, it)?)));
        let (index, mut edge) = judged.next().ok_or_else(|| {
            format!("Nothing shows the growth in {letter} alone. Add {MIN_SIZES} or more values of {letter} at one small value of {other}.")
        })?;
        // `n min(n, m)` is O(nm), although it is quadratic in n until n passes m.
        let fixed = edge.line.fixed().unwrap_or_default();
        let reach = CLEAR * fixed;
        if edge.judgement.verdict == Verdict::Refuted {
            let mut beyond = edge.line.clone();
            beyond.points.retain(|point| point[along] >= fixed);
            let beyond = self.judge_line(series, &beyond);
            edge = beyond.filter(|it| it.judgement.verdict == Verdict::Confirmed).unwrap_or(edge);
        }
        if edge.judgement.range.is_some_and(|(_, last)| last < reach) {
            withhold(
                &mut edge.judgement,
                &format!(
                    "That may change once {letter} passes {other}. Measure up to {letter} = {reach}."
                ),
            );
        }
        if edge.judgement.verdict != Verdict::Inconclusive {
            return Ok(edge);
        }
        // Further in, a line is only used if it ends well past the fixed size. Before that, another
        // term may lead.
        let passes = |line: &&Line| {
            line.points.last().is_some_and(|end| end[along] >= CLEAR * end[1 - along])
        };
        let further = Vec::from_iter(lines[index + 1..].iter().filter(passes));
        let mut tried = vec![further.len() / 2, further.len().saturating_sub(1)];
        tried.dedup();
        let mut judged = tried
            .into_iter()
            .filter_map(|index| self.judge_line(series, further.get(index).copied()?));
        Ok(judged.find(|it| it.judgement.verdict == Verdict::Confirmed).unwrap_or(edge))
    }

    fn on_diagonal(
        &self,
        series: &TwoSizeSeries,
        points: &[[f64; 2]],
        slope: Option<f64>,
    ) -> Result<LineJudgement, String> {
        let line = Line::diagonal(points, self.letters, slope);
        line.and_then(|line| self.judge_line(series, &line)).ok_or_else(|| {
            let [first, second] = self.letters;
            let grown = Class::N.pow(slope.unwrap_or(1.0)).in_variable(first);
            format!("The axes alone cannot tell a sum from a product. Add {MIN_SIZES} or more points at which {second} grows in step with {grown}.")
        })
    }

    /// Nothing, if the claim has no class on the line.
    fn judge_line(&self, series: &TwoSizeSeries, line: &Line) -> Option<LineJudgement> {
        let (end, mut branches) = (line.snap(*line.points.last()?), Vec::new());
        let sum = self.expression.sum(&line.sizes(), Some(end), &mut branches).ok()?;
        let claim @ Claim { class, .. } = self.along(line)?;
        // Where the arguments of a `min` are close, unknown constants decide which is the less.
        let is_min_clear = |point: &&[f64; 2]| {
            branches.iter().all(|[taken, other]| CLEAR * taken.at(**point) <= other.at(**point))
        };
        let points = line.points.iter().filter(is_min_clear).map(|&point| {
            // A point beside the line is moved onto it, and its cost scaled as the claim predicts.
            let shift =
                Some(self.at(line.snap(point)) / self.at(point)).filter(|it| it.is_normal());
            (point, shift.unwrap_or(1.0))
        });
        let fitted = series.through(points, line.along);
        let mut judgement = judge(&fitted, &claim);
        if judgement.verdict == Verdict::Refuted {
            let refutes =
                |bound, class| judge(&fitted, &Claim { bound, class }).verdict == Verdict::Refuted;
            let is_faster = self.bound != Bound::Lower && refutes(Bound::Upper, class);
            let (side, margin) = if is_faster {
                (Bound::Upper, ROUGH_MARGIN)
            } else {
                (Bound::Lower, -ROUGH_MARGIN)
            };
            let is_exact = judgement.leading_term.is_some();
            if line.is_rough && !refutes(side, class.times(Class::N.pow(margin))) {
                withhold(
                    &mut judgement,
                    "But these points are only near that line. Add some that are on it.",
                );
            } else if !is_faster && may_hide_lead(&sum, end[line.along], is_exact, refutes) {
                withhold(
                    &mut judgement,
                    "But another of the claim's terms may still outweigh that one. Measure further along this line.",
                );
            }
        }
        Some(LineJudgement { line: line.clone(), claim, judgement })
    }
}

/// Whether a cost that grows more slowly than the leading term may yet be this sum, with other constants.
fn may_hide_lead(
    sum: &Sum,
    end: f64,
    is_exact: bool,
    refutes: impl Fn(Bound, Class) -> bool,
) -> bool {
    let [lead, lower @ ..] = sum.terms() else { return false };
    let Some(slowest) = lower.last() else { return false };
    let is_clear = lower.iter().all(|term| term.ln_at(end) + CLEAR.ln() <= lead.ln_at(end));
    // A constant term is fitted like start-up, so it hides nothing once any growth shows.
    let outgrows_constant = || lower[0].class == Class::ONE && refutes(Bound::Upper, Class::ONE);
    !(is_clear && (is_exact || outgrows_constant()) || refutes(Bound::Lower, slowest.class))
}

/// Makes a refutation inconclusive, and says why. Any other verdict is left as it is.
fn withhold(judgement: &mut Judgement, why: &str) {
    if judgement.verdict == Verdict::Refuted {
        judgement.verdict = Verdict::Inconclusive;
        judgement.reason += &format!(" {why}");
    }
}
