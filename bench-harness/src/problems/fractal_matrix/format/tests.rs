use proptest::prelude::*;
use thetalab_fractal_matrix::Shape;

use super::*;

const FORMATS: [Format; 3] = [Format::Market, Format::Npy, Format::Csv];
const LIMITS: Limits = Limits { bytes: 32 << 20, size_of_x: None };

fn parse_as(format: Format, bytes: impl AsRef<[u8]>) -> Result<Matrix<f64>, Failure> {
    parse(bytes.as_ref(), Some(bytes.as_ref().len() as u64), Some(format), LIMITS)
}

fn written(format: Format, matrix: &Matrix<f64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(matrix, &mut bytes).unwrap();
    bytes
}

fn matrix<const N: usize>(rows: [[f64; N]; N]) -> Result<Matrix<f64>, Failure> {
    Ok(Matrix::from_fn(Shape::Dense, N, |i, j| rows[i][j]))
}

fn market(kind: &str, body: &str) -> Result<Matrix<f64>, Failure> {
    parse_as(Format::Market, format!("%%MatrixMarket matrix {kind}\n{body}"))
}

fn npy(description: &str, order: &str, shape: &str, data: &[u8]) -> Result<Matrix<f64>, Failure> {
    let header =
        format!("{{'descr': '{description}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u32).to_le_bytes();
    parse_as(Format::Npy, [npy::MAGIC, &[2, 0], &length, header.as_bytes(), data].concat())
}

#[track_caller]
fn assert_refused(read: Result<Matrix<f64>, Failure>, code: u8, words: &str) {
    let failure = format!("{:?}", read.unwrap_err());
    assert!(failure.contains(&format!("code: {code}")) && failure.contains(words), "{failure}");
}

#[test]
fn market_layouts_and_symmetries() {
    let general = matrix([[1.0, 3.0], [2.0, 4.0]]);
    assert_eq!(market("array real general", "2 2\n1\n2\n3\n4"), general);
    assert_eq!(
        market("coordinate integer general", "2 2 5\n2 2 1\n1 2 3\n2 1 2\n1 1 1\n2 2 3\n"),
        general
    );
    assert_eq!(market("array real symmetric", "2 2\n1\n2\n4\n"), matrix([[1.0, 2.0], [2.0, 4.0]]));
    assert_eq!(
        market("coordinate pattern symmetric", "2 2 2\n1 1\n2 1\n"),
        matrix([[1.0, 1.0], [1.0, 0.0]])
    );
    let skew = matrix([[0.0, -1.0, -2.0], [1.0, 0.0, -3.0], [2.0, 3.0, 0.0]]);
    assert_eq!(market("array real skew-symmetric", "3 3\n1\n2\n3\n"), skew);
    assert_eq!(market("coordinate real skew-symmetric", "3 3 3\n2 1 1\n3 1 2\n3 2 3\n"), skew);
}

#[test]
fn a_compressed_file_is_read_within_the_memory_limit() {
    let packed = |text: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text).unwrap();
        encoder.finish().unwrap()
    };
    let read = |bytes: &[u8]| {
        unpack(bytes, Some(bytes.len() as u64), None, Limits { bytes: 1 << 20, ..LIMITS })
    };
    let expected = matrix([[1.0, 2.0], [3.0, 4.0]]);
    for format in FORMATS {
        let bytes = packed(&written(format, expected.as_ref().unwrap()));
        assert_eq!(read(&bytes), expected);
        assert_eq!(read(&bytes[..bytes.len() - 12]).unwrap_err().code, 2);
    }
    assert_refused(read(&packed(&b"0,".repeat(1 << 20))), 3, "--memory-limit");
}

#[test]
fn csv_refuses_an_integer_that_a_float_would_change() {
    for integer in ["9007199254740993", "-9 007 199 254 740 993", &"9".repeat(50)] {
        assert_refused(parse_as(Format::Csv, format!("0,0\n0,{integer}\n")), 2, "line 2");
    }
    for exact in ["9007199254740992", "9007199254740993.0", "9.007199254740993e15"] {
        assert_eq!(parse_as(Format::Csv, exact), matrix([[2f64.powi(53)]]));
    }
}

#[test]
fn market_as_people_save_it() {
    let expected = matrix([[1.5, 0.0], [-200.0, 0.0]]);
    let text = "My matrix\n%%MatrixMarket  MATRIX Coordinate Real General\n% Zoë\n\n 2 2\t2\n1 1 1,5 \n\n% more\n2\t1 -.2D+3";
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{FEFF}{text}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(parse_as(Format::Csv, bytes), expected);
    }
}

#[test]
fn market_faults_name_their_line() {
    for (body, words) in [
        ("2 2 2\n1 1 1\n", "line 3: the file ends after 1 of its 2"),
        ("2 2 1\n1 1 1\n2 1 1\n", "line 4: '2 1 1' comes after the 1 entries"),
        ("2 2 1\n\n1 3 1\n", "line 4: '3' is out of range"),
        ("2 2 1\n0 1 1\n", "line 3: '0' is out of range"),
        ("2 2 1\n1 1.5\n", "line 3: '1 1.5' must be a row, a column and a value"),
        ("2 2 1\n1 1 nan\n", "line 3: 'nan' is not a number"),
        ("2 2 1\n1 1 1,200\n", "line 3: '1,200' is ambiguous"),
        ("2 3 0\n", "line 2: '2 3 0' says that the matrix is 2 x 3"),
        ("2 2 2\n1 1 1e308\n1 1 1e308\n", "add up to more"),
        ("", "line 1: the file ends before"),
    ] {
        assert_refused(market("coordinate real general", body), 2, words);
    }
    assert_refused(market("coordinate complex general", ""), 2, "line 1: 'complex'");
    assert_refused(market("coordinate real skew-symmetric", "2 2 1\n1 1 1\n"), 2, "diagonal");
    assert_refused(market("array integer general", "1 1\n9007199254740993\n"), 2, "more digits");
    assert_refused(parse_as(Format::Market, "2 2 1\n1 1 1\n"), 2, "must start with");
}

#[test]
fn market_lines_are_counted_across_pieces() {
    let (filler, kind) = ("1 1 1\n".repeat(300_000), "coordinate real general");
    assert_eq!(market(kind, &format!("1 1 300000\n{filler}")), matrix([[300_000.0]]));
    assert_refused(market(kind, &format!("1 1 200000\n{filler}")), 2, "line 200003:");
    assert_refused(market(kind, &format!("1 1 300001\n{filler}1 1 x\n")), 2, "line 300003:");
    let endless = "1".repeat(600_000);
    assert_refused(market(kind, &format!("1 1 300001\n{filler}{endless}")), 2, "line 300003:");
}

#[test]
fn a_matrix_too_large_is_refused_at_its_header() {
    assert_refused(market("coordinate real general", "100000 100000 1\n"), 3, "memory");
    assert_refused(market("coordinate real general", "1048577 1048577 1\n"), 3, "at most 1048576");
    assert_refused(market("array real general", "4096 4096\n"), 3, "memory");
    assert_refused(market("coordinate real general", "4096 4096 16000000\n"), 3, "memory");
    assert_refused(npy("<f8", "False", "(9999999999, 9999999999)", &[]), 3, "memory");
}

#[test]
fn npy_types_and_orders() {
    let by_rows = matrix([[1.0, -2.0], [3.0, 4.0]]);
    assert_eq!(npy("|i1", "False", "(2, 2)", &[1, 254, 3, 4]), by_rows);
    assert_eq!(npy(">i2", "True", "(2L, 2L)", &[0, 1, 0, 3, 255, 254, 0, 4]), by_rows);
    assert_eq!(npy("<f2", "False", "(2, 2)", &[0, 0x3C, 0, 0xC0, 0, 0x42, 0, 0x44]), by_rows);
    assert_eq!(npy(">f4", "False", "(1, 1)", &0.25f32.to_be_bytes()), matrix([[0.25]]));
    assert_eq!(
        npy("<u8", "False", "(1, 1)", &(1u64 << 63).to_le_bytes()),
        matrix([[2f64.powi(63)]])
    );
}

#[test]
fn npy_faults() {
    assert_refused(npy("|u1", "False", "(2, 2)", &[1, 2, 3]), 2, "ends in row 2 of 2");
    assert_refused(npy("<c16", "False", "(2, 2)", &[]), 2, "<c16");
    assert_refused(npy("<f8", "False", "(4,)", &[]), 2, "two dimensions");
    assert_refused(
        npy("<f8", "False", "(1, 1)", &f64::NAN.to_le_bytes()),
        2,
        "row 1, column 1 is NaN",
    );
    assert_refused(npy("<i8", "False", "(1, 1)", &i64::MAX.to_le_bytes()), 2, "more digits");
    assert_refused(parse_as(Format::Npy, "1,2\n3,4\n"), 2, "no .npy file");
}

#[test]
fn csv_as_people_save_it() {
    let expected = matrix([[1.5, 200.0], [3.0, 400.0]]);
    for text in
        ["1.5,200\n3,400", "\u{FEFF}X\r\na;b\r\n1,5;200\r\n\r\n3;400\r\n", "1.5 2e2\n3 4e2\n"]
    {
        assert_eq!(parse_as(Format::Csv, text), expected);
    }
    assert_eq!(parse_as(Format::Csv, "1,200\n3,400\n"), matrix([[1.0, 200.0], [3.0, 400.0]]));
    assert_refused(
        parse_as(Format::Csv, "1,2,3\n4,5,6\n"),
        2,
        "line 2: the file ends after 2 rows",
    );
    assert_refused(
        parse_as(Format::Csv, "0,1\n1,2\n3,4\n"),
        2,
        "line 3: there are more than 2 rows",
    );
    assert_refused(parse_as(Format::Csv, ""), 2, "empty");
}

fn any_matrix() -> impl Strategy<Value = Matrix<f64>> {
    let shapes = [Shape::Dense, Shape::Delta, Shape::Nabla, Shape::Subset];
    (prop::sample::select(shapes.to_vec()), prop_oneof![1..5usize, 5..20usize], any::<u64>())
        .prop_map(|(shape, size, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            Matrix::from_fn(shape, size, |_, _| match rng.u8(..4) {
                0 => rng.i16(-999..999).into(),
                1 => f64::from(rng.i16(..)) / 1000.0,
                2 => rng.f64(),
                _ => Some(f64::from_bits(rng.u64(..))).filter(|v| v.is_finite()).unwrap_or(0.0),
            })
        })
}

proptest! {
    #[test]
    fn what_is_written_reads_back_exactly(matrix in any_matrix()) {
        for format in FORMATS {
            prop_assert_eq!(parse_as(format, written(format, &matrix)), Ok(matrix.clone()));
        }
    }

    #[test]
    fn damaged_files_are_refused_or_read_as_finite(
        matrix in any_matrix(),
        damage in prop::collection::vec((0..160usize, prop_oneof![any::<u8>(), b' '..=b'9']), 0..5),
        kept in 0..2000usize,
        noise in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        for format in FORMATS {
            let mut bytes = written(format, &matrix);
            let length = bytes.len();
            damage.iter().for_each(|&(at, byte)| bytes[at % length] = byte);
            for bytes in [&bytes, &bytes[..kept.min(length)], &noise] {
                prop_assert!(parse_as(format, bytes).ok().is_none_or(|read| all_finite(read.cells())));
            }
        }
    }
}
