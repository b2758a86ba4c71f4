//! Runs the user's closures under a probe.

use std::any::{Any, type_name};
use std::hint::black_box;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};

use thetalab_meter::internal::stack;

#[cfg(target_os = "linux")]
use super::usage::{mark, resident_bytes, timed};
use super::{Count, Failure, Probe, Reading, Request, Runner, Work, heap};
#[cfg(not(target_os = "linux"))]
use crate::rerun::{mark, resident_bytes, timed};

/// A short run is repeated for this many seconds, but no more often than this.
const REPEAT_FOR: f64 = 0.003;
const MOST_REPEATS: usize = 20;

/// A block of this size is more than any allocator keeps at hand.
const LARGE_BLOCK: usize = 64 << 10;

/// The depths of stack that are watched, one after the other until the call fits. Only a process of
/// our own is known to have room for more than the first.
const STACK_WINDOWS: [usize; 3] = [256 << 10, 4 << 20, 64 << 20];

const HIDDEN_HEAP: &str = "the blocks of the global allocator cannot be seen. Wrap it, or else \
    `std::alloc::System`, as in `#[global_allocator] static ALLOCATOR: Counting<System> = \
    Counting(System);`, with `Counting` from `thetalab_test`";

/// Who else is in the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Process {
    /// Nobody, so whatever any thread does during a call is the call's work.
    Own,
    /// Other tests, so only this thread is measured.
    Shared,
}

/// The closures of an assertion, without their types.
pub(crate) trait Subject {
    fn measure(&mut self, request: Request, process: Process) -> Result<Reading, Failure>;

    /// Whether the type of the result lets the work be left undone.
    fn may_skip_work(&self) -> bool;
}

/// Behind `dyn`, each closure stays a function of its own, which valgrind can name.
pub(crate) struct Closures<'a, I, R> {
    pub input: &'a mut dyn FnMut(usize) -> I,
    pub call: &'a mut dyn FnMut(I) -> R,
}

impl<I, R> Subject for Closures<'_, I, R> {
    fn measure(&mut self, request: Request, process: Process) -> Result<Reading, Failure> {
        let Request { probe, work, size } = request;
        let mut run = Run { closures: self, work, size, process };
        let measure = || match probe {
            Probe::Clock => run.best_time(),

            Probe::Memory => run.memory(),
            Probe::Marks => run.between_marks(),
        };
        catch_unwind(AssertUnwindSafe(measure)).unwrap_or_else(|panic| {
            let message = message_of(&*panic);
            let cause = format!("the call panicked: {message}");
            let is_overflow = message.starts_with("attempt to") && message.ends_with("overflow");
            Err(if is_overflow { Failure::TooLarge(cause) } else { Failure::Fatal(cause) })
        })
    }

    fn may_skip_work(&self) -> bool {
        let is_optimised = !cfg!(debug_assertions);
        (is_optimised && size_of::<R>() == 0) || type_name::<R>().starts_with("core::iter::")
    }
}

struct Run<'a, 'b, I, R> {
    closures: &'a mut Closures<'b, I, R>,
    work: Work,
    size: usize,
    process: Process,
}

impl<I, R> Run<'_, '_, I, R> {
    fn make_input(&mut self) -> Result<I, Failure> {
        let input = catch_unwind(AssertUnwindSafe(|| (self.closures.input)(self.size)));
        // An allocator puts off tidying what was freed until it is asked for a large block. That
        // must not fall to the call.
        drop(black_box(Vec::<u8>::with_capacity(LARGE_BLOCK)));
        input.map_err(|panic| {
            Failure::TooLarge(format!("making the input panicked: {}", message_of(&*panic)))
        })
    }

    /// The optimiser can neither see where the input comes from nor tell that the result is unused.
    #[inline(never)]
    fn work_on(&mut self, input: I) -> Option<R> {
        match self.work {
            Work::Call => Some(black_box(black_box(&mut *self.closures.call)(black_box(input)))),
            Work::Drop => {
                drop_by_a_call(input);
                None
            }
        }
    }

    fn time(&mut self) -> Result<Reading, Failure> {
        let process = self.process;
        let (input, making) = timed(process, || self.make_input());
        let (input, with_input) = (input?, self.resident_bytes());

        let (result, working) = timed(process, || self.work_on(input));
        let resident_bytes = self.resident_bytes().max(with_input);
        let ((), dropping) = timed(process, || drop(result));
        Ok(Reading {
            input_seconds: making.seconds,
            drop_seconds: dropping.seconds,
            spent_seconds: making.seconds + working.seconds + dropping.seconds,
            resident_bytes,
            ..working
        })
    }

    /// In a shared process it is mostly that of other tests, so it is left unknown.
    fn resident_bytes(&self) -> f64 {
        if self.process == Process::Own { resident_bytes() } else { 0.0 }
    }

    fn best_time(&mut self) -> Result<Reading, Failure> {
        let mut best = self.time()?;
        for _ in 1..MOST_REPEATS {
            if best.spent_seconds >= REPEAT_FOR {
                break;
            }
            let next = self.time()?;
            let spent_seconds = best.spent_seconds + next.spent_seconds;
            best =
                Reading { spent_seconds, ..if next.seconds < best.seconds { next } else { best } };
        }
        Ok(best)
    }

    fn memory(&mut self) -> Result<Reading, Failure> {
        if !heap::can_be_watched() {
            return Err(Failure::Fatal(HIDDEN_HEAP.into()));
        }
        // These runs also fill whatever is made only once, such as a lazy static.
        let mut reading = self.best_time()?;
        let (process, each_run) = (self.process, reading.input_seconds + reading.seconds);
        let windows = if process == Process::Own { &STACK_WINDOWS } else { &STACK_WINDOWS[..1] };
        for &window in windows {
            let input = self.make_input()?;
            let ((_result, stack_bytes), heap_bytes) =
                heap::peak(process, || stack::watermark(window, || self.work_on(input)));
            reading.spent_seconds += each_run;
            if let Some(stack_bytes) = stack_bytes {
                let (heap_bytes, stack_bytes) = (heap_bytes as f64, stack_bytes as f64);
                return Ok(Reading { heap_bytes, stack_bytes, ..reading });
            }
        }
        Err(Failure::TooLarge("the stack got too deep to be watched".into()))
    }

    fn between_marks(&mut self) -> Result<Reading, Failure> {
        let (reading, whole) = timed(self.process, || {
            let input = self.make_input()?;
            let (_result, reading) = timed(self.process, || {
                mark();
                let result = self.work_on(input);
                mark();
                result
            });
            Ok(reading)
        });
        Ok(Reading { spent_seconds: whole.seconds, ..reading? })
    }
}

/// Drops a value in the very function that a closure calls to drop it, unless that is inlined.
#[allow(unsafe_code, reason = "only `drop_in_place` names that function")]
fn drop_by_a_call<T>(value: T) {
    let drop_in_place = black_box(std::ptr::drop_in_place::<T> as unsafe fn(*mut T));
    let mut value = ManuallyDrop::new(value);
    // SAFETY: the value is whole, and is neither used nor dropped again.
    unsafe { drop_in_place(&raw mut *value) }
}

fn message_of(panic: &dyn Any) -> &str {
    let text = panic.downcast_ref::<&str>().copied();
    text.or_else(|| panic.downcast_ref::<String>().map(String::as_str)).unwrap_or("(no message)")
}

/// Runs the closures on the test's own thread, where nothing can count or stop them.
pub(crate) struct InPlace<'a>(pub &'a mut dyn Subject);

impl Runner for InPlace<'_> {
    fn run(&mut self, request: Request, _limit: f64) -> Result<Reading, Failure> {
        self.0.measure(request, Process::Shared)
    }

    fn count(&mut self, _work: Work, _size: usize, _limit: f64) -> Result<Count, String> {
        Err("valgrind needs a process of its own".into())
    }
}
