//! The searches for the worst case, which come before all measuring, and the runs that follow up
//! on what they found.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use thetalab_growth::Bound;
use thetalab_inputs::{Candidates, Syntax};
use thetalab_results::internal::{Found, Pace};
use thetalab_results::{Error, Experiment, Metric, Row, Status, Study, Variant};

use super::recorder::{Benchmark, Recorder};
use super::run::file_stem;
use crate::process::parent::Caps;
use crate::sample::Point;
use crate::worst::bench::{Program, syntax_of};
use crate::worst::saving::{Saved, save};
use crate::worst::search::{Finding, Goal, search};
use crate::worst::sources;

/// The share of a study's budget that its searches may take.
const SEARCH_SHARE: f64 = 1.0 / 3.0;
/// The share that is kept for comparing the variants' answers on one another's shapes.
const COMPARING_SHARE: f64 = 0.1;
/// Shapes hardly differ below this size.
const FIRST_SIZE: u64 = 4;
/// A guest answers at the largest of its host's sizes up to each of these.
const COMPARED_SIZES: [u64; 3] = [8, 64, 1024];
/// On each named shape, all answer at this size, or at the nearest that they were given. It has room
/// for the shape, and is no power of two, at which some faults hide.
const CHECKED_SIZE: u64 = 50;

/// Finds each shape that the folder lacks. Returns the study with its shapes, and the seconds of the
/// budget that are spoken for.
pub(super) fn find(recorder: &Recorder, study: &Study, budget: f64) -> Result<(Study, f64), Error> {
    let (mut whole, mut spent) = (study.clone(), 0.0);
    let is_unfound =
        |it: &Benchmark| it.experiment.worst_case().is_some() && it.experiment.found.is_none();
    let searches = Vec::from_iter(Benchmark::all_in(study).filter(is_unfound));
    for (index, &benchmark) in searches.iter().enumerate() {
        let seconds = (SEARCH_SHARE * budget - spent).max(0.0) / (searches.len() - index) as f64;
        let found = find_one(recorder, benchmark, seconds)?;
        spent += found.time.as_secs_f64();
        recorder.add_found(benchmark, &found)?;
        whole.set_found(&benchmark.experiment.id, Some(found));
    }
    let has_guests = study.experiments.iter().any(|it| guests(it).next().is_some());
    Ok((whole, spent + if has_guests { COMPARING_SHARE * budget } else { 0.0 }))
}

fn find_one(recorder: &Recorder, benchmark: Benchmark, seconds: f64) -> Result<Found, Error> {
    let Benchmark { study, experiment, variant, .. } = benchmark;
    let (start, sweep, sampler) = (Instant::now(), recorder.sweep, recorder.sampler);
    let shape = ordinary(benchmark).and_then(|it| Some((it, it.experiment.shape()?)));
    let (ordinary, shape) = shape.ok_or_else(|| Error::Study {
        study: study.name.clone(),
        problem: "a search for the worst case needs a built-in input to start from".into(),
    })?;
    let ladder = if variant.timed.is_empty() { &variant.counted } else { &variant.timed };
    let last = ladder.last().copied().unwrap_or(FIRST_SIZE);
    let first = ladder.first().map_or(last, |&first| first.max(FIRST_SIZE).min(last));
    let point = ordinary.at(first, sweep.seed);
    recorder.progress.tell(format!("searching {}", variant.name));

    // A program that hangs on ordinary input must not take the time of the other searches.
    let time = sweep.time_cap.min(Duration::from_secs_f64(seconds).max(recorder.patience()));
    let caps = Caps { time, ..sweep.caps() };
    let sources = sources::of(sampler, point, caps)?;
    let candidates = Candidates::new(shape, &sources, adversarys_target(benchmark), sweep.seed);
    let is_refused = recorder.refusals.contains_key(&variant.name);
    let seconds = if is_refused { 0.0 } else { seconds - start.elapsed().as_secs_f64() };
    let goal =
        Goal { ordinary: shape.clone(), bound: bound(benchmark), sizes: first..=last, seconds };
    let progress = |seconds, doing| {
        recorder.progress.advance(seconds);
        recorder.progress.tell(doing);
    };
    let Finding { shape, size, is_lead, tried } =
        search(&goal, candidates, &mut Program::new(sampler, point, caps, &progress))?;

    let (folder, name) = (recorder.folder(), file_stem(&experiment.id));
    let Saved { file, generator } =
        save(&shape, Point { size, ..point }, sampler, caps, &folder, &name)?;
    Ok(Found { shape, size, is_lead, file, generator, tried: tried as u64, time: start.elapsed() })
}

/// The same variant on the input that the search started from.
fn ordinary(benchmark: Benchmark) -> Option<Benchmark> {
    let experiment = benchmark.study.find(benchmark.experiment.ordinary()?)?;
    Some(Benchmark { experiment, variant: experiment.find(&benchmark.variant.name)?, ..benchmark })
}

/// The class that is claimed to bound its time.
fn bound(
    Benchmark { study, experiment, variant, .. }: Benchmark,
) -> Option<thetalab_growth::Class> {
    let of_time =
        study.tests(&experiment.id, &variant.name).filter(|it| it.metric != Metric::Space);
    let mut claims = of_time.filter_map(|test| test.class.one_size());
    claims.find(|claim| claim.bound != Bound::Lower).map(|claim| claim.class)
}

/// An adversary's input is made in Python, so all that get it must be Python functions.
fn adversarys_target(Benchmark { experiment, variant, .. }: Benchmark<'_>) -> Option<&str> {
    let is_python = |it: &Variant| syntax_of(&it.subject) == Some(Syntax::Python);
    variant.subject.text().filter(|_| experiment.variants.iter().all(is_python))
}

fn guests(experiment: &Experiment) -> impl Iterator<Item = &Variant> {
    experiment.variants.iter().filter(|variant| experiment.is_guest(&variant.name))
}

/// Adds the runs that a shape's verdict needs and that the usual schedules may have left out.
pub(super) fn follow_up(recorder: &Recorder, study: &Study) -> Result<(), Error> {
    for host in Benchmark::all_in(study) {
        let Some(found) = &host.experiment.found else { continue };
        // The verdict must reach the size at which the search saw the trouble.
        let rows = own_rows(recorder, host);
        let falls_short =
            rows.iter().all(|it| it.reading.status == Status::Ok && it.size < found.size as f64);
        if found.is_lead && falls_short && host.experiment.pace != Pace::Fixed {
            run(recorder, host, found.size, recorder.sweep.caps())?;
        }
        try_ordinary_input_where_it_fails(recorder, host)?;

        let sizes =
            rows.iter().map(|row| row.size as u64).filter(|&size| !found.shape.is_wide(size));
        let compared = COMPARED_SIZES.map(|most| sizes.clone().filter(|&size| size <= most).max());
        let mut compared =
            Vec::from_iter(compared.into_iter().filter_map(|it| it.or(sizes.clone().min())));
        compared.dedup();
        for variant in guests(host.experiment) {
            answer_as_guest(recorder, Benchmark { variant, ..host }, &compared)?;
        }
    }
    check_answers(recorder, study)
}

/// Has every variant answer once on each named shape. One that hangs is not waited for again.
fn check_answers(recorder: &Recorder, study: &Study) -> Result<(), Error> {
    let mut hung = HashSet::new();
    for experiment in study.experiments.iter().filter(|it| it.is_answer_check()) {
        for variant in &experiment.variants {
            let ladder = if variant.timed.is_empty() { &variant.counted } else { &variant.timed };
            let Some((&first, &last)) = ladder.first().zip(ladder.last()) else { continue };
            let size = match experiment.pace {
                Pace::Fixed => {
                    *ladder.iter().rfind(|&&size| size <= CHECKED_SIZE).unwrap_or(&first)
                }
                _ => CHECKED_SIZE.clamp(first, last),
            };
            let is_fair = experiment.shape().is_some_and(|shape| !shape.is_wide(size));
            if is_fair && !hung.contains(&variant.name) {
                let guest = Benchmark { study, experiment, variant, second: None };
                let status = answer_as_guest(recorder, guest, &[size])?;
                hung.extend((status == Status::Timeout).then_some(&variant.name));
            }
        }
    }
    Ok(())
}

/// Returns how its last run ended.
fn answer_as_guest(recorder: &Recorder, guest: Benchmark, sizes: &[u64]) -> Result<Status, Error> {
    // A size that it does not reach on ordinary input would only fail again.
    let reached = ordinary(guest).and_then(|it| largest_finished(recorder, it)).unwrap_or(0);
    let caps =
        Caps { time: recorder.patience().min(recorder.sweep.time_cap), ..recorder.sweep.caps() };
    for &size in sizes.iter().filter(|&&size| size <= reached) {
        let status = run(recorder, guest, size, caps)?;
        if status != Status::Ok {
            return Ok(status);
        }
    }
    Ok(Status::Ok)
}

/// A failure is only the shape's doing if ordinary input of that size works.
fn try_ordinary_input_where_it_fails(
    recorder: &Recorder,
    benchmark: Benchmark,
) -> Result<(), Error> {
    let failed =
        own_rows(recorder, benchmark).into_iter().filter(|it| it.reading.status == Status::Failed);
    let Some((size, ordinary)) = failed.map(|row| row.size as u64).min().zip(ordinary(benchmark))
    else {
        return Ok(());
    };
    let rows = own_rows(recorder, ordinary);
    if rows.iter().all(|row| row.reading.status == Status::Ok && row.size < size as f64) {
        run(recorder, ordinary, size, recorder.sweep.caps())?;
    }
    Ok(())
}

fn run(recorder: &Recorder, benchmark: Benchmark, size: u64, caps: Caps) -> Result<Status, Error> {
    Ok(recorder.row(benchmark, size, benchmark.timed_probe(), 0, caps)?.reading.status)
}

fn largest_finished(recorder: &Recorder, benchmark: Benchmark) -> Option<u64> {
    recorder.finished(benchmark).iter().map(|row| row.size as u64).max()
}

/// The rows of the probe that gives its time and its answers.
fn own_rows(recorder: &Recorder, benchmark: Benchmark) -> Vec<Row> {
    let probe = &benchmark.timed_probe().name;
    recorder.with_measurements(benchmark, |all| {
        all.rows().filter(|it| it.probe == *probe).cloned().collect()
    })
}
