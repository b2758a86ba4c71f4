//! Several result folders as one, and saving them without the loss of a row.

use std::collections::HashSet;
use std::path::Path;

use super::files::{claim_folder, write_header};
use super::stored::plan::Study;
use crate::error::Error;
use crate::results::Results;
use crate::row::{Mode, Row, number_repeats};

/// What makes two rows the same measurement. A count is the same wherever it was taken; a timing
/// is only ever a copy of itself.
fn identity(row: &Row) -> impl Eq + std::hash::Hash {
    let occasion = (row.mode == Mode::Time).then(|| {
        (&row.environment, row.wall_seconds.to_bits(), row.reading.seconds.map(f64::to_bits))
    });
    (row.point(), &row.probe, row.seed, row.reading.operations.map(f64::to_bits), occasion)
}

fn shapes(study: &crate::Study) -> impl Iterator<Item = &thetalab_inputs::Shape> {
    study.experiments.iter().filter_map(|it| Some(&it.found.as_ref()?.shape))
}

impl Results {
    /// Reads `first` and `others` as one run: the shards of a sweep, or runs of different studies.
    ///
    /// Counts merge freely. Timings all stay in the rows, but only one environment's are used for
    /// each experiment.
    #[doc(hidden)]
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

    /// Writes these results to a folder. Whatever it holds already must be among them, and it keeps
    /// the figure flags that it has.
    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        let mut manifest = self.manifest.clone();
        if let Some(stored) = claim_folder(folder)? {
            // Only the release that began a run can finish it, and that reads no later format.
            let is_awaited = stored.is_earlier && !stored.manifest.finished;
            if is_awaited || self.lacks(&Self::load(folder)?).next().is_some() {
                let problem =
                    "holds other results, which are never overwritten; choose another folder";
                return Err(Error::folder(folder, problem));
            }
            manifest.figure_flags.extend(stored.manifest.figure_flags);
        }
        write_header(folder, &manifest, self.records())?;
        self.write_records(folder)
    }

    /// The rows of `other` that are not here too.
    fn lacks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Row> {
        let ours: HashSet<_> = self.rows.iter().map(identity).collect();
        other.rows.iter().filter(move |row| !ours.contains(&identity(row)))
    }

    fn absorb(&mut self, other: Self) -> Result<(), String> {
        let rows: Vec<_> = self.lacks(&other).cloned().collect();
        let (ours, theirs) = (&mut self.manifest, other.manifest);
        if ours.seed != theirs.seed {
            return Err(format!("its seed is {}, not {}", theirs.seed, ours.seed));
        }
        // Each machine has its own builds of the programs.
        if ours.environment.machine == theirs.environment.machine {
            for (variant, program) in theirs.programs {
                let files = &mut ours.programs.entry(variant).or_default().files;
                for (name, digest) in program.files {
                    if *files.entry(name.clone()).or_insert_with(|| digest.clone()) != digest {
                        return Err(format!("{name} was edited between the two"));
                    }
                }
            }
        }
        for study in theirs.studies {
            match ours.studies.iter().find(|known| known.name == study.name) {
                None => ours.studies.push(study),
                Some(known) if !shapes(known).eq(shapes(&study)) => {
                    return Err("its search for the worst case found other shapes".into());
                }
                Some(known) if Study::from(known) == Study::from(&study) => {}
                Some(_) => {
                    return Err(format!(
                        "its '{}' has other variants, sizes or claims",
                        study.name
                    ));
                }
            }
        }
        for environment in theirs.merged_environments.into_iter().chain([theirs.environment]) {
            if ours.environments().all(|known| *known != environment) {
                ours.merged_environments.push(environment);
            }
        }
        ours.shards.extend(theirs.shards);
        ours.shards.sort();
        ours.shards.dedup();
        ours.finished &= theirs.finished;

        self.rows.extend(rows);
        other.profiles.into_iter().for_each(|profile| self.add_profile(profile));
        for record in other.inquiries {
            if self.inquiry(&record.study, &record.inquiry).is_none() {
                self.inquiries.push(record);
            }
        }
        Ok(())
    }
}
