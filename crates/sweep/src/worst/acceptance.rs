//! A program may reject any one text. One that rejects them all has not been measured at all.

use std::collections::HashMap;

use thetalab_inputs::{DEFAULT_SAMPLE, Shape};
use thetalab_results::{Error, Study};

use super::bench::Program;
use super::trial::{Bench, Outcome, Trial};
use crate::process::parent::Caps;
use crate::sample::{Point, Sampler};

/// The seconds for each text. One that takes longer was not rejected out of hand.
const LIMIT: f64 = 1.0;
/// A size that is small for any shape.
const SMALL: u64 = 16;

/// What the programs make of their ordinary texts.
#[derive(Default)]
pub(crate) struct Acceptance {
    /// By name, those that accept none, each with the reason.
    pub refusals: HashMap<String, String>,
    /// For the user, about those that accept the sample but not several copies of it.
    pub notes: Vec<String>,
}

pub(crate) fn check(studies: &[Study], sampler: &Sampler, caps: Caps) -> Result<Acceptance, Error> {
    let mut acceptance = Acceptance::default();
    for study in studies {
        let built_in = study.experiments.iter().filter(|it| it.worst_case().is_none());
        let texts =
            built_in.filter_map(|it| Some((it, it.shape().filter(|shape| shape.is_text())?)));
        // The sample says most about what the programs are meant to accept.
        let Some((experiment, shape)) = texts.min_by_key(|(_, it)| !matches!(it, Shape::Sample(_)))
        else {
            continue;
        };
        let sample = if let Shape::Sample(sample) = shape { sample } else { DEFAULT_SAMPLE };
        let (whole, length) = (Shape::Sample(sample.into()), sample.chars().count() as u64);
        let first_line = sample.lines().next().unwrap_or_default().chars().count() as u64;
        for variant in &experiment.variants {
            let point =
                Point { study: &study.name, experiment, variant, size: 1, second: None, seed: 0 };
            let mut program = Program::new(sampler, point, caps, &|_, _| {});
            let mut rejection = |shape: &Shape, size| {
                Ok::<_, Error>(match program.run(&[Trial { shape, size, limit: LIMIT }])?.pop() {
                    Some(Outcome::Rejected { error, .. }) => {
                        Some(sampler.secrets().mask_all(&error))
                    }
                    _ => None,
                })
            };
            let name = variant.name.clone();
            if let Some(error) = rejection(&whole, length)?
                && rejection(&whole, first_line)?.is_some()
                && rejection(shape, SMALL)?.is_some()
            {
                let advice =
                    "it rejects the sample itself; give --input text a --sample that it accepts";
                acceptance.refusals.insert(name, format!("{advice}\n{error}"));
            } else if *shape == whole && rejection(&whole, 2 * length)?.is_some() {
                acceptance.notes.push(format!(
                    "'{name}' rejects two copies of the sample in a row, so on longer texts it may only be finding that error."
                ));
            }
        }
    }
    Ok(acceptance)
}
