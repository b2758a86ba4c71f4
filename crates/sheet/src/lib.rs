//! Read tables and numbers as people really save and type them.
//!
//! [`decode`] turns bytes into text. A [`Sheet`] finds that text's separator and reads it as a
//! [table](Sheet::table) with named columns, a headerless [grid](Sheet::grid) or a bare
//! [list](Sheet::list). A [`Cell`] turns into a number once the [`DecimalMark`] of its column or
//! file is known. Every [`Error`] has the line, the value and the cause; the caller adds the file.
//!
//! ```
//! use thetalab_sheet::{Sheet, decode};
//!
//! let text = decode(b"Open invoices\r\n\r\nNo;Amount (EUR)\r\nA-1;1.200,50\r\nA-2;(99,50)\r\n")?;
//! let table = Sheet::new(&text).table(&[&["amount", "price"]])?;
//! let amount = table.column(&["amount", "price"])?;
//! let mark = table.decimal_mark(amount)?;
//! let mut total = 0.0;
//! for row in table.rows() {
//!     total += row?.cell(amount).float(mark)?;
//! }
//! assert_eq!(total, 1101.0);
//!
//! let grid = Sheet::new("My board\n1 x\n-3 4\n").grid(|cell| cell.is_number() || cell.is("x"))?;
//! let mark = grid.decimal_mark()?;
//! let mut board = Vec::new();
//! for row in grid.rows() {
//!     for cell in row?.cells() {
//!         board.push(if cell.is("x") { None } else { Some(cell.integer(mark)?) });
//!     }
//! }
//! assert_eq!((grid.width(), board), (2, vec![Some(1), None, Some(-3), Some(4)]));
//! # Ok::<(), thetalab_sheet::Error>(())
//! ```
//!
//! # What is forgiven
//!
//! - **Text:** UTF-8 and UTF-16, with or without a BOM, and legacy encodings such as Windows-1252,
//!   which are guessed; LF, CRLF or CR.
//! - **Layout:** commas, semicolons, tabs, pipes or spaces between fields; quotes; padding; a
//!   `sep=;` line; titles; comments (`#`, `//`); empty rows; trailing separators; Markdown's rules
//!   and fences; column names in any case, with a unit in brackets.
//! - **Numbers:** decimal points or commas; thousands set off by commas, points, spaces or
//!   apostrophes; exponents; currency signs; `−5`, `5-` and `(5)`.
//!
//! A comment or a title that looks like data is skipped too, and [`Table::skipped`],
//! [`Grid::skipped`] and [`List::skipped`] have the notice of it.
//!
//! `1,200` is read as the other numbers of its column, or else of its file, show, and is refused if
//! none does. So is `1.200` between semicolons; elsewhere its point is a decimal point by default.

mod cell;
mod decimal;
mod detect;
mod error;
mod evidence;
mod grid;
mod list;
mod mark;
mod names;
mod number;
mod plain;
mod rows;
mod separator;
mod sheet;
mod skipped;
mod table;
mod text;

pub use cell::Cell;
pub use error::{Cause, Error, MAX_COLUMNS};
pub use grid::Grid;
pub use list::List;
pub use mark::DecimalMark;
pub use rows::Row;
pub use sheet::Sheet;
pub use table::Table;
pub use text::decode;

/// What thetalab's other crates, tests and benches need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::decimal::Decimal;
    pub use crate::names::{advise, suggest};
    pub use crate::number::whole_number;
    pub use crate::rows::Rows;
}
