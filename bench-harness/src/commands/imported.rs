//! A user's table or export, as results that can be judged, compared and drawn.

use std::path::Path;

use thetalab_import::internal::{MAX_FILE_BYTES, parse};
use thetalab_import::{Data, Measure, Options};
use thetalab_results::internal::Quantity;
use thetalab_results::{Claim, Experiment, Metric, Results, Study, Unit};

use super::claims::{self, NamedClaim};
use super::stored;
use crate::failure::Failure;
use crate::files;

const STUDY: &str = "fit";
const EXPERIMENT: &str = "measurements";

/// What a path holds.
pub enum Input {
    /// A result folder, or its `results.csv`.
    Own(Box<Results>),
    Table(Box<Data>),
}

/// Reads a file, standard input, a result folder or criterion's folder.
pub fn read(path: &Path, options: &Options) -> Result<Input, Failure> {
    // Whoever picks other columns of a `results.csv` reads it as any table.
    let picks_columns = !(options.size.is_empty() && options.by.is_empty())
        || options.value.len() > 1
        || options.value.iter().any(|name| stored::metric(name).is_none());
    if let Some(folder) = Results::folder_of(path).filter(|_| path.is_dir() || !picks_columns) {
        return Ok(Input::Own(Results::load(folder)?.into()));
    } else if path.is_dir() {
        return Ok(Input::Table(thetalab_import::read(path, options)?.into()));
    }
    files::parse(path, MAX_FILE_BYTES as u64, |text| {
        match (!picks_columns).then(|| stored::lone_rows(text)).flatten() {
            Some(results) => Ok(Input::Own(results?.into())),
            None => Ok::<_, Failure>(Input::Table(parse(text, options)?.into())),
        }
    })
}

/// `options` are those that the data was read with.
pub fn results(
    data: &Data,
    file: &Path,
    options: &Options,
    claims: &[NamedClaim],
) -> Result<Results, Failure> {
    let quantity @ Quantity { metric, .. } = &quantity(&data.measure);
    let source = file.file_name().map_or(file, Path::new);
    let about = format!("Measurements from {}, read as {}.", files::name(source), data.format);
    let (mut study, experiment) = (Study::new(STUDY, about), experiment(data, &options.letters));
    let mut experiment = experiment.declare(quantity.clone());
    if let Some(stem) = file.file_stem().filter(|&stem| stem != "-") {
        experiment.title = stem.to_string_lossy().into_owned();
    }
    for (index, name) in data.series.iter().map(|series| &series.name).enumerate() {
        let Some(claim) = claims::find(claims, index, &[name]) else { continue };
        claims::check_sizes(claim, experiment.letters())?;
        let stated = Claim::new(name, format!("{name} grows as {claim}"));
        study = study.claim(stated.test_of(EXPERIMENT, name, metric.clone(), claim.clone()));
    }
    let samples = data.series.iter().flat_map(|series| {
        let second = |index| series.second_sizes.get(index).copied();
        let samples = series.samples.iter().enumerate();
        samples
            .map(move |(index, &(size, value))| (series.name.clone(), size, second(index), value))
    });
    Ok(Results::from_points(study, experiment, metric, samples))
}

fn quantity(measure: &Measure) -> Quantity {
    let (metric, label, unit) = match measure {
        Measure::Seconds | Measure::ProcessSeconds => (Metric::Seconds, "time", Unit::Seconds),
        Measure::Memory => (Metric::Space, "peak memory", Unit::Bytes),
        Measure::Counts(label) | Measure::ProcessCounts(label) => {
            (Metric::Operations, label.as_str(), Unit::Count)
        }
        _ => (Metric::Seconds, measure.label(), Unit::Count),
    };
    Quantity::new(metric, label, unit, measure.kind())
}

/// `letters` are those that the claims call the sizes by.
fn experiment(data: &Data, letters: &[String]) -> Experiment {
    let mut experiment = Experiment::new(EXPERIMENT, "Measurements").size_label(&data.size_label);
    experiment.machine.clone_from(&data.machine);
    let lettered = |label: &str, letter: &str| match label.eq_ignore_ascii_case(letter) {
        true => letter.to_owned(),
        false => format!("{label} {letter}"),
    };
    // A column whose whole name is a letter gives the size that letter.
    let mut letter = &data.size_label;
    if let (Some(second), [one, other]) = (&data.second_size_label, letters) {
        experiment = experiment.size_label(lettered(&data.size_label, one));
        experiment = experiment.second_size(other, []).second_label(lettered(second, other));
        letter = one;
    }
    let letter = letter.parse().ok().filter(char::is_ascii_alphabetic);
    letter.into_iter().fold(experiment, Experiment::size_letter)
}
