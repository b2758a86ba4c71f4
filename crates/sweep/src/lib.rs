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

mod capture;
mod compat;
mod memory;
mod named_files;
mod point;
mod schedule;
mod workload;

#[doc(hidden)]
pub use compat::*;
pub use memory::default_memory_limit;
pub use point::child::serve;
pub use schedule::run::Run;
pub use schedule::settings::Sweep;
pub use thetalab_meter::heap::CountingAllocator;
pub use thetalab_meter::{Counter, Meter, NoMeter};
pub use thetalab_results::Error;
pub use workload::Workload;
