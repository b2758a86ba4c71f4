//! Finds the literals in a program's source. They only suggest inputs, so a rough reading will do.

/// A smaller number is hardly the size of a table.
const LEAST_LARGE_NUMBER: u64 = 50;
/// After one of these, a slash starts a regular expression and is no division.
const BEFORE_A_REGEX: &str = "(,=:[!&|?{;>";

/// The text of one of a program's files.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The source.
    pub text: String,
    /// Whether comments start with `#`, as in Python, and not as in C and JavaScript.
    pub has_hash_comments: bool,
}

impl SourceFile {
    /// Its decimal numbers that may be the size of a hash table.
    pub(super) fn large_numbers(&self) -> impl Iterator<Item = u64> {
        let words = self.text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let numbers = words.filter_map(|word| word.replace('_', "").parse::<u32>().ok());
        numbers.map(u64::from).filter(|&number| number >= LEAST_LARGE_NUMBER)
    }

    /// The value of each string, and the source of each regular expression. Docstrings are left out.
    pub(super) fn literals(&self) -> Vec<String> {
        let (mut literals, mut at, mut last_end) = (Vec::<String>::new(), 0, None);
        while let Some(next) = self.text[at..].chars().next() {
            let (before, rest) = self.text.split_at(at);
            if let Some(length) = self.comment(rest) {
                at += length;
                continue;
            }
            let delimiter = self.delimiter(before, rest);
            let Some((delimiter, body)) = delimiter.and_then(|it| Some((it, body(rest, it)?)))
            else {
                at += next.len_utf8();
                continue;
            };
            let is_raw =
                delimiter == "/" || before.trim_end_matches(['b', 'f']).ends_with(['r', 'R']);
            let value = if is_raw { body.to_owned() } else { unescape(body) };
            let gap = last_end.map(|end| before[end..].trim());
            let starts_line = before.trim_end_matches([' ', 'r']).ends_with('\n') || at == 0;
            let is_docstring = delimiter.len() == 3
                && starts_line
                && !before.trim_end_matches([' ', 'r', '\n']).ends_with('(');
            match literals.last_mut() {
                _ if is_docstring => {}
                // A long regular expression is often written as several strings in a row.
                Some(last) if matches!(gap, Some("" | "r" | "+")) => *last += &value,
                _ => literals.push(value),
            }
            at += body.len() + 2 * delimiter.len();
            last_end = Some(at).filter(|_| !is_docstring);
        }
        literals
    }

    /// The length of the comment that starts here, if one does.
    fn comment(&self, rest: &str) -> Option<usize> {
        let end = match self.has_hash_comments {
            true if rest.starts_with('#') => "\n",
            false if rest.starts_with("//") => "\n",
            false if rest.starts_with("/*") => "*/",
            _ => return None,
        };
        Some(rest.find(end).map_or(rest.len(), |at| at + end.len()))
    }

    /// The quotes or the slash of the literal that starts here, if one does.
    fn delimiter(&self, before: &str, rest: &str) -> Option<&'static str> {
        let delimiter =
            ["\"\"\"", "'''", "\"", "'", "/"].into_iter().find(|it| rest.starts_with(it))?;
        let follows_operator = || {
            let before = before.trim_end();
            before.ends_with(|c| BEFORE_A_REGEX.contains(c)) || before.ends_with("return")
        };
        (delimiter != "/" || (!self.has_hash_comments && follows_operator())).then_some(delimiter)
    }
}

/// What stands between the delimiter at the start of `rest` and its partner.
fn body<'a>(rest: &'a str, delimiter: &str) -> Option<&'a str> {
    let (rest, mut is_in_class) = (&rest[delimiter.len()..], false);
    let mut characters = rest.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' if delimiter.len() == 1 => return None,
            '[' | ']' if delimiter == "/" => is_in_class = character == '[',
            _ if !is_in_class && rest[at..].starts_with(delimiter) => return Some(&rest[..at]),
            _ => {}
        }
    }
    None
}

/// Any other escape keeps its backslash, as `\d` does in Python.
fn unescape(body: &str) -> String {
    let (mut value, mut characters) = (String::new(), body.chars());
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()).flatten() {
            None => value.push(character),
            Some('n') => value.push('\n'),
            Some('r') => value.push('\r'),
            Some('t') => value.push('\t'),
            Some(same @ ('\\' | '"' | '\'')) => value.push(same),
            Some(other) => value.extend(['\\', other]),
        }
    }
    value
}

#[cfg(test)]
#[test]
fn strings_and_regular_expressions_are_found_outside_comments() {
    let literals = |text: &str, has_hash_comments| {
        SourceFile { text: text.into(), has_hash_comments }.literals()
    };
    let python =
        "\"\"\"It's a docstring.\"\"\"\nx = f('a\\n', r'\\n+'  r\"é#\")  # don't 'b'\n'open";
    assert_eq!(literals(python, true), ["a\n", "\\n+é#"]);
    let script = "/* 'a' */ x = y / 2 / z; s.split(/[/']\\/+/g, \"\\\\d\") // 'b'";
    assert_eq!(literals(script, false), ["[/']\\/+", "\\d"]);
}
