//! Measure algorithms and commands across sizes, one capped child process a point.
//!
//! A [`Study`] says what to measure and what is claimed. A [`Sweep`] measures it into a folder of
//! rows, and [`Results`] reads such folders and decides the claims.
//!
//! Each point runs in a fresh copy of the calling program, so `main` must call [`serve`] first.
//!
//! ```no_run
//! use thetalab_sweep::{Claim, CountingAllocator, Experiment, Meter, Study, Sweep, Workload, ladder, metered};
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
//!     println!("{}", results.chapters()[0].decisions[0].verdict);
//!     Ok(())
//! }
//! ```

mod atomic;
mod error;
mod memory;
mod named_files;
mod point;
mod results;
mod rig;
mod schedule;
mod shard;
mod study;

pub use atomic::{discard_drafts, write_atomically};
pub use error::Error;
pub use memory::default_memory_limit;
pub use point::{ShellCommand, serve};
pub use results::{
    Chapter, Decision, FORMAT_VERSION, Manifest, Metric, Mode, Outcome, Reading, Results, Row,
    Status, Track, fresh_folder,
};
pub use rig::{Machine, Rig};
pub use schedule::{Run, Sweep};
pub use shard::Shard;
pub use study::{
    Axis, Chart, Claim, Curve, Depth, Exhibit, Experiment, Findings, Pace, Point, Ruling, Scale,
    Source, Study, Table, Test, Unit, Variant, Workload, ladder, picture,
};
pub use thetalab_growth::Verdict;
pub use thetalab_meter::heap::CountingAllocator;
pub use thetalab_meter::{Counter, Meter, NoMeter};
