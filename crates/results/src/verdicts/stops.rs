//! Runs that were stopped at a cap. Each is a lower bound, which may be far above what was predicted.

use thetalab_growth::Kind;

use crate::measurements::Measurements;
use crate::metric::Metric;
use crate::plan::experiment::Source;
use crate::row::{Row, Status};

/// A run that was stopped at this many times the predicted cost contradicts the prediction. The
/// margin leaves room for a cache cliff or a busy machine.
const FAR_ABOVE: f64 = 8.0;

/// To refute a claim, the margin widens by this power of the step from the last finished size. It is
/// the rule's allowance for what caches and collectors add to a time.
const ALLOWANCE: f64 = 0.3;

/// A busy machine may hold up any run for this many seconds, however short the run is.
const STALL: f64 = 0.25;

/// The stopped runs of one series, and the finished ones that they are held against.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stops {
    stopped: Vec<Cost>,
    /// The most that each point has cost, in the same unit.
    finished: Vec<Cost>,
    /// Whether the costs also hold work that the claim is not about, such as making the input.
    has_other_work: bool,
    /// Whether a stop may refute a claim. The memory of a call's process also holds its input.
    may_refute: bool,
}

/// Seconds or bytes at a pair of sizes. The second size is zero if there is only one.
#[derive(Clone, Copy, Debug)]
struct Cost {
    sizes: [f64; 2],
    value: f64,
}

/// A stopped run that cost far more than a claim allows.
pub(crate) struct Excess {
    pub size: f64,
    /// The size that the prediction starts from.
    pub from: f64,
    /// How many times the predicted cost it had reached.
    pub factor: f64,
    /// Whether that is more than caches or other work could explain.
    pub refutes: bool,
}

/// A stopped run that had already taken longer than its baseline does.
#[derive(Clone, Copy, Debug)]
pub struct Overrun {
    /// The size at which it was stopped.
    pub size: f64,
    /// The least that its time can be, over the baseline's.
    pub ratio: f64,
}

impl Cost {
    /// One number for how large the input is.
    fn extent(&self) -> f64 {
        self.sizes[0] * self.sizes[1].max(1.0)
    }

    fn is_within(&self, other: &Self) -> bool {
        self.sizes[0] <= other.sizes[0] && self.sizes[1] <= other.sizes[1]
    }
}

impl Stops {
    pub(crate) fn of(all: &Measurements, metric: &Metric) -> Self {
        let kind = all.experiment.quantity(metric).kind;
        let cost = |(row, value): (&Row, f64)| Cost { sizes: all.sizes(row), value };
        let finished = all.values(metric, Status::Ok).into_iter();
        if *metric == Metric::Space {
            return Self {
                stopped: all.stopped(metric).into_iter().map(cost).collect(),
                finished: most_at_each_point(finished.map(cost).collect()),
                has_other_work: false,
                may_refute: kind == Kind::ProcessMemory,
            };
        }
        // A run that is stopped reports no count and no time of its own, so unless the clock is read
        // from outside, the time of the whole run must speak for it.
        let reports_itself = all.variant.probes.iter().any(|probe| probe.label.is_some());
        let has_other_work =
            !kind.is_timed() || reports_itself || all.experiment.source == Source::Code;
        let seconds = |(row, value): (&Row, f64)| Cost {
            sizes: all.sizes(row),
            value: if has_other_work { row.wall_seconds } else { value },
        };
        let probe = finished.clone().next().map(|(row, _)| &row.probe);
        let finished = most_at_each_point(finished.map(seconds).collect());
        let timed_out = all
            .rows()
            .filter(|it| it.reading.status == Status::Timeout && Some(&it.probe) == probe);
        let stopped = timed_out.filter_map(|row| Some(cost((row, row.reading.seconds? - STALL))));
        // A point that has also finished was only held up.
        let is_unfinished = |stop: &Cost| finished.iter().all(|done| done.sizes != stop.sizes);
        let stopped = stopped.filter(is_unfinished).collect();
        Self { stopped, finished, has_other_work, may_refute: true }
    }

    /// The stop that is furthest above an upper bound, if any is far above it. `ceiling` gives the
    /// bound's logarithm at a pair of sizes.
    pub(crate) fn excess(&self, ceiling: impl Fn([f64; 2]) -> f64) -> Option<Excess> {
        let excess = |stop: &Cost| {
            let last = self.last_within(stop)?;
            let claimed = (ceiling(stop.sizes) - ceiling(last.sizes)).exp();
            let step = stop.extent() / last.extent();
            // Other work is taken to be at least linear, and to go on growing as it has so far.
            let other = if self.has_other_work { step.powf(self.power_up_to(last)) } else { 1.0 };
            let factor = stop.value / (last.value * claimed.max(other));
            let refutes = self.may_refute && factor > FAR_ABOVE * step.powf(ALLOWANCE);
            let (size, from) = (stop.sizes[0], last.sizes[0]);
            (factor > FAR_ABOVE && factor.is_finite()).then_some(Excess {
                size,
                from,
                factor,
                refutes,
            })
        };
        let all = self.stopped.iter().filter_map(excess);
        all.max_by(|a, b| a.refutes.cmp(&b.refutes).then(a.factor.total_cmp(&b.factor)))
    }

    /// The stop that is furthest above the baseline's time, if any is above it.
    pub(crate) fn overrun(&self, baseline: &Self) -> Option<Overrun> {
        let overrun = |stop: &Cost| {
            let ratio = stop.value / baseline.most_at(stop)?;
            (ratio > 1.0 && ratio.is_finite()).then_some(Overrun { size: stop.sizes[0], ratio })
        };
        self.stopped.iter().filter_map(overrun).max_by(|a, b| a.ratio.total_cmp(&b.ratio))
    }

    /// The most that a point can be expected to cost: no more than any larger one that finished, or
    /// else what the growth so far predicts, with the margin.
    fn most_at(&self, point: &Cost) -> Option<f64> {
        let larger = self.finished.iter().filter(|done| point.is_within(done));
        larger.map(|done| done.value).reduce(f64::min).or_else(|| {
            let last = self.last_within(point)?;
            let step = point.extent() / last.extent();
            Some(FAR_ABOVE * last.value * step.powf(self.power_up_to(last) + ALLOWANCE))
        })
    }

    /// The largest finished point that is no larger than this one. A size of 1 predicts nothing,
    /// since its logarithm is zero.
    fn last_within(&self, point: &Cost) -> Option<&Cost> {
        let within = self.finished.iter().filter(|it| it.is_within(point) && it.sizes[0] > 1.0);
        within.max_by(|a, b| a.extent().total_cmp(&b.extent()))
    }

    /// The power of the size, at least 1, by which the cost rose over the doubling that ends here.
    fn power_up_to(&self, last: &Cost) -> f64 {
        let half = Cost { sizes: [last.sizes[0] / 2.0, last.sizes[1]], value: 0.0 };
        let power = |below: &Cost| (last.value / below.value).log(last.extent() / below.extent());
        self.last_within(&half).map_or(1.0, power).max(1.0)
    }
}

fn most_at_each_point(mut costs: Vec<Cost>) -> Vec<Cost> {
    let key = |cost: &Cost| cost.sizes.map(f64::to_bits);
    costs.sort_by(|a, b| key(a).cmp(&key(b)).then(b.value.total_cmp(&a.value)));
    costs.dedup_by_key(|cost| cost.sizes);
    costs
}
