//! Times or profiles a Python function in its own process, through `worker.py`.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use serde::Deserialize;
use serde_json::json;
use thetalab_results::{FunctionCost, Reading, Status};

use super::message::ProbeRequest;
use super::shell;

const WORKER: &str = include_str!("worker.py");

#[derive(Deserialize)]
struct Found {
    seconds: Option<f64>,
    bytes: Option<u64>,
    #[serde(default)]
    functions: Vec<FunctionCost>,
}

pub(super) fn run(
    request: &ProbeRequest,
    input: Option<&str>,
    space: bool,
    copy: Option<&Path>,
) -> io::Result<(Reading, Vec<FunctionCost>)> {
    let ProbeRequest { command, size, seed, profile, scratch } = request;
    let (worker, reply) = (scratch.join("thetalab_worker.py"), scratch.join("reply.json"));
    fs::write(&worker, WORKER)?;
    let argument = |(name, text): &(String, String)| {
        (name.clone(), text.parse().map_or_else(|_| json!(text), serde_json::Value::Number))
    };
    let arguments = serde_json::Map::from_iter(command.arguments.iter().map(argument));
    let task = json!({
        "function": command.template,
        "input": input,
        "size": size,
        "seed": seed,
        "arguments": arguments,
        "space": space,
        "profile": profile,
        "print": command.compare_output,
    });
    let mut python = Command::new("python3");
    python.arg(worker).arg(task.to_string()).arg(&reply);
    let mut reading = shell::measure(python, &command.template, command, copy)
        .map_err(|error| io::Error::new(error.kind(), format!("python3: {error}")))?;
    if reading.status != Status::Ok {
        return Ok((reading, Vec::new()));
    }
    let reply = fs::read(reply).map_err(|_| {
        io::Error::other("Python exited before the function returned; does the file call sys.exit?")
    })?;
    let Found { seconds, bytes, functions } = serde_json::from_slice(&reply)?;
    (reading.seconds, reading.heap_bytes, reading.resident_bytes) = (seconds, bytes, None);
    Ok((reading, functions))
}
