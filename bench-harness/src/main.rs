//! The `thetalab` command: the six problems, and the sweep, verdicts and report for anyone's work.

mod check;
mod cli;
mod commands;
mod console;
mod failure;
mod files;
mod games;
mod halt;
mod job;
mod legend;
mod lesson;
mod problem;
mod problems;
mod quantity;
mod stream;
mod study;
mod sweeping;
mod toml_file;

use std::process::ExitCode;

use thetalab_meter::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    thetalab_sweep::serve(problems::study);
    halt::on_signals();
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => ExitCode::from(console::announce(failure)),
    }
}
