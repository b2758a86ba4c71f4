//! The functions where a variant's growth begins, as a plot and a table.

use thetalab_results::internal::{Blame, Suspect};
use thetalab_results::{Axis, Experiment, Point, Unit};

use super::writer::{Writer, paragraph};
use crate::blocks::{Block, Table};
use crate::plot::{Plot, Style, Trace};
use crate::text::Text;
use crate::units::human;
use crate::verdicts::blame::{NAMED, finding, location};

impl<'a> Writer<'a, '_> {
    pub(super) fn blame(&mut self, experiment: &Experiment) -> Vec<Block<'a>> {
        let mut blocks = Vec::new();
        for blame in self.result.blame.iter().filter(|blame| blame.experiment == experiment.id) {
            let heading =
                format!("Where the growth of {} comes from", experiment.label(&blame.variant));
            blocks.push(Block::Heading(3, Text::plain(heading)));
            blocks.extend(paragraph(Text::plain(finding(blame))));
            blocks.extend(self.blame_plot(experiment, blame));
            let header = ["function", "location", "cost", "calls", "share"];
            let rows = blame.suspects.iter().take(NAMED).map(row).collect();
            blocks.extend(Table::block("The likeliest culprit first.", header, rows));
        }
        blocks
    }

    fn blame_plot(&mut self, experiment: &Experiment, blame: &Blame) -> Option<Block<'a>> {
        let y = Axis::log(&blame.quantity.label, blame.quantity.unit);
        let mut plot = Plot::new(Text::plain("Cost by function"), self.size_axis(experiment), y);
        for (index, suspect) in blame.suspects.iter().take(NAMED).enumerate() {
            let points = suspect.costs.iter().copied().map(Point::from).collect();
            let style = Style::nth(index, self.figures.greyscale);
            plot.traces.push(Trace::new(Text::plain(&suspect.function), style, points));
        }
        let caption = "Each function with all that it calls, under the profiler. A caller lies on \
                       its culprit's line when it adds little.";
        self.plot(&format!("{} blame", blame.variant), plot, Text::plain(caption))
    }
}

fn row(suspect: &Suspect) -> Vec<Text> {
    vec![
        Text::plain(&suspect.function),
        Text::plain(location(suspect)),
        Text::math(format!("n^{:.2}", suspect.growth)),
        Text::math(format!("n^{:.2}", suspect.calls_growth)),
        Text::plain(human(suspect.share, Unit::Share)),
    ]
}
