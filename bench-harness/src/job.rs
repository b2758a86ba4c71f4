//! What every `solve` has in common: its flags, its limits, its clock and its output.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::{Map, Value};
use thetalab_meter::Variants;
use thetalab_meter::internal::{InstructionSet, heap};
use thetalab_results::picture::Picture;

use crate::failure::Failure;
use crate::{console, files, halt, quantity};

/// The flags that share out the machine.
#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Resources {
    /// The threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Refuse work that needs more, like 512MiB or 4GiB [default: most of what is free]
    #[arg(long, value_name = "BYTES", value_parser = quantity::bytes)]
    memory_limit: Option<u64>,
}

impl Resources {
    /// Starts the threads and caps the heap. Returns the memory limit.
    pub fn claim(&self) -> Result<u64, Failure> {
        // This thread works too, so that one thread means no hand-over at all.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .use_current_thread();
        pool.build_global().map_err(|error| {
            Failure::limit(format!("cannot start the threads: {error}; lower --threads"))
        })?;
        let limit =
            self.memory_limit.unwrap_or_else(thetalab_sweep::internal::default_memory_limit);
        halt::past_memory(limit);
        Ok(limit)
    }
}

/// The flags that every `solve` has.
#[derive(Args)]
pub struct SolveFlags {
    /// The method; `thetalab list` shows them all, and auto picks the fastest for the input
    #[arg(long, value_name = "V", default_value = "auto")]
    variant: String,

    /// Draw the answer, as .svg, .png or .pdf
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resources: Resources,

    /// Give up, with exit 3, after this long, like 500ms, 10s or 2m
    #[arg(long, value_name = "TIME", value_parser = quantity::duration, default_value = "10m")]
    time_limit: Duration,

    /// The vector instructions to use, like avx2 or baseline [default: the widest here]
    #[arg(long, value_name = "SET")]
    simd: Option<InstructionSet>,
}

impl SolveFlags {
    /// Runs a problem's solver under the limits, and prints what it returns.
    pub fn run(
        self,
        problem: &'static str,
        solve: impl FnOnce(&Job) -> Result<Solution, Failure>,
    ) -> Result<(), Failure> {
        if let Some(path) = &self.picture {
            thetalab_report::internal::check_picture_path(path)?;
            files::check_writable(path)?;
        }
        let heap_limit = self.resources.claim()?.saturating_add(heap::live() as u64);
        let deadline = halt::after(self.time_limit)?;
        let job = Job { problem, flags: &self, heap_limit, clocked: Cell::default() };
        let (solution, peak_heap_bytes) = heap::peak(|| solve(&job));
        drop(deadline);
        let Solution { variant, text, mut fields, picture } = solution?;

        let seconds = job.clocked.get().as_secs_f64();
        if self.json {
            fields.insert("variant".into(), variant.into());
            fields.insert("seconds".into(), seconds.into());
            fields.insert("peak_heap_bytes".into(), peak_heap_bytes.into());
            console::print_json(&fields)?;
        } else {
            console::print(&format!(
                "{}\n\nSolved by {variant} in {}.",
                text.trim_end(),
                console::seconds(seconds)
            ))?;
        }
        match self.picture.zip(picture) {
            Some((path, picture)) => Ok(thetalab_report::internal::save_picture(&picture, &path)?),
            None => Ok(()),
        }
    }
}

/// One `solve` in progress.
pub struct Job<'a> {
    problem: &'static str,
    flags: &'a SolveFlags,
    heap_limit: u64,
    clocked: Cell<Duration>,
}

impl Job<'_> {
    /// The variant that the user asked for.
    pub fn variant<V: Variants>(&self) -> Result<V, Failure> {
        let name = &self.flags.variant;
        V::named(name).ok_or_else(|| {
            Failure::unknown(
                self.problem,
                "variant",
                name,
                V::ALL.iter().map(|variant| variant.name()),
            )
        })
    }

    /// The bytes that may still be allocated.
    pub fn memory_left(&self) -> u64 {
        self.heap_limit.saturating_sub(heap::live() as u64)
    }

    /// The vector instructions to use.
    pub fn simd(&self) -> InstructionSet {
        self.flags.simd.unwrap_or_default()
    }

    /// Whether the answer is wanted as JSON, so that a long text need not be built.
    pub fn wants_json(&self) -> bool {
        self.flags.json
    }

    /// Runs the algorithm itself. The `seconds` of the answer are the time spent in here.
    pub fn clock<R>(&self, algorithm: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = algorithm();
        self.clocked.set(self.clocked.get() + start.elapsed());
        result
    }

    /// Draws the answer, if the user asked for a picture.
    pub fn picture(
        &self,
        draw: impl FnOnce() -> Result<Picture, Failure>,
    ) -> Result<Option<Picture>, Failure> {
        self.flags.picture.as_ref().map(|_| draw()).transpose()
    }
}

/// A solver's answer, for people and for programs.
pub struct Solution {
    variant: &'static str,
    text: String,
    fields: Map<String, Value>,
    picture: Option<Picture>,
}

impl Solution {
    /// The answer of the variant that really ran, in words.
    pub fn new(variant: impl Variants, text: impl Into<String>) -> Self {
        Self { variant: variant.name(), text: text.into(), fields: Map::new(), picture: None }
    }

    /// Adds a key to the JSON object. `None` becomes `null`.
    pub fn field(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(key.into(), value.into());
        self
    }

    /// Adds what [`Job::picture`] returned.
    pub fn picture(self, picture: Option<Picture>) -> Self {
        Self { picture, ..self }
    }
}
