//! A child under valgrind's callgrind, which counts all sizes in one start.

use std::os::fd::AsRawFd;
use std::process::Command;

use thetalab_growth::internal::callgrind::{self, CallGraph};

use super::executable;
use super::memory_file::MemoryFile;
use super::parent::{Child, inherit};
use crate::run::usage::MARK;
use crate::run::{Count, Probe, Request, Work};

const OPTIONS: [&str; 3] = [
    "--quiet",
    "--combine-dumps=yes",
    // Valgrind runs one thread at a time. Without this, one that spins can keep the others out.
    "--fair-sched=try",
];

/// Each dump in the combined file begins with this.
const START_OF_A_DUMP: &str = "\npart: ";

pub(super) struct Callgrind {
    child: Child,
    dumps: MemoryFile,
}

impl Callgrind {
    pub(super) fn start(identity: &str, limit: f64) -> Result<Self, String> {
        let dumps = MemoryFile::new().map_err(|error| error.to_string())?;
        let mut command = Command::new("valgrind");
        command.args(callgrind::OPTIONS).args(OPTIONS);
        command.arg(format!("--dump-before={MARK}"));
        command.arg(format!("--callgrind-out-file={}", dumps.path()));
        command.args(cfg!(target_arch = "x86_64").then_some("--instr-atstart=no"));
        inherit(command.arg(executable()?), dumps.0.as_raw_fd());
        Ok(Self { child: Child::start(command, identity, limit)?, dumps })
    }

    pub(super) fn count(&mut self, work: Work, size: usize, limit: f64) -> Result<Count, String> {
        self.dumps.take().map_err(|error| error.to_string())?;
        let reading = self.child.ask(Request { probe: Probe::Marks, work, size }, limit);
        let reading =
            reading.map_err(|it| format!("under valgrind at size {size}, {}", it.cause()))?;
        if reading.faults_of_children > 0.0 {
            return Err("the call starts other processes".into());
        }
        let text = self.dumps.take().map_err(|error| error.to_string())?;
        let dumps = Vec::from_iter(text.split(START_OF_A_DUMP).skip(1));
        // The call may make a mark of its own, so it can have several dumps.
        let Some((before, within)) = dumps.split_first().filter(|(_, it)| !it.is_empty()) else {
            return Err("valgrind did not see where the call began and ended".into());
        };
        let (mut others, mut graph) = (CallGraph::default(), CallGraph::default());
        others.add(before);
        within.iter().for_each(|dump| graph.add(dump));
        Ok(Count { graph, others: others.total() as f64, seconds: reading.spent_seconds })
    }
}

/// Until this is called, valgrind counts nothing and runs the test some ten times faster. On other
/// processors it counts from the start.
#[allow(unsafe_code, reason = "valgrind takes requests as a sequence of instructions")]
pub(super) fn start_instrumentation() {
    #[cfg(target_arch = "x86_64")]
    {
        /// The number is from callgrind.h, and the zeros are arguments that it does not need.
        static REQUEST: [u64; 6] = [0x4354_0004, 0, 0, 0, 0, 0];
        // SAFETY: the rotations add up to two whole turns, so without valgrind this does nothing.
        // Valgrind only reads the request, and puts its answer in rdx.
        unsafe {
            std::arch::asm!(
                "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
                in("rax") REQUEST.as_ptr(),
                inout("rdx") 0_u64 => _,
                options(nostack),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;
    use crate::rerun::follow_parent;
    use crate::run::subject::Closures;

    #[inline(never)]
    fn spin(turns: usize) -> usize {
        (0..turns).map(black_box).sum()
    }

    #[test]
    fn only_the_call_is_counted_with_the_threads_that_it_starts() {
        let input = &mut |n| black_box((spin(50 * n), n)).1;
        let call = &mut |n| std::thread::spawn(move || spin(n)).join().unwrap();
        follow_parent("this test", &mut Closures { input, call });
        let mut callgrind = match Callgrind::start("this test", 60.0) {
            Err(cause) if cause == "valgrind was not found" => {
                return assert!(std::env::var_os("THETALAB_SKIP_NO_TEST").is_none(), "{cause}");
            }
            started => started.unwrap(),
        };
        let [small, middle, large] = [100, 200, 300].map(|size| {
            let Count { graph, others, .. } = callgrind.count(Work::Call, size, 60.0).unwrap();
            let spin = graph.functions().into_iter().find(|it| it.function.ends_with("::spin"));
            let spin = spin.unwrap();
            assert!(spin.calls == 1 && others > 10.0 * spin.inclusive);
            spin.inclusive
        });
        assert!(middle > small && large - middle == middle - small);
    }
}
