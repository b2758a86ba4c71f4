//! Rust code: one of our variants, or a closure in a user's own experiment.

use std::io;

use thetalab_results::internal::Runner;

use super::{How, Outcome, Scope, Subject};
use crate::process::message::Request;

pub(crate) struct Code<'a>(pub &'a dyn Runner);

impl Subject for Code<'_> {
    fn scope(&self) -> Scope {
        Scope::Metered
    }

    fn run(&mut self, Request { input, .. }: &Request, how: &How) -> io::Result<Outcome> {
        // Growth is a property of the work, so it is measured on this one thread.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
        let sizes = [input.size, input.second];
        match how.measure {
            "time" => Ok(self.0.time(sizes, input.seed).into()),
            "operations" => Ok(self.0.count(sizes, input.seed).into()),
            other => Err(io::Error::other(format!("Rust code cannot measure its {other}"))),
        }
    }
}
