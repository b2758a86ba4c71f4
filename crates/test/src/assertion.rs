//! One assertion, from its claim to its panic.

use std::panic::Location;

use thetalab_growth::{Claim, Verdict};

use crate::judge::{space, time};
use crate::limits::Limits;
use crate::rerun::{self, Rerun};
use crate::run::Runner;
use crate::run::subject::{InPlace, Subject};

/// What a claim is about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Resource {
    Time,
    Space,
}

/// Panics at the caller's line, unless the claim is confirmed.
#[track_caller]
pub(crate) fn check(resource: Resource, claim: &str, limits: Limits, subject: &mut dyn Subject) {
    let claim: Claim = match claim.parse() {
        Ok(claim) => claim,
        Err(error) => panic!("{error}"),
    };
    let identity = format!("{resource:?} {claim} {}", Location::caller());
    let result = rerun::follow_parent(&identity, subject).unwrap_or_else(|| {
        let result = measure(resource, claim, limits, &identity, subject);
        rerun::remember(identity, &result);
        result
    });
    if let Err(message) = result {
        panic!("{message}");
    }
}

/// Prints why the claim is confirmed, or returns the message to panic with.
fn measure(
    resource: Resource,
    claim: Claim,
    limits: Limits,
    identity: &str,
    subject: &mut dyn Subject,
) -> Result<(), String> {
    let may_skip_work = subject.may_skip_work();
    let (mut runner, note): (Box<dyn Runner>, _) = match Rerun::start(identity, limits.budget) {
        Ok(rerun) => (Box::new(rerun), None),
        Err(cause) => {
            let note = format!("It was measured in place, on this thread alone, since {cause}.");
            (Box::new(InPlace(subject)), Some(note))
        }
    };
    let outcome = match resource {
        Resource::Time => time::judge(&mut *runner, claim, limits, may_skip_work),
        Resource::Space => space::judge(&mut *runner, claim, limits),
    };
    let mut outcome = outcome.map_err(|cause| format!("{claim} cannot be checked. {cause}"))?;
    outcome.notes.extend(note);
    if outcome.verdict != Verdict::Confirmed {
        return Err(outcome.to_string());
    }
    println!("{}", outcome.summary());
    Ok(())
}
