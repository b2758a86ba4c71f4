//! NumPy's `.npy`, versions 1 to 3: a short header in Python's syntax, then the raw values.
//!
//! The header is picked apart here and not by a library, because it must be refused in constant
//! time and memory whatever it announces.

use std::io::{self, Read, Write};

use thetalab_fractal_matrix::{Matrix, Shape};

use super::source::{NOT_EXACT, Source, all_finite, exact_float, out_of_memory};
use super::text::rows_per_run;
use crate::failure::Failure;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// The values start at a multiple of this.
const ALIGNMENT: usize = 64;
/// A matrix's header is about a hundred bytes long. Only those of record types approach this.
const LONGEST_HEADER: u32 = 1 << 16;

pub fn read(source: Source) -> Result<Matrix<f64>, Failure> {
    let Header { element, by_columns, rows, columns } = Header::read(source.reader)?;
    let size = source.limits.size(rows, columns).map_err(Failure::input)?;
    source.check_announced_size(u128::from(rows) * u128::from(columns))?;
    let mut builder = source.limits.builder(size)?;
    let (line, other) = if by_columns { ("column", "row") } else { ("row", "column") };

    let line_bytes = size * element.bytes;
    let (mut bytes, mut values) = (Vec::new(), vec![0.0; size]);
    for first in (0..size).step_by(rows_per_run(size)) {
        let wanted = rows_per_run(size).min(size - first) * line_bytes;
        bytes.clear();
        bytes.reserve_exact(wanted);
        if source.reader.take(wanted as u64).read_to_end(&mut bytes)? < wanted {
            return Err(Failure::input(format!(
                "the file ends in {line} {} of {size}; it was cut short, so save it again",
                first + bytes.len() / line_bytes + 1
            )));
        }
        if element.is_big_endian {
            bytes.chunks_exact_mut(element.bytes).for_each(<[u8]>::reverse);
        }
        for (index, bytes) in (first..).zip(bytes.chunks_exact(line_bytes)) {
            (element.convert)(bytes, &mut values);
            if !all_finite(&values) {
                let at = values.iter().take_while(|value| value.is_finite()).count();
                let complaint = match element.is_float {
                    true => format!("is {}; every cell must be finite", values[at]),
                    false => NOT_EXACT.into(),
                };
                let place = format!("{line} {}, {other} {}", index + 1, at + 1);
                return Err(Failure::input(format!("the value in {place} {complaint}")));
            }
            builder.add_row(index, &values).map_err(out_of_memory)?;
        }
    }
    if by_columns {
        builder.transpose();
    }
    Ok(builder.finish())
}

struct Header {
    element: Element,
    by_columns: bool,
    rows: u64,
    columns: u64,
}

impl Header {
    fn read(reader: &mut dyn Read) -> Result<Self, Failure> {
        let damaged =
            || Failure::input("this is no .npy file, or is damaged; write it with numpy.save");
        let mut next = |count: u32| {
            let mut bytes = Vec::new();
            let whole = reader.take(count.into()).read_to_end(&mut bytes)? == count as usize;
            if whole { Ok(bytes) } else { Err(damaged()) }
        };
        let length_bytes = match next(8)?.strip_prefix(MAGIC) {
            Some([1, _]) => 2,
            Some([2 | 3, _]) => 4,
            _ => return Err(damaged()),
        };
        let length = next(length_bytes)?.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte));
        let mut text = next(length.min(LONGEST_HEADER))?;
        text.retain(u8::is_ascii_graphic);
        let text = String::from_utf8_lossy(&text).replace('"', "'");
        let between = |start: &str, end: &[char]| {
            let value = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
            value.map(|(value, _)| value).filter(|_| length <= LONGEST_HEADER).ok_or_else(damaged)
        };

        let description = between("'descr':", &[',', '}'])?.trim_matches('\'');
        let element = Element::described_by(description).ok_or_else(|| {
            Failure::input(format!(
                "its type '{description:.20}' is no float, integer or bool; use .astype(float)"
            ))
        })?;
        let by_columns = match between("'fortran_order':", &[',', '}'])? {
            "True" => true,
            "False" => false,
            _ => return Err(damaged()),
        };
        let shape = between("'shape':(", &[')'])?;
        // Python 2 wrote long integers with an L.
        let sides = shape.split_terminator(',').map(|side| side.trim_end_matches('L').parse());
        match sides.collect::<Result<Vec<u64>, _>>().map_err(|_| damaged())?[..] {
            [rows, columns] => Ok(Self { element, by_columns, rows, columns }),
            _ => Err(Failure::input(format!(
                "its shape is ({shape:.40}), and a matrix has two dimensions; use .reshape(n, n)"
            ))),
        }
    }
}

/// The type of an array's values.
struct Element {
    bytes: usize,
    is_float: bool,
    is_big_endian: bool,
    /// From little-endian bytes. An integer that no float holds becomes NaN.
    convert: fn(&[u8], &mut [f64]),
}

/// The value of an IEEE 754 half-precision number: a sign, 5 bits of exponent and 10 of fraction.
fn half_float(bits: u16) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 0x1f, bits & 0x3ff);
    let steps = match (exponent, fraction) {
        (0, _) => f64::from(fraction),
        (0x1f, 0) => f64::INFINITY,
        (0x1f, _) => f64::NAN,
        _ => f64::from(0x400 | fraction) * f64::from(1 << (exponent - 1)),
    };
    // The smallest step between two such numbers is 2^-24.
    let magnitude = steps / f64::from(1 << 24);
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

impl Element {
    /// From a description such as `<f8`.
    fn described_by(description: &str) -> Option<Self> {
        fn each<const N: usize>(bytes: &[u8], values: &mut [f64], read: impl Fn([u8; N]) -> f64) {
            values.iter_mut().zip(bytes.as_chunks().0).for_each(|(to, &from)| *to = read(from));
        }
        fn wide(whole: impl Into<i128>) -> f64 {
            let whole = whole.into();
            // Converting 128 bits is slow, and few values need it.
            i32::try_from(whole).map_or_else(|_| exact_float(whole).unwrap_or(f64::NAN), f64::from)
        }
        let code = description.trim_start_matches(['<', '>', '|', '=']);
        let convert: fn(&[u8], &mut [f64]) = match code {
            "f8" => |from, to| each(from, to, f64::from_le_bytes),
            "f4" => |from, to| each(from, to, |bytes| f32::from_le_bytes(bytes).into()),
            "f2" => |from, to| each(from, to, |bytes| half_float(u16::from_le_bytes(bytes))),
            "i8" => |from, to| each(from, to, |bytes| wide(i64::from_le_bytes(bytes))),
            "i4" => |from, to| each(from, to, |bytes| i32::from_le_bytes(bytes).into()),
            "i2" => |from, to| each(from, to, |bytes| i16::from_le_bytes(bytes).into()),
            "i1" => |from, to| each(from, to, |bytes| i8::from_le_bytes(bytes).into()),
            "u8" => |from, to| each(from, to, |bytes| wide(u64::from_le_bytes(bytes))),
            "u4" => |from, to| each(from, to, |bytes| u32::from_le_bytes(bytes).into()),
            "u2" => |from, to| each(from, to, |bytes| u16::from_le_bytes(bytes).into()),
            "u1" | "b1" => |from, to| each(from, to, |[byte]| byte.into()),
            _ => return None,
        };
        Some(Self {
            bytes: code[1..].parse().ok()?,
            is_float: code.starts_with('f'),
            is_big_endian: description.starts_with('>'),
            convert,
        })
    }
}

pub fn write(matrix: &Matrix<f64>, out: &mut dyn Write) -> io::Result<()> {
    let size = matrix.size();
    let order = if cfg!(target_endian = "little") { '<' } else { '>' };
    let header =
        format!("{{'descr': '{order}f8', 'fortran_order': False, 'shape': ({size}, {size}), }}");
    let before = MAGIC.len() + 4;
    let length = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before;
    out.write_all(&[MAGIC, &[1, 0], &(length as u16).to_le_bytes()].concat())?;
    writeln!(out, "{header:0$}", length - 1)?;
    if matrix.shape() == Shape::Dense {
        return out.write_all(bytemuck::cast_slice(matrix.cells()));
    }
    let mut values = vec![0.0; size];
    (0..size).try_for_each(|row| {
        values.fill(0.0);
        matrix.row(row).for_each(|(column, value)| values[column] = value);
        out.write_all(bytemuck::cast_slice(&values))
    })
}

#[cfg(test)]
mod tests {
    use super::half_float;

    #[test]
    fn reads_every_kind_of_half_float() {
        let known = [
            (0x0000, 0.0),
            (0x0001, 1.0 / 16_777_216.0),
            (0x03ff, 1023.0 / 16_777_216.0),
            (0x0400, 1.0 / 16_384.0),
            (0x3555, 0.333_251_953_125),
            (0x3c00, 1.0),
            (0x7bff, 65_504.0),
            (0x7c00, f64::INFINITY),
        ];
        for (bits, value) in known {
            assert_eq!(half_float(bits).to_bits(), f64::to_bits(value));
            assert_eq!(half_float(0x8000 | bits).to_bits(), f64::to_bits(-value));
        }
        assert!(half_float(0x7c01).is_nan());
    }
}
