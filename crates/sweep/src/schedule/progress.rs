//! The progress bar. It shows on a terminal only, and moves with the budget that has been spent.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(super) struct Progress {
    bar: ProgressBar,
    /// One study's budget, in milliseconds.
    budget: u64,
    /// The bar's position when the current study ends.
    study_end: AtomicU64,
}

impl Progress {
    pub(super) fn new(budget: Duration, studies: usize) -> Self {
        let budget = u64::try_from(budget.as_millis()).unwrap_or(u64::MAX);
        let style = ProgressStyle::with_template("{elapsed:>3} [{bar:24}] {wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new(budget.saturating_mul(studies as u64));
        let bar = bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear);
        Self { bar, budget, study_end: AtomicU64::new(0) }
    }

    pub(super) fn begin_study(&self, name: &str) {
        self.bar.set_position(self.study_end.fetch_add(self.budget, Relaxed));
        self.tell(name.to_owned());
    }

    pub(super) fn tell(&self, doing: String) {
        self.bar.set_message(doing);
    }

    /// Moves the bar by some seconds of the study's budget.
    pub(super) fn advance(&self, seconds: f64) {
        let position = self.bar.position().saturating_add((seconds * 1000.0).round() as u64);
        self.bar.set_position(position.min(self.study_end.load(Relaxed)));
    }
}
