//! Gathers values into series. Rows that stand apart may be more repeats, or another table.

use std::collections::{HashMap, HashSet};

use super::body::Section;
use crate::{Data, Error};

/// Unnamed values that are typically within this factor of each other are repeats.
pub(crate) const REPEAT_SPREAD: f64 = 1.5;
/// Fewer sizes than this cannot show that two runs of rows differ.
const FEWEST_COMPARED: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// The second is 0 where there is one size.
    pub sizes: [f64; 2],
    pub value: f64,
    pub section: usize,
}

impl Sample {
    fn key(&self) -> [u64; 2] {
        self.sizes.map(f64::to_bits)
    }
}

/// The samples under each name, in the order of the file.
#[derive(Default)]
pub(crate) struct Gathered {
    places: HashMap<String, usize>,
    series: Vec<(String, Vec<Sample>)>,
}

impl Gathered {
    /// A series keeps the first of its spellings, so that `Heap` and `heap` are one.
    pub(crate) fn add(&mut self, name: String, sample: Sample) -> Result<(), Error> {
        let place = *self.places.entry(name.to_lowercase()).or_insert_with(|| {
            self.series.push((name, Vec::new()));
            self.series.len() - 1
        });
        self.series[place].1.push(sample);
        Data::check_series(self.series.len())
    }

    pub(crate) fn least(&self) -> Option<f64> {
        self.series.iter().flat_map(|(_, samples)| samples).map(|it| it.value).reduce(f64::min)
    }

    pub(crate) fn add_to(
        self,
        data: &mut Data,
        sections: &[Section],
        sizes: usize,
    ) -> Result<(), Error> {
        let mut is_split = false;
        for (name, samples) in &self.series {
            let parts = parts(samples, sections);
            for (number, part) in (1..).zip(&parts) {
                let Section { title, comment } = &sections[part[0].section];
                let name = match (number, title.as_str(), comment.as_str()) {
                    _ if parts.len() == 1 => name.clone(),
                    (1, "", _) | (2.., _, "") => format!("{name} (table {number})"),
                    (1, title, _) | (_, _, title) => format!("{name} ({title})"),
                };
                part.iter().try_for_each(|it| data.add(&name, &it.sizes[..sizes], it.value))?;
            }
            is_split |= parts.len() > 1;
        }
        let notice = "Where the sizes start again with other values, another series starts.";
        data.notices.extend(is_split.then(|| notice.to_owned()));
        Ok(())
    }
}

/// Cuts a series where a section starts its sizes again, under a comment or with other values.
fn parts<'s>(samples: &'s [Sample], sections: &[Section]) -> Vec<&'s [Sample]> {
    let (mut parts, mut start, mut end) = (Vec::new(), 0, 0);
    let mut seen = HashMap::new();
    for run in samples.chunk_by(|a, b| a.section == b.section) {
        let sizes = HashSet::<_>::from_iter(run.iter().map(Sample::key)).len();
        let starts_again = end > 0 && run[0].sizes < samples[end - 1].sizes && sizes > 1;
        let ratios =
            Vec::from_iter(run.iter().filter_map(|it| Some(it.value / seen.get(&it.key())?)));
        let differing =
            ratios.iter().filter(|&&it: &&f64| it.max(1.0 / it) > REPEAT_SPREAD).count();
        let differs = sizes.min(ratios.len()) >= FEWEST_COMPARED && 2 * differing > ratios.len();
        if differs || starts_again && !sections[run[0].section].comment.is_empty() {
            parts.push(&samples[start..end]);
            (start, seen) = (end, HashMap::new());
        }
        seen.extend(run.iter().map(|sample| (sample.key(), sample.value)));
        end += run.len();
    }
    parts.push(&samples[start..]);
    parts
}
