//! Writing many numbers as text, on all threads.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;
use thetalab_fractal_matrix::Matrix;

/// Floats below this size hold every whole number.
pub const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Writes `0..count` in order, having `format` turn runs of `step` into bytes side by side.
pub fn write_in_runs(
    out: &mut dyn Write,
    count: usize,
    step: usize,
    format: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let mut buffers = vec![Vec::new(); 4 * rayon::current_num_threads()];
    for first in (0..count).step_by(step * buffers.len()) {
        buffers.par_iter_mut().enumerate().for_each(|(run, buffer)| {
            // A local, since the lengths of neighbouring vectors share a cache line.
            let mut bytes = std::mem::take(buffer);
            let start = count.min(first + run * step);
            bytes.clear();
            format(start..count.min(start + step), &mut bytes);
            *buffer = bytes;
        });
        buffers.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    Ok(())
}

/// How many rows of that many values make a run that is worth a task.
pub fn rows_per_run(values_per_row: usize) -> usize {
    (1usize << 14).div_ceil(values_per_row.max(1))
}

/// The shortest text that reads back as the same float, then `end`.
#[inline]
pub fn push_number(text: &mut Vec<u8>, value: f64, end: u8) {
    let whole = value as i64;
    if whole as f64 == value && value.abs() < EXACT_BELOW {
        text.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes());
    } else {
        text.extend_from_slice(zmij::Buffer::new().format(value).as_bytes());
    }
    text.push(end);
}

/// A small matrix in columns, for a terminal.
pub fn aligned(matrix: &Matrix<f64>) -> String {
    let cell = |row, column| {
        let mut text = Vec::new();
        push_number(&mut text, matrix.get(row, column), b' ');
        String::from_utf8_lossy(&text).trim_end().to_owned()
    };
    let row = |row| Vec::from_iter((0..matrix.size()).map(|column| cell(row, column)));
    crate::console::table((0..matrix.size()).map(row), comfy_table::CellAlignment::Right)
}
