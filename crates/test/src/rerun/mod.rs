//! Measures in processes of their own: the test's executable, started again for this one test.
//!
//! A closure cannot be sent to another process, so the child makes its own by running the test from
//! its start. It asks its parent what to do at each assertion. Earlier ones end as they did before, and
//! at the current one it takes requests. A fork would be quicker, but it loses every other thread,
//! with the locks that they hold, and valgrind cannot attach to it.

mod child;
mod memory_file;
mod message;
mod parent;
mod valgrind;

use std::cell::RefCell;
use std::env;
use std::process::Command;

pub(crate) use child::follow_parent;
use parent::Child;
use valgrind::Callgrind;

use crate::limits::Limits;
use crate::run::{Count, Failure, Reading, Request, Runner, Work};

/// An assertion that this thread has made.
struct Earlier {
    identity: String,
    result: Result<(), String>,
}

thread_local!(static EARLIER: RefCell<Vec<Earlier>> = const { RefCell::new(Vec::new()) });

/// Keeps how an assertion ended, so that it ends the same way in the children of later ones.
pub(crate) fn remember(identity: String, result: &Result<(), String>) {
    EARLIER.with_borrow_mut(|all| all.push(Earlier { identity, result: result.clone() }));
}

/// The children of one assertion. One that has been stopped is started again when it is needed.
pub(crate) struct Rerun {
    identity: String,
    /// The seconds in which a child must get to the assertion.
    patience: f64,
    native: Option<Child>,
    callgrind: Option<Callgrind>,
}

impl Rerun {
    /// An error is a clause that says why the test cannot be run again.
    pub(crate) fn start(identity: &str, budget: f64) -> Result<Self, String> {
        // A small budget is meant for the closures, and not for the code before them.
        let patience = budget.max(Limits::new().budget);
        let native = Some(start_native(identity, patience)?);
        Ok(Self { identity: identity.into(), patience, native, callgrind: None })
    }
}

impl Runner for Rerun {
    fn run(&mut self, request: Request, limit: f64) -> Result<Reading, Failure> {
        let mut child = match self.native.take() {
            Some(child) => child,
            None => start_native(&self.identity, self.patience).map_err(Failure::Fatal)?,
        };
        let reading = child.ask(request, limit)?;
        self.native = Some(child);
        Ok(reading)
    }

    fn count(&mut self, work: Work, size: usize, limit: f64) -> Result<Count, String> {
        let mut callgrind = match self.callgrind.take() {
            Some(callgrind) => callgrind,
            None => Callgrind::start(&self.identity, self.patience)?,
        };
        let count = callgrind.count(work, size, limit)?;
        self.callgrind = Some(callgrind);
        Ok(count)
    }
}

fn start_native(identity: &str, patience: f64) -> Result<Child, String> {
    Child::start(Command::new(executable()?), identity, patience)
}

fn executable() -> Result<std::path::PathBuf, String> {
    env::current_exe().map_err(|error| format!("the test's executable was not found ({error})"))
}
