//! Saving a report or a picture. Each file appears whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use thetalab_results::internal::write_atomically;
use thetalab_results::picture::Picture;
use thetalab_results::{Results, StudyResult};

use crate::blocks::Figure;
use crate::error::Error;
use crate::figures::Figures;
use crate::page::{Page, html, markdown};
use crate::verdicts::{json, latex, records};
use crate::{picture, results_table};

/// The names are ones that an author may have used too, so these files are signed as plots are.
const TABLES: [&str; 2] = ["results.tex", "results.md"];

/// Writes `index.html`, `README.md`, `plots/`, `claims.json`, `verdicts.csv`, and `verdicts` and
/// `results` as `.md` and `.tex`.
///
/// Plots of an earlier report that this one lacks are removed. No other file is.
pub fn write(results: &Results, dir: &Path, figures: &Figures) -> Result<(), Error> {
    if let Some(size) = figures.size.filter(|size| !size.is_drawable()) {
        return Err(Error::FigureSize(size));
    }
    let page = Page::new(results, figures);
    let plots = dir.join("plots");
    fs::create_dir_all(&plots).map_err(Error::writing(&plots))?;
    let drawn: Vec<&Figure> = page.figures().collect();
    drawn.par_iter().try_for_each(|figure| save_figure(figure, &plots, figures.pdf))?;

    let renamed = Vec::from_iter(page.studies.iter().map(|study| renamed(study, figures)));
    let texts = [
        ("claims.json", json::encode(results)),
        ("verdicts.csv", records::encode(results)),
        ("verdicts.md", markdown::verdicts(&renamed)),
        ("verdicts.tex", latex::encode(&renamed)),
        ("README.md", markdown::encode(&page)),
        ("index.html", html::encode(&page)),
    ];
    texts.iter().try_for_each(|(name, text)| save(&dir.join(name), text.as_bytes()))?;
    save_tables(results, dir, figures)?;
    remove_stale(&plots, &drawn.iter().map(|figure| figure.name.as_str()).collect())
}

/// A user's claim opens with the name of its series, which a paper's tables must all give alike.
fn renamed(study: &StudyResult, figures: &Figures) -> StudyResult {
    let mut study = study.clone();
    for claim in &mut study.claims {
        let Some(variant) = claim.tests.first().map(|it| &it.test.variant) else { continue };
        if let Some(rest) = claim.statement.strip_prefix(&format!("{variant} ")) {
            claim.statement = format!("{} {rest}", figures.name(variant));
        }
    }
    study
}

fn save_tables(results: &Results, dir: &Path, figures: &Figures) -> Result<(), Error> {
    let (tables, foreign) = (results_table::tables(results, figures), foreign_tables(dir));
    let [tex, md] = TABLES;
    let texts = [
        (tex, format!("% {}\n{}", signature(tex), results_table::latex::encode(&tables))),
        (md, format!("<!-- {} -->\n\n{}", signature(md), results_table::markdown::encode(&tables))),
    ];
    let ours = texts.iter().map(|(name, text)| (dir.join(name), text));
    ours.filter(|(path, _)| !foreign.contains(path))
        .try_for_each(|(path, text)| save(&path, text.as_bytes()))
}

/// The user's own files that have the name of a table of results. They are left as they are.
pub fn foreign_tables(dir: &Path) -> Vec<PathBuf> {
    let is_foreign = |name: &&str| dir.join(name).exists() && !is_signed(&dir.join(name), name);
    TABLES.into_iter().filter(is_foreign).map(|name| dir.join(name)).collect()
}

/// Saves a picture as SVG, PNG or PDF, as the path's extension says.
pub fn save_picture(picture: &Picture, path: &Path) -> Result<(), Error> {
    let (format, scene) = (Format::of(path)?, picture::scene(picture));
    let bytes = match format {
        Format::Svg => scene.svg().into_bytes(),
        Format::Pdf => scene.pdf("thetalab").map_err(Error::writing(path))?,
        Format::Png => scene.png("thetalab").map_err(Error::writing(path))?,
    };
    save(path, &bytes)
}

/// Checks that [`save_picture`] could write to `path`, and leaves nothing behind.
pub fn check_picture_path(path: &Path) -> Result<(), Error> {
    Format::of(path)?;
    if path.is_dir() {
        return Err(Error::writing(path)(io::ErrorKind::IsADirectory.into()));
    }
    // A draft that is given up goes through every step of a real write but the last.
    let mut began = false;
    let trial = write_atomically(path, |_| {
        began = true;
        Err(io::ErrorKind::Interrupted.into())
    });
    if began { Ok(()) } else { trial.map_err(Error::writing(path)) }
}

enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Error> {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            Some(extension) if extension.eq_ignore_ascii_case("pdf") => Ok(Self::Pdf),
            _ => Err(Error::PictureFormat(path.to_owned())),
        }
    }
}

fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_atomically(path, |out| out.write_all(bytes)).map_err(Error::writing(path))
}

/// Each plot holds its own file's name. That marks it as ours, and a user's copy as theirs.
fn signature(file_name: &str) -> String {
    let kind = if TABLES.contains(&file_name) { "table" } else { "plot" };
    format!("thetalab {kind} {file_name};")
}

fn save_figure(Figure { name, scene, .. }: &Figure, plots: &Path, pdf: bool) -> Result<(), Error> {
    let (svg_name, png_name) = (format!("{name}.svg"), format!("{name}.png"));
    let svg = format!("<!-- {} -->{}\n", signature(&svg_name), scene.svg());
    save(&plots.join(svg_name), svg.as_bytes())?;
    let pdf_name = format!("{name}.pdf");
    let path = plots.join(&pdf_name);
    // One from an earlier drawing must not go on showing other data than its SVG.
    if pdf || is_signed(&path, &pdf_name) {
        save(&path, &scene.pdf(&signature(&pdf_name)).map_err(Error::writing(&path))?)?;
    }
    let path = plots.join(&png_name);
    save(&path, &scene.png(&signature(&png_name)).map_err(Error::writing(&path))?)
}

fn remove_stale(plots: &Path, current: &HashSet<&str>) -> Result<(), Error> {
    for entry in fs::read_dir(plots).map_err(Error::writing(plots))?.flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let stale = name.rsplit_once('.').is_some_and(|(stem, _)| !current.contains(stem));
        if stale && entry.file_type().is_ok_and(|kind| kind.is_file()) && is_signed(&path, &name) {
            fs::remove_file(&path).map_err(Error::writing(&path))?;
        }
    }
    Ok(())
}

fn is_signed(path: &Path, name: &str) -> bool {
    /// More than any plot takes. A PDF is signed at its end.
    const LONGEST: u64 = 16 << 20;

    let mut content = Vec::new();
    File::open(path).and_then(|file| file.take(LONGEST).read_to_end(&mut content)).is_ok()
        && String::from_utf8_lossy(&content).contains(&signature(name))
}
