//! The key below a plot, where it hides no data.

use super::data::Plot;
use super::style::Style;
use crate::scene::{At, Lettering, Pen, Scene, font};
use crate::text::Text;

const LETTERING: Lettering = Lettering { anchor: "start", ..Lettering::centred(24) };
const ROW: i32 = 34;
const SAMPLE: i32 = 56;
const GAP: i32 = 12;

#[derive(Clone, Copy)]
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
    /// Arranges the plot's key in as few rows as `width` allows, and within `height`. If it does not
    /// fit, the names lose the start that they share, and only then are the last left out.
    pub fn new(plot: &Plot, (width, height): At) -> Self {
        let most_rows = (height / ROW).max(1) as usize;
        let whole = entries(plot, 0, width);
        if let Some(legend) = Self::arranged(&whole, width, most_rows) {
            return legend;
        }
        let mut entries = entries(plot, shared_start(plot), width);
        Self::arranged(&entries, width, most_rows).unwrap_or_else(|| {
            let widest = entries.iter().map(|(_, name)| entry_width(name)).max();
            let count = (width / widest.unwrap_or(1)).max(1);
            let left_out = entries.split_off(count as usize * most_rows - 1).len();
            entries.push((Sample::Blank, Text::plain(format!("and {left_out} more"))));
            Self { entries, columns: vec![width / count; count as usize] }
        })
    }

    /// All the entries in the fewest rows, if they fit.
    fn arranged(entries: &[(Sample, Text)], width: i32, most_rows: usize) -> Option<Self> {
        let widths: Vec<i32> = entries.iter().map(|(_, name)| entry_width(name)).collect();
        let columns = |rows: usize| -> Vec<i32> {
            widths.chunks(rows).filter_map(|column| column.iter().copied().max()).collect()
        };
        let columns = (1..=most_rows).map(columns).find(|all| all.iter().sum::<i32>() <= width)?;
        Some(Self { entries: entries.to_vec(), columns })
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

/// Each name is without its first `skip` letters, and no wider than the figure.
fn entries(plot: &Plot, skip: usize, width: i32) -> Vec<(Sample, Text)> {
    let curves = plot.traces.iter().map(|it| (Sample::Curve(it.style), &it.name));
    let guides = plot.guides.iter().map(|guide| (Sample::Guide(guide.pen), &guide.name));
    let named = curves.chain(guides).filter(|(_, name)| !name.is_empty());
    let named = named.map(|(sample, name)| {
        (sample, if skip > 0 { name.without_start(skip) } else { name.clone() })
    });
    let stopped = plot.traces.iter().any(|trace| !trace.lower_bounds.is_empty());
    let stopped = stopped.then(|| (Sample::LowerBound, Text::plain("stopped: a lower bound")));
    let room = width - SAMPLE - 3 * GAP;
    named
        .chain(stopped)
        .map(|(sample, name)| (sample, font::fitted(&name, LETTERING.size, room)))
        .collect()
}

/// The number of letters in the words that all names start with, as commands do with their program.
fn shared_start(plot: &Plot) -> usize {
    let names = plot.traces.iter().map(|it| &it.name).chain(plot.guides.iter().map(|it| &it.name));
    let names = Vec::from_iter(names.filter_map(|name| Some(name.0.first()?.text.as_str())));
    let [first, _, ..] = names[..] else { return 0 };
    let mut starts = first.rmatch_indices([' ', '/', '_']).map(|(at, _)| &first[..=at]);
    let shared = starts.find(|start| names.iter().all(|name| name.starts_with(start)));
    shared.map_or(0, |start| start.chars().count())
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
                style.mark(scene, (middle, y));
            }
            Self::Guide(pen) => scene.line(pen, &line),
            Self::LowerBound => {
                Style::ASIDE.mark_lower_bound(scene, (middle, y + Style::ARROW / 2))
            }
            Self::Blank => {}
        }
    }
}

#[cfg(test)]
#[test]
fn names_lose_their_shared_start_before_any_is_left_out() {
    use thetalab_results::{Axis, Unit};

    let mut plot =
        Plot::new(Text::default(), Axis::log("", Unit::Count), Axis::log("", Unit::Count));
    for (index, name) in ["heap", "merge", "quick"].into_iter().enumerate() {
        let name = Text::plain(format!("python3 bench.py --sort {name}"));
        plot.traces.push(super::Trace::new(name, Style::nth(index, false), Vec::new()));
    }
    let last = |room| Legend::new(&plot, room).entries.last().unwrap().1.flat();
    assert_eq!(last((700, 3 * ROW)), "python3 bench.py --sort quick");
    assert_eq!(last((700, ROW)), "…quick");
    assert_eq!(last((400, ROW)), "and 2 more");
}
