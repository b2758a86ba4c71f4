//! Names the function and the line in which too fast a growth begins.

use std::env;
use std::path::Path;

use thetalab_growth::internal::{SizeProfile, suspects};
use thetalab_growth::{Class, Kind};

use super::counts::{Counts, Profile};

/// This is in the names of our own functions, which surround the call.
const OURS: &str = "thetalab_test::run::";

/// The likeliest function to outgrow the class, with its file and line if there is debug info.
pub(super) fn fault(counts: &Counts, class: Class) -> Option<String> {
    let [.., before, last] = &counts.profiles[..] else { return None };
    let profiles = counts.profiles.iter().map(|profile| SizeProfile {
        size: profile.size as f64,
        total: profile.work.total,
        samples: None,
        functions: &profile.functions,
    });
    let suspects = suspects(profiles.collect(), class, Kind::Counts, true)?;
    let suspect = suspects.iter().find(|it| !it.function.contains(OURS))?;
    let function = &suspect.function;
    let line = steepest_line(function, before, last, class);
    let Some(((file, _first_line), line)) = suspect.location.rsplit_once(':').zip(line) else {
        return Some(function.clone());
    };
    let folder = env::current_dir().unwrap_or_default();
    let file = Path::new(file).strip_prefix(folder).unwrap_or(Path::new(file));
    Some(format!("{function}, at {}:{line}", file.display()))
}

/// The line whose cost has risen furthest beyond the class. It need not be the dearest yet.
fn steepest_line(function: &str, before: &Profile, last: &Profile, class: Class) -> Option<u64> {
    let allowed = class.growth(before.size as f64, last.size as f64);
    let earlier = before.graph.lines_of(function);
    let excess = |(line, cost): (u64, u64)| {
        (line, cost as f64 - allowed * earlier.get(&line).copied().unwrap_or(0) as f64)
    };
    let lines = last.graph.lines_of(function).into_iter().map(excess);
    lines.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(line, _)| line)
}
