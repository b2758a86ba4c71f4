//! Brings a table's values to one unit of cost.

use std::mem::discriminant;

use thetalab_sheet::{Cell, DecimalMark, Error};

use crate::Measure;
use crate::typed::value;
use crate::units::{Counted, Unit};

/// No process is resident in fewer bytes, so smaller figures come from an allocator and are exact.
const SMALLEST_PROCESS: f64 = 512.0 * 1024.0;

/// The unit of the first value read, which all others must be convertible to.
#[derive(Default)]
pub(crate) struct CommonUnit {
    /// The unit if it is a known one, and how it was written.
    first: Option<(Option<Unit>, String)>,
    rates: Vec<Counted>,
    /// Whether a time is written as the shell's `time` writes it.
    is_from_shell: bool,
}

impl CommonUnit {
    /// The value in seconds or bytes if it has a unit: its own, its row's or else its column's.
    pub(crate) fn read(
        &mut self,
        cell: Cell,
        mark: DecimalMark,
        (row_unit, column_unit): (&str, Option<Unit>),
        size: f64,
    ) -> Result<f64, Error> {
        let (mut number, own) = value(cell, mark)?;
        self.is_from_shell |= own == "s" && cell.text().starts_with("0m") && cell.text() != "0ms";
        let written = if own.is_empty() { row_unit } else { own };
        let mut unit = if written.is_empty() { column_unit } else { Unit::parse(written) };
        match unit {
            Some(Unit::Seconds(factor) | Unit::Bytes(factor)) => number *= factor,
            Some(Unit::Rate(per_second, counted)) if number > 0.0 => {
                let work = if counted == Counted::Input { size } else { 1.0 };
                (number, unit) = (work / (number * per_second), Some(Unit::Seconds(1.0)));
                self.rates.extend((!self.rates.contains(&counted)).then_some(counted));
            }
            Some(Unit::Rate(..)) => return Err(cell.error("is a rate, and must be above zero")),
            Some(Unit::Unclear) => {
                return Err(cell.error(
                    "may be a time or a rate; write its header like 'heap (ms)' or 'heap (ops/ms)'",
                ));
            }
            None => {}
        }
        let (first, first_written) = self.first.get_or_insert_with(|| (unit, written.to_owned()));
        let convertible = match (&unit, &*first) {
            (Some(unit), Some(first)) => discriminant(unit) == discriminant(first),
            (None, None) => {
                written == first_written && !written.contains(|c: char| c.is_ascii_digit())
            }
            _ => false,
        };
        if !convertible || !number.is_finite() {
            return Err(cell.error(
                "is not a number in a unit that converts to the other values'; \
                 correct it, or choose one column with --value",
            ));
        }
        Ok(number)
    }

    /// What the values are, given their column's `label` and the `least` of them.
    pub(crate) fn measure(&self, label: &str, counts: bool, least: f64) -> Measure {
        match self.first.as_ref().and_then(|first| first.0) {
            Some(Unit::Bytes(_)) if counts || least < SMALLEST_PROCESS => {
                Measure::Counts("bytes".into())
            }
            Some(Unit::Bytes(_)) => Measure::Memory,
            _ if counts && self.rates.is_empty() => Measure::Counts(label.to_owned()),
            Some(_) if self.is_from_shell => Measure::ProcessSeconds,
            Some(_) => Measure::Seconds,
            None => Measure::Other(label.to_owned()),
        }
    }

    pub(crate) fn notices(&self) -> impl Iterator<Item = String> {
        self.rates.iter().map(|counted| match counted {
            Counted::Runs => "The values are rates, so the cost is taken as 1 / rate.".into(),
            Counted::Input => {
                "The values are rates of bytes or items, so the cost is taken as size / rate."
                    .into()
            }
        })
    }
}
