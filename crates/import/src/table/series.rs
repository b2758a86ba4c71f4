//! Gathers values into series. Rows that stand apart may be more repeats, or another table.

use std::collections::HashMap;

use super::body::Section;
use crate::repeats::{Curve, Point};
use crate::{Data, Error};

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// The second is 0 where there is one size.
    pub sizes: [f64; 2],
    pub value: f64,
    pub section: usize,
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
    let mut earlier = Curve::default();
    for run in samples.chunk_by(|a, b| a.section == b.section) {
        let mut curve = Curve::default();
        run.iter().for_each(|sample| curve.add(Point::new(sample.sizes), sample.value));
        let starts_again = end > 0 && run[0].sizes < samples[end - 1].sizes && curve.points() > 1;
        let is_headed = !sections[run[0].section].comment.is_empty();
        if curve.differs_from(&earlier) || starts_again && is_headed {
            parts.push(&samples[start..end]);
            (start, earlier) = (end, Curve::default());
        }
        earlier.absorb(curve);
        end += run.len();
    }
    parts.push(&samples[start..]);
    parts
}
