//! A matrix as rows of numbers. Any table is read; commas and no header are written.

use std::io::{self, Write};

use rayon::prelude::*;
use thetalab_fractal_matrix::Matrix;
use thetalab_sheet::{Cell, DecimalMark, Row, Sheet};

use super::source::{Limits, NOT_EXACT, out_of_memory};
use super::text::{EXACT_BELOW, push_number, rows_per_run, write_in_runs};
use crate::console;
use crate::failure::Failure;

pub fn read(bytes: &[u8], limits: Limits) -> Result<Matrix<f64>, Failure> {
    let text = thetalab_sheet::decode(bytes)?;
    let grid = Sheet::new(&text).grid(Cell::is_number)?;
    let (mark, width) = (grid.decimal_mark()?, grid.width() as u64);
    grid.skipped().into_iter().for_each(console::note);
    let mut rows = grid.rows().peekable();
    let mut line = rows.peek().and_then(|row| row.as_ref().ok()).map_or(1, Row::line);
    let at = |line, complaint| Failure::input(format!("line {line}: {complaint}"));
    let size = limits.size(width, width).map_err(|complaint| at(line, complaint))?;
    let mut builder = limits.builder(size)?;

    let batch_rows = rows_per_run(size) * 4 * rayon::current_num_threads();
    let mut filled = 0;
    while rows.peek().is_some() {
        let batch: Vec<_> = rows.by_ref().take(batch_rows).collect();
        let parsed: Vec<_> = batch.into_par_iter().map(|row| numbers(&row?, mark)).collect();
        for row in parsed {
            let values;
            (line, values) = row?;
            if filled == size {
                let advice = "a matrix must be square, with no row of column numbers above it";
                return Err(at(
                    line,
                    format!("there are more than {size} rows of {size}; {advice}"),
                ));
            }
            builder.add_row(filled, &values).map_err(out_of_memory)?;
            filled += 1;
        }
    }
    if filled < size {
        let advice = "a matrix must be square, so look for missing rows or a column of row numbers";
        return Err(at(line, format!("the file ends after {filled} rows of {size}; {advice}")));
    }
    Ok(builder.finish())
}

fn numbers(row: &Row, mark: DecimalMark) -> Result<(usize, Vec<f64>), thetalab_sheet::Error> {
    let mut values = Vec::with_capacity(row.width());
    for cell in row.cells() {
        let value = cell.float(mark)?;
        if value.abs() >= EXACT_BELOW && is_rounded_integer(cell, mark, value) {
            return Err(cell.error(NOT_EXACT));
        }
        values.push(value);
    }
    Ok((row.line(), values))
}

/// A decimal mark or an exponent says that a float is meant.
#[cold]
fn is_rounded_integer(cell: Cell, mark: DecimalMark, value: f64) -> bool {
    let point = if mark == DecimalMark::Point { '.' } else { ',' };
    let digits = || String::from_iter(cell.text().chars().filter(char::is_ascii_digit));
    !cell.text().contains([point, 'e', 'E'])
        && digits().trim_start_matches('0') != format!("{:.0}", value.abs())
}

pub fn write(matrix: &Matrix<f64>, out: &mut dyn Write) -> io::Result<()> {
    let size = matrix.size();
    write_in_runs(out, size, rows_per_run(size), |rows, text| {
        for row in rows {
            let mut next = 0;
            for (column, value) in matrix.row(row) {
                (next..column).for_each(|_| text.extend_from_slice(b"0,"));
                push_number(text, value, b',');
                next = column + 1;
            }
            (next..size).for_each(|_| text.extend_from_slice(b"0,"));
            text.pop();
            text.push(b'\n');
        }
    })
}
