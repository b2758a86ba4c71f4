//! Typed inputs, solvers and checks, and their erasure into something that a child can run.

use std::fmt::{self, Debug};
use std::hint::black_box;
use std::io::{self, Write};
use std::sync::Arc;

use thetalab_meter::Counter;
use thetalab_results::internal::{Runner, Subject};
use thetalab_results::{Reading, Variant};

use crate::probe::{self, CLOCK, OPERATIONS};
use crate::subject::{Scope, call};

type Generate<I> = dyn Fn([u64; 2], u64) -> I + Send + Sync;
type Check<I, O> = dyn Fn(&I, &O) -> Result<String, String> + Send + Sync;
type Save<I> = dyn Fn(&I, &mut dyn Write) -> io::Result<()> + Send + Sync;

/// A family of inputs of type `I`, and the check of an output of type `O`.
///
/// Variants of one experiment may come from different workloads, for instance to give each its own
/// memory layout outside the clock.
pub struct Workload<I, O> {
    generate: Arc<Generate<I>>,
    check: Arc<Check<I, O>>,
    save: Arc<Save<I>>,
    has_two_sizes: bool,
}

impl<I: Debug + 'static, O: 'static> Workload<I, O> {
    /// `generate(size, seed)` makes an input. `check(input, output)` verifies an output and returns
    /// a short answer that all variants must share, or says what is wrong. Both are outside the
    /// clock. An empty answer is compared with nothing.
    pub fn new(
        generate: impl Fn(u64, u64) -> I + Send + Sync + 'static,
        check: impl Fn(&I, &O) -> Result<String, String> + Send + Sync + 'static,
    ) -> Self {
        Self {
            has_two_sizes: false,
            ..Self::two_sizes(move |size, _, seed| generate(size, seed), check)
        }
    }

    /// The same for inputs that `generate(size, second size, seed)` makes. Their experiment needs a
    /// [`second_size`](thetalab_results::Experiment::second_size).
    pub fn two_sizes(
        generate: impl Fn(u64, u64, u64) -> I + Send + Sync + 'static,
        check: impl Fn(&I, &O) -> Result<String, String> + Send + Sync + 'static,
    ) -> Self {
        let generate = move |[size, second]: [u64; 2], seed| generate(size, second, seed);
        let save = |input: &I, out: &mut dyn Write| writeln!(out, "{input:?}");
        Self {
            generate: Arc::new(generate),
            check: Arc::new(check),
            save: Arc::new(save),
            has_two_sizes: true,
        }
    }

    /// Sets how an input that got a wrong answer is saved. The default is its `Debug` form.
    pub fn saved_by(
        self,
        save: impl Fn(&I, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { save: Arc::new(save), ..self }
    }

    /// A variant that runs `solve` on these inputs. Write `solve` with [`metered!`](crate::metered).
    pub fn variant(
        &self,
        name: impl Into<String>,
        solve: impl Fn(&I, Option<&mut Counter>) -> O + Send + Sync + 'static,
    ) -> Variant {
        let Self { generate, check, save, .. } = self;
        let workload =
            Self { generate: generate.clone(), check: check.clone(), save: save.clone(), ..*self };
        let subject = Subject::Code(Some(Arc::new(Solver { workload, solve })));
        let probes = [OPERATIONS, CLOCK].map(|name| probe::plan(name, None, Scope::Metered));
        Variant::new(name, subject, probes.into_iter().flatten().collect())
    }
}

/// Makes a closure for [`Workload::variant`] from one expression that is generic over the meter.
/// The expression is compiled twice: with a counter, and with the meter that costs nothing.
///
/// ```
/// use thetalab_sweep::{Meter, Workload, metered};
///
/// fn total(values: &[u64], meter: &mut impl Meter) -> u64 {
///     values.iter().inspect(|_| meter.tick()).sum()
/// }
///
/// let lists = Workload::new(|n, _seed| Vec::from_iter(0..n), |_, sum: &u64| Ok(sum.to_string()));
/// let variant = lists.variant("loop", metered!(|list, meter| total(list, meter)));
/// assert_eq!(variant.name, "loop");
/// ```
#[macro_export]
macro_rules! metered {
    (|$input:pat_param, $meter:ident| $solve:expr) => {
        move |$input, counter| match counter {
            Some($meter) => $solve,
            None => {
                let $meter = &mut $crate::NoMeter;
                $solve
            }
        }
    };
}

struct Solver<I, O, F> {
    workload: Workload<I, O>,
    solve: F,
}

impl<I, O, F> Debug for Solver<I, O, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Solver")
    }
}

impl<I, O, F: Fn(&I, Option<&mut Counter>) -> O + Send + Sync> Runner for Solver<I, O, F> {
    fn has_two_sizes(&self) -> bool {
        self.workload.has_two_sizes
    }

    fn time(&self, sizes: [u64; 2], seed: u64) -> Reading {
        let input = (self.workload.generate)(sizes, seed);
        let check = |output: &O| (self.workload.check)(&input, output);
        call::time(|| (self.solve)(black_box(&input), None), check)
    }

    fn count(&self, sizes: [u64; 2], seed: u64) -> Reading {
        let input = (self.workload.generate)(sizes, seed);
        let check = |output: &O| (self.workload.check)(&input, output);
        call::count(|counter| (self.solve)(&input, Some(counter)), check)
    }

    fn save_input(&self, sizes: [u64; 2], seed: u64, out: &mut dyn Write) -> io::Result<()> {
        (self.workload.save)(&(self.workload.generate)(sizes, seed), out)
    }
}
