//! Turns a cost per item, or a total of many iterations, into the cost of one run.

use thetalab_sheet::DecimalMark;

use super::body::{Body, Record};
use super::columns::{Layout, Values};
use super::per_item::{Divisor, Items};
use crate::{Error, typed};

/// What one column's values must be multiplied by.
pub(crate) struct WholeCost<'t, 'a> {
    body: &'t Body<'a>,
    layout: &'t Layout,
    values: &'t Values,
    /// That of the sizes, since items and iterations are whole numbers too.
    mark: DecimalMark,
    in_header: Option<Divisor>,
    /// The unit in the last row, and what it says. Most columns have only one.
    last_unit: &'a str,
    in_unit: Option<Divisor>,
    /// The column of items, once a value has been multiplied by it.
    pub multiplier: Option<usize>,
}

impl<'t, 'a> WholeCost<'t, 'a> {
    pub(crate) fn new(
        body: &'t Body<'a>,
        layout: &'t Layout,
        values: &'t Values,
        mark: DecimalMark,
    ) -> Self {
        let in_title = body.is_per_item.then_some(Divisor::Items(Items::SIZE));
        let in_header = Divisor::parse(&body.names[values.column], body).or(in_title);
        Self {
            body,
            layout,
            values,
            mark,
            in_header,
            last_unit: "",
            in_unit: None,
            multiplier: None,
        }
    }

    /// The cost of one run, given the row's `value` and its `size`.
    pub(crate) fn of(&mut self, row: &Record<'a>, mut value: f64, size: f64) -> Result<f64, Error> {
        let (column, size_column) = (self.values.column, self.layout.sizes[0].column);
        let unit = row.written_unit(column, self.layout.unit);
        if unit != self.last_unit {
            (self.last_unit, self.in_unit) = (unit, Divisor::parse(unit, self.body));
        }
        if let Some(Divisor::Items(items)) = self.in_unit.or(self.in_header) {
            let count = match items.column {
                None if self.layout.sizes.len() > 1 => {
                    return Err(Error::UnclearDivisor { value: self.body.describe(column) });
                }
                Some(other) if other != size_column => typed::size(row.cell(other), self.mark)?,
                _ => size,
            };
            value *= count / items.batch;
            self.multiplier = items.column.or(Some(size_column));
        }
        if let Some(counter) = self.values.iterations {
            value /= typed::size(row.cell(counter), self.mark)?;
        }
        let complaint = "gives no finite cost with the items or iterations in its row";
        if value.is_finite() { Ok(value) } else { Err(row.cell(column).error(complaint).into()) }
    }
}
