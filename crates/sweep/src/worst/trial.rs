//! One quick run of a program on a shape, which is all that a search asks of the outside world.

use serde::Deserialize;
use thetalab_inputs::Shape;
use thetalab_results::Error;

#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub shape: &'a Shape,
    pub size: u64,
    /// The seconds after which it is stopped.
    pub limit: f64,
}

/// How a trial ended. Its seconds are processor time, which other programs hardly disturb.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "ending", rename_all = "lowercase")]
pub(crate) enum Outcome {
    Finished {
        seconds: f64,
    },
    /// The program refused a text, and said this.
    Rejected {
        seconds: f64,
        error: String,
    },
    /// It passed the limit of time or memory.
    Stopped,
    Crashed,
    /// The input could not be made, or not in time.
    Unmade,
}

/// Runs trials, and keeps the time.
pub(crate) trait Bench {
    /// The outcomes of the first few of these trials, and of one at least.
    fn run(&mut self, trials: &[Trial]) -> Result<Vec<Outcome>, Error>;

    /// The seconds since the search began.
    fn spent(&self) -> f64;

    /// Shows how far the search has come.
    fn tell(&mut self, _tried: usize, _leader: &Shape) {}
}
