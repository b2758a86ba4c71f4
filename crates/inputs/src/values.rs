//! An input of one size, and how it is written to a file for a command.

use std::io::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One input.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum Values {
    /// A list of integers.
    Ints(Vec<u64>),
    /// A text.
    Text(String),
}

/// A template for an input's file. `{n}` is the number of integers or characters, `{items}` the
/// text or the integers with spaces between them, and `{lines}` the integers one to a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format(String);

impl FromStr for Format {
    type Err = &'static str;

    /// `\n` and `\t` are a line end and a tab, since those are hard to type in a shell.
    fn from_str(template: &str) -> Result<Self, Self::Err> {
        match template.contains("{items}") || template.contains("{lines}") {
            true => Ok(Self(template.replace("\\n", "\n").replace("\\t", "\t"))),
            false => Err(r"it needs {items} or {lines}, as in '{n}\n{items}\n'"),
        }
    }
}

impl Values {
    /// Writes it in a format. By default a text is written as it is, and integers as `{n}\n{items}\n`.
    pub fn write(&self, format: Option<&Format>, out: &mut dyn Write) -> io::Result<()> {
        let (usual, count) = match self {
            Self::Ints(ints) => ("{n}\n{items}\n", ints.len()),
            Self::Text(text) => ("{items}", text.chars().count()),
        };
        let template = format.map_or(usual, |format| &format.0);
        for piece in template.replace("{n}", &count.to_string()).split_inclusive('}') {
            let items = piece.strip_suffix("{items}").map(|before| (before, " "));
            match items.or(piece.strip_suffix("{lines}").map(|before| (before, "\n"))) {
                Some((before, separator)) => {
                    out.write_all(before.as_bytes())?;
                    self.write_items(separator, out)?;
                }
                None => out.write_all(piece.as_bytes())?,
            }
        }
        Ok(())
    }

    fn write_items(&self, separator: &str, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Text(text) => out.write_all(text.as_bytes()),
            Self::Ints(ints) => ints.iter().enumerate().try_for_each(|(index, value)| {
                write!(out, "{}{value}", if index == 0 { "" } else { separator })
            }),
        }
    }
}

#[cfg(test)]
#[test]
fn a_format_is_filled_and_a_text_is_left_as_it_is() {
    let written = |values: &Values, format: Option<&str>| {
        let mut bytes = Vec::new();
        values.write(format.map(|it| it.parse().unwrap()).as_ref(), &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let (ints, text) = (Values::Ints(vec![5, 7]), Values::Text("é{n}{items}\\n".into()));
    assert_eq!(written(&ints, None), "2\n5 7\n");
    assert_eq!(written(&ints, Some(r"{1}\t{lines}\n{n}")), "{1}\t5\n7\n2");
    assert_eq!(written(&text, None), "é{n}{items}\\n");
    assert_eq!(written(&text, Some("{n} {items}")), "13 é{n}{items}\\n");
    assert!("{n}".parse::<Format>().is_err());
}
