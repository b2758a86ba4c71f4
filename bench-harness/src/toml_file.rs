//! A TOML file's text, for errors that name the line and quote the value.

use std::fmt::Display;
use std::ops::Range;

use toml::de::DeTable;

use crate::failure::Failure;

#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    /// The whole file. `advice` ends the message if it is not TOML.
    pub fn parse(self, advice: &str) -> Result<DeTable<'a>, Failure> {
        let table = DeTable::parse(self.0).map_err(|error| {
            let at = error.span().unwrap_or_default().start;
            let cause = error.message().replace('\n', ", ");
            self.fault(at, format!("'{}' is not TOML ({cause}); {advice}", self.line_around(at)))
        })?;
        Ok(table.into_inner())
    }

    pub fn fault(self, at: usize, cause: impl Display) -> Failure {
        let line = 1 + self.0.bytes().take(at).filter(|&byte| byte == b'\n').count();
        Failure::input(format!("line {line}: {cause}"))
    }

    /// The start of a span's first line, fit to print.
    pub fn quote(self, span: Range<usize>) -> String {
        let line = self.0.get(span).and_then(|text| text.lines().next()).unwrap_or_default();
        line.trim().chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect()
    }

    fn line_around(self, at: usize) -> String {
        let before = self.0.bytes().take(at).rposition(|byte| byte == b'\n');
        self.quote(before.map_or(0, |end| end + 1)..self.0.len())
    }
}
