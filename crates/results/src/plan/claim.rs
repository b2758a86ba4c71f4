//! Claims, and the tests that decide them.

use thetalab_growth::{AnyClaim, ParseError};

use crate::metric::Metric;

/// A statement that gets a verdict.
///
/// With [tests](Self::test) it is a claim of growth: confirmed when all of them are, refuted when
/// any is. Without, an inquiry or a conclusion decides it by a [`Ruling`](crate::Ruling) of the
/// same id.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Claim {
    /// The key in `claims.json`, such as `sort.merge.time`.
    pub id: String,
    /// The claim in words.
    pub statement: String,
    /// One test for each parameter that the claim speaks of.
    #[doc(hidden)]
    pub tests: Vec<Test>,
    /// Why a class could not be read. The study reports it before anything is measured.
    pub(crate) fault: Option<ParseError>,
}

/// One curve held against one growth class.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// The experiment's id.
    pub experiment: String,
    /// The variant's name.
    pub variant: String,
    /// What grows.
    pub metric: Metric,
    /// The claimed growth in the experiment's sizes, such as `O(n log n)` or `nm`.
    pub class: AnyClaim,
    /// Whether the same class is also held against the clock, to stand beside the verdict.
    pub clocked: bool,
}

impl Claim {
    /// A claim with no tests yet.
    pub fn new(id: impl Into<String>, statement: impl Into<String>) -> Self {
        Self { id: id.into(), statement: statement.into(), tests: Vec::new(), fault: None }
    }

    /// Adds a test of running time: counted operations decide, and the clock stands beside them.
    /// For a variant that counts nothing, the clock decides.
    pub fn time(self, experiment: &str, variant: &str, class: &str) -> Self {
        self.test(experiment, variant, Metric::Operations, class).clocked()
    }

    /// Adds a test of peak space.
    pub fn space(self, experiment: &str, variant: &str, class: &str) -> Self {
        self.test(experiment, variant, Metric::Space, class)
    }

    /// Adds a test of any metric.
    pub fn test(self, experiment: &str, variant: &str, metric: Metric, class: &str) -> Self {
        match class.parse() {
            Ok(class) => self.test_of(experiment, variant, metric, class),
            Err(fault) => Self { fault: Some(fault), ..self },
        }
    }

    /// The same for a class that is parsed already.
    #[doc(hidden)]
    pub fn test_of(
        mut self,
        experiment: &str,
        variant: &str,
        metric: Metric,
        class: AnyClaim,
    ) -> Self {
        let (experiment, variant) = (experiment.into(), variant.into());
        self.tests.push(Test { experiment, variant, metric, class, clocked: false });
        self
    }

    /// Sets the clock beside the last test, for a tally that the running time should follow.
    pub fn clocked(mut self) -> Self {
        if let Some(test) = self.tests.last_mut() {
            test.clocked = true;
        }
        self
    }
}
