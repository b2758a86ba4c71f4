//! The table of variants in words: the cells of each row, and what explains them.

use std::collections::HashSet;

use thetalab_results::internal::{
    Cost, Failure, FailureKind, FamilyResult, Sizes, Source, Standing, Standings,
};
use thetalab_results::{Experiment, Metric, Results, Unit, Verdict};

use super::{blame, words};
use crate::blocks::Table;
use crate::figures::Figures;
use crate::text::{Text, one_line};
use crate::units::human;

/// A note counts families whose names would take more characters than this.
const LONGEST_LIST: usize = 50;
/// A program's last words are cut to this many characters.
const LONGEST_CAUSE: usize = 160;
/// Java, Node and Rust name the error in such a line, and then go on with a stack trace or advice.
const ERROR_WORDS: [&str; 3] = ["Error", "Exception", "panicked at"];

/// The tables of the studies in which a user has several variants or families.
pub(crate) fn comparing<'a>(results: &'a Results, shown: Option<&Metric>) -> Vec<Standings<'a>> {
    let studies = results.studies().iter().filter(|study| study.benchmarks() > 1);
    studies.map(|study| Standings::new(results, study, shown)).collect()
}

/// A row for each variant and claim. A column that would be empty is left out.
pub(crate) fn table(standings: &Standings, figures: &Figures) -> Table {
    let worsts = || standings.rows.iter().map(Standing::worst);
    let has_both = worsts().any(FamilyResult::is_of_space) && !worsts().all(|it| it.is_of_space());
    let cells = |row: &Standing| {
        let worst = row.worst();
        let claim = row.test().map(|test| match has_both {
            true => format!("{} {}", test.stated(), resource(worst)),
            false => test.stated(),
        });
        [
            figures.name(row.variant).to_owned(),
            claim.unwrap_or_default(),
            outcome(row),
            worst_family(row),
            best_fit(worst).unwrap_or_default(),
            cost(worst, standings.sizes),
        ]
    };
    let rows = Vec::from_iter(standings.rows.iter().map(cells));
    let header =
        ["variant", "claim", "verdict", "worst input", "best fit", &cost_heading(standings)];
    let is_used = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
    let columns = Vec::from_iter((0..header.len()).filter(is_used));
    let is_interpolated = worsts().any(|it| it.cost.is_some_and(|cost| cost.is_interpolated));
    let legend = "A value after ~ is read off the line between two measured sizes.";
    Table {
        caption: Text::plain(if is_interpolated { legend } else { "" }),
        header: columns.iter().map(|&column| Text::plain(header[column])).collect(),
        rows: Vec::from_iter(
            rows.iter().map(|row| columns.iter().map(|&it| Text::plain(&row[it])).collect()),
        ),
    }
}

/// A line for each variant that has something to explain.
pub(crate) fn notes(standings: &Standings, figures: &Figures) -> Vec<String> {
    let of_variant = |rows: &[Standing]| {
        let mut sentences = Vec::new();
        for sentence in rows.iter().flat_map(explanation) {
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        let name = one_line(figures.name(rows[0].variant));
        (!sentences.is_empty()).then(|| format!("{name}: {}", sentences.join(" ")))
    };
    standings.rows.chunk_by(|a, b| a.variant == b.variant).filter_map(of_variant).collect()
}

/// The verdict, or the failure that left none, or both.
pub(crate) fn outcome(row: &Standing) -> String {
    let worst = row.worst();
    let failure = worst.failure.map(|failure| failure_name(failure.kind).to_owned());
    let verdict = row.verdict().filter(|_| !worst.has_only_failure());
    Vec::from_iter(verdict.map(|it| it.to_string()).into_iter().chain(failure)).join(", ")
}

fn failure_name(kind: FailureKind) -> &'static str {
    match kind {
        FailureKind::Disputed => "outputs differ",
        FailureKind::OutOfMemory => "out of memory",
        FailureKind::Timeout => "timed out",
        FailureKind::Crash => "crashed",
        FailureKind::WrongAnswer => "wrong answer",
    }
}

/// What ran before a failure would only look good.
pub(crate) fn best_fit(family: &FamilyResult) -> Option<String> {
    family.best_fit().filter(|_| !family.has_only_failure())
}

pub(crate) fn resource(family: &FamilyResult) -> &'static str {
    if family.is_of_space() { "space" } else { "time" }
}

/// Nothing, if the inputs are not of several families.
pub(crate) fn worst_family(row: &Standing) -> String {
    if fails_everywhere(row) { "all".into() } else { family_name(row.worst().experiment) }
}

/// Whether one kind of failure has left nothing to judge on any of several families.
fn fails_everywhere(row: &Standing) -> bool {
    let kind = |family: &FamilyResult| family.failure.map(|failure| failure.kind);
    let fails_alike = |it: &FamilyResult| it.has_only_failure() && kind(it) == kind(row.worst());
    row.families.len() > 1 && row.families.iter().all(fails_alike)
}

fn family_name(experiment: &Experiment) -> String {
    match experiment.source {
        Source::Code => experiment.id.clone(),
        _ => experiment.family_in_words(),
    }
}

/// The sentences that say what went wrong and where, the gravest first.
pub(crate) fn explanation(row: &Standing) -> Vec<String> {
    let mut kinds = Vec::from_iter(row.families.iter().filter_map(|it| Some(it.failure?.kind)));
    kinds.sort_by(|a, b| b.cmp(a));
    kinds.dedup();
    let mut sentences = Vec::from_iter(kinds.into_iter().filter_map(|kind| failures(row, kind)));

    let judged = |verdict| {
        let has_it = |it: &&FamilyResult| it.verdict() == Some(verdict) && !it.has_only_failure();
        Vec::from_iter(row.families.iter().filter(has_it))
    };
    // The row itself says so of its worst family.
    let is_news =
        |families: &[&FamilyResult]| families.iter().any(|&it| !std::ptr::eq(it, row.worst()));
    let (refuted, open) = (judged(Verdict::Refuted), judged(Verdict::Inconclusive));
    if let Some(test) = refuted.first().and_then(|it| it.test).filter(|_| is_news(&refuted)) {
        sentences.push(format!("{} is refuted{}.", test.stated(), on(&refuted)));
    }
    if let Some(test) = row.worst().test.filter(|_| !open.is_empty() && !is_news(&open[..1])) {
        sentences.push(format!("Inconclusive{}. {}", on(&open), test.judgement.reason));
    }
    let mut blames = row.families.iter().filter_map(|family| family.blame);
    sentences.extend(blames.find(|blame| !blame.suspects.is_empty()).map(blame::finding));
    sentences.iter().map(|sentence| one_line(sentence)).collect()
}

/// The families that fail in this way, with the size and the cause of the first.
fn failures(row: &Standing, kind: FailureKind) -> Option<String> {
    let is_alike = |family: &&FamilyResult| family.failure.is_some_and(|it| it.kind == kind);
    let families = Vec::from_iter(row.families.iter().filter(is_alike));
    let first = *families.first()?;
    // Several searches may find one shape.
    let is_other = |it: &&FamilyResult| family_name(it.experiment) != family_name(first.experiment);
    let others = Vec::from_iter(families.iter().copied().filter(is_other));
    let Failure { row: run, .. } = first.failure?;
    let sizes = Sizes { first: run.size, second: first.experiment.second_of(run) };
    let place = format!(" at {}{}", place(first.experiment, sizes), on(&[first]));
    let cause = cause(&run.reading.detail);
    let sentence = match kind {
        FailureKind::Disputed => {
            format!(
                "Outputs differ{place}, and neither a majority nor a reference tells which is right."
            )
        }
        FailureKind::OutOfMemory => format!("Ran out of memory{place}."),
        FailureKind::Timeout => {
            let seconds = human(run.reading.seconds.unwrap_or(run.wall_seconds), Unit::Seconds);
            format!("Timed out{place}, after {seconds}.")
        }
        FailureKind::Crash => format!("Crashed{place}: {cause}."),
        FailureKind::WrongAnswer => format!("Wrong answer{place}: {cause}."),
    };
    Some(match others.len() {
        0 => sentence,
        _ if fails_everywhere(row) => sentence + " Likewise on every other input.",
        _ => format!("{sentence} Likewise{}.", on(&others)),
    })
}

/// The last line in which a program names an error, or else its last line.
pub(crate) fn cause(detail: &str) -> String {
    let mut lines = detail.lines().filter(|line| !line.trim().is_empty());
    let names_error = |line: &&str| ERROR_WORDS.iter().any(|word| line.contains(word));
    let last =
        lines.clone().rfind(names_error).or(lines.next_back()).unwrap_or("no cause is known");
    let last = Text::plain(last.trim().trim_end_matches('.'));
    let is_long = last.flat().chars().count() > LONGEST_CAUSE;
    if is_long { last.elided(LONGEST_CAUSE).flat() } else { last.flat() }
}

/// Such as ` on sorted; reversed`, or nothing if there are no families. A name may have commas.
fn on(families: &[&FamilyResult]) -> String {
    let names = families.iter().map(|it| family_name(it.experiment)).filter(|it| !it.is_empty());
    let mut seen = HashSet::new();
    let names = Vec::from_iter(names.filter(|name| seen.insert(name.clone())));
    match names.join("; ") {
        list if list.is_empty() => list,
        list if names.len() == 1 || list.chars().count() <= LONGEST_LIST => format!(" on {list}"),
        _ => format!(" on {} inputs", names.len()),
    }
}

/// Such as `time at n = 8,192`.
fn cost_heading(standings: &Standings) -> String {
    let worsts = || standings.rows.iter().map(Standing::worst);
    let mut labels = worsts().filter_map(|it| Some(it.series?.quantity.label.as_str()));
    let label = labels.next().filter(|&first| labels.all(|it| it == first)).unwrap_or("cost");
    match standings.sizes.zip(worsts().next()) {
        Some((sizes, first)) => format!("{label} at {}", place(first.experiment, sizes)),
        None => label.to_owned(),
    }
}

/// A cost that is not at the common sizes says where it is.
fn cost(family: &FamilyResult, common: Option<Sizes>) -> String {
    let Some((Cost { sizes, value, is_interpolated }, series)) = family.cost.zip(family.series)
    else {
        return String::new();
    };
    let value = human(value, series.quantity.unit);
    match Some(sizes) == common {
        true if is_interpolated => format!("~{value}"),
        true => value,
        // What ran before a failure would only look quick.
        false if family.has_only_failure() => String::new(),
        false => format!("{value} at {}", place(family.experiment, sizes)),
    }
}

fn place(experiment: &Experiment, Sizes { first, second }: Sizes) -> String {
    match experiment.letters().zip(second) {
        Some((letters, second)) => words::point(letters, [first, second]),
        None => format!("{} = {}", experiment.letter.unwrap_or('n'), human(first, Unit::Count)),
    }
}

#[cfg(test)]
#[test]
fn the_cause_of_a_crash_is_not_its_stack_trace() {
    assert_eq!(
        cause("job failed:\nTypeError: x is null\n  at f (a.js:1)\n\nNode.js v22"),
        "TypeError: x is null"
    );
    assert_eq!(cause("reading\nno such file.\n"), "no such file");
}
