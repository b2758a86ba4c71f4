//! The flags of every command that draws a report, and how they meet those that its folder remembers.

use std::path::Path;
use std::str::FromStr;

use clap::{Args, Command, ValueEnum};
use thetalab_report::internal::{foreign_tables, human};
use thetalab_report::{Axes, FigureSize, Figures, SizeRange};
use thetalab_results::{Results, Unit};

use crate::failure::Failure;
use crate::job::Resources;
use crate::{console, quantity};

/// What `--forget` takes in place of the name of each flag.
const ALL: &str = "all";

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Figures (a folder remembers these)")]
pub struct FigureFlags {
    /// Draw the measurements alone, with no verdicts, claims or fitted lines
    #[arg(long)]
    pub plain: bool,

    /// Show only these sizes, like 1k..1M or 1k.. The verdicts still rest on all of them
    #[arg(long, value_name = "FROM..TO", value_parser = size_range)]
    pub x_range: Option<SizeRange>,

    /// Show a series under another name. May be repeated
    #[arg(long, value_name = "OLD=NEW", allow_hyphen_values = true)]
    pub rename: Vec<Rename>,

    /// The title of the plots
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,

    /// The label of the size axis
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub x_label: Option<String>,

    /// The label of the value axis
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub y_label: Option<String>,

    /// The size of a plot: in pixels like 800x500, or for print in in, cm, mm or pt like 3.5inx2.5in
    #[arg(long, value_name = "WxH")]
    pub figure_size: Option<FigureSize>,

    /// Draw without colour, for print
    #[arg(long, visible_alias = "grayscale")]
    pub greyscale: bool,

    /// The scales of the plots of costs [default: log, or semi-log for exponential growth]
    #[arg(long, value_name = "SCALE", ignore_case = true)]
    pub axes: Option<Scales>,

    /// With pdf, write each figure as a PDF too. SVG and PNG are always written
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', ignore_case = true)]
    pub format: Vec<Format>,

    /// Undo flags that the folder remembers, like plain,x-range or all
    #[arg(long, value_name = "FLAG", value_delimiter = ',', value_parser = flag_name)]
    pub forget: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Scales {
    Linear,
    #[value(alias = "log-log")]
    Log,
    #[value(alias = "semilog")]
    SemiLog,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

#[derive(Clone, PartialEq)]
pub struct Rename {
    old: String,
    new: String,
}

impl FromStr for Rename {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (old, new) = text
            .rsplit_once('=')
            .filter(|(_, new)| !new.trim().is_empty())
            .ok_or("write OLD=NEW, like fast=Ours")?;
        Ok(Self { old: old.to_owned(), new: new.to_owned() })
    }
}

impl Rename {
    /// Either name may hold `=`, so the text is split after the longest of the series' names.
    fn among(&self, names: &[&str]) -> Result<Self, Failure> {
        let text = format!("{}={}", self.old, self.new);
        let splits = text.rmatch_indices('=').map(|(at, _)| (&text[..at], text[at + 1..].trim()));
        let mut known = splits.filter_map(|(old, new)| {
            let old = [old, old.trim()].into_iter().find(|old| names.contains(old))?;
            Some(Self { old: old.to_owned(), new: new.to_owned() })
        });
        let unknown =
            || Failure::unknown("--rename: the report", "series", &self.old, names.iter().copied());
        known.next().ok_or_else(unknown)
    }
}

pub fn size_range(text: &str) -> Result<SizeRange, String> {
    // A table's sizes need not be whole.
    SizeRange::parse(text, |size| {
        quantity::whole(size).map(|it| it as f64).ok().or(size.parse().ok())
    })
}

pub fn flag_name(text: &str) -> Result<String, String> {
    let name = text.trim().trim_start_matches('-').to_lowercase().replace("gray", "grey");
    let command = FigureFlags::augment_args(Command::new("figures"));
    let flags = command.get_arguments().filter_map(|flag| flag.get_long());
    let known = Vec::from_iter(flags.filter(|&flag| flag != "forget").chain([ALL]));
    if known.contains(&name.as_str()) {
        Ok(name)
    } else {
        Err(thetalab_sheet::internal::advise(text, known))
    }
}

impl FigureFlags {
    /// Finds each series that is to be renamed among these, before any time is spent.
    pub fn find_series(&mut self, names: &[&str]) -> Result<(), Failure> {
        self.rename = self.rename.iter().map(|it| it.among(names)).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// The same for results that are at hand, whose sizes must also reach into the range.
    pub fn check(&mut self, results: &Results) -> Result<(), Failure> {
        let studies = results.manifest().studies.iter();
        self.find_series(&Vec::from_iter(studies.flat_map(|study| study.variant_names())))?;
        missed_range(self.x_range, results).map_or(Ok(()), |fault| Err(Failure::input(fault)))
    }

    /// Hides the secrets in every text, since the folder keeps them.
    pub fn mask(&mut self, mask: impl Fn(&str) -> String) {
        let labels = [&mut self.title, &mut self.x_label, &mut self.y_label].into_iter().flatten();
        let names = self.rename.iter_mut().flat_map(|Rename { old, new }| [old, new]);
        labels.chain(names).for_each(|text| *text = mask(text));
    }

    /// Draws the report into `folder`.
    pub fn draw(&self, results: &Results, folder: &Path) -> Result<(), Failure> {
        Resources::default().claim()?;
        let is_forgotten = |flag: &str| self.forget.iter().any(|name| name == flag || name == ALL);
        let figures = self.clone().over(Figures::recall(folder, is_forgotten)?);
        missed_range(figures.x_range, results).iter().for_each(console::note);
        thetalab_report::write(results, folder, &figures)?;
        for path in foreign_tables(folder) {
            console::note(format_args!(
                "{} is not thetalab's, and is left as it is. Move it to get the table of results.",
                path.display()
            ));
        }
        if !figures.remember(folder)? {
            console::note(
                "A folder of an earlier release cannot remember figure flags. `report --out` makes a copy that can.",
            );
        }
        Ok(())
    }

    /// These flags where they are given, and the earlier choices elsewhere.
    fn over(self, earlier: Figures) -> Figures {
        let axes = self.axes.map(|scales| match scales {
            Scales::Linear => Axes::Linear,
            Scales::Log => Axes::Log,
            Scales::SemiLog => Axes::SemiLog,
        });
        let mut renames = earlier.renames;
        renames.extend(self.rename.into_iter().map(|Rename { old, new }| (old, new)));
        renames.retain(|old, new| old != new);
        Figures {
            title: self.title.or(earlier.title),
            x_label: self.x_label.or(earlier.x_label),
            y_label: self.y_label.or(earlier.y_label),
            size: self.figure_size.or(earlier.size),
            x_range: self.x_range.or(earlier.x_range),
            renames,
            plain: self.plain || earlier.plain,
            greyscale: self.greyscale || earlier.greyscale,
            axes: axes.or(earlier.axes),
            pdf: if self.format.is_empty() {
                earlier.pdf
            } else {
                self.format.contains(&Format::Pdf)
            },
        }
    }
}

/// What is wrong with a range that holds none of the measured sizes.
fn missed_range(range: Option<SizeRange>, results: &Results) -> Option<String> {
    let sizes = results.rows().iter().map(|row| row.size);
    let range = range.filter(|range| !sizes.clone().any(|size| range.contains(size)))?;
    let ends = [sizes.clone().reduce(f64::min)?, sizes.reduce(f64::max)?];
    let [smallest, largest] = ends.map(|size| human(size, Unit::Count));
    Some(format!(
        "--x-range {range} leaves nothing to draw, since the sizes run from {smallest} to {largest}"
    ))
}
