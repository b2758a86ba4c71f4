//! Several result folders as one.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::manifest::same_outline;
use super::{Mode, Results, Row};
use crate::Error;

/// What makes two rows the same measurement. A count is the same wherever it was taken; a timing
/// is only ever a copy of itself.
fn identity(row: &Row) -> impl Eq + std::hash::Hash + use<> {
    let occasion = (row.mode == Mode::Time).then(|| {
        (row.rig.clone(), row.wall_seconds.to_bits(), row.reading.seconds.map(f64::to_bits))
    });
    (point(row), row.reading.operations.map(f64::to_bits), occasion)
}

fn point(row: &Row) -> (String, String, String, u64, Mode) {
    (row.study.clone(), row.experiment.clone(), row.variant.clone(), row.size.to_bits(), row.mode)
}

/// Numbers the rows of each point from 0.
pub(super) fn number_repeats(rows: &mut [Row]) {
    let mut seen = HashMap::new();
    for row in rows {
        let count = seen.entry((point(row), row.rig.clone())).or_insert(0);
        row.repeat = *count;
        *count += 1;
    }
}

impl Results {
    /// Reads `first` and `others` as one run: the shards of a sweep, or runs of different studies.
    ///
    /// Counts merge freely. Timings all stay in the rows, but only one rig's are used for each
    /// experiment; see [`Results::timing_rig`].
    pub fn merge(first: &Path, others: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut merged = Self::load(first)?;
        for folder in others.iter().map(AsRef::as_ref) {
            let refusal = |how| {
                Error::folder(folder, format!("cannot be merged with {}: {how}", first.display()))
            };
            merged.absorb(Self::load(folder)?).map_err(refusal)?;
        }
        if !others.is_empty() {
            number_repeats(&mut merged.rows);
            merged.cross_check();
        }
        Ok(merged)
    }

    /// Whether every measurement of `other` is here too.
    pub(super) fn includes(&self, other: &Self) -> bool {
        let ours: HashSet<_> = self.rows.iter().map(identity).collect();
        other.rows.iter().all(|row| ours.contains(&identity(row)))
    }

    fn absorb(&mut self, other: Self) -> Result<(), String> {
        let (ours, theirs) = (&mut self.manifest, other.manifest);
        if ours.seed != theirs.seed {
            return Err(format!("its seed is {}, not {}", theirs.seed, ours.seed));
        }
        // Each machine has its own builds of the programs.
        if ours.rig.machine == theirs.rig.machine {
            for (name, digest) in theirs.files {
                if *ours.files.entry(name.clone()).or_insert_with(|| digest.clone()) != digest {
                    return Err(format!("{name} was edited between the two"));
                }
            }
        }
        for study in theirs.studies {
            match ours.studies.iter().find(|known| known.name == study.name) {
                None => ours.studies.push(study),
                Some(known) if same_outline(known, &study) => {}
                Some(_) => {
                    return Err(format!(
                        "its '{}' has other variants, sizes or claims",
                        study.name
                    ));
                }
            }
        }
        for rig in theirs.merged_rigs.into_iter().chain([theirs.rig]) {
            if rig != ours.rig && !ours.merged_rigs.contains(&rig) {
                ours.merged_rigs.push(rig);
            }
        }
        ours.shards.extend(theirs.shards);
        ours.shards.sort();
        ours.shards.dedup();
        ours.finished &= theirs.finished;

        let known: HashSet<_> = self.rows.iter().map(identity).collect();
        self.rows.extend(other.rows.into_iter().filter(|row| !known.contains(&identity(row))));
        for inquest in other.inquests {
            if !self
                .inquests
                .iter()
                .any(|known| known.study == inquest.study && known.inquiry == inquest.inquiry)
            {
                self.inquests.push(inquest);
            }
        }
        Ok(())
    }
}
