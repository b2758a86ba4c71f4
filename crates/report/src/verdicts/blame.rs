//! A blame in words.

use thetalab_results::Unit;
use thetalab_results::internal::{Blame, Suspect};

use crate::text::one_line;
use crate::units::human;

/// The suspects that a report shows. A terminal shows fewer.
pub(crate) const NAMED: usize = 5;
const NAMED_ON_A_TERMINAL: usize = 3;

/// A headline, and an indented line for each of the likeliest culprits.
pub fn describe_blame(blame: &Blame) -> String {
    let line = |suspect: &Suspect| {
        let Suspect { function, growth, calls_growth, share, .. } = suspect;
        let (location, share) = (location(suspect), human(*share, Unit::Share));
        one_line(&format!(
            "  {function} ({location}): cost n^{growth:.2}, calls n^{calls_growth:.2}, {share} of the total"
        ))
    };
    let lines = blame.suspects.iter().take(NAMED_ON_A_TERMINAL).map(line);
    Vec::from_iter([format!("blame: {}", finding(blame))].into_iter().chain(lines)).join("\n")
}

pub(crate) fn finding(Blame { class, suspects, is_outgrown, .. }: &Blame) -> String {
    let Some(Suspect { function, line, builtin, .. }) = suspects.first() else {
        return match is_outgrown {
            true => format!("The profiles do not show where growth past {class} begins."),
            false => format!("None of the program's own functions grows faster than {class}."),
        };
    };
    let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
    let builtin =
        builtin.as_ref().map(|name| format!(": {name} does the work")).unwrap_or_default();
    one_line(&format!("Growth past {class} begins in {function}{line}{builtin}."))
}

/// A path is shown from the current folder, if it is in it.
pub(crate) fn location(suspect: &Suspect) -> &str {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = std::path::Path::new(&suspect.location).strip_prefix(here);
    relative.ok().and_then(|path| path.to_str()).unwrap_or(&suspect.location)
}
