//! The pieces and the board.

use std::fmt;

/// The colour of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Color {
    Red,
    Green,
    Blue,
    Yellow,
    Violet,
}

impl Color {
    /// Every colour.
    #[doc(hidden)]
    pub const ALL: [Self; 5] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Violet];

    /// The name in lower case. No two start with the same letter.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Green => "green",
            Self::Blue => "blue",
            Self::Yellow => "yellow",
            Self::Violet => "violet",
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a piece or a board could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A piece's points are out of range.
    #[error("a piece is worth 1 to {max} points, not {0}", max = Piece::MAX_POINTS)]
    Points(u8),
    /// The board has no rows.
    #[error("the board has no generators")]
    NoGenerators,
    /// The board has no columns.
    #[error("the board has no receptors")]
    NoReceptors,
    /// A side is longer than [`Board::MAX_SIDE`].
    #[error("a side of the board holds at most {max} pieces, not {0}", max = Board::MAX_SIDE)]
    TooLarge(usize),
}

/// A generator or a receptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    color: Color,
    points: u8,
}

impl Piece {
    /// The most that one piece is worth.
    pub const MAX_POINTS: u8 = 100;

    /// A piece worth 1 to [`Piece::MAX_POINTS`].
    pub fn new(color: Color, points: u8) -> Result<Self, BoardError> {
        match points {
            1..=Self::MAX_POINTS => Ok(Self { color, points }),
            _ => Err(BoardError::Points(points)),
        }
    }

    /// Its colour.
    #[doc(hidden)]
    pub fn color(self) -> Color {
        self.color
    }

    /// What it is worth.
    #[doc(hidden)]
    pub fn points(self) -> u8 {
        self.points
    }

    /// The points collected where the beams of the two pieces cross, if their colours match.
    #[inline]
    pub(crate) fn gain(self, other: Self) -> Option<i32> {
        (self.color == other.color).then_some(i32::from(self.points) + i32::from(other.points))
    }
}

/// A place on the board, counted from zero at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The index of its generator.
    pub row: usize,
    /// The index of its receptor.
    pub column: usize,
}

impl fmt::Display for Cell {
    /// Counted from one, for people.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// A grid with at least one row and one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    generators: Vec<Piece>,
    receptors: Vec<Piece>,
}

impl Board {
    /// The most pieces on one side. It keeps every score within 31 bits.
    pub const MAX_SIDE: usize = 10_000_000;

    /// The board with these generators, top to bottom, and receptors, left to right.
    pub fn new(generators: Vec<Piece>, receptors: Vec<Piece>) -> Result<Self, BoardError> {
        check_sides(generators.len(), receptors.len())?;
        Ok(Self { generators, receptors })
    }

    /// A board with uniformly random colours and points. A seed always gives the same board.
    #[doc(hidden)]
    pub fn random(rows: usize, columns: usize, seed: u64) -> Result<Self, BoardError> {
        Self::drawn_from(rows, &Color::ALL, columns, &Color::ALL, seed)
    }

    /// A random board on which no colours match, so that all three steps are open in every cell.
    #[doc(hidden)]
    pub fn without_matches(rows: usize, columns: usize, seed: u64) -> Result<Self, BoardError> {
        let (some, others) = Color::ALL.split_at(2);
        Self::drawn_from(rows, some, columns, others, seed)
    }

    fn drawn_from(
        rows: usize,
        row_colors: &[Color],
        columns: usize,
        column_colors: &[Color],
        seed: u64,
    ) -> Result<Self, BoardError> {
        check_sides(rows, columns)?;
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut side = |length: usize, colors: &[Color]| {
            let piece = |_| Piece {
                color: colors[usize::from(rng.u8(..colors.len() as u8))],
                points: rng.u8(1..=Piece::MAX_POINTS),
            };
            (0..length).map(piece).collect()
        };
        Ok(Self { generators: side(rows, row_colors), receptors: side(columns, column_colors) })
    }

    /// One piece a row, top to bottom.
    #[doc(hidden)]
    pub fn generators(&self) -> &[Piece] {
        &self.generators
    }

    /// One piece a column, left to right.
    #[doc(hidden)]
    pub fn receptors(&self) -> &[Piece] {
        &self.receptors
    }

    /// The number of rows.
    #[doc(hidden)]
    pub fn rows(&self) -> usize {
        self.generators.len()
    }

    /// The number of columns.
    #[doc(hidden)]
    pub fn columns(&self) -> usize {
        self.receptors.len()
    }

    /// The bottom-right cell, where every path begins.
    #[doc(hidden)]
    pub fn start(&self) -> Cell {
        Cell { row: self.rows() - 1, column: self.columns() - 1 }
    }

    /// The points collected in a cell, if its colours match.
    ///
    /// # Panics
    /// If the cell is off the board.
    #[doc(hidden)]
    #[inline]
    pub fn points_at(&self, cell: Cell) -> Option<u32> {
        self.generators[cell.row].gain(self.receptors[cell.column]).map(i32::unsigned_abs)
    }
}

fn check_sides(rows: usize, columns: usize) -> Result<(), BoardError> {
    match (rows, columns) {
        (0, _) => Err(BoardError::NoGenerators),
        (_, 0) => Err(BoardError::NoReceptors),
        _ if rows.max(columns) > Board::MAX_SIDE => Err(BoardError::TooLarge(rows.max(columns))),
        _ => Ok(()),
    }
}
