//! The clock's work: one child at a time, with repeats spread across variants and sizes so that a
//! busy moment cannot spoil all the repeats of one point.

use thetalab_results::internal::Pace;
use thetalab_results::{Error, Status, Study};

use super::climb::{Climb, Step};
use super::recorder::{Benchmark, Recorder, Rows};
use super::{pairs, searching};

/// Times a study within `budget` seconds. `first_experiment` numbers it among the run's, for shards.
pub(super) fn time(
    recorder: &Recorder,
    study: &Study,
    first_experiment: usize,
    budget: f64,
) -> Result<(), Error> {
    let mut climbs = plan(recorder, study, first_experiment);
    let budget = budget - pairs::time(recorder, study, first_experiment, budget)?;
    let is_search = |(it, _): &mut (Benchmark, Climb)| {
        it.experiment.pace == Pace::Search && it.variant.subject.is_program()
    };
    let searched = Vec::from_iter(climbs.extract_if(.., is_search));
    let searched = Vec::from_iter(
        searched.iter().filter(|(_, climb)| climb.next(budget).is_some()).map(|it| it.0),
    );
    let share = budget * searched.len() as f64 / (searched.len() + climbs.len()).max(1) as f64;
    let budget = budget - searching::search(recorder, &searched, share)?;

    // The first round finds the sizes. The variant that would then have used least goes next, so
    // each gets an equal share, and what one cannot use goes to the others.
    let round_budget = budget / f64::from(recorder.sweep.repeats.max(1));
    loop {
        let allowance = round_budget - climbs.iter().map(|(_, climb)| climb.spent).sum::<f64>();
        let offers = climbs.iter_mut().filter_map(|(benchmark, climb)| {
            let (size, cost) = climb.next(allowance)?;
            Some((climb.spent + cost, size, *benchmark, climb))
        });
        let Some((_, size, benchmark, climb)) = offers.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        let rows = take(recorder, benchmark, size, 0)?;
        let cost = rows.wall_seconds();
        match rows.first().reading.seconds.filter(|_| rows.status() == Status::Ok) {
            Some(seconds) => climb.record(Step { size, seconds, cost }),
            // A size that failed is not repeated, so it costs this round only its share.
            None => climb.stop_at(size, cost / f64::from(recorder.sweep.repeats.max(1))),
        }
    }

    let mut points: Vec<_> = climbs
        .iter()
        .enumerate()
        .flat_map(|(index, (_, climb))| climb.sizes().map(move |size| (size, index)))
        .collect();
    for repeat in 1..recorder.sweep.repeats {
        // Every other round goes backwards through the variants, so that none is always first.
        points.sort_unstable_by_key(|&(size, index)| {
            (size, if repeat % 2 == 0 { index } else { !index })
        });
        for &(size, index) in &points {
            let (benchmark, climb) = &mut climbs[index];
            if !climb.sizes().any(|good| good == size) {
                continue;
            }
            match take(recorder, *benchmark, size, repeat)?.status() {
                // This size has finished before, so a timeout now is a stall and not its cost.
                Status::Ok | Status::Timeout => {}
                _ => climb.stop_at(size, 0.0),
            }
        }
    }
    Ok(())
}

/// Variants that are compared stay in one shard: it takes whole sizes of a fixed ladder, and whole
/// experiments otherwise.
fn plan<'a>(
    recorder: &Recorder,
    study: &'a Study,
    first_experiment: usize,
) -> Vec<(Benchmark<'a>, Climb)> {
    let (pending, mut climbs) = (recorder.pending(study), Vec::new());
    for (experiment, number) in study.experiments.iter().zip(first_experiment..) {
        let benchmarks = pending.iter().copied().filter(|it| it.experiment.id == experiment.id);
        for benchmark in benchmarks.filter(|_| experiment.second_size.is_none()) {
            let owned = |rung: usize| {
                recorder.sweep.owns(if experiment.pace == Pace::Fixed {
                    number + rung
                } else {
                    number
                })
            };
            let ladder = benchmark
                .variant
                .timed
                .iter()
                .enumerate()
                .filter(|(rung, _)| owned(*rung))
                .map(|(_, &size)| size);
            climbs.push((benchmark, Climb::new(experiment.pace, ladder.collect())));
        }
    }
    climbs
}

fn take(recorder: &Recorder, benchmark: Benchmark, size: u64, repeat: u32) -> Result<Rows, Error> {
    let rows =
        recorder.rows(benchmark, size, benchmark.timed_probe(), repeat, recorder.sweep.caps())?;
    recorder.progress.advance(match benchmark.experiment.pace {
        Pace::Fixed => {
            let points: usize =
                benchmark.experiment.variants.iter().map(|variant| variant.timed.len()).sum();
            recorder.sweep.budget.as_secs_f64()
                / (points as f64 * f64::from(recorder.sweep.repeats))
        }
        Pace::Climb | Pace::Search => rows.wall_seconds(),
    });
    Ok(rows)
}
