//! Which of a folder's rows still stand. Those of a user's program do only on evidence that it is
//! unchanged, and a failure never does.

use std::collections::BTreeMap;

use thetalab_results::internal::{Fingerprint, Manifest};
use thetalab_results::{Error, Results, Status, Store, Study};

use super::settings::Sweep;
use crate::probe::NOT_INSTALLED;
use crate::secrets::Secrets;
use crate::{fingerprint, valgrind};

/// The fingerprint that each program would begin with today, by the name of its variant.
pub(super) struct Programs(pub BTreeMap<String, Fingerprint>);

impl Programs {
    pub(super) fn of(studies: &[Study], sweep: &Sweep, secrets: &Secrets) -> Self {
        let experiments = studies.iter().flat_map(|study| &study.experiments);
        let mut programs = BTreeMap::new();
        for variant in experiments.flat_map(|experiment| &experiment.variants) {
            let Some(text) = variant.subject.text() else { continue };
            // The plan holds the lines masked, so another secret would otherwise go unnoticed.
            let lines = [Some(text), variant.setup.as_deref()].into_iter().flatten();
            let lines = Vec::from_iter(lines.map(|line| secrets.reveal(line)));
            let begin = || fingerprint::begin(&lines, format!("{:?}", sweep.time_cap));
            programs.entry(variant.name.clone()).or_insert_with(begin);
        }
        Self(programs)
    }

    /// Whether all the programs that a folder has run are unchanged.
    pub(super) fn are_as_in(&self, stored: &Manifest) -> bool {
        let change = |(name, program)| fingerprint::change(Some(program), self.0.get(name)?);
        stored.programs.iter().find_map(change).is_none()
    }

    /// Takes the rows that do not stand out of the store, and returns what to tell the user of that.
    pub(super) fn set_stale_rows_aside(&self, store: &mut Store) -> Result<Vec<String>, Error> {
        let stale = self.0.iter().filter_map(|(name, now)| {
            Some((name.as_str(), staleness(store.results(), name, now)?))
        });
        let (names, causes): (Vec<_>, Vec<_>) = stale.unzip();
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let copy = store.set_aside(&names)?;
        let note = |(name, cause)| format!("'{name}' is measured again, since {cause}.");
        let kept = format!("The earlier rows are kept in {}.", copy.display());
        Ok(names.into_iter().zip(causes).map(note).chain([kept]).collect())
    }
}

/// Why a variant's stored rows cannot be used, if it has any.
fn staleness(results: &Results, variant: &str, now: &Fingerprint) -> Option<String> {
    let mut rows = results.rows().iter().filter(|row| row.variant == variant).peekable();
    rows.peek()?;
    let lacked_valgrind = rows.clone().any(|row| row.reading.detail == NOT_INSTALLED);
    if lacked_valgrind && valgrind::is_installed() {
        return Some("valgrind can now count its instructions".into());
    }
    let manifest = results.manifest();
    let stored = manifest.programs.get(variant);
    // A timeout stands while a run is resumed or added to. Whoever repeats a finished one wants a retry.
    let keeps_timeouts = !manifest.finished && stored.is_some_and(|it| it.limits == now.limits);
    let failure =
        rows.filter(|row| !results.is_lost_count(row)).find(|row| match row.reading.status {
            Status::Ok => false,
            Status::Timeout => !keeps_timeouts,
            _ => true,
        });
    let failure = failure.map(|row| format!("it {} last time", row.reading.status));
    failure.or_else(|| fingerprint::change(stored, now))
}
