//! Brings a table's values to one unit.

use std::mem::discriminant;

use thetalab_sheet::{Cell, DecimalMark, Error};

use crate::Measure;
use crate::units::Unit;

/// No process is resident in fewer bytes, so smaller figures come from an allocator and are exact.
const SMALLEST_PROCESS: f64 = 512.0 * 1024.0;

/// The unit of the first value read, which all others must be convertible to.
#[derive(Default)]
pub struct CommonUnit {
    /// The unit if it is a known one, and how it was written.
    first: Option<(Option<Unit>, String)>,
}

impl CommonUnit {
    /// The value in seconds or bytes if it has a unit: its own, its row's or else its column's.
    pub fn read(
        &mut self,
        cell: Cell,
        mark: DecimalMark,
        row_unit: Option<&str>,
        header: &str,
    ) -> Result<f64, Error> {
        let (number, own) = cell.quantity(mark)?;
        let written = if own.is_empty() { row_unit.unwrap_or_default() } else { own };
        let unit =
            if written.is_empty() { Unit::in_header(header).1 } else { Unit::parse(written) };
        if is_rate(written) || is_rate(header) {
            return Err(
                cell.error("is a rate, which falls as the cost grows; give the time of one run")
            );
        }
        let (first, first_written) = self.first.get_or_insert_with(|| (unit, written.to_owned()));
        let convertible = match (&unit, &*first) {
            (Some(unit), Some(first)) => discriminant(unit) == discriminant(first),
            (None, None) => {
                written == first_written && !written.contains(|c: char| c.is_ascii_digit())
            }
            _ => false,
        };
        if !convertible {
            return Err(cell.error(
                "is not a number in a unit that converts to the other values'; \
                 correct it, or choose one column with --value",
            ));
        }
        Ok(number * unit.map_or(1.0, Unit::factor))
    }

    /// What the values are, given their column's `label` and the `least` of them.
    pub fn measure(&self, label: &str, counts: bool, least: f64) -> Measure {
        match self.first.as_ref().and_then(|first| first.0) {
            Some(Unit::Bytes(_)) if counts || least < SMALLEST_PROCESS => {
                Measure::Counts("bytes".into())
            }
            Some(Unit::Bytes(_)) => Measure::Memory,
            _ if counts => Measure::Counts(label.to_owned()),
            Some(Unit::Seconds(_)) => Measure::Seconds,
            None => Measure::Other(label.to_owned()),
        }
    }
}

fn is_rate(text: &str) -> bool {
    let text = text.to_lowercase().replace('_', " ");
    let text = text.trim_end_matches([')', ']']);
    // `time/s` is a time in seconds.
    let divides_time = ["time/", "t/", "elapsed/", "duration/"]
        .iter()
        .any(|start| text.replace(' ', "").starts_with(start));
    text.contains("throughput")
        || !divides_time
            && ["/s", "/sec", "/ms", "per second", "per sec"].iter().any(|end| text.ends_with(end))
}
