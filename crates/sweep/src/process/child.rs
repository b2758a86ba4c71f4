//! The child's side: read an order, do it and reply.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::{env, fs, process, thread};

use thetalab_meter::internal::heap;
use thetalab_results::internal::write_atomically;
use thetalab_results::{Depth, Reading, Status, Study};

use super::message::{CHILD_MARK, Order, REPLY_MARK, Reply, Request, Task, Work};
use super::{session, system};
use crate::fingerprint::trace;
use crate::probe;
use crate::subject::Subject;
use crate::subject::call::STACK_BYTES;
use crate::subject::code::Code;
use crate::subject::command::{self, Command};
use crate::subject::function::Function;

static MEMORY_CAP: AtomicU64 = AtomicU64::new(0);

/// Returns at once, unless this process is a sweep's child: then it does its task and exits.
///
/// Call it first in `main`. `catalogue(name, depth)` must build the same study as the parent did.
pub fn serve(catalogue: impl FnOnce(&str, Depth) -> Option<Study> + Send) {
    if env::var_os(CHILD_MARK).is_none() {
        return;
    }
    trace::serve();
    let orders = read_orders();
    let Ok(Order { work, memory_cap, scratch }) = orders.recv() else {
        finish(Reply::failed("the child got no order"));
    };
    let scratch = scratch.unwrap_or_default();
    match work {
        Work::Code { study, depth, task } => {
            finish(on_large_stack(|| perform(catalogue(&study, depth), task, memory_cap)))
        }
        Work::Input { file } => reply(&match file.write() {
            Ok(may_be_rejected) => Reply { may_be_rejected, ..Reply::default() },
            Err(error) => Reply::failed(error),
        }),
        Work::Setup { line } => reply(&command::prepare(&line, &scratch).into()),
        Work::Command { line, request } => {
            reply(&measure(&mut Command::new(line), &request, &scratch));
        }
        Work::Function { load, request } => {
            let mut function = Function::new(load);
            reply(&measure(&mut function, &request, &scratch));
            while let Ok(Order { work: Work::Function { request, .. }, .. }) = orders.recv() {
                reply(&measure(&mut function, &request, &scratch));
            }
        }
    }
    // The parent ends this process, together with whatever the subject has left running.
    loop {
        thread::park();
    }
}

/// The parent holds our standard input open. However it dies, we see the end and follow it.
fn read_orders() -> mpsc::Receiver<Order> {
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        let mut scratch: Option<PathBuf> = None;
        let lines = io::stdin().lines().map_while(Result::ok);
        for order in lines.map_while(|line| serde_json::from_str::<Order>(&line).ok()) {
            scratch.clone_from(&order.scratch);
            let _ = sender.send(order);
        }
        session::kill(process::id());
        let _ = scratch.map(fs::remove_dir_all);
        system::kill_own_group();
    });
    orders
}

fn measure(subject: &mut dyn Subject, request: &Request, scratch: &Path) -> Reply {
    let Some(probe) = probe::find(&request.probe) else {
        return Reply::failed(format!("there is no probe '{}'", request.probe));
    };
    (probe.measure)(subject, request, scratch).unwrap_or_else(Reply::failed)
}

/// Does a task of Rust code. A panic is its failure.
fn on_large_stack(work: impl FnOnce() -> Option<Reply> + Send) -> Reply {
    let worker = thread::Builder::new().stack_size(STACK_BYTES);
    thread::scope(|scope| match worker.spawn_scoped(scope, work).map(|worker| worker.join()) {
        Ok(Ok(Some(reply))) => reply,
        Ok(Ok(None)) => Reply::failed("the child's catalogue lacks this work"),
        Ok(Err(panic)) => Reply::failed(panic_message(&*panic)),
        Err(error) => Reply::failed(format!("no room for the measuring thread: {error}")),
    })
}

fn perform(study: Option<Study>, task: Task, memory_cap: u64) -> Option<Reply> {
    let study = study?;
    MEMORY_CAP.store(memory_cap, Relaxed);
    heap::cap(usize::try_from(memory_cap).unwrap_or(usize::MAX), out_of_memory);
    let runner =
        |experiment: &str, variant: &str| study.find(experiment)?.find(variant)?.subject.runner();
    Some(match task {
        Task::Measure { experiment, variant, request } => {
            measure(&mut Code(runner(&experiment, &variant)?), &request, Path::new(""))
        }
        Task::SaveInput { experiment, variant, input, path } => {
            let (runner, sizes) = (runner(&experiment, &variant)?, [input.size, input.second]);
            let saved = write_atomically(&path, |out| runner.save_input(sizes, input.seed, out));
            saved.map_or_else(Reply::failed, |()| Reply::default())
        }
        Task::Inquire { id, seed } => match study.inquire(&id, seed)? {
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
    finish(reading.into())
}

fn reply(reply: &Reply) {
    let json = serde_json::to_string(reply).unwrap_or_default();
    // If the parent is gone, so is the need to tell it.
    let _ = writeln!(io::stdout(), "\n{REPLY_MARK}{json}");
}

fn finish(last: Reply) -> ! {
    reply(&last);
    process::exit(0)
}
