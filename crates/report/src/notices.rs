//! What a reader must know before trusting the verdicts.

use std::collections::HashSet;
use std::path::Path;

use thetalab_results::internal::{Source, Test, TestResult};
use thetalab_results::{Experiment, Metric, Results, Row, Status, StudyResult, Unit, Variant};

use crate::text::one_line;
use crate::units::{counted, human};

/// The missing shards that are named; the rest are counted.
const NAMED_SHARDS: usize = 8;

pub(crate) struct Notice {
    pub summary: String,
    /// What the program itself said, line by line.
    pub output: Vec<String>,
}

impl Notice {
    fn new(summary: &str, output: &str) -> Self {
        let lines = output.lines().filter(|line| !line.trim().is_empty());
        Self { summary: one_line(summary), output: lines.map(one_line).collect() }
    }

    fn into_text(self) -> String {
        self.output.iter().fold(self.summary, |text, line| format!("{text}\n    {line}"))
    }
}

/// Everything that went wrong or is missing, each for what it is.
///
/// A notice is one line. What a failing command wrote to standard error follows it, indented.
pub fn notices(results: &Results) -> Vec<String> {
    gather(results).into_iter().map(Notice::into_text).collect()
}

/// Those of the [`notices`] that are not about one variant, to go with the table of variants.
pub fn general_notices(results: &Results) -> Vec<String> {
    let mut all = Vec::from_iter(general(results).into_iter().map(Notice::into_text));
    let studies = results.studies().iter();
    let lost = studies
        .flat_map(|it| it.tests().filter_map(|test| lost_count(results, &it.study.name, test)));
    all.extend(Some(lost.count()).filter(|&lost| lost > 0).map(|lost| {
        format!("Counting ended early for {}. --verbose says why.", counted(lost, "claim"))
    }));
    all
}

/// What to say before measuring into a folder that already holds some of the run.
pub fn resumption(kept: &Results, folder: &Path) -> Option<String> {
    let (folder, rows) = (folder.display(), kept.rows().len());
    match kept.manifest().finished {
        true => Some(format!(
            "{folder} holds this run finished, so nothing is measured. To measure again, choose another --out."
        )),
        false => (rows > 0).then(|| format!("Resuming in {folder}, with {rows} rows kept.")),
    }
}

pub(crate) fn gather(results: &Results) -> Vec<Notice> {
    let mut notices = general(results);
    for result @ StudyResult { study, .. } in results.studies() {
        for experiment in &study.experiments {
            notices.extend(
                experiment.variants.iter().filter_map(|it| idle(results, result, experiment, it)),
            );
        }
        notices.extend(result.tests().filter_map(|test| lost_count(results, &study.name, test)));
    }
    notices.extend(failures(results));
    notices
}

fn general(results: &Results) -> Vec<Notice> {
    let mut notices = Vec::from_iter(missing_shards(results));
    if !results.manifest().finished {
        notices
            .push(Notice::new("This run is unfinished. Repeat the same command to resume it.", ""));
    }
    if results.comparisons().iter().any(|it| it.is_across_machines) {
        let warning = "The baseline was timed on a different machine, so a ratio of times says little of the code.";
        notices.push(Notice::new(warning, ""));
    }
    if !results.uncompared().is_empty() {
        let names = results.uncompared().join(", ");
        notices
            .push(Notice::new(&format!("The baseline has nothing to compare with {names}."), ""));
    }
    for result @ StudyResult { study, .. } in results.studies() {
        notices.extend(result.failed_inquiries.iter().map(|(id, cause)| {
            Notice::new(&format!("{}: inquiry '{id}' did not finish.", study.name), cause)
        }));
        for experiment in &study.experiments {
            notices.extend(set_aside(results, &study.name, &experiment.id));
        }
    }
    notices
}

/// A notice for each way in which a variant did not end well, at the smallest size where it did not.
/// A search meets the same trouble at several sizes, and variants may share it. It is shown once.
fn failures(results: &Results) -> Vec<Notice> {
    let mut rows = Vec::<&Row>::new();
    for row in results.failures() {
        let is_same_trouble = |other: &&mut &Row| {
            other.is_of(&row.study, &row.experiment, &row.variant)
                && other.reading.status == row.reading.status
        };
        match rows.iter_mut().find(is_same_trouble) {
            Some(other) if row.size < other.size => *other = row,
            Some(_) => {}
            None => rows.push(row),
        }
    }
    let mut notices = Vec::from_iter(rows.into_iter().map(|row| failure(results, row)));
    let mut shown = HashSet::new();
    for Notice { output, .. } in &mut notices {
        // The first line may name the command, and so differ where the rest does not.
        if output.len() > 2 && !shown.insert(output[1..].to_vec()) {
            output.splice(1.., ["(the rest is as above)".to_owned()]);
        }
    }
    notices
}

fn missing_shards(results: &Results) -> Option<Notice> {
    let missing = Some(results.manifest().missing_shards()).filter(|all| !all.is_empty())?;
    let mut names: Vec<_> = missing.iter().take(NAMED_SHARDS).map(ToString::to_string).collect();
    names.extend((missing.len() > NAMED_SHARDS).then(|| "…".to_owned()));
    let (count, names) = (counted(missing.len(), "shard"), names.join(", "));
    let advice = "Give the folders of all shards to `thetalab report`.";
    Some(Notice::new(&format!("These results lack {count} ({names}). {advice}"), ""))
}

fn set_aside(results: &Results, study: &str, experiment: &str) -> Option<Notice> {
    let timings = results.timings(study, experiment);
    let (&(used, _), others) = timings.split_first().filter(|it| !it.1.is_empty())?;
    let machine =
        |id| results.manifest().environments().find(|it| it.id == id).map(|it| &it.machine);
    let origin = match others.iter().all(|other| machine(other.0) == machine(used)) {
        true => "another build on the same machine",
        false => "another machine",
    };
    let count = counted(others.iter().map(|other| other.1).sum(), "timing");
    let summary = format!(
        "{study}/{experiment}: set aside {count} from {origin}. Timings are never pooled; those of {used} are used."
    );
    Some(Notice::new(&summary, ""))
}

/// Why a count that would have decided a test was cut short, if it was.
fn lost_count(results: &Results, study: &str, result: &TestResult) -> Option<Notice> {
    let Test { experiment, variant, metric, .. } = &result.test;
    let is_own = |row: &&Row| row.is_of(study, experiment, variant);
    let lost = results.rows().iter().filter(is_own).find(|row| results.is_lost_count(row))?;
    // A program that fails without a counter too has a notice of its own.
    let fails_anyway = results
        .failures()
        .iter()
        .filter(|row| is_own(row))
        .any(|row| row.size <= lost.size && row.reading.status == lost.reading.status);
    if *metric == Metric::tally(&lost.probe) || fails_anyway {
        return None;
    }
    let cause = match lost.reading.status {
        Status::Timeout => "that takes more time than --budget and --timeout leave for it",
        Status::OutOfMemory => "that takes more memory than the limit allows",
        _ => lost.reading.detail.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default(),
    };
    let (probe, size) = (&lost.probe, human(lost.size, Unit::Count));
    let cause = cause.trim_end_matches('.');
    Some(Notice::new(
        &format!("The {probe} of {variant} were not counted from size {size} on: {cause}."),
        "",
    ))
}

/// A script may exit well although it could not do its work. Its standard error tells.
fn idle(
    results: &Results,
    study: &StudyResult,
    experiment: &Experiment,
    variant: &Variant,
) -> Option<Notice> {
    let metric = variant.time_metric();
    let series = study.find(&experiment.id, &variant.name, &metric)?;
    if !series.fit.shows_no_work() || series.points.is_empty() {
        return None;
    }
    let own = results.measurements(&study.study.name, &experiment.id, &variant.name);
    let last =
        own.rows().rfind(|it| it.reading.status == Status::Ok && !it.reading.detail.is_empty())?;
    let summary =
        format!("{} shows too little work to judge. Its standard error ends with:", variant.name);
    Some(Notice::new(&summary, &last.reading.detail))
}

fn failure(results: &Results, row: &Row) -> Notice {
    let Row { study, experiment, variant, reading, .. } = row;
    let place = match results.experiment(study, experiment).source {
        Source::Program => String::new(),
        _ => format!("{study}/{experiment}: "),
    };
    let bound = match reading.status {
        Status::Timeout => reading.seconds.map(|cap| {
            // The detail says more than the cap only if it has a cause after it.
            let cause = reading.detail.split_once(": ").map_or("", |(_, cause)| cause);
            (human(cap, Unit::Seconds), cause)
        }),
        Status::OutOfMemory => {
            reading.value(&Metric::Space).map(|cap| (human(cap, Unit::Bytes), &*reading.detail))
        }
        _ => None,
    };
    let (consequence, output) = match bound {
        _ if results.measurements(study, experiment, variant).disqualified_by().is_some() => {
            ("None of its sizes is fitted.".to_owned(), &*reading.detail)
        }
        Some((cap, output)) => {
            (format!("It is drawn as a lower bound, {cap}, and not fitted."), output)
        }
        None => ("That size is not fitted.".to_owned(), &*reading.detail),
    };
    let (status, size) = (reading.status, human(row.size, Unit::Count));
    let others = row.parameters.iter().map(|(name, value)| format!(", {name} = {value}"));
    let others = String::from_iter(others);
    Notice::new(&format!("{place}{variant} {status} at size {size}{others}. {consequence}"), output)
}
