//! The text, tables, charts and pictures that a study's own findings bring.

use thetalab_results::{Chart, Exhibit};

use super::writer::{Writer, paragraph};
use crate::blocks::{Block, Table};
use crate::picture;
use crate::plot::{Plot, Style, Trace};
use crate::text::Text;

impl<'a> Writer<'a, '_> {
    /// The exhibits that belong to no claim, in a fold for each of their headings.
    pub(super) fn findings(&mut self) -> Vec<Block<'a>> {
        let parts = self.result.exhibits.chunk_by(|_, next| !matches!(next, Exhibit::Heading(_)));
        let fold = |part: &[Exhibit]| match part {
            [Exhibit::Heading(title), rest @ ..] => {
                Block::fold(Text::math(title), self.exhibits(rest))
            }
            _ => Block::fold(Text::plain("Further findings"), self.exhibits(part)),
        };
        parts.filter_map(fold).collect()
    }

    pub(super) fn exhibits(&mut self, exhibits: &[Exhibit]) -> Vec<Block<'a>> {
        exhibits.iter().filter_map(|exhibit| self.exhibit(exhibit)).collect()
    }

    fn exhibit(&mut self, exhibit: &Exhibit) -> Option<Block<'a>> {
        let cells = |cells: &Vec<String>| cells.iter().map(Text::math).collect();
        match exhibit {
            Exhibit::Heading(title) => Some(Block::Heading(4, Text::math(title))),
            Exhibit::Text(words) => paragraph(Text::math(words)),
            Exhibit::Commands(lines) => Some(Block::Commands(lines.clone())),
            Exhibit::Table(table) if table.rows.is_empty() => None,
            Exhibit::Table(table) => Some(Block::Table(Table {
                caption: Text::math(&table.caption),
                header: cells(&table.header),
                rows: table.rows.iter().map(cells).collect(),
            })),
            Exhibit::Chart(chart) => {
                self.plot(&chart.id, self.chart(chart), Text::math(&chart.caption))
            }
            Exhibit::Picture(drawing) => {
                let (caption, scene) = (&drawing.caption, picture::scene(drawing));
                Some(self.figure(&drawing.id, caption.clone(), Text::math(caption), scene))
            }
        }
    }

    /// A curve that is no variant gets a look that no variant of the chapter has.
    fn chart(&self, chart: &Chart) -> Plot {
        let mut plot = Plot::new(Text::math(&chart.title), chart.x.clone(), chart.y.clone());
        let variants = &self.variants;
        let mut unused = variants.len()..;
        for curve in &chart.curves {
            let index =
                variants.iter().position(|name| *name == curve.name).or_else(|| unused.next());
            let style = Style::nth(index.unwrap_or(0), self.figures.greyscale);
            plot.traces.push(Trace::new(
                Text::math(self.figures.name(&curve.name)),
                style,
                curve.points.clone(),
            ));
        }
        plot
    }
}
