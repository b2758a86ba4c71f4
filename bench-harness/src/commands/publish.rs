//! From results to the report on disk and the verdicts on screen.

use std::path::Path;

use clap::Args;
use thetalab_report::{Figures, location, verdict_table};
use thetalab_results::Results;

use crate::failure::Failure;
use crate::job::Resources;
use crate::{console, quantity};

/// What `measure` and `fit` print.
#[derive(Args)]
pub struct AnswerFlags {
    /// Predict the cost at this size, like 1e6. May be repeated
    #[arg(long, value_name = "SIZE", value_parser = predicted_size)]
    pub predict: Vec<[f64; 2]>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

fn predicted_size(text: &str) -> Result<[f64; 2], String> {
    match quantity::whole(text.split_once('=').map_or(text, |(_, size)| size))? {
        0 => Err("a size is 1 or more".into()),
        size => Ok([size as f64, 0.0]),
    }
}

#[derive(Args)]
#[command(next_help_heading = "Figures")]
pub struct FigureFlags {
    /// The title of the plots
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// The label of the size axis
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    x_label: Option<String>,

    /// The label of the value axis
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    y_label: Option<String>,

    /// The size of a plot in pixels, like 800x500
    #[arg(long, value_name = "WxH", value_parser = figure_size)]
    figure_size: Option<(u32, u32)>,

    /// Draw without colour, for print
    #[arg(long, visible_alias = "grayscale")]
    greyscale: bool,
}

fn figure_size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| Figures::SIDES.contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (least, most) = Figures::SIDES.into_inner();
    size.ok_or_else(|| format!("write WIDTHxHEIGHT like 800x500, each from {least} to {most}"))
}

impl FigureFlags {
    /// Draws the report into `folder`, and tells on standard error of anything that went wrong.
    pub fn draw(self, results: &Results, folder: &Path) -> Result<(), Failure> {
        Resources::default().claim()?;
        let Self { title, x_label, y_label, figure_size: size, greyscale } = self;
        let figures = Figures { title, x_label, y_label, size, greyscale };
        thetalab_report::notices(results).iter().for_each(console::note);
        Ok(thetalab_report::write(results, folder, &figures)?)
    }
}

/// Prints the verdict table and where the report is.
pub fn print_verdicts(results: &Results, folder: &Path) -> Result<(), Failure> {
    console::print(&format!("{}\n\n{}", verdict_table(results), location(folder)))
}
