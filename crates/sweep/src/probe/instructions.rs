//! The instructions of a command and its children, or of one call, as valgrind counts them.

use std::io;
use std::path::Path;

use thetalab_growth::Kind;
use thetalab_results::internal::{Quantity, Role};
use thetalab_results::{Metric, Reading, Status, Unit};

use super::{Flag, INSTRUCTIONS, NOT_INSTALLED, Probe};
use crate::fingerprint::files;
use crate::process::message::{Reply, Request};
use crate::subject::{How, Outcome, Scope, Subject};
use crate::valgrind::{self, dumps::Dumps};

const HELP: &str = "Only count instructions with valgrind, at every size, and read no clock";
const MISSING: &str = "counting instructions needs valgrind, which is not on the PATH; install it \
    (`apt-get install valgrind`, on Linux only), or use --seconds or --count";

inventory::submit!(Probe {
    name: INSTRUCTIONS,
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
    Some(vec![
        Quantity::new(Metric::tally(INSTRUCTIONS), INSTRUCTIONS, Unit::Count, kind).method(method),
    ])
}

fn measure(subject: &mut dyn Subject, request: &Request, scratch: &Path) -> io::Result<Reply> {
    if files::find("valgrind").is_none() {
        return Ok(Reply::failed(NOT_INSTALLED));
    }
    let is_call = subject.scope() == Scope::Call;
    let launcher = valgrind::launcher(scratch, is_call, subject.can_switch_counting_on())?;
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
            let detail = format!("its instructions cannot be counted, since {cause}");
            return Ok(Reading::ended(Status::Failed, detail).into());
        }
    };
    // The time and the memory were valgrind's.
    (reading.seconds, reading.resident_bytes) = (None, None);
    reading.tallies = vec![(INSTRUCTIONS.to_owned(), graph.total() as f64)];
    Ok(Reply { functions: graph.functions(), ..reading.into() })
}
