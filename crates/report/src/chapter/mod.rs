//! What one study's chapter shows, and in which order.

mod blame;
mod claims;
mod costs;
mod curve;
mod exhibits;
mod points;
mod speed_ups;
mod surveys;
mod tallies;
mod two_sizes;
mod writer;

use thetalab_results::{Experiment, Results, StudyResult};

use crate::blocks::Block;
use crate::names::Names;
use crate::options::Options;
use crate::text::Text;
use writer::{Writer, paragraph, prose};

pub(crate) fn blocks<'a>(
    results: &'a Results,
    result: &'a StudyResult,
    options: &Options,
    names: &mut Names,
) -> Vec<Block<'a>> {
    let study = &result.study;
    let (variants, figures, axes) = (study.variant_names(), &options.figures, options.axes);
    let mut writer = Writer { results, result, variants, figures, axes, names };
    let mut blocks = vec![Block::Heading(2, Text::plain(&study.name))];
    let about = study.experiments.first().map(|first| prose(first, &study.about));
    blocks.extend(paragraph(about.unwrap_or_else(|| Text::math(&study.about))));
    blocks.extend(writer.exhibits(&result.illustration, 3));
    for experiment in &study.experiments {
        blocks.push(Block::Heading(3, prose(experiment, &experiment.title)));
        blocks.extend(paragraph(prose(experiment, &experiment.design)));
        blocks.extend(commands(experiment));
        let mut measured = writer.costs(experiment);
        measured.extend(writer.grids(experiment));
        measured.extend(writer.speed_ups(experiment));
        // Figures come first, so that they share rows.
        measured.sort_by_key(|block| !matches!(block, Block::Figure(_)));
        blocks.extend(measured);
        blocks.extend(writer.tallies(experiment));
        blocks.extend(writer.survey(experiment));
        blocks.extend(writer.blame(experiment));
    }
    blocks.extend(writer.claims());
    blocks.extend(writer.findings());
    blocks
}

/// The commands that were measured, each below its name and its setup.
fn commands<'a>(experiment: &Experiment) -> Option<Block<'a>> {
    let mut lines = Vec::new();
    for variant in &experiment.variants {
        let Some(command) = &variant.command else { continue };
        if variant.name != command.template {
            lines.push(format!("# {}", Text::plain(&variant.name).flat()));
        }
        lines.extend(command.setup.iter().map(|setup| format!("{setup}  # outside the clock")));
        lines.push(command.template.clone());
    }
    (!lines.is_empty()).then_some(Block::Commands(lines))
}
