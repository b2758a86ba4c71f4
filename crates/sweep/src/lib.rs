//! Measure algorithms and commands across sizes, one capped child process a point.
//!
//! A [`Study`] says what to measure and what is claimed. A [`Sweep`] measures it into a folder of
//! rows, and gives the [`Results`] that decide the claims.
//!
//! Each point runs in a fresh copy of the calling program, so `main` must call [`serve`] first.
//!
//! ```no_run
//! use thetalab_results::{Claim, Experiment, Study, ladder};
//! use thetalab_sweep::{CountingAllocator, Meter, Sweep, Workload, metered};
//!
//! #[global_allocator]
//! static ALLOCATOR: CountingAllocator = CountingAllocator;
//!
//! fn total(values: &[u64], meter: &mut impl Meter) -> u64 {
//!     values.iter().inspect(|_| meter.tick()).sum()
//! }
//!
//! fn study() -> Study {
//!     let lists = Workload::new(|n, _seed| Vec::from_iter(0..n), |_, sum: &u64| Ok(sum.to_string()));
//!     let plain = lists.variant("loop", metered!(|list, meter| total(list, meter)));
//!     Study::new("sum", "Add up n numbers.")
//!         .experiment(Experiment::new("rising", "0 to n").variant(plain.counted(ladder::doublings(16, 4096))))
//!         .claim(Claim::new("sum.time", "linear time").time("rising", "loop", "n"))
//! }
//!
//! fn main() -> Result<(), thetalab_sweep::Error> {
//!     thetalab_sweep::serve(|_, _| Some(study()));
//!     let results = Sweep::new().open(vec![study()], None)?.measure()?;
//!     println!("{}", results.studies()[0].claims[0].verdict);
//!     Ok(())
//! }
//! ```
//!
//! [`Study`]: thetalab_results::Study
//! [`Results`]: thetalab_results::Results

mod fingerprint;
mod memory;
mod probe;
mod process;
mod sample;
mod schedule;
mod secrets;
mod shell;
mod subject;
mod valgrind;
mod workload;
mod worst;

pub use process::child::serve;
pub use schedule::run::Run;
pub use schedule::settings::Sweep;
pub use thetalab_meter::{Counter, CountingAllocator, Meter, NoMeter};
pub use thetalab_results::Error;
pub use workload::Workload;

/// What thetalab's other crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::memory::default_memory_limit;
    pub use crate::process::parent::Caps;
    pub use crate::sample::{Options, Point, Sample, Sampler, names};
    pub use crate::secrets::Secrets;
    pub use crate::shell::fill::{fill_line, has_placeholder};
    pub use crate::subject::Scope;
    pub use crate::subject::language::{LANGUAGES, Language};

    pub mod probe {
        pub use crate::probe::{
            BYTECODES, CLOCK, Flag, INSTRUCTIONS, MEMORY, PROFILE, Probe, all, find, plan,
        };
    }
}
