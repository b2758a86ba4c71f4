//! The child's side: read one request, do it, reply and exit.

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{process, thread};

use thetalab_meter::heap;
use thetalab_results::{Depth, Findings, Probe, Profile, Reading, Status, Study, write_atomically};

use super::message::{CHILD_MARK, ProbeRequest, REPLY_MARK, Reply, Request, Task};
use super::{probe, python, session, shell, system, valgrind};

static MEMORY_CAP: AtomicU64 = AtomicU64::new(0);

/// Returns at once, unless this process is a sweep's child: then it does its one task and exits.
///
/// Call it first in `main`. `catalogue(name, depth)` must build the same study as the parent did.
pub fn serve(catalogue: impl FnOnce(&str, Depth) -> Option<Study> + Send) {
    if std::env::var_os(CHILD_MARK).is_none() {
        return;
    }
    let mut line = String::new();
    let request =
        io::stdin().lock().read_line(&mut line).ok().and_then(|_| serde_json::from_str(&line).ok());
    let Some((request, memory_cap)): Option<(Request, u64)> = request else {
        reply(Reply::failed("the child got no request"));
    };
    // The parent holds our standard input open. However it dies, we see the end and follow it.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        session::kill(process::id());
        system::kill_own_group();
    });
    let (study, depth, seed, task) = match request {
        Request::Capture { request, output } => reply(capture(&request, &output).into()),
        Request::Shell { command, size, seed } => {
            reply(shell::run(&command, size, seed, None).into())
        }
        Request::Probe(request) => reply(run_probe(&request)),
        Request::Code { study, depth, seed, task } => (study, depth, seed, task),
    };
    let work = move || -> () {
        let study = catalogue(&study, depth);
        MEMORY_CAP.store(memory_cap, Relaxed);
        heap::cap(usize::try_from(memory_cap).unwrap_or(usize::MAX), out_of_memory);
        let done = study.and_then(|study| perform(&study, seed, task));
        reply(done.unwrap_or_else(|| Reply::failed("the child's catalogue lacks this work")))
    };
    let worker = thread::Builder::new().stack_size(probe::STACK_BYTES);
    reply(Reply::failed(thread::scope(|scope| match worker.spawn_scoped(scope, work) {
        Ok(worker) => worker.join().err().map_or_else(String::new, |panic| panic_message(&*panic)),
        Err(error) => format!("no room for the measuring thread: {error}"),
    })))
}

fn run_probe(request: &ProbeRequest) -> Reply {
    let found = match &request.command.probe {
        Probe::Python { input, space } => python::run(request, input.as_deref(), *space, None),
        _ => valgrind::run(request),
    };
    match found {
        Ok((reading, functions)) if request.profile && reading.status == Status::Ok => {
            let mut findings = Findings::default();
            findings.profiles.push(Profile::of(functions));
            Reply { reading, findings: Some(findings) }
        }
        Ok((reading, _)) => reading.into(),
        Err(error) => Reply::failed(format!("cannot run `{}`: {error}", request.command.template)),
    }
}

fn capture(request: &ProbeRequest, output: &Path) -> Reading {
    match &request.command.probe {
        Probe::Python { input, .. } => python::run(request, input.as_deref(), false, Some(output))
            .map_or_else(|error| Reply::failed(error).reading, |(reading, _)| reading),
        _ => shell::run(&request.command, request.size, request.seed, Some(output)),
    }
}

fn perform(study: &Study, seed: u64, task: Task) -> Option<Reply> {
    let runner =
        |experiment: &str, variant: &str| study.find(experiment)?.find(variant)?.runner.clone();
    Some(match task {
        Task::Measure { experiment, variant, sizes, mode } => {
            // Growth is a property of the work, so it is measured on this one thread.
            let _ =
                rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
            runner(&experiment, &variant)?.measure(sizes, seed, mode).into()
        }
        Task::SaveInput { experiment, variant, sizes, path } => {
            let runner = runner(&experiment, &variant)?;
            let saved = write_atomically(&path, |out| runner.save_input(sizes, seed, out));
            saved.map_or_else(Reply::failed, |()| Reply::default())
        }
        Task::Inquire { id } => match study.inquire(&id, seed)? {
            Ok(findings) => Reply { findings: Some(findings), ..Reply::default() },
            Err(cause) => Reply::failed(cause),
        },
    })
}

fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| panic.downcast_ref::<&str>().copied());
    format!("panicked: {}", text.unwrap_or("no message"))
}

fn out_of_memory(wanted: usize) -> ! {
    let cap = MEMORY_CAP.load(Relaxed);
    let mut reading =
        Reading::ended(Status::OutOfMemory, format!("wanted {wanted} bytes under a cap of {cap}"));
    reading.heap_bytes = Some(cap.min(wanted as u64));
    reply(reading.into())
}

fn reply(reply: Reply) -> ! {
    let json = serde_json::to_string(&reply).unwrap_or_default();
    // If the parent is gone, so is the need to tell it.
    let _ = writeln!(io::stdout(), "\n{REPLY_MARK}{json}");
    process::exit(0)
}
