//! Matrix Market. A file is read a few megabytes at a time, and its lines are parsed on all threads.

mod entries;
mod header;
mod pieces;

use std::io::{self, Write};

use rayon::prelude::*;
use thetalab_fractal_matrix::{Builder, Matrix, Shape};

use self::entries::{Entry, parse_piece};
pub use self::header::is_banner;
use self::header::{Header, HeaderReader, Layout, Symmetry};
use self::pieces::Pieces;
use super::source::{Source, all_finite, out_of_memory};
use super::text::{push_number, rows_per_run, write_in_runs};
use crate::failure::Failure;

pub fn read(mut source: Source) -> Result<Matrix<f64>, Failure> {
    if !pieces::can_be_cut(source.start) {
        let text = thetalab_sheet::decode(&source.read_all()?)?.into_owned();
        return read(Source { reader: &mut text.as_bytes(), start: &[], ..source });
    }
    let mut pieces = Pieces::default();
    let (header, mut line, rest) = read_header(&mut source, &mut pieces)?;
    source.check_announced_size((header.size as u128).pow(2).min(header.entries.into()))?;
    let mut filler = Filler::new(source.limits.builder(header.size)?, header);

    let mut wanted = header.entries;
    let mut batch = vec![rest.into_bytes()];
    let mut buffers = vec![Vec::new(); 4 * rayon::current_num_threads()];
    while !batch.is_empty() {
        let parse = |(piece, buffer): (&Vec<u8>, &mut Vec<Entry>)| {
            // A local, since the lengths of neighbouring vectors share a cache line.
            let mut entries = std::mem::take(buffer);
            let lines = parse_piece(piece, header, wanted, &mut entries);
            *buffer = entries;
            lines
        };
        let parsed: Vec<_> = batch.par_iter().zip(&mut buffers).map(parse).collect();
        for ((piece, entries), lines) in batch.iter().zip(&mut buffers).zip(parsed) {
            // Only now is it known how many entries this piece may have.
            let fits = lines.ok().filter(|_| entries.len() as u64 <= wanted);
            let lines = fits.map_or_else(|| parse_piece(piece, header, wanted, entries), Ok);
            let lines = lines.map_err(|error| after_line(line, error))?;
            filler.add(entries).map_err(out_of_memory)?;
            wanted -= entries.len() as u64;
            line += lines;
        }
        pieces.refill(source.reader, &mut batch, buffers.len(), line)?;
    }
    if wanted > 0 {
        return Err(Failure::input(format!(
            "line {line}: the file ends after {} of its {} entries; it was cut short, or its size \
             line is wrong",
            header.entries - wanted,
            header.entries
        )));
    }
    let matrix = filler.finish();
    if header.layout == Layout::Coordinate && !all_finite(matrix.cells()) {
        return Err(Failure::input("repeated entries add up to more than a 64-bit float holds"));
    }
    Ok(matrix)
}

/// The header, the number of its last line, and what follows it in the same piece.
fn read_header(
    source: &mut Source,
    pieces: &mut Pieces,
) -> Result<(Header, usize, String), Failure> {
    let (mut reader, mut line, mut batch) = (HeaderReader::new(source.limits), 0, Vec::new());
    loop {
        pieces.refill(source.reader, &mut batch, 1, line)?;
        let Some(piece) = batch.first() else {
            return Err(Failure::input(format!("line {}: {}", line.max(1), reader.missing())));
        };
        let text = thetalab_sheet::decode(piece)?;
        let mut lines = text.split_inclusive('\n');
        while let Some(next) = lines.next() {
            if let Some(header) = reader.feed(next).map_err(|error| after_line(line, error))? {
                return Ok((header, line + 1, lines.collect()));
            }
            line += 1;
        }
    }
}

/// Places an error whose line counts from after `line`, or that is on the very next.
fn after_line(line: usize, mut error: thetalab_sheet::Error) -> Failure {
    error.line = Some(line + error.line.unwrap_or(1));
    error.into()
}

/// Puts entries where the layout and the symmetry say that they belong.
struct Filler {
    builder: Builder<f64>,
    header: Header,
    /// The row and column of an array's next value.
    next: (usize, usize),
}

impl Filler {
    fn new(builder: Builder<f64>, header: Header) -> Self {
        Self { builder, header, next: (header.symmetry.first_row(0), 0) }
    }

    fn add(&mut self, entries: &[Entry]) -> Result<(), thetalab_fractal_matrix::Error> {
        let Header { layout, symmetry, size, .. } = self.header;
        let placed = entries.iter().map(|&Entry { row, column, value }| match layout {
            Layout::Coordinate => (row as usize, column as usize, value),
            // An array comes column by column, so its transpose is what fills in order.
            Layout::Array => {
                let (row, column) = self.next;
                let next_column = (symmetry.first_row(column + 1), column + 1);
                self.next = if row + 1 < size { (row + 1, column) } else { next_column };
                (column, row, value)
            }
        });
        let with_mirror_image = |(i, j, value): (usize, usize, f64)| {
            let image = if symmetry == Symmetry::Skew { -value } else { value };
            std::iter::once((i, j, value)).chain((i != j).then_some((j, i, image)))
        };
        match symmetry {
            Symmetry::General => self.builder.add_all(placed),
            _ => self.builder.add_all(placed.flat_map(with_mirror_image)),
        }
    }

    fn finish(mut self) -> Matrix<f64> {
        if self.header.layout == Layout::Array {
            self.builder.transpose();
        }
        self.builder.finish()
    }
}

/// A dense matrix is written as an array, and a packed one as the coordinates of its entries.
pub fn write(matrix: &Matrix<f64>, out: &mut dyn Write) -> io::Result<()> {
    if matrix.shape() == Shape::Dense {
        return write_array(matrix, out);
    }
    let size = matrix.size();
    let entries = matrix.cells().iter().filter(|&&value| value != 0.0).count();
    writeln!(out, "%%MatrixMarket matrix coordinate real general\n{size} {size} {entries}")?;
    let labels = Vec::from_iter((1..=size).map(Label::new));
    write_in_runs(out, size, rows_per_run(matrix.cells().len() / size), |rows, text| {
        for row in rows {
            for (column, value) in matrix.row(row) {
                if value != 0.0 {
                    labels[row].push_to(text);
                    labels[column].push_to(text);
                    push_number(text, value, b'\n');
                }
            }
        }
    })
}

/// The number of a row or a column as text, with a space after it.
struct Label {
    padded: [u8; 8],
    padding: usize,
}

impl Label {
    fn new(number: usize) -> Self {
        let mut padded = [0; _];
        let mut rest = &mut padded[..];
        write!(rest, "{number} ").expect("a matrix's size has at most seven digits");
        Self { padding: rest.len(), padded }
    }

    /// A copy of a fixed length is one instruction, and any other is a call.
    #[inline]
    fn push_to(&self, text: &mut Vec<u8>) {
        text.extend_from_slice(&self.padded);
        text.truncate(text.len() - self.padding);
    }
}

fn write_array(matrix: &Matrix<f64>, out: &mut dyn Write) -> io::Result<()> {
    /// Columns are gathered this many at a time, so that each cache line is fetched once.
    const COLUMNS: usize = 8;
    let size = matrix.size();
    writeln!(out, "%%MatrixMarket matrix array real general\n{size} {size}")?;
    write_in_runs(out, size, COLUMNS, |columns, text| {
        let mut gathered = Vec::with_capacity(size * columns.len());
        matrix.cells().chunks(size).for_each(|row| gathered.extend(&row[columns.clone()]));
        for column in 0..columns.len() {
            let values = gathered[column..].iter().step_by(columns.len());
            values.for_each(|&value| push_number(text, value, b'\n'));
        }
    })
}
