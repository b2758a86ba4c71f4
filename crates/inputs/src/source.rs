//! Writes generators in Python and JavaScript.

/// The name of the function in every generator.
pub const GENERATOR_FUNCTION: &str = "make";

/// A language that generators are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Python 3.8 or later.
    Python,
    /// A CommonJS module for Node.
    JavaScript,
}

impl Syntax {
    /// The ending of a generator's file name, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Python => "py",
            Self::JavaScript => "cjs",
        }
    }
}

/// The parts of a generator that differ from shape to shape.
pub(crate) struct Function {
    pub takes_seed: bool,
    /// The lines before the `return`.
    pub preparation: Vec<String>,
    pub result: String,
    pub is_text: bool,
}

const REJECTION: &str = "An error on this text is no fault, but the time that it took counts.";

impl Function {
    /// The whole file. The description stays off the first two lines, where Python would take
    /// `coding:` in it for the file's encoding.
    pub(crate) fn module(&self, description: &str, syntax: Syntax) -> String {
        let indented = |indent: &str| {
            let line = |line: &String| format!("{indent}{line}").trim_end().to_owned() + "\n";
            String::from_iter(self.preparation.iter().map(line))
        };
        let only_if = |is_wanted: bool, text: String| if is_wanted { text } else { String::new() };
        let (make, result) = (GENERATOR_FUNCTION, &self.result);
        match syntax {
            Syntax::Python => {
                let seed = only_if(self.takes_seed, ", seed: int = 1".into());
                let returned = if self.is_text { "str" } else { "list" };
                let mark = format!("\n\n# {REJECTION}\n{make}.may_be_rejected = True\n");
                format!(
                    "\"\"\"An input of any size, for `thetalab measure --input FILE:{make}`.\"\"\"\n\n\n\
                     # {description}\ndef {make}(n: int{seed}) -> {returned}:\n{}    return {result}\n{}",
                    indented("    "),
                    only_if(self.is_text, mark)
                )
            }
            Syntax::JavaScript => {
                let seed = only_if(self.takes_seed, ", { seed = 1 } = {}".into());
                let mark = format!("\n// {REJECTION}\n{make}.mayBeRejected = true;\n");
                // A string that is built from pieces is joined on first use, which the call would pay for.
                let result = match self.is_text {
                    true => format!("Buffer.from({result}).toString()"),
                    false => result.clone(),
                };
                format!(
                    "// An input of any size, for `thetalab measure --input FILE:{make}`.\n\n\
                     // {description}\nfunction {make}(n{seed}) {{\n{}  return {result};\n}}\n{}\n\
                     exports.{make} = {make};\n",
                    indented("  "),
                    only_if(self.is_text, mark)
                )
            }
        }
    }
}

/// A string literal on one line that means the same in both languages, and that no terminal obeys.
pub(crate) fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => literal.extend(character.escape_default()),
            // The two languages have no escape in common for what is past 16 bits.
            ' '..='~' | '\u{10000}'.. => literal.push(character),
            _ if character.is_alphanumeric() => literal.push(character),
            _ => literal += &format!("\\u{:04x}", u32::from(character)),
        }
    }
    literal + "\""
}
