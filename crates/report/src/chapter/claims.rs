//! The evidence for each claim: a ratio plot for one of growth, and the exhibits of a ruling.

use thetalab_growth::internal::SteepPart;
use thetalab_growth::{Class, Judgement};
use thetalab_results::internal::TestResult;
use thetalab_results::picture::Color;
use thetalab_results::{Axis, ClaimResult, Experiment, Metric, Point, Series, Unit};

use super::curve::Curve;
use super::points::adjusted;
use super::writer::{Writer, paragraph};
use crate::blocks::Block;
use crate::plot::{Guide, Plot, SHORT, Style, Trace};
use crate::scene::Pen;
use crate::text::Text;
use crate::verdicts::words;

const HOW_TO_READ: &str = "The plot divides what was measured by what is claimed. Flat means true. \
    Rising means that the cost grows faster than claimed, and falling that it grows more slowly, \
    which an O(…) claim allows. The larger sizes decide.";
const ON_THE_CLOCK: &str = "Counts decide a claim about time. The clock's own verdict \
    stands beside them; caches and noise blur timings, so it is often inconclusive.";
const ON_GROWTH: &str = "A measured growth is that of the leading term, with its 90% interval. \
    \"Exactly\" names the leading term of a formula that the counts follow without error.";

/// Small sizes are mostly overhead. One this far from 1 would squash the sizes that decide.
const REACH: f64 = 4.0;

/// However far off they lie, this many sizes are shown.
const FEWEST_SIZES: usize = 5;

/// A part with this share of a count shows in the total, and needs no curve of its own.
const LEADING_SHARE: f64 = 0.5;

const NEAR_MISS: Pen = Pen { color: Color::GREY, width: 2, dashes: &[1, 7] };

impl<'a> Writer<'a, '_> {
    /// All the study's claims, under their tally.
    pub(super) fn claims_fold(&mut self) -> Option<Block<'a>> {
        let claims = &self.result.claims;
        let mut inner = Vec::from_iter(claims.iter().map(|claim| self.claim(claim)));
        let clock = claims.iter().any(|it| it.clock.is_some()).then_some(ON_THE_CLOCK);
        let growth = claims.iter().any(|it| !it.tests.is_empty()).then_some(ON_GROWTH);
        inner.extend(paragraph(Text::plain(
            Vec::from_iter(growth.into_iter().chain(clock)).join(" "),
        )));
        Block::fold(Text::plain(words::tally(claims.iter())), inner)
    }

    pub(super) fn claim(&mut self, claim: &'a ClaimResult) -> Block<'a> {
        let mut inner =
            Vec::from_iter(claim.tests.iter().filter_map(|test| self.evidence(claim, test)));
        if inner.iter().any(|block| matches!(block, Block::Figure(_))) {
            inner.extend(paragraph(Text::plain(HOW_TO_READ)));
        } else if claim.tests.is_empty() {
            inner.extend(paragraph(Text::math(words::reason(claim))));
            inner.extend(claim.ruling.iter().flat_map(|it| self.exhibits(&it.exhibits)));
        }
        Block::Claim(claim, inner)
    }

    /// The ratio plot with the reason below it, or the reason alone.
    fn evidence(&mut self, claim: &ClaimResult, test: &TestResult) -> Option<Block<'a>> {
        let experiment = self.result.study.find(&test.test.experiment)?;
        let account = Text::math(words::account(test));
        if self.figures.plain {
            return paragraph(account);
        }
        let along = if claim.tests.len() > 1 { experiment.id.as_str() } else { "" };
        let name = format!("{} {along} ratio", claim.id);
        self.subject = self.variant_subject(experiment, &test.test.variant);
        let figure = match self.grid_ratio_plot(test) {
            Some(plot) => self.plot(&name, plot, account.clone()),
            None => self.size_plot(&name, self.ratio_plot(experiment, test), account.clone()),
        };
        self.subject.clear();
        figure.or(paragraph(account))
    }

    fn ratio_plot(&self, experiment: &Experiment, result: &TestResult) -> Plot {
        let TestResult { test, claim, series, judgement, clock, .. } = result;
        let title =
            Text::plain(self.figures.name(&test.variant)) + Text::math(format!(" against {claim}"));
        let y = Axis::log("measured ÷ claimed", Unit::Ratio);
        let mut plot = Plot::new(title, self.size_axis(experiment), y);
        (plot.height, plot.y_holds) = (SHORT, vec![0.5, 2.0]);

        let deciding = ratios(series, judgement, &claim.class);
        if deciding.len() < 2 {
            return plot;
        }
        plot.guides = near_misses(&deciding, &claim.class, experiment);
        let timed = self.result.find(&experiment.id, &test.variant, &Metric::Seconds);
        let timed = timed.zip(clock.as_ref()).map(|(it, clock)| ratios(it, clock, &claim.class));
        let timed = timed.filter(|timed| timed.len() > 1);
        let timed =
            timed.map(|it| Trace::new(Text::plain("clock"), Style::ASIDE, aligned(&it, &deciding)));
        let label = Text::math(&series.quantity.label);
        plot.traces.push(Trace::new(label, self.style(&test.variant), deciding));
        // The total may look level or even fall, while one part of it refutes the claim.
        if let Some(part) = judgement.parts.first().filter(|part| part.share < LEADING_SHARE) {
            let name = Text::plain(format!("those in {}", part.name));
            let style = Style::nth(self.variants.len(), self.figures.greyscale);
            plot.traces.push(Trace::new(name, style, part_ratios(part, &claim.class)));
        }
        plot.traces.extend(timed);
        plot
    }
}

/// Measured over claimed, without start-up, scaled to 1 at the largest size.
fn ratios(series: &Series, judgement: &Judgement, class: &Class) -> Vec<Point> {
    let mut points = Curve::new(series, judgement.model.as_ref()).without_start_up().points;
    points.retain(|point| point.y > 0.0);
    let Some(last) = points.last() else { return points };
    let ratio = |point: &Point| adjusted(point, |y| y / last.y * class.growth(point.x, last.x));
    let mut ratios: Vec<Point> = points.iter().map(ratio).collect();
    let (smaller, larger) =
        ratios.split_at(ratios.len().saturating_sub(FEWEST_SIZES).min(ratios.len() / 2));
    let distance = |point: &Point| point.y.max(point.y.recip());
    let reach = larger.iter().map(distance).fold(REACH, f64::max);
    let far = smaller.iter().rposition(|point| distance(point) > reach);
    ratios.split_off(far.map_or(0, |last| last + 1))
}

/// The same for one part of a count.
fn part_ratios(part: &SteepPart, class: &Class) -> Vec<Point> {
    let Some(&(last, most)) = part.costs.last() else { return Vec::new() };
    let ratio = |&(size, cost): &(f64, f64)| (size, cost / most * class.growth(size, last));
    part.costs.iter().map(ratio).filter(|&(_, ratio)| ratio > 0.0).map(Point::from).collect()
}

/// A clock that stopped short of the counts ends on their curve, so that the shapes compare.
fn aligned(timed: &[Point], counted: &[Point]) -> Vec<Point> {
    let end = timed.last().and_then(|last| counted.iter().find(|point| point.x >= last.x));
    timed.iter().map(|point| adjusted(point, |y| y * end.map_or(1.0, |end| end.y))).collect()
}

/// The ratios of costs that are one factor off, up and down: a factor of log n, or of n where the
/// claim is exponential.
fn near_misses(ratios: &[Point], class: &Class, experiment: &Experiment) -> Vec<Guide> {
    let (name, factor): (_, fn(f64) -> f64) = match class.is_exponential() {
        true => ("a factor", |n| n),
        false => ("log", |n| n.log2().max(1.0)),
    };
    let last = ratios.last().map_or(1.0, |point| point.x);
    let guide = |name: &str, power: i32| {
        let points =
            ratios.iter().map(|point| (point.x, (factor(point.x) / factor(last)).powi(power)));
        Guide { name: Text::plain(name), pen: NEAR_MISS, points: points.collect() }
    };
    vec![guide(&format!("off by {name} {}", experiment.letter.unwrap_or('n')), 1), guide("", -1)]
}
