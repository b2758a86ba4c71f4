//! What a reader must know before trusting the verdicts.

use thetalab_sweep::{Chapter, Metric, Mode, Results, Row, Source, Status, Unit};

use crate::human;
use crate::text::one_line;
use crate::units::counted;

/// The missing shards that are named; the rest are counted.
const NAMED_SHARDS: usize = 8;

pub(crate) struct Notice {
    pub summary: String,
    /// What the program itself said, line by line.
    pub output: Vec<String>,
}

/// Everything that went wrong or is missing, each for what it is.
///
/// A notice is one line. What a failing command wrote to standard error follows it, indented.
pub fn notices(results: &Results) -> Vec<String> {
    let write = |notice: Notice| {
        notice.output.iter().fold(notice.summary, |text, line| format!("{text}\n    {line}"))
    };
    gather(results, &results.chapters()).into_iter().map(write).collect()
}

pub(crate) fn gather(results: &Results, chapters: &[Chapter]) -> Vec<Notice> {
    let failures = chapters.iter().flat_map(|chapter| chapter.failures.clone());
    let others = about_the_run(results).into_iter().chain(failures).chain(set_aside(results));
    let others = others.map(|text| {
        let (summary, output) = text.split_once('\n').unwrap_or((&text, ""));
        Notice::new(summary, output)
    });
    let mishaps = results.mishaps().into_iter().map(|row| mishap(results, row));
    others.chain(mishaps).chain(idle_commands(results)).collect()
}

/// A pipeline exits well even if its program is missing. Its standard error tells.
fn idle_commands(results: &Results) -> Vec<Notice> {
    let mut notices = Vec::new();
    for study in &results.manifest().studies {
        for experiment in &study.experiments {
            for variant in &experiment.variants {
                let Some(command) = &variant.command else { continue };
                let counts = command.count_label.is_some();
                let metric = if counts { Metric::Operations } else { Metric::Seconds };
                let track = results.track(&study.name, &experiment.id, &variant.name);
                let said = results.rows().iter().rfind(|row| {
                    (&row.study, &row.experiment, &row.variant)
                        == (&study.name, &experiment.id, &variant.name)
                        && row.reading.status == Status::Ok
                        && !row.reading.detail.is_empty()
                });
                if let Some(row) = said.filter(|_| {
                    track.disqualified_by().is_none() && track.series(&metric).flaw().is_some()
                }) {
                    let summary = format!(
                        "{} shows too little work to judge. Its standard error ends with:",
                        variant.name
                    );
                    notices.push(Notice::new(&summary, &row.reading.detail));
                }
            }
        }
    }
    notices
}

impl Notice {
    fn new(summary: &str, output: &str) -> Self {
        let lines = output.lines().filter(|line| !line.trim().is_empty());
        Self { summary: one_line(summary), output: lines.map(one_line).collect() }
    }
}

/// Why these results are not those of a whole run, if they are not.
pub(crate) fn about_the_run(results: &Results) -> Vec<String> {
    let manifest = results.manifest();
    let mut notices = Vec::new();
    let missing = manifest.missing_shards();
    if !missing.is_empty() {
        let mut names: Vec<_> =
            missing.iter().take(NAMED_SHARDS).map(ToString::to_string).collect();
        names.extend((missing.len() > NAMED_SHARDS).then(|| "…".to_owned()));
        notices.push(format!(
            "These results lack {} ({}). Give the folders of all shards to `thetalab report`.",
            counted(missing.len(), "shard"),
            names.join(", ")
        ));
    }
    if !manifest.finished {
        notices.push("This run is unfinished. Repeat the same command to resume it.".to_owned());
    }
    notices
}

fn set_aside(results: &Results) -> Vec<String> {
    let mut notices = Vec::new();
    for study in &results.manifest().studies {
        for experiment in &study.experiments {
            let Some(used) = results.timing_rig(&study.name, &experiment.id) else { continue };
            let foreign = results.rows().iter().filter(|row| {
                (row.mode, &row.study, &row.experiment) == (Mode::Time, &study.name, &experiment.id)
                    && row.rig != used
            });
            match foreign.count() {
                0 => {}
                count => notices.push(format!(
                    "{}/{}: set aside {} from another machine or build. Timings are never pooled; \
                     those of rig {used} are used.",
                    study.name,
                    experiment.id,
                    counted(count, "timing"),
                )),
            }
        }
    }
    notices
}

fn mishap(results: &Results, row: &Row) -> Notice {
    let study = results.manifest().studies.iter().find(|study| study.name == row.study);
    let is_command = study
        .and_then(|study| study.find(&row.experiment))
        .is_some_and(|experiment| experiment.source == Source::Command);
    let place =
        if is_command { String::new() } else { format!("{}/{}: ", row.study, row.experiment) };
    let reading = &row.reading;
    let bound = |metric, unit| match reading.value(&metric) {
        Some(cap) => format!("It is drawn as a lower bound, {}, and not fitted.", human(cap, unit)),
        None => "That size is not fitted.".to_owned(),
    };
    let track = results.track(&row.study, &row.experiment, &row.variant);
    let (consequence, output) = match reading.status {
        _ if track.disqualified_by().is_some() => {
            ("None of its sizes is fitted.".to_owned(), &*reading.detail)
        }
        Status::Timeout if reading.seconds.is_some() => (bound(Metric::Seconds, Unit::Seconds), ""),
        Status::OutOfMemory => (bound(Metric::Space, Unit::Bytes), &*reading.detail),
        _ => ("That size is not fitted.".to_owned(), &*reading.detail),
    };
    let size = human(row.size, Unit::Count);
    Notice::new(
        &format!("{place}{} {} at size {size}. {consequence}", row.variant, reading.status),
        output,
    )
}
