//! What the searches for the worst case have found, in words and in JSON.

use std::path::Path;

use serde_json::{Value, json};
use thetalab_results::internal::{FamilyResult, Found, Standings};
use thetalab_results::{Results, Row, Status, Unit, Verdict};

use super::standings::cause;
use crate::text::one_line;
use crate::units::{counted, human};

/// The shape that was found for one variant, and how the variant did on it.
pub(crate) struct WorstCase<'a> {
    variant: &'a str,
    found: &'a Found,
    verdict: Option<Verdict>,
    class: Option<String>,
    ordinary_class: Option<String>,
    /// The run that crashed or never finished, where ordinary input works.
    broken: Option<&'a Row>,
}

impl<'a> WorstCase<'a> {
    pub(crate) fn all_in(results: &'a Results) -> Vec<Self> {
        let mut all = Vec::new();
        let has_search = |it: &&thetalab_results::StudyResult| {
            it.study.experiments.iter().any(|it| it.found.is_some())
        };
        for study in results.studies().iter().filter(has_search) {
            let rows = Standings::new(results, study, None).rows;
            let of = |variant: &str, experiment: &str| {
                let own =
                    rows.iter().filter(|row| row.variant == variant).flat_map(|row| &row.families);
                own.into_iter().find(|family| family.experiment.id == experiment)
            };
            for experiment in &study.study.experiments {
                let Some((search, found)) = experiment.worst_case().zip(experiment.found.as_ref())
                else {
                    continue;
                };
                let Some(own) = of(&search.variant, &experiment.id) else { continue };
                all.push(Self {
                    variant: &search.variant,
                    found,
                    verdict: own.verdict(),
                    class: settled_class(own),
                    ordinary_class: of(&search.variant, &search.ordinary).and_then(settled_class),
                    broken: results.broken_by_shape(&study.study.name, experiment, &search.variant),
                });
            }
        }
        all
    }

    /// Whether the shape has shown a fault.
    fn is_fault(&self) -> bool {
        self.broken.is_some() || self.verdict == Some(Verdict::Refuted)
    }

    /// The finding, a sentence to a line. `folder` is the result folder, as the reader should see it.
    pub(crate) fn lines(&self, folder: &Path) -> Vec<String> {
        let Found { shape, size, file, generator, tried, time, .. } = self.found;
        let mut lines = vec![format!("Worst input for {}: {}.", self.variant, shape.description())];
        lines.extend(self.broken.map(|Row { reading, size, .. }| {
            let size = human(*size, Unit::Count);
            match reading.status {
                Status::Failed => format!(
                    "It crashes at n = {size}, where ordinary input works: {}.",
                    cause(&reading.detail)
                ),
                status => format!("It {status} at n = {size}, where ordinary input works."),
            }
        }));
        lines.extend(match (&self.class, &self.ordinary_class) {
            (Some(own), Some(usual)) => {
                Some(format!("The time grows as {own} on it, and as {usual} on ordinary input."))
            }
            (Some(own), None) => Some(format!("The time grows as {own} on it.")),
            (None, usual) => {
                usual.as_ref().map(|usual| format!("The time grows as {usual} on ordinary input."))
            }
        });
        let (tried, time) =
            (counted(*tried as usize, "shape"), human(time.as_secs_f64(), Unit::Seconds));
        lines.push(match self.is_fault() {
            true => format!("It was found among {tried} in {time}."),
            false if self.found.is_lead && self.verdict == Some(Verdict::Inconclusive) => format!(
                "It stood out among {tried} in {time}, but its verdict is open. A larger --budget may settle it."
            ),
            false => format!(
                "The search tried {tried} in {time}. That is no proof that no input is worse."
            ),
        });
        lines.extend(file.iter().map(|file| {
            format!(
                "The input at n = {} is in {}.",
                human(*size as f64, Unit::Count),
                folder.join(file).display()
            )
        }));
        let generator = folder.join(generator).display().to_string();
        let quoted = shlex::try_quote(&generator).unwrap_or_default();
        lines.push(format!("To measure on it again, use --input {quoted}"));
        lines.iter().map(|line| one_line(line)).collect()
    }

    fn json(&self, folder: &Path) -> Value {
        let Found { shape, size, file, generator, tried, time, .. } = self.found;
        let path = |name: &String| folder.join(name).display().to_string();
        json!({
            "name": self.variant,
            "description": shape.description(),
            "file": file.as_ref().map(path),
            "size": size,
            "generator": path(generator),
            "tried": tried,
            "seconds": time.as_secs_f64(),
            "best_fit": self.class,
            "ordinary_best_fit": self.ordinary_class,
            "crashes_at": self.broken.map(|row| row.size),
            "text": self.lines(folder).join("\n"),
        })
    }
}

/// Data that cannot settle a claim has a best fit too, but that is no finding.
fn settled_class(family: &FamilyResult) -> Option<String> {
    family.best_fit().filter(|_| family.verdict() != Some(Verdict::Inconclusive))
}

/// A paragraph for each search, or two lines for all if the table of variants has told the rest.
pub fn describe_worst_cases(results: &Results, folder: &Path, is_brief: bool) -> Option<String> {
    let all = WorstCase::all_in(results);
    let least = counted(all.iter().map(|it| it.found.tried).min()? as usize, "shape");
    Some(match is_brief {
        true => format!(
            "The search tried at least {least} on each variant. That is no proof that no input is worse.\n\
             Each worst input is saved in {}, with a generator for --input.",
            one_line(&folder.display().to_string())
        ),
        false => Vec::from_iter(all.iter().map(|it| it.lines(folder).join("\n  "))).join("\n\n"),
    })
}

/// The finding for the first variant that has a fault, or else for the first, with those for `all`.
pub fn worst_json(results: &Results, folder: &Path) -> Value {
    let all = WorstCase::all_in(results);
    let Some(worst) = all.iter().find(|it| it.is_fault()).or(all.first()) else {
        return Value::Null;
    };
    let mut json = worst.json(folder);
    json["all"] = all.iter().map(|it| it.json(folder)).collect();
    json
}
