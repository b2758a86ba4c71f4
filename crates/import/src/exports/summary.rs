//! Summary figures as stand-ins for the runs that a tool did not save.
//!
//! A comparison takes each value for a run of its own. One run that is given five times would
//! pass for five that agree, so there are never more values than there were runs.

/// A middle figure within this share of the range from its centre may be the mean of two runs.
const CENTRED: f64 = 0.01;

/// What a tool says of one benchmark's runs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    pub min: Option<f64>,
    pub lower_quartile: Option<f64>,
    /// The median, or else the mean.
    pub middle: Option<f64>,
    pub upper_quartile: Option<f64>,
    pub max: Option<f64>,
    pub runs: Option<usize>,
    /// The step to which the figures were rounded.
    pub resolution: f64,
}

impl Summary {
    /// The figures that best stand for the runs, in rising order.
    pub(crate) fn values(self) -> Vec<f64> {
        let Self { min, lower_quartile, middle, upper_quartile, max, .. } = self;
        let runs = self.runs.unwrap_or_else(|| self.fewest_runs());
        // The middle of an even number of runs lies between two of them, and is the first to go.
        let figures = match runs {
            2 | 4 => [min, max, lower_quartile, upper_quartile, middle],
            _ => [middle, min, max, lower_quartile, upper_quartile],
        };
        let mut values = Vec::from_iter(figures.into_iter().flatten().take(runs));
        values.sort_by(f64::total_cmp);
        values
    }

    /// The fewest runs that can have given these figures.
    fn fewest_runs(self) -> usize {
        let (Some(min), Some(max)) = (self.min, self.max) else { return 1 };
        let tolerance = self.resolution + CENTRED * (max - min);
        match self.middle {
            _ if min == max => 1,
            Some(middle) if (middle - min.midpoint(max)).abs() > tolerance => 3,
            _ => 2,
        }
    }
}
