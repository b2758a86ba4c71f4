//! A function in another language. A worker in that language loads it once, and then answers
//! requests. `docs/extending.md` states the protocol.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::time::Instant;
use std::{env, fs};

use serde::Deserialize;
use serde_json::{Value, json};
use thetalab_inputs::{GENERATOR_FUNCTION, Shape};
use thetalab_results::internal::FunctionCost;
use thetalab_results::{Reading, Status};

use super::language::Language;
use super::{How, Outcome, Scope, Subject};
use crate::process::message::{CALLING_FILE, CHILD_MARK, Load, Request, next_reply};
use crate::process::output::Reader;

/// The seconds after which a worker gives up a warm-up, since a function may hang at a tiny size.
const WARM_UP: f64 = 3.0;
const WARM_UP_UNDER_A_TOOL: f64 = 60.0;

pub(crate) struct Function {
    load: Load,
    /// The worker that has it loaded, if one has.
    worker: Option<Worker>,
}

/// What a worker replies. Each kind of measurement fills in its own fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    error: Option<String>,
    seconds: Option<f64>,
    bytes: Option<u64>,
    /// Any other values, by the name of their metric.
    metrics: serde_json::Map<String, Value>,
    functions: Vec<FunctionCost>,
    process: Option<u32>,
    /// Why a count misses some of the call's work, if it does.
    incomplete: Option<String>,
    answer: String,
    /// Whether the worker cannot give another call a fresh state.
    spent: bool,
}

impl Function {
    pub(crate) fn new(load: Load) -> Self {
        Self { load, worker: None }
    }

    fn ask(&mut self, message: &Value, how: &How) -> io::Result<Answer> {
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => {
                let Load { language, function, input, shape, warm_ups } = &self.load;
                let language = Language::find(language).ok_or(io::ErrorKind::Unsupported)?;
                let patience = if how.launcher.is_some() { WARM_UP_UNDER_A_TOOL } else { WARM_UP };
                let built_in = shape.as_ref().map(|it| write_generator(it, language, how.scratch));
                let input = input.clone().or(built_in.transpose()?);
                let mut worker = Worker::start(language, how)?;
                let loaded = worker.ask(&json!({
                    "function": function,
                    "input": input,
                    "warm_ups": warm_ups,
                    "warm_up_seconds": patience,
                    "switch_instrumentation": how.launcher.is_some_and(|it| it.starts_off),
                }));
                if loaded.error.is_some() {
                    return Ok(loaded);
                }
                worker
            }
        };
        let answer = worker.ask(message);
        self.worker = (!answer.spent).then_some(worker);
        Ok(answer)
    }
}

impl Subject for Function {
    fn scope(&self) -> Scope {
        Scope::Call
    }

    fn can_switch_counting_on(&self) -> bool {
        let language = Language::find(&self.load.language);
        cfg!(all(target_os = "linux", target_arch = "x86_64"))
            && language.is_some_and(|it| it.can_switch_counting_on)
    }

    fn run(&mut self, request: &Request, how: &How) -> io::Result<Outcome> {
        let calling = how.scratch.join(CALLING_FILE);
        // A call that crashed has left the file behind.
        let _ = fs::remove_file(&calling);
        let message = json!({
            "measure": how.measure,
            "size": request.input.size,
            "seed": request.input.seed,
            "arguments": request.input.arguments,
            "answer": request.answer,
            "output": request.output,
            "calling": calling,
            "batch": request.batch,
        });
        let Answer {
            error, seconds, bytes, metrics, functions, process, incomplete, answer, ..
        } = self.ask(&message, how)?;
        let incomplete =
            incomplete.map(|cause| format!("its work cannot all be counted, since {cause}"));
        if let Some(error) = error.or(incomplete) {
            return Ok(Reading::ended(Status::Failed, error).into());
        }
        let mut reading = Reading::default();
        (reading.seconds, reading.heap_bytes, reading.answer) = (seconds, bytes, answer);
        let metric = |(name, value): (String, Value)| Some((name, value.as_f64()?));
        reading.tallies = metrics.into_iter().filter_map(metric).collect();
        Ok(Outcome { functions, process, ..reading.into() })
    }
}

/// Writes a shape's generator into a folder of its own, and returns it as `FILE:FUNCTION`.
fn write_generator(shape: &Shape, language: &Language, scratch: &Path) -> io::Result<String> {
    let generator = language.syntax.and_then(|syntax| Some((syntax, shape.generator(syntax)?)));
    let (syntax, source) = generator.ok_or_else(|| {
        io::Error::other(format!("this input cannot be made in {}", language.title))
    })?;
    let folder = scratch.join("input");
    let file = folder.join("thetalab_input").with_extension(syntax.extension());
    fs::create_dir_all(folder)?;
    fs::write(&file, source)?;
    Ok(format!("{}:{GENERATOR_FUNCTION}", file.display()))
}

struct Worker {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    stderr: Option<Reader>,
}

impl Worker {
    fn start(language: &Language, how: &How) -> io::Result<Self> {
        let entry = language.write_worker(&how.scratch.join("worker"))?;
        let cannot_run =
            |error| io::Error::other(format!("cannot run {}: {error}", language.program()));
        let mut command = match how.launcher {
            Some(_) => how.command(&language.executable().map_err(cannot_run)?),
            None => how.command(&language.program()),
        };
        let is_unset = |(name, _): &(&str, &str)| env::var_os(name).is_none();
        command.envs(language.variables.iter().copied().filter(is_unset));
        command.args(language.flags_under_valgrind.iter().filter(|_| how.launcher.is_some()));
        command.arg(entry).env_remove(CHILD_MARK);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().map_err(cannot_run)?;
        let (Some(requests), Some(stdout), Some(stderr)) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        let stderr = Some(Reader::start(stderr, None));
        Ok(Self { process, requests, replies: BufReader::new(stdout), stderr })
    }

    fn ask(&mut self, message: &Value) -> Answer {
        // A worker that is already dead is reported below, with its own last words.
        let _ = self.requests.write_all(format!("{message}\n").as_bytes());
        let error = match next_reply(&mut self.replies) {
            Some(Ok(answer)) => return answer,
            Some(Err(error)) => format!("its worker's reply cannot be read: {error}"),
            None => {
                let status =
                    self.process.wait().map_or_else(|it| it.to_string(), |it| it.to_string());
                let stderr = self.stderr.take().map(|reader| reader.finish(Instant::now()));
                stderr.unwrap_or_default().after(&format!("its process ended early, with {status}"))
            }
        };
        Answer { error: Some(error), spent: true, ..Answer::default() }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
