//! Saves what a search has found, so that it can become a regression test.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use thetalab_inputs::{GENERATOR_FUNCTION, Shape, Syntax};
use thetalab_results::Error;
use thetalab_results::internal::Maker;

use super::bench::syntax_of;
use crate::process::parent::Caps;
use crate::sample::{Point, Sampler};

/// Paths within the result folder.
pub(crate) struct Saved {
    /// Nothing, if the input could not be made within the caps.
    pub file: Option<String>,
    /// As `FILE:FUNCTION`.
    pub generator: String,
}

/// Writes the shape's generator, and its input at the point's size, to a new folder called like `name`.
pub(crate) fn save(
    shape: &Shape,
    point: Point,
    sampler: &Sampler,
    caps: Caps,
    results: &Path,
    name: &str,
) -> Result<Saved, Error> {
    let name = new_folder(results, name)?;
    let syntax = syntax_of(&point.variant.subject).unwrap_or(Syntax::Python);
    let generator = format!("{name}/generator.{}", syntax.extension());
    let path = results.join(&generator);
    fs::write(&path, shape.generator(syntax).unwrap_or_default())
        .map_err(Error::io("write", &path))?;

    let experiment = point.experiment.made_by(match shape {
        Shape::Adversary(_) => Maker::Function(format!("{}:{GENERATOR_FUNCTION}", path.display())),
        _ => Maker::Shape(shape.clone()),
    });
    let written = sampler.write_input(
        Point { experiment: &experiment, ..point },
        &results.join(&name),
        caps,
    )?;
    let file = written
        .and_then(|path| Some(format!("{name}/{}", Path::new(&path).file_name()?.display())));
    Ok(Saved { file, generator: format!("{generator}:{GENERATOR_FUNCTION}") })
}

/// An earlier finding is never overwritten, since a test may depend on it.
fn new_folder(parent: &Path, name: &str) -> Result<String, Error> {
    let (mut numbered, mut number) = (name.to_owned(), 1);
    loop {
        let path = parent.join(&numbered);
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| numbered).map_err(Error::io("create", &path)),
        }
        numbered = format!("{name}-{number}");
    }
}
