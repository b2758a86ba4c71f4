//! What runs: a command, a function in another language, or Rust code.

use std::sync::Arc;
use std::{fmt, io};

use crate::row::Reading;

/// What a variant runs. In its texts `{n}` stands for the size, `{seed}` for the seed, and any
/// other name in braces for a parameter.
#[derive(Clone, Debug, Default)]
pub enum Subject {
    /// Nothing runs, since the values come from somebody else's table.
    #[default]
    Imported,
    /// Rust code. A plan that was read from a folder does not have the code.
    Code(Option<Arc<dyn Runner>>),
    /// A line for the shell.
    Command(String),
    /// A function that a worker in its own language loads and calls.
    Function(Function),
}

/// A function in another language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// The language's name, such as `python`.
    pub language: String,
    /// Where the function is, written `FILE:FUNCTION` or `MODULE:FUNCTION`.
    pub target: String,
    /// The function that makes its argument from the size. Without one it gets the size.
    pub input: Option<String>,
}

impl Subject {
    /// The command or the function, as the user typed it.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Imported | Self::Code(_) => None,
            Self::Command(line) => Some(line),
            Self::Function(function) => Some(&function.target),
        }
    }

    /// Whether it is a user's program, which may change while thetalab stays the same.
    pub fn is_program(&self) -> bool {
        self.text().is_some()
    }

    /// The Rust code, if it is some.
    pub fn runner(&self) -> Option<&dyn Runner> {
        match self {
            Self::Code(runner) => runner.as_deref(),
            _ => None,
        }
    }
}

/// The Rust code of a variant, with its inputs and its check. It runs in the calling process.
pub trait Runner: fmt::Debug + Send + Sync {
    /// Whether its inputs have a second size. If not, that of `sizes` is ignored.
    fn has_two_sizes(&self) -> bool;

    /// Times one call.
    fn time(&self, sizes: [u64; 2], seed: u64) -> Reading;

    /// Counts the operations and the space of one call.
    fn count(&self, sizes: [u64; 2], seed: u64) -> Reading;

    /// Writes the input that `sizes` and `seed` stand for.
    fn save_input(&self, sizes: [u64; 2], seed: u64, out: &mut dyn io::Write) -> io::Result<()>;
}
