//! The instructions of a command and its children, or of one call, as valgrind counts them.

use std::io;
use std::path::Path;

use thetalab_growth::Kind;
use thetalab_results::internal::{Quantity, Role};
use thetalab_results::{Metric, Reading, Status, Unit};

use super::{Flag, Probe};
use crate::process::message::{Reply, Request};
use crate::subject::{How, Outcome, Scope, Subject};
use crate::valgrind::{self, dumps::Dumps};

const NAME: &str = "instructions";
const HELP: &str = "Count instructions with valgrind: those of a command and its children, or those \
    of a function's call";
const MISSING: &str = "counting instructions needs valgrind, which is not on the PATH; install it \
    (`apt-get install valgrind`, on Linux only), or use --seconds or --count";

inventory::submit!(Probe {
    name: NAME,
    role: Role::Counting,
    flag: Some(Flag { help: HELP, label: None }),
    describe: |scope| match scope {
        Scope::Process => "Valgrind counts the instructions of the command and its children",
        _ => "Valgrind counts the instructions of one call, from the state after loading",
    },
    // In a call, valgrind would only name the interpreter's own functions.
    has_functions: |scope| scope == Scope::Process,
    quantities,
    check: || valgrind::is_installed().then_some(()).ok_or(MISSING),
    measure,
});

fn quantities(scope: Scope, _label: &str) -> Option<Vec<Quantity>> {
    let (kind, method) = match scope {
        Scope::Process => (Kind::ProcessCounts, "Counted by valgrind, start-up included."),
        Scope::Call => (Kind::Counts, "Counted by valgrind, for the call alone."),
        Scope::Metered => return None,
    };
    Some(vec![Quantity::new(Metric::tally(NAME), NAME, Unit::Count, kind).method(method)])
}

fn measure(subject: &mut dyn Subject, request: &Request, scratch: &Path) -> io::Result<Reply> {
    let is_call = subject.scope() == Scope::Call;
    let launcher = valgrind::launcher(scratch, is_call)?;
    let how = How { launcher: Some(&launcher), ..How::new("marked", scratch) };
    let (outcome, dumps) = Dumps::during(scratch, || subject.run(request, &how))?;
    let Outcome { mut reading, process, .. } = outcome?;
    // The command may hide such a failure, as `./job; true` does.
    if let Some(fault) = dumps.valgrinds_fault() {
        return Ok(Reply::failed(fault));
    }
    let Some(process) = process.filter(|_| reading.status == Status::Ok) else {
        return Ok(reading.into());
    };
    let counted = if is_call { dumps.between_marks(process) } else { dumps.of_all(process) };
    let graph = match counted {
        Ok(graph) => graph,
        Err(cause) => {
            let detail = format!(
                "its instructions cannot be counted, since {cause}; measure it by the clock, or with --count"
            );
            return Ok(Reading::ended(Status::Failed, detail).into());
        }
    };
    // The time and the memory were valgrind's.
    (reading.seconds, reading.resident_bytes) = (None, None);
    reading.tallies.push((NAME.to_owned(), graph.total() as f64));
    let functions = if request.functions && !is_call { graph.functions() } else { Vec::new() };
    Ok(Reply { functions, ..reading.into() })
}
