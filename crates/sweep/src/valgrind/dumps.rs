//! Gathers the files that valgrind writes for each process, and checks that no count is lost or doubled.
//!
//! A process writes its counts in parts: one before each fork, exec or mark, and one at its end. Each
//! part names the range of basic blocks that it covers. A fork goes on with its parent's numbers, and
//! a program that is loaded by an exec starts from zero.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, thread};

use thetalab_growth::internal::callgrind::CallGraph;

use super::MARK;

/// The names of valgrind's files begin with these, and go on with the id of the process.
pub(super) const COUNTS: &str = "counts";
pub(super) const LOG: &str = "log";

/// After an exec, valgrind writes over the files of the same process. It takes far longer than this
/// to start again, so they are moved away in time.
const MOVE_INTERVAL: Duration = Duration::from_millis(4);

/// The log has this line for each program that a process loads, and not for a fork.
const START_OF_A_PROGRAM: &str = "For interactive control";

const ILLEGAL_INSTRUCTION: &str = "it has an instruction that valgrind cannot run, most likely \
    AVX-512. Build it for an older processor (-march=x86-64-v3 or -C target-cpu=x86-64-v3, not \
    native), or use --seconds or --count";

/// What valgrind wrote during one run, by the id of the process.
#[derive(Default)]
pub(crate) struct Dumps(BTreeMap<u32, Process>);

#[derive(Default)]
struct Process {
    log: String,
    parts: Vec<Part>,
}

struct Part {
    /// The first basic block that it covers.
    start: u64,
    /// Why it was written.
    trigger: String,
    text: String,
}

/// A file that has been moved out of valgrind's way.
struct Moved {
    path: PathBuf,
    is_log: bool,
    process: u32,
}

impl Dumps {
    /// Calls `run`, and also returns what valgrind wrote to `folder` meanwhile.
    pub(crate) fn during<T>(folder: &Path, run: impl FnOnce() -> T) -> io::Result<(T, Self)> {
        let (running, ended) = mpsc::channel::<()>();
        let (result, moved) = thread::scope(|scope| {
            let mover = scope.spawn(move || {
                let mut moved = Vec::new();
                while ended.recv_timeout(MOVE_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    move_away(folder, &mut moved)?;
                }
                move_away(folder, &mut moved).map(|()| moved)
            });
            let result = run();
            drop(running);
            (result, mover.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let mut dumps = Self::default();
        for Moved { path, is_log, process } in moved? {
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            fs::remove_file(path)?;
            dumps.add(process, is_log, text);
        }
        Ok((result, dumps))
    }

    fn add(&mut self, process: u32, is_log: bool, text: String) {
        let process = self.0.entry(process).or_default();
        if is_log {
            process.log += &text;
        } else {
            process.parts.extend(Part::read(text));
        }
    }

    /// What went wrong in valgrind itself, if anything did.
    pub(crate) fn valgrinds_fault(&self) -> Option<String> {
        let mut lines = self.0.values().flat_map(|process| process.log.lines());
        lines.find_map(|line| match line {
            _ if line.contains("(SIGILL)") => Some(ILLEGAL_INSTRUCTION.to_owned()),
            _ if line.contains("Valgrind: ") => {
                Some(format!("it cannot be run by this valgrind; try a newer one: {line}"))
            }
            _ => None,
        })
    }

    /// The counts of the process `first` and all that it started, or why they cannot be had.
    pub(crate) fn of_all(&self, first: u32) -> Result<CallGraph, &'static str> {
        self.0.iter().try_for_each(|(&id, process)| process.check(id == first))?;
        Ok(sum(self.0.values().flat_map(|process| &process.parts)))
    }

    /// The counts of one process between its first mark and its last, with those of the processes
    /// that it started between them.
    pub(crate) fn between_marks(&self, caller: u32) -> Result<CallGraph, &'static str> {
        let own = self.0.get(&caller).map_or(&[][..], |process| &process.parts);
        let marks = own.iter().filter(|part| part.trigger.ends_with(MARK)).map(|part| part.start);
        let (first, last) = (marks.clone().min(), marks.max());
        if first == last {
            return Err("valgrind did not see where the call began and ended");
        }
        let is_started = |process: &&Process| {
            let mut ancestry =
                std::iter::successors(Some(*process), |it| self.0.get(&it.parent()?));
            let child = ancestry.by_ref().take(self.0.len()).find(|it| it.parent() == Some(caller));
            child.is_some_and(|child| child.parts.first().is_none_or(|it| first < Some(it.start)))
        };
        let later = self.0.values().filter(is_started);
        later.clone().try_for_each(|process| process.check(false))?;
        let within = own.iter().filter(|part| first < Some(part.start) && Some(part.start) <= last);
        Ok(sum(within.chain(later.flat_map(|process| &process.parts))))
    }
}

impl Process {
    fn parent(&self) -> Option<u32> {
        self.log.lines().find_map(|line| line.split_once("== Parent PID: ")?.1.parse().ok())
    }

    fn check(&self, is_first: bool) -> Result<(), &'static str> {
        let programs = self.log.lines().filter(|line| line.contains(START_OF_A_PROGRAM)).count();
        let from_zero = self.parts.iter().filter(|part| part.start == 0).count();
        // The part that a fork begins with is the only one that follows no other of its own.
        let is_forked = self.parts.first().is_some_and(|part| part.start > 0);
        if !self.parts.iter().any(|part| part.trigger == "Program termination") {
            Err("one of its processes was killed before valgrind could write down its count")
        } else if from_zero != programs || !(is_first || is_forked) {
            Err(
                "it forks or execs where valgrind cannot see, as a static program without symbols does",
            )
        } else {
            Ok(())
        }
    }
}

impl Part {
    /// Nothing, for the empty file that valgrind creates when it starts.
    fn read(text: String) -> Option<Self> {
        let field = |name: &str| text.lines().find_map(|line| line.strip_prefix(name));
        let start = field("desc: Timerange: Basic block ")?.split(' ').next()?.parse().ok()?;
        let trigger = field("desc: Trigger: ")?.to_owned();
        Some(Self { start, trigger, text })
    }
}

fn sum<'a>(parts: impl Iterator<Item = &'a Part>) -> CallGraph {
    let mut graph = CallGraph::default();
    parts.for_each(|part| graph.add(&part.text));
    graph
}

/// Gives each new file a name of its own. Valgrind goes on writing to one that it has open.
fn move_away(folder: &Path, moved: &mut Vec<Moved>) -> io::Result<()> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let mut words = name.split('.');
        let (kind, process) = (words.next(), words.next().and_then(|id| id.parse().ok()));
        // The part without a number is the last.
        let part = words.next().and_then(|number| number.parse().ok()).unwrap_or(u64::MAX);
        if let (Some(kind @ (COUNTS | LOG)), Some(process)) = (kind, process) {
            found.push((process, part, kind == LOG, name));
        }
    }
    found.sort();
    for (process, _, is_log, name) in found {
        let path = folder.join(format!("moved-{}", moved.len()));
        fs::rename(folder.join(name), &path)?;
        moved.push(Moved { path, is_log, process });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const END: &str = "Program termination";

    /// Each process is the child of the one before, and is given by how many programs it loaded, and the start and trigger of each part. Every
    /// part counts 10 instructions.
    fn dumps(processes: &[(usize, &[(u64, &str)])]) -> Dumps {
        let mut dumps = Dumps::default();
        for (id, &(programs, parts)) in (1..).zip(processes) {
            let parent = format!("==1== Parent PID: {}\n", id - 1);
            dumps.add(id, true, parent + &format!("{START_OF_A_PROGRAM}\n").repeat(programs));
            for (start, trigger) in parts {
                let header =
                    format!("desc: Timerange: Basic block {start} - 99\ndesc: Trigger: {trigger}");
                dumps.add(id, false, header + "\nfn=(1) main\n1 10\n");
            }
        }
        dumps
    }

    #[test]
    fn counts_are_refused_unless_every_process_is_accounted_for() {
        let shell: (_, &[_]) = (1, &[(0, "fork"), (5, END)]);
        let total = |child| dumps(&[shell, child]).of_all(1).map(|graph| graph.total());
        assert_eq!(total((1, &[(5, "execve"), (0, END)])), Ok(40));
        assert!(total((0, &[])).unwrap_err().contains("killed"));
        for unseen in [(0, &[(0, END)][..]), (1, &[(0, END)]), (2, &[(5, "execve"), (0, END)])] {
            assert!(total(unseen).unwrap_err().contains("cannot see"));
        }
    }

    #[test]
    fn a_call_is_what_lies_between_the_marks() {
        let caller: (_, &[_]) = (0, &[(5, MARK), (6, "fork"), (7, MARK), (8, END)]);
        let dumps = dumps(&[(1, &[(0, "fork")]), caller, (0, &[(7, END)])]);
        assert_eq!(dumps.between_marks(2).map(|graph| graph.total()), Ok(30));
        assert!(dumps.between_marks(1).is_err());
    }
}
