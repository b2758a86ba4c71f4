//! Which probes a command or a function is measured with.

use thetalab_results::Metric;
use thetalab_results::internal::{PlannedProbe, Role, Subject};
use thetalab_sweep::internal::probe::{self, BYTECODES, INSTRUCTIONS, MEMORY, PROFILE};
use thetalab_sweep::internal::{Language, Scope};

use super::flags::Flags;
use super::plan::Claims;
use super::subjects::ChosenProbe;
use crate::failure::Failure;

/// The probe that gives the time, and then those that are needed for what it cannot tell.
pub fn probes(
    flags: &Flags,
    own: &Claims,
    subject: &Subject,
) -> Result<Vec<PlannedProbe>, Failure> {
    let scope = Scope::of(subject);
    let ChosenProbe { probe: chosen, label } = flags.subjects.deciding_probe();
    let first = probe::plan(chosen.name, label.as_deref(), scope).ok_or_else(|| {
        let subject = if scope == Scope::Process { "a command" } else { "a function" };
        Failure::input(format!("--{} cannot measure {subject}", chosen.name))
    })?;
    let is_time_claimed = !(flags.time.is_empty() && own.time.is_empty());
    let is_space_claimed = !(flags.space.is_empty() && own.space.is_empty());
    // A run of its own takes time, so memory is left out when only a time or a count is asked about.
    let is_space_wanted = is_space_claimed || (!is_time_claimed && first.role == Role::Timing);
    let has_space = first.quantities.iter().any(|quantity| quantity.metric == Metric::Space);
    let needs_functions = flags.blame && !(chosen.has_functions)(scope);
    let profile = probe::plan(PROFILE, None, scope);
    let counts = flags.subjects.probe.is_none()
        && (is_time_claimed || (needs_functions && profile.is_none()));
    if needs_functions && profile.is_none() && !counts {
        return Err(Failure::input(format!(
            "--blame needs each function's cost, which --{} does not give; leave that out, or use --instructions",
            chosen.name
        )));
    }

    let mut probes = vec![first];
    if counts {
        probes.extend(optional_counts(subject));
    }
    if is_space_wanted && !has_space {
        probes.extend(probe::plan(MEMORY, None, scope));
    }
    probes.extend(profile.filter(|_| needs_functions || counts));
    Ok(probes)
}

/// The counts that decide a claim about time where they can be had, the most telling first.
fn optional_counts(subject: &Subject) -> impl Iterator<Item = PlannedProbe> {
    let scope = Scope::of(subject);
    let instructions = probe::plan(INSTRUCTIONS, None, scope)
        .map(|probe| PlannedProbe { role: Role::OptionalCounting, ..probe });
    let has_bytecodes = matches!(subject, Subject::Function(function)
        if Language::find(&function.language).is_some_and(|it| it.has_bytecodes));
    instructions.into_iter().chain(probe::plan(BYTECODES, None, scope).filter(|_| has_bytecodes))
}
