//! Runs that were stopped at a cap. Each is a lower bound, which may be far above what was predicted.

/// A run that was stopped at this many times the predicted cost contradicts the prediction. The
/// margin leaves room for a cache cliff or a busy machine.
const FAR_ABOVE: f64 = 8.0;

/// To refute a claim, the margin widens by this power of the step from the last finished size. It is
/// the rule's allowance for what caches and collectors add to a time.
const ALLOWANCE: f64 = 0.3;

/// A busy machine may hold up any run for this many seconds, however short the run is.
pub const STALL: f64 = 0.25;

/// The stopped runs of one series, and the finished ones that they are held against.
#[derive(Clone, Debug, Default)]
pub struct Stops {
    stopped: Vec<Cost>,
    /// The most that each point has cost, in the same unit.
    finished: Vec<Cost>,
    /// Whether the costs also hold work that the claim is not about, such as making the input.
    has_other_work: bool,
    /// Whether a stop may refute a claim. The memory of a call's process also holds its input.
    may_refute: bool,
}

/// What one run cost.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The second size is zero if there is only one.
    pub sizes: [f64; 2],
    /// Seconds or bytes.
    pub value: f64,
}

/// A stopped run that cost far more than a claim allows.
pub struct Excess {
    /// The size at which it was stopped.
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

impl Excess {
    /// The sentence that refutes the claim. `cost` is "time" or "memory".
    pub fn refutation(&self, cost: &str) -> String {
        let Self { size, from, factor, .. } = self;
        format!(
            "The run at size {size} was stopped unfinished after {factor:.0} times the {cost} that the \
             claim predicts from size {from}."
        )
    }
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
    /// `has_other_work` and `may_refute` are as the fields of those names say.
    pub fn new(
        stopped: Vec<Cost>,
        finished: Vec<Cost>,
        has_other_work: bool,
        may_refute: bool,
    ) -> Self {
        Self { stopped, finished: most_at_each_point(finished), has_other_work, may_refute }
    }

    /// The stop that is furthest above an upper bound, if any is far above it. `ceiling` gives the
    /// bound's logarithm at a pair of sizes.
    pub fn excess(&self, ceiling: impl Fn([f64; 2]) -> f64) -> Option<Excess> {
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
    pub fn overrun(&self, baseline: &Self) -> Option<Overrun> {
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
