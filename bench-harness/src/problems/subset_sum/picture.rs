//! The table of reachable sums, with the trace-back of a subset.

use thetalab_results::picture::{At, Color, Picture};
use thetalab_sheet::internal::Decimal;
use thetalab_subset_sum::internal::Overview;
use thetalab_subset_sum::{Instance, Options};

use crate::legend::{self, Key};

const MOST_ROWS: usize = 48;
const MOST_COLUMNS: usize = 96;
/// Lengths are in rows. A narrow table has square cells, and a wide one is squeezed to this.
const WIDEST: f64 = 30.0;
const MARGIN: f64 = 0.5;
const TOP: f64 = 2.4;
const LETTER: f64 = 0.55;
const LETTER_WIDTH: f64 = 0.62 * LETTER;

/// `None` if the table is too large to work out.
pub fn draw(
    instance: &Instance,
    scale: u32,
    subset: Option<&[usize]>,
    options: &Options,
) -> Option<Picture> {
    let table = Overview::new(instance, MOST_ROWS, MOST_COLUMNS, options)?;
    let amount = |units| Decimal { units, scale }.to_string();
    let items = instance.items();
    let is_pooled = table.rows.len() <= items.len();
    let row_name = |&(used, _): &(usize, _)| match used {
        0 => "no item".to_owned(),
        _ if is_pooled => format!("first {used}"),
        _ => amount(items[used - 1]),
    };
    let names: Vec<String> = table.rows.iter().map(row_name).collect();

    let columns = table.rows[0].1.len();
    let cell = (WIDEST / columns as f64).min(1.0);
    let left =
        2.0 * MARGIN + LETTER_WIDTH * names.iter().map(String::len).max().unwrap_or(0) as f64;
    let bottom = TOP + table.rows.len() as f64;
    let width = left + cell * columns as f64 + 2.0 * MARGIN;
    let caption = "The table: a cell is blue if some of the items down to its row make its column's \
        sum. The orange trace-back steps aside at each item that is taken.";
    let mut picture = Picture::new("table", caption, (width, bottom + 0.3));

    let gap = if cell == 1.0 { 0.08 } else { 0.0 };
    for (row, ((used, shares), name)) in table.rows.iter().zip(&names).enumerate() {
        let top = TOP + row as f64;
        let is_taken = !is_pooled && subset.is_some_and(|it| it.contains(&used.wrapping_sub(1)));
        let center = left - MARGIN - LETTER_WIDTH * name.len() as f64 / 2.0;
        picture.text(
            (center, top + 0.5),
            LETTER,
            if is_taken { Color::RED } else { Color::INK },
            name,
        );
        for (column, &share) in shares.iter().enumerate() {
            // Even one sum among thousands must show.
            let depth = if share > 0.0 { 0.3 + 0.7 * f64::from(share) } else { 0.0 };
            let corner = (left + cell * column as f64 + gap / 2.0, top + 0.04);
            picture.rectangle(corner, (cell - gap, 0.92), Color::PALE.toward(Color::SKY, depth));
        }
    }

    let across = |sum: i128| {
        left + cell * ((sum - table.lowest) as f64 + 0.5) / table.sums_per_column as f64
    };
    for sum in axis_sums(&table, cell, |sum| amount(sum).len()) {
        picture.text((across(sum), TOP - 0.5), LETTER, Color::INK, amount(sum));
    }
    picture.text((left + cell * columns as f64 / 2.0, TOP - 1.5), LETTER, Color::GREY, "sum");
    let outcome = match subset {
        Some(_) => (Key::Line(Color::RED), "the items taken"),
        None => (Key::Square(Color::WHITE), "no subset is a solution"),
    };
    let reached = (Key::Square(Color::SKY), "can be made");
    legend::add(&mut picture, LETTER, &[reached, outcome]);

    if let Some(subset) = subset {
        let point = |(row, &(used, _)): (usize, &(usize, _))| -> At {
            let taken = &subset[..subset.partition_point(|&index| index < used)];
            (across(taken.iter().map(|&index| items[index]).sum()), TOP + row as f64 + 0.5)
        };
        let path: Vec<At> = table.rows.iter().enumerate().map(point).collect();
        path.iter().for_each(|&center| picture.disc(center, 0.2, Color::RED));
        picture.line(path, 0.1, Color::RED);
    }
    Some(picture)
}

/// Round sums, far enough apart for their labels, none of which overhangs the table by much.
fn axis_sums(table: &Overview, cell: f64, letters: impl Fn(i128) -> usize) -> Vec<i128> {
    let sums = (table.rows[0].1.len() * table.sums_per_column) as i128;
    let (lowest, highest) = (table.lowest, table.lowest + sums - 1);
    let sums_per_row = table.sums_per_column as f64 / cell;
    let label = LETTER_WIDTH * letters(lowest).max(letters(highest)) as f64;
    let round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
    let step =
        round.into_iter().find(|&step| step as f64 >= (label + 0.3) * sums_per_row).unwrap_or(sums);
    let last = highest - ((label / 2.0 - 2.0 * MARGIN).max(0.0) * sums_per_row) as i128;
    (lowest / step..=last / step).map(|multiple| multiple * step).collect()
}
