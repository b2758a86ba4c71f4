//! A user's table or export, as results that can be judged, compared and drawn.

use std::path::Path;

use thetalab_import::{Data, MAX_FILE_BYTES, Measure, Options};
use thetalab_results::{Claim, Experiment, Metric, MetricKind, Quantity, Results, Study, Unit};

use super::claims::{self, NamedClaim};
use crate::failure::Failure;
use crate::files;

const STUDY: &str = "fit";
const EXPERIMENT: &str = "measurements";

/// Reads a file, standard input or criterion's folder.
pub fn read(path: &Path, options: &Options) -> Result<Data, Failure> {
    if path.is_dir() {
        return Ok(thetalab_import::read(path, options)?);
    }
    files::parse(path, MAX_FILE_BYTES as u64, |text| thetalab_import::parse(text, options))
}

/// `options` are those that the data was read with.
pub fn results(
    data: &Data,
    file: &Path,
    options: &Options,
    claims: &[NamedClaim],
) -> Result<Results, Failure> {
    let metric = match data.measure {
        Measure::Memory => Metric::Space,
        Measure::Counts(_) => Metric::Operations,
        _ => Metric::Seconds,
    };
    let source = file.file_name().map_or(file, Path::new);
    let about = format!("Measurements from {}, read as {}.", files::name(source), data.format);
    let (mut study, experiment) = (Study::new(STUDY, about), experiment(data, &options.letters));
    for (index, name) in data.series.iter().map(|series| &series.name).enumerate() {
        let Some(claim) = claims::find(claims, index, &[name]) else { continue };
        claims::check_sizes(claim, experiment.letters())?;
        let stated = Claim::new(name, format!("{name} grows as {claim}"));
        study = study.claim(stated.test(EXPERIMENT, name, metric.clone(), &claim.to_string()));
    }
    let samples = data.series.iter().flat_map(|series| {
        let second = |index| series.second_sizes.get(index).copied();
        let samples = series.samples.iter().enumerate();
        samples
            .map(move |(index, &(size, value))| (series.name.clone(), size, second(index), value))
    });
    Ok(Results::from_points(study, experiment, &metric, samples))
}

fn experiment(data: &Data, letters: &[String]) -> Experiment {
    let mut experiment = Experiment::new(EXPERIMENT, "Measurements")
        .size_label(&data.size_label)
        .operation_label(data.measure.label());
    experiment.machine.clone_from(&data.machine);
    // Each of two sizes is known by the letter that its label ends with.
    let lettered = |label: &str, letter: &str| match label.eq_ignore_ascii_case(letter) {
        true => letter.to_owned(),
        false => format!("{label} {letter}"),
    };
    if let (Some(second), [one, other]) = (&data.second_size_label, letters) {
        let labels = [lettered(&data.size_label, one), lettered(second, other)];
        experiment = experiment.size_label(&labels[0]).second_size(&labels[1], []);
    }
    if data.measure == Measure::ProcessSeconds {
        let time = Quantity::new(Metric::Seconds, "time", Unit::Seconds, MetricKind::ProcessTime);
        experiment.quantities.push(time);
    }
    experiment
}
