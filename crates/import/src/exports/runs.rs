//! Benchmarks of the same name and size may be repeats, or the results of two programs.

use std::collections::{BTreeMap, HashMap};

use super::Benchmark;
use crate::error::listed;
use crate::repeats::{Curve, Point};
use crate::{Data, Error};

/// The results under each series' name, in the order of the file.
#[derive(Default)]
pub(super) struct Runs<'a> {
    places: HashMap<String, usize>,
    series: Vec<Series<'a>>,
}

#[derive(Default)]
struct Series<'a> {
    name: String,
    runs: BTreeMap<Run, Vec<Measured<'a>>>,
    /// How often each section has had each point.
    visits: HashMap<(usize, Point), usize>,
}

/// One pass over the sizes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    section: usize,
    visit: usize,
}

struct Measured<'a> {
    sizes: [f64; 2],
    values: &'a [f64],
}

impl<'a> Runs<'a> {
    pub(super) fn add(&mut self, name: String, sizes: [f64; 2], benchmark: &'a Benchmark) {
        let place = *self.places.entry(name).or_insert_with_key(|name| {
            self.series.push(Series { name: name.clone(), ..Series::default() });
            self.series.len() - 1
        });
        let (series, section) = (&mut self.series[place], benchmark.section);
        let visit = series.visits.entry((section, Point::new(sizes))).or_default();
        *visit += 1;
        let run = series.runs.entry(Run { section, visit: *visit }).or_default();
        run.push(Measured { sizes, values: &benchmark.values });
    }

    /// `sizes` is the number of sizes that a sample has.
    pub(super) fn add_to(self, data: &mut Data, sizes: usize) -> Result<(), Error> {
        let mut split = Vec::new();
        for Series { name, runs, .. } in self.series {
            let parts = parts(runs.into_values());
            for (number, part) in (1..).zip(&parts) {
                let name =
                    if parts.len() > 1 { format!("{name} (run {number})") } else { name.clone() };
                for measured in part {
                    let at = &measured.sizes[..sizes];
                    measured.values.iter().try_for_each(|&value| data.add(&name, at, value))?;
                }
            }
            split.extend((parts.len() > 1).then_some(name));
        }
        if !split.is_empty() {
            data.notices.push(format!(
                "Where a name comes again with other values, another series starts: {}.",
                listed(split)
            ));
        }
        Ok(())
    }
}

/// Joins each run to the one before it, unless their values differ.
fn parts<'a>(runs: impl Iterator<Item = Vec<Measured<'a>>>) -> Vec<Vec<Measured<'a>>> {
    let (mut parts, mut earlier) = (Vec::<Vec<_>>::new(), Curve::default());
    for run in runs {
        let mut curve = Curve::default();
        for Measured { sizes, values } in &run {
            values.iter().for_each(|&value| curve.add(Point::new(*sizes), value));
        }
        match parts.last_mut().filter(|_| !curve.differs_from(&earlier)) {
            Some(part) => {
                part.extend(run);
                earlier.absorb(curve);
            }
            None => {
                parts.push(run);
                earlier = curve;
            }
        }
    }
    parts
}
