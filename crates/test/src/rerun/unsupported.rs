//! Stands in for what only Linux offers. Every assertion is measured in place, by the wall clock.

use std::time::Instant;

use crate::run::subject::{Process, Subject};
use crate::run::{Count, Failure, Reading, Request, Runner, Work};

pub(crate) enum Rerun {}

impl Rerun {
    pub(crate) fn start(_identity: &str, _budget: f64) -> Result<Self, String> {
        Err("only Linux gets a process of its own".into())
    }
}

impl Runner for Rerun {
    fn run(&mut self, _request: Request, _limit: f64) -> Result<Reading, Failure> {
        match *self {}
    }

    fn count(&mut self, _work: Work, _size: usize, _limit: f64) -> Result<Count, String> {
        match *self {}
    }
}

pub(crate) fn follow_parent(_: &str, _: &mut dyn Subject) -> Option<Result<(), String>> {
    None
}

pub(crate) fn remember(_identity: String, _result: &Result<(), String>) {}

pub(crate) fn timed<T>(_process: Process, work: impl FnOnce() -> T) -> (T, Reading) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, Reading { seconds: start.elapsed().as_secs_f64(), ..Reading::default() })
}

pub(crate) fn mark() {}

pub(crate) fn resident_bytes() -> f64 {
    0.0
}
