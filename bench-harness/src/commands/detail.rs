//! How much is printed besides the table of variants.

use std::path::Path;

use thetalab_report::internal::{general_notices, location, notices};
use thetalab_results::{Results, StudyResult};

use crate::console;

/// The details of this many pairs of a variant and a family fit on a screen, above the table.
const MOST_IN_DETAIL: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Each variant on each family, and every notice.
    Full,
    /// The table of variants stands for all that.
    TableOnly,
}

impl Detail {
    pub fn of(results: &Results, is_asked_for: bool) -> Self {
        let is_short = |study: &StudyResult| study.benchmarks() <= MOST_IN_DETAIL;
        match is_asked_for || results.studies().iter().any(is_short) {
            true => Self::Full,
            false => Self::TableOnly,
        }
    }

    /// Tells on standard error of anything that went wrong, unless the table will.
    pub fn tell_notices(self, results: &Results) {
        let notices = match self {
            Self::Full => notices(results),
            Self::TableOnly => general_notices(results),
        };
        notices.iter().for_each(console::note);
    }

    /// The last lines, which say how to see what was left out, and where the report is.
    pub fn closing(self, report: Option<&Path>) -> Option<String> {
        let hint = (self == Self::TableOnly).then(|| "--verbose shows the details.".to_owned());
        let lines = Vec::from_iter(hint.into_iter().chain(report.map(location)));
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
