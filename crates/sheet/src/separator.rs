//! What stands between fields.
//!
//! The `csv` crate splits at one byte only, so it cannot read aligned columns or `1,200, 3,400`.

use memchr::{memchr, memchr2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// One ASCII character.
    Sign(u8),
    /// Any run of spaces and tabs.
    Spaces,
    /// Two or more spaces: aligned columns whose cells have single spaces in them.
    Gaps,
    /// A comma and a space, between numbers that have commas in them.
    CommaSpace,
    /// None: a line is one field.
    Lines,
}

impl Separator {
    /// The separator that a line such as `sep=;` names.
    pub(crate) fn declared(line: &str) -> Option<Self> {
        let (key, value) = line.trim_matches(['"', '\r']).split_at_checked(4)?;
        let sign = value.bytes().next().unwrap_or(b'\t');
        (key.eq_ignore_ascii_case("sep=") && sign.is_ascii() && value.bytes().all(|b| b == sign))
            .then_some(if sign == b' ' { Self::Spaces } else { Self::Sign(sign) })
    }

    /// Whether a trimmed line is a comment. `#1001,25.00` and `#N/A` are data.
    pub(crate) fn is_comment(self, line: &str) -> bool {
        let Some(rest) = line.strip_prefix('#') else { return line.starts_with("//") };
        let is_failed_formula = ["N/A", "DIV/0", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"]
            .iter()
            .any(|error| rest.starts_with(error));
        match (self, rest.bytes().next()) {
            (Self::Sign(sign), Some(next)) if next == sign => false,
            (_, None | Some(b' ' | b'\t')) => true,
            (Self::Sign(sign), _) if rest.as_bytes().contains(&sign) => false,
            (_, Some(next)) => !next.is_ascii_digit() && !is_failed_formula,
        }
    }

    /// Where a line's first field starts.
    pub(crate) fn first_field(self, line: &str) -> usize {
        let indent = line.len() - line.trim_start().len();
        match self {
            Self::Sign(b'|') if line[indent..].starts_with('|') => indent + 1,
            Self::Sign(_) => 0,
            _ => indent,
        }
    }

    /// Where the field that includes `from` ends: at a separator or at the end of `line`.
    #[inline]
    pub(crate) fn field_end(self, line: &str, from: usize) -> usize {
        let rest = &line.as_bytes()[from..];
        let length = match self {
            Self::Sign(sign) => memchr(sign, rest),
            Self::Spaces => memchr2(b' ', b'\t', rest),
            Self::Gaps => rest.windows(2).position(|pair| pair == b"  "),
            Self::CommaSpace => rest.windows(2).position(|pair| pair == b", "),
            Self::Lines => None,
        };
        from + length.unwrap_or(rest.len())
    }

    /// Where the field after the separator at `stop` starts.
    #[inline]
    pub(crate) fn next_field(self, line: &str, stop: usize) -> usize {
        let after = stop + 1;
        match self {
            Self::Sign(_) => after,
            _ => after + line.as_bytes()[after..].iter().take_while(|b| b" \t".contains(b)).count(),
        }
    }
}
