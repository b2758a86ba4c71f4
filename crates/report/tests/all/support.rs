//! Made-up measurements, and ways to read their reports.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::{TempDir, tempdir};
use thetalab_report::{Figures, write};
use thetalab_results::{Claim, Experiment, Metric, Results, Study};

pub const HOSTILE: &str = "<b>&\"=1+1";

pub fn results(
    metric: &Metric,
    samples: impl IntoIterator<Item = (String, f64, f64)>,
    claims: &[(&str, &str)],
) -> Results {
    let claim = |&(name, class): &(&str, &str)| {
        Claim::new(format!("{name}.{class}"), format!("{name} takes {class}")).test(
            "lists",
            name,
            metric.clone(),
            class,
        )
    };
    let study = claims.iter().map(claim).fold(Study::new("sort", "Sort a list."), Study::claim);
    let experiment = Experiment::new("lists", "Random lists");
    Results::from_samples(study, experiment, metric, samples)
}

pub fn curve(name: &str, cost: fn(f64) -> f64) -> impl Iterator<Item = (String, f64, f64)> {
    (4..16).map(|k| 2f64.powi(k)).map(move |n| (name.to_owned(), n, cost(n)))
}

pub fn quadratic(name: &str, claims: &[&str]) -> Results {
    let claims: Vec<_> = claims.iter().map(|class| (name, *class)).collect();
    results(&Metric::Operations, curve(name, |n| n * n), &claims)
}

pub fn written(results: &Results, figures: &Figures) -> TempDir {
    let folder = tempdir().unwrap();
    write(results, folder.path(), figures).unwrap();
    folder
}

pub fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

pub fn names(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// The width, the height and the colour of each pixel.
pub fn decode(path: &Path) -> (u32, u32, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (frame.width, frame.height, bytes.as_chunks().0.to_vec())
}

/// The results as they read back after `edit` has changed run.json and the lines of results.csv.
pub fn edited(results: &Results, edit: impl FnOnce(&mut Value, &mut Vec<String>)) -> Results {
    let folder = tempdir().unwrap();
    results.save(folder.path()).unwrap();
    let mut manifest = serde_json::from_str(&read(&folder, "run.json")).unwrap();
    let mut lines = read(&folder, "results.csv").lines().map(str::to_owned).collect();
    edit(&mut manifest, &mut lines);
    fs::write(folder.path().join("run.json"), manifest.to_string()).unwrap();
    fs::write(folder.path().join("results.csv"), lines.join("\n") + "\n").unwrap();
    Results::load(folder.path()).unwrap()
}
