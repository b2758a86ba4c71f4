//! The geometry: cells, lines, moves and components.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use crate::error::excerpt;
use crate::{Coins, ParseError, SolveError};

/// A list of moves or components, on the stack unless it is long.
pub type Moves = SmallVec<[Coins; 64]>;

/// The kind of grid, which fixes the directions of the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grid {
    /// The three directions of the triangular grid.
    Triangle,
    /// Rows, columns and both diagonals.
    Square,
    /// Rows and columns.
    Tactix,
}

impl Grid {
    /// Every grid.
    pub const ALL: [Self; 3] = [Self::Triangle, Self::Square, Self::Tactix];

    /// The name before the colon in a board's name.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Triangle => "triangle",
            Self::Square => "square",
            Self::Tactix => "tactix",
        }
    }

    /// One step along each direction of line, as (rows, columns).
    pub(crate) fn directions(self) -> &'static [(isize, isize)] {
        match self {
            Self::Triangle => &[(0, 1), (1, 0), (1, 1)],
            Self::Square => &[(0, 1), (1, 0), (1, 1), (1, -1)],
            Self::Tactix => &[(0, 1), (1, 0)],
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A board of up to 64 cells, numbered from 0 in reading order. Parse one from its name:
/// `"triangle:6"`, `"square:4x5"`, `"tactix:4"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    rows: usize,
    columns: usize,
    places: Vec<(usize, usize)>,
    neighbours: Vec<Coins>,
    moves: Vec<Coins>,
}

impl Board {
    /// The most cells that a board can have.
    #[doc(hidden)]
    pub const MAX_CELLS: usize = 64;

    /// A board of `rows` by `columns` cells. A triangle needs the two to be equal.
    #[doc(hidden)]
    pub fn new(grid: Grid, rows: usize, columns: usize) -> Result<Self, ParseError> {
        let mut board =
            Self { grid, rows, columns, places: vec![], neighbours: vec![], moves: vec![] };
        if grid == Grid::Triangle && rows != columns {
            return Err(ParseError::UnknownBoard(board.to_string()));
        }
        let allowed = 1..=Self::MAX_CELLS;
        if allowed.contains(&rows) && allowed.contains(&columns) {
            board.places = (0..rows)
                .flat_map(|row| (0..board.row_length(row)).map(move |column| (row, column)))
                .collect();
        }
        if !allowed.contains(&board.cells()) {
            return Err(ParseError::BoardSize(board.to_string()));
        }
        board.moves = board.trace_moves();
        board.neighbours = (0..board.cells())
            .map(|cell| {
                let coin = Coins::at(cell);
                let pairs = board.moves.iter().filter(|run| run.len() == 2 && run.contains(coin));
                pairs.map(|&pair| pair - coin).collect()
            })
            .collect();
        Ok(board)
    }

    /// Every run of cells along a line, longest first.
    fn trace_moves(&self) -> Vec<Coins> {
        let mut moves = Vec::new();
        for &start in &self.places {
            for &(down, right) in self.grid.directions() {
                let line = std::iter::successors(Some(start), |&(row, column)| {
                    Some((row.checked_add_signed(down)?, column.checked_add_signed(right)?))
                });
                let mut run = Coins::NONE;
                for cell in line.map_while(|(row, column)| self.cell_at(row, column)) {
                    run |= Coins::at(cell);
                    moves.push(run);
                }
            }
        }
        moves.sort_by_key(|&run| (std::cmp::Reverse(run.len()), run));
        moves.dedup();
        moves
    }

    /// The kind of grid.
    #[doc(hidden)]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The number of rows.
    #[doc(hidden)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of cells in the longest row.
    #[doc(hidden)]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of cells in a row, counted from 0.
    #[doc(hidden)]
    pub fn row_length(&self, row: usize) -> usize {
        if self.grid == Grid::Triangle { row + 1 } else { self.columns }
    }

    /// The number of cells.
    #[doc(hidden)]
    pub fn cells(&self) -> usize {
        self.places.len()
    }

    /// The starting position, with a coin on every cell.
    pub fn full(&self) -> Coins {
        Coins::first(self.cells())
    }

    /// A cell's row and its column within that row, counted from 0.
    ///
    /// # Panics
    /// If the board has no such cell.
    #[doc(hidden)]
    #[inline]
    pub fn place(&self, cell: usize) -> (usize, usize) {
        self.places[cell]
    }

    /// The cell at a row and column, if the board has one there.
    #[doc(hidden)]
    pub fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.rows && column < self.row_length(row)).then(|| match self.grid {
            Grid::Triangle => row * (row + 1) / 2 + column,
            Grid::Square | Grid::Tactix => row * self.columns + column,
        })
    }

    /// The cells of a row, counted from 0.
    #[doc(hidden)]
    pub fn row(&self, row: usize) -> Coins {
        (0..self.columns).filter_map(|column| self.cell_at(row, column)).map(Coins::at).collect()
    }

    /// The cells that touch a cell along a line.
    ///
    /// # Panics
    /// If the board has no such cell.
    #[inline]
    pub(crate) fn neighbours(&self, cell: usize) -> Coins {
        self.neighbours[cell]
    }

    /// Every move of the full board, longest first.
    #[doc(hidden)]
    pub fn all_moves(&self) -> &[Coins] {
        &self.moves
    }

    /// The legal moves of a position, longest first.
    #[doc(hidden)]
    pub fn moves(&self, position: Coins) -> Moves {
        self.moves.iter().copied().filter(|&run| position.contains(run)).collect()
    }

    /// Whether `taken` is a legal move in `position`.
    #[doc(hidden)]
    pub fn is_legal(&self, position: Coins, taken: Coins) -> bool {
        position.contains(taken) && self.moves.contains(&taken)
    }

    /// The groups of touching coins, in reading order. No move takes from two of them.
    #[doc(hidden)]
    #[inline]
    pub fn components(&self, position: Coins) -> impl Iterator<Item = Coins> {
        let mut left = position;
        std::iter::from_fn(move || {
            let mut frontier = Coins::at(left.cells().next()?);
            let before = left;
            while !frontier.is_empty() {
                left = left - frontier;
                frontier = left & frontier.cells().map(|cell| self.neighbours(cell)).collect();
            }
            Some(before - left)
        })
    }

    /// Refuses a position with coins on cells that this board lacks.
    #[doc(hidden)]
    pub fn check(&self, position: Coins) -> Result<(), SolveError> {
        let stray = (position - self.full()).numbers().next();
        stray.map_or(Ok(()), |coin| Err(SolveError::OffBoard { coin, cells: self.cells() }))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.grid, self.rows)?;
        if self.rows == self.columns { Ok(()) } else { write!(f, "x{}", self.columns) }
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let unknown = || ParseError::UnknownBoard(excerpt(text));
        let side = |digits: &str| {
            digits.trim().parse::<usize>().map_err(|error| match error.kind() {
                std::num::IntErrorKind::PosOverflow => ParseError::BoardSize(excerpt(text)),
                _ => unknown(),
            })
        };
        let (name, size) = text.split_once(':').ok_or_else(unknown)?;
        let named = |grid: &Grid| grid.name().eq_ignore_ascii_case(name.trim());
        let grid = Grid::ALL.into_iter().find(named).ok_or_else(unknown)?;
        let (rows, columns) = size.split_once(['x', 'X', '×', '*']).unwrap_or((size, size));
        Self::new(grid, side(rows)?, side(columns)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    #[test]
    fn side_six_has_the_known_numbers_of_moves() {
        for (name, cells, moves) in
            [("triangle:6", 21, 126), ("square:6", 36, 326), ("tactix:6", 36, 216)]
        {
            assert_eq!((board(name).cells(), board(name).all_moves().len()), (cells, moves));
        }
    }

    #[test]
    fn coin_two_of_the_triangle_touches_four_others() {
        assert_eq!(board("triangle:4").neighbours(1).to_string(), "1 3 4 5");
    }

    #[test]
    fn a_move_has_no_gap() {
        let row = board("tactix:1x3");
        assert_eq!(row.moves(Coins(0b101)).as_slice(), [Coins(0b001), Coins(0b100)]);
        assert!(!row.is_legal(row.full(), Coins(0b101)));
    }

    #[test]
    fn diagonals_join_components_only_on_the_square() {
        let diagonal = Coins(0b1001);
        assert_eq!(board("square:2").components(diagonal).count(), 1);
        assert_eq!(board("tactix:2").components(diagonal).count(), 2);
    }

    #[test]
    fn names_are_forgiving_and_sizes_are_bounded() {
        assert_eq!(board(" Square: 4 X 5 ").to_string(), "square:4x5");
        assert_eq!(board("tactix:1x64").full(), Coins(u64::MAX));
        for name in ["triangle:11", "square:0", "square:5x13", "square:99999999999999999999999"] {
            assert!(matches!(name.parse::<Board>(), Err(ParseError::BoardSize(_))), "{name}");
        }
        for name in ["", "hex:3", "square", "square:-1", "triangle:3x4"] {
            assert!(matches!(name.parse::<Board>(), Err(ParseError::UnknownBoard(_))), "{name}");
        }
    }
}
