//! The key below a plot, where it hides no data.

use super::data::Plot;
use super::style::{Overlap, Style};
use crate::scene::{At, Lettering, Pen, Scene, font};
use crate::text::Text;

const LETTERING: Lettering = Lettering { anchor: "start", ..Lettering::centred(24) };
const ROW: i32 = 34;
const SAMPLE: i32 = 56;
const GAP: i32 = 12;

enum Sample {
    Curve(Style),
    Guide(Pen),
    LowerBound,
    Blank,
}

pub(super) struct Legend {
    entries: Vec<(Sample, Text)>,
    /// The width of each column.
    columns: Vec<i32>,
}

impl Legend {
    /// Arranges the plot's key in as few rows as `width` allows, and within `height`.
    pub fn new(plot: &Plot, (width, height): At) -> Self {
        let curves = plot.traces.iter().map(|it| (Sample::Curve(it.style), it.name.clone()));
        let guides = plot.guides.iter().map(|guide| (Sample::Guide(guide.pen), guide.name.clone()));
        let stopped = plot.traces.iter().any(|trace| !trace.lower_bounds.is_empty());
        let stopped = stopped.then(|| (Sample::LowerBound, Text::plain("stopped: a lower bound")));
        let room = width - SAMPLE - 3 * GAP;
        let named = curves.chain(guides).chain(stopped).filter(|(_, name)| !name.is_empty());
        let mut entries: Vec<_> = named
            .map(|(sample, name)| (sample, font::fitted(&name, LETTERING.size, room)))
            .collect();

        let widths: Vec<i32> = entries.iter().map(|(_, name)| entry_width(name)).collect();
        let columns = |rows: usize| -> Vec<i32> {
            widths.chunks(rows).filter_map(|column| column.iter().copied().max()).collect()
        };
        let most_rows = (height / ROW).max(1) as usize;
        let fitting = (1..=most_rows).map(columns).find(|all| all.iter().sum::<i32>() <= width);
        let columns = fitting.unwrap_or_else(|| {
            let count = (width / widths.iter().max().unwrap_or(&1)).max(1);
            let left_out = entries.split_off(count as usize * most_rows - 1).len();
            entries.push((Sample::Blank, Text::plain(format!("and {left_out} more"))));
            vec![width / count; count as usize]
        });
        Self { entries, columns }
    }

    fn rows(&self) -> usize {
        self.entries.len().div_ceil(self.columns.len().max(1))
    }

    pub fn height(&self) -> i32 {
        self.rows() as i32 * ROW
    }

    pub fn draw(&self, scene: &mut Scene, top: i32) {
        let mut left = (scene.size.0 - self.columns.iter().sum::<i32>()) / 2 + GAP;
        let mut names = Vec::new();
        for (column, width) in self.entries.chunks(self.rows().max(1)).zip(&self.columns) {
            for (row, (sample, name)) in (0..).zip(column) {
                let y = top + row * ROW + ROW / 2;
                sample.draw(scene, (left, y));
                names.push(((left + SAMPLE + GAP, y + LETTERING.drop()), name.clone()));
            }
            left += width;
        }
        names.into_iter().for_each(|(at, name)| scene.write(LETTERING, at, name));
    }
}

fn entry_width(name: &Text) -> i32 {
    SAMPLE + 3 * GAP + font::width(name, LETTERING.size)
}

impl Sample {
    fn draw(&self, scene: &mut Scene, (left, y): At) {
        let line = [(left, y), (left + SAMPLE, y)];
        let middle = left + SAMPLE / 2;
        match *self {
            Self::Curve(style) => {
                scene.line(style.line(), &line);
                style.mark(scene, (middle, y), Overlap::None);
            }
            Self::Guide(pen) => scene.line(pen, &line),
            Self::LowerBound => {
                Style::ASIDE.mark_lower_bound(scene, (middle, y + Style::ARROW / 2))
            }
            Self::Blank => {}
        }
    }
}
