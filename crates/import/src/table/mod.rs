//! Tables of sizes and values: long or wide, with a header or without, one or several.

mod across;
mod body;
mod columns;
mod groups;
mod iterations;
mod labelled;
mod line;
mod lookup;
mod marks;
mod per_item;
mod profile;
mod series;
mod size;
mod split;
#[cfg(test)]
mod tests;
mod titles;
mod totals;
mod values;
mod whole_cost;

use thetalab_sheet::Sheet;

use crate::typed::{self, is_gap};
use crate::units::{TIME_WORDS, Unit};
use crate::words::{is_among, words};
use crate::{Data, Error, Measure, NamedSeries, Options};
use body::{Body, KEEP_FEWER, Section, Tables};
use columns::{Layout, Values};
use marks::Marks;
use series::{Gathered, Sample};
use values::CommonUnit;
use whole_cost::WholeCost;

const MAX_BYTES: usize = 16 << 20;
/// The columns are told for this many tables that differ in them.
const MOST_NOTICES: usize = 12;

pub(crate) fn read(text: &str, options: &Options) -> Result<Data, Error> {
    Error::check_limit(text.len(), MAX_BYTES, "bytes of table", KEEP_FEWER)?;
    let sheet = Sheet::new(text);
    let Tables { bodies, sections, notices } = match labelled::is_labelled(text) {
        true => labelled::tables(text)?,
        false => split::tables(text, sheet, options)?,
    };
    let layouts = bodies.iter().map(|body| Layout::new(body, options));
    let layouts = layouts.collect::<Result<Vec<_>, _>>()?;
    let mut reader = Reader {
        sections: &sections,
        has_titles: sections.iter().any(|section| section.title != sections[0].title),
        gathered: Gathered::default(),
        unit: CommonUnit::default(),
        gaps: 0,
        multiplier: None,
    };
    for (body, layout) in bodies.iter().zip(&layouts) {
        reader.read(body, layout, Marks::new(sheet, body))?;
    }

    let (body, layout) = (&bodies[0], &layouts[0]);
    let Some(least) = reader.gathered.least() else {
        let titles = layout.values.iter().map(|values| body.names[values.column].clone());
        return Err(Error::NoValues(titles.collect()));
    };
    let label = |place: usize| {
        let size = layout.sizes.get(place)?;
        let name = Some(&*body.names[size.column]).filter(|it| it.contains(char::is_alphabetic));
        Some(size.transform.describe(name.unwrap_or(["n", "m"][place])))
    };
    let mut data = Data::new("a table", label(0).unwrap_or_default(), Measure::Seconds);
    data.second_size_label = label(1);
    data.measure = reader.unit.measure(layout.label(), options.counts, least);
    for notice in layouts.iter().flat_map(|layout| &layout.notices) {
        if data.notices.len() < MOST_NOTICES && !data.notices.contains(notice) {
            data.notices.push(notice.clone());
        }
    }
    data.notices.extend(notices.into_iter().chain(reader.unit.notices()));
    data.notices.extend(reader.multiplier.map(|column| {
        format!("The values are costs per item, so each is multiplied by {column}.")
    }));
    if reader.gaps > 0 {
        data.notices.push(format!("Empty cells among the values are left out: {}.", reader.gaps));
    }
    reader.gathered.add_to(&mut data, &sections, layout.sizes.len())?;
    if matches!(data.measure, Measure::Other(_)) && data.series.iter().all(falls) {
        let notice =
            "The values fall as the size grows. If they are rates, head them like 'ops/s'.";
        data.notices.push(notice.to_owned());
    }
    Ok(data)
}

/// Whether the value at the largest size is under half of that at the smallest.
fn falls(series: &NamedSeries) -> bool {
    let samples = || series.samples.iter();
    let by_size = |a: &&(f64, f64), b: &&(f64, f64)| a.0.total_cmp(&b.0);
    let ends = samples().min_by(by_size).zip(samples().max_by(by_size));
    ends.is_some_and(|(smallest, largest)| 2.0 * largest.1 < smallest.1)
}

struct Reader<'s> {
    sections: &'s [Section],
    /// Whether titles tell tables apart.
    has_titles: bool,
    gathered: Gathered,
    unit: CommonUnit,
    gaps: usize,
    /// The column by which costs per item were multiplied, as a message calls it.
    multiplier: Option<String>,
}

impl Reader<'_> {
    fn read<'a>(
        &mut self,
        body: &Body<'a>,
        layout: &Layout,
        mut marks: Marks<'a>,
    ) -> Result<(), Error> {
        let size_marks =
            Vec::from_iter(layout.sizes.iter().map(|it| marks.of_sizes(body.filled(it.column))));
        for values @ Values { column, title, .. } in &layout.values {
            let mark = marks.of_values(body.filled(*column))?;
            let header = &body.names[*column];
            let is_time = words(header).iter().any(|word| is_among(word, TIME_WORDS));
            let shared = body.unit.filter(|unit| !is_time || !matches!(unit, Unit::Rate(..)));
            let column_unit = Unit::in_header(header).1.or(shared);
            let mut whole_cost = WholeCost::new(body, layout, values, size_marks[0]);
            for row in &body.rows {
                let cell = row.cell(*column);
                if is_gap(cell) {
                    self.gaps += 1;
                    continue;
                }
                let mut sizes = [0.0; 2];
                for ((size, it), &mark) in sizes.iter_mut().zip(&layout.sizes).zip(&size_marks) {
                    *size = it.transform.apply(typed::size(row.cell(it.column), mark)?);
                }
                let row_unit = layout.unit.map_or("", |column| row.cell(column).text());
                let value = self.unit.read(cell, mark, (row_unit, column_unit), sizes[0])?;
                let value = whole_cost.of(row, value, sizes[0])?;
                let table = if self.has_titles { &*self.sections[row.section].title } else { "" };
                let name = layout.series_name(body, row, table, title);
                self.gathered.add(name, Sample { sizes, value, section: row.section })?;
            }
            if let Some(items) = whole_cost.multiplier {
                self.multiplier = Some(body.describe(items));
            }
        }
        Ok(())
    }
}
