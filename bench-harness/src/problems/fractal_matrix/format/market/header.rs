//! The banner and the size line.

use thetalab_sheet::{Cell, DecimalMark, Error};

use super::super::source::Limits;

const EXAMPLE: &str = "%%MatrixMarket matrix coordinate real general";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A row, a column and a value on each line.
    Coordinate,
    /// Values alone, column by column.
    Array,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Real,
    Integer,
    /// No values: every entry is 1.
    Pattern,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    General,
    Symmetric,
    Skew,
}

impl Symmetry {
    /// The first row that an array lists in this column.
    pub fn first_row(self, column: usize) -> usize {
        match self {
            Self::General => 0,
            Self::Symmetric => column,
            Self::Skew => column + 1,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Header {
    pub layout: Layout,
    pub field: Field,
    pub symmetry: Symmetry,
    pub size: usize,
    /// How many lines of data follow.
    pub entries: u64,
}

/// Takes lines until it has seen a whole header.
pub struct HeaderReader {
    limits: Limits,
    banner: Option<(Layout, Field, Symmetry)>,
}

impl HeaderReader {
    pub fn new(limits: Limits) -> Self {
        Self { limits, banner: None }
    }

    pub fn feed(&mut self, line: &str) -> Result<Option<Header>, Error> {
        match self.banner {
            None if is_banner(line) => self.banner = Some(banner(line)?),
            _ if is_blank_or_comment(line) => {}
            None if line.split_whitespace().all(|word| Cell::new(word).is_number()) => {
                return Err(Cell::new(line).error(format!("comes too early: {}", self.missing())));
            }
            // A title above the banner.
            None => {}
            Some(banner) => return size_line(line, banner, self.limits).map(Some),
        }
        Ok(None)
    }

    /// What is still wanted, for a file that goes on without it.
    pub fn missing(&self) -> String {
        match self.banner {
            None => format!("a Matrix Market file must start with a line like '{EXAMPLE}'"),
            Some(_) => "the file ends before the line with its size; it was cut short".into(),
        }
    }
}

pub fn is_banner(line: &str) -> bool {
    let word = line.trim_start().strip_prefix('%').map(|rest| rest.trim_start_matches(['%', ' ']));
    word.and_then(|word| word.get(..12))
        .is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

pub fn is_blank_or_comment(line: &str) -> bool {
    let line = Cell::new(line).text();
    line.is_empty() || line.starts_with('%')
}

fn banner(line: &str) -> Result<(Layout, Field, Symmetry), Error> {
    let words = line.trim_start_matches(['%', ' ', '\t']).split_whitespace();
    let [_, object, layout, field, symmetry] = words.collect::<Vec<_>>()[..] else {
        return Err(Cell::new(line).error(format!("must have five words, like '{EXAMPLE}'")));
    };
    one_of(object, &[("matrix", ())])?;
    let layout = one_of(layout, &[("coordinate", Layout::Coordinate), ("array", Layout::Array)])?;
    let fields = [
        ("real", Field::Real),
        ("double", Field::Real),
        ("integer", Field::Integer),
        ("unsigned-integer", Field::Integer),
        ("pattern", Field::Pattern),
    ];
    let has_patterns = layout == Layout::Coordinate;
    let field = one_of(field, &fields[..fields.len() - usize::from(!has_patterns)])?;
    let symmetries = [
        ("general", Symmetry::General),
        ("symmetric", Symmetry::Symmetric),
        ("hermitian", Symmetry::Symmetric),
        ("skew-symmetric", Symmetry::Skew),
    ];
    Ok((layout, field, one_of(symmetry, &symmetries)?))
}

fn one_of<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    chosen.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        Cell::new(word).error(format!("cannot be read; this word may be {}", names.join(", ")))
    })
}

fn size_line(
    line: &str,
    (layout, field, symmetry): (Layout, Field, Symmetry),
    limits: Limits,
) -> Result<Header, Error> {
    let complain = |complaint: &str| Cell::new(line).error(complaint);
    let count = |word| {
        let count = Cell::new(word).decimal(DecimalMark::Point)?;
        let whole = (count.scale == 0 && count.units >= 0).then_some(count.units);
        let whole = whole.ok_or_else(|| Cell::new(word).error("is not a count; correct it"))?;
        Ok(u64::try_from(whole).unwrap_or(u64::MAX))
    };
    let counts = line.split_whitespace().map(count).collect::<Result<Vec<_>, Error>>()?;
    let (rows, columns, entries) = match (layout, &counts[..]) {
        (Layout::Coordinate, &[rows, columns, entries]) => (rows, columns, entries),
        (Layout::Coordinate, _) => return Err(complain("must be: rows, columns and entries")),
        (Layout::Array, &[rows, columns]) => {
            let below_diagonal = rows.saturating_mul(rows.saturating_sub(1)) / 2;
            let entries = match symmetry {
                Symmetry::General => rows.saturating_mul(rows),
                Symmetry::Symmetric => below_diagonal.saturating_add(rows),
                Symmetry::Skew => below_diagonal,
            };
            (rows, columns, entries)
        }
        (Layout::Array, _) => return Err(complain("must be: rows and columns")),
    };
    let size = limits.size(rows, columns).map_err(|why| complain(&format!("says that {why}")))?;
    Ok(Header { layout, field, symmetry, size, entries })
}
