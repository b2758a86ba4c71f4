//! Names the lines that look like data but are skipped as comments or titles.

use memchr::memchr2;

use crate::error::excerpt;
use crate::number::Written;
use crate::rows::Rows;
use crate::{Row, Sheet};

/// A notice gives the numbers of this many lines.
const NAMED_LINES: usize = 6;

impl<'a> Sheet<'a> {
    /// A notice of the `titles`, and of the comments anywhere in the text, that look like rows of
    /// data of this `width`.
    #[doc(hidden)]
    pub fn skipped(
        self,
        titles: impl IntoIterator<Item = Row<'a>>,
        width: usize,
    ) -> Option<String> {
        let titles = titles.into_iter().filter(|row| self.looks_like_data(row.text(), width, true));
        let comments = self.comments().filter(|(_, comment)| {
            self.looks_like_data(comment.trim_start_matches(['#', '/']), width, false)
        });
        let mut lines = titles.map(|row| (row.line(), row.text())).chain(comments);
        let mut named = Vec::from_iter(lines.by_ref().take(NAMED_LINES));
        named.sort_unstable();
        let (&(line, text), others) = named.split_first()?;
        let mut notice = format!(
            "line {line}: '{}' looks like data, but is skipped as a comment or a title.",
            excerpt(text)
        );
        if !others.is_empty() {
            let others = Vec::from_iter(others.iter().map(|(line, _)| format!("line {line}")));
            notice += &match lines.count() {
                0 => format!(" So is {}.", others.join(", ")),
                more => format!(" So is {}, and {more} more.", others.join(", ")),
            };
        }
        Some(notice)
    }

    /// The same for all rows above the `first` that is read.
    pub(crate) fn skipped_above(self, first: Option<&Row>, width: usize) -> Option<String> {
        let line = first.map_or(0, Row::line);
        self.skipped(self.rows().map_while(Result::ok).take_while(|row| row.line() < line), width)
    }

    /// Each comment after its line's number. A file without any costs one search for bytes.
    fn comments(self) -> impl Iterator<Item = (usize, &'a str)> {
        let (mut rest, mut number) = (self.text, 1);
        let marked = std::iter::from_fn(move || {
            let at = memchr2(b'#', b'/', rest.as_bytes())?;
            let start = rest[..at].rfind('\n').map_or(0, |end| end + 1);
            number += memchr::memchr_iter(b'\n', &rest.as_bytes()[..start]).count();
            let line;
            (line, rest) = rest[start..].split_once('\n').unwrap_or((&rest[start..], ""));
            number += 1;
            Some((number - 1, line.trim()))
        });
        marked.filter(move |(_, line)| self.separator.is_comment(line))
    }

    /// Whether it has the data's width and a number, or is mostly numbers. `Rent 500` is data
    /// enough for a title, but `# seed 5` is an ordinary comment.
    fn looks_like_data(self, text: &str, width: usize, is_title: bool) -> bool {
        let mut cells = Vec::from_iter(Rows::new(text, self.separator).cells().map(|it| it.text()));
        let fits = cells.len() == width && width > 1;
        if cells.len() == 1 {
            cells = text.split_whitespace().collect();
        }
        cells.retain(|cell| !cell.is_empty());
        let is_number = |cell: &&&str| {
            Written::parse(cell).is_some_and(|written| {
                written.body.contains(char::is_numeric)
                    && written.unit.chars().all(char::is_alphabetic)
            })
        };
        let numbers = cells.iter().filter(is_number).count();
        let is_flag = text.trim_start().starts_with("--");
        let is_mostly = 2 * numbers + usize::from(is_title) > cells.len();
        let is_sentence = cells.len() > 2 && !is_number(&&cells[0]);
        numbers > 0 && !is_flag && (fits || is_mostly && !is_sentence)
    }
}
